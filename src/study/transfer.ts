// Copies a learner's progress along with the entries, when importing, aligning, making a backup or copying a list.

import { sql } from 'kysely';
import { State } from 'ts-fsrs';
import { inBatches, insertRows, newId } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Transaction } from '../core/db/store.ts';
import type { Correction } from '../dictionary/align.ts';
import { allChaptersOf } from '../dictionary/chapters.ts';
import { dictionaryRefusal, markOpen, type DictionaryRefusal } from '../dictionary/dictionaries.ts';
import { applyEdits, reindexEntries } from '../dictionary/entries.ts';
import { writeBackup, type BackedUpEntry } from '../dictionary/files/backup.ts';
import type { PackedEntries } from '../dictionary/files/reading.ts';
import { LAST_DATE, pairSchedules } from '../dictionary/files/schedules.ts';
import type { CardCounts, ProgressImport, StudiedEntries } from '../dictionary/import.ts';
import {
  blankDictionary,
  checkRoom,
  FIRST_DICTIONARY,
  freeName,
  powerFor,
  type Dictionary,
  type NoRoom,
} from '../dictionary/rules.ts';
import { entryPages, loadDictionaries, saveDictionary } from '../dictionary/store.ts';
import { findReadableList } from '../lists/service.ts';
import type { NoList, Visitor } from '../lists/store.ts';
import { cardMemorySchema, DIRECTIONS, FLASHCARD_KEY, scheduleIn, type FlashcardRow } from './cards.ts';
import { studyDayOf } from './learners.ts';
import { streakDays } from './progress.ts';
import { answersToBackUp, hasRoomForAnswers, restoreAnswers, restoreStreak } from './saved-answers.ts';
import { deleteSessions } from './session-state.ts';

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
export async function progressImport(
  { db, now }: Context,
  learnerId: string,
  backup?: PackedEntries,
): Promise<ProgressImport> {
  const { answerCount = 0, streak = [] } = backup ?? {};
  const hasRoom = await hasRoomForAnswers(db, learnerId, answerCount + streak.length);
  return {
    scope: `learner:${learnerId}`,
    async store(tx, studied) {
      const { counts, taken } = await importCards(tx, learnerId, studied);
      // Where the member's own progress stays, so do their figures: the file may be someone else's.
      const entries = studied.entries.map((entry) => ({
        ...entry,
        answers: entry.answers.filter(({ side }) => taken.has(side + entry.id)),
      }));
      if (!hasRoom) return { ...counts, answers: 0, answersLeftOut: entries.flatMap(({ answers }) => answers).length };
      const answers = await restoreAnswers({ tx, now }, learnerId, { ...studied, entries });
      return { ...counts, answers, answersLeftOut: 0 };
    },
    finish: (tx) => restoreStreak({ tx, now }, learnerId, hasRoom ? streak : []),
  };
}

function isWaiting(card: FlashcardRow): boolean {
  return card.suspended === 0 && card.due === LAST_DATE && scheduleIn(card).memory?.state === State.New;
}

/** `taken` has the side and the entry's id of each card that is now as the file has it. */
async function importCards(
  tx: Transaction,
  learnerId: string,
  studied: StudiedEntries,
): Promise<{ counts: CardCounts; taken: Set<string> }> {
  const { dictionaryId, entries, replace, sparesSince = Infinity } = studied;
  const oldIds = entries.flatMap(({ id, isNew }) => (isNew ? [] : id));
  const stored = new Map(
    (await cardsOfEntries(tx, learnerId, oldIds)).map((card) => [card.side + card.entry_id, card]),
  );
  const owner = { learner_id: learnerId, dictionary_id: dictionaryId };
  const rows: FlashcardRow[] = [];
  const counts = { scheduled: 0, suspended: 0, kept: 0, lasting: 0 };
  const taken = new Set<string>();
  let setsOldCardAside = false;
  for (const { id, isNew, wasTheirs, schedules } of entries) {
    for (const side of DIRECTIONS) {
      const schedule = schedules[side];
      if (!schedule) continue;
      const memory = JSON.stringify(schedule.memory ? cardMemorySchema.parse(schedule.memory) : null);
      const suspended = Number(schedule.suspended);
      const found = stored.get(side + id);
      const row = { ...owner, entry_id: id, side, due: schedule.memory?.due ?? 0, first_day: '', memory, suspended };
      // A reversed card that was never answered is no progress: it replaces none, and gives way to any.
      if (isWaiting(row)) {
        if (!found) rows.push(row);
        if (!found && wasTheirs) counts.lasting++;
        continue;
      }
      const before = found && !isWaiting(found) ? found : undefined;
      if (before?.memory !== memory || before.suspended !== suspended) {
        const isKept = before
          ? !replace || (scheduleIn(before).memory?.last_review ?? 0) >= sparesSince
          : !replace && wasTheirs && schedule.suspended;
        if (isKept) {
          counts.kept++;
          continue;
        }
        rows.push(row);
        if (wasTheirs || before) counts.lasting++;
        setsOldCardAside ||= schedule.suspended && !isNew;
      }
      taken.add(side + id);
      // An entry that is set aside both ways counts once.
      if (!schedule.suspended) counts.scheduled++;
      else if (side === 'key' || !schedules.key?.suspended) counts.suspended++;
    }
  }
  await replaceCards(tx, rows);
  // A session under way may be about to ask a card that is now set aside.
  if (setsOldCardAside) await deleteSessions(tx, { learnerId, dictionaryId });
  return { counts, taken };
}

/** The parts of a dictionary's backup, with its owner's progress. */
export async function backUpDictionary(
  context: Context,
  dictionary: Dictionary,
  partBytes: number,
): Promise<AsyncGenerator<Buffer>> {
  const { db } = context;
  const { today } = await studyDayOf(db, context, dictionary.owner_id);
  const streak = await streakDays(db, dictionary.owner_id, today);
  const chapters = await allChaptersOf(db, dictionary);
  return writeBackup(entryPagesWithProgress(db, dictionary), { streak, chapters }, partBytes);
}

async function* entryPagesWithProgress(db: Reader, dictionary: Dictionary): AsyncGenerator<BackedUpEntry[]> {
  const { id: dictionaryId, owner_id: learnerId } = dictionary;
  for await (const page of entryPages(db, dictionary)) {
    const ids = page.map(({ id }) => id);
    const rows = await cardsOfEntries(db, learnerId, ids);
    const cards = new Map(rows.map((card) => [card.side + card.entry_id, scheduleIn(card)]));
    const answers = await answersToBackUp(db, { learnerId, dictionaryId }, ids);
    yield page.map((entry) => ({
      ...entry,
      cards: pairSchedules(cards.get(`key${entry.id}`), cards.get(`value${entry.id}`)),
      answers: answers.get(entry.id),
    }));
  }
}

// Aligning on a file

/** Whoever has met a word only under its corrected key keeps that progress. The others keep what they had. */
export async function carryProgress(tx: Transaction, { former, fresh }: Correction): Promise<void> {
  await sql`insert into word_results (learner_id, dictionary_id, entry_id, settled_until, passed, open_day, open_passed, open_misses)
    select learner_id, dictionary_id, ${former.id}, settled_until, passed, open_day, open_passed, open_misses from word_results
    where (learner_id, dictionary_id, entry_id) in (select learner_id, dictionary_id, entry_id from flashcards where entry_id = ${fresh.id})
    on conflict do nothing`.execute(tx);
  await sql`insert into flashcards (learner_id, dictionary_id, entry_id, side, due, first_day, memory, suspended)
    select learner_id, dictionary_id, ${former.id}, side, due, '', memory, suspended from flashcards where entry_id = ${fresh.id}
    on conflict do nothing`.execute(tx);
}

// Copying a list

type CopyResult =
  | { readonly kind: 'copied'; readonly dictionary: Dictionary; readonly followsOriginal: boolean }
  | NoList
  | NoRoom
  | DictionaryRefusal;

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
    const list = await findReadableList(tx, visitor, id);
    if (!list) return { kind: 'noList' };
    const source = list.dictionary;
    const dictionaries = await loadDictionaries(tx, memberId);
    const [open] = dictionaries;
    const first = open.name === null && {
      ...open,
      id: open.id === FIRST_DICTIONARY ? newId() : open.id,
      name: names.first,
    };
    const others = first ? [first] : dictionaries;
    const blank = markOpen(dictionaries, blankDictionary(newId(), memberId));
    const empty = {
      ...blank,
      power: Math.max(blank.power, powerFor(source.size)),
      name: freeName(others, names.of(source)),
    };
    const growth = { entries: source.size, characters: source.characters };
    const refusal = dictionaryRefusal(others, empty) ?? checkRoom(dictionaries, empty, growth);
    if (refusal) return refusal;
    if (first) await saveDictionary(tx, first);
    await saveDictionary(tx, empty);
    const dictionary = await copyEntries(tx, now, source, empty);
    return { kind: 'copied', dictionary, followsOriginal: list.following !== undefined };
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
    // A word that was started today already counts towards the day's limit, in the original.
    const copied = { dictionary_id: empty.id, first_day: '' };
    await replaceCards(
      tx,
      cards.map((card) => ({ ...card, ...copied, entry_id: newIds.get(card.entry_id) ?? card.entry_id })),
    );
  }
  return dictionary;
}
