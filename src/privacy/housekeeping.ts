import type { Context } from '../storage/context.ts';
import type { Shards } from '../storage/shards.ts';
import { prune } from './pruning.ts';
import { purgeLeftServers, reconcileServers } from './servers.ts';

/** Only connected shards know which servers still have the bot, so an outage deletes no server. */
export async function housekeep(
  context: Context,
  connected: Shards,
  hasBot: (serverId: string) => boolean,
): Promise<void> {
  await prune(context);
  if (connected.ids.length === 0) return;
  await reconcileServers(context, connected, hasBot);
  await purgeLeftServers(context, connected);
}
