import { inBatches } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import { onShards, type Shards } from '../storage/shards.ts';
import type { Scope } from '../storage/store.ts';
import { DAY_MS } from '../time/calendar.ts';
import { deleteRealm } from './erasure.ts';

export const SERVER_RETENTION_DAYS = 30;

/** Starts the countdown for servers that removed the bot, or stops it for those that have it again. */
export function markServers({ write, now }: Context, ids: readonly string[], state: 'left' | 'present'): Promise<void> {
  return inBatches(ids, (batch) =>
    write(
      batch.map((id): Scope => `realm:${id}`),
      (tx) =>
        tx
          .updateTable('realms')
          .set({ left_at: state === 'left' ? now : null })
          .where('id', 'in', batch)
          .where('left_at', state === 'left' ? 'is' : 'is not', null)
          .execute(),
    ),
  );
}

/** Catches up on what happened while the bot was away. `present` includes servers in an outage. */
export async function reconcileServers(
  context: Context,
  shards: Shards,
  present: (id: string) => boolean,
): Promise<void> {
  const realms = await context.db.selectFrom('realms').select(['id', 'left_at']).where(onShards(shards)).execute();
  const mistaken = realms.filter(({ id, left_at }) => present(id) !== (left_at === null)).map(({ id }) => id);
  await markServers(context, mistaken.filter(present), 'present');
  await markServers(
    context,
    mistaken.filter((id) => !present(id)),
    'left',
  );
}

export async function purgeLeftServers({ db, write, now }: Context, shards: Shards): Promise<void> {
  const cutOff = now - SERVER_RETENTION_DAYS * DAY_MS;
  for (const { id } of await db
    .selectFrom('realms')
    .select('id')
    .where('left_at', '<=', cutOff)
    .where(onShards(shards))
    .execute()) {
    await write([`realm:${id}`], async (tx) => {
      const stillLeft = await tx
        .selectFrom('realms')
        .select('id')
        .where('id', '=', id)
        .where('left_at', '<=', cutOff)
        .executeTakeFirst();
      // A server can have the commands without the bot as a member: one whose members still spend and earn is in use.
      const inUse = await tx
        .selectFrom('ledger')
        .select('id')
        .where('realm_id', '=', id)
        .where('at', '>', cutOff)
        .where('reason', 'in', ['start', 'purchase', 'daily', 'stake'])
        .limit(1)
        .executeTakeFirst();
      if (stillLeft && !inUse) await deleteRealm(tx, id);
    });
  }
}
