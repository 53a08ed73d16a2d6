// Stores the entries of a file, of pasted lines or of a backup: all or nothing, and as one change to undo.
// « Mal lu ? » comes here too: a new reading of a file undoes the previous one, then is imported like any other.
// The files are read in files/, and uploads.ts keeps the last one for a new reading.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Context, Scope, Transaction } from '../core/db/store.ts';
import { foldCase } from '../core/text.ts';
import { allChaptersOf, checkChapterRoom } from './chapters.ts';
import { changeDictionary, rewriteEntries, type LockedDictionary } from './entries.ts';
import { unpackSlices } from './files/backup.ts';
import type { ImportedEntry, PackedEntries, SavedAnswer, Schedules } from './files/reading.ts';
import { changedAfter, changeOf, findChange, recordChange, stepsBetween, type StepsSummary } from './history.ts';
import {
  chaptersNamed,
  previewChapterEffects,
  planImportedChapters,
  saveImportedChapters,
  type ChapterEffects,
  type ImportedChapters,
  type Slices,
} from './import-chapters.ts';
import { POWER_LIMIT } from './limits.ts';
import {
  capacityOf,
  checkRoom,
  differsFrom,
  isPublished,
  nextRevision,
  powerFor,
  withStoredDetails,
  type Dictionary,
  type Entry,
  type NoDictionary,
  type NoRoom,
  type StoredEntry,
  type Target,
} from './rules.ts';
import { entriesByIdentity } from './store.ts';
import { revert, type Reverted } from './undo.ts';

const OVERWRITES_SHOWN = 3;

/** Study progress belongs to src/study, which this domain may not import, so the caller passes in how to store it. */
export interface ProgressImport {
  readonly scope: Scope;
  store(tx: Transaction, studied: StudiedEntries): Promise<ProgressCounts>;
  /** Runs once, after the last slice. */
  finish(tx: Transaction): Promise<void>;
}

export interface StudiedEntries {
  readonly dictionaryId: string;
  readonly entries: readonly {
    readonly id: string;
    /** The entry was just created, so it has no progress yet. */
    readonly isNew: boolean;
    /** The member had the entry before the import, so undoing the import leaves it. */
    readonly wasTheirs: boolean;
    readonly schedules: Schedules;
    readonly answers: readonly SavedAnswer[];
  }[];
  readonly replace: boolean;
  /** A card that the member has answered since this time keeps its progress. */
  readonly sparesSince?: number;
}

/**
 * Counts the cards imported with a due date (`scheduled`) or set aside (`suspended`), those where the member's progress
 * was `kept`, and those written on entries that the member already had, which an undo does not remove (`lasting`).
 */
export type CardCounts = Readonly<Record<'scheduled' | 'suspended' | 'kept' | 'lasting', number>>;
/** A backup also brings `answers` that the member did not have, unless they would then have too many. */
type ProgressCounts = CardCounts & Readonly<Record<'answers' | 'answersLeftOut', number>>;

/** What a later reading of the same file needs in order to replace this import. */
export interface ImportReceipt {
  /** When the file was first imported, and the dictionary's revision just after. Later changes are the member's. */
  readonly firstAt: number;
  readonly firstRevision: number;
  /** The revision of the change that the latest reading made. Absent if it changed no entry. */
  readonly revision?: number;
}

interface ImportOptions<Refusal = never> {
  /** Asked inside the transaction if the dictionary is published. A refusal is the result, and nothing is imported. */
  readonly confirm?: (dictionary: Dictionary & { followers: number }, chapters: ChapterEffects) => Refusal | undefined;
  /** Whether the chapters that are new come in hidden. */
  readonly hidesNew?: boolean;
  readonly progress?: ProgressImport;
  /** The earlier reading that this one replaces. */
  readonly previous?: ImportReceipt;
  /** One chapter for all the entries. */
  readonly chapter?: string;
}

export interface Imported {
  readonly kind: 'imported';
  readonly dictionary: Dictionary;
  readonly added: number;
  readonly replaced: number;
  /** How many of those lost their note or their chapter, because the file leaves it empty. */
  readonly cleared: number;
  /** The first few replaced entries, as they were before. */
  readonly overwritten: readonly Entry[];
  /** How many existing keys stayed as they were, and for how many of those the file says something else. */
  readonly kept: number;
  readonly differing: number;
  /** The identities of keys that the member changed or deleted since the first reading, and that stay as they are. */
  readonly spared: ReadonlySet<string>;
  readonly hasGrown: boolean;
  /** The names of the file's chapters that are now hidden. */
  readonly hidden: readonly string[];
  readonly cards: ProgressCounts;
  readonly receipt: ImportReceipt;
}

/** Thrown to roll the transaction back: whether an import fits is known only after its last slice. */
class DoesNotFit extends Error {
  readonly lack: NoRoom;

  constructor(lack: NoRoom) {
    super();
    this.lack = lack;
  }
}

/** The entries must be valid, with no key twice. A backup's are unpacked one slice at a time, to save memory. */
export async function importEntries<Refusal = never>(
  context: Context,
  target: Target,
  entries: readonly ImportedEntry[] | PackedEntries,
  replace: boolean,
  { confirm, hidesNew, ...options }: ImportOptions<Refusal> = {},
): Promise<Imported | NoRoom | NoDictionary | Refusal> {
  const isBackup = 'slices' in entries;
  const progress = isBackup || entries.some(({ schedules }) => schedules) ? options.progress : undefined;
  const named = chaptersNamed(entries, options.chapter);
  const slices = (): Slices => (isBackup ? unpackSlices(entries) : [entries]);
  async function work(locked: LockedDictionary): Promise<Imported | Refusal> {
    const { tx, dictionary } = locked;
    const chapters = await planImportedChapters(tx, dictionary, named, replace);
    if (confirm && isPublished(dictionary)) {
      const refusal = confirm(
        dictionary,
        await previewChapterEffects(tx, dictionary, chapters, replace ? slices() : [], options.chapter),
      );
      if (refusal) return refusal;
    }
    if (!(await saveImportedChapters(tx, dictionary, chapters, hidesNew)))
      throw new DoesNotFit({ kind: 'tooManyChapters' });
    return importSlices(locked, slices(), replace, chapters, { ...options, progress });
  }
  try {
    return await changeDictionary(context, target, work, progress ? [progress.scope] : []);
  } catch (error) {
    if (error instanceof DoesNotFit) return error.lack;
    throw error;
  }
}

async function importSlices(
  locked: LockedDictionary,
  slices: Slices,
  replace: boolean,
  { coming }: ImportedChapters,
  { progress, previous, chapter }: ImportOptions,
): Promise<Imported> {
  const { tx, now, dictionaries, dictionary: found } = locked;
  const undone = await undoReading(locked, previous);
  const start = undone?.dictionary ?? found;
  const spared = new Set(undone?.spared.map(({ identity }) => identity));
  // If the member undid the earlier reading, this one counts as a first import and does not protect their later edits.
  const standing = undone || previous?.revision === undefined ? previous : undefined;
  const revision = nextRevision(start, now);
  const counts = { added: 0, replaced: 0, cleared: 0, kept: 0, differing: 0 };
  const cards = { scheduled: 0, suspended: 0, kept: 0, lasting: 0, answers: 0, answersLeftOut: 0 };
  const overwritten: Entry[] = [];
  let dictionary = start;
  let summary: StepsSummary | undefined;

  for await (const slice of slices) {
    // Compare the slice with what the dictionary holds.
    const identities = slice.map(({ identity }) => identity);
    const existing = await entriesByIdentity(tx, dictionary, identities);
    if (standing) for (const key of await changedByMember(tx, found, standing, identities, existing)) spared.add(key);
    const unspared = slice.filter(({ identity }) => !spared.has(identity));
    const entries = chapter ? unspared.map((entry) => ({ ...entry, chapter })) : unspared;
    const additions = entries.filter(({ identity }) => !existing.has(identity));
    const differences = entries.flatMap((after) => {
      const before = existing.get(after.identity);
      return before && differsFrom(before, after) ? { before, after: withStoredDetails(after, before) } : [];
    });
    const replacements = replace ? differences : [];
    counts.added += additions.length;
    counts.replaced += replacements.length;
    counts.cleared += replacements.filter(
      ({ before, after }) => (before.note && !after.note) || (before.chapter && !after.chapter),
    ).length;
    counts.kept += entries.length - additions.length - replacements.length;
    counts.differing += differences.length - replacements.length;
    dictionary = growToFit(dictionary, start.size + counts.added, additions);
    // Past the capacity, the rest is only counted, so that the refusal can say how much room is needed.
    if (start.size + counts.added > capacityOf(dictionary)) continue;
    await letOthersRun();

    // Write it. An existing key keeps its spelling and its slot, and comes first so that no addition takes that slot.
    const out = replacements.map(({ before }) => before);
    const incoming = [
      ...replacements.map(({ before: { id, key, slot }, after }) => ({ ...after, id, key, slot })),
      ...additions,
    ].map((entry) => (entry.chapter ? { chapterId: coming.get(foldCase(entry.chapter))?.id, ...entry } : entry));
    const tooManyChapters = await checkChapterRoom(tx, dictionary, { out, in: incoming });
    if (tooManyChapters) throw new DoesNotFit(tooManyChapters);
    const changed =
      incoming.length > 0
        ? await rewriteEntries(locked, { ...dictionary, revision }, { out, in: incoming })
        : undefined;
    if (changed) {
      dictionary = changed.dictionary;
      summary = await recordChange(tx, changeOf(dictionary, now), stepsBetween(out, changed.written), summary);
      overwritten.push(...out.slice(0, OVERWRITES_SHOWN - overwritten.length));
    }

    // Store the study progress that came with it.
    if (!progress) continue;
    const ids = new Map([...existing.values(), ...(changed?.written ?? [])].map(({ identity, id }) => [identity, id]));
    const studied = entries.flatMap(({ identity, schedules, answers = [] }) => {
      const id = ids.get(identity);
      const wasTheirs = existing.has(identity);
      return schedules && id
        ? { id, isNew: !wasTheirs && !changed?.returning.has(id), wasTheirs, schedules, answers }
        : [];
    });
    const sparesSince = previous?.firstAt;
    const stored = await progress.store(tx, { dictionaryId: found.id, entries: studied, replace, sparesSince });
    for (const kind of ['scheduled', 'suspended', 'kept', 'lasting', 'answers', 'answersLeftOut'] as const)
      cards[kind] += stored[kind];
  }

  const entries = start.size + counts.added - found.size;
  const characters = dictionary.characters - found.characters;
  const lack = checkRoom(dictionaries, { ...found, power: dictionary.power }, { entries, characters });
  if (lack) throw new DoesNotFit(lack);
  await progress?.finish(tx);
  const receipt = { firstAt: now, firstRevision: dictionary.revision, ...previous, revision: summary && revision };
  const hasGrown = dictionary.power > found.power;
  const after = coming.size > 0 ? await allChaptersOf(tx, dictionary) : [];
  const hidden = after.filter((each) => each.hidden && coming.has(foldCase(each.name))).map(({ name }) => name);
  return { kind: 'imported', dictionary, ...counts, overwritten, spared, hasGrown, hidden, cards, receipt };
}

/** Undoes the previous reading, unless the member already has. It leaves the history, and cannot be redone. */
async function undoReading(locked: LockedDictionary, previous?: ImportReceipt): Promise<Reverted | undefined> {
  const { id, owner_id } = locked.dictionary;
  const revision = previous?.revision;
  const change = revision && (await findChange(locked.tx, owner_id, { dictionary_id: id, revision }, 0));
  if (!change) return undefined;
  const reverted = await revert(locked, change);
  if (reverted.kind !== 'reverted') throw new DoesNotFit(reverted);
  return reverted;
}

/** Which of these keys the member has added, edited or deleted since the file's first reading. */
async function changedByMember(
  tx: Transaction,
  { id }: Dictionary,
  { firstRevision }: ImportReceipt,
  identities: readonly string[],
  existing: ReadonlyMap<string, StoredEntry>,
): Promise<Set<string>> {
  const changed = await changedAfter(tx, { dictionary_id: id, revision: firstRevision }, identities);
  // Adding a word records no undo step, so additions are detected by the entry's revision.
  for (const { identity, revision } of existing.values()) if (revision > firstRevision) changed.add(identity);
  return changed;
}

/** Makes room for `size` entries and for the slots that a backup asks for, unless the owner chose the capacity. */
function growToFit(dictionary: Dictionary, size: number, additions: readonly ImportedEntry[]): Dictionary {
  if (dictionary.power_chosen) return dictionary;
  const slots = additions.reduce((most, { slot = 0 }) => Math.max(most, slot + 1), size);
  return { ...dictionary, power: Math.max(dictionary.power, Math.min(powerFor(slots), POWER_LIMIT)) };
}
