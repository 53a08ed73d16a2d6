import { QUIZ_RESULT_DAYS } from '../limits/quiz.ts';
import { findOffered, findStudied } from '../lists/access-service.ts';
import type { List } from '../lists/list-rules.ts';
import { nextTurn } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { DAY_MS } from '../time/calendar.ts';
import { standingsOf, verdictsAt, verdictsOf } from './player-store.ts';
import type { Question } from './question-rules.ts';
import { closedQuestions } from './question-store.ts';
import type { Quiz } from './quiz-rules.ts';
import { findQuiz, updateQuiz } from './quiz-store.ts';
import { earnsPoint, type Standing, type Verdict } from './score-rules.ts';

export const RESULTS_MS = QUIZ_RESULT_DAYS * DAY_MS;

/** A quiz of this server that is over, for as long as its results are kept. */
export async function findFinished({ db, now }: Context, realmId: string, id: string): Promise<Quiz | undefined> {
  const quiz = await findQuiz(db, id);
  return quiz?.realm_id === realmId && quiz.ended_at !== null && now - quiz.ended_at < RESULTS_MS ? quiz : undefined;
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
