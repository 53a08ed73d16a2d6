// Which words a follower has passed (« réussi »): their first answer that the bot judged, on the last day that it
// judged one, was right. Each answer updates one row for its word, so a report never has to read the review log.
// report.ts adds the rows up for a list's author. The end of this file counts any learner's first answers of today.

import { sql, type RawBuilder } from 'kysely';
import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { daysAfter } from '../core/time.ts';
import { NO_CHAPTER } from '../dictionary/chapters.ts';
import { entriesOf } from '../dictionary/store.ts';
import type { Following, List } from '../lists/store.ts';
import type { StudyDay } from './learners.ts';

/** The `open_` columns know only the answers given while following openly. They are all that the author sees. */
export interface WordResultRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  /** The end of the study day on which `passed` was decided, or 0. Changing one's time zone does not bring it closer. */
  settled_until: number;
  passed: number;
  /** The day of the last answer, in any mode. Empty if there is none. */
  open_day: string;
  open_passed: number;
  open_misses: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    word_results: WordResultRow;
  }
}

export const WORD_KEY = ['learner_id', 'dictionary_id', 'entry_id'] as const;
export type WordKey = Pick<WordResultRow, (typeof WORD_KEY)[number]>;

// Recording

const selectResult = prepared((db: Reader, word: WordKey) =>
  db
    .selectFrom('word_results')
    .selectAll()
    .where((is) => is.and(word)),
);

const upsertResult = prepared((tx: Transaction, { learner_id, dictionary_id, entry_id, ...changing }: WordResultRow) =>
  tx
    .insertInto('word_results')
    .values({ learner_id, dictionary_id, entry_id, ...changing })
    .onConflict((conflict) => conflict.columns(WORD_KEY).doUpdateSet(changing)),
);

const UNANSWERED = { settled_until: 0, passed: 0, open_day: '', open_passed: 0, open_misses: 0 };

interface GivenAnswer {
  readonly at: number;
  readonly isOpen: boolean;
  readonly isMiss: boolean;
  /** Absent if the learner graded themselves, or had just been shown the answer. */
  readonly isRight?: boolean;
}

export async function recordResult(tx: Transaction, day: StudyDay, word: WordKey, answer: GivenAnswer): Promise<void> {
  const [before = { ...word, ...UNANSWERED }] = (await selectResult(tx, word)).rows;
  const { at, isOpen, isMiss, isRight } = answer;
  const decides = isRight !== undefined && at >= before.settled_until;
  await upsertResult(tx, {
    ...word,
    settled_until: decides ? day.endsAt : before.settled_until,
    passed: decides ? Number(isRight) : before.passed,
    open_day: isOpen ? day.today : before.open_day,
    open_passed: isOpen && decides ? Number(isRight) : before.open_passed,
    open_misses: before.open_misses + Number(isOpen && isMiss),
  });
}

/** For « À revoir », pressed by mistake. A miss that the bot judged is never taken back. */
export async function takeBackMiss(tx: Transaction, word: WordKey): Promise<void> {
  await tx
    .updateTable('word_results')
    .set({ open_misses: sql`open_misses - 1` })
    .where((is) => is.and(word))
    .execute();
}

// A follower's own figures. An open follower reads the same ones as the author.

function hasResult(learnerId: string, condition: RawBuilder<unknown>): RawBuilder<boolean> {
  return sql`exists (select 1 from word_results
    where learner_id = ${learnerId} and word_results.dictionary_id = entries.dictionary_id and entry_id = entries.id and ${condition})`;
}

/** For a query on `entries`. */
export function isPassed(learnerId: string, following?: Following): RawBuilder<boolean> {
  return hasResult(learnerId, following === 'open' ? sql`open_passed = 1` : sql`passed = 1`);
}

export type Score = Record<'seen' | 'passed', number>;

export function sumScores(scores: Iterable<Score>): Score {
  const sum = { seen: 0, passed: 0 };
  for (const { seen, passed } of scores) {
    sum.seen += seen;
    sum.passed += passed;
  }
  return sum;
}

/** By chapter id, or NO_CHAPTER. */
export async function scoresOf(
  db: Reader,
  learnerId: string,
  { dictionary, following }: List,
): Promise<Map<string, Score>> {
  const rows = await entriesOf(db, dictionary)
    .clearSelect()
    .select(({ fn }) => [
      'chapter_id',
      fn.countAll<number>().as('seen'),
      fn.countAll<number>().filterWhere(isPassed(learnerId, following)).as('passed'),
    ])
    .where(hasResult(learnerId, following === 'open' ? sql`open_day <> ''` : sql`true`))
    .groupBy('chapter_id')
    .execute();
  return new Map(rows.map(({ chapter_id, seen, passed }) => [chapter_id ?? NO_CHAPTER, { seen, passed }]));
}

// The day's words

/**
 * How many words the bot judged right at their first answer today, on any list. Two lists that have the same word and
 * translation share it. The day is the host's, as for gold, and an answer that was rolled back is still the first.
 */
export async function countWordsRightToday({ db, now, calendar }: Context, learnerId: string): Promise<number> {
  const today = calendar.dayOf(now);
  const place = sql<number>`row_number() over (partition by coalesce(folded_key, entry_id), folded_value order by "at", reviews.id)`;
  const answers = db
    .selectFrom('reviews')
    .leftJoin('entries', (join) =>
      join.onRef('entries.dictionary_id', '=', 'reviews.dictionary_id').onRef('entries.id', '=', 'entry_id'),
    )
    .select(['mode', 'grade', 'overruled', place.as('place')])
    .where('learner_id', '=', learnerId)
    // The index is on the learner's own day, which their time zone and its late start can put two days from the host's.
    .where((is) => is.between('day', daysAfter(today, -2), daysAfter(today, 2)))
    .where((is) => is.between('at', calendar.startOf(today), now));
  const { words } = await db
    .selectFrom(answers.as('answers'))
    .select(({ fn }) => fn.countAll<number>().as('words'))
    .where((is) => is.and({ place: 1, grade: 'good', overruled: 0 }))
    .where('mode', '<>', 'cards')
    .executeTakeFirstOrThrow();
  return words;
}
