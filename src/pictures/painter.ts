// Turns a picture's data (picture.ts) into a JPEG, or skips it when the bot is too busy, so that no reply waits.
// The drawing starts in canvas.ts. Import that file only dynamically: the graphics library is heavy, and must load
// with the first picture rather than at start-up.

import PQueue from 'p-queue';
import type { PictureCanvas } from './canvas.ts';
import type { Picture, PictureFile } from './picture.ts';

/** Node has four threads for work such as encoding. Pictures take at most three, and leave one for the rest. */
const PICTURES_AT_ONCE = 3;
/** Above this many picture requests a second, only one is drawn at a time, to leave CPU time for the replies. */
const RUSH_PER_SECOND = 20;

// Pictures use only their own fonts. Without this, the graphics library would load every font on the machine.
process.env.DISABLE_SYSTEM_FONTS_LOAD = '1';

export class Painter {
  readonly #idle: PictureCanvas[] = [];
  readonly #latestRequests: number[] = [];
  readonly #queue = new PQueue({ concurrency: PICTURES_AT_ONCE });

  /** Resolves at once with undefined when too many pictures are being drawn. The reply is then sent without one. */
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
    const earlier = this.#latestRequests.push(now) > RUSH_PER_SECOND ? this.#latestRequests.shift() : undefined;
    return earlier !== undefined && now - earlier < 1000 ? 1 : PICTURES_AT_ONCE;
  }
}
