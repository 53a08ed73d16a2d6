// The buttons of tables have changed, so those under way are drawn again. Every start already does so for quizzes.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const redrawLiveMessages: Migrate = async (db) => {
  await sql`update live_messages set redraw_at = 0
    where kind = 'table' and subject_id in (select id from game_tables where deadline is not null)`.execute(db);
};
