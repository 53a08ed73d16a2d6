import type { FileRefusal, Notice } from '../../spreadsheet/outcomes.ts';
import { identityOf } from '../../text/normalise.ts';
import { type Entry, faultOf, KEY_LIMIT, tidyEntry, VALUE_LIMIT } from '../entry.ts';
import { type Candidate, type Reading, type SkipCause, SKIPPED_DETAILS_LIMIT, type SkippedLine } from './reading.ts';

/** Tidying is slow on a huge text, and does not shrink real text by more than this. */
const SHRINKAGE = 4;

/** Sorts the lines of any format into entries and skipped lines, by the rules for a typed entry. */
export class Collector {
  readonly #entries = new Map<string, Entry & { line: number }>();
  readonly #skipped: SkippedLine[] = [];
  #skippedCount = 0;

  add(candidate: Candidate): void {
    const cause = 'cause' in candidate ? candidate.cause : this.#keep(candidate);
    if (cause && ++this.#skippedCount <= SKIPPED_DETAILS_LIMIT) this.#skipped.push({ line: candidate.line, cause });
  }

  reading(notices: readonly Notice[]): Reading | FileRefusal {
    const entries = [...this.#entries.values()];
    if (entries.length + this.#skippedCount === 0) return { kind: 'refused', cause: 'empty' };
    return { kind: 'read', entries, skipped: this.#skipped, skippedCount: this.#skippedCount, notices };
  }

  #keep(candidate: Entry & { line: number }): SkipCause | undefined {
    if (candidate.key.trim().length > SHRINKAGE * KEY_LIMIT) return 'longKey';
    if (candidate.value.trim().length > SHRINKAGE * VALUE_LIMIT) return 'longValue';
    const entry = tidyEntry(candidate);
    const fault = faultOf(entry);
    if (fault) return fault;
    const identity = identityOf(entry.key);
    if (this.#entries.has(identity)) return 'duplicate';
    this.#entries.set(identity, { ...entry, line: candidate.line });
    return undefined;
  }
}
