// How an item is written in a message, and how to find the item that a member typed or chose in an option.

import type { NoItem } from '../../src/character/bag.ts';
import { loadCatalogue } from '../../src/character/catalogue.ts';
import {
  CAPTION_LIMIT,
  ITEM_NAME_LIMIT,
  itemKey,
  originalOf,
  type Effect,
  type Item,
} from '../../src/character/items.ts';
import { gearOf, gramsOf, type Character } from '../../src/character/rules.ts';
import { typedFirst } from '../../src/core/discord/command.ts';
import { escape, escapeCut, withServerEmoji } from '../../src/core/discord/markdown.ts';
import { economyOf, type CompleteRequest, type Request } from '../../src/core/discord/request.ts';
import type { Choice } from '../../src/core/discord/view.ts';
import { LANGUAGES, type Language } from '../../src/core/i18n/language.ts';
import { findByName, findByPart, matchName, type NameMatch } from '../../src/core/names.ts';
import { clip, foldCase, foldForSearch, memoize } from '../../src/core/text.ts';
import { isReward, type Reward } from '../../src/rewards/rules.ts';
import { loadRewards } from '../../src/rewards/store.ts';
import { amountOf, countedEffect } from '../../src/war/gear.ts';
import { rewardTexts } from '../rewards/texts.ts';
import { characterTexts, itemTexts } from './texts.ts';

// Writing

/** A built-in item's name and caption come in the member's language. What a manager typed stays as typed. */
export function translated(language: Language, item: Item, field: 'name' | 'caption'): string {
  const original = originalOf(item);
  const wording = original && item[field] === original[field] && itemTexts[language].builtIn[original.id];
  return (wording || item)[field];
}

export function translatedItem(language: Language, item: Item): Item {
  return { ...item, name: translated(language, item, 'name'), caption: translated(language, item, 'caption') };
}

export function translationsOf(item: Item): Item[] {
  return LANGUAGES.map((language) => translatedItem(language, item));
}

export function itemName(language: Language, item: Item): string {
  return withServerEmoji(escape(translated(language, item, 'name')));
}

/** A name cut to `room` characters once escaped, for lists that must fit in a message and lines that must not wrap. */
export function briefItemName(language: Language, item: Item, room = ITEM_NAME_LIMIT + 10): string {
  const name = translated(language, item, 'name');
  // A custom emoji's code is long but displays as one character, so it does not count towards `room`.
  const emoji = /^<a?:\w+:\d+>/.exec(name)?.[0] ?? '';
  return withServerEmoji(escape(emoji) + escapeCut(name.slice(emoji.length), room));
}

export function effectText(language: Language, { kind, amount }: Effect): string {
  return itemTexts[language].effects[kind](amount);
}

/** Its effect as written, with what a duel counts of it if that is less, or « sans effet ». */
export function captionText(language: Language, item: Item): string {
  const t = itemTexts[language];
  const caption = escapeCut(translated(language, item, 'caption'), CAPTION_LIMIT + 10);
  const { effect } = item;
  if (!effect) return [caption, `*${t.noEffect}*`].filter(Boolean).join(' · ');
  return amountOf(item) < effect.amount ? t.capped(caption, effectText(language, countedEffect(effect))) : caption;
}

export function itemTraits(language: Language, item: Item): string {
  return `${itemTexts[language].weight(item.grams)} · ${captionText(language, item)}`;
}

export function priceTag(language: Language, item: Item): string {
  return `${characterTexts[language].gold(item.price)} · ${itemTraits(language, item)}`;
}

export function purseLines(language: Language, character: Character): string[] {
  const t = characterTexts[language];
  return [t.purse(character.purse), t.load(gramsOf(gearOf(character)), character.force)];
}

// Picking

const SPELLINGS = [foldCase, itemKey, (name: string) => foldForSearch(itemKey(name))].map(memoize);

function namesOf(item: Item): string[] {
  return LANGUAGES.map((language) => translated(language, item, 'name'));
}

/** Finds a name in any language, ignoring case, accents and emoji. Copies of one item are one candidate. */
export function matchItem<Named extends Item>(items: readonly Named[], typed: string): NameMatch<Named> {
  return matchName(typed, withoutCopies(items), namesOf, { folds: SPELLINGS });
}

function withoutCopies<Named extends Item>(items: readonly Named[]): Named[] {
  const seen = new Set<string>();
  return items.filter(({ id }) => !seen.has(id) && seen.add(id));
}

/** The item that has exactly this name. */
export function itemNamed<Named extends Item>(items: readonly Named[], typed: string): Named | undefined {
  return findByName(typed, items, namesOf, SPELLINGS)[0];
}

/** Leaves out the items that fit only in a language that the member does not see, unless that leaves none. */
export function fittingAsRead(language: Language, fitting: readonly Item[], typed: string): readonly Item[] {
  const asRead = findByPart(typed, fitting, (item) => [translated(language, item, 'name')]);
  return asRead.length > 0 ? asRead : fitting;
}

/** Each item's autocomplete label, by id. Two versions of an item can have the same label, so repeats are numbered. */
export function suggestionLabels(language: Language, items: readonly Item[]): Map<string, string> {
  const labels = new Map<string, string>();
  const seen = new Map<string, number>();
  for (const item of items) {
    if (labels.has(item.id)) continue;
    const trait = isReward(item) ? rewardTexts[language].label : itemTexts[language].weight(item.grams);
    // Discord takes 100 characters, and a repeat needs five of them for its « (2) ».
    const label = clip(
      `${translated(language, item, 'name')} · ${characterTexts[language].gold(item.price)} · ${trait}`,
      95,
    );
    const times = (seen.get(foldCase(label)) ?? 0) + 1;
    seen.set(foldCase(label), times);
    labels.set(item.id, times > 1 ? `${label} (${times})` : label);
  }
  return labels;
}

/** Discord sometimes sends a suggestion's label in place of its value. */
function itemLabelled(items: readonly Item[], typed: string): Item | undefined {
  const wanted = foldCase(typed);
  const labels = LANGUAGES.flatMap((language) => [...suggestionLabels(language, items)]);
  const foundId = labels.find(([, label]) => foldCase(label) === wanted)?.[0];
  return items.find(({ id }) => id === foundId);
}

/** Finds the item that a message shows under this number, counting from 1. */
export type Numbering = (position: number) => Item | undefined;

export function byPosition(items: readonly Item[]): Numbering {
  return (position) => items[position - 1];
}

/** Tries a suggestion, then an exact name, then a number. A part of a name is `ambiguous`, even if it fits only one. */
export function pickExactly(language: Language, items: readonly Item[], typed: string, at: Numbering): Item | NoItem {
  // A suggestion carries the item's id, so it never buys at a price that it did not show.
  const suggestedId = /^item:([a-z0-9]+)$/.exec(typed)?.[1];
  if (suggestedId) return items.find(({ id }) => id === suggestedId) ?? { kind: 'withdrawn' };
  const { candidates, isExact } = matchItem(items, typed);
  if (isExact) return onlyOneOf(candidates);
  const labelled = itemLabelled(items, typed);
  if (labelled) return labelled;
  const digits = foldCase(typed);
  if (/^-?\d+$/.test(digits)) return at(Number(digits)) ?? { kind: 'outOfList' };
  if (candidates.length === 0) return { kind: 'invalidItem' };
  return { kind: 'ambiguous', candidates: fittingAsRead(language, candidates, typed) };
}

/** For a member's command, where a part of a name is enough if it fits only one item. */
export function pickItem(language: Language, items: readonly Item[], typed: string, at: Numbering): Item | NoItem {
  const picked = pickExactly(language, items, typed, at);
  return 'candidates' in picked ? onlyOneOf(picked.candidates) : picked;
}

function onlyOneOf(candidates: readonly Item[]): Item | NoItem {
  return (candidates.length === 1 && candidates[0]) || { kind: 'ambiguous', candidates };
}

// Suggesting

const CHOICE_LIMIT = 25;

/** Pressing Enter selects the first suggestion, so the item that `pickItem` finds for the typed text comes first. */
function itemsMatching(language: Language, items: readonly Item[], typed: string, at: Numbering): Item[] {
  const picked = pickItem(language, items, typed, at);
  const meant = 'candidates' in picked ? picked.candidates : 'kind' in picked ? [] : [picked];
  const fitting = fittingAsRead(language, findByPart(typed, items, namesOf), typed);
  return withoutCopies([...meant, ...fitting]).slice(0, CHOICE_LIMIT);
}

export function itemChoices(language: Language, items: readonly Item[], typed: string, at: Numbering): Choice[] {
  const labels = suggestionLabels(language, items);
  const matches = itemsMatching(language, items, typed, at);
  return matches.map(({ id, name }) => ({ name: labels.get(id) ?? name, value: `item:${id}` }));
}

/** Plain names, for an option where a manager may also type a new one. */
export function nameChoices(
  { interaction, language }: CompleteRequest,
  items: readonly Item[],
  at: Numbering,
): Choice[] {
  const typed = interaction.options.getFocused();
  const names = itemsMatching(language, items, typed, at).map((item) => translated(language, item, 'name'));
  const choices = names.map((name) => ({ name, value: name }));
  return typedFirst(typed, choices);
}

// The shop's wares

/** All that a shop sells. Rewards come first and have no number, so that adding one renumbers no item. */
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

export function catalogueIn(request: Request): Promise<readonly Item[]> {
  return loadCatalogue(request.context.db, economyOf(request));
}

export async function waresIn(request: Request): Promise<Wares> {
  return { rewards: await rewardsIn(request), catalogue: await catalogueIn(request) };
}

export async function wareChoices(request: CompleteRequest): Promise<Choice[]> {
  const wares = await waresIn(request);
  const typed = request.interaction.options.getFocused();
  return itemChoices(request.language, onSale(wares), typed, byPosition(wares.catalogue));
}
