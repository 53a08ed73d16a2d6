import { LIGHTEST_BLOW } from '../../../limits/war.ts';
import { damageOf } from './clash.ts';
import type { Sight } from './sight.ts';
import type { ChosenCard } from './state.ts';

/** A choice that anyone who sees the table can foretell. Undefined in a round where the habit has nothing to say. */
export type Habit = (sight: Sight) => ChosenCard | undefined;

function laying({ own }: Sight, strength: number | undefined): ChosenCard | undefined {
  return strength === undefined ? undefined : { index: own.strengths.indexOf(strength), mana: false };
}

function ascending({ own }: Sight): number[] {
  return own.strengths.toSorted((a, b) => a - b);
}

export const lowest: Habit = (sight) => laying(sight, ascending(sight)[0]);
export const middle: Habit = (sight) => laying(sight, ascending(sight)[sight.own.strengths.length >> 1]);
export const highest: Habit = (sight) => laying(sight, ascending(sight).at(-1));

/** The highest card that the other fighter holds too. */
export const matching: Habit = (sight) =>
  laying(
    sight,
    ascending(sight).findLast((strength) => sight.other.strengths.includes(strength)),
  );

/** The same card, with mana while it lasts. */
export function withMana(habit: Habit): Habit {
  return (sight) => {
    const choice = habit(sight);
    return choice && { ...choice, mana: sight.own.mana > 0 };
  };
}

export function when(holds: (sight: Sight) => boolean, habit: Habit, otherwise?: Habit): Habit {
  return (sight) => (holds(sight) ? habit(sight) : otherwise?.(sight));
}

/** In the lower half of those that this duel announces. */
export function isSmallBlow({ blow, scale }: Sight): boolean {
  return 2 * blow <= LIGHTEST_BLOW + scale.heaviestBlow;
}

export function couldBeLastBlow({ blow, own, other }: Sight): boolean {
  return own.health <= damageOf(blow, other.powers.attack, own.powers.armour);
}
