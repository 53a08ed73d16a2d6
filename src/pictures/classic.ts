import { drawCard, drawCardBack, drawEmptyPlace } from './cards.ts';
import { drawCloth } from './cloth.ts';
import type { ClassicPicture, Side } from './picture.ts';
import { drawBar, type Pen } from './shapes.ts';
import { COLUMNS, MIDDLE, SIDE_COLOURS, SIDES, WIDTH } from './style.ts';
import { write, writeName } from './text.ts';

const TRICK_Y = 204;
const PILE_Y = 406;
/** How far the first card of a fan may lie from the last. */
const FAN_WIDTH = 136;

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

function drawFan(pen: Pen, { players, winner, letters }: ClassicPicture, side: Side): void {
  const { laid } = players[side];
  if (laid.length === 0) drawCardBack(pen, { x: COLUMNS[side], y: TRICK_Y, size: 'large' });
  const last = laid.length - 1;
  const step = Math.min(52, FAN_WIDTH / Math.max(1, last));
  laid.forEach((card, position) => {
    const offset = (position - last / 2) * step;
    const place = {
      x: COLUMNS[side] + offset,
      y: TRICK_Y + offset ** 2 / 700,
      angle: offset / 600,
      size: 'large',
      winning: side === winner && position === last,
    } as const;
    if (position % 2 === 0) drawCard(pen, card, letters, place);
    else drawCardBack(pen, place);
  });
}

function drawPile(pen: Pen, count: number, side: Side): void {
  const fromEdge = (distance: number): number => (side === 0 ? distance : WIDTH - distance);
  const place = { x: fromEdge(62), y: PILE_Y + 6, size: 'small' } as const;
  if (count === 0) drawEmptyPlace(pen, place);
  // One more card shows for every eight held.
  for (let layer = 0; layer < count / 8; layer++) drawCardBack(pen, { ...place, y: place.y - 3 * layer });
  write(pen, String(count), { x: fromEdge(142), y: PILE_Y, size: 48, colour: SIDE_COLOURS[side] });
}
