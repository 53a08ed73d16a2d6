import { pruneErasures } from '../character/erasures.ts';
import { UNDO_MS } from '../dictionary/undo.ts';
import type { Context } from '../storage/context.ts';
import { pruneInteractions } from '../storage/once.ts';
import type { Sql } from '../storage/schema.ts';
import { DAY_MS, HOUR_MS } from '../time/calendar.ts';

export const FINISHED_GAME_DAYS = 30;
const SITTING_DAYS = 7;

/** Deletes what has had its time. Nothing that is still in use is touched, so no scope is locked. */
export async function prune({ write, now }: Context): Promise<void> {
  for (const step of [pruneInteractions, pruneErasures, pruneGames, pruneDictionaries])
    await write([], (tx) => step(tx, now));
}

async function pruneGames(tx: Sql, now: number): Promise<void> {
  await tx
    .deleteFrom('game_tables')
    .where('deadline', 'is', null)
    .where('updated_at', '<', now - FINISHED_GAME_DAYS * DAY_MS)
    .execute();
  await tx
    .updateTable('game_tables')
    .set({ token: null })
    .where('token', 'is not', null)
    .where('token_at', '<', now - HOUR_MS)
    .execute();
}

async function pruneDictionaries(tx: Sql, now: number): Promise<void> {
  const expired = now - UNDO_MS;
  // A deleted entry's flashcards wait until no undo can bring anything back to its dictionary.
  await tx
    .deleteFrom('flashcards')
    .where('dictionary_id', 'in', tx.selectFrom('undo_steps').select('dictionary_id').where('at', '<=', expired))
    .where('dictionary_id', 'not in', tx.selectFrom('undo_steps').select('dictionary_id').where('at', '>', expired))
    .where((is) =>
      is.not(is.exists(is.selectFrom('entries').select('id').whereRef('entries.id', '=', 'flashcards.entry_id'))),
    )
    .execute();
  await tx.deleteFrom('undo_steps').where('at', '<=', expired).execute();

  const deleted = tx.selectFrom('dictionaries').select('id').where('deleted_at', '<=', expired);
  for (const table of ['flashcards', 'sittings'] as const)
    await tx.deleteFrom(table).where('dictionary_id', 'in', deleted).execute();
  await tx.deleteFrom('dictionaries').where('deleted_at', '<=', expired).execute();
  await tx
    .deleteFrom('sittings')
    .where('at', '<', now - SITTING_DAYS * DAY_MS)
    .execute();
  await tx.deleteFrom('snippets').where('expires_at', '<=', now).execute();
}
