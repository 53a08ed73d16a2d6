import { DEFAULT_PURSE, FORCE_LIMIT, STARTING_FORCE } from '../src/character/bag.ts';
import { DEFAULT_CATALOGUE, type Item } from '../src/character/items.ts';
import type { Pair } from '../src/war/cards.ts';
import { bestBag } from './balance-bags.ts';
import { playAtRandom, playSeries, type Bag } from './balance-play.ts';

export interface Measure {
  readonly name: string;
  readonly value: number;
  readonly unit: '%' | ' rounds';
  readonly target: Pair<number>;
}

export interface Balance {
  readonly measures: readonly Measure[];
  readonly bags: ReadonlyMap<string, Bag>;
}

/** For each item to save up for, a force that leaves room for the light items that go with it. */
const FORCE_TO_PROFIT: Readonly<Record<string, number>> = { axe: 15, mail: 18, hammer: FORCE_LIMIT };

/** Each measure plays `duels` duels, and each heat of a search for a best bag half as many. */
export function measureBalance(duels: number, catalogue: readonly Item[] = DEFAULT_CATALOGUE): Balance {
  const bags = new Map<string, Bag>();
  const search = (name: string, force: number, purse = Infinity, without?: Item): Bag => {
    const means = { catalogue: catalogue.filter((item) => item !== without), force, purse };
    const bag = bags.get(name) ?? bestBag(means, duels / 2);
    bags.set(name, bag);
    return bag;
  };
  const match = (name: string, gear: Pair<Bag>, target: Pair<number>): Measure => {
    return { name, value: playSeries(gear, duels, name).wins, unit: '%', target };
  };

  const newcomer = search('New character', STARTING_FORCE, DEFAULT_PURSE);
  const basics = catalogue.filter((item) => item.effect && !(item.id in FORCE_TO_PROFIT));
  const upgrades = catalogue.flatMap((item) => {
    const force = FORCE_TO_PROFIT[item.id];
    if (force === undefined) return [];
    const best = search(`Force ${force}`, force);
    const rival = search(`Force ${force}, no ${item.name}`, force, Infinity, item);
    return match(`Best bag at force ${force} against the best without ${item.name}`, [best, rival], [52, 100]);
  });
  const veteran = search(`Force ${FORCE_LIMIT}`, FORCE_LIMIT);
  const { medianRounds } = playSeries([[], []], duels, 'length');
  const againstChance = playSeries([[], []], duels, 'chance', playAtRandom).wins;

  const measures: Measure[] = [
    match('Equal gear: empty bags', [[], []], [48, 52]),
    match('Equal gear: best bags of new characters', [newcomer, newcomer], [48, 52]),
    ...basics.map((item) => match(`${item.name} against an empty bag`, [[item], []], [53, 70])),
    ...upgrades,
    match(`Best bag at force ${FORCE_LIMIT} against a new character's`, [veteran, newcomer], [60, 75]),
    { name: 'Median duel with empty bags', value: medianRounds, unit: ' rounds', target: [6, 10] },
    { name: 'The bot against random play', value: againstChance, unit: '%', target: [70, 100] },
  ];
  return { measures, bags };
}

export function isMet({ value, target: [least, most] }: Measure, tolerance = 0): boolean {
  return value >= least - tolerance && value <= most + tolerance;
}
