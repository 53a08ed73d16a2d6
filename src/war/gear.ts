// What a character brings to a duel: the health that its training gives, and the totals of its bag.

import * as z from 'zod';
import {
  DEFAULT_CATALOGUE,
  EFFECT_KINDS,
  itemSchema,
  type Effect,
  type EffectKind,
  type Item,
} from '../character/items.ts';
import { gearOf, STARTING_FORCE, type Character } from '../character/rules.ts';

export const STARTING_HEALTH = 40;
export const HEALTH_PER_FORCE = 1;
export const STARTING_MANA = 2;

/** A kit is what a fighter comes with. It is fixed when they enter the duel. */
export const kitSchema = z.object({ gear: z.array(itemSchema).readonly(), maxHealth: z.int() });
export type Kit = Readonly<z.infer<typeof kitSchema>>;

/** A new character with an empty bag. */
export const BARE_KIT: Kit = { gear: [], maxHealth: STARTING_HEALTH };

export function healthAt(force: number): number {
  return STARTING_HEALTH + HEALTH_PER_FORCE * (force - STARTING_FORCE);
}

export function kitOf(character: Character): Kit {
  return { gear: gearOf(character), maxHealth: healthAt(character.force) };
}

/** The amount of each effect that a fighter enjoys, or 0. `mana` is the mana that they start with. */
export const powersSchema = z.record(z.enum(EFFECT_KINDS), z.int()).readonly();
export type Powers = z.infer<typeof powersSchema>;

const STRONGEST_BUILT_IN = new Map(
  EFFECT_KINDS.map((kind) => [
    kind,
    Math.max(...DEFAULT_CATALOGUE.map(({ effect }) => (effect?.kind === kind ? effect.amount : 0))),
  ]),
);

/** Health and blows are the same on every server, so a stronger item than the built-in ones would win by itself. */
export function countedEffect({ kind, amount }: Effect): Effect {
  return { kind, amount: Math.min(amount, STRONGEST_BUILT_IN.get(kind) ?? 0) };
}

export function amountOf({ effect }: Item): number {
  return effect ? countedEffect(effect).amount : 0;
}

/** Effects do not stack: the best item of each kind counts. */
export function powersOf(gear: readonly Item[]): Powers {
  const best = { attack: 0, armour: 0, dodge: 0, initiative: 0, light: 0, mana: 1, healing: 0 };
  for (const item of gear) {
    if (item.effect) best[item.effect.kind] = Math.max(best[item.effect.kind], amountOf(item));
  }
  best.mana *= STARTING_MANA;
  return best;
}

/** Returns the items that have this effect, best first. */
export function itemsWith(gear: readonly Item[], kind: EffectKind): Item[] {
  return gear.filter((item) => item.effect?.kind === kind).sort((a, b) => amountOf(b) - amountOf(a));
}

/** Removes from `gear` the healing items no longer in `bag`, since healing consumes a real item. Other gear stays. */
export function withoutLostHealing(gear: readonly Item[], bag: readonly Item[]): Item[] {
  const count = (items: readonly Item[], { id }: Item): number => items.filter((each) => each.id === id).length;
  return gear.filter(
    (item, position) => item.effect?.kind !== 'healing' || count(gear.slice(0, position), item) < count(bag, item),
  );
}
