import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const adventure: Migrate = async (db) => {
  await sql`alter table characters add column adventure_wins integer not null default 0`.execute(db);
  await sql`alter table characters add column adventure_former_wins integer not null default 0`.execute(db);
  await sql`alter table characters add column adventure_reset_at bigint not null default 0`.execute(db);
};
