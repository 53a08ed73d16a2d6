import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const ratings: Migrate = async (db) => {
  await sql`alter table characters add column daily_streak integer not null default 0`.execute(db);
  await sql`update characters set daily_streak = 1 where daily_day <> ''`.execute(db);

  await sql`alter table characters add column rating integer`.execute(db);
  await sql`alter table characters add column rating_deviation double precision not null default 0`.execute(db);
  await sql`alter table characters add column rating_volatility double precision not null default 0`.execute(db);
  await sql`alter table characters add column rated_at bigint not null default 0`.execute(db);
  await sql`create index characters_by_rating on characters (realm_id, rating desc, member_id)
    where rating is not null`.execute(db);

  await sql`alter table game_tables add column rated_day text`.execute(db);
};
