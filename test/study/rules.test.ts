// Working out when a reminder is due in the learner's time zone.

import { expect, test } from 'vitest';
import { Calendar, DAY_MS, isoDate } from '../../src/core/time.ts';
import { findTimeZone, nextReminderTime, suggestTimeZones } from '../../src/study/reminders.ts';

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
