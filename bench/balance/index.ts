// `npm run balance`: prints the tables of the duel and the dungeon, then a simulated season that shows how well the
// rating orders players. It exits with 1 if a target is missed. docs/balance.md quotes the headline figures.
import {
  isProvisional,
  RATED_DUELS_PER_PAIR,
  ratingAfter,
  ratingValueOf,
  type Rating,
} from '../../src/character/rules.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { bySeat, Dice, otherSeat, SEATS, seedDice, type Pair, type Seat } from '../../src/war/cards.ts';
import { startDuel } from '../../src/war/duel.ts';
import { BARE_KIT } from '../../src/war/gear.ts';
import { dungeonSections } from './descents.ts';
import { playAtRandom, playWell } from './duels.ts';
import {
  bagSection,
  equalBagSection,
  firstFightSection,
  gearSection,
  ladderSection,
  lightItemSection,
  markdownOf,
  missedTargets,
  searchLevels,
  type Measure,
  type Section,
} from './tables.ts';

/** With this many duels, a percentage has a standard error of at most 0.7 points. */
const DUELS = 5000;
const DESCENTS = 2000;
const SEASONS = 20;
const PLAYERS = 21;
/** The keenest player opens this many duels a day, and the least keen one. */
const MOST_A_DAY = 5;
/** Two players whose skills differ by this much are far apart. */
const WIDE_GAP = 0.5;
/** The days after which the orders are compared, and how many pairs the rating must have right by then. */
const CHECKS = [
  { day: 2, least: 60 },
  { day: 7, least: 70 },
  { day: 30, least: 75 },
] as const;

const best = searchLevels(2 * DUELS);
const sections = [
  bagSection(best),
  equalBagSection(best, DUELS / 2),
  gearSection(best, DUELS),
  lightItemSection(DUELS),
  ladderSection(best, DUELS / 2),
  firstFightSection(DUELS / 5),
  ...dungeonSections(best, DESCENTS),
  seasonSection(SEASONS),
];
for (const section of sections) console.log(markdownOf(section));

const missed = missedTargets(sections);
console.log(missed.length === 0 ? 'Every target is met.' : `Missed:\n${missed.join('\n')}`);
if (missed.length > 0) process.exitCode = 1;

interface Contender {
  /** The share of rounds that they play as the bot would. They play the others at random. */
  readonly skill: number;
  readonly duelsADay: number;
  readonly rating?: Rating;
  readonly wins: number;
}

function winnerOf(pair: Pair<Contender>, dice: Dice): Seat | null {
  let duel = startDuel({ size: 52, order: 'queen', kits: [BARE_KIT, BARE_KIT], dice: seedDice(dice.fraction()) });
  while (!duel.ending) {
    for (const seat of SEATS) duel = (dice.fraction() < pair[seat].skill ? playWell : playAtRandom)(duel, seat, dice);
  }
  return duel.ending.winner;
}

function afterDuel(pair: Pair<Contender>, now: number, dice: Dice): Pair<Contender> {
  const winner = winnerOf(pair, dice);
  return bySeat((seat) => {
    const score = winner === null ? 0.5 : Number(winner === seat);
    const rating = ratingAfter(pair[seat].rating, pair[otherSeat(seat)].rating, score, now);
    return { ...pair[seat], rating, wins: pair[seat].wins + Math.floor(score) };
  });
}

function afterDay(morning: readonly Contender[], day: number, dice: Dice): Contender[] {
  const players = [...morning];
  const met: string[] = [];
  for (const host of dice.shuffled(morning.flatMap(({ duelsADay }, index) => Array<number>(duelsADay).fill(index)))) {
    const guest = (host + 1 + dice.below(PLAYERS - 1)) % PLAYERS;
    const [first, second, key] = [players[host], players[guest], `${Math.min(host, guest)} ${Math.max(host, guest)}`];
    if (!first || !second || met.filter((each) => each === key).length >= RATED_DUELS_PER_PAIR) continue;
    met.push(key);
    [players[host], players[guest]] = afterDuel([first, second], day * DAY_MS, dice);
  }
  return players;
}

/** The players at the end of each day. How keen one is has nothing to do with their skill. */
function playSeason(seed: number, days: number): Contender[][] {
  const dice = new Dice(seedDice(`season ${seed}`));
  let players = Array.from({ length: PLAYERS }, (_, index): Contender => {
    return { skill: index / (PLAYERS - 1), duelsADay: 1 + dice.below(MOST_A_DAY), wins: 0 };
  });
  return Array.from({ length: days }, (_, day) => (players = afterDay(players, day, dice)));
}

function percent(values: readonly number[]): Measure {
  return { value: (100 * values.reduce((sum, value) => sum + value, 0)) / values.length };
}

/** Of the pairs whose skills differ by at least `gap`, those that a score puts in the right order. A tie is half right. */
function rightPairs(servers: readonly Contender[][], scoreOf: (player: Contender) => number, gap: number): Measure {
  const verdicts = servers.flatMap((players) =>
    players.flatMap((better) =>
      players
        .filter((worse) => better !== worse && better.skill >= worse.skill + gap)
        .map((worse) => (Math.sign(scoreOf(better) - scoreOf(worse)) + 1) / 2),
    ),
  );
  return percent(verdicts);
}

/** How well the rating, and the count of wins, order players of known skill who all have an empty bag. */
function seasonSection(seasons: number): Section {
  const days = Math.max(...CHECKS.map(({ day }) => day));
  const played = Array.from({ length: seasons }, (_, seed) => playSeason(seed, days));
  const byRating = ({ rating }: Contender): number => ratingValueOf(rating);
  return {
    heading: [
      'After',
      'Pairs in order, by rating',
      'By wins',
      'Pairs far apart, by rating',
      'By wins',
      'Ratings that are sure',
    ],
    rows: CHECKS.map(({ day, least }) => {
      const servers = played.map((season) => season[day - 1] ?? []);
      return [
        `${day} days`,
        { ...rightPairs(servers, byRating, 0), target: [least, 100] },
        rightPairs(servers, ({ wins }) => wins, 0),
        rightPairs(servers, byRating, WIDE_GAP),
        rightPairs(servers, ({ wins }) => wins, WIDE_GAP),
        percent(servers.flat().map(({ rating }) => Number(!isProvisional(rating)))),
      ];
    }),
  };
}
