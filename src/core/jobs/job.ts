// A job is something that the bot does on a timer. It says how often to look, which tasks are due, and what to do after
// an outage. A feature lists it under `jobs`, and scheduler.ts runs it.

import { sql, type RawBuilder } from 'kysely';
import type { Context } from '../db/store.ts';
import type { DiscordApi } from '../discord/api.ts';
import type { Shards } from '../economy.ts';
import type { Logger } from '../log.ts';

export interface Job {
  readonly name: string;
  readonly everyMs: number;
  /** How many of its tasks may run at once. One by default. */
  readonly atOnce?: number;
  /** Its tasks may wait long for Discord. One that does stops counting towards `atOnce`, and holds only its lane. */
  readonly callsDiscord?: boolean;
  /** How many tasks it may start at each poll. All of them by default. */
  readonly pace?: number;
  /** Lists the tasks that are due, the most urgent first. With lanes, order them by `turnInLane`. */
  due(context: JobContext, limit: number): Promise<readonly Task[]>;
  /**
   * An outage is any time in which members could not be served: a restart, a gateway disconnection, a frozen process,
   * or a database that failed or was too slow. With 'catchUp', overdue tasks simply run late. If this is a function, it
   * runs before any more tasks, for the shards in `context.shards`: to extend members' timers, for example.
   */
  readonly afterOutage: 'catchUp' | ((context: JobContext) => Promise<void>);
  onStop?(context: JobContext): Promise<void>;
}

/** One piece of a job's work. Two processes can overlap, so `run` checks under its lock that it is still due. */
export interface Task {
  /** The scheduler uses it to back off a task that fails, and not to start one that is running. */
  readonly id: string;
  /** Tasks of one lane, such as a server or a channel, run one at a time. Lanes take turns. */
  readonly lane?: string;
  /** For a task that must start on time. List it a little early, and the job is polled again at this time. */
  readonly notBefore?: number;
  readonly run: (context: JobContext) => Promise<unknown>;
}

export interface JobContext extends Context {
  /** This process's connected shards. A job acts only on their servers. */
  readonly shards: Shards;
  /** Its calls have a time limit: see `inBackground`. */
  readonly api: DiscordApi;
  readonly log: Logger;
  /** Identifies this run of the bot, from its start to its stop. */
  readonly runId: string;
  /** Whether the bot is in a server on those shards, even one that Discord reports as unavailable. */
  readonly hasBot: (serverId: string) => boolean;
  /** Aborted when the bot is stopping. It waits for the tasks under way, so a long one should end early. */
  readonly signal: AbortSignal;
}

/** Numbers each lane's rows from 1. Ordered by it, a `due` query lists every lane before any lane's second row. */
export function turnInLane(lane: RawBuilder<unknown>, order: RawBuilder<unknown>): RawBuilder<number> {
  return sql<number>`row_number() over (partition by ${lane} order by ${order})`;
}

/** A job that always has the same one thing to do. */
export function periodicJob(name: string, everyMs: number, run: Task['run']): Job {
  return { name, everyMs, afterOutage: 'catchUp', due: async () => [{ id: name, run }] };
}
