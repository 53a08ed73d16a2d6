import { nextTurn } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { findOffered, findStudied } from '../lists/service.ts';
import type { List } from '../lists/store.ts';
import {
  earnsPoint,
  hardestOf,
  leadersOf,
  QUIZ_RESULT_DAYS,
  type HardWord,
  type Leaders,
  type Question,
  type Quiz,
  type Standing,
  type Tally,
  type Verdict,
} from './rules.ts';
import {
  closedQuestions,
  findQuestion,
  findQuiz,
  standingsOf,
  talliesOf,
  updateQuiz,
  verdictsAt,
  verdictsOf,
} from './store.ts';

interface Timed {
  readonly quiz: Quiz;
  /** For a step that is about to be shown, counted from now. */
  readonly closesAt: number;
}

export type LobbyScene = Timed & { readonly stage: 'lobby' };
export type QuestionScene = Timed & { readonly stage: 'question'; readonly question: Question };

export interface RevealScene extends Timed {
  readonly stage: 'reveal';
  readonly question: Question;
  readonly tallies: readonly Tally[];
  readonly leaders: Leaders;
}

export interface EndScene extends Timed {
  readonly stage: 'over';
  /** False for a lobby that expired or was cancelled. */
  readonly wasStarted: boolean;
  readonly counted: number;
  readonly leaders: Leaders;
  readonly hardest: readonly HardWord[];
}

/** All that a quiz's message shows. */
export type Scene = LobbyScene | QuestionScene | RevealScene | EndScene;

export async function loadScene(db: Reader, id: string, now: number): Promise<Scene | undefined> {
  const quiz = await findQuiz(db, id);
  if (!quiz) return undefined;
  const { stage, position } = quiz;
  const timed = { quiz, closesAt: quiz.deadline ?? now + quiz.remaining_ms };
  if (stage === 'lobby') return { ...timed, stage };
  const question = await findQuestion(db, id, position);
  if (stage === 'over') {
    const counted = (await closedQuestions(db, id)).filter(({ outcome }) => outcome === 'counted');
    const hardest = hardestOf(counted, await talliesOf(db, id));
    return {
      ...timed,
      stage,
      wasStarted: question !== undefined,
      counted: counted.length,
      leaders: leadersOf(await standingsOf(db, id)),
      hardest,
    };
  }
  if (!question || stage === 'question') return question && { ...timed, stage: 'question', question };
  const tallies = await talliesOf(db, id, position);
  return { ...timed, stage, question, tallies, leaders: leadersOf(await standingsOf(db, id)) };
}

export const RESULTS_MS = QUIZ_RESULT_DAYS * DAY_MS;

/** A quiz of this server that is over, for as long as its results are kept. */
export async function findFinished({ db, now }: Context, economyId: string, id: string): Promise<Quiz | undefined> {
  const quiz = await findQuiz(db, id);
  return quiz?.realm_id === economyId && quiz.ended_at !== null && now - quiz.ended_at < RESULTS_MS ? quiz : undefined;
}

export interface OwnResult {
  readonly quiz: Quiz;
  readonly standing: Standing;
  readonly counted: number;
  /** Answered wrongly, or not at all. */
  readonly missed: readonly Question[];
  /** Its list, if the player can follow it here. */
  readonly offered: List | undefined;
}

async function offeredTo(
  db: Reader,
  { realm_id, dictionary_id, author_id }: Quiz,
  memberId: string,
): Promise<List | undefined> {
  if (dictionary_id === null || author_id === memberId) return undefined;
  const offered = await findOffered(db, realm_id, dictionary_id);
  return offered && ((await findStudied(db, memberId, dictionary_id)) ?? offered);
}

/** Undefined for someone who did not play. */
export async function resultOf(db: Reader, quiz: Quiz, memberId: string): Promise<OwnResult | undefined> {
  const standing = (await standingsOf(db, quiz.id)).find(({ member_id }) => member_id === memberId);
  if (!standing) return undefined;
  const verdicts = await verdictsOf(db, quiz.id, memberId);
  const counted = (await closedQuestions(db, quiz.id)).filter(({ outcome }) => outcome === 'counted');
  const missed = counted.filter(({ position }) => !earnsPoint(verdicts.get(position)));
  return { quiz, standing, counted: counted.length, missed, offered: await offeredTo(db, quiz, memberId) };
}

export interface Results {
  readonly quiz: Quiz;
  readonly standings: readonly Standing[];
  /** Each question that closed, with each player's verdict. */
  readonly columns: readonly { readonly question: Question; readonly verdicts: ReadonlyMap<string, Verdict> }[];
}

export async function resultsOf(db: Reader, quiz: Quiz): Promise<Results> {
  const columns: Results['columns'][number][] = [];
  for (const question of await closedQuestions(db, quiz.id)) {
    columns.push({ question, verdicts: await verdictsAt(db, quiz.id, question.position) });
    await nextTurn();
  }
  return { quiz, standings: await standingsOf(db, quiz.id), columns };
}

export async function noteResultsTaken({ write }: Context, quiz: Quiz): Promise<void> {
  if (quiz.results_owed) await write([], (tx) => updateQuiz(tx, quiz, { results_owed: 0 }));
}
