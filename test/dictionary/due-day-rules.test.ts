// Reading the day by which a chapter should be known.

import { expect, test } from 'vitest';
import { chapterTexts } from '../../commands/dictionary/texts.ts';
import { daysAfter } from '../../src/core/time.ts';
import { readDueDay } from '../../src/dictionary/due-day.ts';

const FRIDAY = '2027-01-08';

test.each([
  [
    '2027-03-12',
    [
      '12/03',
      '12/3',
      '12.03',
      '12-03',
      '12 / 03',
      '12/03/27',
      '2027-03-12',
      'pour le 12 mars',
      'Vendredi 12/03',
      '12 mars à 10h',
      'March 12',
      '12th of March',
    ],
  ],
  ['2027-02-01', ['1er février', 'le 1', '1er fevrier', '1 fév', ' 1ER FÉVRIER ']],
  [
    '2027-01-15',
    ['vendredi', 'vendredi prochain', 'ven.', 'vendredi 15', 'le 15', 'friday', 'dans une semaine', 'in 7 days'],
  ],
  ['2027-01-11', ['lundi', 'ce lundi', 'Monday', 'dans 3 jours']],
  ['2027-01-09', ['demain', 'tomorrow']],
  [FRIDAY, ['aujourd’hui', '8/01', '8 janvier']],
  ['2028-01-07', ['7/01']],
  [null, ['aucune', 'Aucune date', 'none', 'No date']],
])('%s is read from each of its spellings', async (day, spellings) => {
  for (const typed of spellings)
    expect([typed, await readDueDay(typed, FRIDAY)]).toEqual([typed, { kind: 'day', day }]);
});

test.each([
  '',
  'mars',
  '10h',
  '31/02',
  'après-demain',
  'vendredi 14',
  'lundi 12 mars',
  'du 3 au 5 mars',
  'pas vendredi',
  'lundi dernier',
])('%j is not guessed at', async (typed) => expect((await readDueDay(typed, FRIDAY)).kind).toMatch(/unreadable|past/));

test("a suggestion's label gives its day back, for every day of a year", async () => {
  for (let ahead = 0; ahead < 366; ahead++) {
    const day = daysAfter(FRIDAY, ahead);
    for (const { dayChoice } of Object.values(chapterTexts))
      expect(await readDueDay(dayChoice(day), FRIDAY)).toEqual({ kind: 'day', day });
  }
});
