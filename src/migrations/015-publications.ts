import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const publications: Migrate = async (db, engine) => {
  await createTable(db, engine, 'publications', {
    columns: { dictionary_id: 'text', realm_id: 'text', author_name: 'text', at: 'bigint', ended_at: 'bigint' },
    nullable: ['ended_at'],
    primaryKey: ['dictionary_id', 'realm_id'],
    clustered: true,
  });
  await sql`create index publications_by_realm on publications (realm_id)`.execute(db);

  await createTable(db, engine, 'follows', {
    columns: {
      learner_id: 'text',
      dictionary_id: 'text',
      realm_id: 'text',
      name: 'text',
      at: 'bigint',
      stopped_at: 'bigint',
      told: 'integer',
    },
    nullable: ['name', 'stopped_at'],
    primaryKey: ['learner_id', 'dictionary_id', 'realm_id'],
    clustered: true,
  });
  await sql`create index follows_by_list on follows (dictionary_id, realm_id, stopped_at, learner_id)`.execute(db);

  await createTable(db, engine, 'study_tallies', {
    columns: { learner_id: 'text', realm_id: 'text', answers: 'integer', day: 'text', paid: 'integer' },
    primaryKey: ['learner_id', 'realm_id'],
    clustered: true,
  });
};
