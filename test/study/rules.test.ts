// Judging a typed answer, and working out when a reminder is due in the learner's time zone.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar, DAY_MS, isoDate } from '../../src/core/time.ts';
import { judge, judgementSchema } from '../../src/study/judge.ts';
import { findTimeZone, nextReminderTime, suggestTimeZones } from '../../src/study/reminders.ts';

test.each([
  ["l'école", '  L’ÉCOLE'],
  ["l'école", 'l école'],
  ['ice cream', 'icecream'],
  ['un œuf', 'un oeuf'],
  ['arc-en-ciel', 'arc en ciel'],
  ['¿Qué tal?', 'qué tal'],
  ['été', 'e\u0301te\u0301'],
  ['(se) laver', 'laver'],
  ['(se) laver', 'se laver'],
  ['un(e) ami(e)', 'une amie'],
  ['to run (a program)', 'run (fast)'],
  ['monter (à cheval ; à vélo)', 'monter'],
  ['sun', 'the sun'],
  ['an egg', 'a egg'],
  ['to take a shower', 'take shower'],
  ['have a shower', 'to have shower'],
  ['once a week', 'once week'],
  ["it's a dog", "it's the dog"],
  ['half an hour', 'half hour'],
  ['a den of thieves', 'den of thieves'],
  ['ガッコウ', 'ｶﾞｯｺｳ'],
  ['～さん', 'さん'],
  ['to go to bed', 'go to bed'],
  ['quick ; fast ; rapid', 'rapid, quick'],
  ['quick / fast', 'fast/quick'],
  ['quick, fast', 'fast,quick'],
  ['quick, fast', 'fast quick'],
  ['quick;fast', 'fast ;'],
  ['to give up, to stop', 'stop ; give up'],
  ['well, it is not so bad ; fine', 'fine ; well, it is not so bad'],
  ['10 000', '10000'],
  ['1939-1945', '1939 – 1945'],
  ['-4', '−4'],
  ['12', '１２'],
  ['?', '?'],
  ['(pl.)', '(PL.)'],
])('%s, typed %s, is right', (answer, typed) => {
  expect(judge([answer], typed)).toEqual({ verdict: 'right', differences: [] });
});

test.each([
  ['déjà été', 'deja ete', 'accents'],
  ['a', 'à', 'accents'],
  ['thé vert', 'the vert', 'accents'],
  ['à demain', 'a demain', 'accents'],
  ['la mer', 'là mer', 'accents'],
  ['łódź', 'lodz', 'accents'],
  ['le pont', 'pont', 'missingArticle'],
  ["l'eau", 'eau', 'missingArticle'],
  ['die Katze', 'katze', 'missingArticle'],
  ['el sol', 'sol', 'missingArticle'],
  ['il gatto', 'gatto', 'missingArticle'],
  ['het huis', 'huis', 'missingArticle'],
  ['la fenêtre', 'fenetre', 'missingArticle accents'],
  ['la fenêtre', 'fenettre', 'missingArticle accents letter'],
  ['house', 'houses', 'letter'],
  ['house', 'hose', 'letter'],
  ['house', 'mouse', 'letter'],
  ['house', 'huose', 'letter'],
  ['drink - drank - drunk', 'drink drank dronk', 'letter'],
  ['to believe', 'beleive', 'letter'],
  ['la fenêtre', 'la fenêtr', 'letter'],
  ['quick ; speedy', 'spedy, quick', 'letter'],
  ['собака', 'сабака', 'letter'],
])('%s, typed %s, is almost right: %s', (answer, typed, differences) => {
  expect(judge([answer], typed)).toEqual({ verdict: 'almost', differences: differences.split(' ') });
});

test.each([
  ['le pont', 'la pont', 'wrongArticle'],
  ['une table', 'un table', 'wrongArticle'],
  ['la fenêtre', 'le fenetre', 'wrongArticle'],
  ['einen Hund', 'einem Hund', 'wrongArticle'],
  ['le pont', 'the pont', 'wrongArticle'],
  ['pont', 'le pont', 'extraArticle'],
  ['123456', '123457', 'number'],
  ['chapitre12', 'chapitre13', 'number'],
  ['-4', '4', 'number'],
  ['x = -4', 'x = 4', 'number'],
  ['2,5', '25', 'number'],
  ['2,5', '2.5', 'number'],
  ['.5', '5', 'number'],
  ['1/2', '12', 'number'],
  ['pomme de terre', 'pomme', 'part'],
  ['thé vert', 'vert', 'part'],
  ['à demain', 'demain', 'part'],
  ['il pleut', 'pleut', 'part'],
  ['a la derecha', 'la derecha', 'part'],
  ['an der Ecke', 'der Ecke', 'part'],
  ['I am', 'am', 'part'],
  ['to go', 'to', 'part'],
  ['and/or', 'or', 'part'],
  ['yes, I think so too', 'yes', 'part'],
  ['quick ; fast', 'quick, slow', 'wrongMeaning'],
  ['quick ; speedy', 'spedy ; slow', 'wrongMeaning'],
  ['house', '', 'empty'],
  ['?', '!', 'empty'],
  ['house', ' … ', 'empty'],
  ['four', 'flour', undefined],
  ['house', 'hoose s s', undefined],
  ['house', 'moose', undefined],
  ['house', 'house2', undefined],
  ['my house', 'mya house', undefined],
  ['black horse', 'blak hors', undefined],
  ['il a mangé', 'il mangé', undefined],
  ['voy a comer', 'voy comer', undefined],
  ['la maison', 'a la maison', undefined],
  ['drink - drank - drunk', 'drink drank drank', undefined],
  ['choose - chose - chosen', 'choose choose chosen', undefined],
  ['Louis XVIII', 'Louis XVII', undefined],
  ['le XVIIe siècle', 'le XVIIIe siècle', undefined],
  ['the', 'a', undefined],
  ['C#', 'C', undefined],
  ['C++', 'C', undefined],
  ['(pl.)', '(sing.)', undefined],
  ['かぎ', 'かき', undefined],
  ['パン', 'バン', undefined],
  ['학교', '학고', undefined],
  ['中华人民共和国', '中华人民共和口', undefined],
])('%s, typed %s, is wrong: %s', (answer, typed, mistake) => {
  expect(judge([answer], typed)).toEqual({ verdict: 'wrong', differences: mistake ? [mistake] : [] });
});

test.each([
  ['dessert', 'desert', 'desert', 'wrong'],
  ['sûr', 'sur', 'sur', 'wrong'],
  ['le dessert', 'desert', 'le desert', 'wrong'],
  ['to expect', 'expert', 'specialist ; an expert (n.)', 'wrong'],
  ['sweet ; dessert', 'sweet, desert', 'desert', 'wrong'],
  ['le marché', 'le marche', 'la marche', 'almost'],
  ['le tour', 'tour', 'la tour', 'almost'],
  ['sûr', 'sûr', 'sûr', 'right'],
])('%s, typed %s, beside an entry %s, is %s', (answer, typed, other, verdict) => {
  expect(judge([answer], typed, [other]).verdict).toBe(verdict);
});

test('any accepted answer is right, alone or with the others', () => {
  for (const typed of ['vélo', 'bicyclette', 'bicyclette, vélo']) {
    expect(judge(['vélo', 'bicyclette'], typed).verdict).toBe('right');
  }
});

const PIECES = [
  'la ',
  'to ',
  'a',
  'é',
  'maison',
  ' ',
  ', ',
  ';',
  ' / ',
  '(',
  ')',
  '-',
  '1',
  '.',
  '\u0301',
  '\ud83d',
  '\0',
];
const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...PIECES) }));

test('an exact answer is always right, and any other gets a judgement that can be stored', () => {
  fc.assert(
    fc.property(anyText, anyText, anyText, (answer, typed, other) => {
      expect(judge([other, answer], answer, [answer]).verdict).toBe('right');
      const { verdict, differences } = judgementSchema.parse(judge([answer], typed, [other]));
      expect([differences.length > 0 ? 'almost' : 'right', 'wrong']).toContain(verdict);
    }),
    { numRuns: 500 },
  );
});

// Twenty times the longest value: at a quadratic cost this would not end.
test('a very long text is judged like a short one', () => {
  const meanings = Array.from({ length: 4000 }, (_, index) => `word${index}`);
  expect(judge([meanings.join(';')], meanings.toReversed().join(', ')).verdict).toBe('right');
  expect(judge([meanings.join(';')], meanings.join('x, ')).verdict).toBe('wrong');
  for (const piece of ['(', '( )', ' ', 'aaaaa ', '1 ', '\u0323\u0301']) {
    const long = piece.repeat(40_000 / piece.length);
    expect(judge([`x${long}x`], `yy${long}yy`).verdict).toBe('wrong');
  }
});

// The hours of reminders

test.each([
  ['later today', 'Europe/Paris', 18, '2026-03-02T11:00', '2026-03-02T17:00', '2026-03-02'],
  ['on the hour', 'Europe/Paris', 12, '2026-03-02T11:00', '2026-03-03T11:00', '2026-03-03'],
  ['midnight', 'Europe/Paris', 0, '2026-03-02T11:00', '2026-03-02T23:00', '2026-03-02'],
  ['the first hour of a day', 'Europe/Paris', 4, '2026-03-02T11:00', '2026-03-03T03:00', '2026-03-03'],
  ['a skipped hour', 'Europe/Paris', 2, '2026-03-28T12:00', '2026-03-29T01:00', '2026-03-28'],
  ['an hour skipped to 4:00', 'Europe/Athens', 3, '2026-03-28T12:00', '2026-03-29T01:00', '2026-03-28'],
  ['a doubled hour', 'Europe/Paris', 2, '2026-10-24T12:00', '2026-10-25T00:00', '2026-10-24'],
  ['between its two times', 'Europe/Paris', 2, '2026-10-25T00:30', '2026-10-26T01:00', '2026-10-25'],
  ['a skipped last hour', 'America/Nuuk', 23, '2026-03-28T12:00', '2026-03-29T01:00', '2026-03-28'],
  ['a quarter of an hour', 'Asia/Katmandu', 8, '2026-03-02T11:00', '2026-03-03T02:15', '2026-03-03'],
])('the next reminder, for %s', (_case, zone, hour, from, at, day) => {
  expect(nextReminderTime(zone, hour, Date.parse(`${from}Z`))).toEqual({ day, at: Date.parse(`${at}Z`) });
});

test.each(['Europe/Paris', 'America/Santiago', 'Australia/Lord_Howe'])('each day of a year has one, in %s', (zone) => {
  const days = Array.from({ length: 365 }, (_, day) => isoDate(Date.UTC(2026, 0, 2) + day * DAY_MS).slice(0, 10));
  for (const hour of [0, 2, 23]) {
    let occasion = nextReminderTime(zone, hour, Date.UTC(2025, 11, 30));
    while (occasion.day < '2026-01-01') occasion = nextReminderTime(zone, hour, occasion.at);
    expect(days.map(() => (occasion = nextReminderTime(zone, hour, occasion.at)).day)).toEqual(days);
  }
});

test.each([
  ['of 23 hours', 'Europe/Paris', '2026-03-28T23:00', '2026-03-29T22:00'],
  ['of 25 hours', 'Europe/Paris', '2026-10-24T22:00', '2026-10-25T23:00'],
  ['before a skipped midnight', 'America/Santiago', '2026-09-05T12:00', '2026-09-06T04:00'],
  ['before a doubled midnight', 'America/Havana', '2026-10-31T12:00', '2026-11-01T04:00'],
])('a day %s ends when the date changes', (_case, zone, from, end) => {
  expect(new Calendar(zone).nextDayAfter(Date.parse(`${from}Z`))).toBe(Date.parse(`${end}Z`));
});

test.each([
  ['UTC', 'UTC'],
  [' europe/paris ', 'Europe/Paris'],
  ['Montréal', 'America/Toronto'],
  ['new york', 'America/New_York'],
  ['Asia/Kolkata', 'Asia/Kolkata'],
  ['US/Pacific', 'America/Los_Angeles'],
  ['Etc/GMT-2', 'Etc/GMT-2'],
  ['Europe', undefined],
  ['Mars/Olympus', undefined],
  ['', undefined],
])('"%s" names the zone %s', (typed, zone) => {
  expect(findTimeZone(typed)).toBe(zone);
});

test('every zone on offer is taken as it is offered', () => {
  const zones = suggestTimeZones('');
  expect(zones.slice(0, 25)).toEqual(expect.arrayContaining(['Europe/Paris', 'UTC']));
  for (const zone of zones.slice(0, 30)) {
    expect(findTimeZone(zone)).toBe(zone);
    expect(nextReminderTime(zone, 8, 0).at).toBeGreaterThan(0);
  }
});
