// Reads a member's file in a child process, so that a huge or malformed file cannot stall or crash the bot.
// The bot calls `readInChild`. The program that it starts, one of bin/read-*.ts, calls `serveReading`.

import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readSync, rm } from 'node:fs';
import { lstat, readdir, unlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { constants, getPriority, setPriority, tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { FileRefusal } from './grid.ts';

/** How long a child may work without sending anything. */
const READ_TIME_LIMIT_MS = 30_000;
/** The limit on a child's total memory, including Node itself and the 64 MiB of dead buffers that V8 lets pile up. */
const READ_MEMORY_LIMIT = 200 * 1024 * 1024;
/** Keeps the heap small, so that V8 collects garbage before the child reaches READ_MEMORY_LIMIT. */
const HEAP_FLAGS = ['--max-old-space-size=64', '--max-semi-space-size=1'];
/** The only environment variables that a child gets, so that it never holds the bot's secrets. */
const INHERITED_VARIABLES = ['LD_LIBRARY_PATH', 'TMPDIR'];

const EXTENSION = extname(import.meta.url);
const FROM_SOURCES = EXTENSION === '.ts';
/** The build puts all of its code in dist/bin. */
const PROGRAMS = new URL(FROM_SOURCES ? '../../bin/' : './', import.meta.url);
/** The memory that tsx adds to a process, in development only. */
const COMPILER_MEMORY = FROM_SOURCES ? 60 * 2 ** 20 : 0;

interface ReadTask<Options> {
  /** A file of bin/ that calls `serveReading`, without its extension: `.js` once built, `.ts` in the sources. */
  readonly program: string;
  readonly filename: string;
  readonly bytes: Uint8Array;
  readonly options: Options;
  readonly timeLimitMs?: number;
}

type ReadAnswer<Result, Item> = { readonly kind: 'answered'; result: Result; items: Item[] } | FileRefusal;

/** What the bot sends to a child. The file's `size` bytes follow on its standard input. */
interface ReadRequest<Options> {
  readonly filename: string;
  readonly size: number;
  readonly options: Options;
  /** A temporary file that the child may write. It is removed whichever of the two processes is killed. */
  readonly scratchFile: string;
  readonly parentId: number;
  readonly memoryLimit: number;
}

/**
 * What a child sends back: that it has started, then items in batches small enough not to block the bot, then the rest
 * of its result, or that it threw.
 */
type ReadMessage<Result, Item> =
  'started' | { readonly batch: readonly Item[] } | { readonly result: Result } | 'threw';

// In the bot

export function scratchPath(): string {
  return join(tmpdir(), `besace-${randomUUID()}`);
}

/** Removes the scratch files left when a bot and its child were killed together. They hold a member's notes. */
async function removeAbandonedScratch(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    if (!/^besace-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/.test(name)) continue;
    const path = join(tmpdir(), name);
    // A newer one may be in use by another process.
    const found = await lstat(path).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > 2 * READ_TIME_LIMIT_MS) await unlink(path).catch(() => {});
  }
}

/** Call it from bulk work only: that queue runs one child at a time, which bounds the memory that they take. */
export async function readInChild<Options, Result, Item = never>(
  task: ReadTask<Options>,
): Promise<ReadAnswer<Result, Item>> {
  const { program, filename, bytes, options, timeLimitMs = READ_TIME_LIMIT_MS } = task;
  const child = startChild(program);
  void removeAbandonedScratch();
  const scratchFile = scratchPath();
  const items: Item[] = [];
  let answer: ReadAnswer<Result, Item> | undefined;
  let hasStarted = false;
  return new Promise((resolve) => {
    function finish(ending: ReadAnswer<Result, Item>): void {
      const first = (answer ??= ending);
      clearTimeout(timer);
      child.kill('SIGKILL');
      rm(scratchFile, { force: true }, () => resolve(first));
    }
    const timer = setTimeout(finish, timeLimitMs, { kind: 'refused', cause: 'tooSlow' });
    child.on('close', () => finish({ kind: 'refused', cause: hasStarted ? 'readerDied' : 'readerBroken' }));
    child.on('message', (message: ReadMessage<Result, Item>) => {
      if (message === 'threw') return finish({ kind: 'refused', cause: 'readerBroken' });
      if (message === 'started') hasStarted = true;
      else if ('batch' in message) items.push(...message.batch);
      else return finish({ kind: 'answered', result: message.result, items });
      // Each batch restarts the timer: on a busy host, the largest backup takes longer than the limit.
      timer.refresh();
    });
    // A process that could not start, or whose pipes broke, ends in `close` too.
    child.on('error', () => undefined);
    child.stdin?.on('error', () => undefined);
    if (child.pid === undefined) return;
    lowerPriority(child.pid);
    const memoryLimit = READ_MEMORY_LIMIT + COMPILER_MEMORY;
    const request: ReadRequest<Options> = {
      filename,
      size: bytes.length,
      options,
      scratchFile,
      parentId: process.pid,
      memoryLimit,
    };
    child.send(request);
    child.stdin?.end(bytes);
  });
}

function startChild(program: string): ChildProcess {
  const compiler = FROM_SOURCES ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href] : [];
  return fork(new URL(program + EXTENSION, PROGRAMS), {
    execArgv: [...HEAP_FLAGS, ...compiler],
    env: Object.fromEntries(INHERITED_VARIABLES.map((name) => [name, process.env[name]])),
    serialization: 'advanced',
    // Output is dropped, because what a crash prints may quote the member's text.
    stdio: ['pipe', 'ignore', 'ignore', 'ipc'],
  });
}

function lowerPriority(id: number): void {
  const { PRIORITY_BELOW_NORMAL, PRIORITY_LOW } = constants.priority;
  try {
    setPriority(id, Math.min(getPriority() + PRIORITY_BELOW_NORMAL, PRIORITY_LOW));
  } catch {
    // The process has died already, or the host forbids it: neither is a reason to refuse the file.
  }
}

// In the child

type ChildReader<Options, Result, Item> = (
  filename: string,
  bytes: Uint8Array,
  options: Options,
  scratchFile: string,
  emit: (batch: readonly Item[]) => Promise<unknown>,
) => Promise<Result>;

/**
 * Kills the child when it takes too much memory or when the bot is gone. It runs on its own thread because a reader may
 * never yield, and it measures the whole process because V8's heap limit does not count buffers.
 */
const WATCHDOG = `
  const { parentId, memoryLimit, scratchFile } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid === parentId && process.memoryUsage.rss() <= memoryLimit) return;
    require('node:fs').rm(scratchFile, () => process.kill(process.pid, 'SIGKILL'));
  }, 5);
`;

/** Reads one file and sends the result. The bot then kills the process. */
export function serveReading<Options, Result, Item = never>(read: ChildReader<Options, Result, Item>): void {
  const send = (message: ReadMessage<Result, Item>): Promise<unknown> =>
    new Promise((resolve) => process.send?.(message, resolve));

  async function serve(request: ReadRequest<Options>): Promise<void> {
    const { filename, size, options, scratchFile } = request;
    await send('started');
    new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: request });
    const result = await read(filename, readInput(size), options, scratchFile, (batch) => send({ batch }));
    await send({ result });
  }

  // `process.exit` waits for the watchdog, and can hang forever if that thread is still starting.
  const die = (): void => void process.kill(process.pid, 'SIGKILL');
  // A reader refuses a bad file by its result. Only a RangeError, for lack of memory or stack, is the file's doing.
  const fail = (error: unknown): void => (error instanceof RangeError ? die() : void send('threw').then(die));
  process.once('uncaughtException', fail);
  // If the bot is killed before it sends the request, there is no watchdog yet to notice.
  process.once('disconnect', die);
  process.once('message', (request: ReadRequest<Options>) => void serve(request).catch(fail));
}

/** Reads standard input straight into one buffer, because collecting a stream would hold the file twice. */
function readInput(size: number): Buffer {
  const bytes = Buffer.alloc(size);
  for (let at = 0; at < size;) {
    const count = readSync(0, bytes, at, size - at, null);
    if (count === 0) throw new Error('The file was cut short');
    at += count;
  }
  return bytes;
}
