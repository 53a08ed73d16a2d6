// What a host has around the bot: scratch folders, a Discord, a log, and databases that are old, new or damaged.

import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Migrator, sql } from 'kysely';
import { onTestFinished } from 'vitest';
import {
  closeServer,
  listenOnLoopback,
  LoopbackDiscord,
  type LoopbackOptions,
} from '../../playground/discord/index.ts';
import { ownCharacter } from '../../src/character/purse.ts';
import { readConfig } from '../../src/core/config.ts';
import { openStore, withStore } from '../../src/core/db/open.ts';
import type { Store } from '../../src/core/db/store.ts';
import { createLogger } from '../../src/core/log.ts';
import { Calendar } from '../../src/core/time.ts';
import { interactions } from '../../src/migrations/001-interactions.ts';
import { migrate } from '../../src/migrations/index.ts';
import { openDatabase } from '../../src/operations/database.ts';
import { openAsIs } from '../../src/operations/inspection.ts';
import { freshDatabase } from './database.ts';
import { killProcesses, type Settings } from './process.ts';

const SERVER = { id: '209715200000000000', isServer: true };

/** Removed when the test ends, after the processes that it left. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'besace-'));
  onTestFinished(async () => {
    await killProcesses();
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

export const scratchFile = (name = 'besace.db') => join(scratchFolder(), name);

/** On PostgreSQL under `npm run test:postgres`. */
export async function emptyDatabase() {
  const database = await freshDatabase();
  onTestFinished(() => killProcesses().then(() => database.remove()));
  return database.url;
}

export async function startDiscord(options?: LoopbackOptions) {
  const discord = await LoopbackDiscord.start(options);
  discord.sendsDate = false;
  onTestFinished(() => killProcesses().then(() => discord.close()));
  return discord;
}

/** A port that is taken, by a server that hangs up on everyone. */
export async function rudePort() {
  const server = createServer().on('connection', (socket) => socket.destroy());
  onTestFinished(() => closeServer(server));
  return listenOnLoopback(server, 0);
}

export function recordedLog() {
  const lines: Record<string, unknown>[] = [];
  return { lines, log: createLogger('debug', { write: (line) => void lines.push(JSON.parse(line)) }) };
}

/** Opens a database as the bot does when it starts. */
export function start(url: string, settings: Settings = {}, log = recordedLog().log) {
  return openDatabase(readConfig({ DATABASE_URL: url, ...settings }), log);
}

export function addCharacter({ reader: db, write }: Store, name: string) {
  return ownCharacter({ db, write, now: Date.now(), calendar: new Calendar('UTC') }, SERVER, { id: name, name });
}

/** A database of this release, with a character of 20 po for each name. */
export async function databaseWith(names: string[], url = scratchFile()) {
  await withStore(openStore(url), async (store) => {
    await migrate(store);
    for (const name of names) await addCharacter(store, name);
  });
  return url;
}

/** A database as a release with only the first migration left it. */
export async function olderDatabase(url = scratchFile()) {
  await withStore(openStore(url), async ({ db, engine }) => {
    const getMigrations = async () => ({ '001-interactions': { up: (tx) => interactions(tx, engine, 'UTC') } });
    await new Migrator({ db, provider: { getMigrations } }).migrateToLatest();
    await db.insertInto('handled_interactions').values({ id: 'earlier', at: Date.now() }).execute();
  });
  return url;
}

export async function newerDatabase(url = scratchFile()) {
  await databaseWith(['Alice'], url);
  await query(url, `insert into kysely_migration values ('999-future', '2999-01-01T00:00:00.000Z')`);
  return url;
}

export async function query(url: string, statement: string) {
  const { rows } = await withStore(openAsIs(url), ({ db }) => sql.raw<Record<string, unknown>>(statement).execute(db));
  return rows;
}

export async function namesIn(url: string) {
  return (await query(url, 'select name from characters order by name')).map(({ name }) => name);
}

/** Overwrites the first page of a table or an index, as a failing disk would. */
export async function damage(path: string, table = 'characters') {
  const [page] = await query(path, `select rootpage from sqlite_master where name = '${table}'`);
  const size = readFileSync(path).readUInt16BE(16);
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(size, 0xa5), 0, size, (Number(page!.rootpage) - 1) * size);
  closeSync(file);
}
