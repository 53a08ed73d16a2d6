import PQueue from 'p-queue';
import type { PictureCanvas } from './canvas.ts';
import type { Picture, PictureFile } from './picture.ts';

/** Node has four threads for work such as encoding: pictures never queue for them, and leave one for the rest. */
const PICTURES_AT_ONCE = 3;
/** From this many a second, pictures would take the processor from the answers, so they go one at a time. */
const RUSH = 20;

// The graphics library would load every font of the machine, and pictures use only their own.
process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';

/** Paints a picture promptly or not at all. The graphics library loads with the first one, not at start-up. */
export class Painter {
  readonly #idle: PictureCanvas[] = [];
  readonly #latestRequests: number[] = [];
  readonly #queue = new PQueue({ concurrency: PICTURES_AT_ONCE });

  /** Resolves with nothing, at once, when pictures have fallen behind: the reply then goes without. */
  async paint(picture: Picture): Promise<PictureFile | undefined> {
    if (this.#queue.pending >= this.#allowedAtOnce()) return undefined;
    return this.#queue.add(async () => {
      const canvas = this.#idle.pop() ?? new (await import('./canvas.ts')).PictureCanvas();
      const file = await canvas.paint(picture);
      this.#idle.push(canvas);
      return file;
    });
  }

  #allowedAtOnce(): number {
    const now = performance.now();
    const earlier = this.#latestRequests.push(now) > RUSH ? this.#latestRequests.shift() : undefined;
    return earlier !== undefined && now - earlier < 1000 ? 1 : PICTURES_AT_ONCE;
  }
}
