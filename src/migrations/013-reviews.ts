import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const reviews: Migrate = async (db, engine) => {
  await createTable(db, engine, 'learners', {
    columns: { id: 'text', mode: 'text', new_per_day: 'integer', time_zone: 'text' },
    nullable: ['time_zone'],
    primaryKey: ['id'],
    clustered: true,
  });

  await createTable(db, engine, 'reviews', {
    columns: {
      learner_id: 'text',
      dictionary_id: 'text',
      entry_id: 'text',
      id: 'text',
      side: 'text',
      at: 'bigint',
      day: 'text',
      mode: 'text',
      grade: 'text',
      known: 'integer',
      overruled: 'integer',
      undone: 'integer',
      is_open: 'integer',
      before: 'text',
    },
    nullable: ['before'],
    primaryKey: ['learner_id', 'dictionary_id', 'entry_id', 'id'],
    clustered: true,
  });
  await sql`create index reviews_by_day on reviews (learner_id, "day", dictionary_id, undone, grade)`.execute(db);
  await sql`create index reviews_missed on reviews (learner_id, dictionary_id, entry_id, side, is_open)
    where grade = 'again' and undone = 0`.execute(db);
  await sql`create index flashcards_by_first_day on flashcards (learner_id, dictionary_id, first_day)`.execute(db);
  // Finds two keys that have one value.
  await sql`create index entries_by_value on entries (dictionary_id, substr(folded_value, 1, 24))`.execute(db);
};
