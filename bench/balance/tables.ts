// The duel's tables in the balance report, with their targets: the best bag at each level, the length of a duel, what
// skill and gear are worth, and the ladder of opponents.
import { DEFAULT_CATALOGUE, type Item } from '../../src/character/items.ts';
import { FORCE_LIMIT, gramsOf, STARTING_FORCE } from '../../src/character/rules.ts';
import { settingsSchema } from '../../src/settings/settings.ts';
import type { Pair } from '../../src/war/cards.ts';
import { OPPONENT_IDS, OPPONENTS, priceOfGear, type OpponentId } from '../../src/war/duel-bots.ts';
import { BARE_KIT, type Kit } from '../../src/war/gear.ts';
import {
  bestKit,
  HABITS,
  legalBags,
  playAtRandom,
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
  /** By default, a percentage. */
  readonly unit?: 'count' | 'floors';
  /** Absent for a figure that is only shown. */
  readonly target?: Pair<number>;
}

/** One table of the report. */
export interface Section {
  readonly heading: readonly string[];
  readonly rows: readonly (readonly (string | Measure)[])[];
}

/** `tolerance` is in points, and applies to percentages alone. */
function isMet({ value, unit, target = [-Infinity, Infinity] }: Measure, tolerance = 0): boolean {
  const slack = unit ? 0 : tolerance;
  return value >= target[0] - slack && value <= target[1] + slack;
}

function shown({ value, unit }: Measure): string {
  return unit === 'count' ? String(value) : `${value.toFixed(1)}${unit ? '' : '%'}`;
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

export const atForce = (force: number, around?: string): Means => ({ ...NEWCOMER, force, purse: Infinity, around });

const LEVELS = {
  'New character': NEWCOMER,
  'Force 13': atForce(13),
  'Force 16': atForce(16),
  'Force 20, mail': atForce(FORCE_LIMIT, 'mail'),
  'Force 20': atForce(FORCE_LIMIT),
};
export type Level = keyof typeof LEVELS;
export type BestKit = (level: Level) => Kit;

const NAMES: readonly Level[] = ['New character', 'Force 13', 'Force 16', 'Force 20, mail', 'Force 20'];

/** Each heat of a search plays `duels` duels. A level is searched once. */
export function searchLevels(duels: number): BestKit {
  const found = new Map<Level, Kit>();
  return (level) => {
    const kit = found.get(level) ?? bestKit(LEVELS[level], duels);
    found.set(level, kit);
    return kit;
  };
}

export function namesOf(bag: Bag): string {
  return bag.map(({ id }) => id).join(', ');
}

export function bagSection(best: BestKit): Section {
  const rows = NAMES.map((level) => {
    const { gear, maxHealth } = best(level);
    return [level, String(maxHealth), namesOf(gear), String(priceOfGear(gear)), (gramsOf(gear) / 1000).toFixed(1)];
  });
  return { heading: ['Level', 'Health', 'Best bag', 'po', 'kg'], rows };
}

export function equalBagSection(best: BestKit, duels: number): Section {
  const kits = [['Empty bag', BARE_KIT] as const, ...NAMES.map((level) => [level, best(level)] as const)];
  const rows = kits.map(([name, kit]) => {
    const against = (player: Player, least: number): Measure => ({
      value: playSeries([kit, kit], duels, `${name}, skill`, [playWell, player]).wins,
      target: [least, 100],
    });
    const { medianRounds, atLimit } = playSeries([kit, kit], duels, name);
    const length: Measure[] = [
      { value: medianRounds, unit: 'count', target: [6, 12] },
      { value: atLimit, target: [0, 4.99] },
    ];
    return [name, ...length, against(playAtRandom, 70), ...Object.values(HABITS).map((habit) => against(habit, 60))];
  });
  return { heading: ['Equal bags', 'Median rounds', 'At the limit', 'Random play', ...Object.keys(HABITS)], rows };
}

/** Gear must matter, and leave a chance to a newcomer who plays better. */
export function gearSection(best: BestKit, duels: number): Section {
  const newcomer = best('New character');
  const rows = NAMES.slice(1).map((level) => {
    const isTop = level === 'Force 20';
    const { wins } = playSeries([best(level), newcomer], duels, level);
    const upsets = playSeries([newcomer, best(level)], duels, level, [playWell, playAtRandom]).wins;
    const measures: Measure[] = [
      { value: wins, target: isTop ? [75, 85] : [55, 85] },
      { value: upsets, target: [35, 100] },
    ];
    return [level, ...measures];
  });
  return { heading: ['Against a new character', 'Wins, equally played', 'Losses, played at random'], rows };
}

export function lightItemSection(duels: number, catalogue: readonly Item[] = DEFAULT_CATALOGUE): Section {
  const useful = catalogue.filter(({ effect, price }) => effect && price < NEWCOMER.purse);
  const rows = useful.map((item) => {
    const { wins } = playSeries([{ ...BARE_KIT, gear: [item] }, BARE_KIT], duels, item.name);
    return [item.name, { value: wins, target: [53, 70] } as const];
  });
  return { heading: ['Against an empty bag', 'Wins'], rows };
}

/** How much easier than the one below it an opponent may be, in points. */
const UNEVENNESS = 2;
const CHAMPIONS = 3;

function winsAgainst(id: OpponentId, kit: Kit, player: Player, duels: number): number {
  const opponent = OPPONENTS[id];
  return playSeries([kit, opponent], duels, id, [player, playing(opponent)]).wins;
}

export function ladderSection(best: BestKit, duels: number): Section {
  let below = 100;
  const rows = OPPONENT_IDS.map((id, rung) => {
    const opponent = OPPONENTS[id];
    const measure = (kit: Kit, player: Player, target?: Pair<number>): Measure => ({
      value: winsAgainst(id, kit, player, duels),
      target,
    });
    const [first, last] = [best('New character'), best('Force 20')];
    const isChampion = rung >= OPPONENT_IDS.length - CHAMPIONS;
    const random = measure(first, playAtRandom, [rung === 0 ? 80 : 0, below + UNEVENNESS]);
    below = random.value;
    const well = measure(first, playWell, isChampion ? [0, 24.99] : undefined);
    // Reading a habit must save a sixth of the losses.
    const least = well.value + (100 - well.value) / 6;
    return [
      `${rung + 1}. ${id}`,
      random,
      well,
      opponent.habit ? measure(first, punishing(opponent), [least, 100]) : '',
      measure(last, playWell, isChampion ? [43, 57] : undefined),
    ];
  });
  return { heading: ['Opponent', 'New, at random', 'New, well', 'New, reading the habit', 'Best, well'], rows };
}

/** A newcomer need not have shopped well. */
export function firstFightSection(duels: number): Section {
  const bags = legalBags(NEWCOMER).filter((bag) => priceOfGear(bag) >= NEWCOMER.purse * 0.75);
  const wins = bags.map((gear) => winsAgainst(OPPONENT_IDS[0], { ...BARE_KIT, gear }, playAtRandom, duels));
  const row = [
    `The worst of ${bags.length} bags of 15 to 20 po`,
    { value: Math.min(...wins), target: [80, 100] } as const,
  ];
  return { heading: ['At random, against the first opponent', 'Wins'], rows: [row] };
}
