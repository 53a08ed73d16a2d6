import type { Job, Task } from '../src/jobs/job.ts';
import type { DomainData } from '../src/privacy/domain-data.ts';
import { eraseRealm, finishErasures } from '../src/privacy/erasure-service.ts';
import { expiredServers, hasExpired, reconcileServers } from '../src/servers/presence-service.ts';
import { HOUR_MS } from '../src/time/calendar.ts';

/** Each domain prunes its own. This also finishes an erasure that a crash cut short. */
export function pruningJob(domains: readonly DomainData[]): Job {
  return {
    name: 'pruning',
    everyMs: HOUR_MS,
    afterOutage: 'catchUp',
    due: async () => [
      ...domains.map((domain): Task => ({
        id: [...(domain.personalTables ?? []), ...(domain.impersonalTables ?? [])].join(),
        run: async (context) => domain.prune?.(context),
      })),
      { id: 'erasures', run: (context) => finishErasures(context, domains) },
    ],
  };
}

/** Only connected shards know which servers still have the bot, so a cut of the gateway marks none as left. */
export function expiredServersJob(domains: readonly DomainData[]): Job {
  return {
    name: 'expired-servers',
    everyMs: HOUR_MS,
    afterOutage: 'catchUp',
    async due(context, limit) {
      await reconcileServers(context, context.shards, context.hasBot);
      return (await expiredServers(context, context.shards, limit)).map((id): Task => ({
        id,
        run: (later) => eraseRealm(later, domains, id, (db) => hasExpired(db, later.now, id)),
      }));
    },
  };
}
