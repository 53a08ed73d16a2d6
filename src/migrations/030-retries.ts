// Records since when Discord has been failing an outbox message or a redraw. A refused channel used to be final, so the
// live messages marked that way are tried again.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const retries: Migrate = async (db) => {
  await sql`alter table outbox add column failing_since bigint`.execute(db);
  await sql`alter table live_messages add column failing_since bigint`.execute(db);
  await sql`alter table live_messages add column lost text`.execute(db);
  await sql`update live_messages set lost = 'unreachable', redraw_at = 0 where channel_refused = 1`.execute(db);
  await sql`alter table live_messages drop column channel_refused`.execute(db);
  await sql`create index live_messages_failing on live_messages (channel_id) where failing_since is not null`.execute(
    db,
  );
};
