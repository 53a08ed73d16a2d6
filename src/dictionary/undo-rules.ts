import { HISTORY_CHARACTER_LIMIT, UNDO_HOURS } from '../limits/dictionary.ts';
import type { UndoChangeRow } from '../storage/schema.ts';
import { HOUR_MS } from '../time/calendar.ts';
import { characterCount, type StoredEntry } from './entry-rules.ts';

export const UNDO_MS = UNDO_HOURS * HOUR_MS;

/** What one change did to one key. */
export interface UndoStep {
  readonly identity: string;
  /** None if the change added the key. */
  readonly before?: StoredEntry;
  readonly removed: boolean;
  /** The change is undone whole or not at all. */
  readonly indivisible: boolean;
  /** In an undo alone: the revision of the entry that it put back, or 0. Other changes write their own. */
  readonly written?: number;
}

export type StepsSummary = Pick<UndoChangeRow, 'characters' | 'restores' | 'removes' | 'sample'>;

export function stepsBetween(out: readonly StoredEntry[], written: readonly StoredEntry[]): UndoStep[] {
  const former = new Map(out.map((entry) => [entry.identity, entry]));
  const present = new Set(written.map(({ identity }) => identity));
  // Undoing half of a renaming would lose the word, or leave it twice.
  const indivisible = written.length > 0 && out.some(({ identity }) => !present.has(identity));
  return [...new Set([...former.keys(), ...present])].map((identity) => ({
    identity,
    before: former.get(identity),
    removed: !present.has(identity),
    indivisible,
  }));
}

/** What taking back these steps does, as steps. `out` holds the entries that it takes out. */
export function reversed(steps: readonly UndoStep[], out: readonly StoredEntry[]): UndoStep[] {
  const current = new Map(out.map((entry) => [entry.identity, entry]));
  return steps.map(({ identity, before, indivisible, written }) => ({
    identity,
    before: current.get(identity),
    removed: !before,
    indivisible,
    written: written === undefined ? (before?.revision ?? 0) : undefined,
  }));
}

const NO_STEPS: StepsSummary = { characters: 0, restores: 0, removes: 0, sample: null };

/** Of these steps and the `earlier` ones of the same change. */
export function summaryOf(steps: readonly UndoStep[], earlier = NO_STEPS): StepsSummary {
  const restored = steps.flatMap(({ before }) => before ?? []);
  return {
    characters:
      earlier.characters + characterCount(steps.map(({ before, identity }) => before ?? { key: identity, value: '' })),
    restores: earlier.restores + restored.length,
    removes: earlier.removes + steps.length - restored.length,
    sample: (earlier.restores > 0 ? earlier.sample : restored[0]?.key) ?? earlier.sample ?? steps[0]?.identity ?? null,
  };
}

/** Of a member's earlier changes, newest first, those that no longer fit in the budget beside the latest. */
export function overBudget(earlier: readonly UndoChangeRow[], latestCharacters: number): UndoChangeRow[] {
  let total = latestCharacters;
  return earlier.filter(({ characters }) => (total += characters) > HISTORY_CHARACTER_LIMIT);
}
