import { z } from 'zod';
import type { Work } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { pagingOf, type Paging } from '../storage/page.ts';
import { prepared } from '../storage/prepared.ts';
import type { LedgerRow, Sql } from '../storage/schema.ts';
import { updateCharacter } from './character-store.ts';
import type { Character } from './character.ts';

const reasonSchema = z.enum([
  'start',
  'purchase',
  'sale',
  'training',
  'daily',
  'gift',
  'stake',
  'refund',
  'winnings',
  'reward',
  'manager',
  'reset',
]);
export type Reason = z.infer<typeof reasonSchema>;

export interface Movement {
  /** Negative when it leaves the purse. */
  readonly amount: number;
  readonly reason: Reason;
  /** The name of the item bought, sold or given. */
  readonly item?: string | null;
  /** The giver, receiver, opponent or manager. */
  readonly otherMemberId?: string | null;
}

const insertMovement = prepared((tx, row: LedgerRow) => tx.insertInto('ledger').values(row));

/** The only way in which a purse changes: with its ledger row, and with whatever else `after` changes. */
export async function moveGold(
  { tx, now }: Work,
  before: Character,
  movement: Movement,
  after: Character = before,
): Promise<Character> {
  const { amount, reason, item = null, otherMemberId = null } = movement;
  await insertMovement(tx, {
    realm_id: before.realmId,
    member_id: before.memberId,
    id: newId(),
    amount,
    reason,
    item,
    other_member_id: otherMemberId,
    at: now,
  });
  return updateCharacter(tx, before, { ...after, purse: before.purse + amount });
}

const ROWS_PER_PAGE = 12;

export interface Journal extends Paging {
  /** The latest first. */
  readonly movements: readonly (Movement & { readonly at: number })[];
}

export async function journalOf(db: Sql, realmId: string, memberId: string, page: number): Promise<Journal> {
  const own = db.selectFrom('ledger').where('realm_id', '=', realmId).where('member_id', '=', memberId);
  const { total } = await own.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  const paging = pagingOf(total, ROWS_PER_PAGE, page);
  const rows = await own
    .select(['amount', 'reason', 'item', 'other_member_id as otherMemberId', 'at'])
    .orderBy('id', 'desc')
    .limit(ROWS_PER_PAGE)
    .offset(paging.offset)
    .execute();
  return { ...paging, movements: rows.map((row) => ({ ...row, reason: reasonSchema.parse(row.reason) })) };
}
