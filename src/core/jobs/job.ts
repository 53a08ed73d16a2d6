import type { Context } from '../db/store.ts';
import type { DiscordApi } from '../discord/api.ts';
import type { Shards } from '../economy.ts';
import type { Logger } from '../log.ts';

export interface JobContext extends Context {
  /** Those of this process that are connected: a job acts on their servers only. */
  readonly shards: Shards;
  readonly api: DiscordApi;
  readonly log: Logger;
  /** Names this run of the bot, from its start to its stop. */
  readonly runId: string;
  /** Whether the bot is a member of a server on those shards, even one that is in an outage. */
  readonly hasBot: (serverId: string) => boolean;
  /** Aborted when the bot stops, which waits for the tasks under way. */
  readonly signal: AbortSignal;
}

/** Another process may have done it meanwhile, so `run` checks again under its lock. */
export interface Task {
  /** A task that fails backs off under this id. */
  readonly id: string;
  /** For a task that must start on time: listed a little ahead, it has its job asked again at that moment. */
  readonly notBefore?: number;
  readonly run: (context: JobContext) => Promise<unknown>;
}

/** Something that the bot does with nobody asking. */
export interface Job {
  readonly name: string;
  readonly everyMs: number;
  /** How many of its tasks may be under way; one by default. */
  readonly atOnce?: number;
  /** How many it starts each time that it looks; all by default. */
  readonly pace?: number;
  /** The most urgent first. */
  due(context: JobContext, limit: number): Promise<readonly Task[]>;
  /**
   * What it means that members could not reach the bot on `context.shards` for a while, a restart included:
   * nothing but doing late what was due, or something to do before any more of its tasks.
   */
  readonly afterOutage: 'catchUp' | ((context: JobContext) => Promise<void>);
  onStop?(context: JobContext): Promise<void>;
}

/** A job that always has the same one thing to do. */
export function periodic(name: string, everyMs: number, run: Task['run']): Job {
  return { name, everyMs, afterOutage: 'catchUp', due: async () => [{ id: name, run }] };
}
