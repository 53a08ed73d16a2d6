import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const liveMessages: Migrate = async (db, engine) => {
  await createTable(db, engine, 'live_messages', {
    columns: {
      kind: 'text',
      subject_id: 'text',
      realm_id: 'text',
      shard_key: 'bigint',
      version: 'integer',
      channel_id: 'text',
      message_id: 'text',
      token: 'text',
      token_at: 'bigint',
      channel_refused: 'integer',
      redraw_at: 'bigint',
    },
    nullable: ['message_id', 'token', 'redraw_at'],
    primaryKey: ['kind', 'subject_id'],
    clustered: true,
  });
  await sql`insert into live_messages
    select 'table', id, realm_id, shard_key, version, channel_id, message_id, token, token_at, 0, redraw_at
    from game_tables`.execute(db);
  await sql`create index live_messages_by_redraw on live_messages (redraw_at) where redraw_at is not null`.execute(db);
  await sql`create index live_messages_by_realm on live_messages (realm_id)`.execute(db);

  await sql`drop index game_tables_by_redraw`.execute(db);
  for (const column of ['version', 'channel_id', 'message_id', 'token', 'token_at', 'redraw_at', 'redraw_attempts']) {
    await sql`alter table game_tables drop column ${sql.ref(column)}`.execute(db);
  }
  await sql`create index game_tables_by_realm on game_tables (realm_id)`.execute(db);
};
