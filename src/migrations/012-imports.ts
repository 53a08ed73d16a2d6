import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const imports: Migrate = async (db, engine) => {
  // Release 0.1.0 did not record who chose a capacity, but it gave every dictionary the power 12.
  await sql`alter table dictionaries add column power_chosen integer not null default 0`.execute(db);
  await sql`update dictionaries set power_chosen = 1 where power <> 12`.execute(db);

  await sql`alter table flashcards add column suspended integer not null default 0`.execute(db);

  await createTable(db, engine, 'uploads', {
    columns: { id: 'text', owner_id: 'text', at: 'bigint', first_revision: 'bigint', revision: 'bigint' },
    nullable: ['first_revision', 'revision'],
    primaryKey: ['id'],
    clustered: true,
  });
  await sql`create index uploads_by_owner on uploads (owner_id)`.execute(db);
};
