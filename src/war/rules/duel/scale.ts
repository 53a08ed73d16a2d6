import { z } from 'zod';
import { BLOW_PER_POINT, LIGHT_GEAR, ROUNDS_OF_HEALTH } from '../../../limits/duel-scale.ts';
import { HEAVIEST_BLOW, LIGHTEST_BLOW, MAX_HEALTH } from '../../../limits/war.ts';
import type { Pair } from '../cards.ts';
import { damageOf } from './clash.ts';
import type { Powers } from './gear.ts';

/** The numbers of one duel, the same for both fighters. */
export const scaleSchema = z.object({ maxHealth: z.int(), heaviestBlow: z.int() }).readonly();
export type Scale = z.infer<typeof scaleSchema>;

const USUAL_SCALE: Scale = { maxHealth: MAX_HEALTH, heaviestBlow: HEAVIEST_BLOW };

export function isUsual({ maxHealth, heaviestBlow }: Scale): boolean {
  return maxHealth === MAX_HEALTH && heaviestBlow === HEAVIEST_BLOW;
}

/** What a lost round costs on average, over every blow and both fighters. */
export function meanDamage(heaviestBlow: number, [first, second]: Pair<Powers>): number {
  const dealt = (blow: number, { attack }: Powers, { armour, dodge }: Powers): number =>
    damageOf(blow, attack, armour) * (1 - dodge / 100);
  let total = 0;
  for (let blow = LIGHTEST_BLOW; blow <= heaviestBlow; blow++) {
    total += dealt(blow, first, second) + dealt(blow, second, first);
  }
  return total / (2 * (heaviestBlow - LIGHTEST_BLOW + 1));
}

/**
 * Heavy gear would make all blows alike, and a duel either brief or endless. So the blows spread wider, which keeps
 * some worth a better card than others, and health follows the damage to expect.
 */
export function scaleFor(powers: Pair<Powers>): Scale {
  const excess = (kind: keyof typeof LIGHT_GEAR): number =>
    powers.reduce((total, each) => total + Math.max(0, each[kind] - LIGHT_GEAR[kind]), 0);
  const widening = BLOW_PER_POINT.attack * excess('attack') + BLOW_PER_POINT.armour * excess('armour');
  if (widening === 0 && excess('dodge') === 0) return USUAL_SCALE;
  const heaviestBlow = HEAVIEST_BLOW + widening;
  return { heaviestBlow, maxHealth: Math.round(ROUNDS_OF_HEALTH * meanDamage(heaviestBlow, powers)) };
}
