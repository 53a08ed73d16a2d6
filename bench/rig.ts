import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { copyFile, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sql } from 'kysely';
import { LoopbackDiscord } from '../playground/discord/index.ts';
import { copyDatabase } from '../src/operations/copy.ts';
import { unbalancedPurses } from '../src/operations/purses.ts';
import { openStore, withStore } from '../src/storage/open.ts';
import { startPostgres } from '../test/support/postgres.ts';
import { startBotProcess, type BesaceProcess, type Settings } from '../test/support/process.ts';
import { populate, SERVER, type Population } from './population.ts';

export interface Usage {
  /** User and system time, on all threads. */
  readonly processorMs: number;
  /** Resident memory. */
  readonly megabytes: number;
}

/** A process under measure, and the Discord that it is connected to. */
export interface Subject {
  readonly discord: LoopbackDiscord;
  readonly pid: number;
  readonly startMs: number;
  usage(): Promise<Usage>;
}

export interface RigOptions {
  /** Inside the project, from where the build finds its dependencies. */
  readonly folder: string;
  readonly profile: boolean;
}

export interface Launch {
  readonly servers?: readonly string[];
  readonly env?: Settings;
  readonly nodeFlags?: readonly string[];
  /** Takes the warnings that were logged and the calls that Discord refused. Without it, one voids the run. */
  readonly onComplaint?: (complaint: string) => void;
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

type Use<Result> = (subject: Subject) => Promise<Result>;

function usageReader(child: BesaceProcess): () => Promise<Usage> {
  let readings = 0;
  return async () => {
    child.child.kill('SIGUSR2');
    const [, microseconds, bytes] = await child.printed(new RegExp(`usage ${++readings}: (\\d+) µs, (\\d+) bytes`));
    return { processorMs: Number(microseconds) / 1000, megabytes: Number(bytes) / 1e6 };
  };
}

function voidRun(complaint: string): never {
  throw new Error(`The run went wrong: ${complaint}`);
}

/** Builds the bot and the floor, and starts a fresh process for each run. */
export class Rig {
  readonly #options: RigOptions;

  constructor(options: RigOptions) {
    this.#options = options;
    mkdirSync(options.folder, { recursive: true });
    execFileSync('npx', ['tsc', '-p', 'bench/child', '--noCheck', '--outDir', this.#path('build')], {
      stdio: 'inherit',
    });
  }

  withFloor<Result>(use: Use<Result>, launch: Launch = {}): Promise<Result> {
    return this.#run('bench/child/floor.js', '', use, launch);
  }

  /** On a copy of the population's database. */
  async withBot<Result>(population: Population, use: Use<Result>, launch: Launch = {}): Promise<Result> {
    return this.withBotOn(await this.copyOf(population), use, launch);
  }

  async withBotOn<Result>(database: string, use: Use<Result>, launch: Launch = {}): Promise<Result> {
    const result = await this.#run('bin/besace.js', database, use, launch);
    const unbalanced = await withStore(openStore(database), ({ db }) => unbalancedPurses(db));
    if (unbalanced.length > 0) throw new Error(`${unbalanced.length} purses differ from their ledger`);
    return result;
  }

  /** A throwaway server that holds the population. */
  async withPostgres<Result>(population: Population, use: (server: Postgres) => Promise<Result>): Promise<Result> {
    const server = await startPostgres();
    try {
      await copyDatabase(await this.copyOf(population), server.url, () => {});
      await withStore(openStore(server.url), ({ db }) => sql`analyze`.execute(db));
      return await use(server);
    } finally {
      await server.remove();
    }
  }

  #path(...parts: string[]): string {
    return join(this.#options.folder, ...parts);
  }

  /** A SQLite file that holds the population, until the next call for it. */
  async copyOf(population: Population): Promise<string> {
    const original = this.#path(`${population.characters}.db`);
    const copy = this.#path(`${population.characters}-run.db`);
    for (const suffix of ['', '-wal', '-shm']) await rm(copy + suffix, { force: true });
    if (!existsSync(original)) await populate(copy, population).then(() => rename(copy, original));
    await copyFile(original, copy);
    // Otherwise the bot's first commits would wait for the copy to reach the disk.
    const file = await open(copy, 'r+');
    await file.sync().finally(() => file.close());
    return copy;
  }

  async #run<Result>(script: string, database: string, use: Use<Result>, launch: Launch): Promise<Result> {
    const { servers = [SERVER], nodeFlags = [], onComplaint = voidRun } = launch;
    const discord = await LoopbackDiscord.start({ guilds: servers });
    const probe = pathToFileURL(this.#path('build', 'bench/child/probe.js')).href;
    const profiling = this.#options.profile && database ? ['--cpu-prof', `--cpu-prof-dir=${this.#path()}`] : [];
    const command = [process.execPath, ...nodeFlags, ...profiling, '--import', probe, this.#path('build', script)];
    // No game is played for a member who is waiting for their turn in a long run.
    const env = { GAME_TIMEOUT_SECONDS: '3600', ...launch.env };
    const launchedAt = performance.now();
    const child = await startBotProcess(discord, database, { command, env }).catch(async (error: unknown) => {
      await discord.close();
      throw error;
    });
    try {
      const startMs = performance.now() - launchedAt;
      const result = await use({ discord, pid: child.child.pid ?? NaN, startMs, usage: usageReader(child) });
      for (const refusal of discord.refusals) onComplaint(refusal);
      for (const { level, msg, command: name, fault, outcome, error } of child.logs)
        if (level !== 'info') onComplaint(JSON.stringify({ msg, name, fault, outcome, error }));
      return result;
    } finally {
      await child.stop();
      await discord.close();
    }
  }
}
