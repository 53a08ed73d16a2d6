// Exports and erases what quizzes hold about a member, as host, player or author of the list, and prunes old quizzes.

import { sql, type Expression, type SqlBool } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, nextTurn, untilDone } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { deleteLiveMessages, markChanged } from '../core/live/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import { nextStep, QUIZ_RESULT_DAYS, takesAnswers, type Quiz } from './rules.ts';
import { saveStep } from './service.ts';
import { closedQuestions, QUIZ_KIND, quizLock, quizMessageKey, selectQuizzes, verdictsOf } from './store.ts';

export const quizData: DomainData = {
  personalTables: ['quizzes', 'quiz_questions', 'quiz_players', 'quiz_answers'],

  async *export({ db }, memberId) {
    yield { section: 'quizzes', rows: [] };
    for (const quiz of await quizzesNaming(db, memberId)) {
      yield { section: 'quizzes', rows: [await exportQuiz(db, quiz, memberId)] };
      await nextTurn();
    }
  },

  scopesOf: async (db, memberId) =>
    (await quizzesNaming(db, memberId)).filter(({ stage }) => stage !== 'over').map(quizLock),

  async erase({ tx, now }, memberId) {
    for (const quiz of await quizzesNaming(tx, memberId)) {
      // Erasing the list's author ends the quiz, with no gold paid. Erasing the host ends it only in the lobby: only
      // the host can start it, but server managers can control it afterwards.
      const needsThem = quiz.author_id === memberId || (quiz.host_id === memberId && quiz.stage === 'lobby');
      const transition = needsThem && nextStep(quiz, { kind: 'end', ending: 'erased' }, now);
      // Either way, its message is redrawn without their name and their words.
      if (transition) await saveStep(tx, quiz, transition, now);
      else await markChanged(tx, quizMessageKey(quiz), now);
    }
    await eraseFromQuizzes(tx, memberId);
  },

  eraseEconomy: (tx, economyId) => deleteQuizBatch(tx, sql`realm_id = ${economyId}`),
  prune: ({ write, now }) =>
    untilDone(() => write([], (tx) => deleteQuizBatch(tx, sql`ended_at <= ${now - QUIZ_RESULT_DAYS * DAY_MS}`))),
};

function quizzesNaming(db: Reader, memberId: string): Promise<Quiz[]> {
  const isNamed = sql<SqlBool>`id in (select id from quizzes where host_id = ${memberId}
    union select id from quizzes where author_id = ${memberId}
    union select quiz_id from quiz_players where member_id = ${memberId})`;
  return selectQuizzes(db).where(isNamed).orderBy('id').execute();
}

async function exportQuiz(db: Reader, quiz: Quiz, memberId: string): Promise<object> {
  const { id, wanted, seconds, side, mode, ending, ended_at } = quiz;
  const players = db.selectFrom('quiz_players').select(['name', 'reward']).where('quiz_id', '=', id);
  const player = await players.where('member_id', '=', memberId).executeTakeFirst();
  const chosen = db.selectFrom('quiz_answers').select(['position', 'choice']).where('quiz_id', '=', id);
  const choices = await chosen.where('member_id', '=', memberId).execute();
  // The verdict on an open question is left out, or a player could pass the answer to a friend.
  const answers = [...(await verdictsOf(db, id, memberId))].map(([position, { verdict, differences }]) => ({
    question: position + 1,
    choice: choices.find((each) => each.position === position)?.choice ?? undefined,
    ...(!takesAnswers(quiz, position) && { verdict, differences: differences.length > 0 ? differences : undefined }),
  }));
  // Only the list's author gets its words.
  const words =
    quiz.author_id === memberId &&
    (await closedQuestions(db, id)).map(({ key, value, note }) => ({ key, value, note: note || undefined }));
  return {
    id,
    realmId: quiz.realm_id,
    channelId: quiz.channel_id,
    terms: { questions: wanted, seconds, side, mode },
    ending,
    endedAt: ended_at === null ? null : isoDate(ended_at),
    asHost: quiz.host_id === memberId ? { name: quiz.host_name } : undefined,
    asAuthor: words ? { list: quiz.list_name, chapter: quiz.chapter ?? undefined, words } : undefined,
    asPlayer: player && { ...player, answers },
  };
}

async function eraseFromQuizzes(tx: Transaction, memberId: string): Promise<void> {
  const quizzes = tx.updateTable('quizzes');

  // As a player: only an anonymous count is kept, which shows as an empty row in the host's results.
  const played = tx.selectFrom('quiz_players').select('quiz_id').where('member_id', '=', memberId);
  await quizzes
    .set({ erased_players: sql`erased_players + 1` })
    .where('id', 'in', played)
    .execute();
  await tx.deleteFrom('quiz_answers').where('quiz_id', 'in', played).where('member_id', '=', memberId).execute();
  await tx.deleteFrom('quiz_players').where('member_id', '=', memberId).execute();

  await quizzes.set({ host_id: null, host_name: null, results_owed: 0 }).where('host_id', '=', memberId).execute();

  // As the list's author: the questions' text is blanked, but the players keep their verdicts.
  const written = tx.selectFrom('quizzes').select('id').where('author_id', '=', memberId);
  const blank = { key: '', value: '', note: '', answers: '[]' };
  await tx.updateTable('quiz_questions').set(blank).where('quiz_id', 'in', written).execute();
  await quizzes
    .set({ dictionary_id: null, author_id: null, list_name: null, chapter: null, chapter_id: null })
    .where('author_id', '=', memberId)
    .execute();
}

/** Deletes one batch of rows from a quiz that matches, and says how many. The quiz's own row goes last. */
async function deleteQuizBatch(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const quiz = await tx.selectFrom('quizzes').select('id').where(where).limit(1).executeTakeFirst();
  if (!quiz) return 0;
  const own = sql<SqlBool>`quiz_id = ${quiz.id}`;
  const deleted =
    (await deleteBatch(tx, 'quiz_answers', ['quiz_id', 'position', 'member_id'], own)) ||
    (await deleteBatch(tx, 'quiz_players', ['quiz_id', 'member_id'], own));
  if (deleted > 0) return deleted;
  await tx.deleteFrom('quiz_questions').where(own).execute();
  await deleteLiveMessages(tx, QUIZ_KIND, [quiz.id]);
  return deleteBatch(tx, 'quizzes', ['id'], sql`id = ${quiz.id}`);
}
