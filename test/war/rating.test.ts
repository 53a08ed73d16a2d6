import { expect, test } from 'vitest';
import { isProvisional, ratingAfter, type Rating } from '../../src/character/rules.ts';
import { DAY_MS } from '../../src/core/time.ts';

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
