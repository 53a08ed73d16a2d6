import type { Entry } from '../dictionary/entry-rules.ts';
import type { QuizQuestionRow } from '../storage/quiz-rows.ts';
import type { Terms } from './quiz-rules.ts';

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
