import { DateTime } from 'luxon';
import type { DomainData } from '../core/db/personal-data.ts';
import type { Context, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { addToOutbox } from '../core/jobs/outbox-store.ts';
import { findByName, fold } from '../core/text.ts';
import { daysAfter, HOUR_MS, isoDate, MINUTE_MS, timeAt, type Calendar } from '../core/time.ts';
import { calendarOf, dueDecks, loadLearner, saveLearner, studyDayOf, type DueDeck, type Learner } from './learners.ts';

export const IGNORED_REMINDER_LIMIT = 7;
const REMINDER_LATENESS_HOURS = 2;
/** A fifth of the 50 requests a second that Discord gives a bot. */
export const REMINDERS_PER_SECOND = 10;
export const NEW_CARDS_LIMIT = 500;

/** A member's daily reminder. Once stopped it stays, to say why and what was last sent. */
interface ReminderRow {
  learner_id: string;
  hour: number;
  language: 'fr' | 'en';
  /** Their direct messages with the bot. */
  channel_id: string;
  /** Null once stopped. */
  next_at: number | null;
  stopped_by: 'request' | 'refusal' | 'silence' | null;
  /** The day and the time for which the last was sent; empty and 0 if none was. */
  sent_day: string;
  sent_at: number;
  /** How many in a row, up to the last, had seen no revision when it left. */
  unanswered: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    reminders: ReminderRow;
  }
}

/** When one day's reminder is due. */
interface Occasion {
  readonly day: string;
  readonly at: number;
}

/** What the clocks of a zone show, as if that were UTC. */
export function wallTimeIn(zone: string, time: number): number {
  return time + DateTime.fromMillis(time, { zone }).offset * MINUTE_MS;
}

/** The first reminder after `time`. Each day has exactly one, even when the clocks change. */
export function nextOccasion(zone: string, hour: number, time: number): Occasion {
  const today = isoDate(wallTimeIn(zone, time)).slice(0, 10);
  const day = timeAt(zone, today, hour) > time ? today : daysAfter(today, 1);
  return { day, at: timeAt(zone, day, hour) };
}

/** What people call places whose zone has another name, or that Intl lists under an old one. The first are offered first. */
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

const namesOf = (zone: string): string[] => [zone, zone.replace(/.*\//, ''), ...(ALSO_CALLED[zone] ?? [])];
const loosely = (name: string): string => fold(name).replace(/[ _-]+/g, ' ');

/** The usual spelling of any name that Intl accepts, or of the zone of a city. */
export function zoneNamed(typed: string): string | undefined {
  const name = typed.trim();
  const [zone, namesake] = findByName(name, allZones(), namesOf, [loosely]);
  if (zone && !namesake) return zone;
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** The zone that this names if any, then those with a name that starts with it, then those with one that holds it. */
export function zonesLike(typed: string): string[] {
  const wanted = loosely(typed);
  const zones = allZones().map((zone) => ({ zone, names: namesOf(zone).map(loosely) }));
  const starting = zones.filter(({ names }) => names.some((name) => name.startsWith(wanted)));
  const holding = zones.filter(({ names }) => names.some((name) => name.includes(wanted)));
  return [...new Set([zoneNamed(typed) ?? [], [...starting, ...holding].map(({ zone }) => zone)].flat())];
}

function reminderOf(db: Reader, learnerId: string): Promise<ReminderRow | undefined> {
  return db.selectFrom('reminders').selectAll().where('learner_id', '=', learnerId).executeTakeFirst();
}

/** Those whose hour has come, the longest waiting first. */
export async function learnersToRemind(db: Reader, now: number, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom('reminders')
    .select('learner_id')
    .where('next_at', '<=', now)
    .orderBy('next_at')
    .limit(limit)
    .execute();
  return rows.map(({ learner_id }) => learner_id);
}

/** What was sent before is remembered, so that stopping and asking again gives no second reminder in a day. */
async function startReminder(
  tx: Transaction,
  row: Pick<ReminderRow, 'learner_id' | 'hour' | 'language' | 'channel_id'> & { next_at: number },
): Promise<void> {
  const started = { ...row, stopped_by: null, unanswered: 0 };
  await tx
    .insertInto('reminders')
    .values({ ...started, sent_day: '', sent_at: 0 })
    .onConflict((conflict) => conflict.column('learner_id').doUpdateSet(started))
    .execute();
}

/** Does nothing to a learner who has none, such as one who was erased meanwhile. */
async function updateReminder(tx: Transaction, learnerId: string, changes: Partial<ReminderRow>): Promise<void> {
  await tx.updateTable('reminders').set(changes).where('learner_id', '=', learnerId).execute();
}

export function stopReminder(tx: Transaction, learnerId: string, cause: ReminderRow['stopped_by']): Promise<void> {
  return updateReminder(tx, learnerId, { next_at: null, stopped_by: cause });
}

async function deleteReminder(tx: Transaction, learnerId: string): Promise<void> {
  await tx.deleteFrom('reminders').where('learner_id', '=', learnerId).execute();
}

async function hasStudiedSince(db: Reader, learnerId: string, day: string): Promise<boolean> {
  const answers = db.selectFrom('reviews').select('day').where('learner_id', '=', learnerId).where('day', '>=', day);
  return (await answers.where('undone', '=', 0).limit(1).executeTakeFirst()) !== undefined;
}

export const REMINDER_ORDER = 'reminder';
export const LATEST_REMINDER_MS = REMINDER_LATENESS_HOURS * HOUR_MS;

/** One learner's reminder of one day. */
export interface ReminderOrder extends Occasion {
  readonly learnerId: string;
}

/** Those in a row that no revision has followed. */
async function ignoredOf(db: Reader, { learner_id, sent_day, unanswered }: ReminderRow): Promise<number> {
  return unanswered > 0 && !(await hasStudiedSince(db, learner_id, sent_day)) ? unanswered : 0;
}

/** Orders the reminder whose hour has come and sets the next, in one transaction: no crash loses or doubles it. */
export function orderReminder({ write, now, calendar }: Context, learnerId: string): Promise<void> {
  return write([`learner:${learnerId}`], async (tx) => {
    const reminder = await reminderOf(tx, learnerId);
    if (!reminder?.next_at || reminder.next_at > now) return;
    if ((await ignoredOf(tx, reminder)) >= IGNORED_REMINDER_LIMIT) return stopReminder(tx, learnerId, 'silence');
    const zone = (await loadLearner(tx, learnerId)).time_zone ?? calendar.timeZone;
    // After days of outage, today's may still be in time.
    const occasion = nextOccasion(zone, reminder.hour, Math.max(reminder.next_at, now - LATEST_REMINDER_MS) - 1);
    if (occasion.at <= now) {
      const payload: ReminderOrder = { learnerId, ...occasion };
      const key = `${REMINDER_ORDER}:${learnerId}:${occasion.day}`;
      await addToOutbox(tx, { key, kind: REMINDER_ORDER, payload, dueAt: occasion.at, memberId: learnerId });
    }
    await updateReminder(tx, learnerId, { next_at: nextOccasion(zone, reminder.hour, now).at });
  });
}

interface Reminding {
  readonly reminder: ReminderRow;
  readonly decks: readonly DueDeck[];
  /** With this one. */
  readonly unanswered: number;
}

/** What to say, if anything. It is asked at the moment of sending, since an order may have waited. */
export async function remindingOf(context: Context, { learnerId, day }: ReminderOrder): Promise<Reminding | undefined> {
  const { db } = context;
  const reminder = await reminderOf(db, learnerId);
  if (!reminder || reminder.stopped_by || reminder.sent_day >= day) return undefined;
  if (await hasStudiedSince(db, learnerId, day)) return undefined;
  const decks = await dueDecks(db, await studyDayOf(db, context, learnerId));
  return decks.length > 0 ? { reminder, decks, unanswered: (await ignoredOf(db, reminder)) + 1 } : undefined;
}

export function noteReminded(
  { write }: Context,
  { learnerId, day, at }: ReminderOrder,
  unanswered: number,
): Promise<void> {
  return write([`learner:${learnerId}`], (tx) =>
    updateReminder(tx, learnerId, { sent_day: day, sent_at: at, unanswered }),
  );
}

export interface StudySettings {
  readonly newPerDay: number;
  readonly timeZone: string;
  readonly reminder: Pick<ReminderRow, 'hour' | 'stopped_by'> | undefined;
}

interface SettingsChange {
  readonly newPerDay?: number;
  readonly timeZone?: string;
  /** Where a trial has arrived, or why reminders stop. */
  readonly reminder?: { readonly hour: number; readonly channelId: string } | 'request' | 'refusal';
  /** A reminder comes with no interaction to tell it, so the latest one is kept. */
  readonly language: ReminderRow['language'];
}

export async function studySettingsOf(db: Reader, host: Calendar, learnerId: string): Promise<StudySettings> {
  const { new_per_day, time_zone } = await loadLearner(db, learnerId);
  return { newPerDay: new_per_day, timeZone: time_zone ?? host.timeZone, reminder: await reminderOf(db, learnerId) };
}

/** The last reminder counts for its day in the old zone and in the new, so that moving brings no second one. */
async function moveReminder({ tx, now, calendar }: WriteContext, learner: Learner): Promise<void> {
  const reminder = await reminderOf(tx, learner.id);
  if (!reminder) return;
  const there = calendarOf(learner, calendar);
  const sentDay = there.dayOf(reminder.sent_at);
  await updateReminder(tx, learner.id, {
    sent_day: sentDay > reminder.sent_day ? sentDay : reminder.sent_day,
    next_at: reminder.next_at && nextOccasion(there.timeZone, reminder.hour, now).at,
  });
}

export function changeStudySettings(
  context: Context,
  learnerId: string,
  change: SettingsChange,
): Promise<StudySettings> {
  const { write, now, calendar } = context;
  return write([`learner:${learnerId}`], async (tx) => {
    const before = await loadLearner(tx, learnerId);
    const { newPerDay = before.new_per_day, timeZone = before.time_zone, reminder, language } = change;
    const learner = { ...before, new_per_day: newPerDay, time_zone: timeZone };
    if (change.newPerDay !== undefined || change.timeZone !== undefined) await saveLearner(tx, learner);
    if (timeZone !== before.time_zone) await moveReminder({ tx, now, calendar }, learner);

    if (typeof reminder === 'object') {
      const { hour, channelId } = reminder;
      const next_at = nextOccasion(timeZone ?? calendar.timeZone, hour, now).at;
      await startReminder(tx, { learner_id: learnerId, hour, language, channel_id: channelId, next_at });
    } else if (reminder) await stopReminder(tx, learnerId, reminder);
    else await updateReminder(tx, learnerId, { language });
    return studySettingsOf(tx, calendar, learnerId);
  });
}

export const reminderData: DomainData = {
  personalTables: ['reminders'],
  async *export({ db }, learnerId) {
    const row = await reminderOf(db, learnerId);
    if (!row) return;
    const reminder = {
      hour: row.hour,
      language: row.language,
      channelId: row.channel_id,
      nextAt: row.next_at && isoDate(row.next_at),
      stoppedBy: row.stopped_by,
      lastSentAt: row.sent_at ? isoDate(row.sent_at) : null,
      unanswered: row.unanswered,
    };
    yield { fields: { reminder } };
  },
  scopesOf: async (_db, learnerId) => [`learner:${learnerId}`],
  erase: ({ tx }, learnerId) => deleteReminder(tx, learnerId),
};
