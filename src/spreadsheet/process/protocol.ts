import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What the bot tells a reading process. The file's `size` bytes follow on its standard input. */
export interface ReadRequest<Options> {
  readonly filename: string;
  readonly size: number;
  readonly options: Options;
  /** Where it may write. The file is removed however the process ends. */
  readonly scratchFile: string;
  readonly parentId: number;
  readonly memoryLimit: number;
}

/** What it answers: any number of batches, each quick to receive, then the rest of its result. */
export type ReadMessage<Result, Item> = { readonly batch: readonly Item[] } | { readonly result: Result };

export function scratchPath(): string {
  return join(tmpdir(), `besace-${randomUUID()}`);
}
