// How the bot and the adventure's opponents play a duel, and the balance of items that their games measure.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contenders, playAtRandom } from '../../bench/balance/duels.ts';
import {
  equalBagSection,
  gearSection,
  ladderSection,
  lightItemSection,
  missedTargets,
  type Level,
} from '../../bench/balance/tables.ts';
import { DEFAULT_CATALOGUE, EFFECT_KINDS, EFFECT_LIMITS, type Item } from '../../src/character/items.ts';
import {
  ADVENTURE_LENGTH,
  adventureAfterReset,
  gramsOf,
  NEW_ADVENTURE,
  unpaidUntil,
} from '../../src/character/rules.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { Dice, SEATS, seedDice } from '../../src/war/cards.ts';
import { botGear, OPPONENT_IDS, OPPONENTS, playBot, priceOfGear, type OpponentId } from '../../src/war/duel-bots.ts';
import { duelSchema, playForAbsent, startDuel, withFighter, type Duel, type Fighter } from '../../src/war/duel.ts';
import { powersOf } from '../../src/war/gear.ts';
import { alter, bag, kit, play, start } from './support.ts';

const effects = fc
  .constantFrom(...EFFECT_KINDS)
  .chain((kind) => fc.record({ kind: fc.constant(kind), amount: fc.integer({ min: 1, max: EFFECT_LIMITS[kind] }) }));
const items = fc.record({
  id: fc.uuid(),
  name: fc.constant('Objet'),
  price: fc.nat(500),
  grams: fc.nat(4000),
  caption: fc.constant(''),
  effect: fc.option(effects, { nil: undefined }),
});
const bags = fc.array(items, { maxLength: 5 });
const kits = fc.tuple(bags, fc.integer({ min: 10, max: 20 })).map(([gear, force]) => kit(gear, force));
const duels = fc
  .record({
    size: fc.constantFrom(32 as const, 52 as const),
    order: fc.constantFrom('queen' as const, 'king' as const),
    kits: fc.tuple(kits, kits),
    dice: fc.nat().map(seedDice),
  })
  .map(startDuel);

const pick = (...ids: string[]) => DEFAULT_CATALOGUE.filter(({ id }) => ids.includes(id));
const reloaded = (duel: Duel) => duelSchema.parse(JSON.parse(JSON.stringify(duel)));

/** The bot against a member who plays at random and is sometimes away. */
function history(first: Duel, store = (duel: Duel) => duel): Duel[] {
  const dice = new Dice(seedDice('member'));
  const states = [first];
  for (let duel = first; !duel.ending; states.push(duel)) {
    duel = store(playBot(duel, 1));
    duel = store(dice.below(8) === 0 ? playForAbsent(duel) : playAtRandom(duel, 0, dice));
  }
  return states;
}

describe('any duel', () => {
  test('ends within 20 rounds, keeps health and mana in bounds, and plays each card once', () => {
    fc.assert(
      fc.property(duels, (first) => {
        const states = history(first);
        expect(states.length - 1).toBeLessThanOrEqual(20);
        for (const { health, maxHealth, mana } of states.flatMap(({ fighters }) => fighters)) {
          expect(health >= 0 && health <= maxHealth && mana >= 0).toBe(true);
        }
        for (const seat of SEATS) {
          const held = ({ fighters }: Duel) => [...fighters[seat].hand, ...fighters[seat].pile];
          const played = states.slice(1).map(({ last }) => last!.plays[seat].card);
          const names = (cards: typeof played) => cards.map(({ rank, suit }) => `${rank} ${suit}`).sort();
          expect(names([...played, ...held(states.at(-1)!)])).toEqual(names(held(first)));
        }
      }),
    );
  });

  test('goes the same way when saved and reloaded at every step', () => {
    fc.assert(
      fc.property(duels, (first) => {
        expect(history(first, reloaded).at(-1)).toEqual(history(first).at(-1));
      }),
    );
  });
});

describe('the bot', () => {
  function facing(blow: number, own: Partial<Fighter> = {}, seed = 0): Duel {
    const duel = startDuel({ size: 52, order: 'queen', kits: [kit([]), kit([])], dice: seedDice(seed) });
    const hand = [3, 8, 12].map((rank) => ({ rank, suit: 'clubs' as const }));
    const fighter = { ...duel.fighters[0], hand };
    return { ...duel, blow, gloom: false, fighters: [fighter, { ...fighter, ...own }] };
  }
  const choices = (blow: number) =>
    Array.from({ length: 300 }, (_, seed) => playBot(facing(blow, {}, seed), 1).fighters[1].choice!);

  test('plays the same card whatever the secret choice and the piles', () => {
    fc.assert(
      fc.property(duels, fc.nat(2), fc.boolean(), (duel, index, mana) => {
        const [member, bot] = duel.fighters;
        const fighters = [
          { ...member, choice: { index, mana }, pile: bot.pile },
          { ...bot, pile: member.pile },
        ] as const;
        const blind = playBot(duel, 1).fighters[1].choice!;
        expect(playBot({ ...duel, fighters }, 1).last?.plays[1]).toMatchObject({
          card: bot.hand[blind.index],
          mana: blind.mana,
        });
      }),
    );
  });

  test('keeps its best card and its mana for the big blows', () => {
    const [small, big] = [choices(4), choices(24)];
    expect(small.filter(({ index, mana }) => index === 2 || mana).length).toBeLessThan(15);
    expect(big.filter(({ index, mana }) => index === 2 && mana).length).toBeGreaterThan(150);
  });

  test('varies its play in the same position', () => {
    const counts = [0, 1, 2].map((card) => choices(10).filter(({ index }) => index === card).length);
    expect(Math.max(...counts)).toBeLessThan(240);
  });

  test('heals once nothing is wasted, or when the blow could be the last', () => {
    const gear = pick('ration', 'potion');
    const heals = (blow: number, health: number) =>
      playBot(facing(blow, { health, gear, powers: powersOf(gear) }), 1).fighters[1].healed?.item.id;
    expect([heals(10, 38), heals(10, 35), heals(39, 38)]).toEqual([undefined, 'potion', 'potion']);
  });

  test('does not choose twice', () => {
    const chosen = playBot(facing(10), 1);
    expect(playBot(chosen, 1)).toBe(chosen);
    const ready = withFighter(chosen, 0, { ...chosen.fighters[0], choice: { index: 0, mana: false } });
    expect(playBot(ready, 0)).toBe(ready);
  });
});

describe("the bot's gear", () => {
  const gearFor = (gear: Item[], seed: number, catalogue = DEFAULT_CATALOGUE) =>
    botGear(gear, catalogue, new Dice(seedDice(seed)));

  test("is legal and worth about the opponent's, from any catalogue", () => {
    fc.assert(
      fc.property(bags, fc.array(items, { maxLength: 200, size: 'max' }), fc.nat(), (theirs, catalogue, seed) => {
        const gear = gearFor(theirs, seed, catalogue);
        expect(gear.length).toBeLessThanOrEqual(5);
        expect(gramsOf(gear)).toBeLessThanOrEqual(Math.max(10_000, gramsOf(theirs) + 999));
        expect(Math.abs(priceOfGear(gear) - priceOfGear(theirs))).toBeLessThanOrEqual(
          Math.max(1, priceOfGear(theirs) / 10),
        );
      }),
      { numRuns: 30 },
    );
  });

  test('is empty against an empty bag, even where items are free', () => {
    const free = DEFAULT_CATALOGUE.map((item) => ({ ...item, price: 0 }));
    expect([gearFor([], 0), gearFor([], 0, free)]).toEqual([[], []]);
  });

  test('changes from duel to duel, and wastes no slot', () => {
    const gears = Array.from({ length: 20 }, (_, seed) => gearFor(pick('sword', 'cloak', 'quiver'), seed));
    expect(new Set(gears.map((gear) => String(gear.map(({ id }) => id).sort()))).size).toBeGreaterThan(3);
    for (const gear of gears) expect(new Set(gear.flatMap(({ effect }) => effect?.kind ?? [])).size).toBe(gear.length);
  });
});

// The adventure's opponents

const hand = (...ranks: number[]) => ranks.map((rank) => ({ rank, suit: 'clubs' as const }));
const against = (id: OpponentId, seed = 0) => start(bag('sword', 'cloak'), [...OPPONENTS[id].gear], seed);

test('twelve opponents carry bags that a member could, and pay more at each rung', () => {
  const opponents = OPPONENT_IDS.map((id) => OPPONENTS[id]);
  expect(opponents).toHaveLength(ADVENTURE_LENGTH);
  for (const [rung, { gear, prize }] of opponents.entries()) {
    expect([gear.length > 0, gear.length <= 5, gramsOf(gear) <= 20_000]).toEqual([true, true, true]);
    expect(prize).toBeGreaterThan(opponents[rung - 1]?.prize ?? 0);
  }
});

const struck = { last: play(start(), 9, 2).last };

test.each<[OpponentId, Partial<Duel>, Partial<Fighter>, string]>([
  ['scullion', { blow: 14 }, {}, '3'],
  ['braggart', { blow: 4 }, {}, '12'],
  ['apprentice', { blow: 4 }, {}, '12 with mana'],
  ['apprentice', {}, { mana: 0 }, '12'],
  ['watcher', {}, {}, '8'],
  ['watcher', { gloom: true }, {}, '12 with mana'],
  ['herbalist', {}, { health: 11 }, '8'],
  ['herbalist', {}, { health: 10 }, '12 with mana'],
  ['archer', {}, { hand: hand(3, 7, 12) }, '7'],
  ['archer', {}, {}, '12 with mana'],
  ['sergeant', { blow: 9 }, {}, '3'],
  ['sergeant', { blow: 10 }, {}, '12 with mana'],
  ['miser', {}, {}, '12'],
  ['miser', {}, { health: 2 }, '12 with mana'],
  ['woodcutter', { blow: 4, ...struck }, {}, '12 with mana'],
  ['woodcutter', {}, {}, '8'],
  ['knight', { blow: 18 }, { health: 99 }, '3'],
  ['titan', { blow: 40, round: 6 }, {}, '3'],
])('the %s does what the lesson says (%#)', (id, round, own, expected) => {
  const duel = alter(alter({ ...against(id), ...round }, 0, { hand: hand(2, 7, 13) }), 1, {
    hand: hand(8, 12, 3),
    ...own,
  });
  const { choice, hand: held } = playBot(duel, 1, OPPONENTS[id]).fighters[1];
  expect(`${held[choice!.index]!.rank}${choice!.mana ? ' with mana' : ''}`).toBe(expected);
});

test.each(OPPONENT_IDS)('the %s chooses without the secret choice or the piles', (id) => {
  const dice = new Dice(seedDice(id));
  for (let duel = against(id, 1); !duel.ending;) {
    const blind = playBot(duel, 1, OPPONENTS[id]);
    const { choice, hand } = blind.fighters[1];
    const [member, opponent] = duel.fighters;
    const peeking = alter(alter(duel, 0, { choice: { index: 1, mana: false }, pile: opponent.pile }), 1, {
      pile: member.pile,
    });
    expect(playBot(peeking, 1, OPPONENTS[id]).last!.plays[1]).toMatchObject({
      card: hand[choice!.index],
      mana: choice!.mana,
    });
    duel = playAtRandom(blind, 0, dice);
  }
});

test('a second reset forgets none of the wins that the first held back, unless their time is over', () => {
  const day = (days: number) => (100 + days) * DAY_MS;
  const once = adventureAfterReset({ ...NEW_ADVENTURE, wins: 5 }, day(0));
  const twice = adventureAfterReset({ ...once, wins: 1 }, day(10));
  expect([4, 5].map((wins) => unpaidUntil({ ...twice, wins }, undefined, day(39)))).toEqual([day(40), undefined]);
  expect(unpaidUntil(twice, undefined, day(40))).toBeUndefined();
  expect(adventureAfterReset({ ...once, wins: 1 }, day(30)).formerWins).toBe(1);
});

// The balance of items. `npm run balance` searches for the best bags, and here they are given.
const BEST: Record<Level, [number, ...string[]]> = {
  'New character': [10, 'sword', 'torch', 'potion'],
  'Force 13': [13, 'axe', 'torch', 'elixir'],
  'Force 16': [16, 'axe', 'helmet', 'elixir'],
  'Force 20, mail': [20, 'axe', 'mail', 'torch'],
  'Force 20': [20, 'hammer', 'torch', 'elixir'],
};
function best(level: Level) {
  const [force, ...ids] = BEST[level];
  return kit(bag(...ids, 'cloak', 'ring'), force);
}

test.each([
  ['equal bags', () => equalBagSection(best, 200), 6],
  ['gear', () => gearSection(best, 300), 4],
  ['light items', () => lightItemSection(300), 8],
  ['the ladder', () => ladderSection(best, 120), 12],
])('meets the targets for %s in a short simulation, give or take its noise', (_, measure, rows) => {
  const section = measure();
  expect(section.rows).toHaveLength(rows);
  expect(missedTargets([section], 8)).toEqual([]);
});

test('notices an item that is out of line', () => {
  const feeble: Item = { ...DEFAULT_CATALOGUE[0]!, effect: { kind: 'mana', amount: 1 } };
  expect(missedTargets([lightItemSection(1500, [feeble])])).toEqual([expect.stringContaining('🗡️ Épée, Wins')]);
});

test('looks for the best bag among those that the force and the purse allow, and that nothing betters', () => {
  const catalogue = DEFAULT_CATALOGUE.filter(({ id }) => ['sword', 'shield', 'torch', 'quiver'].includes(id));
  const search = (force: number, purse: number, around?: string) =>
    contenders({ catalogue, force, purse, around })
      .map((bag) => bag.map(({ id }) => id).join(' '))
      .sort();
  expect(search(10, 20)).toEqual(['shield torch', 'sword torch']);
  expect(search(10, 20, 'shield')).toEqual(['shield torch']);
  expect(search(14, 20)).toEqual(['sword shield torch']);
  expect(search(14, 6)).toEqual(['shield', 'sword torch']);
});
