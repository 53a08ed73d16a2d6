// « Aligner sur le fichier »: after an import, makes the dictionary match the file. An entry that the file lacks is
// removed or, if a new key has its value, takes that key and so keeps everyone's progress.

import { BATCH_SIZE, inBatches, inPages } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { foldCase } from '../core/text.ts';
import { findStudied } from './absent.ts';
import { chaptersOf } from './chapters.ts';
import { applyEdits, changeDictionary, reindexEntries, type LockedDictionary } from './entries.ts';
import type { Reading } from './files/reading.ts';
import { whenAdded } from './history.ts';
import type { Dictionary, IndexedEntry, NoDictionary, StoredEntry, Target } from './rules.ts';
import { haveSameMainWord } from './search.ts';
import { entriesByIdentity } from './store.ts';

/** The entries of a file, and the one chapter that they were all put in, if any. */
interface MasterFile {
  readonly entries: readonly IndexedEntry[];
  readonly chapter?: string;
}

/** A file that may have been misread says nothing sure about what it lacks. Nor does one part of a backup. */
export function isSurelyWhole({ doubts, skippedCount, backup }: Reading): boolean {
  return doubts.length === 0 && skippedCount === 0 && !backup;
}

/** The identities of the entries that the file lacks, in the chapters that it names or, if it names none, in none. */
export async function findMissing(db: Reader, dictionary: Dictionary, file: MasterFile): Promise<string[]> {
  const names = new Set(file.chapter ? [file.chapter] : file.entries.flatMap(({ chapter }) => chapter || []));
  const folded = new Set([...names].map(foldCase));
  const named = (await chaptersOf(db, dictionary)).filter(({ name }) => folded.has(foldCase(name)));
  const covered = new Set(names.size > 0 ? named.map(({ id }) => id) : [null]);
  const inFile = new Set(file.entries.map(({ identity }) => identity));
  const all = db
    .selectFrom('entries')
    .select(['slot', 'identity', 'chapter_id'])
    .where('dictionary_id', '=', dictionary.id);
  const page = all.orderBy('slot').limit(BATCH_SIZE);
  const missing: string[] = [];
  type Row = { slot: number; identity: string; chapter_id: string | null };
  for await (const rows of inPages<Row>((last) => page.where('slot', '>', last?.slot ?? -1).execute()))
    for (const { identity, chapter_id } of rows)
      if (covered.has(chapter_id) && !inFile.has(identity)) missing.push(identity);
  return missing;
}

/** Both are in the dictionary: `former` is the one that learners know, and `fresh` came with the file. */
export type Correction = Readonly<Record<'former' | 'fresh', StoredEntry>>;

export interface Alignment {
  readonly dictionary: Dictionary;
  readonly corrections: readonly Correction[];
  readonly removals: readonly StoredEntry[];
}

/** The entries whose value no other has, by that value. */
function byUniqueValue(entries: Iterable<StoredEntry>): Map<string, StoredEntry | undefined> {
  const unique = new Map<string, StoredEntry | undefined>();
  for (const entry of entries) unique.set(entry.value, unique.has(entry.value) ? undefined : entry);
  return unique;
}

async function planAlignment(
  { tx, now, dictionary }: LockedDictionary,
  file: MasterFile,
  present: ReadonlyMap<string, StoredEntry>,
): Promise<Alignment> {
  const found = await entriesByIdentity(tx, dictionary, await findMissing(tx, dictionary, file));
  const missing = [...found.values()].sort((a, b) => a.slot - b.slot);
  const formers = byUniqueValue(missing);
  const alike = [...present.values()].filter(({ value }) => formers.get(value));
  // The history tells which keys are new, so a correction is still seen when the file had to be sent twice.
  const addedAt = await whenAdded(
    tx,
    dictionary,
    now,
    alike.map(({ identity }) => identity),
  );
  function isNewer({ identity, key, value, revision }: StoredEntry): boolean {
    const former = formers.get(value);
    if (!former) return false;
    // Once the history has forgotten, only the keys can tell a correction from a synonym that came later.
    return (addedAt.get(identity) ?? (haveSameMainWord(key, former.key) ? revision : 0)) > former.revision;
  }
  const freshes = byUniqueValue(alike.filter(isNewer));
  const corrections = missing.flatMap((former) => {
    const fresh = freshes.get(former.value);
    return fresh ? { former, fresh } : [];
  });
  return { dictionary, corrections, removals: missing.filter(({ value }) => !freshes.get(value)) };
}

type AlignResult =
  (Alignment & { readonly kind: 'aligned' | 'unconfirmed' }) | { readonly kind: 'nothingToAlign' | 'notImported' };

interface AlignOptions {
  readonly isConfirmed: (alignment: Alignment) => boolean;
  /** Progress belongs to src/study, so the caller says how to keep what was learnt under a new key since the import. */
  readonly carryProgress: (tx: Transaction, correction: Correction) => Promise<void>;
}

/** All of it is one change to undo. */
export function alignOnFile(
  context: Context,
  target: Target,
  file: MasterFile,
  { isConfirmed, carryProgress }: AlignOptions,
): Promise<AlignResult | NoDictionary> {
  return changeDictionary<AlignResult>(context, target, async (locked) => {
    const { tx, now } = locked;
    // After the import is undone, the corrected keys are gone, and their former ones would be taken for removals.
    const present = await entriesByIdentity(
      tx,
      locked.dictionary,
      file.entries.map(({ identity }) => identity),
    );
    if (present.size < file.entries.length) return { kind: 'notImported' };
    const alignment = await planAlignment(locked, file, present);
    const { corrections, removals } = alignment;
    if (corrections.length + removals.length === 0) return { kind: 'nothingToAlign' };
    if (!isConfirmed(alignment)) return { kind: 'unconfirmed', ...alignment };

    const freshes = corrections.map(({ fresh }) => fresh);
    const studied = new Set(await findStudied(tx, freshes));
    await inBatches(corrections, async (batch) => {
      for (const correction of batch) if (studied.has(correction.fresh)) await carryProgress(tx, correction);
    });
    const renamed = await reindexEntries(
      corrections.map(({ former, fresh: { key, value, note, chapter } }) => ({ key, value, note, chapter, former })),
    );
    const edits = [
      ...renamed.map(({ former, ...after }) => ({ before: former, after })),
      ...[...freshes, ...removals].map((before) => ({ before })),
    ];
    const { dictionary } = await applyEdits(tx, now, locked.dictionary, edits, true);
    return { kind: 'aligned', ...alignment, dictionary };
  });
}
