import { readSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { ReadMessage, ReadRequest } from './protocol.ts';

export type Reader<Options, Result, Item> = (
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
