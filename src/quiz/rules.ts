// The rules of a quiz, as pure functions: how it moves from step to step, then how it is scored, ranked and paid.
// service.ts applies them to the database. `nextStep` is the whole state machine:
//
//                          time is up, all have answered, or skip
//   lobby ──start──▶ question ──────────────────────────▶ reveal ──last question, or 3 in a row unanswered──▶ over
//                        ▲                                   │
//                        └─────────── 5 seconds ─────────────┘
//
//   question or reveal ──pause──▶ paused ──resume──▶ the same step, with the time that it had left
//   any stage ──stopped, message lost, words erased, or a lobby or a pause that expires──▶ over

import { MINUTE_MS } from '../core/time.ts';
import type { Entry } from '../dictionary/rules.ts';

export const QUIZ_QUESTIONS = { min: 1, usual: 10, max: 50 } as const;
export const QUIZ_SECONDS = { min: 5, usual: 20, max: 120 } as const;
export const QUIZ_RESULT_DAYS = 30;

export const LOBBY_MS = 10 * MINUTE_MS;
const REVEAL_MS = 5000;
/** The quiz ends once its pauses add up to this. Otherwise no other quiz could ever start in that channel. */
export const PAUSE_MINUTES = 60;
/** The time to resume after an outage, during which nobody could. */
const PAUSE_GRACE_MS = 10 * MINUTE_MS;
/** The quiz ends after this many questions in a row that nobody answers. */
export const SILENT_QUESTIONS = 3;

/** What the host chooses with /quiz. */
export interface QuizTerms {
  /** How many questions. A short list may give fewer. */
  wanted: number;
  seconds: number;
  /** The side of each entry that is shown. Players answer with the other. */
  side: 'key' | 'value';
  mode: 'choice' | 'typed';
  /** The name of the only chapter to ask. Null for the whole list, and once the list's author is erased. */
  chapter: string | null;
  /** Finds that chapter again after it is renamed. */
  chapter_id: string | null;
}

type Ending = 'finished' | 'stopped' | 'silent' | 'expired' | 'lost' | 'erased';

export interface QuizRow extends QuizTerms {
  id: string;
  realm_id: string;
  shard_key: number;
  channel_id: string;
  language: 'fr' | 'en';
  /** Both are null once the host is erased. */
  host_id: string | null;
  host_name: string | null;
  /** These three are null once the list's author is erased. A starter list has no author. */
  dictionary_id: string | null;
  author_id: string | null;
  list_name: string | null;
  /** 1 if the lobby warns that notes will show. Otherwise none does, even one that is added before the start. */
  shows_notes: number;
  /** 0 in a quiz that was played when Presque earned a whole point. */
  half_points: number;
  /** How many questions there are. */
  total: number;
  stage: 'lobby' | 'question' | 'reveal' | 'over';
  /** The question that is open or revealed, counted from 0. */
  position: number;
  /** Rises with each transition, so that a late task can tell that the quiz has moved on. */
  step: number;
  paused: number;
  /** How much longer it may be paused, in all. A pause under way is only deducted when it ends. */
  pause_left_ms: number;
  /** Null until Discord has shown this step, which starts the `remaining_ms` countdown. Also null once it is over. */
  deadline: number | null;
  remaining_ms: number;
  /** How many questions in a row had no answer. */
  silent: number;
  /** When its message was last drawn, and the count of players or answers that it showed. */
  shown_at: number;
  shown_count: number;
  erased_players: number;
  ending: Ending | null;
  ended_at: number | null;
  /** 1 if its message is lost and the host has not yet downloaded the results. */
  results_owed: number;
}

/** A quiz, with how many play and how many have answered its current question. */
export type Quiz = Readonly<QuizRow & { players: number; answered: number }>;

/** A copy of an entry, since the list may change during the quiz. Its texts are empty once their author is erased. */
export interface QuizQuestion extends Entry {
  readonly position: number;
  readonly note: string;
  /** The choices that are offered or, in a typed quiz, the answers that are accepted. */
  readonly answers: readonly string[];
  /** An index in `answers`, or null in a typed quiz. */
  readonly right_choice: number | null;
  /** Null until the question closes. */
  readonly outcome: 'counted' | 'skipped' | null;
}

export function promptOf({ side }: Pick<Quiz, 'side'>, entry: Entry): string {
  return entry[side];
}

export function solutionOf({ side }: Pick<Quiz, 'side'>, { key, value }: Entry): string {
  return side === 'key' ? value : key;
}

export function hasText({ key }: QuizQuestion): boolean {
  return key !== '';
}

// The state machine

export type QuizEvent =
  | { readonly kind: 'start'; readonly questions: readonly QuizQuestion[] }
  | { readonly kind: 'tick' | 'pause' | 'resume' }
  | { readonly kind: 'skip'; readonly position: number }
  | { readonly kind: 'end'; readonly ending: Ending }
  /** Restarts a step that players could not see because Discord was unreachable. */
  | { readonly kind: 'rewind'; readonly step: number };

/** The columns that change. `closes` says what becomes of the question that was open. */
export type Transition = Partial<QuizRow> & { readonly closes?: 'counted' | 'skipped' };

/** What an event does to a quiz. Undefined if it does not apply, such as a second press on « Passer ». */
export function nextStep(quiz: Quiz, event: QuizEvent, now: number): Transition | undefined {
  if (quiz.stage === 'over') return undefined;
  switch (event.kind) {
    case 'start':
      return quiz.stage === 'lobby' ? { ...enter(quiz, 'question'), total: event.questions.length } : undefined;
    case 'tick':
      return tick(quiz, now);
    case 'skip':
      if (!takesAnswers(quiz, event.position)) return undefined;
      return {
        ...enter(quiz, 'reveal'),
        pause_left_ms: pauseLeft(quiz, now),
        closes: 'skipped',
        silent: quiz.answered === 0 ? quiz.silent : 0,
      };
    case 'pause':
      return mayPause(quiz) ? pause(quiz, now) : undefined;
    case 'resume':
      return quiz.paused ? { paused: 0, deadline: null, pause_left_ms: pauseLeft(quiz, now) } : undefined;
    case 'rewind':
      if (quiz.step !== event.step) return undefined;
      if (!quiz.paused) return enter(quiz, quiz.stage);
      return { deadline: now + Math.max(pauseLeft(quiz, now), Math.min(quiz.pause_left_ms, PAUSE_GRACE_MS)) };
    case 'end':
      return end(quiz, event.ending, now);
  }
}

/** Moves on when the deadline has passed, or sooner if every player has answered. */
function tick(quiz: Quiz, now: number): Transition | undefined {
  const { stage, paused, position, deadline, players, answered } = quiz;
  // The first question always runs its full time, because players are still arriving.
  const allAnswered = stage === 'question' && !paused && position > 0 && answered > 0 && answered >= players;
  if (deadline === null || (now < deadline && !allAnswered)) return undefined;
  if (stage === 'lobby' || paused) return end(quiz, 'expired', now);
  if (stage === 'question')
    return { ...enter(quiz, 'reveal'), closes: 'counted', silent: answered === 0 ? quiz.silent + 1 : 0 };
  if (isLastQuestion(quiz)) return end(quiz, position + 1 < quiz.total ? 'silent' : 'finished', now);
  return { ...enter(quiz, 'question'), position: position + 1 };
}

/** With under a minute left, a pause would end the quiz before the host had seen why. */
export function mayPause({ stage, paused, pause_left_ms }: Quiz): boolean {
  return stage !== 'lobby' && !paused && pause_left_ms >= MINUTE_MS;
}

function pause({ deadline, remaining_ms, pause_left_ms }: Quiz, now: number): Transition {
  const left = deadline === null ? remaining_ms : Math.max(0, deadline - now);
  // Players need a few seconds to come back. Those count as pause, or short pauses could keep a step open for ever.
  const extra = Math.max(0, REVEAL_MS - left);
  const allowed = pause_left_ms - extra;
  return { paused: 1, deadline: now + allowed, pause_left_ms: allowed, remaining_ms: left + extra };
}

function pauseLeft({ paused, deadline, pause_left_ms }: Quiz, now: number): number {
  return paused && deadline !== null ? Math.max(0, deadline - now) : pause_left_ms;
}

/** Gives a stage its full time. There is no deadline yet: `noteShown` sets it once players can see the stage. */
function enter({ seconds }: Quiz, stage: 'lobby' | 'question' | 'reveal'): Transition {
  const durations = { lobby: LOBBY_MS, question: seconds * 1000, reveal: REVEAL_MS };
  return { stage, paused: 0, deadline: null, remaining_ms: durations[stage] };
}

/** A question that is still open counts if anyone has answered it. */
function end({ stage, answered }: Quiz, ending: Ending, now: number): Transition {
  const closes = stage === 'question' && answered > 0 ? 'counted' : undefined;
  return { stage: 'over', paused: 0, deadline: null, ending, ended_at: now, closes };
}

export function takesAnswers(quiz: Quiz, position: number): boolean {
  return quiz.stage === 'question' && quiz.position === position;
}

export function isLastQuestion({ position, total, silent }: Quiz): boolean {
  return position + 1 >= total || silent >= SILENT_QUESTIONS;
}

// Points, ranks and pay

const NAMED_PLAYERS = 5;

/** How many players gave an answer, and how many questions got one. Joining and skipping count for nothing. */
export interface Turnout {
  readonly players: number;
  readonly questions: number;
}

export const TURNOUT_TO_PAY: Turnout = { players: 3, questions: 5 };

export function isEnoughToPay({ players, questions }: Turnout): boolean {
  return players >= TURNOUT_TO_PAY.players && questions >= TURNOUT_TO_PAY.questions;
}

/** Only a typed answer can be `almost`. */
export type QuizVerdict = 'right' | 'almost' | 'wrong';

export interface QuizPlayer {
  readonly member_id: string;
  readonly name: string;
  /** The gold that a winner was paid at the end. It is null for everyone else. */
  readonly reward: number | null;
}

/** How many of one player's answers got one verdict. */
interface VerdictCount {
  readonly member_id: string;
  readonly verdict: QuizVerdict;
  readonly count: number;
}

export interface QuizStanding extends QuizPlayer {
  readonly points: number;
  readonly rank: number;
}

/** A right answer earns one point however fast it came, and one that is almost right earns half. None costs any. */
export function pointsFor({ half_points }: Pick<Quiz, 'half_points'>, verdict: QuizVerdict): number {
  return { right: 1, almost: half_points ? 0.5 : 1, wrong: 0 }[verdict];
}

const names = new Intl.Collator('fr');

/** Ranks by points. Tied players share a rank and are listed by name, and the next rank is skipped: 1, 1, 3. */
export function rankPlayers(
  quiz: Pick<Quiz, 'half_points'>,
  players: readonly QuizPlayer[],
  verdicts: readonly VerdictCount[],
): QuizStanding[] {
  const points = new Map<string, number>();
  for (const { member_id, verdict, count } of verdicts) {
    points.set(member_id, (points.get(member_id) ?? 0) + count * pointsFor(quiz, verdict));
  }
  const sorted = players
    .map((player) => ({ ...player, points: points.get(player.member_id) ?? 0 }))
    .toSorted(
      (a, b) => b.points - a.points || names.compare(a.name, b.name) || names.compare(a.member_id, b.member_id),
    );
  let rank = 0;
  return sorted.map((player, index) => {
    if (player.points !== sorted[index - 1]?.points) rank = index + 1;
    return { ...player, rank };
  });
}

export interface Leaders {
  readonly named: readonly QuizStanding[];
  /** How many more players share the rank of the last one named. */
  readonly tied: number;
}

/** The players named publicly. So as to shame nobody, it omits those with no points, and last place unless all tie. */
export function leadersOf(standings: readonly QuizStanding[]): Leaders {
  const lastRank = standings.at(-1)?.rank;
  const named = standings
    .slice(0, NAMED_PLAYERS)
    .filter(({ points, rank }) => points > 0 && (rank === 1 || rank !== lastRank));
  return { named, tied: standings.slice(named.length).filter(({ rank }) => rank === named.at(-1)?.rank).length };
}

/**
 * Everyone in first place who has scored is paid in full, even in a tie. The host and the list's author know
 * the answers, so they are never paid, and the runner-up is not paid in their place.
 */
export function winnersToPay(standings: readonly QuizStanding[], { host_id, author_id }: Quiz): QuizStanding[] {
  return standings.filter(
    ({ rank, points, member_id }) => rank === 1 && points > 0 && member_id !== host_id && member_id !== author_id,
  );
}

// Between two steps, the message is redrawn now and then to show how many have joined or answered.

const REFRESH_MS = 2000;

export function countToShow({ stage, players, answered }: Quiz): number {
  return stage === 'lobby' ? players : answered;
}

/** False just after a redraw, and just before the deadline, when the edit would hold up the next step. */
export function mayRefresh({ deadline, shown_at }: Quiz, now: number): boolean {
  return deadline !== null && now - shown_at >= REFRESH_MS && deadline - now > REFRESH_MS / 2;
}

export function needsRefresh(quiz: Quiz, now: number): boolean {
  return quiz.stage !== 'reveal' && countToShow(quiz) !== quiz.shown_count && mayRefresh(quiz, now);
}
