import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const tournaments: Migrate = async (db, engine) => {
  await createTable(db, engine, 'tournaments', {
    columns: {
      id: 'text',
      realm_id: 'text',
      shard_key: 'bigint',
      host_id: 'text',
      fee: 'bigint',
      state: 'text',
      wake_at: 'bigint',
      updated_at: 'bigint',
    },
    nullable: ['host_id', 'wake_at'],
    primaryKey: ['id'],
  });
  await sql`create index tournaments_by_realm on tournaments (realm_id)`.execute(db);
  await sql`create index tournaments_by_host on tournaments (host_id)`.execute(db);
  await sql`create index tournaments_by_wake on tournaments (wake_at) where wake_at is not null`.execute(db);

  await createTable(db, engine, 'tournament_entrants', {
    columns: { tournament_id: 'text', member_id: 'text' },
    primaryKey: ['tournament_id', 'member_id'],
    clustered: true,
  });
  await sql`create index tournament_entrants_by_member on tournament_entrants (member_id)`.execute(db);
};
