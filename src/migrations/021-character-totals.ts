import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const characterTotals: Migrate = async (db) => {
  await sql`insert into score_counts (realm_id, measure, score, members)
    select realm_id, 'all', 0, count(*) from characters group by realm_id`.execute(db);
};
