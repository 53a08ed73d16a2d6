// A quiz's pauses share one hour. Earlier pauses were not counted, so a quiz under way gets the whole hour.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const quizPauses: Migrate = async (db) => {
  await sql`alter table quizzes add column pause_left_ms integer not null default 3600000`.execute(db);
};
