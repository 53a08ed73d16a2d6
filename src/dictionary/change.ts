import { inBatches } from '../storage/batches.ts';
import { newId } from '../storage/ids.ts';
import type { Sql, UndoStepRow } from '../storage/schema.ts';
import { identityOf } from '../text/normalise.ts';
import { deleteEntries, insertEntries, slotsTakenFrom, type StoredEntry } from './entry-store.ts';
import type { Entry } from './entry.ts';
import { capacityOf, saveDictionary, type Dictionary } from './shelf.ts';
import { place } from './slots.ts';

/** An addition has no `before`, and a deletion no `after`. */
export interface Edit {
  readonly before?: StoredEntry;
  readonly after?: Entry;
}

export interface Rewrite {
  readonly out: readonly StoredEntry[];
  readonly in: readonly (Omit<StoredEntry, 'slot'> & { readonly slot?: number })[];
}

export interface Changed {
  /** Its `revision` names this change, to undo it. */
  readonly dictionary: Dictionary;
  readonly written: readonly StoredEntry[];
}

/** Takes entries out and puts others in, keeping the size and the first free slot true. The caller checked the room. */
export async function rewrite(tx: Sql, before: Dictionary, entries: Rewrite): Promise<Changed> {
  const refilled = new Set(entries.in.map(({ slot }) => slot));
  const remaining = before.size - entries.out.length;
  const firstFree = entries.out.reduce((lowest, { slot }) => Math.min(lowest, slot), before.first_free);
  await deleteEntries(tx, entries.out);

  const onlyReplaces =
    entries.in.length === entries.out.length &&
    entries.out.every(({ slot }) => refilled.has(slot) && slot < capacityOf(before));
  // The slots in use are read only when there are holes to choose from.
  const hasHoles = remaining > firstFree && entries.in.length > 0 && !onlyReplaces;
  const taken = hasHoles ? await slotsTakenFrom(tx, before, firstFree) : [];
  const placing = place({ capacity: capacityOf(before), firstFree, taken }, entries.in);
  await insertEntries(tx, before, placing.placed);

  const first_free = onlyReplaces ? before.first_free : placing.firstFree;
  const dictionary = { ...before, size: remaining + entries.in.length, first_free };
  await saveDictionary(tx, dictionary);
  return { dictionary, written: placing.placed };
}

/** The one way in which a member's action changes entries. With `undoable`, it records how to take that back. */
export async function applyEdits(
  tx: Sql,
  now: number,
  dictionary: Dictionary,
  edits: readonly Edit[],
  undoable: boolean,
): Promise<Changed> {
  const revision = Math.max(dictionary.revision + 1, now);
  const out = edits.flatMap(({ before }) => before ?? []);
  const incoming = edits.flatMap(({ before, after }) =>
    after
      ? {
          id: before?.id ?? newId(),
          slot: before?.slot,
          key: after.key,
          value: after.value,
          identity: identityOf(after.key),
          revision,
        }
      : [],
  );
  const changed = await rewrite(tx, { ...dictionary, revision }, { out, in: incoming });
  if (undoable) await recordSteps(tx, now, changed, out);
  return changed;
}

async function recordSteps(
  tx: Sql,
  at: number,
  { dictionary, written }: Changed,
  out: readonly StoredEntry[],
): Promise<void> {
  const former = new Map(out.map((entry) => [entry.identity, entry]));
  const present = new Set(written.map(({ identity }) => identity));
  // Undoing half of a renaming would lose the word, or leave it twice.
  const renames = written.length > 0 && out.some(({ identity }) => !present.has(identity));
  const stepFor = (identity: string): UndoStepRow => ({
    dictionary_id: dictionary.id,
    revision: dictionary.revision,
    identity,
    before: former.has(identity) ? JSON.stringify(former.get(identity)) : null,
    removed: Number(!present.has(identity)),
    indivisible: Number(renames),
    at,
  });
  const identities = [...new Set([...former.keys(), ...present])];
  await inBatches(identities, (batch) => tx.insertInto('undo_steps').values(batch.map(stepFor)).execute());
}
