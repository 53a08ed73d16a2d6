// Normalising, counting, escaping and formatting text.

import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { escape } from '../../src/core/discord/markdown.ts';
import { grammarOf } from '../../src/core/i18n/language.ts';
import { foldCase, foldForSearch, lengthOf, memoize, tidy, tidyLine } from '../../src/core/text.ts';

const marks = fc.array(fc.constantFrom('\u0301', '\u0323', '\u0344', '\u0f73', '\ufe0f', '\u200b'), {
  maxLength: 70,
  size: 'max',
});
const stacked = fc
  .array(fc.tuple(fc.constantFrom('e', 'É', '\u0958', ' ', '\0'), marks), { maxLength: 3 })
  .map((letters) => letters.flat(2).join(''));

test('normalises up to 30 marks on a letter, and leaves a higher stack unsorted', () => {
  const letter = (pairs: number) => `e${'\u0301\u0323'.repeat(pairs)}`;
  expect(tidy(letter(15))).toBe(letter(15).normalize('NFC'));
  expect(tidy(`e\u0301 ${letter(900)} e\u0301`)).toBe(`é ${letter(900)} é`);
  expect(foldCase(letter(900).toUpperCase())).toBe(letter(900));
  expect(foldForSearch(`É${letter(900)}`)).toBe('ee');
});

test('finds a stored text by what was typed, however its marks are stacked', () => {
  fc.assert(
    fc.property(stacked, (text) => {
      expect(tidy(tidy(text))).toBe(tidy(text));
      expect(foldCase(tidyLine(text))).toBe(foldCase(text));
    }),
    { numRuns: 500 },
  );
});

test('counts code points', () => {
  const text = fc.array(fc.constantFrom('a', '😀', '\ud83d', '\ude00', '猫')).map((signs) => signs.join(''));
  fc.assert(fc.property(text, (typed) => lengthOf(typed) === Array.from(typed).length));
});

test('puts a name on one line, and keeps its other spaces', () => {
  expect(tidyLine('a  b \n\t c\td')).toBe('a  b c d');
});

test("a mark is escaped even when it is the text's only one", () => {
  for (const mark of '\\*_~|`[<') expect(escape(`a${mark}b`)).toBe(`a\\${mark}b`);
  for (const mark of '#>+-') expect(escape(`${mark} a`)).toBe(`\\${mark} a`);
  for (const mark of '.)') expect(escape(`1${mark} a`)).toBe(`1\\${mark} a`);
  expect(escape(':chat:')).toBe('\\:chat:');
  expect(escape('@here')).toBe('@\u200bhere');
});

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
  const { number, kilosWithDecimal } = grammarOf('fr');
  expect([number(-0), number(0), number(-1), kilosWithDecimal(-0), kilosWithDecimal(0)]).toEqual([
    '0',
    '0',
    '-1',
    '0,0',
    '0,0',
  ]);
});

const latinUnit = fc.integer({ min: 0, max: 0x2ff }).map((code) => String.fromCharCode(code));
const latin = fc.string({ unit: fc.oneof(latinUnit, fc.constantFrom(' ', ' ', 'a', '’', '–', '…', '\n')) });

test('the short cuts for Latin text give what the long way gives', () => {
  // Each ending sends the text the long way, and is easy to take off again.
  fc.assert(
    fc.property(latin, (text) => {
      expect(tidy(text)).toBe(tidy(`${text}\0`));
      expect(foldCase(text)).toBe(foldCase(`${text}\u200b`));
      expect(`${foldForSearch(`${text}.`)}字`).toBe(foldForSearch(`${text}.字`));
    }),
    { numRuns: 2000 },
  );
});
