import { itemKey } from '../../src/character/item-draft-rules.ts';
import type { Item } from '../../src/character/item-rules.ts';
import type { NoItem } from '../../src/character/shop-service.ts';
import type { Choice } from '../../src/discord/choice.ts';
import { TEXTS, type Texts } from '../../src/i18n/index.ts';
import { isReward } from '../../src/rewards/reward-rules.ts';
import { bearersOf, fold, identityOf } from '../../src/text/normalise.ts';
import { remembered } from '../../src/text/remembered.ts';
import { translated, wordingsOf } from './item-text.ts';

// From what a member typed or chose in an option to an item.

const CHOICE_LIMIT = 25;

/** A suggestion stands for one version of an item, so it never buys at a price that it did not show. */
const SUGGESTED = /^item:([a-z0-9]+)$/;

/** Each item once, with its suggestion's label. Two versions in a bag can look alike: the later ones are numbered. */
function labelled(t: Texts, items: readonly Item[]): Map<Item, string> {
  const labels = new Map<Item, string>();
  const seen = new Map<string, number>();
  for (const item of items.filter(({ id }, index) => items.findIndex((other) => other.id === id) === index)) {
    const trait = isReward(item) ? t.rewards.label : t.items.weight(item.grams);
    const label = `${translated(t, item).name} · ${t.common.gold(item.price)} · ${trait}`;
    const times = (seen.get(identityOf(label)) ?? 0) + 1;
    seen.set(identityOf(label), times);
    labels.set(item, times > 1 ? `${label} (${times})` : label);
  }
  return labels;
}

/** Discord sometimes sends a suggestion's label in place of its value. */
function itemLabelled(items: readonly Item[], typed: string): Item | undefined {
  const wanted = identityOf(typed);
  return Object.values(TEXTS)
    .flatMap((t) => [...labelled(t, items)])
    .find(([, label]) => identityOf(label) === wanted)?.[0];
}

function namesOf(item: Item): string[] {
  return wordingsOf(item).map(({ name }) => name);
}

const SPELLINGS = [identityOf, itemKey, (name: string) => fold(itemKey(name))].map(remembered);

/** In any case, with or without accents and emoji. The closest spelling wins, and a stored name before a translation. */
export function itemNamed(items: readonly Item[], typed: string): Item | undefined {
  return bearersOf(typed, items, ({ name }) => [name], SPELLINGS)[0] ?? bearersOf(typed, items, namesOf, SPELLINGS)[0];
}

/** Those whose name has every word typed: as the member reads it, or else in any language. */
export function itemsWithPart(t: Texts, items: readonly Item[], typed: string): Item[] {
  const words = fold(typed).split(' ');
  const fits = (name: string): boolean => words.every((word) => fold(name).includes(word));
  const asRead = items.filter((item) => fits(translated(t, item).name));
  return asRead.length > 0 ? asRead : items.filter((item) => namesOf(item).some(fits));
}

/** Finds the item that a message shows under this number, from 1. */
type Numbering = (position: number) => Item | undefined;

function positionIn(typed: string): number | undefined {
  const wanted = identityOf(typed);
  return /^-?\d+$/.test(wanted) ? Number(wanted) : undefined;
}

/** An exact name comes before a position. */
export function pickItem(
  items: readonly Item[],
  typed: string,
  at: Numbering = (position) => items[position - 1],
): Item | NoItem {
  const suggestedId = SUGGESTED.exec(typed)?.[1];
  if (suggestedId) return items.find(({ id }) => id === suggestedId) ?? { kind: 'withdrawn' };
  const named = itemNamed(items, typed) ?? itemLabelled(items, typed);
  const position = positionIn(typed);
  return named ?? (position === undefined ? { kind: 'invalidItem' } : (at(position) ?? { kind: 'outOfList' }));
}

/** Enter takes the first suggestion, so that is the item which the text itself would pick. */
export function itemsMatching(t: Texts, items: readonly Item[], typed: string, at?: Numbering): Item[] {
  const picked = pickItem(items, typed, at);
  const matches = [...('kind' in picked ? [] : [picked]), ...itemsWithPart(t, items, typed)];
  return [...new Map(matches.map((item) => [item.id, item])).values()].slice(0, CHOICE_LIMIT);
}

export function itemChoices(t: Texts, items: readonly Item[], typed: string, at?: Numbering): Choice[] {
  const labels = new Map([...labelled(t, items)].map(([{ id }, label]) => [id, label]));
  return itemsMatching(t, items, typed, at).map(({ id, name }) => ({
    name: labels.get(id) ?? name,
    value: `item:${id}`,
  }));
}
