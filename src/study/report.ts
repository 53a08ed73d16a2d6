// An author's report on their followers, for /dico suivi. It adds up the rows that results.ts keeps, a few followers at
// a time so that others get a turn in between. It never reads the cards, which also reflect what was studied in private.

import { sql } from 'kysely';
import { BATCH_SIZE, inPages, nextTurn } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import { daysAfter } from '../core/time.ts';
import { NO_CHAPTER, type Chapter } from '../dictionary/chapters.ts';
import type { Dictionary } from '../dictionary/rules.ts';
import { entriesById } from '../dictionary/store.ts';
import { tableOfContents } from '../lists/contents.ts';
import { findPublished } from '../lists/store.ts';
import { HARDEST_WORDS, type MissedWord } from './progress.ts';
import { sumScores, type Score } from './results.ts';

/** A follower who has neither followed nor answered for this long is only counted. */
export const IDLE_DAYS = 90;
/** About how many results one query reads. */
const RESULTS_AT_ONCE = 8000;

/** Misses tell someone who has learnt the words from someone who guessed at the choices day after day. */
type Tally = Score & { misses: number };

export function addTallies(tallies: readonly Tally[]): Tally {
  return { ...sumScores(tallies), misses: tallies.reduce((sum, { misses }) => sum + misses, 0) };
}

/** The figures are those of the chapter asked for, or else of the whole list. */
interface FollowerLine extends Tally {
  readonly name: string;
  /** Of their last answer, anywhere in the list. Empty if they have given none. */
  readonly lastDay: string;
  /** By chapter id, or NO_CHAPTER. */
  readonly scores: ReadonlyMap<string, Tally>;
}

export interface FollowerReport {
  /** Private followers count here, and appear nowhere else. */
  readonly count: number;
  readonly idle: number;
  /** Those who have passed the fewest words come first. */
  readonly followers: readonly FollowerLine[];
  readonly chapters: readonly Chapter[];
  readonly mostMissed: readonly MissedWord[];
}

const byName = new Intl.Collator('fr').compare;

/** Undefined unless the dictionary is published in that server. */
export async function followerReportOf(
  { db, now, calendar }: Context,
  dictionary: Dictionary,
  serverId: string,
  chapterId?: string,
): Promise<FollowerReport | undefined> {
  const publication = { dictionary_id: dictionary.id, realm_id: serverId };
  if (!(await findPublished(db, publication))) return undefined;
  const all = await db
    .selectFrom('follows')
    .select(['learner_id as id', 'name', 'at'])
    .where((is) => is.and({ ...publication, stopped_at: null }))
    .execute();
  const open = all.flatMap(({ name, ...follow }) => (name === null ? [] : { name, ...follow }));
  const words = await loadWords(db, dictionary);
  const idleUntil = daysAfter(calendar.dayOf(now), -IDLE_DAYS);

  const followers: FollowerLine[] = [];
  for await (const [{ name, at }, { lastDay, results }] of withResults(db, dictionary, open)) {
    if (lastDay <= idleUntil && calendar.dayOf(at) <= idleUntil) continue;
    const scores = addUp(results, words);
    const shown = [...scores].flatMap(([id, score]) => ((chapterId ?? id) === id ? score : []));
    followers.push({ name, lastDay, scores, ...addTallies(shown) });
  }
  return {
    count: all.length,
    idle: open.length - followers.length,
    followers: followers.sort((a, b) => a.passed - b.passed || byName(a.name, b.name)),
    chapters: await tableOfContents(db, dictionary),
    mostMissed: await mostMissed(
      db,
      dictionary,
      [...words.values()].filter((word) => (chapterId ?? word.chapterId) === word.chapterId),
    ),
  };
}

/** An entry, and how often the followers read so far have missed it. */
interface Word {
  readonly id: string;
  readonly slot: number;
  readonly chapterId: string;
  misses: number;
}

async function loadWords(db: Reader, { id }: Dictionary): Promise<Map<string, Word>> {
  const page = db
    .selectFrom('entries')
    .select(['id', 'slot', sql<string>`coalesce(chapter_id, ${NO_CHAPTER})`.as('chapterId'), sql.lit(0).as('misses')])
    .where('dictionary_id', '=', id)
    .orderBy('slot')
    .limit(BATCH_SIZE);
  const words = new Map<string, Word>();
  for await (const rows of inPages<Word>((last) => page.where('slot', '>', last?.slot ?? -1).execute()))
    for (const word of rows) words.set(word.id, word);
  return words;
}

/** `results` has three fields for each word, all parted by spaces: its id, 1 if it is passed, and its misses. */
type PackedResults = Readonly<Record<'lastDay' | 'results', string>>;

/** Fetches one text for each follower, since a row for each word would make hundreds of thousands of objects. */
async function* withResults<Follower extends { readonly id: string }>(
  db: Reader,
  dictionary: Dictionary,
  followers: readonly Follower[],
): AsyncGenerator<[Follower, PackedResults]> {
  const query = db
    .selectFrom('word_results')
    .select(({ fn }) => [
      'learner_id',
      fn.max('open_day').as('lastDay'),
      sql<string>`string_agg(entry_id || ' ' || open_passed || ' ' || open_misses, ' ')`.as('results'),
    ])
    .where('dictionary_id', '=', dictionary.id)
    .where('open_day', '<>', '')
    .groupBy('learner_id');
  const atOnce = Math.min(BATCH_SIZE, Math.ceil(RESULTS_AT_ONCE / (dictionary.size + 1)));
  for (let start = 0; start < followers.length; start += atOnce) {
    await nextTurn();
    const batch = followers.slice(start, start + atOnce);
    const rows = await query
      .where(
        'learner_id',
        'in',
        batch.map(({ id }) => id),
      )
      .execute();
    for (const follower of batch)
      yield [follower, rows.find(({ learner_id }) => learner_id === follower.id) ?? { lastDay: '', results: '' }];
  }
}

/** Scores one follower by chapter, and adds their misses to the words. A result whose entry has gone is left out. */
function addUp(results: string, words: ReadonlyMap<string, Word>): Map<string, Tally> {
  const scores = new Map<string, Tally>();
  const fields = results.split(' ');
  for (let at = 0; at < fields.length; at += 3) {
    const word = words.get(fields[at] ?? '');
    if (!word) continue;
    const score = scores.get(word.chapterId) ?? { seen: 0, passed: 0, misses: 0 };
    score.seen++;
    score.passed += Number(fields[at + 1]);
    score.misses += Number(fields[at + 2]);
    word.misses += Number(fields[at + 2]);
    scores.set(word.chapterId, score);
  }
  return scores;
}

async function mostMissed(db: Reader, dictionary: Dictionary, words: readonly Word[]): Promise<MissedWord[]> {
  const ranked = words
    .filter(({ misses }) => misses > 0)
    .sort((a, b) => b.misses - a.misses || a.slot - b.slot)
    .slice(0, HARDEST_WORDS);
  const entries = await entriesById(
    db,
    dictionary,
    ranked.map(({ id }) => id),
  );
  return ranked.flatMap(({ id, misses }) => entries.flatMap((entry) => (entry.id === id ? { ...entry, misses } : [])));
}
