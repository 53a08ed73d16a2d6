import { markChanged } from '../live/live-store.ts';
import type { DomainData } from '../privacy/domain-data.ts';
import { nextTurn, untilDone } from '../storage/batches.ts';
import type { Reader } from '../storage/store.ts';
import { isoDate } from '../time/calendar.ts';
import { verdictsOf } from './player-store.ts';
import { closedQuestions } from './question-store.ts';
import { ended, isOver, takesAnswers, type Quiz } from './quiz-rules.ts';
import { liveKeyOf, scopeOf } from './quiz-store.ts';
import { RESULTS_MS } from './result-service.ts';
import {
  deleteQuizzesEndedBy,
  deleteQuizzesIn,
  findPlayer,
  forgetAuthor,
  forgetHost,
  forgetPlayer,
  quizzesNaming,
} from './retention-store.ts';
import { saveStep } from './step-service.ts';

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

  eraseRealm: deleteQuizzesIn,
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteQuizzesEndedBy(tx, now - RESULTS_MS))),
};
