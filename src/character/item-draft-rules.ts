import { CAPTION_LIMIT, GRAMS_LIMIT, ITEM_NAME_LIMIT, PRICE_LIMIT } from '../limits/character.ts';
import { fold, lengthOf, tidyLine, unaccented } from '../text/normalise.ts';
import { isWithinBounds, readEffect, type EffectKind } from './effect-rules.ts';
import type { ItemDraft } from './item-rules.ts';

/** The four fields of an item, as someone typed them. */
export interface TypedItem {
  readonly name: string;
  readonly price: string;
  readonly weight: string;
  readonly effect: string;
}

export type ItemFault =
  | {
      readonly cause:
        /** No name, or only invisible characters. */
        | 'emptyName'
        /** Over ITEM_NAME_LIMIT characters. */
        | 'longName'
        /** Missing, or not a whole number from 0 to PRICE_LIMIT. `1.000` and `1,000` are refused as ambiguous. */
        | 'badPrice'
        /** Missing, finer than a gram, or not from 0 to GRAMS_LIMIT. */
        | 'badWeight'
        /** Over CAPTION_LIMIT characters. */
        | 'longEffect';
    }
  /** A known effect whose amount is not a whole number from 1 to `EFFECT_LIMITS[effect]`. */
  | { readonly cause: 'effectOutOfBounds'; readonly effect: EffectKind };

export type ItemReading =
  { readonly kind: 'item'; readonly item: ItemDraft } | ({ readonly kind: 'fault' } & ItemFault);

const PRICE = /^(\d{1,3}(?: \d{3})+|\d+)(?:[.,]0{1,2})? ?(?:po|p\.o\.|gp|or|gold|pieces?(?: d'or)?)?$/;
const WEIGHT = /^(?=[.,]?\d)(\d{1,3}(?: \d{3})+|\d*)(?:[.,](\d+))? ?(?:kgs?|kilos?|(g|grammes?|grams?))?$/;
const NO_EFFECT = /^[-–—−]$/;
// In order: a server's own emoji, a keycap, then pictographs with their joiners, skin tones and flags.
const EMOJI =
  /<a?:\w+:\d+>|[\d#*]\ufe0f?\u20e3|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|\u200d|\ufe0e|[\u{e0020}-\u{e007f}]/gu;

/** What makes two items the same: « 🗡️ Épée » is « epee ». A name that is only an emoji keeps it. */
export function itemKey(name: string): string {
  return unaccented(name.replace(EMOJI, ' ')) || unaccented(name);
}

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
  if (effect && !isWithinBounds(effect)) return { kind: 'fault', cause: 'effectOutOfBounds', effect: effect.kind };
  return { kind: 'item', item: { name, price, grams, caption, effect } };
}

function lineWithin(text: string, limit: number): string | undefined {
  // Tidying is slow on a huge text, and would not bring it under the limit.
  if (text.trim().length > 4 * limit) return undefined;
  const line = tidyLine(text);
  return lengthOf(line) > limit ? undefined : line;
}

function matchAmount(pattern: RegExp, text: string): RegExpExecArray | null {
  return pattern.exec(fold(lineWithin(text, 30) ?? ''));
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
  // « 1.000 g » is a gram to some and a kilogram to others.
  if (inGrams && decimals.length === 3) return undefined;
  // Shifting the exponent is exact, where 1.005 * 1000 is not.
  const grams = Number(`0${whole.replaceAll(' ', '')}.${decimals}e${inGrams ? 0 : 3}`);
  return Number.isInteger(grams) && grams <= GRAMS_LIMIT ? grams : undefined;
}
