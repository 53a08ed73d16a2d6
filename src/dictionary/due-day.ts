// Reads the day by which a chapter should be known, as people type it in French or in English.

import type { ParsedResult } from 'chrono-node';
import { DateTime } from 'luxon';
import { foldCase } from '../core/text.ts';
import { daysAfter } from '../core/time.ts';

/** A day further ahead is more likely a slip than a plan. */
export const DUE_YEARS_LIMIT = 5;

type DueDay =
  { readonly kind: 'day'; readonly day: string | null } | { readonly kind: 'unreadable' | 'past' | 'tooFar' };

const NO_DATE =
  /^(?:aucune?(?: date)?|sans(?: date)?|pas de date|non|jamais|effacer|retirer|none|no(?: date)?|never|clear|-)$/;
const LEADING_WORDS = /^(?:(?:pour|avant|le|ce|by|on|the) )+/;
/** chrono would move « lundi dernier » forward. */
const PAST = /\b(?:derni[eè]re?|last)\b/;
/** chrono takes `12.03` or `12-03` for a time. */
const DAY_AND_MONTH = /^\d\d?[ ./-]+\d\d?(?:[ ./-]+\d{2,4})?$/;

/** Where both could be read, the day comes before the month. A null day means that the date is to be cleared. */
export async function readDueDay(typed: string, today: string): Promise<DueDay> {
  const words = foldCase(typed).replace(LEADING_WORDS, '').replace(/\.$/, '');
  if (NO_DATE.test(words)) return { kind: 'day', day: null };
  if (PAST.test(words)) return { kind: 'past' };
  const text = DAY_AND_MONTH.test(words) ? words.replace(/[ ./-]+/g, '/') : words;
  const languages = await Promise.all([import('chrono-node/fr'), import('chrono-node/en')]);
  // chrono counts in this machine's zone, whatever the member's, so today is given and read back in that one.
  const midnight = DateTime.fromISO(today).toJSDate();
  const read = (whole: string): string[] =>
    languages
      .flatMap(({ casual }) => casual.parse(whole, midnight, { forwardDate: true }))
      .flatMap((result) => (result.text === whole ? (dayIn(result, today) ?? []) : []));
  // « le 15 » and « vendredi 15 » leave the month out, which is then this one or the next.
  const month = midnight.getMonth() + 1;
  const withMonth = [month, (month % 12) + 1].flatMap((each) => read(`${text}/${each}`)).toSorted();
  const [day] = [...read(text), ...withMonth.filter((each) => each <= daysAfter(today, 31))];
  if (day === undefined) return { kind: 'unreadable' };
  if (day < today) return { kind: 'past' };
  return day > daysAfter(today, DUE_YEARS_LIMIT * 366) ? { kind: 'tooFar' } : { kind: 'day', day };
}

/** Undefined unless it names exactly one day. */
function dayIn({ start, end }: ParsedResult, today: string): string | undefined {
  const date = start.date();
  const day = DateTime.fromJSDate(date).toFormat('yyyy-MM-dd');
  // A range is no single day, and a time alone, such as « 10h », falls on today.
  if (end || (day === today && start.isCertain('hour'))) return undefined;
  if (start.isCertain('day'))
    return start.isCertain('weekday') && start.get('weekday') !== date.getDay() ? undefined : day;
  // In « vendredi 15 », chrono reads 15 as the hour.
  if (!start.isCertain('weekday') || start.isCertain('hour')) return undefined;
  // Said on a Friday, « vendredi » is next week's.
  return day === today ? daysAfter(day, 7) : day;
}
