import { drawable, TEXT_FONT } from './fonts.ts';
import type { Seat } from './picture.ts';
import { drawSymbol, type Pen, type Point } from './shapes.ts';
import { COLUMNS, GOLD, IVORY, SIDE_COLOURS } from './style.ts';

const SMALLEST = 20;
/** More characters than any room in a picture can take. */
const LONGEST = 64;

interface Lettering extends Point {
  readonly size: number;
  readonly colour?: string;
  readonly align?: 'left' | 'center' | 'right';
  /** Wider text is made smaller, then cut short. */
  readonly room?: number;
}

/** Writes one line, centred on `y`, and returns its width. */
export function write(pen: Pen, text: string, lettering: Lettering): number {
  const { x, y, colour = IVORY, align = 'center', room = Infinity } = lettering;
  const widthOf = (line: string, size: number): number => {
    pen.font = `${size}px ${TEXT_FONT}`;
    return pen.measureText(line).width;
  };
  let { size } = lettering;
  let line = text;
  let width = widthOf(line, size);
  if (width > room) {
    size = Math.max(SMALLEST, Math.floor((size * room) / width));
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

/** A name of which nothing can be drawn gives way to a number. */
export function drawableName(name: string, side: Seat): string {
  return Array.from(drawable(name)).slice(0, LONGEST).join('') || `#${side + 1}`;
}

/** At the top of a player's half, in their colour. */
export function writeName(pen: Pen, name: string, side: Seat, crowned: boolean): void {
  const line = drawableName(name, side);
  const crownRoom = crowned ? 42 : 0;
  const place = { x: COLUMNS[side] + crownRoom / 2, y: 44 };
  const width = write(pen, line, { ...place, size: 30, colour: SIDE_COLOURS[side], room: 312 - crownRoom });
  if (crowned) drawSymbol(pen, 'crown', { x: place.x - width / 2 - 26, y: place.y - 1 }, 32, GOLD);
}
