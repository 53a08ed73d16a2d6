// Gives an entry a note and a chapter.

import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const notesAndChapters: Migrate = async (db, engine) => {
  await sql`alter table entries add column note text not null default ''`.execute(db);
  await sql`alter table entries add column folded_note text not null default ''`.execute(db);
  await sql`alter table entries add column chapter_id text`.execute(db);
  await sql`create index entries_by_chapter on entries (dictionary_id, chapter_id, slot)
    where chapter_id is not null`.execute(db);
  await createTable(db, engine, 'chapters', {
    columns: { dictionary_id: 'text', id: 'text', name: 'text', size: 'integer' },
    primaryKey: ['dictionary_id', 'id'],
    clustered: true,
  });
};
