// Loads the data for a quiz's views: its message at each stage and, afterwards, a player's mistakes and the host's
// table of results. Points and ranks are computed by `loadStandings`.

import { sql } from 'kysely';
import { nextTurn } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { findOfferedList, findStudiedList } from '../lists/service.ts';
import type { List } from '../lists/store.ts';
import type { Judgement } from '../study/judge.ts';
import {
  hasText,
  isEnoughToPay,
  leadersOf,
  pointsFor,
  QUIZ_RESULT_DAYS,
  type Leaders,
  type Quiz,
  type QuizQuestion,
  type QuizStanding,
  type QuizVerdict,
} from './rules.ts';
import { loadStandings, loadTurnout } from './service.ts';
import { closedQuestions, findQuestion, findQuiz, selectQuizzes, updateQuiz, verdictsOf } from './store.ts';

const HARDEST_SHOWN = 3;

// The quiz's message

/** How many players gave the same answer to one question. */
export interface AnswerTally {
  readonly position: number;
  readonly choice: number | null;
  readonly verdict: QuizVerdict;
  readonly count: number;
}

interface HardWord {
  readonly question: QuizQuestion;
  readonly found: number;
  readonly answered: number;
}

/** Everything that the message shows. If the step has no deadline yet, `closesAt` assumes that it starts now. */
export type QuizScene = { readonly quiz: Quiz; readonly closesAt: number } & (
  | { readonly stage: 'lobby'; readonly authorName: string | undefined }
  | { readonly stage: 'neverStarted' }
  | { readonly stage: 'question'; readonly question: QuizQuestion }
  | {
      readonly stage: 'reveal';
      readonly question: QuizQuestion;
      readonly tallies: AnswerTally[];
      readonly leaders: Leaders;
    }
  | {
      readonly stage: 'over';
      readonly counted: number;
      readonly hardest: HardWord[];
      readonly leaders: Leaders;
      /** Too few played for it to pay. */
      readonly isUnpaid: boolean;
    }
);

export async function loadScene(db: Reader, id: string, now: number): Promise<QuizScene | undefined> {
  const quiz = await findQuiz(db, id);
  if (!quiz) return undefined;
  const { stage, position } = quiz;
  const scene = { quiz, closesAt: quiz.deadline ?? now + quiz.remaining_ms };
  if (stage === 'lobby') return { ...scene, stage, authorName: await authorNameOf(db, quiz) };
  const question = await findQuestion(db, id, position);
  if (!question) return stage === 'over' ? { ...scene, stage: 'neverStarted' } : undefined;
  if (stage === 'question') return { ...scene, stage, question };
  const standings = await loadStandings(db, quiz);
  const leaders = leadersOf(standings);
  if (stage === 'reveal') return { ...scene, stage, question, leaders, tallies: await talliesFrom(db, id, position) };
  const counted = await countedQuestions(db, id);
  const hardest = hardestWords(quiz, counted, await talliesFrom(db, id, 0));
  // An erasure can lower the turnout of a quiz that has already paid.
  const isUnpaid = standings.every(({ reward }) => reward === null) && !isEnoughToPay(await loadTurnout(db, id));
  return { ...scene, stage, leaders, counted: counted.length, hardest, isUnpaid };
}

/**
 * The name is read from the publication, so the quiz has no copy of it to export or erase. Undefined for a starter
 * list, and for another member's list that is no longer published.
 */
async function authorNameOf(db: Reader, quiz: Quiz): Promise<string | undefined> {
  if (quiz.author_id === null || quiz.dictionary_id === null) return undefined;
  if (quiz.author_id === quiz.host_id) return quiz.host_name ?? undefined;
  return (await findOfferedList(db, quiz.realm_id, quiz.dictionary_id))?.authorName;
}

async function countedQuestions(db: Reader, quizId: string): Promise<QuizQuestion[]> {
  return (await closedQuestions(db, quizId)).filter(({ outcome }) => outcome === 'counted');
}

function talliesFrom(db: Reader, quizId: string, firstPosition: number): Promise<AnswerTally[]> {
  return db
    .selectFrom('quiz_answers')
    .select(['position', 'choice', 'verdict', sql<number>`count(*)`.as('count')])
    .where('quiz_id', '=', quizId)
    .where('position', '>=', firstPosition)
    .groupBy(['position', 'choice', 'verdict'])
    .execute();
}

export function sumTallies(tallies: readonly AnswerTally[]): number {
  return tallies.reduce((sum, { count }) => sum + count, 0);
}

/** Sorts by right answers over answers given, so that absent players do not make a word look hard. */
function hardestWords(quiz: Quiz, questions: readonly QuizQuestion[], tallies: readonly AnswerTally[]): HardWord[] {
  return questions
    .filter(hasText)
    .map((question) => {
      const own = tallies.filter(({ position }) => position === question.position);
      return {
        question,
        found: sumTallies(own.filter(({ verdict }) => pointsFor(quiz, verdict) === 1)),
        answered: sumTallies(own),
      };
    })
    .filter(({ found, answered }) => found < answered)
    .toSorted((a, b) => a.found / a.answered - b.found / b.answered)
    .slice(0, HARDEST_SHOWN);
}

// After the quiz

/** A quiz of this server that is over, for as long as its results are kept. */
export async function findFinished({ db, now }: Context, economyId: string, id: string): Promise<Quiz | undefined> {
  const quiz = await findQuiz(db, id);
  if (quiz?.realm_id !== economyId || quiz.ended_at === null) return undefined;
  return now - quiz.ended_at < QUIZ_RESULT_DAYS * DAY_MS ? quiz : undefined;
}

export interface PlayerResult extends QuizStanding {
  readonly quiz: Quiz;
  readonly counted: number;
  /** The questions that they did not get quite right, with the judgement of those that they answered. */
  readonly missed: readonly (QuizQuestion & { readonly judgement?: Judgement })[];
  /** The quiz's list, if the player can follow it here and does not yet. */
  readonly offered: List | undefined;
}

/** Undefined for someone who did not play. */
export async function loadPlayerResult(db: Reader, quiz: Quiz, memberId: string): Promise<PlayerResult | undefined> {
  const standing = (await loadStandings(db, quiz)).find(({ member_id }) => member_id === memberId);
  if (!standing) return undefined;
  const verdicts = await verdictsOf(db, quiz.id, memberId);
  const counted = await countedQuestions(db, quiz.id);
  const missed = counted
    .map((question) => ({ ...question, judgement: verdicts.get(question.position) }))
    .filter(({ judgement }) => judgement?.verdict !== 'right');
  return { ...standing, quiz, counted: counted.length, missed, offered: await listToFollow(db, quiz, memberId) };
}

async function listToFollow(db: Reader, quiz: Quiz, memberId: string): Promise<List | undefined> {
  if (quiz.dictionary_id === null || quiz.author_id === memberId) return undefined;
  const isFollowed = (await findStudiedList(db, memberId, quiz.dictionary_id))?.following;
  return isFollowed ? undefined : findOfferedList(db, quiz.realm_id, quiz.dictionary_id);
}

export interface HostResults {
  readonly quiz: Quiz;
  readonly standings: readonly QuizStanding[];
  /** Each question that closed, with its verdicts by player. */
  readonly columns: { readonly question: QuizQuestion; readonly verdicts: ReadonlyMap<string, QuizVerdict> }[];
}

export async function loadHostResults(db: Reader, quiz: Quiz): Promise<HostResults> {
  const answers = db.selectFrom('quiz_answers').select(['member_id', 'verdict']).where('quiz_id', '=', quiz.id);
  const columns: HostResults['columns'] = [];
  for (const question of await closedQuestions(db, quiz.id)) {
    const rows = await answers.where('position', '=', question.position).execute();
    columns.push({ question, verdicts: new Map(rows.map(({ member_id, verdict }) => [member_id, verdict])) });
    await nextTurn();
  }
  return { quiz, standings: await loadStandings(db, quiz), columns };
}

/** The host's latest quiz in this server that lost its message, if they have not downloaded its results. */
export function findOwedResults(db: Reader, hostId: string, economyId: string): Promise<Quiz | undefined> {
  return selectQuizzes(db)
    .where('host_id', '=', hostId)
    .where('realm_id', '=', economyId)
    .where('results_owed', '=', 1)
    .orderBy('id', 'desc')
    .executeTakeFirst();
}

export async function markResultsDownloaded({ write }: Context, { id, results_owed }: Quiz): Promise<void> {
  if (results_owed) await write([], (tx) => updateQuiz(tx, { id, results_owed: 0 }));
}
