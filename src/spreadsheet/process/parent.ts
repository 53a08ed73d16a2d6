import { fork, type ChildProcess } from 'node:child_process';
import { rm } from 'node:fs';
import { createRequire } from 'node:module';
import { constants, getPriority, setPriority } from 'node:os';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { READ_MEMORY_LIMIT, READ_TIME_LIMIT_MS } from '../../limits/spreadsheet.ts';
import type { FileRefusal } from '../refusal.ts';
import { scratchPath, type ReadMessage, type ReadRequest } from './protocol.ts';

export interface ReadTask<Options> {
  /** A module that calls `serveReading`, without its extension: `.js` once built, `.ts` in the sources. */
  readonly script: URL;
  readonly filename: string;
  readonly bytes: Uint8Array;
  readonly options: Options;
  readonly timeLimitMs?: number;
}

export type ReadAnswer<Result, Item> = { readonly kind: 'answered'; result: Result; items: Item[] } | FileRefusal;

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
