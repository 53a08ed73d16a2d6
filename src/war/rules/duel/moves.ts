import type { Item } from '../../../character/item-rules.ts';
import { HAND_SIZE } from '../../../limits/war.ts';
import { bySeat, deal, otherSeat, type DeckSize, type Order, type Pair, type Seat } from '../cards.ts';
import { Dice, type DiceState } from '../dice.ts';
import { startingMana } from './clash.ts';
import { amountOf, itemsWith, powersOf } from './gear.ts';
import { announce, resolveRound } from './round.ts';
import { scaleFor } from './scale.ts';
import { withFighter, type ChosenCard, type Duel, type Fighter } from './state.ts';

export interface DuelTerms {
  readonly size: DeckSize;
  readonly order: Order;
  readonly gear: Pair<readonly Item[]>;
  readonly dice: DiceState;
}

/** A choice names its round, so that a late click never plays in the next one. */
export type Move = ChosenCard & { readonly round: number };

export interface ChoiceRefusal {
  readonly kind: 'duel-over' | 'stale-round' | 'already-chosen' | 'no-such-card' | 'no-mana';
}

export interface HealingRefusal {
  readonly kind: 'duel-over' | 'already-healed' | 'full-health' | 'no-healing-item';
}

export function startDuel({ size, order, gear, dice: seed }: DuelTerms): Duel {
  const dice = new Dice(seed);
  const piles = deal(size, dice);
  const powers = bySeat((seat) => powersOf(gear[seat]));
  const scale = scaleFor(powers);
  const fighters = bySeat((seat): Fighter => ({
    health: scale.maxHealth,
    mana: startingMana(powers[seat]),
    hand: piles[seat].slice(0, HAND_SIZE),
    pile: piles[seat].slice(HAND_SIZE),
    gear: gear[seat],
    choice: undefined,
    healed: undefined,
    missed: 0,
    played: false,
  }));
  return { order, scale, round: 1, fighters, last: undefined, ...announce(scale, 0, dice) };
}

/** Records a secret choice, and plays the round if it is the second. */
export function choose(duel: Duel, seat: Seat, { round, index, mana }: Move): Duel | ChoiceRefusal {
  const fighter = duel.fighters[seat];
  if (duel.ending) return { kind: 'duel-over' };
  if (round !== duel.round) return { kind: 'stale-round' };
  if (fighter.choice) return { kind: 'already-chosen' };
  if (!fighter.hand[index]) return { kind: 'no-such-card' };
  if (mana && fighter.mana === 0) return { kind: 'no-mana' };

  const next = withFighter(duel, seat, { ...fighter, choice: { index, mana }, played: true });
  const [{ choice: first }, { choice: second }] = next.fighters;
  return first && second ? resolveRound(next, [first, second]) : next;
}

/** Plays the round when time is up: whoever has not chosen lays a random card, and keeps their mana. */
export function playForAbsent(duel: Duel): Duel {
  if (duel.ending) return duel;
  const dice = new Dice(duel.dice);
  const choices = bySeat((seat) => {
    const { choice, hand } = duel.fighters[seat];
    return choice ?? { index: dice.below(hand.length), mana: false };
  });
  return resolveRound({ ...duel, dice: dice.state }, choices);
}

/** The healing items that the fighter came with, best first. */
export function healingItems(duel: Duel, seat: Seat): Item[] {
  return itemsWith(duel.fighters[seat].gear, 'healing');
}

/** Why the fighter cannot heal now with any item, if they cannot. */
export function healingRefusal(duel: Duel, seat: Seat): HealingRefusal | undefined {
  const { healed, health, gear } = duel.fighters[seat];
  if (duel.ending) return { kind: 'duel-over' };
  if (healed) return { kind: 'already-healed' };
  if (!powersOf(gear).healing) return { kind: 'no-healing-item' };
  if (health === duel.scale.maxHealth) return { kind: 'full-health' };
  return undefined;
}

/** Costs no turn: it works before or after the round's choice. */
export function heal(duel: Duel, seat: Seat, { id }: Item): Duel | HealingRefusal {
  const refusal = healingRefusal(duel, seat);
  if (refusal) return refusal;
  const item = healingItems(duel, seat).find((carried) => carried.id === id);
  if (!item) return { kind: 'no-healing-item' };

  const fighter = duel.fighters[seat];
  const points = Math.min(amountOf(item), duel.scale.maxHealth - fighter.health);
  const healed = { item, points, round: duel.round, isSecond: duel.fighters[otherSeat(seat)].healed !== undefined };
  return withFighter(duel, seat, { ...fighter, health: fighter.health + points, healed });
}
