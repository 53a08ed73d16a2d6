import { drawCloth } from './cloth.ts';
import type { CurvePicture, Seat } from './picture.ts';
import { drawSymbol, sprite, type Pen } from './shapes.ts';
import { IVORY, MUTED, SIDE_COLOURS, SIDES } from './style.ts';
import { write, writeName } from './text.ts';

const PLOT = { left: 68, right: 668, top: 88, bottom: 372 } as const;
const TRICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200];
const MOST_STEPS = 6;
const LEGEND_Y = 444;
const MARK_SIZE = 16;
/** One for every four pixels, about the width of the line: a longer game is drawn every few tricks. */
const MOST_POINTS = 150;
/** Many short strokes take half as long to draw as one long one. */
const STROKE_POINTS = 10;

interface Scales {
  readonly tricks: number;
  readonly cards: number;
  readonly x: (trick: number) => number;
  readonly y: (cards: number) => number;
}

export function drawCurve(pen: Pen, picture: CurvePicture): void {
  const { piles, names, winner, words } = picture;
  const tricks = Math.max(1, piles.length - 1);
  const [first, second] = piles[0] ?? [1, 1];
  const cards = first + second;
  const scales: Scales = {
    tricks,
    cards,
    x: (trick) => PLOT.left + ((PLOT.right - PLOT.left) * trick) / tricks,
    y: (count) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * count) / cards,
  };
  drawCloth(pen, 'slate');
  drawBatailles(pen, picture, scales);
  drawAxes(pen, scales);
  for (const side of SIDES) {
    writeName(pen, names[side], side, side === winner);
    drawLine(pen, picture, side, scales);
  }
  drawSymbol(pen, 'diamonds', { x: PLOT.left, y: LEGEND_Y }, 20, IVORY);
  write(pen, words.batailles, { x: PLOT.left + 18, y: LEGEND_Y, size: 24, align: 'left', room: 300 });
  write(pen, words.tricks, { x: PLOT.right, y: LEGEND_Y, size: 24, align: 'right', room: 280 });
}

function drawAxes(pen: Pen, { tricks, cards, x, y }: Scales): void {
  for (const count of [0, cards / 2, cards]) {
    pen.fillStyle = 'rgba(255, 255, 255, 0.25)';
    pen.fillRect(PLOT.left, y(count) - 1, PLOT.right - PLOT.left, 2);
    write(pen, String(count), { x: PLOT.left - 12, y: y(count), size: 22, colour: MUTED, align: 'right' });
  }
  const step = TRICK_STEPS.find((size) => tricks / size <= MOST_STEPS) ?? tricks;
  for (let trick = 0; trick <= tricks; trick += step) {
    write(pen, String(trick), { x: x(trick), y: PLOT.bottom + 36, size: 20, colour: MUTED });
  }
}

function drawBatailles(pen: Pen, { batailles }: CurvePicture, { x }: Scales): void {
  const mark = sprite('bataille', MARK_SIZE, MARK_SIZE, (brush) =>
    drawSymbol(brush, 'diamonds', { x: MARK_SIZE / 2, y: MARK_SIZE / 2 }, MARK_SIZE - 1, IVORY),
  );
  // Opaque, which is quicker to fill than a tint.
  pen.fillStyle = '#2b483d';
  for (const trick of batailles) {
    const middle = Math.round(x(trick));
    pen.fillRect(middle - 1, PLOT.top, 2, PLOT.bottom - PLOT.top);
    pen.drawImage(mark, middle - MARK_SIZE / 2, PLOT.bottom + 4);
  }
}

function drawLine(pen: Pen, { piles }: CurvePicture, side: Seat, { tricks, x, y }: Scales): void {
  const stride = Math.ceil(tricks / MOST_POINTS);
  const points = piles.flatMap((sizes, trick) =>
    trick % stride === 0 || trick === tricks ? { x: x(trick), y: y(sizes[side]) } : [],
  );
  pen.strokeStyle = SIDE_COLOURS[side];
  pen.lineWidth = tricks > 150 ? 3 : 4;
  pen.lineJoin = 'bevel';
  for (let start = 0; start < points.length; start += STROKE_POINTS) {
    pen.beginPath();
    // Strokes share a segment, so that no gap shows between them.
    for (const point of points.slice(start, start + STROKE_POINTS + 2)) pen.lineTo(point.x, point.y);
    pen.stroke();
  }
}
