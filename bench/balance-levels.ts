import { gramsOf } from '../src/character/bag-rules.ts';
import { DEFAULT_CATALOGUE } from '../src/character/item-rules.ts';
import { FORCE_LIMIT, STARTING_FORCE } from '../src/limits/character.ts';
import { settingsSchema } from '../src/servers/settings-rules.ts';
import { valueOf } from '../src/war/rules/duel/bot-gear.ts';
import { powersOf } from '../src/war/rules/duel/gear.ts';
import { scaleFor } from '../src/war/rules/duel/scale.ts';
import { bestBag, type Means } from './balance-bags.ts';
import { playSeries, type Bag } from './balance-play.ts';
import { HABITS, playAtRandom, playWell, type Player } from './balance-players.ts';
import type { Measure, Section } from './balance-report.ts';

export const NEWCOMER: Means = {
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
export type BestBag = (level: Level) => Bag;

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

export function namesOf(bag: Bag): string {
  return bag.map(({ name }) => name).join(', ');
}

/** Each bag once, under the first level at which it is the best. */
function distinctLevels(best: BestBag): Level[] {
  return NAMES.filter((level) => NAMES.find((first) => namesOf(best(first)) === namesOf(best(level))) === level);
}

export function bagSection(best: BestBag): Section {
  const rows = NAMES.map((level) => {
    const bag = best(level);
    return [level, namesOf(bag), String(valueOf(bag)), (gramsOf(bag) / 1000).toFixed(1)];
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
