import { LOBBY_MINUTES, PAUSE_MINUTES, REVEAL_SECONDS, SILENT_QUESTIONS } from '../limits/quiz.ts';
import type { QuizRow } from '../storage/quiz-rows.ts';
import { MINUTE_MS } from '../time/calendar.ts';

/** A quiz, with how many play and how many have answered its current question. */
export type Quiz = Readonly<QuizRow & { players: number; answered: number }>;
export type Terms = Pick<Quiz, 'wanted' | 'seconds' | 'side' | 'mode'>;
export type Ending = NonNullable<Quiz['ending']>;

/** Counts are redrawn no more often than this. */
export const REFRESH_MS = 2000;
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

export function isRunning({ stage }: Quiz): boolean {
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
