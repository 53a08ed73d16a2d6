// A session can now span all of a learner's lists, so cards are indexed by due date across lists, and a session names
// the list and the side of each of its cards. A word is now set aside in both directions.

import { sql, type Kysely } from 'kysely';
import * as z from 'zod';
import { parseStoredJson } from '../core/db/queries.ts';
import type { Migrate } from './define.ts';

const oldPosition = z.object({
  nextSlot: z.int(),
  step: z.int(),
  current: z.string().optional(),
  returning: z.array(z.object({ id: z.string(), step: z.int() })),
  seen: z.int(),
  missed: z.int(),
  misses: z.array(z.string()),
  total: z.int(),
});

const oldState = oldPosition.extend({
  side: z.string(),
  mode: z.string(),
  chapterId: z.string().optional(),
  everything: z.boolean(),
  only: z.array(z.string()).optional(),
  newLimit: z.int().optional(),
  shown: z.unknown().optional(),
  rewoundTo: z.int().optional(),
  last: z
    .object({ entryId: z.string(), reviewId: z.string().optional(), outcome: z.string(), before: oldPosition })
    .optional(),
});
type OldState = z.infer<typeof oldState>;

type SittingRow = Record<'id' | 'learner_id' | 'dictionary_id' | 'state', string>;

/** What a session on chosen entries, or on a whole list in order, had yet to reach. */
async function entriesLeft(db: Kysely<unknown>, row: SittingRow, old: OldState, from: number): Promise<string[]> {
  if (!old.everything) return old.only?.slice(from) ?? [];
  const { rows } = await sql<{ id: string }>`select id from entries
    where dictionary_id = ${row.dictionary_id} and slot >= ${from}
      ${old.chapterId ? sql`and chapter_id = ${old.chapterId}` : sql``}
      and not exists (select 1 from flashcards
        where learner_id = ${row.learner_id} and entry_id = entries.id and side = ${old.side} and suspended = 1)
    order by slot`.execute(db);
  return rows.map(({ id }) => id);
}

async function upgradeState(db: Kysely<unknown>, row: SittingRow, old: OldState): Promise<object> {
  const { side, mode, chapterId, newLimit, shown, rewoundTo } = old;
  const cards = old.everything || old.only ? 'chosen' : 'today';
  const cardOf = (entryId: string): object => ({ dictionaryId: row.dictionary_id, entryId, side });

  async function upgradePosition(position: z.infer<typeof oldPosition>): Promise<object> {
    const { nextSlot, step, current, returning, seen, missed, misses, total } = position;
    const unanswered = current && !returning.some(({ id }) => id === current) ? [current] : [];
    return {
      step,
      seen,
      missed,
      total,
      current: current && cardOf(current),
      queue: [...unanswered, ...(await entriesLeft(db, row, old, nextSlot))].map(cardOf),
      hasMore: cards === 'today',
      returning: returning.map((card) => ({ ...cardOf(card.id), step: card.step })),
      misses: misses.map(cardOf),
    };
  }

  const last = old.last && {
    card: cardOf(old.last.entryId),
    outcome: old.last.outcome,
    ...(old.last.reviewId === undefined ? { sides: ['key', 'value'] } : { reviewId: old.last.reviewId }),
    before: await upgradePosition(old.last.before),
  };
  return { format: 3, cards, mode, side, chapterId, newLimit, shown, rewoundTo, last, ...(await upgradePosition(old)) };
}

export const allLists: Migrate = async (db) => {
  await sql`drop index flashcards_by_due`.execute(db);
  await sql`create index flashcards_by_due on flashcards (learner_id, due, dictionary_id, entry_id)`.execute(db);

  // A word that was set aside no longer comes as a new card the other way. A reversed card that Anki had suspended
  // says nothing of its word, and a card that was started is left as it is.
  await sql`insert into flashcards (learner_id, entry_id, side, dictionary_id, due, first_day, memory, suspended)
    select learner_id, entry_id, case side when 'key' then 'value' else 'key' end, dictionary_id, 0, '', 'null', 1
    from flashcards where suspended = 1 and (side = 'key' or first_day <> '')
    on conflict do nothing`.execute(db);

  const { rows } = await sql<SittingRow>`select * from sittings`.execute(db);
  for (const row of rows) {
    const { data: old } = oldState.safeParse(parseStoredJson(row.state));
    if (!old) continue;
    const state = JSON.stringify(await upgradeState(db, row, old));
    await sql`update sittings set state = ${state} where id = ${row.id}`.execute(db);
  }
};
