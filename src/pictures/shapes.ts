import { createCanvas, Path2D, type Canvas, type SKRSContext2D } from '@napi-rs/canvas';

export type Pen = SKRSContext2D;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Placed by its centre, like everything else in a picture. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

// Each fits a square of 100 around the origin.
const SYMBOLS = {
  hearts: new Path2D('M0 48C-12 26-46 4-46-22C-46-52-8-56 0-24C8-56 46-52 46-22C46 4 12 26 0 48Z'),
  diamonds: new Path2D('M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z'),
  spades: new Path2D(
    'M0-50C-12-28-44-12-44 12C-44 36-14 40-4 20Q-6 40-18 50H18Q6 40 4 20C14 40 44 36 44 12C44-12 12-28 0-50Z',
  ),
  clubs: new Path2D('M-12-7A23 23 0 1 1 12-7A23 23 0 1 1 4 19Q6 40 18 50H-18Q-6 40-4 19A23 23 0 1 1-12-7Z'),
  crown: new Path2D('M-40 22L-50-28L-22-4L0-42L22-4L50-28L40 22ZM-40 29H40V40H-40Z'),
  drop: new Path2D('M0-50C12-26 34-6 34 16A34 34 0 0 1-34 16C-34-6-12-26 0-50Z'),
  moon: new Path2D('M8-46A46 46 0 1 0 46 14A38 38 0 0 1 8-46Z'),
  tick: new Path2D('M-46 4L-32-10L-14 8L32-38L46-24L-14 36Z'),
};

export function drawSymbol(pen: Pen, symbol: keyof typeof SYMBOLS, { x, y }: Point, size: number, fill: string): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.fillStyle = fill;
  pen.fill(SYMBOLS[symbol]);
  pen.restore();
}

function traceBox(pen: Pen, { x, y, width, height }: Box, radius: number): void {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, radius);
}

/** Without a radius, a pill or a disc. */
export function fillBox(pen: Pen, box: Box, fill: string, radius = box.height / 2): void {
  traceBox(pen, box, radius);
  pen.fillStyle = fill;
  pen.fill();
}

export function strokeBox(pen: Pen, box: Box, colour: string, thickness: number, radius = box.height / 2): void {
  traceBox(pen, box, radius);
  pen.strokeStyle = colour;
  pen.lineWidth = thickness;
  pen.stroke();
}

/** A bar whose first `share`, from 0 to 1, takes the first colour. */
export function drawBar(pen: Pen, box: Box, share: number, [first, rest]: readonly [string, string]): void {
  fillBox(pen, box, rest);
  pen.save();
  pen.clip();
  pen.fillStyle = first;
  pen.fillRect(box.x - box.width / 2, box.y - box.height / 2, box.width * share, box.height);
  pen.restore();
}

const sprites = new Map<string, Canvas>();

/** Drawn at first use and kept as pixels. Keys must come from a small set: cards and cloths, never a name. */
export function sprite(key: string, width: number, height: number, draw: (pen: Pen) => void): Canvas {
  let canvas = sprites.get(key);
  if (!canvas) {
    canvas = createCanvas(width, height);
    draw(canvas.getContext('2d'));
    sprites.set(key, canvas);
  }
  return canvas;
}
