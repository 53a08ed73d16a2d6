import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const reminders: Migrate = async (db, engine) => {
  await createTable(db, engine, 'reminders', {
    columns: {
      learner_id: 'text',
      hour: 'integer',
      language: 'text',
      channel_id: 'text',
      next_at: 'bigint',
      stopped_by: 'text',
      sent_day: 'text',
      sent_at: 'bigint',
      unanswered: 'integer',
    },
    nullable: ['next_at', 'stopped_by'],
    primaryKey: ['learner_id'],
    check: '(next_at is null) <> (stopped_by is null)',
    clustered: true,
  });
  await sql`create index reminders_by_time on reminders (next_at) where next_at is not null`.execute(db);
};
