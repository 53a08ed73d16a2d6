// What all pictures are drawn with: the size, colours and fonts, then shapes, backgrounds and text.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, Path2D, type Canvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Pair } from './picture.ts';

/** A phone shows a picture at about half this size, so no text is under 20 pixels. */
export const WIDTH = 720;
export const HEIGHT = 480;
export const MIDDLE = WIDTH / 2;

export const IVORY = '#fffaf0';
export const INK = '#1d1b26';
export const RED = '#c8102e';
export const GOLD = '#f4c64d';
export const MUTED = '#cfe0d6';
export const SHADE = 'rgba(0, 0, 0, 0.38)';
/** The two players' colours. Blue and orange are easy to tell apart for colour-blind members. */
export const SIDE_COLOURS: Pair<string> = ['#7cc8ff', '#ffa95e'];

export type Pen = SKRSContext2D;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are the box's centre, not its corner. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

// Shapes

/** Each symbol fits a square of 100 around the origin. */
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

/** Without a radius, the box is a pill or a disc. */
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

/** A part of a bar. Its share of the bar's width goes from 0 to 1. */
type BarPart = readonly [share: number, colour: string];

/** Fills a bar with its parts, from the left. The rest of the bar keeps the background colour. */
export function drawBar(pen: Pen, bar: Box, parts: readonly BarPart[], background: string, radius?: number): void {
  fillBox(pen, bar, background, radius);
  pen.save();
  pen.clip();
  let left = bar.x - bar.width / 2;
  for (const [share, colour] of parts) {
    pen.fillStyle = colour;
    pen.fillRect(left, bar.y - bar.height / 2, bar.width * share, bar.height);
    left += bar.width * share;
  }
  pen.restore();
}

// Sprites and backgrounds

const sprites = new Map<string, Canvas>();

/** Draws an image once and caches it forever. So keys must come from a small set: a card, never a member's name. */
export function sprite(key: string, width: number, height: number, draw: (pen: Pen) => void): Canvas {
  let canvas = sprites.get(key);
  if (!canvas) {
    canvas = createCanvas(width, height);
    draw(canvas.getContext('2d'));
    sprites.set(key, canvas);
  }
  return canvas;
}

/** The backgrounds. Each is a gradient from the middle of the picture to its edges. */
const CLOTHS = {
  green: ['#1f7a50', '#0b3d29'],
  gloom: ['#38356b', '#121128'],
  slate: ['#16382c', '#0d241c'],
} as const;

export function drawBackground(pen: Pen, cloth: keyof typeof CLOTHS): void {
  const table = sprite(cloth, WIDTH, HEIGHT, (brush) => {
    const light = brush.createRadialGradient(MIDDLE, HEIGHT / 2, 40, MIDDLE, HEIGHT / 2, 460);
    CLOTHS[cloth].forEach((colour, stop) => light.addColorStop(stop, colour));
    brush.fillStyle = light;
    brush.fillRect(0, 0, WIDTH, HEIGHT);
    const border = { x: MIDDLE, y: HEIGHT / 2, width: WIDTH - 18, height: HEIGHT - 18 };
    strokeBox(brush, border, 'rgba(244, 198, 77, 0.45)', 2, 16);
  });
  pen.drawImage(table, 0, 0);
}

// Text

const TEXT_FONT = 'BesaceText';
export const CARD_FONT = 'BesaceCard';
const SMALLEST_TEXT_SIZE = 20;
/** No line in a picture has room for this many characters, so longer text is cut before it is measured. */
export const TEXT_LENGTH_LIMIT = 64;

registerFont('DejaVuSerifCondensed-Bold.ttf', CARD_FONT);
const FONT_CODE_POINTS = codePointsOf(registerFont('DejaVuSans-Bold.ttf', TEXT_FONT));

function registerFont(file: string, family: string): Buffer {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}`);
  GlobalFonts.registerFromPath(path, family);
  return readFileSync(path);
}

/** The canvas cannot say which characters a font has, so this reads its `cmap` table (the format 12 subtable). */
function codePointsOf(font: Buffer): Set<number> {
  const cmap = font.readUInt32BE(font.indexOf('cmap') + 8);
  const fullUnicodeRecord = font.indexOf(Buffer.of(0, 3, 0, 10), cmap);
  const subtable = cmap + font.readUInt32BE(fullUnicodeRecord + 4);
  const codePoints = new Set<number>();
  for (let group = 0; group < font.readUInt32BE(subtable + 12); group++) {
    const range = subtable + 16 + group * 12;
    for (let code = font.readUInt32BE(range); code <= font.readUInt32BE(range + 4); code++) codePoints.add(code);
  }
  return codePoints;
}

/**
 * Keeps what the text font can show, on one line. Fancy letters become plain ones. Stacked accents are removed, and so
 * are the characters that the font lacks (most emoji, Chinese, Japanese, Korean), which would show as boxes.
 */
export function drawableText(text: string): string {
  const plain = text
    .normalize('NFKC')
    .replace(/\s/g, ' ')
    .replace(/[\p{M}\p{C}\ufffc\ufffd]/gu, '');
  const shown = Array.from(plain, (character) =>
    FONT_CODE_POINTS.has(character.codePointAt(0) ?? 0) ? character : ' ',
  );
  return shown
    .join('')
    .replace(/[ \u2800]+/g, ' ')
    .trim();
}

interface Lettering extends Point {
  readonly size: number;
  readonly colour?: string;
  readonly align?: 'left' | 'center' | 'right';
  /** The maximum width. Wider text gets a smaller font, and is cut short if that is not enough. */
  readonly room?: number;
}

/** Writes one line, vertically centred on `y`, and returns its width. */
export function drawText(pen: Pen, text: string, lettering: Lettering): number {
  const { x, y, colour = IVORY, align = 'center', room = Infinity } = lettering;
  const widthOf = (line: string, size: number): number => {
    pen.font = `${size}px ${TEXT_FONT}`;
    return pen.measureText(line).width;
  };
  let { size } = lettering;
  let line = text;
  let width = widthOf(line, size);
  if (width > room) {
    size = Math.max(SMALLEST_TEXT_SIZE, Math.floor((size * room) / width));
    width = widthOf(line, size);
  }
  for (let kept = Array.from(text); width > room && kept.length > 0; width = widthOf(line, size)) {
    kept = kept.slice(0, Math.min(kept.length - 1, Math.ceil((kept.length * room) / width)));
    line = `${kept.join('').trimEnd()}…`;
  }
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.fillText(line, x, y + size * 0.36);
  return width;
}
