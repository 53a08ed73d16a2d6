import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { openStore, withStore } from '../../src/storage/open.ts';
import type { Engine } from '../../src/storage/schema.ts';
import type { Transaction } from '../../src/storage/store.ts';
import { postgresIsInstalled } from '../../test/support/postgres.ts';
import { SCHOOL } from '../population.ts';
import type { Subject } from '../rig.ts';
import { repeated, type Plan, type Target } from '../scenario.ts';

export interface Trial<Run> {
  /** Adds to a school's database, before the bot starts. */
  readonly prepare: (tx: Transaction) => Promise<unknown>;
  readonly measure: (subject: Subject) => Promise<Run>;
}

const QUIET = { overMs: 250, processorMs: 15 };

/** A bot that starts goes through every card, to prune those of deleted entries. */
export async function untilQuiet(subject: Subject): Promise<void> {
  const before = await subject.usage();
  await sleep(QUIET.overMs);
  if ((await subject.usage()).processorMs - before.processorMs > QUIET.processorMs) await untilQuiet(subject);
}

/** One after the other, and on PostgreSQL only where it is installed. */
export async function eachEngine<Result>(work: (engine: Engine, name: string) => Promise<Result>): Promise<Result[]> {
  const onSqlite = await work('sqlite', 'SQLite');
  if (postgresIsInstalled) return [onSqlite, await work('postgres', 'PostgreSQL')];
  console.log('PostgreSQL is not installed, so it is not measured.\n');
  return [onSqlite];
}

export function runsOn<Run>(plan: Plan, engine: Engine, { prepare, measure }: Trial<Run>): Promise<Run[]> {
  const { rig } = plan;
  async function runOn(database: string): Promise<Run> {
    await withStore(openStore(database), async ({ db, write }) => {
      await write([], prepare, { bulk: true });
      // As autovacuum would have done long ago.
      if (engine === 'postgres') await sql`vacuum analyze`.execute(db);
    });
    return rig.withBotOn(database, (subject) => untilQuiet(subject).then(() => measure(subject)));
  }
  return repeated(plan, async () =>
    engine === 'sqlite' ? runOn(await rig.copyOf(SCHOOL)) : rig.withPostgres(SCHOOL, ({ url }) => runOn(url)),
  );
}

/** `report` prints one engine's figures, and gives those that have a target. */
export async function onBothEngines<Run>(
  plan: Plan,
  trial: Trial<Run>,
  report: (runs: readonly Run[], engine: string) => Target[],
): Promise<Target[]> {
  return (await eachEngine(async (engine, name) => report(await runsOn(plan, engine, trial), name))).flat();
}
