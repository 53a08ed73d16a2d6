import { createCanvas } from '@napi-rs/canvas';
import { drawClassic } from './classic.ts';
import { drawCurve } from './curve.ts';
import { drawDuel } from './duel.ts';
import type { Picture, PictureFile } from './picture.ts';
import { HEIGHT, WIDTH } from './style.ts';

/** JPEG encodes several times faster than PNG or WebP. */
const JPEG_QUALITY = 84;

/** A canvas that serves for one picture after another, so that memory does not wait on the garbage collector. */
export class Easel {
  readonly #canvas = createCanvas(WIDTH, HEIGHT);

  async paint(picture: Picture): Promise<PictureFile> {
    const pen = this.#canvas.getContext('2d');
    pen.reset();
    if (picture.kind === 'classic') drawClassic(pen, picture);
    else if (picture.kind === 'duel') drawDuel(pen, picture);
    else drawCurve(pen, picture);
    return { name: `${picture.kind}.jpg`, bytes: await this.#canvas.encode('jpeg', JPEG_QUALITY) };
  }
}
