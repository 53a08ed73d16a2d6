import { blankCharacter, type Character, type Member } from '../src/character/character-rules.ts';
import type { Item } from '../src/character/item-rules.ts';
import { ADVENTURE_LENGTH } from '../src/limits/adventure.ts';
import {
  BAG_SLOTS,
  CAPTION_LIMIT,
  CATALOGUE_LIMIT,
  CHARACTER_NAME_LIMIT,
  FORCE_LIMIT,
  GRAMS_LIMIT,
  ITEM_NAME_LIMIT,
  PRICE_LIMIT,
} from '../src/limits/character.ts';
import type { Paging } from '../src/storage/page.ts';

// What samples are drawn from: everything at its limit, and nothing that is stored.

export const LARGE_NUMBER = 999_999_999;
/** In the middle of a long list, so that it has every button. */
export const PAGING: Paging = { page: 500, pages: 1000, offset: 5000 };

export function several<Value>(count: number, make: (index: number) => Value): Value[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Dense with markdown, which escaping doubles. */
export function longText(limit: number): string {
  return '*'.repeat(limit);
}

export function recordId(index = 0): string {
  return String(index).padStart(20, 'x');
}

/** Discord gives no such id before the year 2090. */
export function sampleMember(index = 0): Member {
  return { id: String(10n ** 19n + BigInt(index)), name: longText(CHARACTER_NAME_LIMIT) };
}

export function sampleItem(index = 0, effect: Item['effect'] = { kind: 'light', amount: 1 }): Item {
  const [name, caption] = [longText(ITEM_NAME_LIMIT), longText(CAPTION_LIMIT)];
  return { id: recordId(index), name, price: PRICE_LIMIT, grams: GRAMS_LIMIT - 1, caption, effect };
}

export function sampleCatalogue(): Item[] {
  return several(CATALOGUE_LIMIT, (index) => sampleItem(index));
}

export function sampleCharacter(): Character {
  return {
    ...blankCharacter(sampleMember().id, sampleMember()),
    force: FORCE_LIMIT - 1,
    purse: LARGE_NUMBER,
    wins: LARGE_NUMBER,
    losses: LARGE_NUMBER,
    draws: LARGE_NUMBER,
    adventure: { wins: ADVENTURE_LENGTH, formerWins: 0, resetAt: 0 },
    dailyStreak: LARGE_NUMBER,
    bag: several(BAG_SLOTS, (slot) => ({ id: recordId(slot), slot, item: sampleItem(slot) })),
  };
}
