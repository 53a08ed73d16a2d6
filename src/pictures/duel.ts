import { drawCard, drawEmptyPlace } from './cards.ts';
import { drawCloth } from './cloth.ts';
import type { DuelPicture, Seat } from './picture.ts';
import { drawBar, drawSymbol, fillBox, strokeBox, type Pen } from './shapes.ts';
import { COLUMNS, GOLD, INK, IVORY, MIDDLE, MUTED, RED, SHADE, SIDE_COLOURS, SIDES, WIDTH } from './style.ts';
import { drawableName, write, writeName } from './text.ts';

const BAR_WIDTH = 312;
const GLOOM_COLOUR = '#d3ccff';
const MANA_COLOUR = '#62d5ff';
/** Past this many, mana is one drop and a number. */
const MOST_DROPS = 6;
const STATUS_Y = 126;
const HAND_Y = 222;
const LAST_Y = 410;

export function drawDuel(pen: Pen, picture: DuelPicture): void {
  const { fighters, gloom, ending, letters } = picture;
  drawCloth(pen, gloom && !ending ? 'gloom' : 'green');
  for (const side of SIDES) {
    const { name, hand, penalty } = fighters[side];
    writeName(pen, name, side, side === ending?.winner);
    drawHealth(pen, picture, side);
    drawStatus(pen, picture, side);
    for (const position of [0, 1, 2]) {
      const card = hand[position];
      const place = { x: COLUMNS[side] + (position - 1) * 106, y: HAND_Y, size: 'medium' } as const;
      if (card) drawCard(pen, card, letters, place);
      else drawEmptyPlace(pen, place);
      if (card && penalty) drawPenalty(pen, penalty, place.x);
    }
    drawLastPlay(pen, picture, side);
  }
  drawRound(pen, picture);
}

function drawPenalty(pen: Pen, penalty: number, x: number): void {
  const tag = { x: x - 16, y: HAND_Y + 56, width: 68, height: 32 };
  fillBox(pen, tag, '#38356b');
  strokeBox(pen, tag, GLOOM_COLOUR, 2);
  write(pen, `-${penalty}`, { ...tag, size: 24, colour: GLOOM_COLOUR });
}

function drawHealth(pen: Pen, { fighters, maxHealth }: DuelPicture, side: Seat): void {
  const { health } = fighters[side];
  const share = health / maxHealth;
  const bar = { x: COLUMNS[side], y: 86, width: BAR_WIDTH, height: 34 };
  const colour = share > 0.5 ? '#25984a' : share > 0.25 ? '#b97508' : RED;
  drawBar(pen, bar, share, [colour, '#101a18']);
  strokeBox(pen, bar, 'rgba(255, 255, 255, 0.55)', 2);
  drawSymbol(pen, 'hearts', { x: bar.x - BAR_WIDTH / 2 + 24, y: bar.y + 1 }, 20, IVORY);
  write(pen, `${health} / ${maxHealth}`, { ...bar, size: 24 });
}

function drawStatus(pen: Pen, { fighters, words }: DuelPicture, side: Seat): void {
  const { mana, ready } = fighters[side];
  const left = COLUMNS[side] - BAR_WIDTH / 2;
  const drops = mana > MOST_DROPS || mana === 0 ? 1 : mana;
  for (let drop = 0; drop < drops; drop++) {
    drawSymbol(pen, 'drop', { x: left + 14 + drop * 25, y: STATUS_Y }, 28, mana > 0 ? MANA_COLOUR : SHADE);
  }
  if (drops !== mana) write(pen, `× ${mana}`, { x: left + 32, y: STATUS_Y, size: 22, align: 'left' });
  if (!ready) return;
  const badge = { x: left + BAR_WIDTH - 66, y: STATUS_Y + 1, width: 132, height: 32 };
  fillBox(pen, badge, GOLD);
  drawSymbol(pen, 'tick', { x: badge.x - 44, y: badge.y }, 20, INK);
  write(pen, words.ready, { x: badge.x + 14, y: badge.y, size: 22, colour: INK, room: 88 });
}

/** In a corner: the card of the previous round, what it counted for, and the damage its owner took. */
function drawLastPlay(pen: Pen, { last, letters, words }: DuelPicture, side: Seat): void {
  if (!last) return;
  const { card, score, mana } = last.plays[side];
  const x = side === 0 ? 124 : WIDTH - 124;
  fillBox(pen, { x, y: 387, width: 188, height: 154 }, 'rgba(0, 0, 0, 0.25)', 12);
  write(pen, words.last, { x, y: 332, size: 20, colour: MUTED, room: 172 });
  drawCard(pen, card, letters, { x: x - 48, y: LAST_Y - 6, size: 'small', winning: last.striker === side });

  const hit = last.striker !== null && last.striker !== side;
  const total = { x: x + (mana ? 28 : 40), y: hit ? LAST_Y - 28 : LAST_Y - 6 };
  const width = write(pen, String(score), { ...total, size: 34, colour: SIDE_COLOURS[side] });
  if (mana) drawSymbol(pen, 'drop', { x: total.x + width / 2 + 14, y: total.y }, 26, MANA_COLOUR);
  if (!hit) return;
  const wound = { x: x + 40, y: LAST_Y + 20, width: 92, height: 34 };
  fillBox(pen, wound, last.damage > 0 ? RED : SHADE);
  drawSymbol(pen, 'hearts', { x: wound.x + 29, y: wound.y + 1 }, 17, IVORY);
  write(pen, last.damage > 0 ? `-${last.damage}` : '0', { x: wound.x - 11, y: wound.y, size: 24, room: 56 });
}

function drawRound(pen: Pen, { words, blow, gloom, ending, fighters }: DuelPicture): void {
  const panel = { x: MIDDLE, y: 387, width: 252, height: 154 };
  fillBox(pen, panel, SHADE, 12);
  strokeBox(pen, panel, GOLD, 2, 12);
  write(pen, words.round, { x: MIDDLE, y: 332, size: 22, colour: MUTED, room: 228 });
  if (ending) {
    const { winner, caption } = ending;
    if (winner === null) return void write(pen, caption, { x: MIDDLE, y: 396, size: 34, room: 228 });
    drawSymbol(pen, 'crown', { x: MIDDLE, y: 366 }, 36, GOLD);
    const name = drawableName(fighters[winner].name, winner);
    write(pen, name, { x: MIDDLE, y: 402, size: 34, colour: SIDE_COLOURS[winner], room: 228 });
    write(pen, caption, { x: MIDDLE, y: 440, size: 22, colour: GOLD, room: 228 });
    return;
  }
  write(pen, String(blow), { x: MIDDLE, y: gloom ? 373 : 386, size: gloom ? 54 : 68, colour: GOLD });
  write(pen, words.blow, { x: MIDDLE, y: gloom ? 411 : 438, size: 22, colour: GOLD, room: 228 });
  if (!gloom) return;
  const width = write(pen, words.gloom, { x: MIDDLE + 15, y: 443, size: 22, colour: GLOOM_COLOUR, room: 196 });
  drawSymbol(pen, 'moon', { x: MIDDLE - width / 2 - 4, y: 443 }, 24, GLOOM_COLOUR);
}
