import { drawFigure, type Figure } from './court.ts';
import { CARD_FONT } from './fonts.ts';
import type { Card, RankLetters } from './picture.ts';
import { drawSymbol, fillBox, strokeBox, type Box, type Pen } from './shapes.ts';
import { GOLD, INK, IVORY, RED } from './style.ts';

/** Cards are drawn around the origin, in these units. */
export const CARD: Box = { x: 0, y: 0, width: 100, height: 140 };
export const CARD_RADIUS = 7;

const HONOURS: Readonly<Record<number, Figure | 'ace'>> = { 11: 'jack', 12: 'king', 13: 'queen', 14: 'ace' };

type Pips = readonly (readonly [x: number, y: number])[];

function pairs(...heights: readonly number[]): Pips {
  return heights.flatMap((y): Pips => [
    [-16, y],
    [16, y],
  ]);
}

function centred(...heights: readonly number[]): Pips {
  return heights.map((y) => [0, y]);
}

const PIPS: Readonly<Record<number, Pips>> = {
  2: centred(-44, 44),
  3: centred(-44, 0, 44),
  4: pairs(-44, 44),
  5: [...pairs(-44, 44), ...centred(0)],
  6: pairs(-44, 0, 44),
  7: [...pairs(-44, 0, 44), ...centred(-22)],
  8: [...pairs(-44, 0, 44), ...centred(-22, 22)],
  9: [...pairs(-45, -15, 15, 45), ...centred(0)],
  10: [...pairs(-45, -15, 15, 45), ...centred(-30, 30)],
};

export function labelOf({ rank }: Card, letters: RankLetters): string {
  const honour = HONOURS[rank];
  return honour ? letters[honour] : String(rank);
}

export function drawFace(pen: Pen, { rank, suit }: Card, label: string): void {
  const colour = suit === 'hearts' || suit === 'diamonds' ? RED : INK;
  const honour = HONOURS[rank];
  if (honour === 'ace') {
    drawWreath(pen);
    drawSymbol(pen, suit, CARD, 44, colour);
  } else if (honour) {
    const frame = { ...CARD, width: 56, height: 120 };
    fillBox(pen, frame, '#fdf0cf', 2);
    bothWaysUp(pen, () => {
      pen.scale(28 / 30, 1);
      drawFigure(pen, honour, suit);
      drawSymbol(pen, suit, { x: -22, y: -51 }, 11, colour);
    });
    fillBox(pen, { ...frame, height: 3.5 }, GOLD, 0);
    strokeBox(pen, { ...frame, height: 3.5 }, INK, 0.5, 0);
    strokeBox(pen, frame, colour, 0.8, 2);
  }
  const pip = rank < 9 ? 21 : 18.5;
  // A negative size turns a pip over, as on the lower half of a real card.
  for (const [x, y] of PIPS[rank] ?? []) drawSymbol(pen, suit, { x, y }, y > 0 ? -pip : pip, colour);

  bothWaysUp(pen, () => {
    pen.font = `24px ${CARD_FONT}`;
    pen.textAlign = 'center';
    pen.fillStyle = colour;
    pen.fillText(label, -38.5, -46, label.length > 1 ? 21 : 18);
    drawSymbol(pen, suit, { x: -38.5, y: -33 }, 15, colour);
  });
}

export function drawBack(pen: Pen): void {
  const panel = { ...CARD, width: 90, height: 130 };
  fillBox(pen, panel, '#8f1d2f', 4);
  pen.save();
  pen.clip();
  for (let row = -5; row <= 5; row++) {
    for (let column = -4; column <= 4; column++) {
      if ((row + column) % 2 === 0) drawSymbol(pen, 'diamonds', { x: column * 10, y: row * 13 }, 21, '#aa2e40');
    }
  }
  pen.restore();
  strokeBox(pen, { ...panel, width: 82, height: 122 }, GOLD, 1, 3);
  const medallion = { ...CARD, width: 50, height: 50 };
  fillBox(pen, medallion, '#6d1423');
  strokeBox(pen, medallion, GOLD, 1.4);
  pen.save();
  for (const suit of ['spades', 'hearts', 'clubs', 'diamonds'] as const) {
    drawSymbol(pen, suit, { x: 0, y: -12.5 }, 15, suit === 'spades' || suit === 'clubs' ? GOLD : IVORY);
    pen.rotate(Math.PI / 2);
  }
  pen.restore();
}

/** Two laurel branches, as around a French ace. */
function drawWreath(pen: Pen): void {
  pen.fillStyle = '#cfa23a';
  for (const direction of [-1, 1]) {
    for (let leaf = 0; leaf < 10; leaf++) {
      pen.save();
      pen.scale(direction, 1);
      pen.rotate(0.16 + leaf * 0.27);
      pen.beginPath();
      pen.ellipse(0, 36.5, 4.4, 1.6, -0.55, 0, 2 * Math.PI);
      pen.fill();
      pen.beginPath();
      pen.ellipse(0, 32, 4.2, 1.5, 0.55, 0, 2 * Math.PI);
      pen.fill();
      pen.restore();
    }
  }
}

function bothWaysUp(pen: Pen, draw: () => void): void {
  for (const angle of [0, Math.PI]) {
    pen.save();
    pen.rotate(angle);
    draw();
    pen.restore();
  }
}
