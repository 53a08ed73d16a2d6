// Draws the card games: a trick of the classic game, the curve of a finished one, and a duel.
// Each player has one half of the picture, and one colour.

import { drawCard, drawCardBack, drawEmptyPlace } from './cards.ts';
import {
  drawableText,
  drawBackground,
  drawBar,
  drawSymbol,
  drawText,
  fillBox,
  GOLD,
  INK,
  IVORY,
  MIDDLE,
  MUTED,
  RED,
  SHADE,
  SIDE_COLOURS,
  sprite,
  strokeBox,
  TEXT_LENGTH_LIMIT,
  WIDTH,
  type Pen,
} from './drawing.ts';
import type { ClassicPicture, CurvePicture, DuelPicture, Side } from './picture.ts';

const SIDES = [0, 1] as const;
/** The middle of each player's half of the table. */
const SIDE_X = [186, WIDTH - 186] as const;

/** A name that has no drawable character is replaced by the player's number. */
function drawableName(name: string, side: Side): string {
  return Array.from(drawableText(name)).slice(0, TEXT_LENGTH_LIMIT).join('') || `#${side + 1}`;
}

/** Draws a player's name at the top of their half, in their colour. */
function drawName(pen: Pen, name: string, side: Side, crowned: boolean): void {
  const line = drawableName(name, side);
  const crownRoom = crowned ? 42 : 0;
  const place = { x: SIDE_X[side] + crownRoom / 2, y: 44 };
  const width = drawText(pen, line, { ...place, size: 30, colour: SIDE_COLOURS[side], room: 312 - crownRoom });
  if (crowned) drawSymbol(pen, 'crown', { x: place.x - width / 2 - 26, y: place.y - 1 }, 32, GOLD);
}

// A trick of the classic game

const TRICK_Y = 204;
const PILE_Y = 406;
/** How far the first card of a fan may lie from the last. */
const FAN_WIDTH = 136;
const FAN_RADIUS = 800;
/** Extra width drawn of a covered card, since the tilt and rounded corners of the card above reveal more of it. */
const OVERLAP = 18;
/** A tilted card takes ten times as long to draw as an upright one, so a larger fan is spread flat. */
const MOST_TILTED = 3;
/** Enough for four batailles in a row. More cards would hide each other's corners, and the message lists them all. */
const MOST_FANNED = 9;

export function drawClassic(pen: Pen, picture: ClassicPicture): void {
  const { players, winner, caption } = picture;
  drawBackground(pen, 'green');
  for (const side of SIDES) {
    drawName(pen, players[side].name, side, side === winner);
    drawFan(pen, picture, side);
    drawPile(pen, players[side].pile, side);
  }
  drawText(pen, caption, { x: MIDDLE, y: PILE_Y - 18, size: 28, room: 330 });
  const share = players[0].pile / Math.max(1, players[0].pile + players[1].pile);
  drawBar(pen, { x: MIDDLE, y: PILE_Y + 24, width: 320, height: 16 }, [[share, SIDE_COLOURS[0]]], SIDE_COLOURS[1]);
}

function drawFan(pen: Pen, { players, winner, letters }: ClassicPicture, side: Side): void {
  const all = players[side].laid;
  // The oldest cards are dropped in pairs, so that the fan still starts with a face-up card.
  const laid = all.slice(2 * Math.max(0, Math.ceil((all.length - MOST_FANNED) / 2)));
  if (laid.length === 0) drawCardBack(pen, { x: SIDE_X[side], y: TRICK_Y, size: 'large' });
  const last = laid.length - 1;
  const step = Math.min(48, FAN_WIDTH / Math.max(1, last));
  laid.forEach((card, position) => {
    const faceUp = position % 2 === 0;
    const onTop = position === last;
    // A face-down card is shifted right, so that the corner of the face-up card beneath stays visible.
    const depth = (last - position - (faceUp || onTop ? 0 : 0.2)) * step;
    const angle = laid.length > MOST_TILTED ? 0 : -depth / FAN_RADIUS;
    const place = {
      x: SIDE_X[side] + (last * step) / 2 - depth,
      y: TRICK_Y + angle * (50 - depth / 2),
      angle,
      visibleWidth: onTop ? Infinity : step * (faceUp ? 1.2 : 0.8) + OVERLAP,
      size: 'large',
      winning: side === winner && onTop,
    } as const;
    if (faceUp) drawCard(pen, card, letters, place);
    else drawCardBack(pen, place);
  });
}

function drawPile(pen: Pen, count: number, side: Side): void {
  const fromEdge = (distance: number): number => (side === 0 ? distance : WIDTH - distance);
  const place = { x: fromEdge(62), y: PILE_Y + 6, size: 'small' } as const;
  if (count === 0) drawEmptyPlace(pen, place);
  // The pile is drawn with one card back for every eight cards held.
  for (let layer = 0; layer < count / 8; layer++) drawCardBack(pen, { ...place, y: place.y - 3 * layer });
  drawText(pen, String(count), { x: fromEdge(142), y: PILE_Y, size: 48, colour: SIDE_COLOURS[side] });
}

// The curve of a finished classic game

const PLOT = { left: 68, right: 668, top: 88, bottom: 372 } as const;
const TRICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200];
const MOST_STEPS = 6;
const LEGEND_Y = 444;
const MARK_SIZE = 16;
/** One point for every four pixels, about the width of the line. A longer game skips tricks between its points. */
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
  drawBackground(pen, 'slate');
  drawBatailles(pen, picture, scales);
  drawAxes(pen, scales);
  for (const side of SIDES) {
    drawName(pen, names[side], side, side === winner);
    drawLine(pen, picture, side, scales);
  }
  drawSymbol(pen, 'diamonds', { x: PLOT.left, y: LEGEND_Y }, 20, IVORY);
  drawText(pen, words.batailles, { x: PLOT.left + 18, y: LEGEND_Y, size: 24, align: 'left', room: 300 });
  drawText(pen, words.tricks, { x: PLOT.right, y: LEGEND_Y, size: 24, align: 'right', room: 280 });
}

function drawBatailles(pen: Pen, { batailles }: CurvePicture, { x }: Scales): void {
  const mark = sprite('bataille', MARK_SIZE, MARK_SIZE, (brush) =>
    drawSymbol(brush, 'diamonds', { x: MARK_SIZE / 2, y: MARK_SIZE / 2 }, MARK_SIZE - 1, IVORY),
  );
  // An opaque colour is quicker to fill than a translucent one.
  pen.fillStyle = '#2b483d';
  for (const trick of batailles) {
    const middle = Math.round(x(trick));
    pen.fillRect(middle - 1, PLOT.top, 2, PLOT.bottom - PLOT.top);
    pen.drawImage(mark, middle - MARK_SIZE / 2, PLOT.bottom + 4);
  }
}

function drawAxes(pen: Pen, { tricks, cards, x, y }: Scales): void {
  for (const count of [0, cards / 2, cards]) {
    pen.fillStyle = 'rgba(255, 255, 255, 0.25)';
    pen.fillRect(PLOT.left, y(count) - 1, PLOT.right - PLOT.left, 2);
    drawText(pen, String(count), { x: PLOT.left - 12, y: y(count), size: 22, colour: MUTED, align: 'right' });
  }
  const step = TRICK_STEPS.find((size) => tricks / size <= MOST_STEPS) ?? tricks;
  for (let trick = 0; trick <= tricks; trick += step) {
    drawText(pen, String(trick), { x: x(trick), y: PLOT.bottom + 36, size: 20, colour: MUTED });
  }
}

function drawLine(pen: Pen, { piles }: CurvePicture, side: Side, { tricks, x, y }: Scales): void {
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

// A duel

const BAR_WIDTH = 312;
const GLOOM_COLOUR = '#d3ccff';
const MANA_COLOUR = '#62d5ff';
/** More mana than this is drawn as a single drop and a number. */
const MOST_DROPS = 6;
const STATUS_Y = 126;
const HAND_Y = 222;
const LAST_Y = 410;

export function drawDuel(pen: Pen, picture: DuelPicture): void {
  const { fighters, gloom, ending, letters } = picture;
  drawBackground(pen, gloom && !ending ? 'gloom' : 'green');
  for (const side of SIDES) {
    const { name, hand, penalty } = fighters[side];
    drawName(pen, name, side, side === ending?.winner);
    drawHealth(pen, picture, side);
    drawStatus(pen, picture, side);
    for (const position of [0, 1, 2]) {
      const card = hand[position];
      const place = { x: SIDE_X[side] + (position - 1) * 106, y: HAND_Y, size: 'medium' } as const;
      if (card) drawCard(pen, card, letters, place);
      else drawEmptyPlace(pen, place);
      if (card && penalty) drawPenalty(pen, penalty, place.x);
    }
    drawLastPlay(pen, picture, side);
  }
  drawRound(pen, picture);
}

function drawHealth(pen: Pen, { fighters }: DuelPicture, side: Side): void {
  const { health, maxHealth } = fighters[side];
  const share = health / maxHealth;
  const bar = { x: SIDE_X[side], y: 86, width: BAR_WIDTH, height: 34 };
  const colour = share > 0.5 ? '#25984a' : share > 0.25 ? '#b97508' : RED;
  drawBar(pen, bar, [[share, colour]], '#101a18');
  strokeBox(pen, bar, 'rgba(255, 255, 255, 0.55)', 2);
  drawSymbol(pen, 'hearts', { x: bar.x - BAR_WIDTH / 2 + 24, y: bar.y + 1 }, 20, IVORY);
  drawText(pen, `${health} / ${maxHealth}`, { ...bar, size: 24 });
}

function drawStatus(pen: Pen, { fighters, words }: DuelPicture, side: Side): void {
  const { mana, ready } = fighters[side];
  const left = SIDE_X[side] - BAR_WIDTH / 2;
  const drops = mana > MOST_DROPS || mana === 0 ? 1 : mana;
  for (let drop = 0; drop < drops; drop++) {
    drawSymbol(pen, 'drop', { x: left + 14 + drop * 25, y: STATUS_Y }, 28, mana > 0 ? MANA_COLOUR : SHADE);
  }
  if (drops !== mana) drawText(pen, `× ${mana}`, { x: left + 32, y: STATUS_Y, size: 22, align: 'left' });
  if (!ready) return;
  const badge = { x: left + BAR_WIDTH - 66, y: STATUS_Y + 1, width: 132, height: 32 };
  fillBox(pen, badge, GOLD);
  drawSymbol(pen, 'tick', { x: badge.x - 44, y: badge.y }, 20, INK);
  drawText(pen, words.ready, { x: badge.x + 14, y: badge.y, size: 22, colour: INK, room: 88 });
}

function drawPenalty(pen: Pen, penalty: number, x: number): void {
  const tag = { x: x - 16, y: HAND_Y + 56, width: 68, height: 32 };
  fillBox(pen, tag, '#38356b');
  strokeBox(pen, tag, GLOOM_COLOUR, 2);
  drawText(pen, `-${penalty}`, { ...tag, size: 24, colour: GLOOM_COLOUR });
}

/** Draws, in a bottom corner, the card that a player laid last round, its score, and the damage that they took. */
function drawLastPlay(pen: Pen, { last, letters, words }: DuelPicture, side: Side): void {
  if (!last) return;
  const { card, score, mana } = last.plays[side];
  const x = side === 0 ? 124 : WIDTH - 124;
  fillBox(pen, { x, y: 387, width: 188, height: 154 }, 'rgba(0, 0, 0, 0.25)', 12);
  drawText(pen, words.last, { x, y: 332, size: 20, colour: MUTED, room: 172 });
  drawCard(pen, card, letters, { x: x - 48, y: LAST_Y - 6, size: 'small', winning: last.striker === side });

  const hit = last.striker !== null && last.striker !== side;
  const total = { x: x + (mana ? 28 : 40), y: hit ? LAST_Y - 28 : LAST_Y - 6 };
  const width = drawText(pen, String(score), { ...total, size: 34, colour: SIDE_COLOURS[side] });
  if (mana) drawSymbol(pen, 'drop', { x: total.x + width / 2 + 14, y: total.y }, 26, MANA_COLOUR);
  if (!hit) return;
  const wound = { x: x + 40, y: LAST_Y + 20, width: 92, height: 34 };
  fillBox(pen, wound, last.damage > 0 ? RED : SHADE);
  drawSymbol(pen, 'hearts', { x: wound.x + 29, y: wound.y + 1 }, 17, IVORY);
  drawText(pen, last.damage > 0 ? `-${last.damage}` : '0', { x: wound.x - 11, y: wound.y, size: 24, room: 56 });
}

/** The panel at the bottom: the damage at stake in this round, or the result once the duel is over. */
function drawRound(pen: Pen, { words, blow, gloom, ending, fighters }: DuelPicture): void {
  const panel = { x: MIDDLE, y: 387, width: 252, height: 154 };
  fillBox(pen, panel, SHADE, 12);
  strokeBox(pen, panel, GOLD, 2, 12);
  drawText(pen, words.round, { x: MIDDLE, y: 332, size: 22, colour: MUTED, room: 228 });
  if (ending) {
    const { winner, caption } = ending;
    if (winner === null) return void drawText(pen, caption, { x: MIDDLE, y: 396, size: 34, room: 228 });
    drawSymbol(pen, 'crown', { x: MIDDLE, y: 366 }, 36, GOLD);
    const name = drawableName(fighters[winner].name, winner);
    drawText(pen, name, { x: MIDDLE, y: 402, size: 34, colour: SIDE_COLOURS[winner], room: 228 });
    drawText(pen, caption, { x: MIDDLE, y: 440, size: 22, colour: GOLD, room: 228 });
    return;
  }
  drawText(pen, String(blow), { x: MIDDLE, y: gloom ? 373 : 386, size: gloom ? 54 : 68, colour: GOLD });
  drawText(pen, words.blow, { x: MIDDLE, y: gloom ? 411 : 438, size: 22, colour: GOLD, room: 228 });
  if (!gloom) return;
  const width = drawText(pen, words.gloom, { x: MIDDLE + 15, y: 443, size: 22, colour: GLOOM_COLOUR, room: 196 });
  drawSymbol(pen, 'moon', { x: MIDDLE - width / 2 - 4, y: 443 }, 24, GLOOM_COLOUR);
}
