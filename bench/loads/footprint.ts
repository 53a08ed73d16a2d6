import { readFileSync, statSync } from 'node:fs';
import { childrenOf } from '../../test/support/family.ts';

const SAMPLE_EVERY_MS = 10;

/** A process's highest resident size with its children's, and its database's highest size, in millions of bytes. */
export interface Footprint {
  readonly seconds: number;
  readonly memory: number;
  readonly disk: number;
}

function about(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // A child may end at any moment.
    return '';
  }
}

function residentBytes(pid: number): number {
  // Between fork and exec, a child shows its parent's memory as its own.
  const children = childrenOf(pid).filter((child) => about(child, 'cmdline') !== about(pid, 'cmdline'));
  const kibibytes = [pid, ...children].map((each) => Number(/^VmRSS:\s+(\d+)/m.exec(about(each, 'status'))?.[1] ?? 0));
  return 1024 * kibibytes.reduce((sum, each) => sum + each);
}

function diskBytes(files: readonly string[]): number {
  return files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
}

/** Samples from outside, since a process that is stalled cannot report on itself. */
export async function footprintOf(
  pid: number,
  files: readonly string[],
  work: () => Promise<unknown>,
): Promise<Footprint> {
  const peaks = { memory: 0, disk: 0 };
  const sample = (): void => {
    if (!about(pid, 'status')) return;
    peaks.memory = Math.max(peaks.memory, residentBytes(pid) / 1e6);
    peaks.disk = Math.max(peaks.disk, diskBytes(files) / 1e6);
  };
  const start = performance.now();
  const sampling = setInterval(sample, SAMPLE_EVERY_MS);
  await work().finally(() => clearInterval(sampling));
  if (!about(pid, 'status')) throw new Error('The bot has died');
  sample();
  return { seconds: (performance.now() - start) / 1000, ...peaks };
}
