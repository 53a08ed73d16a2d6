import { sql } from 'kysely';
import { SAVED_TEXT_LIMIT } from '../limits/saved-text.ts';
import { BATCH_SIZE, deleteBatch, inPages } from '../storage/batches.ts';
import type { SavedTextRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';

export async function insertSavedText(tx: Transaction, row: SavedTextRow): Promise<void> {
  await tx.insertInto('snippets').values(row).execute();
  const owned = tx.selectFrom('snippets').select('id').where('owner_id', '=', row.owner_id);
  const tooOld = owned.orderBy('id', 'desc').limit(BATCH_SIZE).offset(SAVED_TEXT_LIMIT);
  await tx.deleteFrom('snippets').where('id', 'in', tooOld).execute();
}

export function findSavedText(db: Reader, id: string, now: number): Promise<SavedTextRow | undefined> {
  return db.selectFrom('snippets').selectAll().where('id', '=', id).where('expires_at', '>', now).executeTakeFirst();
}

export function savedTextsOf(db: Reader, ownerId: string): AsyncGenerator<SavedTextRow[]> {
  const owned = db.selectFrom('snippets').selectAll().where('owner_id', '=', ownerId).orderBy('id').limit(BATCH_SIZE);
  return inPages((last) => owned.where('id', '>', last?.id ?? '').execute());
}

export function deleteSavedTextsOf(tx: Transaction, ownerId: string): Promise<number> {
  return deleteBatch(tx, 'snippets', ['id'], sql`owner_id = ${ownerId}`);
}

export function deleteExpiredTexts(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'snippets', ['id'], sql`expires_at <= ${now}`);
}
