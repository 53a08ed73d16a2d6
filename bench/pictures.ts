import { readFileSync } from 'node:fs';
import { Painter } from '../src/pictures/painter.ts';
import type { Picture } from '../src/pictures/picture.ts';
import { sampleClassic, sampleCurve, sampleDuel } from './pictures-samples.ts';

export interface PictureCost {
  readonly kind: string;
  /** Mean processor time, on the main thread. */
  readonly mainThreadMs: number;
  /** Mean processor time, on all threads. */
  readonly processorMs: number;
  /** Mean time until the picture is ready. */
  readonly waitMs: number;
  /** Of the largest picture. */
  readonly bytes: number;
}

const KINDS: Readonly<Record<string, (seed: number) => Picture>> = {
  'classic trick': (seed) => sampleClassic(seed),
  'classic trick, one bataille': (seed) => sampleClassic(seed, 3),
  'classic trick, two batailles': (seed) => sampleClassic(seed, 5),
  'classic trick, twelve batailles': (seed) => sampleClassic(seed, 25),
  duel: sampleDuel,
  'curve, 300 tricks': (seed) => sampleCurve(seed, 300),
  'curve, 1,000 tricks': (seed) => sampleCurve(seed, 1000),
};

/** Paints `count` different pictures of each kind, one at a time, after a first pass that fills the sprite cache. */
export async function measurePictures(count = 100): Promise<PictureCost[]> {
  const painter = new Painter();
  const costs: PictureCost[] = [];
  for (const [kind, sample] of Object.entries(KINDS)) {
    const pictures = Array.from({ length: count }, (_, seed) => sample(seed));
    await paintAll(painter, pictures);
    costs.push({ kind, ...(await paintAll(painter, pictures)) });
  }
  return costs;
}

async function paintAll(painter: Painter, pictures: readonly Picture[]): Promise<Omit<PictureCost, 'kind'>> {
  const before = { mainThread: mainThreadMs(), processor: process.cpuUsage(), clock: performance.now() };
  let bytes = 0;
  for (const picture of pictures) {
    const file = await painter.paint(picture);
    if (!file) throw new Error('An idle painter dropped a picture');
    bytes = Math.max(bytes, file.bytes.length);
  }
  const { user, system } = process.cpuUsage(before.processor);
  return {
    mainThreadMs: (mainThreadMs() - before.mainThread) / pictures.length,
    processorMs: (user + system) / 1000 / pictures.length,
    waitMs: (performance.now() - before.clock) / pictures.length,
    bytes,
  };
}

/** Linux counts a thread's processor time. Elsewhere, the event loop's busy time also counts waiting for a core. */
function mainThreadMs(): number {
  if (process.platform !== 'linux') return performance.eventLoopUtilization().active;
  return Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;
}
