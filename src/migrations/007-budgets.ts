import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const budgets: Migrate = async (db, engine) => {
  await sql`alter table dictionaries add column characters bigint not null default 0`.execute(db);
  await sql`update dictionaries set characters =
    (select coalesce(sum(length("key") + length("value")), 0) from entries where dictionary_id = dictionaries.id)`.execute(
    db,
  );
  await sql`create index dictionaries_by_deletion on dictionaries (deleted_at) where deleted_at is not null`.execute(
    db,
  );

  await createTable(db, engine, 'undo_changes', {
    columns: {
      dictionary_id: 'text',
      revision: 'bigint',
      owner_id: 'text',
      at: 'bigint',
      characters: 'bigint',
      restores: 'integer',
      removes: 'integer',
      sample: 'text',
    },
    nullable: ['sample'],
    primaryKey: ['dictionary_id', 'revision'],
    clustered: true,
  });
  const before = sql.raw(engine === 'postgres' ? '"before"::json' : '"before"');
  await sql`insert into undo_changes
    select dictionary_id, undo_steps.revision, min(owner_id), max(at),
      sum(coalesce(length(${before} ->> 'key') + length(${before} ->> 'value'), length("identity"))),
      count("before"), count(*) - count("before"), min(${before} ->> 'key')
    from undo_steps join dictionaries on dictionaries.id = dictionary_id
    group by dictionary_id, undo_steps.revision`.execute(db);
  await sql`create index undo_changes_by_owner on undo_changes (owner_id, at, characters)`.execute(db);
  await sql`create index undo_changes_by_time on undo_changes (at)`.execute(db);
  await sql`create index undo_steps_by_identity on undo_steps (dictionary_id, "identity", revision)`.execute(db);
};
