import type { UndoChangeRow } from '../storage/schema.ts';
import type { Reader } from '../storage/store.ts';
import type { Dictionary } from './dictionary-rules.ts';
import { dictionariesDeletedSince } from './dictionary-store.ts';
import { UNDO_MS } from './undo-rules.ts';
import { sampledValues } from './undo-step-store.ts';
import { findChange, latestChanges } from './undo-store.ts';

export const CHANGES_LISTED = 25;

/** A change that can still be undone, and how many entries undoing it would bring back and remove. */
export type PastChange = Readonly<Pick<UndoChangeRow, 'revision' | 'at' | 'restores' | 'removes'>> & {
  readonly dictionaryId: string;
} & (
    | { readonly kind: 'deletion'; readonly name: string }
    /** `key` is one of its entries, and `value` what would come back for it. */
    | { readonly kind: 'edit' | 'undo'; readonly key?: string; readonly value?: string }
  );

/** The latest first, with the owner's deleted dictionaries: a change's own message is private, and soon gone. */
export async function pastChanges(
  db: Reader,
  { id: dictionaryId, owner_id }: Pick<Dictionary, 'id' | 'owner_id'>,
  now: number,
): Promise<PastChange[]> {
  const deleted = await dictionariesDeletedSince(db, owner_id, now - UNDO_MS);
  const edits = await latestChanges(db, owner_id, now - UNDO_MS, { dictionaryId, limit: CHANGES_LISTED });
  const values = await sampledValues(db, edits);
  const deletions: PastChange[] = [];
  for (const { id, revision, name, deleted_at } of deleted) {
    const restores = (await findChange(db, owner_id, { dictionary_id: id, revision }, now - UNDO_MS))?.restores ?? 0;
    deletions.push({
      kind: 'deletion',
      dictionaryId: id,
      revision,
      name: name ?? '',
      at: deleted_at ?? now,
      restores,
      removes: 0,
    });
  }
  return [
    ...deletions,
    ...edits
      .filter(({ restores, removes }) => restores + removes > 0)
      .map(({ revision, at, restores, removes, sample, undoes }): PastChange => ({
        kind: undoes === null ? 'edit' : 'undo',
        dictionaryId,
        revision,
        at,
        restores,
        removes,
        key: sample ?? undefined,
        value: values.get(revision),
      })),
  ]
    .sort((a, b) => b.revision - a.revision)
    .slice(0, CHANGES_LISTED);
}
