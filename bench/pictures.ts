import { Painter } from '../src/pictures/painter.ts';
import type { Picture } from '../src/pictures/picture.ts';
import { sampleClassic, sampleCurve, sampleDuel } from './pictures-samples.ts';

export interface PictureCost {
  readonly kind: string;
  /** Mean time for which one picture keeps the event loop busy. */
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
    const [loopBefore, processorBefore] = [performance.eventLoopUtilization(), process.cpuUsage()];
    const bytes = await paintAll(painter, pictures);
    const { active, idle } = performance.eventLoopUtilization(loopBefore);
    const { user, system } = process.cpuUsage(processorBefore);
    const processorMs = (user + system) / 1000 / count;
    costs.push({ kind, mainThreadMs: active / count, processorMs, waitMs: (active + idle) / count, bytes });
  }
  painter.close();
  return costs;
}

/** Returns the size of the largest. */
async function paintAll(painter: Painter, pictures: readonly Picture[]): Promise<number> {
  let largest = 0;
  for (const picture of pictures) {
    const file = await painter.paint(picture);
    if (!file) throw new Error('An idle painter dropped a picture');
    largest = Math.max(largest, file.bytes.length);
  }
  return largest;
}
