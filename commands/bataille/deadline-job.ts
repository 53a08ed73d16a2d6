import type { Job, Task } from '../../src/jobs/job.ts';
import { enforceDeadline, extendDeadlines } from '../../src/war/tables/deadline-service.ts';
import { overdueTables } from '../../src/war/tables/deadline-store.ts';
import type { GameOptions } from '../../src/war/tables/table-context.ts';

export function deadlineJob(games: GameOptions): Job {
  return {
    name: 'table-deadlines',
    everyMs: 1000,
    atOnce: 4,
    afterOutage: (context) => extendDeadlines({ ...context, games }, context.shards),
    due: async ({ db, now, shards }, limit) =>
      (await overdueTables(db, now, shards, limit)).map((table): Task => ({
        id: table.id,
        run: (context) => enforceDeadline({ ...context, games }, table),
      })),
  };
}
