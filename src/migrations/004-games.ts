import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const games: Migrate = async (db, engine) => {
  await createTable(db, engine, 'game_tables', {
    columns: {
      id: 'text',
      realm_id: 'text',
      shard_key: 'bigint',
      host_id: 'text',
      guest_id: 'text',
      state: 'text',
      version: 'integer',
      deadline: 'bigint',
      counted_day: 'text',
      updated_at: 'bigint',
      channel_id: 'text',
      message_id: 'text',
      token: 'text',
      token_at: 'bigint',
      redraw_at: 'bigint',
      redraw_attempts: 'integer',
    },
    nullable: ['host_id', 'guest_id', 'deadline', 'counted_day', 'message_id', 'token', 'redraw_at'],
    primaryKey: ['id'],
  });
  await sql`create index game_tables_by_host on game_tables (host_id, realm_id)`.execute(db);
  await sql`create index game_tables_by_guest on game_tables (guest_id, realm_id)`.execute(db);
  await sql`create index game_tables_by_deadline on game_tables (deadline) where deadline is not null`.execute(db);
  await sql`create index game_tables_by_redraw on game_tables (redraw_at) where redraw_at is not null`.execute(db);
};
