import type { Context } from '../storage/context.ts';
import { changeDictionary, type LockedDictionary } from './access-service.ts';
import { applyEdits, recordChange } from './change-service.ts';
import { lackOfRoom, nextRevision, type NoDictionary, type NoRoom, type Target } from './dictionary-rules.ts';
import type { Entry } from './entry-rules.ts';
import { entriesByIdentity } from './entry-store.ts';
import { unpackSlices } from './files/backup/slices.ts';
import type { PackedEntries } from './files/reading.ts';
import { grownFor, planImport, studiedOf } from './import-rules.ts';
import { OVERWRITES_SHOWN, type Imported, type ProgressImport } from './import-service.ts';
import { stepsBetween, type StepsSummary } from './undo-rules.ts';

/** Rolls the transaction back: whether a backup fits is known only after its last slice. */
class DoesNotFit extends Error {
  readonly lack: NoRoom;

  constructor(lack: NoRoom) {
    super();
    this.lack = lack;
  }
}

/** Imports a backup, all or nothing and as one change, with one slice of it in memory at a time. */
export async function restoreEntries(
  context: Context,
  target: Target,
  packed: PackedEntries,
  replace: boolean,
  progress: ProgressImport,
): Promise<Imported | NoRoom | NoDictionary> {
  try {
    const restore = (locked: LockedDictionary): Promise<Imported> =>
      restoreInto(locked, context.now, packed, replace, progress);
    return await changeDictionary(context, target, restore, [progress.scope]);
  } catch (error) {
    if (error instanceof DoesNotFit) return error.lack;
    throw error;
  }
}

async function restoreInto(
  { tx, dictionaries, dictionary: found }: LockedDictionary,
  now: number,
  packed: PackedEntries,
  replace: boolean,
  progress: ProgressImport,
): Promise<Imported> {
  const { id: dictionaryId, owner_id } = found;
  const change = { dictionary_id: dictionaryId, owner_id, revision: nextRevision(found, now), at: now, undoes: null };
  const counts = { added: 0, replaced: 0, kept: 0, differing: 0, spared: new Set<string>() };
  const cards = { scheduled: 0, suspended: 0, kept: 0, lasting: 0 };
  const overwritten: Entry[] = [];
  let dictionary = found;
  let summary: StepsSummary | undefined;
  for await (const entries of unpackSlices(packed)) {
    const identities = entries.map(({ identity }) => identity);
    const existing = await entriesByIdentity(tx, dictionary, identities);
    const { additions, replacements, kept, differing } = planImport(entries, existing, replace);
    const edits = [...replacements, ...additions.map((after) => ({ after }))];
    // Each slice starts from the first revision, so that they all get the same one.
    const start = { ...grownFor(dictionary, dictionary.size + additions.length, additions), revision: found.revision };
    const changed = edits.length > 0 ? await applyEdits(tx, now, start, edits, false) : undefined;
    if (changed) {
      dictionary = changed.dictionary;
      const out = replacements.map(({ before }) => before);
      overwritten.push(...out.slice(0, OVERWRITES_SHOWN - overwritten.length));
      summary = await recordChange(tx, change, stepsBetween(out, changed.written), summary);
    }
    const studied = studiedOf(entries, changed?.written ?? [], existing);
    const stored = await progress.store(tx, { dictionaryId, entries: studied, replace });
    for (const kind of ['scheduled', 'suspended', 'kept', 'lasting'] as const) cards[kind] += stored[kind];
    counts.added += additions.length;
    counts.replaced += replacements.length;
    counts.kept += kept;
    counts.differing += differing;
  }
  const growth = { entries: counts.added, characters: dictionary.characters - found.characters };
  const lack = lackOfRoom(dictionaries, { ...found, power: dictionary.power }, growth);
  if (lack) throw new DoesNotFit(lack);
  return { kind: 'imported', dictionary, ...counts, overwritten, hasGrown: dictionary.power > found.power, cards };
}
