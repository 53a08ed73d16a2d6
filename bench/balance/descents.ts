// Simulated descents of the dungeon, and the tables that show how the rule of the day changes the best bag.
import { FORCE_LIMIT, STARTING_FORCE } from '../../src/character/rules.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import {
  boonsOffered,
  floorOf,
  hasFallen,
  RULE_IDS,
  startDescent,
  takeBoon,
  withDuel,
  type RuleId,
} from '../../src/war/dungeon.ts';
import { bestOf, contenders, playAtRandom, playWell, type Bag, type Player } from './duels.ts';
import { atForce, namesOf, type BestKit, type Measure, type Section } from './tables.ts';

interface Descents {
  /** The mean of the floors on which the member fell. */
  readonly floor: number;
  readonly medianPresses: number;
}

/** Each descent is on a day of its own. The member picks boons at random. */
export function playDescents(
  rule: RuleId,
  bag: Bag,
  force: number,
  count: number,
  seed: string,
  play: Player = playWell,
): Descents {
  const dice = new Dice(seedDice(seed));
  const lengths: number[] = [];
  let floors = 0;
  for (let day = 0; day < count; day++) {
    let descent = startDescent({ seed: `${seed} ${day}`, rule, bag, force, dice: seedDice(`${seed} cards ${day}`) });
    let presses = 1;
    for (; !hasFallen(descent); presses++) {
      const boon = boonsOffered(descent)[dice.below(2)];
      const { healed } = descent.duel.fighters[0];
      descent = boon ? takeBoon(descent, boon) : withDuel(descent, play(descent.duel, 0, dice));
      if (!healed && descent.duel.fighters[0].healed) presses++;
    }
    floors += floorOf(descent);
    lengths.push(presses);
  }
  return { floor: floors / count, medianPresses: lengths.sort((a, b) => a - b)[count >> 1] ?? 0 };
}

/** How many floors deeper than the all-round bag a rule's own bag must go, for that rule to count. */
const CLEAR_GAIN = 0.5;

function meanFloor(rules: readonly RuleId[], bag: Bag, count: number, seed: string): number {
  const each = Math.ceil(count / rules.length);
  return rules.reduce((sum, rule) => sum + playDescents(rule, bag, FORCE_LIMIT, each, seed).floor, 0) / rules.length;
}

/** The bag that goes deepest under these rules, at the highest force. A rule may call for one of half the weight. */
function deepestBag(rules: readonly RuleId[], count: number): Bag {
  const forces = rules.includes('rope') ? [FORCE_LIMIT, FORCE_LIMIT / 2] : [FORCE_LIMIT];
  const bags = forces.flatMap((force) => contenders(atForce(force)));
  return bestOf(bags, count, (bag, each, seed) => meanFloor(rules, bag, each, seed));
}

/** Each heat of a search plays twice `count` descents. The bags that it finds are then measured on other seeds. */
export function dungeonSections(best: BestKit, count: number): Section[] {
  const allRound = deepestBag(RULE_IDS, 2 * count);
  const newcomer = best('New character').gear;
  const results = RULE_IDS.map((rule) => {
    const bag = deepestBag([rule], 2 * count);
    const own = playDescents(rule, bag, FORCE_LIMIT, count, rule);
    return { rule, bag, own, gain: own.floor - meanFloor([rule], allRound, count, rule) };
  });
  const floors = (value: number): Measure => ({ value, unit: 'floors' });
  const presses = ({ medianPresses: value }: Descents): Measure => ({ value, unit: 'count', target: [25, 70] });
  const rows = results.map(({ rule, bag, own, gain }) => {
    const well = playDescents(rule, newcomer, STARTING_FORCE, count / 2, rule);
    const random = playDescents(rule, newcomer, STARTING_FORCE, count / 2, rule, playAtRandom);
    const beginners = [floors(well.floor), presses(well), floors(random.floor), String(random.medianPresses)];
    return [rule, namesOf(bag), floors(own.floor), floors(gain), presses(own), ...beginners];
  });

  const clear = results.flatMap(({ bag, gain }) => (gain >= CLEAR_GAIN ? [bag] : []));
  const everywhere = (clear[0] ?? []).filter((item) => clear.every((bag) => bag.includes(item)));
  return [
    {
      heading: ['Rule', 'Best bag', 'Floor', 'Gain', 'Presses', 'New, well', 'Presses', 'New, at random', 'Presses'],
      rows,
    },
    {
      heading: ['Best all-round bag', `Different bags that gain ${CLEAR_GAIN} floor on it`, 'Items in all of those'],
      rows: [
        [
          namesOf(allRound),
          { value: new Set(clear.map(namesOf)).size, unit: 'count', target: [4, RULE_IDS.length] },
          { value: everywhere.length, unit: 'count', target: [0, 0] },
        ],
      ],
    },
  ];
}
