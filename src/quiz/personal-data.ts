import { sql, type Expression, type SqlBool } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, nextTurn, untilDone } from '../core/db/queries.ts';
import type { Reader, Transaction } from '../core/db/store.ts';
import { deleteLiveMessages, markChanged } from '../core/live/store.ts';
import { isoDate } from '../core/time.ts';
import { RESULTS_MS } from './results.ts';
import { ended, isOver, takesAnswers, type Quiz } from './rules.ts';
import { saveStep } from './service.ts';
import { closedQuestions, liveKeyOf, QUIZ_KIND, quizzes, scopeOf, verdictsOf } from './store.ts';

// Quizzes as a whole: to export, erase and prune them.

/** As host, author of the list or player. */
function quizzesNaming(db: Reader, memberId: string): Promise<Quiz[]> {
  const ids = sql<string>`(select id from quizzes where host_id = ${memberId}
    union select id from quizzes where author_id = ${memberId}
    union select quiz_id from quiz_players where member_id = ${memberId})`;
  return quizzes(db)
    .where(sql<SqlBool>`id in ${ids}`)
    .orderBy('id')
    .execute();
}

function findPlayer(
  db: Reader,
  quizId: string,
  memberId: string,
): Promise<{ name: string; reward: number | null } | undefined> {
  return db
    .selectFrom('quiz_players')
    .select(['name', 'reward'])
    .where('quiz_id', '=', quizId)
    .where('member_id', '=', memberId)
    .executeTakeFirst();
}

/** All that remains of a player is that there was one more. */
async function forgetPlayer(tx: Transaction, memberId: string): Promise<void> {
  const played = tx.selectFrom('quiz_players').select('quiz_id').where('member_id', '=', memberId);
  await tx
    .updateTable('quizzes')
    .set({ erased_players: sql`erased_players + 1` })
    .where('id', 'in', played)
    .execute();
  await tx.deleteFrom('quiz_answers').where('quiz_id', 'in', played).where('member_id', '=', memberId).execute();
  await tx.deleteFrom('quiz_players').where('member_id', '=', memberId).execute();
}

async function forgetHost(tx: Transaction, memberId: string): Promise<void> {
  await tx
    .updateTable('quizzes')
    .set({ host_id: null, host_name: null, results_owed: 0 })
    .where('host_id', '=', memberId)
    .execute();
}

/** The players keep their verdicts, without the words. */
async function forgetAuthor(tx: Transaction, memberId: string): Promise<void> {
  const written = tx.selectFrom('quizzes').select('id').where('author_id', '=', memberId);
  await tx
    .updateTable('quiz_questions')
    .set({ key: '', value: '', answers: '[]' })
    .where('quiz_id', 'in', written)
    .execute();
  await tx
    .updateTable('quizzes')
    .set({ dictionary_id: null, author_id: null, list_name: null })
    .where('author_id', '=', memberId)
    .execute();
}

/** Deletes one batch of a quiz that matches, itself last, and says how many rows. */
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

function deleteQuizzesIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteQuizBatch(tx, sql`realm_id = ${economyId}`);
}

function deleteQuizzesEndedBy(tx: Transaction, time: number): Promise<number> {
  return deleteQuizBatch(tx, sql`ended_at <= ${time}`);
}

/** The verdict on an open question is left out: it would tell a friend the answer. */
async function exportedAnswers(db: Reader, quiz: Quiz, memberId: string): Promise<object[]> {
  return [...(await verdictsOf(db, quiz.id, memberId))]
    .toSorted(([a], [b]) => a - b)
    .map(([position, verdict]) => ({
      question: position + 1,
      verdict: takesAnswers(quiz, position) ? undefined : verdict,
    }));
}

/** A list's words go to their author alone. */
async function exportedQuiz(db: Reader, quiz: Quiz, memberId: string): Promise<object> {
  const { id, realm_id, channel_id, wanted, seconds, side, mode, ending, ended_at } = quiz;
  const player = await findPlayer(db, id, memberId);
  const words =
    quiz.author_id === memberId && (await closedQuestions(db, id)).map(({ key, value }) => ({ key, value }));
  return {
    id,
    realmId: realm_id,
    channelId: channel_id,
    terms: { questions: wanted, seconds, side, mode },
    ending,
    endedAt: ended_at === null ? null : isoDate(ended_at),
    asHost: quiz.host_id === memberId ? { name: quiz.host_name } : undefined,
    asAuthor: words ? { list: quiz.list_name, words } : undefined,
    asPlayer: player && { ...player, answers: await exportedAnswers(db, quiz, memberId) },
  };
}

export const quizData: DomainData = {
  personalTables: ['quizzes', 'quiz_questions', 'quiz_players', 'quiz_answers'],

  async *export({ db }, memberId) {
    yield { section: 'quizzes', rows: [] };
    for (const quiz of await quizzesNaming(db, memberId)) {
      yield { section: 'quizzes', rows: [await exportedQuiz(db, quiz, memberId)] };
      await nextTurn();
    }
  },

  scopesOf: async (db, memberId) => (await quizzesNaming(db, memberId)).filter((quiz) => !isOver(quiz)).map(scopeOf),

  async erase({ tx, now }, memberId) {
    for (const quiz of await quizzesNaming(tx, memberId)) {
      // A quiz that has begun needs its words, and managers can steer it. A lobby needs its host too.
      const needsThem = quiz.author_id === memberId || (quiz.host_id === memberId && quiz.stage === 'lobby');
      const transition = needsThem && ended(quiz, 'erased', now);
      // Either way its message is drawn again, without their name and their words.
      if (transition) await saveStep(tx, transition, now);
      else if (quiz.ending !== 'lost') await markChanged(tx, liveKeyOf(quiz), now);
    }
    await forgetPlayer(tx, memberId);
    await forgetHost(tx, memberId);
    await forgetAuthor(tx, memberId);
  },

  eraseEconomy: deleteQuizzesIn,
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteQuizzesEndedBy(tx, now - RESULTS_MS))),
};
