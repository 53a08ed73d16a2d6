// How a message says what gear does in a duel: a fighter's totals, and what one more item would change.

import { EFFECT_KINDS, type EffectKind, type Item } from '../../src/character/items.ts';
import { gramsOf } from '../../src/character/rules.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { damageOf, HEAVIEST_BLOW, LIGHTEST_BLOW, type DuelKit } from '../../src/war/duel.ts';
import { itemsWith, powersOf, type Powers } from '../../src/war/gear.ts';
import { itemTexts } from './texts.ts';

/** Names those of these powers that are not 0. */
export function powerTexts(language: Language, powers: Powers, kinds: readonly EffectKind[]): string[] {
  const { effects, totals } = itemTexts[language];
  const wordings = { ...effects, ...totals };
  return kinds
    .filter((kind) => powers[kind] !== 0)
    .map((kind) => wordings[kind](powers[kind]).replaceAll(' ', '\u00a0'));
}

/** A fighter's health, mana and powers, on one line. */
export function totalsText(language: Language, { gear, maxHealth, health, powers = powersOf(gear) }: DuelKit): string {
  const life = health === undefined ? maxHealth : `${health} / ${maxHealth}`;
  const kinds = EFFECT_KINDS.filter((kind) => kind !== 'mana');
  return [`❤️ ${life}`, `💧 ${powers.mana}`, ...powerTexts(language, powers, kinds)].join(' · ');
}

/** The lightest and the heaviest blow, such as « 7–17 ». */
function blowsWith(bonus: number): string {
  return `${damageOf(LIGHTEST_BLOW, bonus, 0)}–${damageOf(HEAVIEST_BLOW, bonus, 0)}`;
}

/** The figure that a member would see, where it is not the power's own amount. */
const FIGURES: Partial<Record<EffectKind, (amount: number) => string>> = {
  attack: blowsWith,
  armour: (amount) => blowsWith(-amount),
};

/** What the item would change for whoever has this gear, as « before → after ». Undefined if it has no effect. */
export function changeText(language: Language, gear: readonly Item[], item: Item): string | undefined {
  if (!item.effect) return undefined;
  const t = itemTexts[language];
  const { kind } = item.effect;
  const held = itemsWith(gear, kind).slice(0, 1);
  const [before, after] = [powersOf(held)[kind], powersOf([item])[kind]];
  const figure = FIGURES[kind] ?? String;
  if (after > before) return t.changes[kind](`${figure(before)}\u00a0→\u00a0${figure(after)}`);
  // A duel between members uses a healing item up, so a second one is not wasted.
  if (kind === 'healing') return t.spare;
  if (item.grams < gramsOf(held)) return after < before ? t.weakerButLighter : t.lighter;
  return t.noBetter;
}
