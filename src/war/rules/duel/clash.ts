import { GLOOM_PENALTY, LEAST_DAMAGE, MANA_BONUS, STARTING_MANA } from '../../../limits/war.ts';
import type { Pair, Seat } from '../cards.ts';
import type { Powers } from './gear.ts';

export function startingMana(powers: Powers): number {
  return STARTING_MANA * Math.max(1, powers.mana);
}

export function scoreOf(strength: number, mana: boolean, gloom: boolean, powers: Powers): number {
  return strength + (mana ? MANA_BONUS : 0) - (gloom && !powers.light ? GLOOM_PENALTY : 0);
}

/** Who deals the blow when seat 0 scores `lead` more than seat 1; null for a bataille. */
export function strikerOf(lead: number, powers: Pair<Powers>): Seat | null {
  const edge = lead || powers[0].initiative - powers[1].initiative;
  if (edge === 0) return null;
  return edge > 0 ? 0 : 1;
}

export function damageOf(blow: number, attack: number, armour: number): number {
  return Math.max(LEAST_DAMAGE, blow + attack - armour);
}
