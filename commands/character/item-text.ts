import type { Effect } from '../../src/character/effects.ts';
import { CAPTION_LIMIT, ITEM_NAME_LIMIT } from '../../src/character/item-draft.ts';
import type { Item } from '../../src/character/items.ts';
import { escape, escapeCut, withServerEmoji } from '../../src/discord/markdown.ts';
import type { Texts } from '../../src/i18n/index.ts';

/** A built-in item in the member's language. A server's own stay as typed. */
export function translated(t: Texts, item: Item): Item {
  return { ...item, ...t.items.builtIn[item.id] };
}

export function itemName(t: Texts, item: Item): string {
  return withServerEmoji(escape(translated(t, item).name));
}

/** For lists, where many names dense with markdown would not fit in a message. */
export function briefName(t: Texts, item: Item): string {
  return withServerEmoji(escapeCut(translated(t, item).name, ITEM_NAME_LIMIT + 10));
}

export function effectText(t: Texts, { kind, amount }: Effect): string {
  return t.items.effects[kind](amount);
}

/** Its weight and its effect, with « sans effet » for one that does nothing in a duel. */
export function traitsOf(t: Texts, item: Item): string {
  const caption = escapeCut(translated(t, item).caption, CAPTION_LIMIT + 10);
  return [t.items.weight(item.grams), caption, !item.effect && `*${t.items.noEffect}*`].filter(Boolean).join(' · ');
}

export function priceTag(t: Texts, item: Item): string {
  return `${t.common.gold(item.price)} · ${traitsOf(t, item)}`;
}
