// The rules of classic War, shuffling, and the arithmetic of ratings.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isProvisional, ratingAfter, type Rating } from '../../src/character/rules.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { Dice, fullDeck, seedDice, type FaceOrder, type PlayingCard } from '../../src/war/cards.ts';
import { classicSchema, historyOf, playUntil, startClassic, TRICK_LIMIT, type Classic } from '../../src/war/classic.ts';

const pile = (suit: PlayingCard['suit'], ranks: number[]) => ranks.map((rank) => ({ rank, suit }));
const gameOf = (first: number[], second: number[], order: FaceOrder = 'queen'): Classic => ({
  order,
  dice: seedDice(0),
  piles: [pile('spades', first), pile('hearts', second)],
  tricks: 0,
});
const sizesOf = ({ piles }: Classic) => piles.map(({ length }) => length);
const [JACK, KING, QUEEN, ACE] = [11, 12, 13, 14];

describe('a trick', () => {
  test.each([
    ['queen', QUEEN, KING],
    ['queen', KING, JACK],
    ['king', KING, QUEEN],
    ['king', QUEEN, JACK],
    ['king', ACE, KING],
    ['queen', ACE, QUEEN],
  ] as const)('with the %s on top, %i beats %i', (order, high, low) => {
    expect(playUntil(gameOf([low], [high], order), 1).ending).toEqual({ winner: 1, reason: 'allCards' });
  });

  test('ties are laid over, face down then up, whatever the suits, and count as one trick', () => {
    const game = playUntil(gameOf([5, 2, 9, 2, 8, 3], [5, ACE, 9, ACE, 7, 4]), 1);
    expect([game.tricks, game.last?.batailles, game.last?.winner, sizesOf(game)]).toEqual([1, 2, 0, [11, 1]]);
    expect(game.piles[0][0]).toEqual({ rank: 3, suit: 'spades' });
  });

  test.each([
    [[5], [5, 2, 2], 1],
    [[5, ACE], [5, 2, 2], 1],
    [[5, 2, 2], [5, ACE], 0],
    [[5], [5], null],
    [[5, 2], [5, 3], null],
  ])('%j against %j ends during the bataille, in favour of %s', (first, second, winner) => {
    expect(playUntil(gameOf(first, second), 1).ending).toEqual({ winner, reason: 'ranOut' });
  });

  test.each([
    [[9, 2], [3, 4], 0],
    [[9], [3, 4, 5], null],
    [[9], [3, 4, 5, 6], 1],
  ])('at the thousandth, %j against %j goes to the larger pile: %s', (first, second, winner) => {
    const game = playUntil({ ...gameOf(first, second), tricks: 999 }, Infinity);
    expect([game.tricks, game.ending]).toEqual([1000, { winner, reason: 'trickLimit' }]);
  });
});

describe('any game', () => {
  const starts = fc
    .tuple(fc.constantFrom(32, 52), fc.constantFrom('queen', 'king'), fc.integer())
    .map(([size, order, seed]) => ({ size, start: startClassic(size, order, seedDice(seed)) }));
  const sorted = (cards: readonly PlayingCard[]) => cards.map(({ rank, suit }) => `${rank} ${suit}`).sort();

  test('conserves its cards', () => {
    fc.assert(
      fc.property(starts, fc.nat(TRICK_LIMIT), ({ size, start }, tricks) => {
        expect(sizesOf(start)).toEqual([size / 2, size / 2]);
        expect(sorted(playUntil(start, tricks).piles.flat())).toEqual(sorted(fullDeck(size)));
      }),
    );
  });

  test('ends, with or without the cap', () => {
    fc.assert(
      fc.property(starts, ({ start }) => {
        expect(playUntil(start, TRICK_LIMIT).ending).toBeDefined();
        expect(playUntil(start, 100_000, { trickLimit: Infinity }).ending).toBeDefined();
      }),
    );
  });

  test('replays from its seed, however it was saved and resumed on the way', () => {
    fc.assert(
      fc.property(starts, fc.nat(300), ({ start }, pause) => {
        const resumed = classicSchema.parse(JSON.parse(JSON.stringify(playUntil(start, pause))));
        const end = playUntil(start, Infinity);
        expect(playUntil(resumed, Infinity)).toEqual(end);
        expect(historyOf(start, end.tricks).piles.at(-1)).toEqual(sizesOf(end));
      }),
    );
  });
});

test('a deck of 32 runs from 7 to the ace', () => {
  expect(new Set(fullDeck(32).map(({ rank }) => rank))).toEqual(new Set([7, 8, 9, 10, JACK, KING, QUEEN, ACE]));
});

test('a shuffle favours no order', () => {
  const dice = new Dice(seedDice('shuffle'));
  const counts = new Map<string, number>();
  for (let shuffle = 0; shuffle < 60_000; shuffle++) {
    const order = dice.shuffled([1, 2, 3]).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect([...counts.values()].map((count) => Math.round(count / 1000))).toEqual(Array(6).fill(10));
});

// A million games each, published at jouets.ababsurdo.fr (« bataille »). 2% is about three standard errors here.
test.each([
  [52, 441.4, 334],
  [32, 126.5, 96],
] as const)('with %i cards and no cap, games last %f tricks on average and %i at the median', (size, mean, median) => {
  const lengths = Array.from({ length: 20_000 }, (_, seed) => {
    return playUntil(startClassic(size, 'queen', seedDice(seed)), Infinity, { trickLimit: Infinity }).tricks;
  }).sort((a, b) => a - b);
  expect(Math.abs(lengths.reduce((total, length) => total + length) / lengths.length / mean - 1)).toBeLessThan(0.02);
  expect(Math.abs(lengths[lengths.length / 2]! / median - 1)).toBeLessThan(0.025);
});

// Ratings

const settled = (value: number): Rating => ({ value, deviation: 60, volatility: 0.06, at: 0 });

test('a rating is provisional for about ten duels against settled players', () => {
  let rating: Rating | undefined;
  let duels = 0;
  while (isProvisional(rating)) rating = ratingAfter(rating, settled(1500), duels++ % 2, 0);
  expect(duels).toBeGreaterThan(8);
  expect(duels).toBeLessThan(14);
});

test('an upset moves a rating more than the expected result, and a draw pulls two together', () => {
  const change = (own: number, other: number, score: number) =>
    ratingAfter(settled(own), settled(other), score, 0).value - own;
  expect(change(1400, 1600, 1)).toBeGreaterThan(2 * change(1600, 1400, 1));
  expect([change(1400, 1600, 0.5) > 0, change(1600, 1400, 0.5) < 0]).toEqual([true, true]);
});

test('time away makes a rating less sure, though never less than a newcomer’s', () => {
  const after = (days: number) => ratingAfter(settled(1500), undefined, 1, days * DAY_MS);
  expect(after(365).value).toBeGreaterThan(after(0).value + 10);
  expect(after(100_000).value).toBe(ratingAfter(undefined, undefined, 1, 0).value);
});
