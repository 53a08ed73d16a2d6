// Draws the pictures that are not card games: a dictionary's slots, a member's or a class's progress, a quiz's podium
// and a tournament's bracket.

import {
  drawableText,
  drawBackground,
  drawBar,
  drawSymbol,
  drawText,
  fillBox,
  GOLD,
  HEIGHT,
  INK,
  IVORY,
  MIDDLE,
  MUTED,
  SHADE,
  SIDE_COLOURS,
  strokeBox,
  TEXT_LENGTH_LIMIT,
  WIDTH,
  type Box,
  type Pen,
  type Point,
} from './drawing.ts';
import type {
  BracketPicture,
  BracketSlot,
  Chart,
  ClassPicture,
  PodiumPicture,
  ProgressPicture,
  SlotsPicture,
  StudyPicture,
} from './picture.ts';

// Dictionaries and revision

const [BLUE, ORANGE] = SIDE_COLOURS;
const FAINT = 'rgba(255, 255, 255, 0.22)';
const [LEFT, RIGHT] = [36, WIDTH - 36];

export function drawStudy(pen: Pen, picture: StudyPicture): void {
  drawBackground(pen, 'slate');
  if (picture.kind === 'slots') drawSlots(pen, picture);
  else if (picture.kind === 'progress') drawProgress(pen, picture);
  else drawClass(pen, picture);
}

function drawSlots(pen: Pen, { words, slots, firstFree }: SlotsPicture): void {
  const arrays = [
    { side: 'key', title: words.keys, x: 246, width: 244 },
    { side: 'value', title: words.values, x: 536, width: 304 },
  ] as const;
  for (const { title, x } of arrays) drawText(pen, title, { x, y: 42, size: 26, colour: GOLD });
  slots.forEach(({ slot, entry }, line) => {
    const y = 92 + line * 48;
    const colour = slot === firstFree ? GOLD : MUTED;
    drawText(pen, String(slot), { x: 110, y, size: 24, colour, align: 'right' });
    for (const { side, x, width } of arrays) {
      const cell = { x, y, width, height: 42 };
      if (entry) fillBox(pen, cell, IVORY, 6);
      else strokeBox(pen, cell, slot === firstFree ? GOLD : FAINT, 2, 6);
      const content = entry ? shortText(entry[side]) : words.free;
      drawText(pen, content, { x, y, size: entry ? 24 : 20, colour: entry ? INK : colour, room: width - 16 });
    }
  });
}

function shortText(text: string): string {
  return drawableText(text.slice(0, TEXT_LENGTH_LIMIT)) || '…';
}

function drawProgress(pen: Pen, { shares: { known, learning, fresh }, past, coming, words }: ProgressPicture): void {
  const all = Math.max(1, known.count + learning.count + fresh.count);
  drawShares(pen, { x: MIDDLE, y: 52, width: RIGHT - LEFT, height: 32 }, known.count / all, learning.count / all);
  drawLegend(pen, { x: LEFT, y: 94 }, [known.caption, learning.caption, fresh.caption]);
  drawChart(pen, past, LEFT - 8, 352, BLUE);
  drawChart(pen, coming, RIGHT - 287, 294, IVORY);
  drawLegend(pen, { x: LEFT, y: 442 }, [words.right, words.missed]);
}

function drawClass(pen: Pen, { words, size, followers }: ClassPicture): void {
  const all = Math.max(1, size);
  drawLegend(pen, { x: 246, y: 40 }, [words.passed, words.seen]);
  followers.forEach(({ name, seen, passed }, line) => {
    const y = 82 + line * 40;
    drawText(pen, shortText(name), { x: 232, y, size: 22, align: 'right', room: 200 });
    drawShares(pen, { x: 386, y, width: 280, height: 26 }, passed / all, (seen - passed) / all);
    drawText(pen, `${passed} / ${seen}`, { x: 538, y, size: 20, align: 'left', room: 164 });
  });
}

/** A bar with a blue share, then an orange one, each from 0 to 1. The rest is faint. */
function drawShares(pen: Pen, bar: Box, blue: number, orange: number): void {
  drawBar(
    pen,
    bar,
    [
      [blue, BLUE],
      [orange, ORANGE],
    ],
    FAINT,
    6,
  );
}

/** The captions are those of the blue, the orange and the faint colour, in that order. */
function drawLegend(pen: Pen, { x, y }: Point, captions: readonly string[]): void {
  let left = x;
  for (const [index, caption] of captions.entries()) {
    fillBox(pen, { x: left + 8, y, width: 16, height: 16 }, SIDE_COLOURS[index] ?? FAINT, 3);
    left += 40 + drawText(pen, caption, { x: left + 22, y, size: 20, align: 'left' });
  }
}

function drawChart(pen: Pen, { title, columns }: Chart, left: number, width: number, colour: string): void {
  const [floor, tallest] = [380, 170];
  const most = Math.max(1, ...columns.map(({ total }) => total));
  const step = width / columns.length;
  drawText(pen, title, { x: left + width / 2, y: 150, size: 22, colour: GOLD, room: width });
  pen.fillStyle = FAINT;
  pen.fillRect(left, floor, width, 2);
  columns.forEach(({ label, total, missed = 0 }, index) => {
    const [x, height] = [left + step * (index + 0.5), (tallest * total) / most];
    pen.fillStyle = colour;
    pen.fillRect(x - step * 0.36, floor - height, step * 0.72, height);
    pen.fillStyle = ORANGE;
    pen.fillRect(x - step * 0.36, floor - height, step * 0.72, (tallest * missed) / most);
    const figure = total < 1000 ? String(total) : `${Math.round(total / 1000)}k`;
    drawText(pen, figure, { x, y: floor - height - 16, size: 20 });
    drawText(pen, label, { x, y: floor + 22, size: 20, colour: MUTED, room: step });
  });
}

// A quiz's podium

/** The x of each step's centre, from first place to third. First place is in the middle of the picture. */
const STEPS_X = [MIDDLE, MIDDLE - 222, MIDDLE + 222];
const STEP_WIDTH = 210;
/** A step's height and colour follow the rank, so that members with equal scores stand level. */
const STEPS = [
  { height: 200, colour: GOLD },
  { height: 152, colour: '#d5dae0' },
  { height: 112, colour: '#d99a62' },
];

/** Draws the first three members on steps, and lists the next two beneath. */
export function drawPodium(pen: Pen, { places, caption }: PodiumPicture): void {
  drawBackground(pen, 'gloom');
  const floor = HEIGHT - (places.length > STEPS_X.length ? 120 : 70);
  drawText(pen, drawableText(caption), { x: MIDDLE, y: 44, size: 28, colour: MUTED, room: 640 });
  places.forEach(({ rank, name, score }, index) => {
    const shown = drawableText(name) || '…';
    const [x, step] = [STEPS_X[index], STEPS[rank - 1]];
    if (x === undefined || !step) {
      const y = floor + 34 + 42 * (index - STEPS_X.length);
      drawText(pen, `${rank}. ${shown}`, { x: 150, y, size: 26, align: 'left', room: 280 });
      drawText(pen, score, { x: 570, y, size: 24, align: 'right', colour: MUTED });
      return;
    }
    const top = floor - step.height;
    fillBox(pen, { x, y: floor - step.height / 2, width: STEP_WIDTH, height: step.height }, step.colour, 12);
    drawText(pen, shown, { x, y: top - 24, size: 30, room: STEP_WIDTH - 6 });
    drawText(pen, String(rank), { x, y: top + 40, size: 52, colour: INK });
    drawText(pen, score, { x, y: top + 86, size: 24, colour: INK });
    if (rank === 1) drawSymbol(pen, 'crown', { x, y: top - 66 }, 40, GOLD);
  });
}

// A tournament's bracket

const SLOT = { width: 200, height: 34 } as const;
const COLUMN_WIDTH = 228;
const ROW_HEIGHT = 42;
const MARGIN = 16;
/** A larger bracket is drawn in two halves that face each other. */
const MAX_UNSPLIT_BRACKET_SIZE = 16;

interface BracketLayout {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  /** The middle of a slot. */
  readonly at: (column: number, index: number) => Point;
}

/** The picture grows with the bracket, so that names keep their size. */
export function bracketLayout({ columns: [first = []] }: BracketPicture): BracketLayout {
  const columns = Math.log2(first.length) + 1;
  const halves = first.length > MAX_UNSPLIT_BRACKET_SIZE ? 2 : 1;
  const width = (halves * (columns - 1) + 1) * COLUMN_WIDTH + MARGIN;
  const inside = Math.max(HEIGHT / 2, (first.length / halves) * ROW_HEIGHT);
  function at(column: number, index: number): Point {
    const rows = Math.max(1, first.length / halves / 2 ** column);
    const x = MARGIN / 2 + (column + 0.5) * COLUMN_WIDTH;
    return { x: index < rows ? x : width - x, y: MARGIN + (((index % rows) + 0.5) * inside) / rows };
  }
  return { width, height: inside + 2 * MARGIN, columns, at };
}

export function drawBracket(pen: Pen, picture: BracketPicture): void {
  const { width, height, columns, at } = bracketLayout(picture);
  pen.fillStyle = '#155c3d';
  pen.fillRect(0, 0, width, height);
  pen.strokeStyle = '#8fb59f';
  pen.lineWidth = 2;
  for (let column = 0; column < columns; column++) {
    const slots = 2 ** (columns - 1 - column);
    for (let index = 0; index < slots; index++) {
      if (slots > 1) drawBranch(pen, at(column, index), at(column + 1, index >> 1));
      drawSlot(pen, at(column, index), picture.columns[column]?.[index], slots === 1);
    }
  }
}

/** Draws the line from a slot to the one that the winner of its match moves to. */
function drawBranch(pen: Pen, from: Point, to: Point): void {
  const reach = (Math.sign(to.x - from.x) * SLOT.width) / 2;
  const middle = (from.x + to.x) / 2;
  pen.beginPath();
  pen.moveTo(from.x + reach, from.y);
  pen.lineTo(middle, from.y);
  pen.lineTo(middle, to.y);
  pen.lineTo(to.x - reach, to.y);
  pen.stroke();
}

function drawSlot(pen: Pen, { x, y }: Point, slot: BracketSlot | null | undefined, isLast: boolean): void {
  const isIn = slot?.isOut === false;
  fillBox(pen, { x, y, ...SLOT }, isIn ? (isLast ? GOLD : IVORY) : SHADE, 8);
  if (isLast) drawSymbol(pen, 'crown', { x, y: y - SLOT.height - 4 }, 36, GOLD);
  if (!slot) return;
  const left = x - SLOT.width / 2;
  const lettering = { y, size: 20, colour: isIn ? INK : MUTED };
  drawText(pen, String(slot.seed), { ...lettering, x: left + 20, colour: isIn ? '#6b6558' : MUTED });
  drawText(pen, drawableText(slot.name), { ...lettering, x: left + 40, align: 'left', room: SLOT.width - 46 });
}
