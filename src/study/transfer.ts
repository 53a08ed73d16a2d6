// Copies a learner's progress along with the entries, when importing, making a backup or copying a list.

import { inBatches, insertRows, newId } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Transaction } from '../core/db/store.ts';
import { dictionaryRefusal, markOpen, type DictionaryRefusal } from '../dictionary/dictionaries.ts';
import { applyEdits, reindexEntries } from '../dictionary/entries.ts';
import { pairSchedules } from '../dictionary/files/anki-fields.ts';
import { writeBackup, type BackedUpEntry } from '../dictionary/files/backup.ts';
import type { PackedEntries, SavedAnswer } from '../dictionary/files/reading.ts';
import type { CardCounts, ProgressImport, StudiedEntries } from '../dictionary/import.ts';
import { ENTRY_ANSWER_LIMIT, MEMBER_ANSWER_LIMIT } from '../dictionary/limits.ts';
import {
  blankDictionary,
  checkRoom,
  FIRST_DICTIONARY,
  freeName,
  type Dictionary,
  type NoRoom,
} from '../dictionary/rules.ts';
import { entryPages, loadDictionaries, saveDictionary } from '../dictionary/store.ts';
import { findReadableList } from '../lists/service.ts';
import type { NoList, Visitor } from '../lists/store.ts';
import type { ReviewRow } from './answers.ts';
import {
  cardMemorySchema,
  DIRECTIONS,
  FLASHCARD_KEY,
  scheduleIn,
  type FlashcardRow,
  type StudiedList,
} from './cards.ts';
import { studyDayOf } from './learners.ts';
import { streakDays, studyDays } from './progress.ts';
import { deleteSessions } from './session.ts';

async function cardsOfEntries(db: Reader, learnerId: string, ids: readonly string[]): Promise<FlashcardRow[]> {
  const theirs = db.selectFrom('flashcards').selectAll().where('learner_id', '=', learnerId);
  const cards: FlashcardRow[] = [];
  await inBatches(ids, async (batch) => cards.push(...(await theirs.where('entry_id', 'in', batch).execute())));
  return cards;
}

/** `first_day` is left alone, so a card that was started today still counts towards today's limit. */
function replaceCards(tx: Transaction, cards: readonly FlashcardRow[]): Promise<void> {
  const changing = ['due', 'memory', 'suspended'].map((column) => `${column} = excluded.${column}`);
  return insertRows(tx, 'flashcards', cards, `on conflict (${FLASHCARD_KEY.join()}) do update set ${changing.join()}`);
}

// Imports and backups

/** Stores the progress that comes with an import, in the import's own transaction. */
export async function progressImport(db: Reader, learnerId: string, backup?: PackedEntries): Promise<ProgressImport> {
  const { answerCount = 0, streak = [] } = backup ?? {};
  const coming = answerCount + streak.length;
  const hasRoom = coming === 0 || (await countAnswers(db, learnerId)) + coming <= MEMBER_ANSWER_LIMIT;
  return {
    scope: `learner:${learnerId}`,
    store: async (tx, studied) => ({
      ...(await importCards(tx, learnerId, studied)),
      answers: hasRoom ? await restoreAnswers(tx, learnerId, studied) : 0,
      answersLeftOut: hasRoom ? 0 : studied.entries.flatMap(({ answers }) => answers).length,
    }),
    finish: (tx) => restoreStreak(tx, learnerId, hasRoom ? streak : []),
  };
}

async function importCards(tx: Transaction, learnerId: string, studied: StudiedEntries): Promise<CardCounts> {
  const { dictionaryId, entries, replace, sparesSince = Infinity } = studied;
  const oldIds = entries.flatMap(({ id, isNew }) => (isNew ? [] : id));
  const stored = new Map(
    (await cardsOfEntries(tx, learnerId, oldIds)).map((card) => [card.side + card.entry_id, card]),
  );
  const owner = { learner_id: learnerId, dictionary_id: dictionaryId };
  const rows: FlashcardRow[] = [];
  const counts = { scheduled: 0, suspended: 0, kept: 0, lasting: 0 };
  let setsOldCardAside = false;
  for (const { id, isNew, wasTheirs, schedules } of entries) {
    for (const side of DIRECTIONS) {
      const schedule = schedules[side];
      if (!schedule) continue;
      const memory = JSON.stringify(schedule.memory ? cardMemorySchema.parse(schedule.memory) : null);
      const suspended = Number(schedule.suspended);
      const before = stored.get(side + id);
      if (before?.memory !== memory || before.suspended !== suspended) {
        const answeredAt = (before && scheduleIn(before).memory?.last_review) ?? 0;
        // A key that comes back finds its old card, which gives way if the file has a later one.
        const givesWay = replace || (!wasTheirs && (schedule.memory?.last_review ?? 0) > answeredAt);
        const isKept = before ? !givesWay || answeredAt >= sparesSince : !replace && wasTheirs && schedule.suspended;
        if (isKept) {
          counts.kept++;
          continue;
        }
        rows.push({ ...owner, entry_id: id, side, due: schedule.memory?.due ?? 0, first_day: '', memory, suspended });
        if (wasTheirs) counts.lasting++;
        setsOldCardAside ||= schedule.suspended && !isNew;
      }
      // An entry that is set aside both ways counts once.
      if (!schedule.suspended) counts.scheduled++;
      else if (side === 'key' || !schedules.key?.suspended) counts.suspended++;
    }
  }
  await replaceCards(tx, rows);
  // A session under way may be about to ask a card that is now set aside.
  if (setsOldCardAside) await deleteSessions(tx, { learnerId, dictionaryId });
  return counts;
}

/** The parts of a dictionary's backup, with its owner's progress. */
export async function backUpDictionary(
  context: Context,
  dictionary: Dictionary,
  partBytes: number,
): Promise<AsyncGenerator<Buffer>> {
  const { db } = context;
  const { today } = await studyDayOf(db, context, dictionary.owner_id);
  return writeBackup(
    entryPagesWithProgress(db, dictionary),
    await streakDays(db, dictionary.owner_id, today),
    partBytes,
  );
}

async function* entryPagesWithProgress(db: Reader, dictionary: Dictionary): AsyncGenerator<BackedUpEntry[]> {
  const { id: dictionaryId, owner_id: learnerId } = dictionary;
  for await (const page of entryPages(db, dictionary)) {
    const ids = page.map(({ id }) => id);
    const rows = await cardsOfEntries(db, learnerId, ids);
    const cards = new Map(rows.map((card) => [card.side + card.entry_id, scheduleIn(card)]));
    const answers = await answersByEntry(db, { learnerId, dictionaryId }, ids);
    yield page.map((entry) => ({
      ...entry,
      cards: pairSchedules(cards.get(`key${entry.id}`), cards.get(`value${entry.id}`)),
      answers: answers.get(entry.id)?.slice(-ENTRY_ANSWER_LIMIT),
    }));
  }
}

// A backup's answers

/** The oldest first, without those that were taken back. It takes one batch of ids at most. */
async function answersByEntry(
  db: Reader,
  { learnerId, dictionaryId }: StudiedList,
  ids: readonly string[],
): Promise<Map<string, SavedAnswer[]>> {
  const byEntry = new Map<string, SavedAnswer[]>();
  if (ids.length === 0) return byEntry;
  const rows = await db
    .selectFrom('reviews')
    .select(['entry_id', 'at', 'day', 'side', 'mode', 'grade', 'known', 'overruled'])
    .where((is) => is.and({ learner_id: learnerId, dictionary_id: dictionaryId, undone: 0 }))
    .where('entry_id', 'in', ids)
    .orderBy('entry_id')
    .orderBy('id')
    .execute();
  for (const { entry_id, known, overruled, ...answer } of rows.toSorted((a, b) => a.at - b.at)) {
    const answers = byEntry.get(entry_id) ?? [];
    answers.push({ ...answer, known: known === 1, overruled: overruled === 1 });
    byEntry.set(entry_id, answers);
  }
  return byEntry;
}

async function countAnswers(db: Reader, learnerId: string): Promise<number> {
  const theirs = db.selectFrom('reviews').where('learner_id', '=', learnerId);
  return (await theirs.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count;
}

const RESTORED = { undone: 0, is_open: 0, before: null };

/** Adds the answers that the member does not have yet, and counts them. A card and a time identify an answer. */
async function restoreAnswers(tx: Transaction, learnerId: string, studied: StudiedEntries): Promise<number> {
  const { dictionaryId, entries } = studied;
  const oldIds = entries.flatMap(({ id, isNew, answers }) => (isNew || answers.length === 0 ? [] : id));
  const stored = await answersByEntry(tx, { learnerId, dictionaryId }, oldIds);
  const rows = entries.flatMap(({ id, answers }) => {
    const there = new Set(stored.get(id)?.map(({ side, at }) => side + at));
    const word = { learner_id: learnerId, dictionary_id: dictionaryId, entry_id: id };
    return answers
      .filter(({ side, at }) => !there.has(side + at))
      .map((answer): ReviewRow => {
        const flags = { known: Number(answer.known), overruled: Number(answer.overruled) };
        return { ...word, ...answer, ...flags, ...RESTORED, id: newId() };
      });
  });
  // If its word went long ago, the same answer is still there without a word, for the streak. This one replaces it.
  const wordless = tx.deleteFrom('reviews').where((is) => is.and({ learner_id: learnerId, dictionary_id: '' }));
  await inBatches(rows, async (batch) => {
    const [days, times] = [batch.map(({ day }) => day), batch.map(({ at }) => at)];
    await wordless
      .where('day', 'in', [...new Set(days)])
      .where('at', 'in', times)
      .execute();
    await insertRows(tx, 'reviews', batch);
  });
  return rows.length;
}

/** A day on which the member only studied other lists gets one answer without a word, which only the streak counts. */
async function restoreStreak(tx: Transaction, learnerId: string, streak: readonly string[]): Promise<void> {
  if (streak.length === 0) return;
  const known = await studyDays(tx, learnerId);
  const word = { learner_id: learnerId, dictionary_id: '', entry_id: '' };
  const answer = { side: 'key', mode: 'cards', grade: 'good', known: 0, overruled: 0, ...RESTORED } as const;
  const missing = [...new Set(streak)].filter((day) => !known.has(day));
  await insertRows(
    tx,
    'reviews',
    missing.map((day) => ({ ...word, ...answer, id: newId(), day, at: Date.parse(day) })),
  );
}

// Copying a list

type CopyResult = { readonly kind: 'copied'; readonly dictionary: Dictionary } | NoList | NoRoom | DictionaryRefusal;

interface CopyNames {
  readonly of: (list: Dictionary) => string;
  /** For the member's first dictionary, which needs a name once there are two. */
  readonly first: string;
}

/** Gives the member their own copy of a list, with their progress on it, and opens it. */
export async function copyList(context: Context, visitor: Visitor, id: string, names: CopyNames): Promise<CopyResult> {
  const { db, write, now } = context;
  const { memberId } = visitor;
  const authorId = (await findReadableList(db, visitor, id))?.dictionary.owner_id;
  if (authorId === undefined) return { kind: 'noList' };
  const locks: Lock[] = [`member:${memberId}`, `learner:${memberId}`, { shared: `member:${authorId}` }];
  return write<CopyResult>(locks, async (tx) => {
    const source = (await findReadableList(tx, visitor, id))?.dictionary;
    if (!source) return { kind: 'noList' };
    const dictionaries = await loadDictionaries(tx, memberId);
    const [open] = dictionaries;
    const first = open.name === null && {
      ...open,
      id: open.id === FIRST_DICTIONARY ? newId() : open.id,
      name: names.first,
    };
    const others = first ? [first] : dictionaries;
    const blank = markOpen(dictionaries, blankDictionary(newId(), memberId));
    const empty = { ...blank, power: Math.max(blank.power, source.power), name: freeName(others, names.of(source)) };
    const growth = { entries: source.size, characters: source.characters };
    const refusal = dictionaryRefusal(others, empty) ?? checkRoom(dictionaries, empty, growth);
    if (refusal) return refusal;
    if (first) await saveDictionary(tx, first);
    await saveDictionary(tx, empty);
    return { kind: 'copied', dictionary: await copyEntries(tx, now, source, empty) };
  });
}

async function copyEntries(tx: Transaction, now: number, source: Dictionary, empty: Dictionary): Promise<Dictionary> {
  let dictionary = empty;
  for await (const page of entryPages(tx, source)) {
    const newIds = new Map(page.map(({ id }) => [id, newId()]));
    const edits = (await reindexEntries(page)).map(({ id, slot: _slot, revision: _revision, ...after }) => ({
      id: newIds.get(id),
      after,
    }));
    ({ dictionary } = await applyEdits(tx, now, dictionary, edits, false));
    const cards = await cardsOfEntries(tx, empty.owner_id, [...newIds.keys()]);
    await replaceCards(
      tx,
      cards.map((card) => ({ ...card, dictionary_id: empty.id, entry_id: newIds.get(card.entry_id) ?? card.entry_id })),
    );
  }
  return dictionary;
}
