// Two cards are siblings if one gives away the other's answer: a word in both directions, or two gaps of one sentence.

import { foldForSearch } from '../core/text.ts';
import type { Entry } from '../dictionary/rules.ts';

/** Siblings have the same key once its gaps are filled. A gap is `[…]`, a hint in brackets, or underscores. */
function familyOf({ key, value }: Entry): string {
  const gap = key.includes('[…]') ? /\[…\]/g : /\[[^[\]]*\]|_{2,}/g;
  const hidden = key.split(gap).length > 2 ? value.split(', ') : [value];
  let filled = 0;
  return foldForSearch(key.replace(gap, () => hidden[filled++] ?? hidden.at(-1) ?? ''));
}

export function areSiblings(a: Entry, b: Entry): boolean {
  return familyOf(a) === familyOf(b);
}

/**
 * Deals the cards into as many piles as the largest family has members, and puts the piles end to end. That leaves
 * siblings about as far apart as they can be, and changes nothing if there are none.
 */
export function spreadSiblings<Card extends Entry>(cards: readonly Card[]): Card[] {
  const byFamily = new Map<string, Card[]>();
  for (const card of cards) byFamily.set(familyOf(card), [...(byFamily.get(familyOf(card)) ?? []), card]);
  const families = [...byFamily.values()].toSorted((a, b) => b.length - a.length);
  const piles = families[0]?.length ?? 0;
  const dealt = families.flat();
  return Array.from({ length: piles }, (_, pile) => dealt.filter((_card, index) => index % piles === pile)).flat();
}
