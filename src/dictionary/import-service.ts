import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Context } from '../storage/context.ts';
import type { Scope, Transaction } from '../storage/store.ts';
import { changeDictionary, type LockedDictionary } from './access-service.ts';
import { applyEdits } from './change-service.ts';
import {
  growthOf,
  lackOfRoom,
  type Dictionary,
  type NoDictionary,
  type NoRoom,
  type Target,
} from './dictionary-rules.ts';
import type { Entry } from './entry-rules.ts';
import type { ImportedEntry } from './files/reading.ts';
import { grownFor, planImport, studiedOf, type StudiedEntry } from './import-rules.ts';
import { baselineOf, returnTo } from './reimport-service.ts';
import { findUpload, saveUpload } from './uploads/upload-store.ts';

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

export interface ImportOptions {
  readonly progress?: ProgressImport;
  /** Records the import under this id, in place of the earlier reading of a file that is known. */
  readonly upload?: { readonly id: string; readonly isKnown: boolean };
}

export const OVERWRITES_SHOWN = 3;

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
  /** The identities of keys that were changed or deleted since the import that this one replaces, and stay as they are. */
  readonly spared: ReadonlySet<string>;
  readonly hasGrown: boolean;
  readonly cards?: CardCounts;
}

export type Importing = Imported | NoRoom | NoDictionary | { readonly kind: 'uploadGone' };

/** All or nothing. The entries come from a reader: valid, and with no key twice. */
export function importEntries(
  context: Context,
  target: Target,
  entries: readonly ImportedEntry[],
  replace: boolean,
  options: ImportOptions = {},
): Promise<Importing> {
  const progress = entries.some(({ schedules }) => schedules) ? options.progress : undefined;
  return changeDictionary(
    context,
    target,
    (locked) => importInto(locked, context.now, entries, replace, { ...options, progress }),
    progress ? [progress.scope] : [],
  );
}

async function importInto(
  { tx, dictionaries, dictionary: found }: LockedDictionary,
  now: number,
  read: readonly ImportedEntry[],
  replace: boolean,
  { progress, upload: source }: ImportOptions,
): Promise<Importing> {
  const uploadKey = source && { id: source.id, owner_id: found.owner_id };
  const upload = uploadKey && source.isKnown ? await findUpload(tx, uploadKey, now) : undefined;
  if (source?.isKnown && !upload) return { kind: 'uploadGone' };
  const baseline = await baselineOf(tx, found, read, upload);
  const { existing, spared, out, back } = baseline;
  const entries = read.filter(({ identity }) => !spared.has(identity));
  const { additions, replacements, kept, differing } = planImport(entries, existing, replace);
  await letOthersRun();
  const growth = growthOf(
    [...out.values(), ...replacements.map(({ before }) => before)],
    [...back, ...replacements.map(({ after }) => after), ...additions],
  );
  const grown = grownFor(found, found.size + growth.entries, additions);
  const lack = lackOfRoom(dictionaries, grown, growth);
  if (lack) return lack;
  await letOthersRun();

  // Replacements come first, so that no newcomer takes their slots. A key that both readings add keeps its id.
  const edits = [...replacements, ...additions.map((after) => ({ after, id: out.get(after.identity)?.id }))];
  const start = await returnTo(tx, grown, baseline);
  const { dictionary, written } =
    edits.length > 0 ? await applyEdits(tx, now, start, edits, true) : { dictionary: start, written: [] };
  if (uploadKey) {
    const first_revision = upload?.first_revision ?? dictionary.revision;
    const revision = edits.length > 0 ? dictionary.revision : null;
    await saveUpload(tx, { ...uploadKey, at: now, first_revision, revision });
  }

  const studied = progress ? studiedOf(entries, written, existing, out) : [];
  const sparesSince = upload?.at;
  return {
    kind: 'imported',
    dictionary,
    added: additions.length,
    replaced: replacements.length,
    overwritten: replacements.slice(0, OVERWRITES_SHOWN).map(({ before }) => before),
    kept,
    differing,
    spared,
    hasGrown: dictionary.power > found.power,
    cards: await progress?.store(tx, { dictionaryId: dictionary.id, entries: studied, replace, sparesSince }),
  };
}
