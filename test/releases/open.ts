// Starts today's bot on the database and the messages that a release left, as record.ts saved them.

import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Migrator, sql } from 'kysely';
import { expect, onTestFinished } from 'vitest';
import { Permission, type Message } from '../../playground/discord/index.ts';
import { openStore, withStore } from '../../src/core/db/open.ts';
import { engineOf } from '../../src/core/db/store.ts';
import { MIGRATIONS } from '../../src/migrations/index.ts';
import { emptyDatabase, query, scratchFile } from '../support/host.ts';
import { startWorld, type World } from '../support/world.ts';

export const GUILD = '700000000000000001';

export const CHAMPION = '600000000000000001';

/** The same members, when a release is recorded and when it is opened. */
export function castOf(world: World) {
  return {
    alice: world.member('Alice', { id: '800000000000000001', manager: true, appPermissions: Permission.viewChannel }),
    bob: world.member('Bob', { id: '800000000000000002', appPermissions: Permission.viewChannel }),
    eve: world.member('Eve', { id: '800000000000000003' }),
    hana: world.member('Hana', { id: '800000000000000004' }),
    ines: world.member('Inès', { id: '800000000000000005' }),
    jo: world.member('Jo', { id: '800000000000000006' }),
  };
}

/** The database that a release left: its file or, under `npm run test:postgres`, the same rows in that release's schema. */
export async function releasedDatabase(version: string) {
  const [url, file] = [await emptyDatabase(), scratchFile()];
  const recorded = join(import.meta.dirname, version, 'besace.db');
  copyFileSync(recorded, engineOf(url) === 'sqlite' ? url : file);
  if (engineOf(url) === 'sqlite') return url;

  await withStore(openStore(url), async ({ db }) => {
    const applied = await query(file, 'select name from kysely_migration');
    const migrations = applied.map(({ name }) => [name, { up: (tx) => MIGRATIONS[name]!(tx, 'postgres', 'UTC') }]);
    await new Migrator({
      db,
      provider: { getMigrations: async () => Object.fromEntries(migrations) },
    }).migrateToLatest();
    await sql`delete from secrets`.execute(db);
    for (const { name } of await db.introspection.getTables()) {
      const rows = await query(file, `select * from ${name}`);
      if (rows.length > 0) await db.withTables<Record<string, object>>().insertInto(name).values(rows).execute();
    }
  });
  return url;
}

/** Today's bot, on that release's database, in a channel that still shows that release's messages. */
export async function openRelease(
  version: string,
  damage?: string | string[],
  { faulty = damage !== undefined, settings = {} } = {},
) {
  const record = JSON.parse(readFileSync(join(import.meta.dirname, version, 'discord.json'), 'utf8'));
  const databaseUrl = await releasedDatabase(version);
  for (const change of [damage ?? []].flat()) await query(databaseUrl, change);
  const messages: Record<string, Message> = record.messages;
  const world = await startWorld({
    faulty: true,
    guilds: [GUILD],
    databaseUrl,
    settings,
    messages: Object.values(messages),
  });
  // The upgrade redraws the games under way. This Discord never issued their tokens, and takes no picture in their channel.
  await world.pass(0);
  const refusedAtStart = world.discord.refusals.length;
  onTestFinished(() => {
    if (faulty) return;
    expect(world.discord.refusals.slice(refusedAtStart)).toEqual([]);
    expect(world.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
  const shown = (name: string) => world.discord.messages.get(messages[name]!.id)!;
  return { world, record, shown, ...castOf(world) };
}
