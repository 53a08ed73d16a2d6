import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fold, identityOf, lengthOf, tidy, tidyLine } from '../../src/core/text.ts';

const marks = fc.array(fc.constantFrom('\u0301', '\u0323', '\u0344', '\u0f73', '\ufe0f', '\u200b'), {
  maxLength: 70,
  size: 'max',
});
const stacked = fc
  .array(fc.tuple(fc.constantFrom('e', 'É', '\u0958', ' ', '\0'), marks), { maxLength: 3 })
  .map((letters) => letters.flat(2).join(''));

it('normalises up to 30 marks on a letter, and leaves a higher stack unsorted', () => {
  const letter = (pairs: number) => `e${'\u0301\u0323'.repeat(pairs)}`;
  expect(tidy(letter(15))).toBe(letter(15).normalize('NFC'));
  expect(tidy(`e\u0301 ${letter(900)} e\u0301`)).toBe(`é ${letter(900)} é`);
  expect(identityOf(letter(900).toUpperCase())).toBe(letter(900));
  expect(fold(`É${letter(900)}`)).toBe('ee');
});

it('finds a stored text by what was typed, however its marks are stacked', () => {
  fc.assert(
    fc.property(stacked, (text) => {
      expect(tidy(tidy(text))).toBe(tidy(text));
      expect(identityOf(tidyLine(text))).toBe(identityOf(text));
    }),
    { numRuns: 500 },
  );
});

it('counts code points', () => {
  const text = fc.array(fc.constantFrom('a', '😀', '\ud83d', '\ude00', '猫')).map((signs) => signs.join(''));
  fc.assert(fc.property(text, (typed) => lengthOf(typed) === Array.from(typed).length));
});

it('puts a name on one line, and keeps its other spaces', () => {
  expect(tidyLine('a  b \n\t c\td')).toBe('a  b c d');
});
