// The starter lists are well formed, and their answers are judged as a teacher would.

import { describe, expect, test } from 'vitest';
import { foldForSearch } from '../../src/core/text.ts';
import { DICTIONARY_NAME_LIMIT } from '../../src/dictionary/limits.ts';
import { findEntryFault, tidyEntry } from '../../src/dictionary/rules.ts';
import { STARTERS } from '../../src/lists/starters.ts';
import { judge, TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';

describe.each(STARTERS)('the starter list $id', ({ name, entries }) => {
  test('has 60 to 100 entries that can be stored as they are', () => {
    expect(entries.length).toBeGreaterThanOrEqual(60);
    expect(entries.length).toBeLessThanOrEqual(100);
    expect(Math.max(name.fr.length, name.en.length)).toBeLessThanOrEqual(DICTIONARY_NAME_LIMIT);
    for (const [key, value] of entries) {
      expect([tidyEntry({ key, value }), findEntryFault({ key, value })]).toEqual([{ key, value }, undefined]);
    }
  });

  test.each([0, 1] as const)('can be asked in writing on side %i, which never repeats', (side) => {
    const texts = entries.map((entry) => entry[side]);
    expect(new Set(texts.map(foldForSearch)).size).toBe(entries.length);
    expect(texts.filter((text) => text.length > TYPED_ANSWER_LIMIT)).toEqual([]);
  });
});

test('an irregular verb takes its three forms, in order, however they are parted', () => {
  const verbs = new Map(STARTERS[0]!.entries);
  for (const forms of verbs.values()) {
    const [base, past, participle] = forms.split(' - ');
    for (const separator of [' ', ', ', '/']) {
      expect(judge([forms], `to ${[base, past, participle].join(separator)}`).verdict).toBe('right');
    }
    expect([judge([forms], base!).verdict, judge([forms], `${past}, ${participle}`).verdict]).toEqual([
      'wrong',
      'wrong',
    ]);
  }
  for (const typed of ['be was been', 'be, was/were, been'])
    expect(judge([verbs.get('être')!], typed).verdict).toBe('right');
});

test.each([
  ['ride - rode - ridden', 'monter à cheval'],
  ['leave - left - left', 'laisser'],
  ['(se) réveiller', 'wake up, woke up, woken up'],
  ['(se) réveiller', 'wake woke woken'],
  ['la maison', 'home'],
  ['happy', 'contente'],
  ['phishing', 'le phishing'],
  ['un lien', 'hyperlink'],
])('for %s, a teacher would accept %s', (prompt, typed) => {
  const entry = STARTERS.flatMap(({ entries }) => entries).find((sides) => sides.includes(prompt))!;
  expect(judge([entry.find((side) => side !== prompt)!], typed).verdict).toBe('right');
});
