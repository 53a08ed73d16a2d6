import { DEFAULT_CATALOGUE, type Item } from '../src/character/item-rules.ts';
import { STARTING_FORCE } from '../src/limits/character.ts';
import type { Pair } from '../src/war/rules/cards.ts';
import { bestBag } from './balance-bags.ts';
import { NEWCOMER, type BestBag } from './balance-levels.ts';
import { playSeries, type Bag } from './balance-play.ts';
import type { Section } from './balance-report.ts';

function isLight({ grams }: Item): boolean {
  return grams <= STARTING_FORCE * 1000;
}

function match(name: string, gear: Pair<Bag>, target: Pair<number>, duels: number): Section['rows'][number] {
  return [name, { value: playSeries(gear, duels, name).wins, target }, `${target.join(' to ')}%`];
}

export function lightItemSection(duels: number, catalogue: readonly Item[] = DEFAULT_CATALOGUE): Section {
  const useful = catalogue.filter((item) => item.effect && isLight(item));
  const rows = useful.map((item) => match(item.name, [[item], []], [53, 70], duels));
  return { heading: ['Against an empty bag', 'Wins', 'Target'], rows };
}

/** Each heavy item must better the one before it, and none may leave the others without a chance. */
export function heavyItemSection(best: BestBag, duels: number): Section {
  const light = bestBag({ catalogue: NEWCOMER.catalogue.filter(isLight), force: 15, purse: Infinity }, duels);
  const [axe, mail, top] = [best('Force 20, axe'), best('Force 20, mail'), best('Force 20')];
  const rows = [
    match('Force 15 against its best bag of light items', [best('Force 15'), light], [52, 100], duels),
    match('Force 20: the mail against the axe', [mail, axe], [52, 55], duels),
    match('Force 20: the best against the axe', [top, axe], [52, 55], duels),
    match('Force 20: the best against the mail', [top, mail], [52, 55], duels),
    match('Force 20 against a new character', [top, best('New character')], [60, 75], duels),
  ];
  return { heading: ['Heavy items', 'Wins', 'Target'], rows };
}
