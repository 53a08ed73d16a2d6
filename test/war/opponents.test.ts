import { expect, it } from 'vitest';
import { playAtRandom } from '../../bench/balance/duels.ts';
import {
  ADVENTURE_LENGTH,
  adventureAfterReset,
  gramsOf,
  NEW_ADVENTURE,
  unpaidUntil,
} from '../../src/character/rules.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { OPPONENT_IDS, OPPONENTS, playBot, type OpponentId } from '../../src/war/duel-bots.ts';
import type { Duel, Fighter } from '../../src/war/duel.ts';
import { alter, bag, play, start } from './duels.ts';

const hand = (...ranks: number[]) => ranks.map((rank) => ({ rank, suit: 'clubs' as const }));
const against = (id: OpponentId, seed = 0) => start(bag('sword', 'cloak'), [...OPPONENTS[id].gear], seed);

it('twelve opponents carry bags that a member could, and pay more at each rung', () => {
  const opponents = OPPONENT_IDS.map((id) => OPPONENTS[id]);
  expect(opponents).toHaveLength(ADVENTURE_LENGTH);
  for (const [rung, { gear, prize }] of opponents.entries()) {
    expect([gear.length > 0, gear.length <= 5, gramsOf(gear) <= 20_000]).toEqual([true, true, true]);
    expect(prize).toBeGreaterThan(opponents[rung - 1]?.prize ?? 0);
  }
});

const struck = { last: play(start(), 9, 2).last };

it.each<[OpponentId, Partial<Duel>, Partial<Fighter>, string]>([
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

it.each(OPPONENT_IDS)('the %s chooses without the secret choice or the piles', (id) => {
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

it('a second reset forgets none of the wins that the first held back, unless their time is over', () => {
  const day = (days: number) => (100 + days) * DAY_MS;
  const once = adventureAfterReset({ ...NEW_ADVENTURE, wins: 5 }, day(0));
  const twice = adventureAfterReset({ ...once, wins: 1 }, day(10));
  expect([4, 5].map((wins) => unpaidUntil({ ...twice, wins }, undefined, day(39)))).toEqual([day(40), undefined]);
  expect(unpaidUntil(twice, undefined, day(40))).toBeUndefined();
  expect(adventureAfterReset({ ...once, wins: 1 }, day(30)).formerWins).toBe(1);
});
