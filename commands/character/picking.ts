import { itemKey } from '../../src/character/item-draft.ts';
import type { Item } from '../../src/character/items.ts';
import type { NoItem } from '../../src/character/shopping.ts';
import type { Choice } from '../../src/discord/command.ts';
import { TEXTS, type Texts } from '../../src/i18n/index.ts';
import { fold, identityOf } from '../../src/text/normalise.ts';
import { translated } from './item-text.ts';

// From what a member typed or chose in an option to an item.

const CHOICE_LIMIT = 25;

/** A suggestion stands for one version of an item, so it never buys at a price that it did not show. */
const SUGGESTED = /^item:([a-z0-9]+)$/;

function labelOf(t: Texts, item: Item): string {
  return `${translated(t, item).name} · ${t.common.gold(item.price)} · ${t.items.weight(item.grams)}`;
}

function inEveryLanguage(item: Item, wording: (t: Texts, item: Item) => string): string[] {
  return Object.values(TEXTS).map((t) => wording(t, item));
}

function namesOf(item: Item): string[] {
  return inEveryLanguage(item, (t) => translated(t, item).name);
}

export function itemsMatching(items: readonly Item[], typed: string): Item[] {
  const wanted = fold(typed);
  const matches = (item: Item, index: number): boolean =>
    wanted === String(index + 1) || namesOf(item).some((name) => fold(name).includes(wanted));
  return items.filter(matches).slice(0, CHOICE_LIMIT);
}

export function itemChoices(t: Texts, items: readonly Item[], typed: string): Choice[] {
  const distinct = items.filter(({ id }, index) => items.findIndex((other) => other.id === id) === index);
  return itemsMatching(distinct, typed).map((item) => ({ name: labelOf(t, item), value: `item:${item.id}` }));
}

/** In any case, with or without accents and emoji. The name as stored comes before a translation. */
export function itemNamed(items: readonly Item[], typed: string): Item | undefined {
  const key = itemKey(typed);
  return (
    items.find(({ name }) => itemKey(name) === key) ??
    items.find((item) => namesOf(item).some((name) => itemKey(name) === key))
  );
}

export function pickItem(items: readonly Item[], typed: string): Item | NoItem {
  const suggestedId = SUGGESTED.exec(typed)?.[1];
  if (suggestedId) return items.find(({ id }) => id === suggestedId) ?? { kind: 'withdrawn' };
  const wanted = identityOf(typed);
  const isNumber = /^-?\d+$/.test(wanted);
  return (
    (isNumber ? items[Number(wanted) - 1] : undefined) ??
    itemNamed(items, typed) ??
    // Discord sometimes sends a suggestion's label in place of its value.
    items.find((item) => inEveryLanguage(item, labelOf).some((label) => identityOf(label) === wanted)) ?? {
      kind: isNumber ? 'outOfList' : 'invalidItem',
    }
  );
}
