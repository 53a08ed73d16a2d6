// Records when a bought role was given. For the roles given so far, the closest date known is that of the purchase.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const roleDates: Migrate = async (db) => {
  await sql`alter table holdings add column given_at bigint`.execute(db);
  await sql`update holdings set given_at = at where state in ('held', 'ending')`.execute(db);
};
