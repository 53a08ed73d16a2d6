// Keeps the progress of entries that left their dictionary, and notices followers who left their server.

import { hash } from 'node:crypto';
import { sql, type Kysely } from 'kysely';
import * as z from 'zod';
import { parseStoredJson } from '../core/db/queries.ts';
import { DAY_MS } from '../core/time.ts';
import { createTable, type Migrate } from './define.ts';

interface Removal {
  dictionary_id: string;
  revision: number;
  identity: string;
  before: string;
  at: number;
}

const removedEntry = z.object({ id: z.string() });

/** Until now, only the undo history knew which id a removed key had. */
async function markRemovedEntries(db: Kysely<unknown>): Promise<void> {
  for (let last: Removal | undefined; ;) {
    const { rows }: { rows: Removal[] } = await sql<Removal>`
      select dictionary_id, revision, "identity", "before", "at" from undo_steps
      where (dictionary_id, revision, "identity") > (${last?.dictionary_id ?? ''}, ${last?.revision ?? 0}, ${last?.identity ?? ''})
        and removed = 1 and "before" is not null
      order by dictionary_id, revision, "identity" limit 500`.execute(db);
    if (rows.length === 0) return;
    last = rows.at(-1);
    for (const { dictionary_id, identity, before, at } of rows) {
      const id = removedEntry.safeParse(parseStoredJson(before)).data?.id ?? '';
      const fingerprint = hash('sha256', `${dictionary_id} ${identity}`, 'base64url').slice(0, 20);
      await sql`insert into absent_entries (entry_id, dictionary_id, fingerprint, expires_at)
        select ${id}, ${dictionary_id}, ${fingerprint}, cast(${at + 30 * DAY_MS} as bigint)
        where exists (select 1 from flashcards where entry_id = ${id})
          and not exists (select 1 from entries where id = ${id})
        on conflict (entry_id) do update set fingerprint = excluded.fingerprint, expires_at = excluded.expires_at`.execute(
        db,
      );
    }
  }
}

export const absences: Migrate = async (db, engine) => {
  await createTable(db, engine, 'absent_entries', {
    columns: { entry_id: 'text', dictionary_id: 'text', fingerprint: 'text', expires_at: 'bigint' },
    primaryKey: ['entry_id'],
    clustered: true,
  });
  await sql`create index absent_entries_by_key on absent_entries (dictionary_id, fingerprint)`.execute(db);
  await sql`create index flashcards_by_entry on flashcards (entry_id)`.execute(db);
  await markRemovedEntries(db);

  await sql`alter table follows add column checked_at bigint not null default 0`.execute(db);
  // Those who stopped following did so themselves, and need no telling.
  await sql`update follows set told = 1 where stopped_at is not null`.execute(db);
};
