import type { StoredEntry } from '../dictionary/entry-rules.ts';
import type { List, NoList } from '../lists/list-rules.ts';
import type { Judgement } from './judge-rules.ts';
import type { Mode } from './learner-store.ts';
import type { Deck, Direction } from './progress-store.ts';
import type { Grade } from './schedule-rules.ts';
import type { Last, Sitting } from './sitting-rules.ts';
import type { StudyDay, Workload } from './workload-service.ts';

// What a sitting shows after each press.

/** How the last card went. */
export interface Feedback {
  readonly outcome: Last['outcome'];
  readonly entry: StoredEntry;
  /** Only in reply to the form: what was typed is not kept. */
  readonly typed?: { readonly text: string; readonly judgement: Judgement };
  readonly earnedCoin?: boolean;
}

export interface Progress {
  readonly id: string;
  readonly day: StudyDay;
  readonly list: List;
  readonly sitting: Sitting;
  readonly feedback?: Feedback;
}

export interface Question extends Progress {
  readonly kind: 'question';
  readonly entry: StoredEntry;
  /** The sitting's, or a card where that one cannot ask this entry. */
  readonly mode: Mode;
  readonly choices?: readonly string[];
  /** Once the answer is revealed: how long each grade would put the card away, in milliseconds. */
  readonly intervals?: readonly (readonly [Grade, number])[];
}

export interface Summary extends Progress {
  readonly kind: 'summary';
  readonly misses: readonly StoredEntry[];
  readonly workload: Workload;
  /** Cards due today in the other direction. */
  readonly reverseDue: number;
}

export type Turn = Question | Summary;
export type Revising = Turn | NoList | { readonly kind: 'sittingOver' };

export function deckOf({ day, list, sitting }: Progress): Deck {
  return { learnerId: day.learner.id, dictionaryId: list.dictionary.id, side: sitting.side };
}

export function answerOf(entry: StoredEntry, shown: Direction): string {
  return shown === 'key' ? entry.value : entry.key;
}

/** The question that a button was drawn for. */
export interface Step {
  readonly dictionaryId: string;
  readonly sittingId: string;
  readonly step: number;
}
