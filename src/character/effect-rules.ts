import { z } from 'zod';
import { fold } from '../text/normalise.ts';

export const EFFECT_KINDS = ['attack', 'armour', 'dodge', 'initiative', 'light', 'mana', 'healing'] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

/** `initiative` and `light` have no amount to speak of: theirs is 1. `dodge` is a percentage. */
export const effectSchema = z.object({ kind: z.enum(EFFECT_KINDS), amount: z.int() }).readonly();
export type Effect = z.infer<typeof effectSchema>;

/** The largest amount of each effect; the smallest is 1. Past these a duel stops being a game. */
export const EFFECT_LIMITS: Readonly<Record<EffectKind, number>> = {
  attack: 20,
  armour: 20,
  dodge: 75,
  initiative: 1,
  light: 1,
  mana: 5,
  healing: 40,
};

// Matched against folded text with no spaces, in French and in English.
const WORDINGS: Readonly<Record<EffectKind, RegExp>> = {
  attack: /^(?:attaque|attack):?\+?(-?\d+(?:[.,]\d+)?)$/,
  armour: /^(?:degats?|damage):?-(\d+(?:[.,]\d+)?)$/,
  dodge: /^(?:esquive|dodge):?\+?(-?\d+(?:[.,]\d+)?)%?$/,
  initiative: /^initiative$/,
  light: /^(?:annule(?:la)?penalitedepenombre|cancels(?:the)?gloompenalty)$/,
  mana: /^mana:?[x×*](-?\d+(?:[.,]\d+)?)$/,
  healing: /^(?:points?devie|pv|hitpoints?|hp):?\+?(-?\d+(?:[.,]\d+)?)$/,
};

/** The effect that a text such as « Attaque +4 » names, in or out of bounds. Any other text is decoration. */
export function readEffect(text: string): Effect | undefined {
  const compact = fold(text).replaceAll(' ', '').replace(/[−–—]/g, '-').replace(/\.$/, '');
  for (const kind of EFFECT_KINDS) {
    const match = WORDINGS[kind].exec(compact);
    if (match) return { kind, amount: Number(match[1]?.replace(',', '.') ?? 1) };
  }
  return undefined;
}

export function isWithinBounds({ kind, amount }: Effect): boolean {
  return Number.isInteger(amount) && amount >= 1 && amount <= EFFECT_LIMITS[kind];
}
