import { expect, test, vi } from 'vitest';
import { grammarOf } from '../../src/core/i18n/language.ts';
import { memoize } from '../../src/core/text.ts';

test('an answer is computed once, and is not kept for ever', () => {
  const compute = vi.fn((value: number) => value % 2 === 0);
  const isEven = memoize(compute);
  expect([isEven(1), isEven(2), isEven(1)]).toEqual([false, true, false]);
  expect(compute).toHaveBeenCalledTimes(2);

  for (let value = 3; value < 10_000; value++) isEven(value);
  compute.mockClear();
  expect(isEven(1)).toBe(false);
  expect(compute).toHaveBeenCalledOnce();
});

test('a negative zero, which a map takes for zero, gives no sign to those that follow', () => {
  const { number, tagKilos } = grammarOf('fr');
  expect([number(-0), number(0), number(-1), tagKilos(-0), tagKilos(0)]).toEqual(['0', '0', '-1', '0,0', '0,0']);
});
