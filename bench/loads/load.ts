import type { Gesture, LoopbackDiscord } from '../../playground/discord/index.ts';
import type { Database } from '../../src/storage/store.ts';
import type { Settings } from '../../test/support/process.ts';
import type { Evidence, Heard } from './witness.ts';

/** What a load acts with. */
export interface Stage {
  readonly discord: LoopbackDiscord;
  /** The benchmark's own connection. */
  readonly db: Database;
  /** Of the load's full size: 1, or 0.1 for the usual one. */
  readonly scale: number;
  /** One of the load's own requests, which must be served. */
  readonly ask: (gesture: Gesture, expected: string, evidence?: Evidence) => Promise<Heard>;
  /** Says what went wrong, without voiding the figures. */
  readonly fault: (what: string) => void;
  /** A figure that only this load has. */
  readonly note: (name: string, value: number) => void;
}

export interface PostgresStage extends Stage {
  readonly server: { freeze(): void; thaw(): void };
  /** The bot's, so far. */
  readonly roundTrips: () => number;
}

export interface Script {
  /** Played in order while the bystanders come, and measured one by one. */
  readonly phases: Readonly<Record<string, () => Promise<unknown>>>;
  /** Checks that would hold up the bystanders, who share the benchmark's process. */
  readonly afterwards?: () => void;
}

/** `prepare` comes before the bystanders, outside the measure. */
export type Load = { readonly name: string; readonly env?: Settings } & (
  | { readonly engine: 'sqlite'; prepare(stage: Stage): Promise<Script> }
  | { readonly engine: 'postgres'; prepare(stage: PostgresStage): Promise<Script> }
);
