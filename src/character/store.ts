// The tables of characters, of the ledger and of erasures, and the queries that several files share.
// Characters and ledger rows are written in purse.ts, and deleted in personal-data.ts.

import { createHmac } from 'node:crypto';
import * as z from 'zod';
import { prepared } from '../core/db/queries.ts';
import type { DatabaseKey, Reader } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { ERASURE_DAYS, possessionSchema, trophiesSchema, type Character } from './rules.ts';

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
  trophies: string;
  /** Null until the first rated duel. The next three columns mean nothing until then. */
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
    trophies: trophiesSchema.parse(JSON.parse(row.trophies)),
    rating: value === null ? undefined : { value, deviation, volatility, at },
    dailyDay: row.daily_day,
    dailyStreak: row.daily_streak,
    rewards,
  };
}

export function characterRow({ adventure, rating, rewards, ...character }: Character): CharacterRow {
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
    trophies: JSON.stringify(character.trophies),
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

const selectCharacter = prepared((db: Reader, { economyId, memberId }: { economyId: string; memberId: string }) =>
  db.selectFrom('characters').selectAll().where('member_id', '=', memberId).where('realm_id', '=', economyId),
);

export async function findCharacter(db: Reader, economyId: string, memberId: string): Promise<Character | undefined> {
  const [row] = (await selectCharacter(db, { economyId, memberId })).rows;
  return row && characterOf(row);
}

/** The names of these members' characters, by member id. A member who has no character is left out. */
export async function characterNames(
  db: Reader,
  economyId: string,
  ids: readonly string[],
): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('characters')
    .select(['member_id', 'name'])
    .where('realm_id', '=', economyId)
    .where('member_id', 'in', ids)
    .execute();
  return new Map(rows.map(({ member_id, name }) => [member_id, name]));
}

// The only trace of a member who erased their data is a keyed hash of their id, and the time. That is enough to keep
// a member from erasing their data in order to collect the starting gold or the day's gold again.

/** A database's secret never changes, so it is read once. */
const secrets = new WeakMap<DatabaseKey, string>();

export async function erasureSecret(db: Reader): Promise<string> {
  let secret = secrets.get(db.key);
  if (secret === undefined) {
    const stored = db.selectFrom('secrets').select('value').where('name', '=', 'erasures');
    secret = (await stored.executeTakeFirstOrThrow()).value;
    secrets.set(db.key, secret);
  }
  return secret;
}

export function hashWith(secret: string, memberId: string): string {
  return createHmac('sha256', secret).update(memberId).digest('hex');
}

export async function hashMemberId(db: Reader, memberId: string): Promise<string> {
  return hashWith(await erasureSecret(db), memberId);
}

const selectErasure = prepared((db: Reader, { hash, since }: { hash: string; since: number }) =>
  db.selectFrom('erasures').select('at').where('member_hash', '=', hash).where('at', '>', since),
);

/** When the member erased their data, if that was in the last `ERASURE_DAYS`. */
export async function erasedAt(db: Reader, memberId: string, now: number): Promise<number | undefined> {
  const hash = await hashMemberId(db, memberId);
  return (await selectErasure(db, { hash, since: now - ERASURE_DAYS * DAY_MS })).rows[0]?.at;
}
