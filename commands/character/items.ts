import type { NoItem } from '../../src/character/bag.ts';
import type { CatalogueFault } from '../../src/character/catalogue-file.ts';
import { loadCatalogue } from '../../src/character/catalogue.ts';
import {
  CAPTION_LIMIT,
  DEFAULT_CATALOGUE,
  EFFECT_KINDS,
  EFFECT_LIMITS,
  ITEM_NAME_LIMIT,
  itemKey,
  originalOf,
  type Effect,
  type Item,
  type ItemDraft,
  type ItemFault,
} from '../../src/character/items.ts';
import { gearOf, gramsOf, type Character } from '../../src/character/rules.ts';
import { escape, escapeCut, gauge, small, withServerEmoji } from '../../src/core/discord/markdown.ts';
import { economyOf, type CompleteRequest, type Request } from '../../src/core/discord/request.ts';
import type { Choice } from '../../src/core/discord/view.ts';
import { LANGUAGES, type I18n, type Language } from '../../src/core/i18n/language.ts';
import { findByName, fold, identityOf, memoize } from '../../src/core/text.ts';
import { isReward, type Reward } from '../../src/rewards/rules.ts';
import { loadRewards } from '../../src/rewards/store.ts';
import { rewardTexts } from '../rewards/texts.ts';
import { characterTexts, itemTexts, managerTexts } from './texts.ts';

/** In the member's language, as far as its wording is a built-in item's. A server's own stays as typed. */
export function translated(language: Language, item: Item): Item {
  const original = originalOf(item);
  const wording = original && itemTexts[language].builtIn[original.id];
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
function wordingsOf(item: Item): Item[] {
  return LANGUAGES.map((language) => translated(language, item));
}

export function itemName(language: Language, item: Item): string {
  return withServerEmoji(escape(translated(language, item).name));
}

/** For lists, where many names dense with markdown would not fit in a message, and for lines that must not wrap. */
export function briefName(language: Language, item: Item, room = ITEM_NAME_LIMIT + 10): string {
  const { name } = translated(language, item);
  // A server's emoji is long to write, and shows as one sign.
  const emoji = /^<a?:\w+:\d+>/.exec(name)?.[0] ?? '';
  return withServerEmoji(escape(emoji) + escapeCut(name.slice(emoji.length), room));
}

export function effectText(language: Language, { kind, amount }: Effect): string {
  return itemTexts[language].effects[kind](amount);
}

/** Its weight and its effect, with « sans effet » for one that does nothing in a duel. */
export function traitsOf(language: Language, item: Item): string {
  const caption = escapeCut(translated(language, item).caption, CAPTION_LIMIT + 10);
  return [itemTexts[language].weight(item.grams), caption, !item.effect && `*${itemTexts[language].noEffect}*`]
    .filter(Boolean)
    .join(' · ');
}

export function priceTag(language: Language, item: Item): string {
  return `${characterTexts[language].gold(item.price)} · ${traitsOf(language, item)}`;
}

export function purseLines({ language }: I18n, character: Character): string[] {
  const grams = gramsOf(gearOf(character));
  return [
    characterTexts[language].purse(character.purse),
    characterTexts[language].load(grams, character.force),
    gauge(grams, character.force * 1000),
  ];
}

// From what a member typed or chose in an option to an item.

const CHOICE_LIMIT = 25;

/** A suggestion stands for one version of an item, so it never buys at a price that it did not show. */
const SUGGESTED = /^item:([a-z0-9]+)$/;

/** Each item once, with its suggestion's label. Two versions in a bag can look alike: the later ones are numbered. */
function labelled(language: Language, items: readonly Item[]): Map<Item, string> {
  const labels = new Map<Item, string>();
  const seen = new Map<string, number>();
  for (const item of items.filter(({ id }, index) => items.findIndex((other) => other.id === id) === index)) {
    const trait = isReward(item) ? rewardTexts[language].label : itemTexts[language].weight(item.grams);
    const label = `${translated(language, item).name} · ${characterTexts[language].gold(item.price)} · ${trait}`;
    const times = (seen.get(identityOf(label)) ?? 0) + 1;
    seen.set(identityOf(label), times);
    labels.set(item, times > 1 ? `${label} (${times})` : label);
  }
  return labels;
}

/** Discord sometimes sends a suggestion's label in place of its value. */
function itemLabelled(items: readonly Item[], typed: string): Item | undefined {
  const wanted = identityOf(typed);
  return LANGUAGES.flatMap((language) => [...labelled(language, items)]).find(
    ([, label]) => identityOf(label) === wanted,
  )?.[0];
}

function namesOf(item: Item): string[] {
  return wordingsOf(item).map(({ name }) => name);
}

const SPELLINGS = [identityOf, itemKey, (name: string) => fold(itemKey(name))].map(memoize);

/** In any case, with or without accents and emoji. The closest spelling wins, and a stored name before a translation. */
export function itemNamed(items: readonly Item[], typed: string): Item | undefined {
  return (
    findByName(typed, items, ({ name }) => [name], SPELLINGS)[0] ?? findByName(typed, items, namesOf, SPELLINGS)[0]
  );
}

/** Those whose name has every word typed: as the member reads it, or else in any language. */
export function itemsWithPart(language: Language, items: readonly Item[], typed: string): Item[] {
  const words = fold(typed).split(' ');
  const fits = (name: string): boolean => words.every((word) => fold(name).includes(word));
  const asRead = items.filter((item) => fits(translated(language, item).name));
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
export function itemsMatching(language: Language, items: readonly Item[], typed: string, at?: Numbering): Item[] {
  const picked = pickItem(items, typed, at);
  const matches = [...('kind' in picked ? [] : [picked]), ...itemsWithPart(language, items, typed)];
  return [...new Map(matches.map((item) => [item.id, item])).values()].slice(0, CHOICE_LIMIT);
}

export function itemChoices(language: Language, items: readonly Item[], typed: string, at?: Numbering): Choice[] {
  const labels = new Map([...labelled(language, items)].map(([{ id }, label]) => [id, label]));
  return itemsMatching(language, items, typed, at).map(({ id, name }) => ({
    name: labels.get(id) ?? name,
    value: `item:${id}`,
  }));
}

/** All that a shop sells. Rewards come first, and have no number, so that adding one renumbers no item. */
export interface Wares {
  readonly rewards: readonly Reward[];
  readonly catalogue: readonly Item[];
}

export function onSale({ rewards, catalogue }: Wares): Item[] {
  return [...rewards, ...catalogue];
}

export function rewardsIn(request: Request): Promise<Reward[]> {
  return loadRewards(request.context.db, economyOf(request).id);
}

export async function waresIn(request: Request): Promise<Wares> {
  return { rewards: await rewardsIn(request), catalogue: await loadCatalogue(request.context.db, economyOf(request)) };
}

export function pickWare(wares: Wares, typed: string): Item | NoItem {
  return pickItem(onSale(wares), typed, (position) => wares.catalogue[position - 1]);
}

export async function wareChoices(request: CompleteRequest): Promise<Choice[]> {
  const wares = await waresIn(request);
  const typed = request.interaction.options.getFocused();
  return itemChoices(request.language, onSale(wares), typed, (position) => wares.catalogue[position - 1]);
}

// What a manager is told about the items that they typed, one at a time or in a file.

const DECORATIONS_NAMED = 10;

export function faultText(language: Language, fault: ItemFault | CatalogueFault): string {
  const managing = managerTexts[language];
  switch (fault.cause) {
    case 'effectOutOfBounds':
      return managing.outOfBounds(
        itemTexts[language].effects[fault.effect](1),
        itemTexts[language].effects[fault.effect](EFFECT_LIMITS[fault.effect]),
      );
    case 'duplicate':
      return managing.duplicate(fault.firstLine);
    case 'missingColumn':
      return managing.missingColumn(managing.columns[fault.column]);
    case 'tooManyItems':
      return managing.tooManyItems(fault.count);
    default:
      return managing.faults[fault.cause];
  }
}

/** Names the items whose effect was not understood, in case it was meant to be one. */
export function decorationLines(language: Language, items: readonly Item[]): string[] {
  const names = items.filter(({ caption, effect }) => caption && !effect).map((item) => briefName(language, item));
  if (names.length === 0) return [];
  const others = names.length - DECORATIONS_NAMED;
  const examples = EFFECT_KINDS.map((kind) => effectText(language, { kind, amount: kind === 'dodge' ? 10 : 2 }));
  return [
    managerTexts[language].decorations(
      names.slice(0, DECORATIONS_NAMED).join(', ') + (others > 0 ? ` (+${others})` : ''),
    ),
    small(managerTexts[language].knownEffects(examples.join(', '))),
  ];
}
