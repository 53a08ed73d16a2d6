import { drawable } from './fonts.ts';
import type { BracketPicture, BracketSlot } from './picture.ts';
import { drawSymbol, fillBox, type Pen, type Point } from './shapes.ts';
import { GOLD, HEIGHT, INK, IVORY, MUTED, SHADE } from './style.ts';
import { write } from './text.ts';

const SLOT = { width: 200, height: 34 } as const;
const COLUMN_WIDTH = 228;
const ROW_HEIGHT = 42;
const MARGIN = 16;
/** A larger bracket is drawn in two halves that face each other. */
const MOST_IN_ONE_PIECE = 16;

interface Layout {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  /** The middle of a slot. */
  readonly at: (column: number, index: number) => Point;
}

/** The picture grows with the bracket, so that names keep their size. */
export function bracketLayout({ columns: [first = []] }: BracketPicture): Layout {
  const columns = Math.log2(first.length) + 1;
  const halves = first.length > MOST_IN_ONE_PIECE ? 2 : 1;
  const width = (halves * (columns - 1) + 1) * COLUMN_WIDTH + MARGIN;
  const inside = Math.max(HEIGHT / 2, (first.length / halves) * ROW_HEIGHT);
  function at(column: number, index: number): Point {
    const rows = Math.max(1, first.length / halves / 2 ** column);
    const x = MARGIN / 2 + (column + 0.5) * COLUMN_WIDTH;
    return { x: index < rows ? x : width - x, y: MARGIN + (((index % rows) + 0.5) * inside) / rows };
  }
  return { width, height: inside + 2 * MARGIN, columns, at };
}

/** From a slot to the one that its match's winner takes. */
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
  write(pen, String(slot.seed), { ...lettering, x: left + 20, colour: isIn ? '#6b6558' : MUTED });
  write(pen, drawable(slot.name), { ...lettering, x: left + 40, align: 'left', room: SLOT.width - 46 });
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
