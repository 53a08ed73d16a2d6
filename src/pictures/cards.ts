import { CARD, CARD_RADIUS, drawBack, drawFace, labelOf } from './card-art.ts';
import type { Card, RankLetters } from './picture.ts';
import { fillBox, sprite, strokeBox, type Pen, type Point } from './shapes.ts';
import { GOLD, IVORY } from './style.ts';

/** Each size has its own sprites: copying pixels is sharper and quicker than scaling them. */
const SCALES = { small: 0.6, medium: 1, large: 1.6 } as const;
const SHADOW_ROOM = 8;

export interface CardPlace extends Point {
  readonly size: keyof typeof SCALES;
  /** In radians. */
  readonly angle?: number;
  readonly winning?: boolean;
  /** In a fan, the width that the next card leaves in sight: the rest need not be drawn. */
  readonly inSight?: number;
}

export function drawCard(pen: Pen, card: Card, letters: RankLetters, place: CardPlace): void {
  const label = labelOf(card, letters);
  lay(pen, `${card.rank} ${card.suit} ${label}`, place, (brush) => drawFace(brush, card, label));
}

export function drawCardBack(pen: Pen, place: CardPlace): void {
  lay(pen, 'back', place, drawBack);
}

/** Where a card would be. */
export function drawEmptyPlace(pen: Pen, { x, y, size }: CardPlace): void {
  const box = { x, y, width: CARD.width * SCALES[size], height: CARD.height * SCALES[size] };
  strokeBox(pen, box, 'rgba(255, 255, 255, 0.25)', 2, CARD_RADIUS * SCALES[size]);
}

function lay(pen: Pen, key: string, place: CardPlace, draw: (pen: Pen) => void): void {
  const { x, y, size, angle = 0, winning, inSight = Infinity } = place;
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
  const shown = Math.min(image.width, Math.ceil(inSight) + SHADOW_ROOM);
  pen.drawImage(image, 0, 0, shown, image.height, -image.width / 2, -image.height / 2, shown, image.height);
  if (winning) strokeBox(pen, { ...CARD, width: width + 7, height: height + 7 }, GOLD, 5, CARD_RADIUS * scale + 3);
  pen.restore();
}
