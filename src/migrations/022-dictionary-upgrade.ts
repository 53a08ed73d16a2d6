// Imported files now wait in memory, and every deletion of a dictionary has a change to undo.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const dictionaryUpgrade: Migrate = async (db) => {
  await sql`drop table uploads`.execute(db);

  // Release 0.1.0 recorded no change for the deletion of an empty dictionary, and undoing it now needs one.
  await sql`insert into undo_changes (dictionary_id, revision, owner_id, at, characters, restores, removes)
    select id, revision, owner_id, deleted_at, 0, 0, 0 from dictionaries where deleted_at > 0
    on conflict (dictionary_id, revision) do nothing`.execute(db);
};
