// Starts the processes under measure, Besace and a bare discord.js bot, each with its own loopback Discord.
// Nothing is loaded into them: their processor time and memory are read from outside, in Linux's /proc.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { copyFile, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { sql } from 'kysely';
import { LoopbackDiscord } from '../playground/discord/index.ts';
import { openStore, withStore } from '../src/core/db/open.ts';
import { copyDatabase } from '../src/operations/copy.ts';
import { unbalancedPurses } from '../src/operations/inspection.ts';
import { startPostgres } from '../test/support/postgres.ts';
import { FROM_BUILD, startBotProcess } from '../test/support/process.ts';
import { Member, OTHER_SERVER, SERVER } from './members.ts';
import { sendFlatOut } from './timing.ts';

/** On the project's disk: a temporary folder may be in memory, where a commit costs nothing. */
export const FOLDER = join(import.meta.dirname, '../data/bench');
const POPULATED = join(FOLDER, 'populated.db');
const BARE_BOT = join(FOLDER, 'bare-bot.js');
const MS_PER_TICK = 10;

export interface Bot {
  readonly discord: LoopbackDiscord;
  readonly pid: number;
  /** Its DATABASE_URL. */
  readonly database: string;
  /** From its launch to its ready line. */
  readonly startMs: number;
}

type Use<Result> = (bot: Bot) => Promise<Result>;

/** Compiles the bare bot, and has `members` members fill the database that every scenario copies. */
export async function prepare(members: number): Promise<void> {
  const clean = (): void => rmSync(FOLDER, { recursive: true, force: true });
  clean();
  process.on('exit', clean);
  mkdirSync(FOLDER, { recursive: true });
  buildSync({ entryPoints: [join(import.meta.dirname, 'bare-bot.ts')], outfile: BARE_BOT });
  await withBesaceOn(POPULATED, ({ discord }) =>
    sendFlatOut((number) => new Member(discord, number).signUp(), members, 8),
  );
}

export function withBareBot<Result>(use: Use<Result>): Promise<Result> {
  return withProcess([process.execPath, BARE_BOT], '', use);
}

/** On SQLite, with a new copy of the populated database. */
export async function withBesace<Result>(use: Use<Result>): Promise<Result> {
  const copy = join(FOLDER, 'copy.db');
  for (const suffix of ['-wal', '-shm']) await rm(copy + suffix, { force: true });
  await copyFile(POPULATED, copy);
  // Otherwise the bot's first commits would wait for the copy to reach the disk.
  const file = await open(copy, 'r+');
  await file.sync().finally(() => file.close());
  return withBesaceOn(copy, use);
}

/** On a throwaway PostgreSQL server that holds the same data. */
export async function withBesaceOnPostgres<Result>(use: Use<Result>): Promise<Result> {
  const server = await startPostgres();
  try {
    await copyDatabase(POPULATED, server.url, () => {});
    await withStore(openStore(server.url), ({ db }) => sql`analyze`.execute(db));
    return await withBesaceOn(server.url, use);
  } finally {
    await server.remove();
  }
}

async function withBesaceOn<Result>(database: string, use: Use<Result>): Promise<Result> {
  const result = await withProcess(FROM_BUILD, database, use);
  const unbalanced = await withStore(openStore(database), ({ db }) => unbalancedPurses(db));
  if (unbalanced.length > 0) throw new Error(`${unbalanced.length} purses differ from their ledger`);
  return result;
}

/** Throws if the bot logged a warning, or if Discord refused one of its calls. */
async function withProcess<Result>(command: string[], database: string, use: Use<Result>): Promise<Result> {
  const discord = await LoopbackDiscord.start({ guilds: [SERVER, OTHER_SERVER] });
  try {
    const launchedAt = performance.now();
    // Besides these settings, `startBotProcess` lifts the rate limit and the guard against double taps.
    const running = await startBotProcess(discord, database, { command, env: { GAME_TIMEOUT_SECONDS: '3600' } });
    try {
      const result = await use({
        discord,
        database,
        pid: running.child.pid ?? NaN,
        startMs: performance.now() - launchedAt,
      });
      const complaints = [...discord.refusals, ...running.logs.filter(({ level }) => level !== 'info')];
      if (complaints.length > 0) throw new Error(`The run went wrong: ${JSON.stringify(complaints.slice(0, 3))}`);
      return result;
    } finally {
      await running.stop();
    }
  } finally {
    await discord.close();
  }
}

/** User and system time so far, on all threads and in the children that have ended. */
export function readProcessorMs({ pid }: Bot): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return MS_PER_TICK * fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
}

/** Resident memory in millions of bytes, with the child processes that read files. */
export function readMegabytes({ pid }: Bot): number {
  const children = readProc(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  // Between fork and exec, a child shows its parent's memory as its own.
  const started = children.filter((child) => readProc(child, 'cmdline') !== readProc(pid, 'cmdline'));
  const kibibytes = [pid, ...started].map((each) =>
    Number(/^VmRSS:\s+(\d+)/m.exec(readProc(each, 'status'))?.[1] ?? 0),
  );
  return (1024 * kibibytes.reduce((sum, each) => sum + each)) / 1e6;
}

/** Empty for a process that has ended, as a child may at any moment. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
