// Exports, erases and prunes all that is stored about a learner.

import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { exportList, type DomainData, type ExportPiece } from '../core/db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, inPages, nextTurn, parseStoredJson, untilDone } from '../core/db/queries.ts';
import type { Context, Reader, Schema, Transaction } from '../core/db/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import type { Dictionary } from '../dictionary/rules.ts';
import { dictionaryExportGroup, exportEntry } from '../dictionary/personal-data.ts';
import { dictionariesOwnedBy, entriesById } from '../dictionary/store.ts';
import { followedLists } from '../lists/service.ts';
import { studyTalliesOf, type ReviewRow } from './answers.ts';
import { FLASHCARD_KEY, type FlashcardKey, type FlashcardRow } from './cards.ts';
import { findLearner } from './learners.ts';
import { findReminder } from './reminders.ts';
import { WORD_KEY, type WordKey, type WordResultRow } from './results.ts';
import { ALL_LISTS } from './session-state.ts';

/** A session that is idle for this long is deleted. */
const SESSION_DAYS = 7;
const TALLY_KEY = ['learner_id', 'realm_id'] as const;

export const studyData: DomainData = {
  personalTables: ['flashcards', 'word_results', 'sittings', 'learners', 'reviews', 'study_tallies', 'reminders'],

  async *export({ db }, learnerId) {
    yield* exportCardsAndSessions(db, learnerId);
    const learner = await findLearner(db, learnerId);
    if (learner) {
      const { mode, new_per_day, time_zone } = learner;
      yield { fields: { revision: { mode, newCardsPerDay: new_per_day, timeZone: time_zone } } };
    }
    yield* exportReviews(db, learnerId);
    const tallies = await studyTalliesOf(db, learnerId);
    const rows = tallies.map(({ realm_id, answers, day, paid }) => ({ realmId: realm_id, answers, day, paid }));
    yield { section: 'studyGold', rows };
    yield* exportReminder(db, learnerId);
  },

  scopesOf: async (_db, learnerId) => [`learner:${learnerId}`],

  async erase({ tx }, learnerId) {
    const theirs = sql<boolean>`learner_id = ${learnerId}`;
    await untilDone(() => deleteBatch(tx, 'flashcards', FLASHCARD_KEY, theirs));
    await untilDone(() => deleteBatch(tx, 'word_results', WORD_KEY, theirs));
    await untilDone(() => deleteBatch(tx, 'reviews', ['learner_id', 'dictionary_id', 'entry_id', 'id'], theirs));
    await untilDone(() => deleteBatch(tx, 'sittings', ['id'], theirs));
    await untilDone(() => deleteBatch(tx, 'study_tallies', TALLY_KEY, theirs));
    await tx.deleteFrom('reminders').where(theirs).execute();
    await tx.deleteFrom('learners').where('id', '=', learnerId).execute();
  },

  eraseEconomy: (tx, economyId) => deleteBatch(tx, 'study_tallies', TALLY_KEY, sql`realm_id = ${economyId}`),

  async prune(context) {
    const longAgo = context.now - SESSION_DAYS * DAY_MS;
    await untilDone(() => context.write([], (tx) => deleteBatch(tx, 'sittings', ['id'], sql`at < ${longAgo}`)));
    await pruneOrphanCards(context);
    await pruneOrphanResults(context);
  },
};

function cardsAfter(db: Reader, last: FlashcardKey | undefined): SelectQueryBuilder<Schema, 'flashcards', object> {
  const page = db.selectFrom('flashcards').orderBy('learner_id').orderBy('entry_id').orderBy('side').limit(BATCH_SIZE);
  return last
    ? page.where(sql<boolean>`(learner_id, entry_id, side) > (${last.learner_id}, ${last.entry_id}, ${last.side})`)
    : page;
}

function resultsAfter(db: Reader, last: WordKey | undefined): SelectQueryBuilder<Schema, 'word_results', object> {
  const page = db
    .selectFrom('word_results')
    .orderBy('learner_id')
    .orderBy('dictionary_id')
    .orderBy('entry_id')
    .limit(BATCH_SIZE);
  return last
    ? page.where(
        sql<boolean>`(learner_id, dictionary_id, entry_id) > (${last.learner_id}, ${last.dictionary_id}, ${last.entry_id})`,
      )
    : page;
}

// Exporting

/** In the export, cards, results and sessions are grouped by dictionary, except for a session over all lists. */
async function* exportCardsAndSessions(db: Reader, learnerId: string): AsyncGenerator<ExportPiece> {
  const owned = await dictionariesOwnedBy(db, learnerId);
  const followed = (await followedLists(db, learnerId)).map(({ dictionary }) => dictionary);
  const named = [...owned, ...followed.map(({ id, name }) => ({ id, name }))];
  const under = (dictionaryId: string, list: string, ...rows: object[]): ExportPiece => ({
    ...dictionaryExportGroup(named.find(({ id }) => id === dictionaryId) ?? { id: dictionaryId }, list),
    rows,
  });
  for (const { id } of owned) yield* [under(id, 'flashcards'), under(id, 'sittings')];
  for (const dictionary of followed) {
    yield under(dictionary.id, 'entries');
    for await (const words of studiedWords(db, learnerId, dictionary)) yield under(dictionary.id, 'entries', ...words);
  }

  const theirs = sql<boolean>`learner_id = ${learnerId}`;
  for await (const page of inPages<FlashcardRow>((last) => cardsAfter(db, last).selectAll().where(theirs).execute())) {
    for (const { dictionary_id, entry_id, side, first_day, memory, suspended } of page) {
      const card = { entryId: entry_id, side, firstDay: first_day || null, memory: parseStoredJson(memory) };
      yield under(dictionary_id, 'flashcards', { ...card, setAside: suspended === 1 });
    }
  }
  for await (const page of inPages<WordResultRow>((last) =>
    resultsAfter(db, last).selectAll().where(theirs).execute(),
  )) {
    for (const { dictionary_id, entry_id, settled_until, passed, open_day, open_passed, open_misses } of page) {
      const seenByAuthor = open_day ? { lastDay: open_day, passed: open_passed === 1, misses: open_misses } : null;
      const settledUntil = settled_until ? isoDate(settled_until) : null;
      yield under(dictionary_id, 'results', { entryId: entry_id, settledUntil, passed: passed === 1, seenByAuthor });
    }
  }
  for (const { dictionary_id, at, state } of await db.selectFrom('sittings').selectAll().where(theirs).execute()) {
    const session = { at: isoDate(at), state: parseStoredJson(state) };
    yield dictionary_id === ALL_LISTS
      ? { section: 'sittings', rows: [session] }
      : under(dictionary_id, 'sittings', session);
  }
}

/** The words of a followed list that the learner has progress on, and may still read. */
async function* studiedWords(db: Reader, learnerId: string, dictionary: Dictionary): AsyncGenerator<object[]> {
  const idsIn = (
    table: 'flashcards' | 'word_results',
  ): SelectQueryBuilder<Schema, typeof table, { entry_id: string }> =>
    db
      .selectFrom(table)
      .select('entry_id')
      .where('learner_id', '=', learnerId)
      .where('dictionary_id', '=', dictionary.id);
  const ids = (await idsIn('flashcards').union(idsIn('word_results')).execute()).map(({ entry_id }) => entry_id);
  while (ids.length > 0) {
    await nextTurn();
    // An entry's slot would tell how many hidden ones come before it.
    yield (await entriesById(db, dictionary, ids.splice(0, BATCH_SIZE))).map((entry) => ({
      ...exportEntry(entry),
      slot: undefined,
    }));
  }
}

function exportReviews(db: Reader, learnerId: string): AsyncGenerator<ExportPiece> {
  const theirs = db.selectFrom('reviews').selectAll().where('learner_id', '=', learnerId);
  const page = theirs.orderBy('dictionary_id').orderBy('entry_id').orderBy('id').limit(BATCH_SIZE);
  const after = (last: ReviewRow): RawBuilder<boolean> =>
    sql`(dictionary_id, entry_id, id) > (${last.dictionary_id}, ${last.entry_id}, ${last.id})`;
  const pages = inPages<ReviewRow>((last) => (last ? page.where(after(last)) : page).execute());
  return exportList({ section: 'reviews' }, pages, (row) => ({
    dictionaryId: row.dictionary_id || null,
    entryId: row.entry_id || null,
    at: isoDate(row.at),
    side: row.side,
    day: row.day,
    mode: row.mode,
    grade: row.grade,
    known: row.known === 1,
    overruled: row.overruled === 1,
    takenBack: row.undone === 1,
    followedOpenly: row.is_open === 1,
    memoryBefore: parseStoredJson(row.before ?? 'null'),
  }));
}

async function* exportReminder(db: Reader, learnerId: string): AsyncGenerator<ExportPiece> {
  const row = await findReminder(db, learnerId);
  if (!row) return;
  const reminder = {
    hour: row.hour,
    language: row.language,
    channelId: row.channel_id,
    nextAt: row.next_at && isoDate(row.next_at),
    stoppedBy: row.stopped_by,
    lastSentAt: row.sent_at ? isoDate(row.sent_at) : null,
    unanswered: row.unanswered,
  };
  yield { fields: { reminder } };
}

// Pruning

/** A card or a result is an orphan if the learner neither follows nor owns its list, or if its entry has been gone too long. */
function isOrphan(table: 'flashcards' | 'word_results', now: number): RawBuilder<boolean> {
  const row = sql.table(table);
  const itsDictionary = sql`select 1 from dictionaries where dictionaries.id = ${row}.dictionary_id`;
  // Also true of a withdrawn or unfollowed list, whose `follows` row stays for as long as progress is to be kept.
  const isFollowed = sql`exists (select 1 from follows
    where follows.learner_id = ${row}.learner_id and follows.dictionary_id = ${row}.dictionary_id)`;
  return sql`(
    not (${isFollowed} or exists (${itsDictionary} and owner_id = ${row}.learner_id))
    or not exists (select 1 from entries where entries.id = ${row}.entry_id)
      and not exists (select 1 from absent_entries where absent_entries.entry_id = ${row}.entry_id and expires_at > ${now})
      and exists (${itsDictionary} and deleted_at is null))`;
}

type Orphan = FlashcardKey & { dictionary_id: string };

async function pruneOrphanCards({ db, write, now }: Context): Promise<void> {
  const pages = inPages<Orphan & { orphan: boolean }>((last) =>
    cardsAfter(db, last)
      .select([...FLASHCARD_KEY, 'dictionary_id', isOrphan('flashcards', now).as('orphan')])
      .execute(),
  );
  for await (const page of pages) {
    const orphans = page.flatMap(({ orphan, ...card }) => (orphan ? card : []));
    if (orphans.length > 0) await write([], (tx) => deleteOrphans(tx, now, orphans));
  }
}

/** The cards' reviews are kept with their dictionary and entry ids blanked, so a streak survives a deletion. */
async function deleteOrphans(tx: Transaction, now: number, cards: readonly Orphan[]): Promise<void> {
  for (const { dictionary_id, ...key } of cards) {
    const deletion = tx.deleteFrom('flashcards').where((is) => is.and(key));
    if (!(await deletion.where(isOrphan('flashcards', now)).executeTakeFirst()).numDeletedRows) continue;
    await tx
      .updateTable('reviews')
      .set({ dictionary_id: '', entry_id: '', before: null, is_open: 0 })
      .where((is) => is.and({ ...key, dictionary_id }))
      .execute();
  }
}

async function pruneOrphanResults({ db, write, now }: Context): Promise<void> {
  const isOld = isOrphan('word_results', now);
  const pages = inPages<WordKey & { orphan: boolean }>((last) =>
    resultsAfter(db, last)
      .select([...WORD_KEY, isOld.as('orphan')])
      .execute(),
  );
  for await (const page of pages) {
    const orphans = page.flatMap(({ orphan, ...word }) => (orphan ? word : []));
    if (orphans.length === 0) continue;
    await write([], async (tx) => {
      for (const word of orphans)
        await tx
          .deleteFrom('word_results')
          .where((is) => is.and(word))
          .where(isOld)
          .execute();
    });
  }
}
