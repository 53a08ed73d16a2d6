// The tables of docs/balance.md, with their targets: the best bag at each level, the length of a duel, what skill and
// each item are worth, and the ladder of opponents.
import { DEFAULT_CATALOGUE, type Item } from '../../src/character/items.ts';
import { FORCE_LIMIT, gramsOf, STARTING_FORCE } from '../../src/character/rules.ts';
import { settingsSchema } from '../../src/settings/settings.ts';
import type { Pair } from '../../src/war/cards.ts';
import { OPPONENT_IDS, OPPONENTS, priceOfGear, type OpponentId } from '../../src/war/duel-bots.ts';
import { powersOf, scaleFor } from '../../src/war/duel.ts';
import {
  bestBag,
  HABITS,
  legalBags,
  playAtRandom,
  playCarelessly,
  playing,
  playSeries,
  playWell,
  punishing,
  type Bag,
  type Means,
  type Player,
} from './duels.ts';

export interface Measure {
  readonly value: number;
  /** A percentage, unless it counts rounds. */
  readonly isRounds?: boolean;
  /** Absent for a figure that is only shown. */
  readonly target?: Pair<number>;
}

/** One table of the report. */
export interface Section {
  readonly heading: readonly string[];
  readonly rows: readonly (readonly (string | Measure)[])[];
}

/** `tolerance` is in points, and applies to percentages alone. */
function isMet({ value, isRounds, target = [-Infinity, Infinity] }: Measure, tolerance = 0): boolean {
  const slack = isRounds ? 0 : tolerance;
  return value >= target[0] - slack && value <= target[1] + slack;
}

function shown({ value, isRounds }: Measure): string {
  return isRounds ? String(value) : `${value.toFixed(1)}%`;
}

/** A line for each target that is missed. */
export function missedTargets(sections: readonly Section[], tolerance = 0): string[] {
  return sections.flatMap(({ heading, rows }) =>
    rows.flatMap((row) =>
      row.flatMap((cell, column) => {
        if (typeof cell === 'string' || isMet(cell, tolerance)) return [];
        const name = row.find((each) => typeof each === 'string');
        return `${name}, ${heading[column]}: ${shown(cell)}, not ${cell.target?.join(' to ')}`;
      }),
    ),
  );
}

export function markdownOf({ heading, rows }: Section): string {
  const texts = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : shown(cell))));
  return [heading, heading.map(() => '---'), ...texts].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

const NEWCOMER: Means = {
  catalogue: DEFAULT_CATALOGUE,
  force: STARTING_FORCE,
  purse: settingsSchema.parse({}).startingPurse,
};

const atForce = (force: number, around?: string): Means => ({ ...NEWCOMER, force, purse: Infinity, around });

const LEVELS = {
  'New character': NEWCOMER,
  'Force 15': atForce(15),
  'Force 18': atForce(18),
  'Force 20': atForce(FORCE_LIMIT),
  'Force 20, axe': atForce(FORCE_LIMIT, 'axe'),
  'Force 20, mail': atForce(FORCE_LIMIT, 'mail'),
};
export type Level = keyof typeof LEVELS;
type BestBag = (level: Level) => Bag;

const NAMES: readonly Level[] = [
  'New character',
  'Force 15',
  'Force 18',
  'Force 20, axe',
  'Force 20, mail',
  'Force 20',
];

/** Each heat of a search plays `duels` duels. A level is searched once. */
export function searchLevels(duels: number): BestBag {
  const found = new Map<Level, Bag>();
  return (level) => {
    const bag = found.get(level) ?? bestBag(LEVELS[level], duels);
    found.set(level, bag);
    return bag;
  };
}

function namesOf(bag: Bag): string {
  return bag.map(({ name }) => name).join(', ');
}

/** Each bag once, under the first level at which it is the best. */
function distinctLevels(best: BestBag): Level[] {
  return NAMES.filter((level) => NAMES.find((first) => namesOf(best(first)) === namesOf(best(level))) === level);
}

export function bagSection(best: BestBag): Section {
  const rows = NAMES.map((level) => {
    const bag = best(level);
    return [level, namesOf(bag), String(priceOfGear(bag)), (gramsOf(bag) / 1000).toFixed(1)];
  });
  return { heading: ['Best bag', 'Items', 'po', 'kg'], rows };
}

export function lengthSection(best: BestBag, duels: number): Section {
  const levels = distinctLevels(best);
  const rows = levels.flatMap((level, index) =>
    levels.slice(0, index + 1).map((other) => {
      const name = `${level} against ${other === level ? 'itself' : other}`;
      const { maxHealth, heaviestBlow } = scaleFor([powersOf(best(level)), powersOf(best(other))]);
      const { wins, medianRounds, atLimit } = playSeries([best(level), best(other)], duels, name);
      const measures: Measure[] = [
        { value: medianRounds, isRounds: true, target: [6, 12] },
        { value: atLimit, target: [0, 4.99] },
        { value: wins, target: other === level ? [48, 52] : undefined },
      ];
      return [name, String(maxHealth), String(heaviestBlow), ...measures];
    }),
  );
  return { heading: ['Duel', 'Health', 'Heaviest blow', 'Median rounds', 'At the limit', 'Wins'], rows };
}

export function skillSection(best: BestBag, duels: number): Section {
  const bags = [['Empty bag', []] as const, ...distinctLevels(best).map((level) => [level, best(level)] as const)];
  const rows = bags.map(([name, bag]) => {
    const against = (player: Player, least: number): Measure => ({
      value: playSeries([bag, bag], duels, `${name}, skill`, [playWell, player]).wins,
      target: [least, 100],
    });
    return [name, against(playAtRandom, 70), ...Object.values(HABITS).map((habit) => against(habit, 60))];
  });
  return { heading: ['The bot, with equal bags', 'Random play', ...Object.keys(HABITS)], rows };
}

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

/** How much easier than the one below it an opponent may be, in points. */
const UNEVENNESS = 2;

function winsAgainst(id: OpponentId, bag: Bag, player: Player, duels: number): number {
  const opponent = OPPONENTS[id];
  return playSeries([bag, opponent.gear], duels, id, [player, playing(opponent)]).wins;
}

export function ladderSection(best: BestBag, duels: number): Section {
  let below = 100;
  const rows = OPPONENT_IDS.map((id, rung) => {
    const opponent = OPPONENTS[id];
    const measure = (bag: Bag, player: Player, target?: Pair<number>): Measure => ({
      value: winsAgainst(id, bag, player, duels),
      target,
    });
    const [first, last] = [best('New character'), best('Force 20')];
    const isTop = rung === OPPONENT_IDS.length - 1;
    const random = measure(first, playAtRandom, [rung === 0 ? 80 : 0, below + UNEVENNESS]);
    below = random.value;
    const well = measure(first, playWell);
    // Reading a habit must save a fifth of the losses.
    const least = well.value + (100 - well.value) / 5;
    return [
      `${rung + 1}. ${id}`,
      random,
      well,
      opponent.habit ? measure(first, punishing(opponent), [least, 100]) : '',
      measure(last, playCarelessly, isTop ? [0, 35] : undefined),
      measure(last, playWell, isTop ? [45, 55] : undefined),
    ];
  });
  const heading = [
    'Opponent',
    'New, at random',
    'New, well',
    'New, reading the habit',
    'Best, carelessly',
    'Best, well',
  ];
  return { heading, rows };
}

/** A newcomer need not have shopped well. */
export function firstFightSection(duels: number): Section {
  const bags = legalBags(NEWCOMER).filter((bag) => priceOfGear(bag) >= NEWCOMER.purse * 0.75);
  const worst = Math.min(...bags.map((bag) => winsAgainst(OPPONENT_IDS[0], bag, playAtRandom, duels)));
  const row = [`The worst of ${bags.length} bags of 15 to 20 po`, { value: worst, target: [80, 100] } as const];
  return { heading: ['At random, against the first opponent', 'Wins'], rows: [row] };
}
