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

function rowOf({ adventure, rating, rewards, ...character }: Character): CharacterRow {
  return {
    realm_id: character.realmId,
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

export async function findCharacter(db: Reader, realmId: string, memberId: string): Promise<Character | undefined> {
  const [row] = (await selectCharacter(db, { realm_id: realmId, member_id: memberId })).rows;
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

export function someCharactersIn(db: Reader, realmId: string, limit: number): Promise<CharacterRow[]> {
  return db.selectFrom('characters').selectAll().where('realm_id', '=', realmId).limit(limit).execute();
}

export async function deleteCharacter(tx: Transaction, realmId: string, memberId: string): Promise<void> {
  await tx.deleteFrom('characters').where('member_id', '=', memberId).where('realm_id', '=', realmId).execute();
}
