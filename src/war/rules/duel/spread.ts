import type { Card } from '../cards.ts';
import type { Fighter } from './state.ts';

// A hand lies on one more place than it has cards. A played card stays in its place, spent, and the drawn one takes
// the place freed a round before: no card ever moves, and none appears under the finger that has just played.

export interface SpreadCard {
  readonly card: Card;
  /** Its position in the hand; undefined once it is spent. */
  readonly index: number | undefined;
}

export function spreadOf({ hand, spread = hand }: Fighter): SpreadCard[] {
  return spread.map((card) => {
    const index = hand.findIndex(({ rank, suit }) => rank === card.rank && suit === card.suit);
    return { card, index: index === -1 ? undefined : index };
  });
}

/** The hand from left to right. */
export function heldCards(fighter: Fighter): Card[] {
  return spreadOf(fighter).flatMap(({ card, index }) => (index === undefined ? [] : card));
}

/** With the top of the pile laid out. The fighter still holds the card that they are playing. */
export function spreadAfterDraw(fighter: Fighter): readonly Card[] {
  const { hand, spread = hand, pile } = fighter;
  const [drawn] = pile;
  if (!drawn) return spread;
  const free = spreadOf(fighter).findIndex(({ index }) => index === undefined);
  return free === -1 ? [...spread, drawn] : spread.with(free, drawn);
}
