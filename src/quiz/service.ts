// A quiz under way: an answer is judged and stored, the quiz steps on, players are ranked, and the winners are paid.
// Each change is one transaction. The state machine, the points and the ranking that they apply are in rules.ts.

import { sql } from 'kysely';
import { withEconomy } from '../character/locks.ts';
import { characterFor, payForGame } from '../character/purse.ts';
import type { Member } from '../character/rules.ts';
import { inBatches, insertRows, prepared } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Scope, Transaction, WriteContext } from '../core/db/store.ts';
import type { Shards } from '../core/economy.ts';
import { DRAWING_GRACE_MS, markChanged } from '../core/live/store.ts';
import type { Judgement } from '../study/judge.ts';
import { judgeInList } from '../study/questions.ts';
import {
  countToShow,
  isEnoughToPay,
  mayRefresh,
  nextStep,
  rankPlayers,
  winnersToPay,
  type Quiz,
  type QuizEvent,
  type QuizStanding,
  type Transition,
  type Turnout,
} from './rules.ts';
import {
  findOpenQuestion,
  findQuestion,
  findQuiz,
  findQuizIn,
  hasAnswered,
  insertPlayer,
  listOpenQuizzes,
  quizLock,
  quizMessageKey,
  updateQuiz,
  type OpenQuestion,
  type QuestionKey,
  type QuizAnswerRow,
  type QuizKey,
} from './store.ts';

// Joining and answering

/** All quizzes share the second lock. Its holders are capped, so players cannot use up the database connections. */
function playerLocks(key: QuizKey): Lock[] {
  return [{ shared: quizLock(key) }, { shared: 'quiz:players' }];
}

export function joinQuiz(context: Context, key: QuizKey, member: Member): Promise<'joined' | 'alreadyJoined' | 'over'> {
  return context.write(playerLocks(key), async (tx) => {
    const quiz = await findQuizIn(tx, key);
    if (!quiz || quiz.stage === 'over') return 'over';
    const { numAffectedRows } = await insertPlayer(tx, { quiz_id: quiz.id, member_id: member.id, name: member.name });
    return numAffectedRows ? 'joined' : 'alreadyJoined';
  });
}

export type PlayerAnswer = { readonly choice: number } | { readonly typed: string };

/** `text` is what the player answered. The verdict stays secret until the reveal. */
type AnswerResult =
  { readonly kind: 'recorded'; readonly text: string } | { readonly kind: 'closed' | 'alreadyAnswered' };

/** Judges an answer and stores its verdict. A player's first answer is final, and it also joins them to the quiz. */
export async function answerQuestion(
  { db, write }: Context,
  key: QuestionKey,
  member: Member,
  answer: PlayerAnswer,
): Promise<AnswerResult> {
  const question = await findOpenQuestion(db, key);
  // Refuse a choice in a typed quiz: there `answers` holds the right answers, and the confirmation would reveal one.
  if (question?.mode !== ('choice' in answer ? 'choice' : 'typed')) return { kind: 'closed' };
  const text = 'choice' in answer ? question.answers[answer.choice] : answer.typed;
  if (text === undefined) return { kind: 'closed' };

  const { verdict, differences } = await judgeAnswer(db, question, answer);
  const player = { quiz_id: key.id, member_id: member.id };
  const choice = 'choice' in answer ? answer.choice : null;
  const row = { ...player, position: key.position, choice, verdict, differences: differences.join(' ') };
  return write(playerLocks(key), async (tx): Promise<AnswerResult> => {
    const [stored] = (await insertAnswer(tx, row)).rows;
    if (!stored) return { kind: (await hasAnswered(tx, key, member.id)) ? 'alreadyAnswered' : 'closed' };
    if (!stored.hasJoined) await insertPlayer(tx, { ...player, name: member.name });
    return { kind: 'recorded', text };
  });
}

/** A choice is right or wrong. Typed text is judged as in a study session. */
async function judgeAnswer(db: Reader, question: OpenQuestion, answer: PlayerAnswer): Promise<Judgement> {
  const { dictionary_id, chapter_id, side, right_choice, answers } = question;
  if ('choice' in answer) return { verdict: answer.choice === right_choice ? 'right' : 'wrong', differences: [] };
  const dictionary = { id: dictionary_id ?? '', withoutHidden: true };
  return judgeInList(db, { dictionary, chapterId: chapter_id ?? '', side, entry: question }, answers, answer.typed);
}

/**
 * Stores nothing if the question has closed meanwhile, or if the player has already answered it.
 * It is a single statement, because a whole class sends it at once.
 */
const insertAnswer = prepared((tx: Transaction, row: QuizAnswerRow) => {
  const { quiz_id, position, member_id, choice, verdict, differences } = row;
  const hasJoined = sql<number>`(select count(*) from quiz_players
    where quiz_id = ${quiz_id} and member_id = ${member_id})`;
  return tx
    .insertInto('quiz_answers')
    .columns(['quiz_id', 'position', 'member_id', 'choice', 'verdict', 'differences'])
    .expression(
      sql`select id, position, ${member_id}, cast(${choice} as integer), ${verdict}, ${differences} from quizzes
        where id = ${quiz_id} and position = ${position} and stage = 'question'`,
    )
    .onConflict((conflict) => conflict.doNothing())
    .returning(hasJoined.as('hasJoined'));
});

// Stepping on, ranking and paying

/** A payout takes many statements, so quizzes that end together pay one at a time, to leave connections free. */
const PAYING_LOCK: Scope = 'quiz:';

/**
 * Applies an event and says whether the quiz changed. The step that ends a started quiz, even early, also pays.
 * The caller normally redraws the message itself, so the redraw job only steps in at `drawBy`.
 */
export async function takeStep(
  { write, now, calendar }: Context,
  { id, channel_id, realm_id }: Quiz,
  event: QuizEvent,
  drawBy = now + DRAWING_GRACE_MS,
): Promise<boolean> {
  async function apply(tx: Transaction, isGoldLocked: boolean): Promise<boolean | 'mustLockGold'> {
    const quiz = await findQuiz(tx, id);
    const transition = quiz && nextStep(quiz, event, now);
    if (!quiz || !transition) return false;
    const pays = transition.stage === 'over' && quiz.stage !== 'lobby';
    if (pays && !isGoldLocked) return 'mustLockGold';
    if (event.kind === 'start') {
      const rows = event.questions.map((each) => ({ ...each, quiz_id: id, answers: JSON.stringify(each.answers) }));
      await insertRows(tx, 'quiz_questions', rows);
    }
    await saveStep(tx, quiz, transition, drawBy);
    if (pays) await payWinners({ tx, now, calendar }, quiz);
    return true;
  }

  // Only the last step needs the server's gold, so the others do not wait for its lock.
  const lock = quizLock({ channel_id });
  const result = await write([lock], (tx) => apply(tx, false));
  if (result !== 'mustLockGold') return result;
  return (await write([PAYING_LOCK, lock, `economy:${realm_id}`], (tx) => apply(tx, true))) === true;
}

/** Stores a transition, under the quiz's lock. Erasure calls it without `takeStep`, so a quiz it ends pays nobody. */
export async function saveStep(tx: Transaction, quiz: Quiz, transition: Transition, drawBy: number): Promise<void> {
  const { closes, ...changes } = transition;
  const thisQuestion = sql<boolean>`quiz_id = ${quiz.id} and position = ${quiz.position}`;
  if (closes) await tx.updateTable('quiz_questions').set({ outcome: closes }).where(thisQuestion).execute();
  // A skipped question counts for nobody, so its answers are deleted.
  if (closes === 'skipped') await tx.deleteFrom('quiz_answers').where(thisQuestion).execute();
  await updateQuiz(tx, { ...changes, id: quiz.id, step: quiz.step + 1 });
  await markChanged(tx, quizMessageKey(quiz), drawBy);
}

/** Computes points from the verdicts. Do not show them during a question: they would reveal who answered right. */
export async function loadStandings(db: Reader, quiz: Quiz): Promise<QuizStanding[]> {
  const verdicts = await db
    .selectFrom('quiz_answers')
    .select(['member_id', 'verdict', sql<number>`count(*)`.as('count')])
    .where('quiz_id', '=', quiz.id)
    .groupBy(['member_id', 'verdict'])
    .execute();
  const players = db.selectFrom('quiz_players').select(['member_id', 'name', 'reward']).where('quiz_id', '=', quiz.id);
  return rankPlayers(quiz, await players.execute(), verdicts);
}

/** A skipped question's answers are deleted, so it is not counted. */
export function loadTurnout(db: Reader, quizId: string): Promise<Turnout> {
  return db
    .selectFrom('quiz_answers')
    .select([
      sql<number>`count(distinct member_id)`.as('players'),
      sql<number>`count(distinct position)`.as('questions'),
    ])
    .where('quiz_id', '=', quizId)
    .executeTakeFirstOrThrow();
}

/**
 * Each winner gets what any won game pays, `GAME_GOLD.win` (3), within their `DAILY_GAME_GOLD_LIMIT` (15).
 * A member who erased their data today gets nothing, since erasing would otherwise reset that limit.
 */
async function payWinners(context: WriteContext, quiz: Quiz): Promise<void> {
  const { tx } = context;
  if (!isEnoughToPay(await loadTurnout(tx, quiz.id))) return;
  const winners = winnersToPay(await loadStandings(tx, quiz), quiz);
  await withEconomy(context, { id: quiz.realm_id, isServer: true }, async (economy) => {
    for (const { member_id: id, name } of winners) {
      const reward = await payForGame(economy, await characterFor(economy, { id, name }), 'win', false);
      await tx
        .updateTable('quiz_players')
        .set({ reward })
        .where('quiz_id', '=', quiz.id)
        .where('member_id', '=', id)
        .execute();
    }
  });
}

// The clock, which runs only while players can see the quiz

/** Starts a step's clock once Discord has shown it. `closesAt` is the deadline that the message displays. */
export async function noteShown({ write, now }: Context, shown: Quiz, closesAt: number): Promise<void> {
  if (shown.stage === 'over') return;
  await write([{ shared: quizLock(shown) }], async (tx) => {
    const quiz = await findQuiz(tx, shown.id);
    if (quiz?.step !== shown.step) return;
    const deadline = quiz.deadline ?? now + quiz.remaining_ms;
    // If a slow edit left the displayed deadline over a second early, -1 triggers a redraw, as no count equals it.
    const shown_count = deadline - closesAt > 1000 ? -1 : countToShow(shown);
    await updateQuiz(tx, { id: quiz.id, deadline, shown_at: now, shown_count });
  });
}

/** Says whether the message may be refreshed now, between two steps. If so, records the refresh to prevent another. */
export function claimRefresh({ write, now }: Context, key: QuizKey): Promise<boolean> {
  return write([{ shared: quizLock(key) }], async (tx) => {
    const quiz = await findQuiz(tx, key.id);
    if (!quiz || !mayRefresh(quiz, now)) return false;
    await updateQuiz(tx, { id: quiz.id, shown_at: now, shown_count: countToShow(quiz) });
    await markChanged(tx, quizMessageKey(quiz), now + DRAWING_GRACE_MS);
    return true;
  });
}

/** After an outage, restarts each open quiz's current step with its full time, so that no player is penalised. */
export async function rewindQuizzes({ db, write, now }: Context, shards: Shards): Promise<void> {
  await inBatches(await listOpenQuizzes(db, shards), (batch) =>
    write(batch.map(quizLock), async (tx) => {
      for (const { id } of batch) {
        const quiz = await findQuiz(tx, id);
        const transition = quiz && nextStep(quiz, { kind: 'rewind', step: quiz.step }, now);
        if (quiz && transition) await saveStep(tx, quiz, transition, now);
      }
    }),
  );
}

/** Ends a quiz whose message can no longer be edited. If it was played, the host's next /quiz offers the results. */
export async function endLostQuiz(context: Context, id: string): Promise<void> {
  const { db, write, now } = context;
  const quiz = await findQuiz(db, id);
  if (!quiz) return;
  await takeStep(context, quiz, { kind: 'end', ending: 'lost' }, now);
  if (quiz.players > 0 && (await findQuestion(db, id, 0)))
    await write([], (tx) => updateQuiz(tx, { id, results_owed: 1 }));
}
