import { sql } from 'kysely';
import { UPLOAD_MINUTES, UPLOADS_PER_MEMBER } from '../../limits/dictionary.ts';
import { BATCH_SIZE, deleteBatch } from '../../storage/batches.ts';
import type { UploadRow } from '../../storage/schema.ts';
import type { Reader, Transaction } from '../../storage/store.ts';
import { MINUTE_MS } from '../../time/calendar.ts';

export const UPLOAD_MS = UPLOAD_MINUTES * MINUTE_MS;

export type UploadKey = Pick<UploadRow, 'id' | 'owner_id'>;

/** A new one pushes out its owner's oldest. */
export async function saveUpload(tx: Transaction, row: UploadRow): Promise<void> {
  const { first_revision, revision } = row;
  await tx
    .insertInto('uploads')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ first_revision, revision }))
    .execute();
  const owned = tx.selectFrom('uploads').select('id').where('owner_id', '=', row.owner_id);
  const tooOld = owned.orderBy('id', 'desc').limit(BATCH_SIZE).offset(UPLOADS_PER_MEMBER);
  await tx.deleteFrom('uploads').where('id', 'in', tooOld).execute();
}

export function findUpload(db: Reader, { id, owner_id }: UploadKey, now: number): Promise<UploadRow | undefined> {
  return db
    .selectFrom('uploads')
    .selectAll()
    .where((is) => is.and({ id, owner_id }))
    .where('at', '>', now - UPLOAD_MS)
    .executeTakeFirst();
}

/** Everyone's, or one member's. */
export function liveUploads(db: Reader, now: number, ownerId?: string): Promise<UploadRow[]> {
  const live = db
    .selectFrom('uploads')
    .selectAll()
    .where('at', '>', now - UPLOAD_MS)
    .orderBy('id');
  return (ownerId === undefined ? live : live.where('owner_id', '=', ownerId)).execute();
}

export async function deleteUploadsOf(tx: Transaction, ownerId: string): Promise<void> {
  await tx.deleteFrom('uploads').where('owner_id', '=', ownerId).execute();
}

export function deleteExpiredUploads(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'uploads', ['id'], sql`at <= ${now - UPLOAD_MS}`);
}
