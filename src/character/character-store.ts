import { sql } from 'kysely';
import { z } from 'zod';
import { prepared } from '../storage/prepared.ts';
import type { CharacterRow, ScoreCountRow, Sql } from '../storage/schema.ts';
import { possessionSchema, type Character } from './character.ts';

export const MEASURES = ['wins', 'purse'] as const;
export type Measure = (typeof MEASURES)[number];

const bagSchema = z.array(possessionSchema);

export function characterOf(row: CharacterRow): Character {
  const { name, force, purse, wins, losses, draws } = row;
  const rewards = { day: row.reward_day, total: row.rewarded, byBot: row.rewarded_by_bot };
  const bag = bagSchema.parse(JSON.parse(row.bag));
  return {
    realmId: row.realm_id,
    memberId: row.member_id,
    name,
    force,
    purse,
    bag,
    wins,
    losses,
    draws,
    dailyDay: row.daily_day,
    rewards,
  };
}

function columnsOf({
  name,
  force,
  purse,
  bag,
  wins,
  losses,
  draws,
  dailyDay,
  rewards,
}: Character): Omit<CharacterRow, 'realm_id' | 'member_id'> {
  const rewarded = { reward_day: rewards.day, rewarded: rewards.total, rewarded_by_bot: rewards.byBot };
  return { name, force, purse, bag: JSON.stringify(bag), wins, losses, draws, daily_day: dailyDay, ...rewarded };
}

type Key = Pick<CharacterRow, 'realm_id' | 'member_id'>;

const selectCharacter = prepared((db, { realm_id, member_id }: Key) =>
  db.selectFrom('characters').selectAll().where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

export async function findCharacter(db: Sql, realmId: string, memberId: string): Promise<Character | undefined> {
  const [row] = (await selectCharacter(db, { realm_id: realmId, member_id: memberId })).rows;
  return row && characterOf(row);
}

export async function insertCharacter(tx: Sql, character: Character): Promise<void> {
  await tx
    .insertInto('characters')
    .values({ realm_id: character.realmId, member_id: character.memberId, ...columnsOf(character) })
    .execute();
  await recount(
    tx,
    MEASURES.map((measure) => tally(character, measure, 1)),
  );
}

const updateColumns = prepared((tx, { realm_id, member_id, ...changes }: Key & Partial<CharacterRow>) =>
  tx.updateTable('characters').set(changes).where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

/** Writes only the columns that changed, which spares the indexes on the others. */
export async function updateCharacter(tx: Sql, before: Character, after: Character): Promise<Character> {
  const former: Readonly<Record<string, unknown>> = columnsOf(before);
  const changes = Object.entries(columnsOf(after)).filter(([column, value]) => former[column] !== value);
  if (changes.length === 0) return after;
  await updateColumns(tx, { realm_id: after.realmId, member_id: after.memberId, ...Object.fromEntries(changes) });
  const moved = MEASURES.filter((measure) => before[measure] !== after[measure]);
  await recount(
    tx,
    moved.flatMap((measure) => [tally(before, measure, -1), tally(after, measure, 1)]),
  );
  return after;
}

export async function deleteCharacter(tx: Sql, character: Character): Promise<void> {
  for (const table of ['characters', 'ledger'] as const) {
    await tx
      .deleteFrom(table)
      .where('realm_id', '=', character.realmId)
      .where('member_id', '=', character.memberId)
      .execute();
  }
  await recount(
    tx,
    MEASURES.map((measure) => tally(character, measure, -1)),
  );
}

function tally(character: Character, measure: Measure, members: number): ScoreCountRow {
  return { realm_id: character.realmId, measure, score: character[measure], members };
}

const addTally = prepared((tx, row: ScoreCountRow) =>
  tx
    .insertInto('score_counts')
    .values(row)
    .onConflict((conflict) =>
      conflict
        .columns(['realm_id', 'measure', 'score'])
        .doUpdateSet({ members: sql`score_counts.members + excluded.members` }),
    ),
);

async function recount(tx: Sql, tallies: readonly ScoreCountRow[]): Promise<void> {
  for (const row of tallies) await addTally(tx, row);
}
