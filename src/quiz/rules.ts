import { MINUTE_MS } from '../core/time.ts';
import type { Entry } from '../dictionary/rules.ts';

export const QUIZ_QUESTIONS = { min: 1, usual: 10, max: 50 } as const;
export const QUIZ_SECONDS = { min: 5, usual: 20, max: 120 } as const;

const LOBBY_MINUTES = 10;
const REVEAL_SECONDS = 5;
/** A quiz that is left paused would hold its channel for ever. */
export const PAUSE_MINUTES = 60;
/** So many questions in a row with no answer end a quiz. */
export const SILENT_QUESTIONS = 3;

const NAMED_PLAYERS = 5;
/** With fewer, nobody is paid. */
const PAID_FROM_PLAYERS = 3;
export const QUIZ_RESULT_DAYS = 30;

export interface QuizRow {
  id: string;
  realm_id: string;
  shard_key: number;
  channel_id: string;
  language: 'fr' | 'en';
  /** Both null once the host is erased. */
  host_id: string | null;
  host_name: string | null;
  /** These three are null once the list's author is erased. A starter list has no author. */
  dictionary_id: string | null;
  author_id: string | null;
  list_name: string | null;
  /** How many questions the host asked for, and how many there are. */
  wanted: number;
  total: number;
  seconds: number;
  /** The side that is shown. */
  side: 'key' | 'value';
  mode: 'choice' | 'typed';
  stage: 'lobby' | 'question' | 'reveal' | 'over';
  /** Of the question that is open or revealed, from 0. */
  position: number;
  /** Rises with each change of stage, position or clock. */
  step: number;
  paused: number;
  /** Null once it is over, and until this step has been shown: `remaining_ms` then starts to run. */
  deadline: number | null;
  remaining_ms: number;
  /** How many questions in a row had no answer. */
  silent: number;
  /** When its message was last drawn, and the count of players or answers that it gave. */
  shown_at: number;
  shown_count: number;
  erased_players: number;
  ending: 'finished' | 'stopped' | 'silent' | 'expired' | 'lost' | 'erased' | null;
  ended_at: number | null;
  /** Its message is lost, and the host has yet to take the results. */
  results_owed: number;
}

/** Copied at the start, since the list may change. Its texts are empty once their author is erased. */
export interface QuizQuestionRow {
  quiz_id: string;
  position: number;
  key: string;
  value: string;
  /** As JSON: the choices offered, or the answers accepted in writing. */
  answers: string;
  /** Among the choices. */
  right_choice: number | null;
  /** Null until it closes. */
  outcome: 'counted' | 'skipped' | null;
}

export interface QuizPlayerRow {
  quiz_id: string;
  member_id: string;
  name: string;
  /** The gold that they were paid, if they were due any. */
  reward: number | null;
}

export interface QuizAnswerRow {
  quiz_id: string;
  position: number;
  member_id: string;
  choice: number | null;
  verdict: 'right' | 'almost' | 'wrong';
}

/** A quiz, with how many play and how many have answered its current question. */
export type Quiz = Readonly<QuizRow & { players: number; answered: number }>;
export type Terms = Pick<Quiz, 'wanted' | 'seconds' | 'side' | 'mode'>;
type Ending = NonNullable<Quiz['ending']>;

/** Counts are redrawn no more often than this. */
const REFRESH_MS = 2000;
export const LOBBY_MS = LOBBY_MINUTES * MINUTE_MS;
const PAUSE_MS = PAUSE_MINUTES * MINUTE_MS;

/** `closes` says what becomes of the question that was open. */
export interface Transition {
  readonly quiz: Quiz;
  readonly closes?: 'counted' | 'skipped';
}

export function isOver({ stage }: Quiz): boolean {
  return stage === 'over';
}

function isRunning({ stage }: Quiz): boolean {
  return stage === 'question' || stage === 'reveal';
}

export function takesAnswers(quiz: Quiz, position: number): boolean {
  return quiz.stage === 'question' && quiz.position === position;
}

/** The one figure of its message that changes between two steps. */
export function countOf({ stage, players, answered }: Quiz): number {
  return stage === 'lobby' ? players : answered;
}

/** Gives the step all its time, which runs once it is shown. A pause stays one, and has all its time too. */
export function rewound(quiz: Quiz, now: number): Transition | undefined {
  if (isOver(quiz)) return undefined;
  return { quiz: quiz.paused ? { ...quiz, deadline: now + PAUSE_MS } : entering(quiz, quiz.stage) };
}

function entering(quiz: Quiz, stage: Quiz['stage'], position = quiz.position): Quiz {
  const remaining_ms = stage === 'lobby' ? LOBBY_MS : 1000 * (stage === 'question' ? quiz.seconds : REVEAL_SECONDS);
  return { ...quiz, stage, position, paused: 0, deadline: null, remaining_ms };
}

export function started(quiz: Quiz, total: number): Transition | undefined {
  return quiz.stage === 'lobby' ? { quiz: entering({ ...quiz, total }, 'question') } : undefined;
}

/** An open question counts if anyone has answered it. */
export function ended(quiz: Quiz, ending: Ending, now: number): Transition | undefined {
  if (isOver(quiz)) return undefined;
  return {
    quiz: { ...quiz, stage: 'over', paused: 0, deadline: null, ending, ended_at: now },
    closes: quiz.stage === 'question' && quiz.answered > 0 ? 'counted' : undefined,
  };
}

export function paused(quiz: Quiz, now: number): Transition | undefined {
  if (!isRunning(quiz) || quiz.paused) return undefined;
  const left = quiz.deadline === null ? quiz.remaining_ms : quiz.deadline - now;
  // Players need a moment to come back to it.
  const remaining_ms = Math.max(left, REVEAL_SECONDS * 1000);
  return { quiz: { ...quiz, paused: 1, deadline: now + PAUSE_MS, remaining_ms } };
}

export function resumed(quiz: Quiz): Transition | undefined {
  return quiz.paused ? { quiz: { ...quiz, paused: 0, deadline: null } } : undefined;
}

export function skipped(quiz: Quiz, position: number): Transition | undefined {
  if (!takesAnswers(quiz, position)) return undefined;
  const silent = quiz.answered === 0 ? quiz.silent : 0;
  return { quiz: entering({ ...quiz, silent }, 'reveal'), closes: 'skipped' };
}

/** People are still arriving during the first question. */
function hasAllAnswers({ stage, paused, position, players, answered }: Quiz): boolean {
  return stage === 'question' && !paused && position > 0 && answered > 0 && answered >= players;
}

export function isLastQuestion({ position, total, silent }: Quiz): boolean {
  return position + 1 >= total || silent >= SILENT_QUESTIONS;
}

/** What the passing of time calls for, if anything. */
export function advanced(quiz: Quiz, now: number): Transition | undefined {
  if (quiz.deadline === null || (now < quiz.deadline && !hasAllAnswers(quiz))) return undefined;
  if (quiz.stage === 'lobby' || quiz.paused) return ended(quiz, 'expired', now);
  if (quiz.stage === 'question') {
    const silent = quiz.answered === 0 ? quiz.silent + 1 : 0;
    return { quiz: entering({ ...quiz, silent }, 'reveal'), closes: 'counted' };
  }
  if (isLastQuestion(quiz)) return ended(quiz, quiz.position + 1 < quiz.total ? 'silent' : 'finished', now);
  return { quiz: entering(quiz, 'question', quiz.position + 1) };
}

/** Not at the last moment, when the edit would hold up the next step. */
export function mayRefresh({ deadline, shown_at }: Quiz, now: number): boolean {
  return deadline !== null && now - shown_at >= REFRESH_MS && deadline - now > REFRESH_MS / 2;
}

export function needsRefresh(quiz: Quiz, now: number): boolean {
  return quiz.stage !== 'reveal' && countOf(quiz) !== quiz.shown_count && mayRefresh(quiz, now);
}

export interface Question extends Readonly<Omit<QuizQuestionRow, 'quiz_id' | 'answers'>> {
  readonly answers: readonly string[];
}

export function promptOf({ side }: Pick<Terms, 'side'>, entry: Entry): string {
  return entry[side];
}

export function answerOf({ side }: Pick<Terms, 'side'>, { key, value }: Entry): string {
  return side === 'key' ? value : key;
}

/** False once the list's author is erased. */
export function hasText({ key }: Question): boolean {
  return key !== '';
}

const HARDEST_SHOWN = 3;

export type Verdict = QuizAnswerRow['verdict'];
type Score = Readonly<Omit<QuizPlayerRow, 'quiz_id'> & { points: number }>;
export type Standing = Score & { readonly rank: number };

/** How many players gave one kind of answer to one question. */
export type Tally = Readonly<Pick<QuizAnswerRow, 'position' | 'choice' | 'verdict'> & { count: number }>;

export function earnsPoint(verdict: Verdict | undefined): boolean {
  return verdict === 'right' || verdict === 'almost';
}

export function countIn(tallies: readonly Tally[], isCounted: (tally: Tally) => boolean): number {
  return tallies.reduce((sum, tally) => sum + (isCounted(tally) ? tally.count : 0), 0);
}

const names = new Intl.Collator('fr');

/** Equal scores share a rank, and stand in the order of their names: speed counts for nothing. */
export function ranked(scores: readonly Score[]): Standing[] {
  const sorted = scores.toSorted(
    (a, b) => b.points - a.points || names.compare(a.name, b.name) || names.compare(a.member_id, b.member_id),
  );
  let rank = 0;
  return sorted.map((score, index) => {
    if (score.points !== sorted[index - 1]?.points) rank = index + 1;
    return { ...score, rank };
  });
}

export interface Leaders {
  readonly named: readonly Standing[];
  /** How many more share the rank of the last one named. */
  readonly tied: number;
}

/** Nobody is named for having no point, nor in last place, which a small group's top five would reach. */
export function leadersOf(standings: readonly Standing[]): Leaders {
  const lastRank = standings.at(-1)?.rank;
  const named = standings
    .slice(0, NAMED_PLAYERS)
    .filter(({ points, rank }) => points > 0 && (rank === 1 || rank !== lastRank));
  return { named, tied: standings.slice(named.length).filter(({ rank }) => rank === named.at(-1)?.rank).length };
}

/** The host and the list's author know the answers. */
export function paidAmong(standings: readonly Standing[], { host_id, author_id }: Quiz): Standing[] {
  if (standings.length < PAID_FROM_PLAYERS) return [];
  return standings.filter(
    ({ rank, points, member_id }) => rank === 1 && points > 0 && member_id !== host_id && member_id !== author_id,
  );
}

export interface HardWord {
  readonly question: Question;
  readonly found: number;
  readonly answered: number;
}

/** By the share of right answers, so that players who came late or left make no word look hard. */
export function hardestOf(questions: readonly Question[], tallies: readonly Tally[]): HardWord[] {
  return questions
    .filter(hasText)
    .map((question): HardWord => {
      const own = tallies.filter(({ position }) => position === question.position);
      return {
        question,
        found: countIn(own, ({ verdict }) => earnsPoint(verdict)),
        answered: countIn(own, () => true),
      };
    })
    .filter(({ found, answered }) => found < answered)
    .toSorted((a, b) => a.found / a.answered - b.found / b.answered)
    .slice(0, HARDEST_SHOWN);
}
