import { addToOutbox } from '../../jobs/outbox-store.ts';
import { IGNORED_REMINDER_LIMIT, REMINDER_LATENESS_HOURS } from '../../limits/reminders.ts';
import type { Context } from '../../storage/context.ts';
import type { ReminderRow } from '../../storage/schema.ts';
import type { Reader } from '../../storage/store.ts';
import { HOUR_MS } from '../../time/calendar.ts';
import { loadLearner } from '../learner-store.ts';
import { dueDecks, studyDayOf, type DueDeck } from '../workload-service.ts';
import { nextOccasion, type Occasion } from './hour-rules.ts';
import { hasStudiedSince, reminderOf, stopReminder, updateReminder } from './reminder-store.ts';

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

export interface Reminding {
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
