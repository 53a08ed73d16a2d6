import type { Effect } from '../../src/character/effect-rules.ts';
import { itemKey } from '../../src/character/item-draft-rules.ts';
import { DEFAULT_CATALOGUE, originalOf, type Item, type ItemDraft } from '../../src/character/item-rules.ts';
import { escape, escapeCut, withServerEmoji } from '../../src/discord/markdown.ts';
import { TEXTS, type Texts } from '../../src/i18n/index.ts';
import { CAPTION_LIMIT, ITEM_NAME_LIMIT } from '../../src/limits/character.ts';

/** In the member's language, as far as its wording is a built-in item's. A server's own stays as typed. */
export function translated(t: Texts, item: Item): Item {
  const original = originalOf(item);
  const wording = original && t.items.builtIn[original.id];
  if (!wording) return item;
  const word = (field: 'name' | 'caption'): string => (item[field] === original[field] ? wording : item)[field];
  return { ...item, name: word('name'), caption: word('caption') };
}

/** The reverse, for a file's items: one that bears a built-in item's name, in any language, is a version of it. */
export function untranslated(drafts: readonly ItemDraft[]): ItemDraft[] {
  return drafts.map((draft) => {
    const original = DEFAULT_CATALOGUE.find((item) => wordingsOf(item).some(({ name }) => name === draft.name));
    if (!original) return draft;
    const wordings = wordingsOf(original);
    // Two items must not come to share a name in some language.
    const isNamesake = ({ name }: ItemDraft): boolean => wordings.some((each) => itemKey(each.name) === itemKey(name));
    if (drafts.some((other) => other !== draft && isNamesake(other))) return draft;
    const caption = wordings.some((each) => each.caption === draft.caption) ? original.caption : draft.caption;
    return { ...draft, name: original.name, caption, origin: original.id };
  });
}

/** The item in each language. */
export function wordingsOf(item: Item): Item[] {
  return Object.values(TEXTS).map((t) => translated(t, item));
}

export function itemName(t: Texts, item: Item): string {
  return withServerEmoji(escape(translated(t, item).name));
}

/** For lists, where many names dense with markdown would not fit in a message, and for lines that must not wrap. */
export function briefName(t: Texts, item: Item, room = ITEM_NAME_LIMIT + 10): string {
  const { name } = translated(t, item);
  // A server's emoji is long to write, and shows as one sign.
  const emoji = /^<a?:\w+:\d+>/.exec(name)?.[0] ?? '';
  return withServerEmoji(escape(emoji) + escapeCut(name.slice(emoji.length), room));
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
