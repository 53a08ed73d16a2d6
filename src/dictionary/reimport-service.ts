import type { UploadRow } from '../storage/schema.ts';
import type { Transaction } from '../storage/store.ts';
import { reindexed, rewrite } from './change-service.ts';
import type { Dictionary } from './dictionary-rules.ts';
import type { IndexedEntry, StoredEntry } from './entry-rules.ts';
import { entriesByIdentity } from './entry-store.ts';
import { summaryOf, type UndoStep } from './undo-rules.ts';
import { deleteSteps, keysChangedSince, stepsOf } from './undo-step-store.ts';
import { findChange, updateChange, type ChangeKey } from './undo-store.ts';

/** The dictionary as an import finds it: as if an earlier reading of the same file had never been stored. */
export interface Baseline {
  readonly existing: ReadonlyMap<string, StoredEntry>;
  /** The keys that the member changed since that reading, and that stay as they are. */
  readonly spared: ReadonlySet<string>;
  /** What that reading wrote, by identity, and what it had overwritten. */
  readonly out: ReadonlyMap<string, StoredEntry>;
  readonly back: readonly StoredEntry[];
  readonly change?: { readonly key: ChangeKey; readonly steps: readonly UndoStep[] };
}

/** Writes nothing. */
export async function baselineOf(
  tx: Transaction,
  dictionary: Dictionary,
  entries: readonly IndexedEntry[],
  upload: UploadRow | undefined,
): Promise<Baseline> {
  const since = upload?.first_revision ?? undefined;
  const key = { dictionary_id: dictionary.id, revision: upload?.revision ?? 0 };
  const stands = key.revision > 0 && (await findChange(tx, dictionary.owner_id, key, 0)) !== undefined;
  const steps = stands ? await stepsOf(tx, key) : [];
  const keys = [...new Set([...entries, ...steps].map(({ identity }) => identity))];
  const existing = await entriesByIdentity(tx, dictionary, keys);
  // Once the member has undone the import, there is nothing to replace.
  if (since === undefined || (key.revision > 0 && !stands))
    return { existing, spared: new Set(), out: new Map(), back: [] };

  const touched = await keysChangedSince(tx, key, since);
  // An addition leaves no step.
  for (const { identity, revision } of existing.values())
    if (revision > since && revision !== key.revision) touched.add(identity);
  const spared = new Set(keys.filter((identity) => touched.has(identity)));
  const out = new Map<string, StoredEntry>();
  const back: StoredEntry[] = [];
  for (const { identity, before } of steps) {
    const current = existing.get(identity);
    if (!current || spared.has(identity)) continue;
    out.set(identity, current);
    existing.delete(identity);
    if (!before) continue;
    const restored = { ...before, slot: current.slot };
    existing.set(identity, restored);
    back.push(restored);
  }
  return { existing, spared, out, back, change: stands ? { key, steps } : undefined };
}

/** Takes the earlier reading back, out of the history too: « Annuler » then leads to before any reading of the file. */
export async function returnTo(tx: Transaction, dictionary: Dictionary, baseline: Baseline): Promise<Dictionary> {
  const { out, back, change } = baseline;
  if (!change) return dictionary;
  const changed = await rewrite(tx, dictionary, { out: [...out.values()], in: await reindexed(back) });
  const left = change.steps.filter(({ identity }) => !out.has(identity));
  await deleteSteps(tx, change.key, [...out.keys()]);
  await updateChange(tx, change.key, left.length > 0 ? summaryOf(left) : { at: 0, sample: null });
  return changed.dictionary;
}
