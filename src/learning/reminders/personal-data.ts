import type { DomainData } from '../../privacy/domain-data.ts';
import { isoDate } from '../../time/calendar.ts';
import { deleteReminder, reminderOf } from './reminder-store.ts';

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
