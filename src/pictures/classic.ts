import { drawCard, drawCardBack, drawEmptyPlace } from './cards.ts';
import { drawCloth } from './cloth.ts';
import type { ClassicPicture, Seat } from './picture.ts';
import { drawBar, type Pen } from './shapes.ts';
import { COLUMNS, MIDDLE, SIDE_COLOURS, SIDES, WIDTH } from './style.ts';
import { write, writeName } from './text.ts';

const TRICK_Y = 204;
const PILE_Y = 406;
/** How far the first card of a fan may lie from the last. */
const FAN_WIDTH = 136;
const FAN_RADIUS = 800;
/** What a tilt and a rounded corner uncover of the card beneath. */
const OVERLAP = 18;
/** A tilted card takes ten times as long to draw as an upright one, so a larger fan is spread flat. */
const MOST_TILTED = 3;
/** Four batailles in a row. More would leave no corner of a card in sight, and the text tells them all. */
const MOST_FANNED = 9;

export function drawClassic(pen: Pen, picture: ClassicPicture): void {
  const { players, winner, caption } = picture;
  drawCloth(pen, 'green');
  for (const side of SIDES) {
    writeName(pen, players[side].name, side, side === winner);
    drawFan(pen, picture, side);
    drawPile(pen, players[side].pile, side);
  }
  write(pen, caption, { x: MIDDLE, y: PILE_Y - 18, size: 28, room: 330 });
  const share = players[0].pile / Math.max(1, players[0].pile + players[1].pile);
  drawBar(pen, { x: MIDDLE, y: PILE_Y + 24, width: 320, height: 16 }, share, SIDE_COLOURS);
}

function drawFan(pen: Pen, { players, winner, letters }: ClassicPicture, side: Seat): void {
  const all = players[side].laid;
  // Cards leave by two, so that they still alternate from face up.
  const laid = all.slice(2 * Math.max(0, Math.ceil((all.length - MOST_FANNED) / 2)));
  if (laid.length === 0) drawCardBack(pen, { x: COLUMNS[side], y: TRICK_Y, size: 'large' });
  const last = laid.length - 1;
  const step = Math.min(48, FAN_WIDTH / Math.max(1, last));
  laid.forEach((card, position) => {
    const faceUp = position % 2 === 0;
    const onTop = position === last;
    // A face-down card slides over, to leave the corner of the one beneath in sight.
    const depth = (last - position - (faceUp || onTop ? 0 : 0.2)) * step;
    const angle = laid.length > MOST_TILTED ? 0 : -depth / FAN_RADIUS;
    const place = {
      x: COLUMNS[side] + (last * step) / 2 - depth,
      y: TRICK_Y + angle * (50 - depth / 2),
      angle,
      inSight: onTop ? Infinity : step * (faceUp ? 1.2 : 0.8) + OVERLAP,
      size: 'large',
      winning: side === winner && onTop,
    } as const;
    if (faceUp) drawCard(pen, card, letters, place);
    else drawCardBack(pen, place);
  });
}

function drawPile(pen: Pen, count: number, side: Seat): void {
  const fromEdge = (distance: number): number => (side === 0 ? distance : WIDTH - distance);
  const place = { x: fromEdge(62), y: PILE_Y + 6, size: 'small' } as const;
  if (count === 0) drawEmptyPlace(pen, place);
  // One more card shows for every eight held.
  for (let layer = 0; layer < count / 8; layer++) drawCardBack(pen, { ...place, y: place.y - 3 * layer });
  write(pen, String(count), { x: fromEdge(142), y: PILE_Y, size: 48, colour: SIDE_COLOURS[side] });
}
