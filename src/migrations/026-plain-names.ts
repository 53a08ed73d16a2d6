// Renames two keys of stored JSON. Inside a member's text a quote is escaped, so that text never matches.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const plainNames: Migrate = async (db) => {
  await sql`update outbox set payload = replace(payload, '"realmId":', '"economyId":')`.execute(db);
  await sql`update game_tables set state = replace(state, '"sequelId":', '"rematchId":')
    where state like '%"sequelId":%'`.execute(db);
};
