import { setImmediate as letOthersRun } from 'node:timers/promises';
import { newId } from '../core/db/queries.ts';
import type { Context, Scope, Transaction } from '../core/db/store.ts';
import { changeDictionary, recordChange, rewrite, type LockedDictionary } from './entries.ts';
import { unpackSlices } from './files/backup.ts';
import type { ImportedEntry, PackedEntries, Schedules } from './files/reading.ts';
import { changedAfter, findChange, stepsBetween, type StepsSummary } from './history.ts';
import { POWER_LIMIT } from './limits.ts';
import {
  capacityOf,
  lackOfRoom,
  nextRevision,
  powerFor,
  type Dictionary,
  type Entry,
  type NoDictionary,
  type NoRoom,
  type StoredEntry,
  type Target,
} from './rules.ts';
import { entriesByIdentity } from './store.ts';
import { revert } from './undo.ts';

interface ImportPlan {
  readonly additions: readonly ImportedEntry[];
  readonly replacements: readonly { readonly before: StoredEntry; readonly after: ImportedEntry }[];
  /** Keys that are there already, and keep their value. */
  readonly kept: number;
  /** Those of them for which the file has another value. */
  readonly differing: number;
}

/** An existing key keeps its spelling and its slot. */
function planImport(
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

interface StudiedEntry {
  readonly id: string;
  /** It cannot have any progress yet. */
  readonly isNew: boolean;
  /** The member had it before the file came, so undoing the import leaves it. */
  readonly wasTheirs: boolean;
  readonly schedules: Schedules;
}

/** The entries that came with progress, under the ids that they were `written` with or already had. */
function studiedOf(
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
function grownFor(dictionary: Dictionary, size: number, additions: readonly ImportedEntry[]): Dictionary {
  if (dictionary.power_chosen) return dictionary;
  const slots = additions.reduce((most, { slot = 0 }) => Math.max(most, slot + 1), size);
  return { ...dictionary, power: Math.max(dictionary.power, Math.min(powerFor(slots), POWER_LIMIT)) };
}

// Stores the entries of a file, of pasted lines or of a backup: all or nothing, and as one change to undo.
// « Mal lu ? » comes here too: a new reading of a file undoes the previous one, then is imported like any other.

const OVERWRITES_SHOWN = 3;

export interface StudiedEntries {
  readonly dictionaryId: string;
  readonly entries: readonly StudiedEntry[];
  readonly replace: boolean;
  /** A card that was answered from then on stays as it is. */
  readonly sparesSince?: number;
}

/**
 * Cards that came with their due date or set aside, those for which the member's own progress stayed,
 * and those written on entries that the member already had.
 */
export type CardCounts = Readonly<Record<'scheduled' | 'suspended' | 'kept' | 'lasting', number>>;

/** Progress belongs to learning, which leans on this domain and so hands over its part of an import. */
export interface ProgressImport {
  readonly scope: Scope;
  store(tx: Transaction, studied: StudiedEntries): Promise<CardCounts>;
}

/** What an import leaves behind, so that another reading of the same file can replace it. */
export interface Receipt {
  /** When the file was first imported, and the dictionary's revision just after. Later changes are the member's. */
  readonly firstAt: number;
  readonly firstRevision: number;
  /** The change that its latest reading made, if any. */
  readonly revision?: number;
}

interface ImportOptions {
  readonly progress?: ProgressImport;
  /** The earlier reading that this one replaces. */
  readonly previous?: Receipt;
}

export interface Imported {
  readonly kind: 'imported';
  readonly dictionary: Dictionary;
  readonly added: number;
  readonly replaced: number;
  /** The first few of them, as they were. */
  readonly overwritten: readonly Entry[];
  /** Keys that were there already, and kept their value. */
  readonly kept: number;
  /** Those of them for which the file has another value. */
  readonly differing: number;
  /** The identities of keys that the member changed or deleted since the first reading, and that stay as they are. */
  readonly spared: ReadonlySet<string>;
  readonly hasGrown: boolean;
  readonly cards: CardCounts;
  readonly receipt: Receipt;
}

export type Importing = Imported | NoRoom | NoDictionary;

/** Thrown to roll the transaction back: whether an import fits is known only after its last slice. */
class DoesNotFit extends Error {
  readonly lack: NoRoom;

  constructor(lack: NoRoom) {
    super();
    this.lack = lack;
  }
}

/** The entries come from a reader: valid, and with no key twice. A backup's are unpacked one slice at a time. */
export async function importEntries(
  context: Context,
  target: Target,
  entries: readonly ImportedEntry[] | PackedEntries,
  replace: boolean,
  options: ImportOptions = {},
): Promise<Importing> {
  const isBackup = 'slices' in entries;
  const progress = isBackup || entries.some(({ schedules }) => schedules) ? options.progress : undefined;
  const work = (locked: LockedDictionary): Promise<Imported> =>
    importSlices(locked, context.now, isBackup ? unpackSlices(entries) : [entries], replace, { ...options, progress });
  try {
    return await changeDictionary(context, target, work, progress ? [progress.scope] : []);
  } catch (error) {
    if (error instanceof DoesNotFit) return error.lack;
    throw error;
  }
}

async function importSlices(
  locked: LockedDictionary,
  now: number,
  slices: AsyncIterable<readonly ImportedEntry[]> | Iterable<readonly ImportedEntry[]>,
  replace: boolean,
  { progress, previous }: ImportOptions,
): Promise<Imported> {
  const { tx, dictionaries, dictionary: found } = locked;
  const { dictionary: start, formerIds, spared } = await undoReading(locked, now, previous);
  const revision = nextRevision(start, now);
  const change = { dictionary_id: found.id, owner_id: found.owner_id, revision, at: now, undoes: null };
  const counts = { added: 0, replaced: 0, kept: 0, differing: 0 };
  const cards = { scheduled: 0, suspended: 0, kept: 0, lasting: 0 };
  const overwritten: Entry[] = [];
  let dictionary = start;
  let summary: StepsSummary | undefined;

  for await (const slice of slices) {
    const identities = slice.map(({ identity }) => identity);
    const existing = await entriesByIdentity(tx, dictionary, identities);
    if (previous) for (const key of await changedByMember(tx, found, previous, identities, existing)) spared.add(key);
    const entries = slice.filter(({ identity }) => !spared.has(identity));
    const { additions, replacements, kept, differing } = planImport(entries, existing, replace);
    counts.added += additions.length;
    counts.replaced += replacements.length;
    counts.kept += kept;
    counts.differing += differing;
    dictionary = grownFor(dictionary, start.size + counts.added, additions);
    // Past the capacity, the rest is only counted, so that the refusal can say how much room is needed.
    if (start.size + counts.added > capacityOf(dictionary)) continue;
    await letOthersRun();

    const out = replacements.map(({ before }) => before);
    // Replacements come first, so that no newcomer takes their slots.
    const incoming = [
      ...replacements.map(({ before, after }) => ({ ...after, id: before.id, revision })),
      ...additions.map((entry) => ({ ...entry, id: formerIds.get(entry.identity) ?? newId(), revision })),
    ];
    if (incoming.length > 0) {
      const changed = await rewrite(tx, { ...dictionary, revision }, { out, in: incoming });
      dictionary = changed.dictionary;
      summary = await recordChange(tx, change, stepsBetween(out, changed.written), summary);
      overwritten.push(...out.slice(0, OVERWRITES_SHOWN - overwritten.length));
    }
    if (progress) {
      const studied = studiedOf(entries, incoming, existing, formerIds);
      const sparesSince = previous?.firstAt;
      const stored = await progress.store(tx, { dictionaryId: found.id, entries: studied, replace, sparesSince });
      for (const kind of ['scheduled', 'suspended', 'kept', 'lasting'] as const) cards[kind] += stored[kind];
    }
  }

  const growth = {
    entries: start.size + counts.added - found.size,
    characters: dictionary.characters - found.characters,
  };
  const lack = lackOfRoom(dictionaries, { ...found, power: dictionary.power }, growth);
  if (lack) throw new DoesNotFit(lack);
  const receipt = { firstAt: now, firstRevision: dictionary.revision, ...previous, revision: summary && revision };
  const hasGrown = dictionary.power > found.power;
  return { kind: 'imported', dictionary, ...counts, overwritten, spared, hasGrown, cards, receipt };
}

interface UndoneReading {
  readonly dictionary: Dictionary;
  /** By identity. A key that the next reading adds again takes its id back, and so keeps what was learnt of it. */
  readonly formerIds: ReadonlyMap<string, string>;
  readonly spared: Set<string>;
}

/** Undoes the previous reading, unless the member already has. No redo is recorded, so it leaves the history. */
async function undoReading(locked: LockedDictionary, now: number, previous?: Receipt): Promise<UndoneReading> {
  const { tx, dictionary } = locked;
  const revision = previous?.revision;
  const change = revision && (await findChange(tx, dictionary.owner_id, { dictionary_id: dictionary.id, revision }, 0));
  if (!change) return { dictionary, formerIds: new Map(), spared: new Set() };
  const reverted = await revert(locked, now, change);
  if (reverted.kind !== 'reverted') throw new DoesNotFit(reverted);
  return {
    dictionary: reverted.dictionary,
    formerIds: new Map(reverted.out.map(({ identity, id }) => [identity, id])),
    spared: new Set(reverted.spared.map(({ identity }) => identity)),
  };
}

/** Those of the keys that the member has added, edited or deleted since the file's first reading. */
async function changedByMember(
  tx: Transaction,
  { id }: Dictionary,
  { firstRevision }: Receipt,
  identities: readonly string[],
  existing: ReadonlyMap<string, StoredEntry>,
): Promise<Set<string>> {
  const changed = await changedAfter(tx, { dictionary_id: id, revision: firstRevision }, identities);
  // Adding a word records no undo step, so only the entry itself shows it.
  for (const { identity, revision } of existing.values()) if (revision > firstRevision) changed.add(identity);
  return changed;
}
