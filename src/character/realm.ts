import { z } from 'zod';
import { prepared } from '../storage/prepared.ts';
import type { RealmRow, Sql } from '../storage/schema.ts';
import { shardKeyOf } from '../storage/shards.ts';
import { DEFAULT_PURSE } from './bag.ts';
import { DEFAULT_CATALOGUE, itemSchema, type Item } from './items.ts';

export const DEFAULT_DAILY_GOLD = 5;

/** Where gold and games belong: a server, or one member's direct messages with the bot, under that member's id. */
export interface Place {
  readonly id: string;
  readonly isServer: boolean;
}

export interface Settings {
  readonly startingPurse: number;
  readonly dailyGold: number;
  readonly stakes: boolean;
  readonly gifts: boolean;
}

export interface Realm extends Settings {
  readonly place: Place;
  readonly catalogue: readonly Item[];
}

const catalogueSchema = z.array(itemSchema);

const selectRealm = prepared((db, { id }: { id: string }) => db.selectFrom('realms').selectAll().where('id', '=', id));

export async function loadRealm(db: Sql, place: Place): Promise<Realm> {
  const [row] = (await selectRealm(db, { id: place.id })).rows;
  return {
    place,
    startingPurse: row?.starting_purse ?? DEFAULT_PURSE,
    dailyGold: row?.daily_gold ?? DEFAULT_DAILY_GOLD,
    stakes: row?.stakes !== 0,
    gifts: row?.gifts !== 0,
    catalogue: row?.catalogue ? catalogueSchema.parse(JSON.parse(row.catalogue)) : DEFAULT_CATALOGUE,
  };
}

function rowOf({ place, startingPurse, dailyGold, stakes, gifts, catalogue }: Realm): RealmRow {
  return {
    id: place.id,
    shard_key: place.isServer ? shardKeyOf(place.id) : null,
    starting_purse: startingPurse,
    daily_gold: dailyGold,
    stakes: Number(stakes),
    gifts: Number(gifts),
    catalogue: catalogue === DEFAULT_CATALOGUE ? null : JSON.stringify(catalogue),
    left_at: null,
  };
}

export async function saveRealm(tx: Sql, realm: Realm): Promise<void> {
  const row = rowOf(realm);
  await tx
    .insertInto('realms')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

/** Whatever is stored about a server hangs on its row here, by which it is found once the bot has left. */
export async function rememberRealm(tx: Sql, realm: Realm): Promise<void> {
  await tx
    .insertInto('realms')
    .values(rowOf(realm))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
