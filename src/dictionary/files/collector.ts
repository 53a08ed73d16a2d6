import { KEY_LIMIT, VALUE_LIMIT } from '../../limits/dictionary.ts';
import { identityOf, lengthOf } from '../../text/normalise.ts';
import { faultOf, indexed, tidyEntry } from '../entry-rules.ts';
import { merged } from './anki-schedule.ts';
import type { Candidate, EntryAtLine, ImportedEntry, SkipCause, SkippedLine } from './reading.ts';

export interface Collected {
  readonly entries: readonly EntryAtLine[];
  readonly joined: number;
  readonly skipped: readonly SkippedLine[];
}

export const BETWEEN_MEANINGS = ' ; ';
/** Tidying is slow on a huge text, and does not shrink real text by more than this. */
const SHRINKAGE = 4;

/** Sorts the lines of any format into entries and skipped lines, by the rules for a typed entry. */
export function collect(lines: readonly Candidate[]): Collected {
  const entries = new Map<string, EntryAtLine>();
  /** The identities of its values, for each key that came again. */
  const meanings = new Map<string, Set<string>>();
  let joined = 0;

  function keep(candidate: EntryAtLine): SkipCause | undefined {
    if (candidate.key.trim().length > SHRINKAGE * KEY_LIMIT) return 'longKey';
    if (candidate.value.trim().length > SHRINKAGE * VALUE_LIMIT) return 'longValue';
    const { key, value } = tidyEntry(candidate);
    const fault = faultOf({ key, value });
    if (fault) return fault;
    const identity = identityOf(key);
    const entry = { line: candidate.line, key, value, schedules: candidate.schedules };
    const earlier = entries.get(identity);
    if (earlier) return join(identity, earlier, entry);
    entries.set(identity, entry);
    return undefined;
  }

  function join(identity: string, earlier: EntryAtLine, later: EntryAtLine): SkipCause | undefined {
    const known = meanings.get(identity) ?? new Set([identityOf(earlier.value)]);
    meanings.set(identity, known);
    const meaning = identityOf(later.value);
    const value = known.has(meaning) ? earlier.value : earlier.value + BETWEEN_MEANINGS + later.value;
    if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
    if (!known.has(meaning)) joined++;
    known.add(meaning);
    entries.set(identity, { ...earlier, value, schedules: merged(earlier.schedules, later.schedules) });
    return undefined;
  }

  const skipped = lines.flatMap((candidate) => {
    const cause = 'cause' in candidate ? candidate.cause : keep(candidate);
    return cause ? [{ line: candidate.line, cause }] : [];
  });
  return { entries: [...entries.values()], joined, skipped };
}

/** An entry as the bot is given it. */
export function imported(entry: EntryAtLine): ImportedEntry {
  return entry.schedules ? { ...indexed(entry), schedules: entry.schedules } : indexed(entry);
}
