import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const outbox: Migrate = async (db, engine) => {
  await createTable(db, engine, 'outbox', {
    columns: {
      key: 'text',
      kind: 'text',
      payload: 'text',
      member_id: 'text',
      shard_key: 'bigint',
      due_at: 'bigint',
      claimed_until: 'bigint',
      held_by: 'text',
    },
    nullable: ['member_id', 'held_by'],
    primaryKey: ['key'],
  });
  await sql`create index outbox_by_due on outbox (due_at)`.execute(db);
  await sql`create index outbox_by_member on outbox (member_id) where member_id is not null`.execute(db);
};
