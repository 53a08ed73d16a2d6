import type { EffectKind } from '../../../character/effect-rules.ts';
import type { Item } from '../../../character/item-rules.ts';

/** The amount of each effect that a fighter enjoys; 0 without it. */
export type Powers = Readonly<Record<EffectKind, number>>;

/** Effects do not stack: the best item of each kind counts. */
export function powersOf(gear: readonly Item[]): Powers {
  const powers = { attack: 0, armour: 0, dodge: 0, initiative: 0, light: 0, mana: 0, healing: 0 };
  for (const { effect } of gear) {
    if (effect) powers[effect.kind] = Math.max(powers[effect.kind], effect.amount);
  }
  return powers;
}

export function amountOf(item: Item): number {
  return item.effect?.amount ?? 0;
}

/** Best first. */
export function itemsWith(gear: readonly Item[], kind: EffectKind): Item[] {
  return gear.filter((item) => item.effect?.kind === kind).sort((a, b) => amountOf(b) - amountOf(a));
}

/** Healing comes out of the real bag, so what has left it is lost. All other gear is fixed. */
export function withoutLostHealing(gear: readonly Item[], bag: readonly Item[]): Item[] {
  const count = (items: readonly Item[], { id }: Item): number => items.filter((each) => each.id === id).length;
  return gear.filter(
    (item, position) => item.effect?.kind !== 'healing' || count(gear.slice(0, position), item) < count(bag, item),
  );
}
