import type { Logger } from '../../src/operations/log.ts';
import { storageFaultOf } from '../../src/storage/faults.ts';
import type { Shards } from '../../src/storage/shards.ts';
import { enforceDeadline, overdueTables, restartClocks } from '../../src/war/tables/deadlines.ts';
import type { TableContext } from '../../src/war/tables/table.ts';

const DEADLINES_PER_SWEEP = 200;
/** A longer silence means that the machine was asleep, or the process frozen. */
const LONGEST_PAUSE_MS = 30_000;

/** Enforces deadlines, but only over time during which members could have played. */
export class Timekeeper {
  readonly #log: Logger;
  #watched: readonly number[] = [];
  #watchedAt = 0;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** `shards` are those connected right now. */
  async sweep(context: TableContext, shards: Shards): Promise<void> {
    const watched = Date.now() - this.#watchedAt < LONGEST_PAUSE_MS ? this.#watched : [];
    const returning = shards.ids.filter((id) => !watched.includes(id));
    // If this sweep fails, members' moves are failing too, and the next one restarts every clock.
    this.#watched = [];
    if (returning.length > 0) await restartClocks(context, { ...shards, ids: returning });
    if (shards.ids.length > 0) await this.#enforce(context, shards);
    this.#watched = shards.ids;
    this.#watchedAt = Date.now();
  }

  async #enforce(context: TableContext, shards: Shards): Promise<void> {
    for (const table of await overdueTables(context.db, context.now, shards, DEADLINES_PER_SWEEP)) {
      await enforceDeadline(context, table).catch((error: unknown) => {
        if (storageFaultOf(error)) throw error;
        this.#log.error({ error, table: table.id }, 'deadline not enforced');
      });
    }
  }
}
