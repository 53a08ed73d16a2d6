import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const dictionaries: Migrate = async (db, engine) => {
  await createTable(db, engine, 'dictionaries', {
    columns: {
      id: 'text',
      owner_id: 'text',
      name: 'text',
      power: 'integer',
      size: 'integer',
      first_free: 'integer',
      revision: 'bigint',
      opened: 'integer',
      deleted_at: 'bigint',
    },
    nullable: ['name', 'deleted_at'],
    primaryKey: ['id'],
    clustered: true,
  });
  await sql`create index dictionaries_by_owner on dictionaries (owner_id)`.execute(db);

  await createTable(db, engine, 'entries', {
    columns: {
      id: 'text',
      dictionary_id: 'text',
      slot: 'integer',
      key: 'text',
      value: 'text',
      identity: 'text',
      folded_key: 'text',
      folded_value: 'text',
      revision: 'bigint',
    },
    primaryKey: ['id'],
  });
  await sql`create unique index entries_by_identity on entries (dictionary_id, "identity")`.execute(db);
  await sql`create unique index entries_by_slot on entries (dictionary_id, slot)`.execute(db);
  await sql`create index entries_by_folded_key on entries (dictionary_id, folded_key, "key", slot)`.execute(db);

  await createTable(db, engine, 'undo_steps', {
    columns: {
      dictionary_id: 'text',
      revision: 'bigint',
      identity: 'text',
      before: 'text',
      removed: 'integer',
      indivisible: 'integer',
      at: 'bigint',
    },
    nullable: ['before'],
    primaryKey: ['dictionary_id', 'revision', 'identity'],
    clustered: true,
  });

  await createTable(db, engine, 'snippets', {
    columns: { id: 'text', owner_id: 'text', key: 'text', value: 'text', expires_at: 'bigint' },
    primaryKey: ['id'],
  });
  await sql`create index snippets_by_owner on snippets (owner_id)`.execute(db);

  await createTable(db, engine, 'flashcards', {
    columns: {
      dictionary_id: 'text',
      entry_id: 'text',
      side: 'text',
      due: 'bigint',
      first_day: 'text',
      memory: 'text',
    },
    primaryKey: ['dictionary_id', 'side', 'entry_id'],
  });
  await sql`create index flashcards_by_due on flashcards (dictionary_id, side, due)`.execute(db);

  await createTable(db, engine, 'sittings', {
    columns: { id: 'text', dictionary_id: 'text', state: 'text', at: 'bigint' },
    primaryKey: ['id'],
  });
  await sql`create index sittings_by_dictionary on sittings (dictionary_id)`.execute(db);
};
