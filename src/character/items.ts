// What an item is, the built-in ones, and how an item is read from what a manager typed.
// An item is immutable: editing one gives it a new id, and a bag holds a copy. A buy button carries the item's id, so
// it can only charge the price that it showed.

import * as z from 'zod';
import { foldAccents, foldForSearch, lengthOf, tidyLine } from '../core/text.ts';

export const CATALOGUE_LIMIT = 200;
export const ITEM_NAME_LIMIT = 60;
export const CAPTION_LIMIT = 100;
export const PRICE_LIMIT = 100_000;
export const GRAMS_LIMIT = 100_000;

// Effects

export const EFFECT_KINDS = ['attack', 'armour', 'dodge', 'initiative', 'light', 'mana', 'healing'] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

/** `initiative` and `light` always have an amount of 1. `dodge` is a percentage. */
const effectSchema = z.object({ kind: z.enum(EFFECT_KINDS), amount: z.int() }).readonly();
export type Effect = z.infer<typeof effectSchema>;

/** The largest amount that a manager may type for each effect; the smallest is 1. A duel may count less. */
export const EFFECT_LIMITS: Readonly<Record<EffectKind, number>> = {
  attack: 20,
  armour: 20,
  dodge: 75,
  initiative: 1,
  light: 1,
  mana: 5,
  healing: 40,
};

/** Each effect's French and English wording, matched after removing case, accents and spaces. */
const WORDINGS: Readonly<Record<EffectKind, RegExp>> = {
  attack: /^(?:attaque|attack):?\+?(-?\d+(?:[.,]\d+)?)$/,
  armour: /^(?:degats?|damage):?-(\d+(?:[.,]\d+)?)$/,
  dodge: /^(?:esquive|dodge):?\+?(-?\d+(?:[.,]\d+)?)%?$/,
  initiative: /^initiative$/,
  light: /^(?:annule(?:la)?penalitedepenombre|cancels(?:the)?gloompenalty)$/,
  mana: /^mana:?[x×*](-?\d+(?:[.,]\d+)?)$/,
  healing: /^(?:points?devie|pv|soin|hitpoints?|hp|heal):?\+?(-?\d+(?:[.,]\d+)?)$/,
};

/** Parses a text such as « Attaque +4 », without checking EFFECT_LIMITS. An unknown text has no effect in duels. */
export function readEffect(text: string): Effect | undefined {
  const compact = foldForSearch(text).replaceAll(' ', '').replace(/[−–—]/g, '-').replace(/\.$/, '');
  for (const kind of EFFECT_KINDS) {
    const match = WORDINGS[kind].exec(compact);
    if (match) return { kind, amount: Number(match[1]?.replace(',', '.') ?? 1) };
  }
  return undefined;
}

// Items

export const itemSchema = z
  .object({
    id: z.string(),
    /** As typed, emoji included. Built-in items are in French here, and translated where they are shown. */
    name: z.string(),
    price: z.int(),
    grams: z.int(),
    /** The effect as typed; empty when there is none. */
    caption: z.string(),
    effect: effectSchema.optional(),
    /** The id of the built-in item that it was edited from. A name or caption left as it was is still translated. */
    origin: z.string().optional(),
  })
  .readonly();
export type Item = z.infer<typeof itemSchema>;
export type ItemDraft = Omit<Item, 'id'>;

function builtIn(id: string, name: string, price: number, grams: number, caption: string): Item {
  return { id, name, price, grams, caption, effect: readEffect(caption) };
}

export const DEFAULT_CATALOGUE: readonly Item[] = [
  builtIn('sword', '🗡️ Épée', 5, 6500, 'Attaque +3'),
  builtIn('potion', '🧪 Potion de vie', 4, 500, 'Points de vie +5'),
  builtIn('ration', '🥖 Ration', 2, 4200, 'Points de vie +4'),
  builtIn('shield', '🛡️ Bouclier en bois', 6, 7000, 'Dégâts -2'),
  builtIn('bow', '🎯 Arc court', 7, 2000, 'Initiative'),
  builtIn('quiver', '🏹 Carquois', 3, 1000, ''),
  builtIn('torch', '🔦 Torche', 1, 400, 'Annule pénalité de pénombre'),
  builtIn('cloak', '🧥 Cape magique', 3, 1200, 'Esquive 25%'),
  builtIn('ring', '💍 Anneau cabossé', 2, 100, 'Mana x 2'),
  builtIn('axe', '🪓 Hache de guerre', 45, 9000, 'Attaque +5'),
  builtIn('mail', '⛓️ Cotte de mailles', 80, 9200, 'Dégâts -3'),
  builtIn('hammer', '🔨 Marteau du titan', 140, 16_500, 'Attaque +9'),
  builtIn('dagger', '🔪 Dague', 20, 1500, 'Attaque +2'),
  builtIn('helmet', '🪖 Casque', 25, 3500, 'Dégâts -2'),
  builtIn('elixir', '⚗️ Élixir', 35, 1500, 'Points de vie +10'),
];

/** The built-in item that this one is, or was made from. */
export function originalOf({ id, origin = id }: Partial<Item>): Item | undefined {
  return DEFAULT_CATALOGUE.find((item) => item.id === origin);
}

// In order: a server's own emoji, a keycap, then pictographs with their joiners, skin tones and flags.
const EMOJI =
  /<a?:\w+:\d+>|[\d#*]\ufe0f?\u20e3|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|\u200d|\ufe0e|[\u{e0020}-\u{e007f}]/gu;

/** The key by which names are compared: « 🗡️ Épée » gives « epee ». A name that is only an emoji keeps the emoji. */
export function itemKey(name: string): string {
  return foldAccents(name.replace(EMOJI, ' ')) || foldAccents(name);
}

export function hasEmoji(name: string): boolean {
  return itemKey(name) !== foldAccents(name);
}

// Reading what a manager typed

/** The four fields of an item, as someone typed them. */
export interface TypedItem {
  readonly name: string;
  readonly price: string;
  readonly weight: string;
  readonly effect: string;
}

export type ItemFault =
  | { readonly cause: 'emptyName' | 'longName' | 'badPrice' | 'badWeight' | 'longEffect' }
  | { readonly cause: 'effectOutOfBounds'; readonly effect: EffectKind };

type ItemReading = { readonly kind: 'item'; readonly item: ItemDraft } | ({ readonly kind: 'fault' } & ItemFault);

/** `1.000` and `1,000` are refused, because they mean 1 in some countries and 1000 in others. */
const PRICE = /^(\d{1,3}(?: \d{3})+|\d+)(?:[.,]0{1,2})? ?(?:po|p\.o\.|gp|or|gold|pieces?(?: d'or)?)?$/;
const WEIGHT = /^(?=[.,]?\d)(\d{1,3}(?: \d{3})+|\d*)(?:[.,](\d+))? ?(?:kgs?|kilos?|(g|grammes?|grams?))?$/;
const NO_EFFECT = /^[-–—−]$/;

export function readItem(typed: TypedItem): ItemReading {
  const name = lineWithin(typed.name, ITEM_NAME_LIMIT);
  if (name === undefined) return { kind: 'fault', cause: 'longName' };
  if (itemKey(name) === '') return { kind: 'fault', cause: 'emptyName' };
  const price = readPrice(typed.price);
  if (price === undefined) return { kind: 'fault', cause: 'badPrice' };
  const grams = readGrams(typed.weight);
  if (grams === undefined) return { kind: 'fault', cause: 'badWeight' };
  const caption = lineWithin(typed.effect, CAPTION_LIMIT)?.replace(NO_EFFECT, '');
  if (caption === undefined) return { kind: 'fault', cause: 'longEffect' };
  const effect = readEffect(caption);
  if (effect && !(Number.isInteger(effect.amount) && effect.amount >= 1 && effect.amount <= EFFECT_LIMITS[effect.kind]))
    return { kind: 'fault', cause: 'effectOutOfBounds', effect: effect.kind };
  return { kind: 'item', item: { name, price, grams, caption, effect } };
}

function lineWithin(text: string, limit: number): string | undefined {
  // Tidying is slow on a huge text, and would not bring it under the limit.
  if (text.trim().length > 4 * limit) return undefined;
  const line = tidyLine(text);
  return lengthOf(line) > limit ? undefined : line;
}

function matchAmount(pattern: RegExp, text: string): RegExpExecArray | null {
  return pattern.exec(foldForSearch(lineWithin(text, 30) ?? ''));
}

function readPrice(text: string): number | undefined {
  const digits = matchAmount(PRICE, text)?.[1];
  if (digits === undefined) return undefined;
  const price = Number(digits.replaceAll(' ', ''));
  return price <= PRICE_LIMIT ? price : undefined;
}

function readGrams(text: string): number | undefined {
  const match = matchAmount(WEIGHT, text);
  if (!match) return undefined;
  const [, whole = '', decimals = '', inGrams] = match;
  // « 1.000 g » is refused because it could mean 1 g or 1000 g.
  if (inGrams && decimals.length === 3) return undefined;
  // Parsing "1.005e3" gives exactly 1005, whereas 1.005 * 1000 has a rounding error.
  const grams = Number(`0${whole.replaceAll(' ', '')}.${decimals}e${inGrams ? 0 : 3}`);
  return Number.isInteger(grams) && grams <= GRAMS_LIMIT ? grams : undefined;
}
