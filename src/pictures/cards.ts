// Draws playing cards, with no image files: first a card on the table, then its face and back, and last the artwork
// of the jack, queen and king, as SVG paths.

import { Path2D } from '@napi-rs/canvas';
import {
  CARD_FONT,
  drawSymbol,
  fillBox,
  GOLD,
  INK,
  IVORY,
  RED,
  sprite,
  strokeBox,
  type Box,
  type Pen,
  type Point,
} from './drawing.ts';
import type { PictureCard, RankLetters, Suit } from './picture.ts';

/** A card is drawn around the origin at this size, then scaled. */
const CARD: Box = { x: 0, y: 0, width: 100, height: 140 };
const CARD_RADIUS = 7;
/** Each size has its own cached images, because copying pixels is sharper and quicker than scaling them. */
const SCALES = { small: 0.6, medium: 1, large: 1.6 } as const;
const SHADOW_ROOM = 8;

type Figure = 'jack' | 'queen' | 'king';

const HONOURS: Readonly<Record<number, Figure | 'ace'>> = { 11: 'jack', 12: 'king', 13: 'queen', 14: 'ace' };

interface CardPlace extends Point {
  readonly size: keyof typeof SCALES;
  /** In radians. */
  readonly angle?: number;
  readonly winning?: boolean;
  /** In a fan, the width that the next card leaves visible. The rest is not drawn. */
  readonly visibleWidth?: number;
}

export function drawCard(pen: Pen, card: PictureCard, letters: RankLetters, place: CardPlace): void {
  const honour = HONOURS[card.rank];
  const label = honour ? letters[honour] : String(card.rank);
  layCard(pen, `${card.rank} ${card.suit} ${label}`, place, (brush) => drawFace(brush, card, label));
}

export function drawCardBack(pen: Pen, place: CardPlace): void {
  layCard(pen, 'back', place, drawBack);
}

/** Outlines the place of a missing card. */
export function drawEmptyPlace(pen: Pen, { x, y, size }: CardPlace): void {
  const box = { x, y, width: CARD.width * SCALES[size], height: CARD.height * SCALES[size] };
  strokeBox(pen, box, 'rgba(255, 255, 255, 0.25)', 2, CARD_RADIUS * SCALES[size]);
}

/** Copies a card's sprite onto the table. `draw` is only called the first time that this card is needed. */
function layCard(pen: Pen, key: string, place: CardPlace, draw: (pen: Pen) => void): void {
  const { x, y, size, angle = 0, winning, visibleWidth = Infinity } = place;
  const scale = SCALES[size];
  const [width, height] = [CARD.width * scale, CARD.height * scale];
  const image = sprite(`${size} ${key}`, width + 2 * SHADOW_ROOM, height + 2 * SHADOW_ROOM, (brush) => {
    brush.translate(width / 2 + SHADOW_ROOM, height / 2 + SHADOW_ROOM);
    brush.scale(scale, scale);
    brush.shadowColor = 'rgba(0, 0, 0, 0.5)';
    brush.shadowBlur = 6;
    brush.shadowOffsetY = 1;
    fillBox(brush, CARD, IVORY, CARD_RADIUS);
    brush.shadowColor = 'transparent';
    draw(brush);
  });
  pen.save();
  pen.translate(Math.round(x), Math.round(y));
  pen.rotate(angle);
  const shown = Math.min(image.width, Math.ceil(visibleWidth) + SHADOW_ROOM);
  pen.drawImage(image, 0, 0, shown, image.height, -image.width / 2, -image.height / 2, shown, image.height);
  if (winning) strokeBox(pen, { ...CARD, width: width + 7, height: height + 7 }, GOLD, 5, CARD_RADIUS * scale + 3);
  pen.restore();
}

// Faces and backs

/** The centres of the suit symbols on a number card. */
type Pips = readonly (readonly [x: number, y: number])[];

const pairs = (...heights: number[]): Pips => heights.flatMap((y) => [[-16, y] as const, [16, y] as const]);
const centred = (...heights: number[]): Pips => heights.map((y) => [0, y]);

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

function drawFace(pen: Pen, { rank, suit }: PictureCard, label: string): void {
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

function bothWaysUp(pen: Pen, draw: () => void): void {
  for (const angle of [0, Math.PI]) {
    pen.save();
    pen.rotate(angle);
    draw();
    pen.restore();
  }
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

function drawBack(pen: Pen): void {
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

// Court figures

const FIXED_PAINTS = {
  gold: GOLD,
  white: IVORY,
  skin: '#fbdcc0',
  steel: '#cfd8e3',
  leaf: '#3f9a58',
  red: RED,
  ink: INK,
};

const COSTUMES: Readonly<Record<Suit, Readonly<Record<'robe' | 'trim' | 'hair', string>>>> = {
  spades: { robe: '#27509b', trim: RED, hair: '#6b4a35' },
  hearts: { robe: RED, trim: '#27509b', hair: '#e9b040' },
  diamonds: { robe: '#e0601f', trim: '#176c78', hair: '#a9532a' },
  clubs: { robe: '#22794c', trim: RED, hair: '#c58a3d' },
};

/** A paint and an SVG path, in a square from (-30, 0) to (30, 60). Every layer but `blush` is outlined in ink. */
type Layer = readonly [paint: keyof typeof FIXED_PAINTS | 'robe' | 'trim' | 'hair' | 'line' | 'blush', path: string];

/** An SVG path of small circles. */
function dots(radius: number, ...centres: readonly (readonly [number, number])[]): string {
  const arc = `a${radius} ${radius} 0 1 0`;
  return centres.map(([x, y]) => `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`).join('');
}

const ROBE: Layer = ['robe', 'M-29 60C-29 47-22 42-8 38H8C22 42 29 47 29 60Z'];

// prettier-ignore
const FACE: readonly Layer[] = [
  ['skin', 'M-8 17C-9.5 29-5.5 36 0 36C5.5 36 9.5 29 8 17Z'],
  ['blush', dots(1.9, [-5, 28.6], [5, 28.6])],
  ['white', 'M-6 24.5Q-3.8 22.4-1.8 24.5Q-3.8 26-6 24.5ZM6 24.5Q3.8 22.4 1.8 24.5Q3.8 26 6 24.5Z'],
  ['ink', dots(0.6, [-3.4, 24.3], [4.2, 24.3])],
  ['line', 'M-6.3 22Q-4 20.5-1.8 21.7M6.3 22Q4 20.5 1.8 21.7M0.5 24.5L1.5 28.8L-0.6 29.3'],
];

// prettier-ignore
const FIGURES: Readonly<Record<Figure, readonly Layer[]>> = {
  king: [
    ROBE,
    ['trim', 'M-9 40H9L7 60H-7Z'],
    ['white', 'M-8 37L-19 41Q-13 50-14 60H-6Q-5 48-8 37ZM8 37L19 41Q13 50 14 60H6Q5 48 8 37Z'],
    ['ink', dots(0.55, [-13, 43], [-9.5, 48], [-10.5, 55], [13, 43], [9.5, 48], [10.5, 55])],
    ['gold', 'M0 48L3.5 52.5L0 57L-3.5 52.5ZM-24 46Q-19 52-20 60H-23Q-22 53-26 49Z'],
    ['hair', 'M-9 16C-14 22-11 27-14 32C-16 38-9 40-6 36H6C9 40 16 38 14 32C11 27 14 22 9 16Z'],
    ...FACE,
    ['hair', 'M-8.2 27Q-6 33 0 32.5Q6 33 8.2 27C10 37 5 42 0 46C-5 42-10 37-8.2 27Z'],
    ['red', 'M-2.2 32.6Q0 35.2 2.2 32.6Z'],
    ['hair', 'M0 30.4Q-3.5 29.3-6.5 33Q-2.5 33.8 0 31.7Q2.5 33.8 6.5 33Q3.5 29.3 0 30.4Z'],
    ['line', 'M0 37V42.5M-4 35.5Q-4 39-2.5 41M4 35.5Q4 39 2.5 41'],
    ['trim', 'M-9 15C-11 4 11 4 9 15Z'],
    ['gold', 'M-9.5 16L-13 6L-5.5 11.5L0 4L5.5 11.5L13 6L9.5 16Z'],
    ['gold', `M-10 15H10V19H-10Z${dots(1.4, [-13, 5.5], [0, 3.6], [13, 5.5])}`],
    ['red', dots(1, [-6, 17], [0, 17], [6, 17])],
    ['steel', 'M20.5 43V10L22.7 4L24.9 10V43ZM22.7 11V43'],
    ['gold', `M17 43H28.4V45.5H24V54H21.4V45.5H17Z${dots(1.9, [22.7, 55.5])}`],
    ['skin', 'M20 46.5H25Q27.5 49.5 25 52.5H20Q18 49.5 20 46.5ZM22.5 48.5H26M22.5 50.5H26'],
  ],
  queen: [
    ['hair', 'M-8 14C-16 19-11 28-16 35C-20 42-16 47-9 47H9C16 47 20 42 16 35C11 28 16 19 8 14Z'],
    ['robe', 'M-28 60C-30 48-22 42-12 42H12C22 42 30 48 28 60Z'],
    ['trim', 'M-12 46H12L7 60H-7Z'],
    ['gold', 'M-19 43Q-12 50-11 60H-7.5Q-8.5 50-14 42ZM19 43Q12 50 11 60H7.5Q8.5 50 14 42Z'],
    ['white', 'M-15 42Q-11 54 0 54Q11 54 15 42Z'],
    ['skin', 'M-3.2 33V38Q-5 41-12 42Q-8 51 0 51Q8 51 12 42Q5 41 3.2 38V33Z'],
    ['white', dots(1, [-5.2, 41.4], [-3.7, 43.2], [-1.9, 44.4], [1.9, 44.4], [3.7, 43.2], [5.2, 41.4])],
    ['red', dots(1.5, [0, 45.8])],
    ['gold', dots(1.2, [-8.8, 31], [8.8, 31], [0, 57], [-23, 52], [-18, 56])],
    ...FACE,
    ['red', 'M-2.4 32Q-1 30.8 0 31.5Q1 30.8 2.4 32Q0 34.3-2.4 32Z'],
    ['hair', 'M0 16.5Q-3 20.5-9 23.5Q-11 16-7 14H7Q11 16 9 23.5Q3 20.5 0 16.5Z'],
    ['line', 'M-11 27Q-11 33-14 38M11 27Q11 33 14 38'],
    ['gold', 'M-8.5 16L-11 8Q-7 13-5.2 6.5Q-2.5 12 0 5Q2.5 12 5.2 6.5Q7 13 11 8L8.5 16Q0 13.5-8.5 16Z'],
    ['white', dots(1.25, [-11, 7.5], [-5.2, 6], [0, 4.2], [5.2, 6], [11, 7.5])],
    ['leaf', 'M22 26H23.2V54H22ZM23 41Q23 34 28.5 33Q28.5 39 23 41ZM22 37Q17.5 35.5 17.5 30.5Q22 32 22 37Z'],
    ['red', dots(2.7, [22.6, 18.6], [25.8, 21], [24.6, 24.8], [20.6, 24.8], [19.4, 21])],
    ['gold', dots(1.9, [22.6, 22])],
    ['skin', 'M20.5 48H24.5Q27 50.5 24.5 53.5H20.5Q18.5 50.5 20.5 48ZM22.5 50H25.5M22.5 51.7H25.5'],
  ],
  jack: [
    ROBE,
    ['trim', 'M-13 40H13L11 60H-11Z'],
    ['gold', 'M-17 41L-13 40L-11 60H-14.5ZM17 41L13 40L11 60H14.5ZM-21 45Q-17.5 52-19 58Q-22 52-21 45ZM-25.5 49Q-22.5 54-24 59Q-27 54-25.5 49Z'],
    ['gold', dots(1.3, [0, 48], [0, 52.3], [0, 56.6])],
    ['hair', 'M-9 16C-13 22-11 28-13 32Q-12 37-6 35H6Q12 37 13 32C11 28 13 22 9 16Z'],
    ['skin', 'M-3.8 33V40L0 44L3.8 40V33Z'],
    ['white', 'M-4.5 37L0 43.5L-6 47L-11 39.5ZM4.5 37L0 43.5L6 47L11 39.5Z'],
    ...FACE,
    ['line', 'M-2.5 31.6Q0 33.3 2.7 31.4'],
    ['white', 'M3 12C3 4 10 1 17 3Q14 4 15 6Q11.5 6 12 9Q8 8.5 3 12Z'],
    ['robe', 'M-9 17C-19 15-14 7-2 7C8 7 17 12 9 17Z'],
    ['trim', 'M-9.5 16Q0 13 9.5 15.5V19Q0 16.8-9.5 20Z'],
    ['gold', dots(1.9, [5, 15.3])],
    ['hair', 'M22 14H23.8V60H22Z'],
    ['steel', 'M22.9 2.5L25 11L22.9 15L20.8 11ZM23.8 17L27 14.5Q30.5 20 27 25.5L23.8 22.5ZM22 18L17.5 19.7L22 21.5Z'],
    ['skin', 'M20.5 47H25Q27.5 50 25 53H20.5Q18.5 50 20.5 47ZM22.5 49H26M22.5 51H26'],
  ],
};

/** Draws the upper half of a court card, from the head down to the waist, which is at the origin. */
function drawFigure(pen: Pen, figure: Figure, suit: Suit): void {
  const paints = { ...FIXED_PAINTS, ...COSTUMES[suit], line: 'transparent', blush: '#f5b3a0' };
  pen.save();
  pen.translate(0, -60);
  pen.strokeStyle = INK;
  pen.lineWidth = 0.55;
  pen.lineJoin = 'round';
  for (const [paint, outline] of FIGURES[figure]) {
    const path = new Path2D(outline);
    pen.fillStyle = paints[paint];
    pen.fill(path);
    if (paint !== 'blush') pen.stroke(path);
  }
  pen.restore();
}
