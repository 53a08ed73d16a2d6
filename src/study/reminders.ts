// The daily reminder, and the study settings that go with it: new cards a day, and the time zone.
// commands/study/reminders.ts has the job that calls this, and sends the direct message.

import { DateTime } from 'luxon';
import type { Context, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { addToOutbox } from '../core/jobs/outbox-store.ts';
import { findByName } from '../core/names.ts';
import { foldForSearch } from '../core/text.ts';
import { DAY_MS, daysAfter, HOUR_MS, timeAt, type Calendar } from '../core/time.ts';
import type { DueChapter } from '../dictionary/chapters.ts';
import { studiedLists } from '../lists/service.ts';
import { calendarOf, loadLearner, saveLearner, STUDY_DAY_STARTS_AT, studyDayOf, type Learner } from './learners.ts';
import { countDue, deadlinesIn, dueChaptersIn, scopeOf } from './workload.ts';

export const NEW_CARDS_LIMIT = 500;
export const IGNORED_REMINDER_LIMIT = 7;
/** A reminder that is later than this is dropped. */
export const REMINDER_LATENESS_MS = 2 * HOUR_MS;
/** A fifth of the 50 requests a second that Discord gives a bot. */
export const REMINDERS_PER_SECOND = 10;
/** The name of its kind of outbox message. */
export const REMINDER_KIND = 'reminder';

/** The row is kept when reminders stop, to record why, and so that turning them back on cannot send two in one day. */
interface ReminderRow {
  learner_id: string;
  hour: number;
  language: 'fr' | 'en';
  /** The learner's direct messages with the bot. */
  channel_id: string;
  /** Null once stopped. */
  next_at: number | null;
  stopped_by: 'request' | 'refusal' | 'silence' | null;
  /** The study day and the time of the last reminder sent, or empty and 0. */
  sent_day: string;
  sent_at: number;
  /** How many reminders in a row, including the last one, were sent with no study in between. */
  unanswered: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    reminders: ReminderRow;
  }
}

export function findReminder(db: Reader, learnerId: string): Promise<ReminderRow | undefined> {
  return db.selectFrom('reminders').selectAll().where('learner_id', '=', learnerId).executeTakeFirst();
}

/** Does nothing if the learner has no reminder, as when their data was erased meanwhile. */
async function updateReminder(tx: Transaction, learnerId: string, changes: Partial<ReminderRow>): Promise<void> {
  await tx.updateTable('reminders').set(changes).where('learner_id', '=', learnerId).execute();
}

export function stopReminder(tx: Transaction, learnerId: string, cause: ReminderRow['stopped_by']): Promise<void> {
  return updateReminder(tx, learnerId, { next_at: null, stopped_by: cause });
}

/** The first reminder after `time`, and its study day. Each day has exactly one, even when the clocks change. */
export function nextReminderTime(zone: string, hour: number, time: number): { day: string; at: number } {
  const today = DateTime.fromMillis(time, { zone }).toISODate() ?? '';
  const date = timeAt(zone, today, hour) > time ? today : daysAfter(today, 1);
  return { day: hour < STUDY_DAY_STARTS_AT ? daysAfter(date, -1) : date, at: timeAt(zone, date, hour) };
}

// Settings

export interface StudySettings {
  readonly newPerDay: number;
  readonly timeZone: string;
  readonly reminder: Pick<ReminderRow, 'hour' | 'stopped_by'> | undefined;
}

export async function studySettingsOf(db: Reader, host: Calendar, learnerId: string): Promise<StudySettings> {
  const { new_per_day, time_zone } = await loadLearner(db, learnerId);
  return { newPerDay: new_per_day, timeZone: time_zone ?? host.timeZone, reminder: await findReminder(db, learnerId) };
}

export interface StudyChanges {
  readonly newPerDay?: number;
  readonly timeZone?: string;
  /** When and where to remind the learner, or why reminders stop. */
  readonly reminder?: { readonly hour: number; readonly channelId: string } | 'request' | 'refusal';
  /** A reminder has no interaction to take its language from, so the latest one is stored. */
  readonly language: ReminderRow['language'];
}

export function changeStudySettings(
  context: Context,
  learnerId: string,
  changes: StudyChanges,
): Promise<StudySettings> {
  const { write, now, calendar } = context;
  return write([`learner:${learnerId}`], async (tx) => {
    const before = await loadLearner(tx, learnerId);
    const { newPerDay = before.new_per_day, timeZone = before.time_zone, reminder, language } = changes;
    const learner = { ...before, new_per_day: newPerDay, time_zone: timeZone };
    if (changes.newPerDay !== undefined || changes.timeZone !== undefined) await saveLearner(tx, learner);
    if (timeZone !== before.time_zone) await rescheduleForTimeZone({ tx, now, calendar }, learner);

    if (typeof reminder === 'object') {
      const { hour, channelId } = reminder;
      const next_at = nextReminderTime(timeZone ?? calendar.timeZone, hour, now).at;
      const started = { hour, language, channel_id: channelId, next_at, stopped_by: null, unanswered: 0 };
      await tx
        .insertInto('reminders')
        .values({ learner_id: learnerId, ...started, sent_day: '', sent_at: 0 })
        .onConflict((conflict) => conflict.column('learner_id').doUpdateSet(started))
        .execute();
    } else if (reminder) await stopReminder(tx, learnerId, reminder);
    else await updateReminder(tx, learnerId, { language });
    return studySettingsOf(tx, calendar, learnerId);
  });
}

/** Reschedules for a new time zone. `sent_day` takes the later of the two zones' days, to avoid a duplicate. */
async function rescheduleForTimeZone({ tx, now, calendar }: WriteContext, learner: Learner): Promise<void> {
  const reminder = await findReminder(tx, learner.id);
  if (!reminder) return;
  const there = calendarOf(learner, calendar);
  const sentDay = there.dayOf(reminder.sent_at);
  await updateReminder(tx, learner.id, {
    sent_day: sentDay > reminder.sent_day ? sentDay : reminder.sent_day,
    next_at: reminder.next_at && nextReminderTime(there.timeZone, reminder.hour, now).at,
  });
}

// Reminding

/** What the outbox stores of one learner's reminder of one day. */
export interface ReminderPayload {
  readonly learnerId: string;
  readonly day: string;
  readonly at: number;
}

/** The learners whose hour has come, the longest waiting first. */
export function learnersToRemind(db: Reader, now: number, limit: number): Promise<{ id: string }[]> {
  const due = db.selectFrom('reminders').select('learner_id as id').where('next_at', '<=', now);
  return due.orderBy('next_at').limit(limit).execute();
}

/**
 * Queues this reminder and schedules the next in one transaction, so that a crash or a second process can neither lose
 * it nor send it twice.
 */
export function queueReminder({ write, now, calendar }: Context, learnerId: string): Promise<void> {
  return write([`learner:${learnerId}`], async (tx) => {
    const reminder = await findReminder(tx, learnerId);
    if (!reminder?.next_at || reminder.next_at > now) return;
    if ((await countIgnored(tx, reminder)) >= IGNORED_REMINDER_LIMIT) return stopReminder(tx, learnerId, 'silence');
    const zone = (await loadLearner(tx, learnerId)).time_zone ?? calendar.timeZone;
    // After an outage of several days, today's reminder may still be in time.
    const { day, at } = nextReminderTime(
      zone,
      reminder.hour,
      Math.max(reminder.next_at, now - REMINDER_LATENESS_MS) - 1,
    );
    if (at <= now) {
      const payload: ReminderPayload = { learnerId, day, at };
      const key = `${REMINDER_KIND}:${learnerId}:${day}`;
      await addToOutbox(tx, { key, kind: REMINDER_KIND, payload, dueAt: at, memberId: learnerId });
    }
    await updateReminder(tx, learnerId, { next_at: nextReminderTime(zone, reminder.hour, now).at });
  });
}

/** How many reminders in a row were not followed by any study. */
async function countIgnored(db: Reader, { learner_id, sent_day, unanswered }: ReminderRow): Promise<number> {
  return unanswered > 0 && !(await hasStudiedSince(db, learner_id, sent_day)) ? unanswered : 0;
}

async function hasStudiedSince(db: Reader, learnerId: string, day: string): Promise<boolean> {
  const answers = db.selectFrom('reviews').select('day').where('learner_id', '=', learnerId).where('day', '>=', day);
  return (await answers.where('undone', '=', 0).limit(1).executeTakeFirst()) !== undefined;
}

/**
 * What the reminder should say, or undefined if it is no longer needed. It is read just before sending, because it may
 * have waited in the outbox. `unanswered` includes this reminder.
 */
export async function prepareReminder(
  context: Context,
  { learnerId, day, at }: ReminderPayload,
): Promise<(ReminderRow & { due: number; chapters: DueChapter[] }) | undefined> {
  const { db } = context;
  const reminder = await findReminder(db, learnerId);
  if (!reminder || reminder.stopped_by) return undefined;
  // The time is checked too, because 0.2.0 counted a reminder at 1:00 in the day that follows it.
  const isSecondOfDay = reminder.sent_day >= day && at - reminder.sent_at < DAY_MS;
  if (isSecondOfDay || (await hasStudiedSince(db, learnerId, day))) return undefined;
  const studyDay = await studyDayOf(db, context, learnerId);
  const scope = scopeOf(learnerId, await studiedLists(db, learnerId));
  // New cards can wait, unless their chapter has a date.
  const due = (await countDue(db, scope, studyDay.endsAt)) + (await deadlinesIn(db, scope, studyDay)).needed;
  if (due === 0) return undefined;
  const chapters = await dueChaptersIn(db, scope, studyDay.today);
  return { ...reminder, due, chapters, unanswered: (await countIgnored(db, reminder)) + 1 };
}

export function markReminded({ write }: Context, sent: ReminderPayload, unanswered: number): Promise<void> {
  const changes = { sent_day: sent.day, sent_at: sent.at, unanswered };
  return write([`learner:${sent.learnerId}`], (tx) => updateReminder(tx, sent.learnerId, changes));
}

// Finding a time zone by name

/** Other names that people type for a zone, and zones that Intl lists under an old name. They are suggested first. */
const ALSO_CALLED: Readonly<Record<string, readonly string[]>> = {
  'Europe/Paris': ['France'],
  'Europe/Brussels': ['Bruxelles', 'Belgique', 'Belgium'],
  'Europe/Zurich': ['Genève', 'Geneva', 'Suisse', 'Switzerland'],
  'America/Toronto': ['Montréal', 'Québec', 'Ottawa'],
  'Europe/London': ['Londres'],
  'Africa/Casablanca': ['Maroc', 'Morocco', 'Rabat'],
  'Africa/Algiers': ['Alger', 'Algérie', 'Algeria'],
  'Africa/Tunis': ['Tunisie', 'Tunisia'],
  'Africa/Dakar': ['Sénégal'],
  'Africa/Abidjan': ["Côte d'Ivoire"],
  'America/Guadeloupe': [],
  'America/Martinique': [],
  'America/Cayenne': ['Guyane'],
  'Indian/Reunion': ['La Réunion'],
  'Pacific/Noumea': ['Nouvelle-Calédonie'],
  'Pacific/Tahiti': ['Polynésie', 'Papeete'],
  UTC: [],
  'Asia/Beirut': ['Beyrouth', 'Liban'],
  'Asia/Shanghai': ['Pékin', 'Beijing'],
  'Asia/Kolkata': ['Calcutta', 'Delhi'],
  'Asia/Ho_Chi_Minh': ['Saigon', 'Hanoï'],
  'Europe/Kyiv': ['Kiev'],
};
const OLD_NAMES = new Set(['Asia/Calcutta', 'Asia/Saigon', 'Europe/Kiev']);

function allZones(): string[] {
  const listed = Intl.supportedValuesOf('timeZone').filter((zone) => !OLD_NAMES.has(zone));
  return [...new Set([...Object.keys(ALSO_CALLED), ...listed])];
}

const namesOfZone = (zone: string): string[] => [zone, zone.replace(/.*\//, ''), ...(ALSO_CALLED[zone] ?? [])];
const foldZoneName = (name: string): string => foldForSearch(name).replace(/[ _-]+/g, ' ');

/** Takes a city, or any name that Intl accepts, and gives the usual spelling of its zone. */
export function findTimeZone(typed: string): string | undefined {
  const name = typed.trim();
  const [zone, namesake] = findByName(name, allZones(), namesOfZone, [foldZoneName]);
  if (zone && !namesake) return zone;
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** The exact match comes first, then the zones with a name that starts with the text, then those that contain it. */
export function suggestTimeZones(typed: string): string[] {
  const wanted = foldZoneName(typed);
  const zones = allZones().map((zone) => ({ zone, names: namesOfZone(zone).map(foldZoneName) }));
  const starting = zones.filter(({ names }) => names.some((name) => name.startsWith(wanted)));
  const containing = zones.filter(({ names }) => names.some((name) => name.includes(wanted)));
  return [...new Set([findTimeZone(typed) ?? [], [...starting, ...containing].map(({ zone }) => zone)].flat())];
}
