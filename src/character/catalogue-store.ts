import { sql } from 'kysely';
import { z } from 'zod';
import type { Place } from '../servers/realm-rules.ts';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { DEFAULT_CATALOGUE, itemSchema, type Item } from './item-rules.ts';

const catalogueSchema = z.array(itemSchema);

const selectItems = prepared((db: Reader, { realmId }: { realmId: string }) =>
  db.selectFrom('catalogues').select('items').where('realm_id', '=', realmId),
);

export async function loadCatalogue(db: Reader, { id }: Place): Promise<readonly Item[]> {
  const [row] = (await selectItems(db, { realmId: id })).rows;
  return row ? catalogueSchema.parse(JSON.parse(row.items)) : DEFAULT_CATALOGUE;
}

export function deleteCatalogue(tx: Transaction, realmId: string): Promise<number> {
  return deleteBatch(tx, 'catalogues', ['realm_id'], sql`realm_id = ${realmId}`);
}

export async function saveCatalogue(tx: Transaction, { id }: Place, catalogue: readonly Item[]): Promise<void> {
  await deleteCatalogue(tx, id);
  if (catalogue === DEFAULT_CATALOGUE) return;
  await tx
    .insertInto('catalogues')
    .values({ realm_id: id, items: JSON.stringify(catalogue) })
    .execute();
}
