// Exports and erases a member's dictionaries, and prunes what is too old to come back.

import { sql } from 'kysely';
import { exportList, type DomainData, type ExportGroup } from '../core/db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, inPages, parseStoredJson, untilDone } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { isoDate } from '../core/time.ts';
import type { AbsentEntryRow } from './absent.ts';
import { allChaptersOf } from './chapters.ts';
import { changesSince, DROPPED, stepPages, UNDO_MS } from './history.ts';
import type { Dictionary, StoredEntry } from './rules.ts';
import { dictionariesOwnedBy, entryPages } from './store.ts';

export const dictionaryData: DomainData = {
  personalTables: ['dictionaries', 'entries', 'chapters', 'undo_changes', 'undo_steps', 'absent_entries'],

  async *export({ db }, memberId) {
    yield { section: 'dictionaries', rows: [] };
    for (const dictionary of await dictionariesOwnedBy(db, memberId)) {
      const entries = dictionaryExportGroup(dictionary, 'entries');
      yield* exportList(entries, entryPages(db, dictionary), exportEntry);
      const chapters = (await allChaptersOf(db, dictionary)).map(({ name, hidden, due_day }) => ({
        name,
        hidden: hidden === 1,
        due: due_day,
      }));
      if (chapters.length > 0) yield { ...dictionaryExportGroup(dictionary, 'chapters'), rows: chapters };
      const absent = absentEntryPages(db, dictionary);
      yield* exportList(dictionaryExportGroup(dictionary, 'absentEntries'), absent, (row) => ({
        id: row.entry_id,
        fingerprint: row.fingerprint,
        expiresAt: isoDate(row.expires_at),
      }));
      const history = dictionaryExportGroup(dictionary, 'undoHistory');
      yield { ...history, rows: [] };
      const changes = changesSince(db, memberId, 0).where('dictionary_id', '=', dictionary.id).orderBy('revision');
      for (const change of await changes.execute()) {
        yield* exportList(history, stepPages(db, change), ({ at, identity, before }) => ({
          at: isoDate(at),
          key: identity,
          before: withoutBlankDetails(parseStoredJson(before ?? 'null')),
        }));
      }
    }
  },

  scopesOf: async (_db, memberId) => [`member:${memberId}`],

  // An erasure only detaches the dictionaries from their owner, so that it takes effect at once whatever their size.
  // `finishErasures` then deletes them in batches, and pruning completes that after a crash.
  async erase({ tx }, memberId) {
    const disowned = { owner_id: '', name: null, deleted_at: 0 };
    await tx.updateTable('dictionaries').set(disowned).where('owner_id', '=', memberId).execute();
    const dropped = { owner_id: '', ...DROPPED };
    await tx.updateTable('undo_changes').set(dropped).where('owner_id', '=', memberId).execute();
  },

  finishErasures: purgeDropped,
  async prune(context) {
    const { write, now } = context;
    await purgeUntil(context, now - UNDO_MS);
    await untilDone(() =>
      write([], (tx) => deleteBatch(tx, 'absent_entries', ['entry_id'], sql`expires_at <= ${now}`)),
    );
  },
};

export function exportEntry({ id, slot, key, value, note, chapter }: StoredEntry): object {
  return { id, slot, key, value, note: note || undefined, chapter: chapter || undefined };
}

/** An entry in the undo history always has a note, a chapter and that chapter's id, which means nothing to a member. */
function withoutBlankDetails(stored: unknown): unknown {
  if (typeof stored !== 'object' || stored === null) return stored;
  return Object.fromEntries(Object.entries(stored).filter(([field, held]) => field !== 'chapterId' && held !== ''));
}

/** Only those that the owner studied, since the others would tell what private followers have studied. */
function absentEntryPages(db: Reader, { id, owner_id }: Dictionary): AsyncGenerator<AbsentEntryRow[]> {
  const isStudied = sql<boolean>`exists (select 1 from flashcards
    where learner_id = ${owner_id} and flashcards.entry_id = absent_entries.entry_id)`;
  const theirs = db.selectFrom('absent_entries').selectAll().where('dictionary_id', '=', id).where(isStudied);
  const page = theirs.orderBy('fingerprint').orderBy('entry_id').limit(BATCH_SIZE);
  return inPages((last) =>
    page.where(sql<boolean>`(fingerprint, entry_id) > (${last?.fingerprint ?? ''}, ${last?.entry_id ?? ''})`).execute(),
  );
}

/** Where one of a dictionary's lists goes in a member's export. */
export function dictionaryExportGroup(
  { id, name, power, deleted_at }: Pick<Dictionary, 'id'> & Partial<Dictionary>,
  list: string,
): { section: string; group: ExportGroup } {
  const fields = { id, name, power, deletedAt: typeof deleted_at === 'number' ? isoDate(deleted_at) : undefined };
  return { section: 'dictionaries', group: { id, fields, list } };
}

/** Deletes erased members' data and the changes dropped from the undo history. Both are marked by a time of 0. */
export function purgeDropped(context: Context): Promise<void> {
  return purgeUntil(context, 0);
}

/** Each batch has its own short transaction, so that other members' writes pass between them. */
async function purgeUntil({ write }: Context, time: number): Promise<void> {
  await untilDone(() => write([], (tx) => purgeHistoryBatch(tx, time)));
  await untilDone(() => write([], (tx) => purgeDictionaryBatch(tx, time)));
}

async function purgeHistoryBatch(tx: Transaction, madeBy: number): Promise<number> {
  const oldest = sql<boolean>`(dictionary_id, revision) in (
    select dictionary_id, revision from undo_changes where at <= ${madeBy} order by at, dictionary_id, revision limit 100)`;
  const steps = await deleteBatch(tx, 'undo_steps', ['dictionary_id', 'revision', 'identity'], oldest);
  return steps || deleteBatch(tx, 'undo_changes', ['dictionary_id', 'revision'], oldest);
}

async function purgeDictionaryBatch(tx: Transaction, deletedBy: number): Promise<number> {
  const deleted = tx.selectFrom('dictionaries').select('id').where('deleted_at', '<=', deletedBy);
  const gone = await deleted.limit(1).executeTakeFirst();
  if (!gone) return 0;
  const its = sql<boolean>`dictionary_id = ${gone.id}`;
  return (
    (await deleteBatch(tx, 'entries', ['id'], its)) ||
    (await deleteBatch(tx, 'chapters', ['dictionary_id', 'id'], its)) ||
    (await deleteBatch(tx, 'absent_entries', ['entry_id'], its)) ||
    deleteBatch(tx, 'dictionaries', ['id'], sql`id = ${gone.id}`)
  );
}
