import { DEFAULT_CATALOGUE, type Item } from '../../../character/item-rules.ts';
import type { Style } from './bot.ts';
import { couldBeLastBlow, highest, isSmallBlow, lowest, matching, middle, when, withMana } from './habits.ts';

/** The adventure's ladder, from the bottom. Tables and buttons hold these names. */
export const OPPONENT_IDS = [
  'scullion',
  'braggart',
  'watcher',
  'apprentice',
  'herbalist',
  'archer',
  'sergeant',
  'miser',
  'woodcutter',
  'knight',
  'titan',
  'queen',
] as const;
export type OpponentId = (typeof OPPONENT_IDS)[number];

export interface Opponent extends Style {
  readonly gear: readonly Item[];
  /** What the first win pays. */
  readonly prize: number;
}

/** Built-in items, whatever the server sells. */
function bag(...ids: string[]): Item[] {
  return DEFAULT_CATALOGUE.filter(({ id }) => ids.includes(id));
}

export const OPPONENTS: Readonly<Record<OpponentId, Opponent>> = {
  scullion: { prize: 3, gear: bag('ration'), habit: lowest },
  braggart: { prize: 4, gear: bag('quiver', 'potion'), habit: highest },
  watcher: { prize: 5, gear: bag('sword', 'torch'), habit: when(({ gloom }) => gloom, withMana(highest), middle) },
  apprentice: { prize: 6, gear: bag('ring', 'potion'), habit: withMana(highest) },
  herbalist: {
    prize: 8,
    gear: bag('sword', 'cloak', 'potion'),
    habit: when(({ own }) => own.healed, withMana(highest), middle),
    heals: ({ own, scale }) => own.health <= scale.maxHealth / 4,
  },
  archer: {
    prize: 10,
    gear: bag('sword', 'bow', 'cloak'),
    habit: (sight) => matching(sight) ?? withMana(highest)(sight),
  },
  sergeant: { prize: 12, gear: bag('shield', 'cloak', 'torch'), habit: when(isSmallBlow, lowest, withMana(highest)) },
  miser: {
    prize: 14,
    gear: bag('axe', 'cloak', 'ring', 'torch', 'potion'),
    habit: when(couldBeLastBlow, withMana(highest), highest),
  },
  woodcutter: {
    prize: 16,
    gear: bag('axe', 'cloak', 'ring', 'torch', 'bow'),
    habit: when(({ wasStruck }) => wasStruck, withMana(highest), middle),
  },
  knight: {
    prize: 18,
    gear: bag('mail', 'cloak', 'ring', 'torch', 'potion'),
    habit: when(({ own, other }) => own.health > other.health, lowest),
  },
  titan: {
    prize: 24,
    gear: bag('hammer', 'cloak', 'ring', 'torch'),
    habit: when(({ round }) => round % 3 === 0, lowest),
  },
  queen: { prize: 30, gear: bag('hammer', 'cloak', 'ring', 'torch') },
};
