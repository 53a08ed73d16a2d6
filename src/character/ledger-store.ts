import { sql, type SelectQueryBuilder } from 'kysely';
import { BATCH_SIZE, deleteBatch, inPages } from '../storage/batches.ts';
import { newId } from '../storage/ids.ts';
import { prepared } from '../storage/prepared.ts';
import type { LedgerRow, Schema } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import type { Character } from './character-rules.ts';
import { reasonSchema, type Movement } from './ledger-rules.ts';

type Purse = Pick<Character, 'realmId' | 'memberId'>;

const KEY = ['realm_id', 'member_id', 'id'] as const;

const insertRow = prepared((tx: Transaction, row: LedgerRow) => tx.insertInto('ledger').values(row));

export async function insertMovement(tx: Transaction, at: number, purse: Purse, movement: Movement): Promise<void> {
  const { amount, reason, item = null, otherMemberId: other_member_id = null } = movement;
  const key = { realm_id: purse.realmId, member_id: purse.memberId, id: newId() };
  await insertRow(tx, { amount, reason, item, other_member_id, at, ...key });
}

function rowsOf(db: Reader, { realmId, memberId }: Purse): SelectQueryBuilder<Schema, 'ledger', object> {
  return db.selectFrom('ledger').where('realm_id', '=', realmId).where('member_id', '=', memberId);
}

export async function countMovements(db: Reader, purse: Purse): Promise<number> {
  const counting = rowsOf(db, purse).select(({ fn }) => fn.countAll<number>().as('total'));
  return (await counting.executeTakeFirstOrThrow()).total;
}

export async function latestMovements(
  db: Reader,
  purse: Purse,
  offset: number,
  limit: number,
): Promise<(Movement & { at: number })[]> {
  const rows = await rowsOf(db, purse)
    .select(['amount', 'reason', 'item', 'other_member_id as otherMemberId', 'at'])
    .orderBy('id', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  return rows.map((row) => ({ ...row, reason: reasonSchema.parse(row.reason) }));
}

function paged(rows: SelectQueryBuilder<Schema, 'ledger', object>): AsyncGenerator<LedgerRow[]> {
  const page = rows.selectAll().orderBy('id').limit(BATCH_SIZE);
  return inPages((last) => page.where('id', '>', last?.id ?? '').execute());
}

export function movementsOf(db: Reader, purse: Purse): AsyncGenerator<LedgerRow[]> {
  return paged(rowsOf(db, purse));
}

/** What a manager did to the purses of others. */
export function movementsManagedBy(db: Reader, memberId: string): AsyncGenerator<LedgerRow[]> {
  const naming = db.selectFrom('ledger').where('other_member_id', '=', memberId).where('member_id', '<>', memberId);
  return paged(naming.where('reason', 'in', ['manager', 'reset']));
}

export async function realmsWhoseLedgerNames(db: Reader, memberId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('ledger')
    .select('realm_id')
    .distinct()
    .where('other_member_id', '=', memberId)
    .execute();
  return rows.map(({ realm_id }) => realm_id);
}

/** Other members keep their rows, with nobody in this member's place. */
export async function blankInLedgers(tx: Transaction, memberId: string): Promise<void> {
  await tx.updateTable('ledger').set({ other_member_id: null }).where('other_member_id', '=', memberId).execute();
}

export function deleteMovements(tx: Transaction, { realmId, memberId }: Purse): Promise<number> {
  return deleteBatch(tx, 'ledger', KEY, sql`realm_id = ${realmId} and member_id = ${memberId}`);
}
