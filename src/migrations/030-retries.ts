// Records since when Discord has been failing an outbox message or a redraw. A message whose channel was refused is
// tried again at its next change. A tournament's, which may have days to run, is tried at once.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const retries: Migrate = async (db) => {
  await sql`alter table outbox add column failing_since bigint`.execute(db);
  await sql`alter table live_messages add column failing_since bigint`.execute(db);
  await sql`alter table live_messages add column lost text`.execute(db);
  await sql`update live_messages set lost = 'unreachable' where channel_refused = 1`.execute(db);
  await sql`update live_messages set redraw_at = 0 where channel_refused = 1 and kind = 'tournament'`.execute(db);
  await sql`alter table live_messages drop column channel_refused`.execute(db);
  await sql`create index live_messages_failing on live_messages (channel_id) where failing_since is not null`.execute(
    db,
  );
};
