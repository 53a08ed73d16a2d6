// Draws a picture of any kind and encodes it. games.ts draws the card games, and charts.ts everything else.

import { createCanvas } from '@napi-rs/canvas';
import { bracketLayout, drawBracket, drawPodium, drawStudy } from './charts.ts';
import { HEIGHT, WIDTH } from './drawing.ts';
import { drawClassic, drawCurve, drawDuel } from './games.ts';
import type { Picture, PictureFile } from './picture.ts';

/** JPEG encodes several times faster than PNG or WebP. */
const JPEG_QUALITY = 84;

/** One canvas is reused for many pictures, because the garbage collector is slow to free a canvas's memory. */
export class PictureCanvas {
  readonly #canvas = createCanvas(WIDTH, HEIGHT);

  async paint(picture: Picture): Promise<PictureFile> {
    const { width, height } = picture.kind === 'bracket' ? bracketLayout(picture) : { width: WIDTH, height: HEIGHT };
    if (width !== this.#canvas.width || height !== this.#canvas.height) Object.assign(this.#canvas, { width, height });
    const pen = this.#canvas.getContext('2d');
    pen.reset();
    if (picture.kind === 'classic') drawClassic(pen, picture);
    else if (picture.kind === 'duel') drawDuel(pen, picture);
    else if (picture.kind === 'podium') drawPodium(pen, picture);
    else if (picture.kind === 'bracket') drawBracket(pen, picture);
    else if (picture.kind === 'curve') drawCurve(pen, picture);
    else drawStudy(pen, picture);
    return { name: `${picture.kind}.jpg`, bytes: await this.#canvas.encode('jpeg', JPEG_QUALITY) };
  }
}
