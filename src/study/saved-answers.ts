// The answers in a backup, which /dico progres needs beside the cards: reading them out, and putting them back.
// Anyone can write a backup by hand, so what goes back in is bounded in number and in time.

import { sql } from 'kysely';
import { inBatches, inPages, insertRows, newId } from '../core/db/queries.ts';
import type { Reader, TimedTransaction } from '../core/db/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import type { SavedAnswer } from '../dictionary/files/reading.ts';
import type { StudiedEntries } from '../dictionary/import.ts';
import { ENTRY_ANSWER_LIMIT, MEMBER_ANSWER_LIMIT } from '../dictionary/limits.ts';
import type { ReviewRow } from './answers.ts';
import type { StudiedList } from './cards.ts';
import { studyDays } from './progress.ts';

/** Small rows, so more than BATCH_SIZE of them are read in a millisecond or two. */
const ROWS_PER_PAGE = 2000;
/** Nobody gave an answer in Besace before this day. */
const FIRST_DAY = '2020-01-01';

const ANSWER_COLUMNS = [
  'entry_id',
  'id',
  'at',
  'day',
  'side',
  'mode',
  'grade',
  'known',
  'overruled',
  'undone',
] as const;
type StoredAnswer = Pick<ReviewRow, (typeof ANSWER_COLUMNS)[number]>;

/** The learner's answers on one batch of entries, by entry, including those that they took back. */
async function loadAnswers(
  db: Reader,
  { learnerId, dictionaryId }: StudiedList,
  ids: readonly string[],
): Promise<Map<string, StoredAnswer[]>> {
  const byEntry = new Map(ids.map((id): [string, StoredAnswer[]] => [id, []]));
  const page = db
    .selectFrom('reviews')
    .select(ANSWER_COLUMNS)
    .where((is) => is.and({ learner_id: learnerId, dictionary_id: dictionaryId }))
    .orderBy('entry_id')
    .orderBy('id')
    .limit(ROWS_PER_PAGE);
  const pages = inPages<StoredAnswer>(async (last) => {
    const left = ids.filter((id) => id === last?.entry_id || byEntry.get(id)?.length === 0);
    const isLater = sql<boolean>`(entry_id <> ${last?.entry_id ?? ''} or id > ${last?.id ?? ''})`;
    return left.length > 0 ? page.where('entry_id', 'in', left).where(isLater).execute() : [];
  });
  for await (const rows of pages) for (const row of rows) byEntry.get(row.entry_id)?.push(row);
  return byEntry;
}

/** Each entry's latest answers, the oldest first. An entry that has none is left out. */
export async function answersToBackUp(
  db: Reader,
  studied: StudiedList,
  ids: readonly string[],
): Promise<Map<string, SavedAnswer[]>> {
  const saved = new Map<string, SavedAnswer[]>();
  for (const [id, rows] of await loadAnswers(db, studied, ids)) {
    const latest = rows
      .filter(({ undone }) => !undone)
      .toSorted((a, b) => a.at - b.at)
      .slice(-ENTRY_ANSWER_LIMIT);
    const answers = latest.map(({ at, day, side, mode, grade, known, overruled }) => ({
      at,
      day,
      side,
      mode,
      grade,
      known: known === 1,
      overruled: overruled === 1,
    }));
    if (answers.length > 0) saved.set(id, answers);
  }
  return saved;
}

// Restoring

export async function hasRoomForAnswers(db: Reader, learnerId: string, coming: number): Promise<boolean> {
  if (coming === 0) return true;
  const theirs = db.selectFrom('reviews').where('learner_id', '=', learnerId);
  const { count } = await theirs.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  return count + coming <= MEMBER_ANSWER_LIMIT;
}

/** A day's margin allows for time zones, and for another host's clock. */
function possibleBy(now: number): (answer: Pick<SavedAnswer, 'at' | 'day'>) => boolean {
  const lastDay = isoDate(now + DAY_MS).slice(0, FIRST_DAY.length);
  return ({ at, day }) => at <= now + DAY_MS && day >= FIRST_DAY && day <= lastDay;
}

const RESTORED = { undone: 0, is_open: 0, before: null };

/** Adds the answers that the member does not have yet, and counts them. A card and a time identify an answer. */
export async function restoreAnswers(
  { tx, now }: TimedTransaction,
  learnerId: string,
  studied: StudiedEntries,
): Promise<number> {
  const { dictionaryId, entries } = studied;
  const oldIds = entries.flatMap(({ id, isNew, answers }) => (isNew || answers.length === 0 ? [] : id));
  const stored = await loadAnswers(tx, { learnerId, dictionaryId }, oldIds);
  const isPossible = possibleBy(now);
  const missing = entries.flatMap(({ id, answers }) => {
    const theirs = stored.get(id) ?? [];
    const there = new Set(theirs.map(({ side, at }) => side + at));
    const added = answers.filter((answer) => isPossible(answer) && !there.has(answer.side + answer.at));
    return added.slice(0, Math.max(0, ENTRY_ANSWER_LIMIT - theirs.length)).map((answer) => ({ id, answer }));
  });
  // If its word went long ago, the same answer is still there without a word, for the streak. This one replaces it.
  const wordless = tx.deleteFrom('reviews').where((is) => is.and({ learner_id: learnerId, dictionary_id: '' }));
  await inBatches(missing, async (batch) => {
    const rows = batch.map(({ id, answer }): ReviewRow => {
      const flags = { known: Number(answer.known), overruled: Number(answer.overruled), ...RESTORED };
      return { learner_id: learnerId, dictionary_id: dictionaryId, entry_id: id, id: newId(), ...answer, ...flags };
    });
    const [days, times] = [new Set(rows.map(({ day }) => day)), rows.map(({ at }) => at)];
    await wordless
      .where('day', 'in', [...days])
      .where('at', 'in', times)
      .execute();
    await insertRows(tx, 'reviews', rows);
  });
  return missing.length;
}

/** A day on which the member only studied other lists gets one answer without a word, which only the streak counts. */
export async function restoreStreak(
  { tx, now }: TimedTransaction,
  learnerId: string,
  streak: readonly string[],
): Promise<void> {
  if (streak.length === 0) return;
  const known = await studyDays(tx, learnerId);
  const word = { learner_id: learnerId, dictionary_id: '', entry_id: '' };
  const answer = { side: 'key', mode: 'cards', grade: 'good', known: 0, overruled: 0, ...RESTORED } as const;
  const missing = [...new Set(streak)].filter((day) => !known.has(day)).map((day) => ({ day, at: Date.parse(day) }));
  const rows = missing.filter(possibleBy(now)).map((when) => ({ ...word, ...answer, ...when, id: newId() }));
  await insertRows(tx, 'reviews', rows);
}
