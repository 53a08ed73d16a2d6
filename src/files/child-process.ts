import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readSync, rm } from 'node:fs';
import { createRequire } from 'node:module';
import { constants, getPriority, setPriority, tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { READ_MEMORY_LIMIT, READ_TIME_LIMIT_MS, type FileRefusal } from './grid.ts';

/** What the bot tells a reading process. The file's `size` bytes follow on its standard input. */
interface ReadRequest<Options> {
  readonly filename: string;
  readonly size: number;
  readonly options: Options;
  /** Where it may write. The file is removed however the process ends. */
  readonly scratchFile: string;
  readonly parentId: number;
  readonly memoryLimit: number;
}

/** What it answers: any number of batches, each quick to receive, then the rest of its result. */
type ReadMessage<Result, Item> = { readonly batch: readonly Item[] } | { readonly result: Result };

export function scratchPath(): string {
  return join(tmpdir(), `besace-${randomUUID()}`);
}

interface ReadTask<Options> {
  /** A module that calls `serveReading`, without its extension: `.js` once built, `.ts` in the sources. */
  readonly script: URL;
  readonly filename: string;
  readonly bytes: Uint8Array;
  readonly options: Options;
  readonly timeLimitMs?: number;
}

type ReadAnswer<Result, Item> = { readonly kind: 'answered'; result: Result; items: Item[] } | FileRefusal;

const EXTENSION = extname(import.meta.url);
const FROM_SOURCES = EXTENSION === '.ts';
/** What tsx adds to a process, in development only. */
const COMPILER_MEMORY = FROM_SOURCES ? 60 * 2 ** 20 : 0;
/** Well under the memory limit, so that garbage is collected before it counts. */
const HEAP_FLAGS = ['--max-old-space-size=64', '--max-semi-space-size=1'];
const INHERITED = ['LD_LIBRARY_PATH', 'TMPDIR'];

/**
 * Reads a member's file where it cannot stall or kill the bot.
 * Call it from bulk work, whose queue runs one reader at a time and so bounds their memory.
 */
export async function readInChild<Options, Result, Item = never>(
  task: ReadTask<Options>,
): Promise<ReadAnswer<Result, Item>> {
  const { script, filename, bytes, options, timeLimitMs = READ_TIME_LIMIT_MS } = task;
  const child = start(script);
  const scratchFile = scratchPath();
  const items: Item[] = [];
  let answer: ReadAnswer<Result, Item> | undefined;
  const finish = (ending: ReadAnswer<Result, Item>): void => {
    answer ??= ending;
    child.kill('SIGKILL');
  };
  const timer = setTimeout(finish, timeLimitMs, { kind: 'refused', cause: 'tooSlow' });
  return new Promise((resolve) => {
    child.on('close', () => {
      clearTimeout(timer);
      rm(scratchFile, { force: true }, () => resolve(answer ?? { kind: 'refused', cause: 'readerDied' }));
    });
    child.on('message', (message: ReadMessage<Result, Item>) => {
      if (!('batch' in message)) return finish({ kind: 'answered', result: message.result, items });
      items.push(...message.batch);
      // On a busy host the largest backup takes longer than the limit, and its own limits bound its batches.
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

function start(script: URL): ChildProcess {
  const compiler = FROM_SOURCES ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href] : [];
  return fork(new URL(script.href + EXTENSION), {
    execArgv: [...HEAP_FLAGS, ...compiler],
    env: Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    serialization: 'advanced',
    // What a crash prints may quote the member's text.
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

type Reader<Options, Result, Item> = (
  filename: string,
  bytes: Uint8Array,
  options: Options,
  scratchFile: string,
  emit: (batch: readonly Item[]) => Promise<unknown>,
) => Promise<Result>;

// On a thread of its own, since a reader may never yield. V8's own limit would miss buffers.
const WATCHDOG = `
  const { parentId, memoryLimit, scratchFile } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid === parentId && process.memoryUsage.rss() <= memoryLimit) return;
    require('node:fs').rm(scratchFile, () => process.kill(process.pid, 'SIGKILL'));
  }, 5);
`;

/** The whole life of a process that `readInChild` starts: it reads one file, answers, and is killed. */
export function serveReading<Options, Result, Item = never>(read: Reader<Options, Result, Item>): void {
  const send = (message: ReadMessage<Result, Item>): Promise<unknown> =>
    new Promise((resolve) => process.send?.(message, resolve));

  async function serve(request: ReadRequest<Options>): Promise<void> {
    const { filename, size, options, scratchFile } = request;
    new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: request });
    const result = await read(filename, readInput(size), options, scratchFile, (batch) => send({ batch }));
    await send({ result });
  }

  // An orderly exit waits for the watchdog, and can hang for good while that is still starting.
  const die = (): void => void process.kill(process.pid, 'SIGKILL');
  process.once('uncaughtException', die);
  // The watchdog starts with the request, which a bot that is killed never sends.
  process.once('disconnect', die);
  process.once('message', (request: ReadRequest<Options>) => void serve(request).catch(die));
}

/** Into one buffer: gathering a stream would hold the file twice. */
function readInput(size: number): Buffer {
  const bytes = Buffer.alloc(size);
  for (let at = 0; at < size;) {
    const count = readSync(0, bytes, at, size - at, null);
    if (count === 0) throw new Error('The file was cut short');
    at += count;
  }
  return bytes;
}
