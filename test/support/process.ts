// Runs the besace command in a real process. Scripts and the benchmark use this too.

import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { closeServer, listenOnLoopback, type LoopbackDiscord } from '../../playground/discord/index.ts';
import { SETTING_NAMES } from '../../src/core/config.ts';
import { withTimeout } from '../../src/core/time.ts';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
const bundle = process.env.BESACE_TEST_BUNDLE;

/** The sources as they are now, so that a test never runs an old build. Under vitest, `bundle.ts` has compiled them. */
export const FROM_SOURCE = bundle
  ? [process.execPath, join(bundle, 'dist', 'bin', 'besace.js')]
  : [process.execPath, '--import', tsx, inProject('bin/besace.ts')];
/** What a host runs, for measuring. Build first. */
export const FROM_BUILD = [process.execPath, inProject('dist/bin/besace.js')];

const OUTPUT_WAIT_MS = 45_000;

export type Settings = Record<string, string | undefined>;

export interface Launch {
  args?: string[];
  /** The only settings that it sees: none comes from this process's environment. */
  env?: Settings;
  /** By default an empty folder, removed when the process ends. */
  cwd?: string;
  command?: string[];
}

const running = new Set<BesaceProcess>();
process.once('exit', () => running.forEach((each) => void each.stop('SIGKILL')));

/** The `besace` executable, in a real process. */
export class BesaceProcess {
  stdout = '';
  stderr = '';
  /** The exit code, or null if a signal ended it. By then its output is whole. */
  readonly ended: Promise<number | null>;
  readonly child: ChildProcess;

  constructor({ args = [], env, cwd, command = FROM_SOURCE }: Launch = {}) {
    if (env?.DISCORD_TOKEN && !env.DISCORD_API_URL) throw new Error('A test must name its stand-in for Discord.');
    const folder = cwd ?? mkdtempSync(join(tmpdir(), 'besace-cwd-'));
    const inherited = Object.entries(process.env).filter(([name]) => !SETTING_NAMES.includes(name));
    this.child = spawn(command[0]!, [...command.slice(1), ...args], {
      cwd: folder,
      env: { ...Object.fromEntries(inherited), ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    running.add(this);
    this.ended = new Promise((resolve) => {
      this.child.on('close', (code) => {
        running.delete(this);
        if (!cwd) rmSync(folder, { recursive: true, force: true });
        resolve(code);
      });
    });
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  /** The bot's log so far. Throws if a line of it is not JSON. */
  get logs(): Record<string, unknown>[] {
    return this.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  /** Waits until it has printed this, and fails with its output if it ends first. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    const streams = [this.child.stdout, this.child.stderr];
    let look = () => {};
    const seen = new Promise<RegExpExecArray>((resolve, reject) => {
      look = () => {
        const match = pattern.exec(this.output);
        if (match) resolve(match);
      };
      look();
      for (const stream of streams) stream?.on('data', look);
      void this.ended.then((code) => reject(new Error(`it ended with ${code}`)));
    });
    try {
      return await withTimeout(OUTPUT_WAIT_MS, seen, new Error('it is still running'));
    } catch (error) {
      await this.stop('SIGKILL');
      throw new Error(`besace did not print ${pattern}, but:\n${this.output}`, { cause: error });
    } finally {
      for (const stream of streams) stream?.off('data', look);
    }
  }

  async ready(): Promise<this> {
    await this.printed(/ is ready\. .*\n/);
    return this;
  }

  /** SIGKILL is a crash. Harmless once it has ended. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.ended;
  }
}

/** Connects a bot to the loopback Discord, with no rate limit and no daily backup. */
export function settingsFor(discord: LoopbackDiscord, databaseUrl: string): Settings {
  return {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: databaseUrl,
    USER_ACTIONS_PER_MINUTE: '1000000000',
    DOUBLE_TAP_MS: '0',
    BACKUPS_KEPT: '0',
  };
}

/** Starts the bot and waits until it is ready. `env` adds to `settingsFor`. */
export function startBotProcess(discord: LoopbackDiscord, databaseUrl: string, launch: Launch = {}) {
  return new BesaceProcess({ ...launch, env: { ...settingsFor(discord, databaseUrl), ...launch.env } }).ready();
}

/** Runs a command that ends by itself, such as `doctor`. */
export async function runBesace(launch: Launch) {
  const besace = new BesaceProcess(launch);
  const code = await besace.ended;
  return { code, stdout: besace.stdout, stderr: besace.stderr, output: besace.output };
}

/** For `afterEach`. */
export async function killProcesses() {
  await Promise.all([...running].map((each) => each.stop('SIGKILL')));
}

export async function freePort() {
  const server = createServer();
  const port = await listenOnLoopback(server, 0);
  await closeServer(server);
  return port;
}
