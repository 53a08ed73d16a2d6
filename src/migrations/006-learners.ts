import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

/** Until now only its owner could revise a dictionary. */
export const learners: Migrate = async (db, engine) => {
  await sql`create table former_flashcards as select * from flashcards`.execute(db);
  await sql`drop table flashcards`.execute(db);
  await createTable(db, engine, 'flashcards', {
    columns: {
      learner_id: 'text',
      entry_id: 'text',
      side: 'text',
      dictionary_id: 'text',
      due: 'bigint',
      first_day: 'text',
      memory: 'text',
    },
    primaryKey: ['learner_id', 'entry_id', 'side'],
  });
  await sql`insert into flashcards
    select owner_id, entry_id, side, dictionary_id, due, first_day, memory
    from former_flashcards join dictionaries on dictionaries.id = dictionary_id`.execute(db);
  await sql`drop table former_flashcards`.execute(db);
  await sql`create index flashcards_by_due on flashcards (learner_id, dictionary_id, side, due)`.execute(db);

  await sql`delete from sittings where dictionary_id not in (select id from dictionaries)`.execute(db);
  await sql`alter table sittings add column learner_id text not null default ''`.execute(db);
  await sql`update sittings
    set learner_id = (select owner_id from dictionaries where dictionaries.id = dictionary_id)`.execute(db);
  await sql`drop index sittings_by_dictionary`.execute(db);
  await sql`create index sittings_by_learner on sittings (learner_id, dictionary_id)`.execute(db);
};
