import type { Sql } from '../storage/schema.ts';
import { storedEntrySchema } from './entry-store.ts';
import type { Dictionary } from './shelf.ts';
import { UNDO_MS } from './undo.ts';

const CHANGES_LISTED = 25;

/** A change that can still be undone, and what undoing it would do. */
export type PastChange = { readonly dictionaryId: string; readonly revision: number; readonly at: number } & (
  | { readonly kind: 'deletion'; readonly name: string }
  /** `key` is one of the entries that would come back. */
  | { readonly kind: 'edit'; readonly restores: number; readonly removes: number; readonly key?: string }
);

/** The latest first, with the owner's deleted dictionaries: a change's own message is private, and soon gone. */
export async function pastChanges(db: Sql, { id, owner_id }: Dictionary, now: number): Promise<PastChange[]> {
  const deleted = await db
    .selectFrom('dictionaries')
    .select(['id as dictionaryId', 'revision', 'name', 'deleted_at'])
    .where('owner_id', '=', owner_id)
    .where('deleted_at', '>', now - UNDO_MS)
    .execute();
  const edits = await db
    .selectFrom('undo_steps')
    .select(({ fn }) => [
      'revision',
      fn.max('at').as('at'),
      fn.countAll<number>().as('steps'),
      fn.count<number>('before').as('restores'),
      fn.min<string | null>('before').as('sample'),
    ])
    .where('dictionary_id', '=', id)
    .where('at', '>', now - UNDO_MS)
    .groupBy('revision')
    .orderBy('revision', 'desc')
    .limit(CHANGES_LISTED)
    .execute();
  return [
    ...deleted.map(({ name, deleted_at, ...ids }): PastChange => ({
      kind: 'deletion',
      ...ids,
      name: name ?? '',
      at: deleted_at ?? now,
    })),
    ...edits.map(({ steps, sample, ...edit }): PastChange => {
      const key = sample === null ? undefined : storedEntrySchema.parse(JSON.parse(sample)).key;
      return { kind: 'edit', dictionaryId: id, ...edit, removes: steps - edit.restores, key };
    }),
  ]
    .sort((a, b) => b.revision - a.revision)
    .slice(0, CHANGES_LISTED);
}
