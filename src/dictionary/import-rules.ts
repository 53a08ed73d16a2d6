import { POWER_LIMIT } from '../limits/dictionary.ts';
import { powerFor, type Dictionary } from './dictionary-rules.ts';
import type { StoredEntry } from './entry-rules.ts';
import type { Schedules } from './files/anki-schedule.ts';
import type { ImportedEntry } from './files/reading.ts';

export interface ImportPlan {
  readonly additions: readonly ImportedEntry[];
  readonly replacements: readonly { readonly before: StoredEntry; readonly after: ImportedEntry }[];
  /** Keys that are there already, and keep their value. */
  readonly kept: number;
  /** Those of them for which the file has another value. */
  readonly differing: number;
}

/** An existing key keeps its spelling and its slot. */
export function planImport(
  entries: readonly ImportedEntry[],
  existing: ReadonlyMap<string, StoredEntry>,
  replace: boolean,
): ImportPlan {
  const additions = entries.filter(({ identity }) => !existing.has(identity));
  const differences = entries.flatMap((entry) => {
    const { value, identity, foldedKey, foldedValue } = entry;
    const before = existing.get(identity);
    return before && before.value !== value
      ? { before, after: { key: before.key, slot: before.slot, value, identity, foldedKey, foldedValue } }
      : [];
  });
  const replacements = replace ? differences : [];
  return {
    additions,
    replacements,
    kept: entries.length - additions.length - replacements.length,
    differing: differences.length - replacements.length,
  };
}

export interface StudiedEntry {
  readonly id: string;
  /** It cannot have any progress yet. */
  readonly isNew: boolean;
  /** The member had it before the file came, so undoing the import leaves it. */
  readonly wasTheirs: boolean;
  readonly schedules: Schedules;
}

/** The entries that came with progress, under the ids that they were `written` with or already had. */
export function studiedOf(
  entries: readonly ImportedEntry[],
  written: readonly Pick<StoredEntry, 'identity' | 'id'>[],
  existing: ReadonlyMap<string, StoredEntry>,
  formerIds: ReadonlyMap<string, string>,
): StudiedEntry[] {
  const ids = new Map(written.map(({ identity, id }) => [identity, id]));
  return entries.flatMap(({ identity, schedules }) => {
    const wasTheirs = existing.has(identity);
    const id = ids.get(identity) ?? existing.get(identity)?.id;
    return schedules && id ? { id, isNew: !wasTheirs && !formerIds.has(identity), wasTheirs, schedules } : [];
  });
}

/** With room for that many entries, and for the slots that they ask for, unless its owner chose its capacity. */
export function grownFor(dictionary: Dictionary, size: number, additions: readonly ImportedEntry[]): Dictionary {
  if (dictionary.power_chosen) return dictionary;
  const slots = additions.reduce((most, { slot = 0 }) => Math.max(most, slot + 1), size);
  return { ...dictionary, power: Math.max(dictionary.power, Math.min(powerFor(slots), POWER_LIMIT)) };
}
