import { sql, type SelectQueryBuilder } from 'kysely';
import { deleteBatch } from '../storage/batches.ts';
import { prepared } from '../storage/prepared.ts';
import type { RealmRow, Schema } from '../storage/schema.ts';
import { onShards, shardKeyOf, type Shards } from '../storage/shards.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import type { Place, Realm } from './realm-rules.ts';
import { settingsSchema, type Settings } from './settings-rules.ts';

const selectSettings = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('realms').select('settings').where('id', '=', id),
);

export async function loadRealm(db: Reader, place: Place): Promise<Realm> {
  const [row] = (await selectSettings(db, { id: place.id })).rows;
  return { place, settings: settingsSchema.parse(JSON.parse(row?.settings ?? '{}')), isStored: row !== undefined };
}

export async function rememberRealm(tx: Transaction, { place, isStored }: Realm): Promise<void> {
  if (isStored) return;
  await tx
    .insertInto('realms')
    .values({ id: place.id, shard_key: place.isServer ? shardKeyOf(place.id) : null, settings: '{}', left_at: null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function saveSettings(tx: Transaction, realm: Realm, settings: Settings): Promise<void> {
  await rememberRealm(tx, realm);
  await tx
    .updateTable('realms')
    .set({ settings: JSON.stringify(settings) })
    .where('id', '=', realm.place.id)
    .execute();
}

export function serversOn(db: Reader, shards: Shards): Promise<Pick<RealmRow, 'id' | 'left_at'>[]> {
  return db.selectFrom('realms').select(['id', 'left_at']).where(onShards(shards)).execute();
}

/** Changes `left_at` in those of the servers that have the bot, or in those that it has left. */
export async function setLeftAt(
  tx: Transaction,
  ids: readonly string[],
  among: 'present' | 'left',
  leftAt: number | null,
): Promise<void> {
  await tx
    .updateTable('realms')
    .set({ left_at: leftAt })
    .where('id', 'in', ids)
    .where('left_at', among === 'present' ? 'is' : 'is not', null)
    .execute();
}

function leftBy(db: Reader, time: number): SelectQueryBuilder<Schema, 'realms', { id: string }> {
  return db.selectFrom('realms').select('id').where('left_at', '<=', time);
}

export async function serversLeftBy(db: Reader, time: number, shards: Shards, limit: number): Promise<string[]> {
  return (await leftBy(db, time).where(onShards(shards)).limit(limit).execute()).map(({ id }) => id);
}

export async function wasLeftBy(db: Reader, time: number, id: string): Promise<boolean> {
  return (await leftBy(db, time).where('id', '=', id).executeTakeFirst()) !== undefined;
}

export function deleteRealm(tx: Transaction, id: string): Promise<number> {
  return deleteBatch(tx, 'realms', ['id'], sql`id = ${id}`);
}
