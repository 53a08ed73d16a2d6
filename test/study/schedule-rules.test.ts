// When a card is next due, and how far apart siblings are asked.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar, daysAfter, HOUR_MS, timeAt } from '../../src/core/time.ts';
import { nextMemory } from '../../src/study/cards.ts';
import { areSiblings, spreadSiblings } from '../../src/study/siblings.ts';
import { reviewAt } from './review.ts';

/** The intervals of a word that is learnt at that local hour, then answered well at 18:00 whenever it is due. */
function intervalsOf(zone: string, hour: number, entryId?: string) {
  const calendar = new Calendar(zone, 4);
  let memory = nextMemory(undefined, reviewAt(timeAt(zone, '2026-03-02', hour), 'good', calendar, entryId));
  return [1, 2, 3, 4].map(() => {
    const days = memory.scheduled_days;
    memory = nextMemory(memory, reviewAt(timeAt(zone, calendar.dayOf(memory.due), 18), 'good', calendar, entryId));
    return days;
  });
}

test.each(['America/Toronto', 'Pacific/Noumea', 'Asia/Kolkata'])(
  'in %s, the hour of learning changes no interval',
  (zone) => {
    for (const hour of [4, 9, 20, 23, 27]) expect(intervalsOf(zone, hour)).toEqual(intervalsOf('UTC', 18));
  },
);

test('words that are learnt together drift apart', () => {
  const last = Array.from({ length: 20 }, (_, index) => intervalsOf('UTC', 18, `word${index}`).at(-1));
  expect(new Set(last).size).toBeGreaterThan(5);
});

test('a known card is due at the start of a later day of study, even as the clocks change', () => {
  const calendar = new Calendar('Europe/Paris', 4);
  for (const day of ['2026-03-27', '2026-10-23'])
    for (let halfHours = 0; halfHours < 144; halfHours++) {
      const at = Date.parse(day) + (halfHours * HOUR_MS) / 2;
      const { due, scheduled_days } = nextMemory(undefined, reviewAt(at, 'good', calendar));
      const dueDay = daysAfter(calendar.dayOf(at), scheduled_days);
      expect([calendar.dayOf(due - 1), calendar.dayOf(due)]).toEqual([daysAfter(dueDay, -1), dueDay]);
    }
});

test.each([
  ['Je […] et tu manges', 'bois', 'Je bois et tu [verbe]', 'manges', true],
  ['[…] et […] dorment', 'Léa, Tom', 'Léa et Tom […]', 'dorment', true],
  ['[…] chat et […] chien', 'le', 'le […] et le chien', 'chat', true],
  ['nous mang___', 'eons', '___ mangeons', 'Nous', true],
  ['Je […]', 'bois', 'Tu […]', 'bois', false],
  ['猫[ねこ]', 'chat', '犬[いぬ]', 'chien', false],
])('%s = %s and %s = %s are siblings: %s', (key, value, otherKey, otherValue, expected) => {
  expect(areSiblings({ key, value }, { key: otherKey, value: otherValue })).toBe(expected);
});

test('spreading keeps every card, and parts siblings whenever that can be done', () => {
  const cards = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e'), { maxLength: 25 });
  fc.assert(
    fc.property(cards, (keys) => {
      const spread = spreadSiblings(keys.map((key) => ({ key, value: '' }))).map(({ key }) => key);
      const largest = Math.max(0, ...keys.map((key) => keys.filter((other) => other === key).length));
      expect(spread.toSorted()).toEqual(keys.toSorted());
      expect(/(.)\1/.test(spread.join(''))).toBe(2 * largest > keys.length + 1);
    }),
    { seed: 1, numRuns: 500 },
  );
});
