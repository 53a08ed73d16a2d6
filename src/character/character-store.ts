import { z } from 'zod';
import { prepared } from '../storage/prepared.ts';
import type { CharacterRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { possessionSchema, type Character } from './character-rules.ts';

const bagSchema = z.array(possessionSchema);

export function characterOf(row: CharacterRow): Character {
  const { name, force, purse, wins, losses, draws } = row;
  const rewards = { day: row.reward_day, total: row.rewarded, byBot: row.rewarded_by_bot };
  const { rating: value, rating_deviation: deviation, rating_volatility: volatility, rated_at: at } = row;
  const bag = bagSchema.parse(JSON.parse(row.bag));
  return {
    realmId: row.realm_id,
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

function columnsOf({
  name,
  force,
  purse,
  bag,
  bagChanges,
  wins,
  losses,
  draws,
  adventure,
  rating,
  dailyDay,
  dailyStreak,
  rewards,
}: Character): Omit<CharacterRow, 'realm_id' | 'member_id'> {
  const rewarded = { reward_day: rewards.day, rewarded: rewards.total, rewarded_by_bot: rewards.byBot };
  const carried = { bag: JSON.stringify(bag), bag_changes: bagChanges };
  const daily = { daily_day: dailyDay, daily_streak: dailyStreak };
  const { value = null, deviation = 0, volatility = 0, at = 0 } = rating ?? {};
  const rated = { rating: value, rating_deviation: deviation, rating_volatility: volatility, rated_at: at };
  const climbed = {
    adventure_wins: adventure.wins,
    adventure_former_wins: adventure.formerWins,
    adventure_reset_at: adventure.resetAt,
  };
  return { name, force, purse, ...carried, wins, losses, draws, ...climbed, ...rated, ...daily, ...rewarded };
}

type Key = Pick<CharacterRow, 'realm_id' | 'member_id'>;

const selectCharacter = prepared((db: Reader, { realm_id, member_id }: Key) =>
  db.selectFrom('characters').selectAll().where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

export async function findCharacter(db: Reader, realmId: string, memberId: string): Promise<Character | undefined> {
  const [row] = (await selectCharacter(db, { realm_id: realmId, member_id: memberId })).rows;
  return row && characterOf(row);
}

const insertRow = prepared((tx: Transaction, row: CharacterRow) => tx.insertInto('characters').values(row));

export async function insertCharacter(tx: Transaction, character: Character): Promise<void> {
  await insertRow(tx, { realm_id: character.realmId, member_id: character.memberId, ...columnsOf(character) });
}

const updateColumns = prepared((tx: Transaction, { realm_id, member_id, ...changes }: Key & Partial<CharacterRow>) =>
  tx.updateTable('characters').set(changes).where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

/** Writes only the columns that changed, which spares the indexes on the others. */
export async function updateCharacter(tx: Transaction, before: Character, after: Character): Promise<void> {
  const former: Readonly<Record<string, unknown>> = columnsOf(before);
  const changes = Object.entries(columnsOf(after)).filter(([column, value]) => former[column] !== value);
  if (changes.length === 0) return;
  await updateColumns(tx, { realm_id: after.realmId, member_id: after.memberId, ...Object.fromEntries(changes) });
}

export function characterRowsOf(db: Reader, memberId: string): Promise<CharacterRow[]> {
  return db.selectFrom('characters').selectAll().where('member_id', '=', memberId).execute();
}

export function someCharactersIn(db: Reader, realmId: string, limit: number): Promise<CharacterRow[]> {
  return db.selectFrom('characters').selectAll().where('realm_id', '=', realmId).limit(limit).execute();
}

export async function deleteCharacter(tx: Transaction, realmId: string, memberId: string): Promise<void> {
  await tx.deleteFrom('characters').where('member_id', '=', memberId).where('realm_id', '=', realmId).execute();
}
