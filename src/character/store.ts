import { createHmac } from 'node:crypto';
import { sql, type SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { BATCH_SIZE, deleteBatch, inPages, newId, prepared } from '../core/db/queries.ts';
import type { DatabaseKey, Reader, Schema, Transaction } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { ERASURE_DAYS, possessionSchema, reasonSchema, type Character, type Movement } from './rules.ts';

export interface CharacterRow {
  realm_id: string;
  member_id: string;
  name: string;
  force: number;
  purse: number;
  bag: string;
  bag_changes: number;
  wins: number;
  losses: number;
  draws: number;
  daily_day: string;
  daily_streak: number;
  reward_day: string;
  rewarded: number;
  rewarded_by_bot: number;
  adventure_wins: number;
  adventure_former_wins: number;
  adventure_reset_at: number;
  /** Null until the first rated duel, and the next three then mean nothing. */
  rating: number | null;
  rating_deviation: number;
  rating_volatility: number;
  rated_at: number;
}

export interface LedgerRow {
  realm_id: string;
  member_id: string;
  id: string;
  amount: number;
  reason: string;
  item: string | null;
  other_member_id: string | null;
  at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    characters: CharacterRow;
    ledger: LedgerRow;
    secrets: { name: string; value: string };
    erasures: { member_hash: string; at: number };
  }
}

const bagSchema = z.array(possessionSchema);

export function characterOf(row: CharacterRow): Character {
  const { name, force, purse, wins, losses, draws } = row;
  const rewards = { day: row.reward_day, total: row.rewarded, byBot: row.rewarded_by_bot };
  const { rating: value, rating_deviation: deviation, rating_volatility: volatility, rated_at: at } = row;
  const bag = bagSchema.parse(JSON.parse(row.bag));
  return {
    economyId: row.realm_id,
    memberId: row.member_id,
    name,
    force,
    purse,
    bag,
    bagChanges: row.bag_changes,
    wins,
    losses,
    draws,
    adventure: { wins: row.adventure_wins, formerWins: row.adventure_former_wins, resetAt: row.adventure_reset_at },
    rating: value === null ? undefined : { value, deviation, volatility, at },
    dailyDay: row.daily_day,
    dailyStreak: row.daily_streak,
    rewards,
  };
}

function rowOf({ adventure, rating, rewards, ...character }: Character): CharacterRow {
  return {
    realm_id: character.economyId,
    member_id: character.memberId,
    name: character.name,
    force: character.force,
    purse: character.purse,
    bag: JSON.stringify(character.bag),
    bag_changes: character.bagChanges,
    wins: character.wins,
    losses: character.losses,
    draws: character.draws,
    adventure_wins: adventure.wins,
    adventure_former_wins: adventure.formerWins,
    adventure_reset_at: adventure.resetAt,
    rating: rating?.value ?? null,
    rating_deviation: rating?.deviation ?? 0,
    rating_volatility: rating?.volatility ?? 0,
    rated_at: rating?.at ?? 0,
    daily_day: character.dailyDay,
    daily_streak: character.dailyStreak,
    reward_day: rewards.day,
    rewarded: rewards.total,
    rewarded_by_bot: rewards.byBot,
  };
}

type Key = Pick<CharacterRow, 'realm_id' | 'member_id'>;

const selectCharacter = prepared((db: Reader, { realm_id, member_id }: Key) =>
  db.selectFrom('characters').selectAll().where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

export async function findCharacter(db: Reader, economyId: string, memberId: string): Promise<Character | undefined> {
  const [row] = (await selectCharacter(db, { realm_id: economyId, member_id: memberId })).rows;
  return row && characterOf(row);
}

const insertRow = prepared((tx: Transaction, row: CharacterRow) => tx.insertInto('characters').values(row));

export async function insertCharacter(tx: Transaction, character: Character): Promise<void> {
  await insertRow(tx, rowOf(character));
}

const updateRow = prepared((tx: Transaction, { realm_id, member_id, ...columns }: CharacterRow) =>
  tx.updateTable('characters').set(columns).where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

export async function updateCharacter(tx: Transaction, character: Character): Promise<void> {
  await updateRow(tx, rowOf(character));
}

export function characterRowsOf(db: Reader, memberId: string): Promise<CharacterRow[]> {
  return db.selectFrom('characters').selectAll().where('member_id', '=', memberId).execute();
}

export function someCharactersIn(db: Reader, economyId: string, limit: number): Promise<CharacterRow[]> {
  return db.selectFrom('characters').selectAll().where('realm_id', '=', economyId).limit(limit).execute();
}

export async function deleteCharacter(tx: Transaction, economyId: string, memberId: string): Promise<void> {
  await tx.deleteFrom('characters').where('member_id', '=', memberId).where('realm_id', '=', economyId).execute();
}

/** The names of these members' characters, by member. One who has no character is left out. */
export async function characterNames(
  db: Reader,
  economyId: string,
  memberIds: readonly string[],
): Promise<Map<string, string>> {
  if (memberIds.length === 0) return new Map();
  const rows = await db
    .selectFrom('characters')
    .select(['member_id', 'name'])
    .where('realm_id', '=', economyId)
    .where('member_id', 'in', memberIds)
    .execute();
  return new Map(rows.map(({ member_id, name }) => [member_id, name]));
}

// The only trace of a member who erased their data: enough to keep a fresh start from minting gold.

/** It never changes, so it is read once. */
const secrets = new WeakMap<DatabaseKey, string>();

async function hashOf(db: Reader, memberId: string): Promise<string> {
  const reading = (): Promise<{ value: string }> =>
    db.selectFrom('secrets').select('value').where('name', '=', 'erasures').executeTakeFirstOrThrow();
  const secret = secrets.get(db.key) ?? (await reading()).value;
  secrets.set(db.key, secret);
  return createHmac('sha256', secret).update(memberId).digest('hex');
}

export async function recordErasure(tx: Transaction, memberId: string, at: number): Promise<void> {
  await tx
    .insertInto('erasures')
    .values({ member_hash: await hashOf(tx, memberId), at })
    .onConflict((conflict) => conflict.column('member_hash').doUpdateSet({ at }))
    .execute();
}

const selectErasure = prepared((db: Reader, { hash, since }: { hash: string; since: number }) =>
  db.selectFrom('erasures').select('at').where('member_hash', '=', hash).where('at', '>', since),
);

/** When the member erased their data, if that was recent. */
export async function erasedAt(db: Reader, memberId: string, now: number): Promise<number | undefined> {
  const { rows } = await selectErasure(db, { hash: await hashOf(db, memberId), since: now - ERASURE_DAYS * DAY_MS });
  return rows[0]?.at;
}

export function deleteOldErasures(tx: Transaction, now: number): Promise<number> {
  return deleteBatch(tx, 'erasures', ['member_hash'], sql`at <= ${now - ERASURE_DAYS * DAY_MS}`);
}

type Purse = Pick<Character, 'economyId' | 'memberId'>;

const KEY = ['realm_id', 'member_id', 'id'] as const;

const insertRow_Ledger = prepared((tx: Transaction, row: LedgerRow) => tx.insertInto('ledger').values(row));

export async function insertMovement(tx: Transaction, at: number, purse: Purse, movement: Movement): Promise<void> {
  const { amount, reason, item = null, otherMemberId: other_member_id = null } = movement;
  const key = { realm_id: purse.economyId, member_id: purse.memberId, id: newId() };
  await insertRow_Ledger(tx, { amount, reason, item, other_member_id, at, ...key });
}

function rowsOf(db: Reader, { economyId, memberId }: Purse): SelectQueryBuilder<Schema, 'ledger', object> {
  return db.selectFrom('ledger').where('realm_id', '=', economyId).where('member_id', '=', memberId);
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

export async function economiesWhoseLedgerNames(db: Reader, memberId: string): Promise<string[]> {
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

export function deleteMovements(tx: Transaction, { economyId, memberId }: Purse): Promise<number> {
  return deleteBatch(tx, 'ledger', KEY, sql`realm_id = ${economyId} and member_id = ${memberId}`);
}
