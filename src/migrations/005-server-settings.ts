import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const serverSettings: Migrate = async (db, engine) => {
  await createTable(db, engine, 'catalogues', {
    columns: { realm_id: 'text', items: 'text' },
    primaryKey: ['realm_id'],
  });
  await sql`insert into catalogues select id, catalogue from realms where catalogue is not null`.execute(db);

  await sql`alter table realms add column settings text not null default '{}'`.execute(db);
  await sql`update realms set settings = '{"startingPurse":' || starting_purse || ',"dailyGold":' || daily_gold
    || ',"stakes":' || case stakes when 0 then 'false' else 'true' end
    || ',"gifts":' || case gifts when 0 then 'false' else 'true' end || '}'`.execute(db);
  for (const column of ['starting_purse', 'daily_gold', 'stakes', 'gifts', 'catalogue']) {
    await sql`alter table realms drop column ${sql.ref(column)}`.execute(db);
  }
};
