import type { Context, WriteContext } from '../../storage/context.ts';
import type { ReminderRow } from '../../storage/schema.ts';
import type { Reader } from '../../storage/store.ts';
import type { Calendar } from '../../time/calendar.ts';
import { calendarOf, loadLearner, saveLearner, type Learner } from '../learner-store.ts';
import { nextOccasion } from './hour-rules.ts';
import { reminderOf, startReminder, stopReminder, updateReminder } from './reminder-store.ts';

export interface StudySettings {
  readonly newPerDay: number;
  readonly timeZone: string;
  readonly reminder: Pick<ReminderRow, 'hour' | 'stopped_by'> | undefined;
}

export interface SettingsChange {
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
