// What a question needs from the rest of its list: the other right answers, three plausible wrong choices, and the
// entries that a typed slip could be confused with. Study sessions and quizzes both use it.

import { sql, type Compilable, type SelectQueryBuilder } from 'kysely';
import { prepared } from '../core/db/queries.ts';
import type { Reader, Schema } from '../core/db/store.ts';
import { clip, foldCase, foldForSearch } from '../core/text.ts';
import { hidingId, isShownIn } from '../dictionary/chapters.ts';
import type { Entry, Readable, StoredEntry } from '../dictionary/rules.ts';
import { OTHER_SIDE, type Direction } from './cards.ts';
import { judge, type Judgement } from './judge.ts';
import { formsOf, meaningsOf, splitsOf } from './notation.ts';
import { normalize, spellingsOf, splitArticle, startsAsEnglish, withoutSpaces, withToneMarks } from './spelling.ts';

export const CHOICE_COUNT = 4;
/** A longer choice is cut. */
export const CHOICE_LENGTH_LIMIT = 300;
const SYNONYMS_LIMIT = 50;
const CANDIDATES_LIMIT = 64;

/** A list, and the side of it that is shown. Even for a question on one chapter, the whole list is searched. */
interface AskedList {
  readonly dictionary: Readable;
  readonly side: Direction;
  /** The chapter being asked. Of the hidden ones, it alone is searched. */
  readonly chapterId: string;
}

export interface AskedEntry extends AskedList {
  readonly entry: StoredEntry;
}

/** An entry's key and value, as the side that is shown and the side that is expected. */
interface Pair {
  readonly prompt: string;
  readonly answer: string;
  readonly slot: number;
}

/** The same as plain values, which a prepared query needs. */
type Searched = Record<'dictionaryId' | 'hiding' | 'chapterId', string>;

function searchedIn({ dictionary, chapterId }: AskedList): Searched {
  return { dictionaryId: dictionary.id, hiding: hidingId(dictionary), chapterId };
}

function entriesIn(
  db: Reader,
  { dictionaryId, hiding, chapterId }: Searched,
): SelectQueryBuilder<Schema, 'entries', object> {
  return db
    .selectFrom('entries')
    .where('dictionary_id', '=', dictionaryId)
    .where(isShownIn([hiding], chapterId));
}

function pairsIn(db: Reader, searched: Searched, side: Direction): SelectQueryBuilder<Schema, 'entries', Pair> {
  return entriesIn(db, searched).select([`${side} as prompt`, `${OTHER_SIDE[side]} as answer`, 'slot']);
}

// Right answers

// The index covers only the first 24 characters of a value. The query must repeat that expression to use it.
const selectByValue = prepared((db: Reader, { folded, ...searched }: Searched & { folded: string }) =>
  pairsIn(db, searched, 'value')
    .where(sql<boolean>`substr(folded_value, 1, 24) = substr(${folded}, 1, 24)`)
    .where('folded_value', '=', folded)
    .limit(sql.lit(SYNONYMS_LIMIT)),
);

/** The entry's answer, then the answers of the entries that show the same prompt. */
export async function acceptedAnswers(db: Reader, asked: AskedEntry): Promise<string[]> {
  const { side, entry } = asked;
  // No two entries have the same key.
  if (side === 'key') return [entry.value];
  const { rows } = await selectByValue(db, { ...searchedIn(asked), folded: foldForSearch(entry.value) });
  const synonyms = rows.filter(({ prompt }) => foldCase(prompt) === foldCase(entry.value));
  return [...new Set([entry.key, ...synonyms.map(({ answer }) => answer)])];
}

// Choices

/** How many entries are read on each side of the one that is asked. */
const NEIGHBOURS = 8;
/** Searches through the whole list if the neighbours give too few wrong answers, as when many answers are the same. */
const FURTHER_SEARCHES = 3;
/** What a candidate loses each time that its distance in slots doubles. Lists keep a theme or a language together. */
const DISTANCE_WEIGHT = 0.25;
/** The weight of randomness against resemblance, so that a word does not always get the same three wrong answers. */
const RANDOMNESS_WEIGHT = 0.75;
/** Comparing meanings is slow, so a question reads only this many characters of candidates, then offers what it has. */
const COMPARED_CHARACTERS_LIMIT = 10_000;

type Neighbour = Pick<StoredEntry, 'key' | 'value' | 'slot'>;
type Place = Searched & Pick<StoredEntry, 'slot'>;

/** The entries just before and just after a slot, in its chapter or in the whole list. Each side is one index range. */
function neighboursOf(db: Reader, { slot, ...searched }: Place, scope: 'chapter' | 'list'): Compilable<Neighbour> {
  const list = entriesIn(db, searched).select(['key', 'value', 'slot']);
  const entries = (scope === 'chapter' ? list.where('chapter_id', '=', searched.chapterId) : list).limit(
    sql.lit(NEIGHBOURS),
  );
  return db
    .selectFrom(entries.where('slot', '<', slot).orderBy('slot', 'desc').as('earlier'))
    .selectAll()
    .unionAll(db.selectFrom(entries.where('slot', '>', slot).orderBy('slot').as('later')).selectAll())
    .orderBy('slot');
}

const selectInChapter = prepared((db: Reader, place: Place) => neighboursOf(db, place, 'chapter'));
const selectInList = prepared((db: Reader, place: Place) => neighboursOf(db, place, 'list'));

/** Up to four different choices, and the index of the right one. A list with no wrong answer gives just one choice. */
export async function drawChoices(
  db: Reader,
  asked: AskedEntry,
  random: () => number,
): Promise<{ readonly answers: string[]; readonly right: number }> {
  const { side, entry } = asked;
  const pairOf = (each: Neighbour): Pair => ({
    prompt: each[side],
    answer: each[OTHER_SIDE[side]],
    slot: each.slot,
  });
  const question = pairOf(entry);
  const wrong = new WrongAnswers(question, await acceptedAnswers(db, asked), random);
  for (const select of entry.chapterId ? [selectInChapter, selectInList] : [selectInList]) {
    if (wrong.isDone) break;
    const { rows } = await select(db, { ...searchedIn(asked), slot: entry.slot });
    wrong.pickFrom(rows.map(pairOf));
  }
  for (let search = 0; search < FURTHER_SEARCHES && !wrong.isDone; search++) {
    // This may go through the whole list, so it is only a fallback.
    const candidates = await pairsIn(db, searchedIn(asked), side)
      .where(side, '<>', question.prompt)
      .where(OTHER_SIDE[side], 'not in', [...wrong.seen])
      .orderBy('slot')
      .limit(CANDIDATES_LIMIT)
      .execute();
    if (candidates.length === 0) break;
    wrong.pickFrom(candidates);
  }
  // They are shuffled so that the closest wrong answer does not always come first.
  const answers = sortedBy(wrong.picked, random);
  const right = Math.floor(random() * (answers.length + 1));
  return { answers: answers.toSpliced(right, 0, clipChoice(question.answer)), right };
}

/** Gathers one question's three wrong answers. All must differ once clipped, and none may be right too. */
class WrongAnswers {
  readonly picked: string[] = [];
  /** The answers that need not be read again. */
  readonly seen = new Set<string>();
  readonly #prompt: string;
  readonly #taken: Set<string>;
  readonly #scoreOf: (candidate: Pair) => number;
  readonly #isRight: (candidate: Pair) => boolean;
  #charactersLeft = COMPARED_CHARACTERS_LIMIT;

  constructor(question: Pair, accepted: readonly string[], random: () => number) {
    const distanceTo = distanceFrom(clipChoice(question.answer));
    const [asksTheSame, sharesAForm] = [asksTheSameAs(question.prompt), sharesAFormWith(accepted)];
    this.seen.add(question.answer);
    this.#prompt = question.prompt;
    this.#taken = new Set(accepted.map(clipChoice).map(foldCase));
    this.#scoreOf = ({ answer, slot }) =>
      distanceTo(clipChoice(answer)) +
      DISTANCE_WEIGHT * Math.log2(Math.abs(slot - question.slot)) +
      RANDOMNESS_WEIGHT * random();
    this.#isRight = ({ prompt, answer }) => asksTheSame(prompt) || sharesAForm(answer);
  }

  get isDone(): boolean {
    return this.picked.length === CHOICE_COUNT - 1 || this.#charactersLeft <= 0;
  }

  /** Prefers the answers most like the right one, and nearest to it. */
  pickFrom(candidates: readonly Pair[]): void {
    for (const candidate of sortedBy(candidates, this.#scoreOf)) {
      if (this.isDone) return;
      this.seen.add(candidate.answer);
      const choice = clipChoice(candidate.answer);
      if (candidate.prompt === this.#prompt || this.#taken.has(foldCase(choice))) continue;
      this.#charactersLeft -= candidate.prompt.length + candidate.answer.length;
      if (this.#isRight(candidate)) continue;
      this.#taken.add(foldCase(choice));
      this.picked.push(choice);
    }
  }
}

function clipChoice(answer: string): string {
  return clip(answer, CHOICE_LENGTH_LIMIT);
}

/** Calls `scoreOf` once per item, so the sort stays consistent even if scores are random. */
function sortedBy<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item[] {
  const scored = items.map((item) => ({ item, score: scoreOf(item) }));
  return scored.toSorted((a, b) => a.score - b.score).map(({ item }) => item);
}

function distanceFrom(answer: string): (other: string) => number {
  const clues = cluesIn(answer);
  return (other) =>
    Math.abs(Math.log2(other.length / answer.length)) +
    cluesIn(other).filter((clue, index) => clue !== clues[index]).length / 2;
}

/** Traits, such as an article or a capital, that would let someone rule a choice out without knowing the word. */
function cluesIn(answer: string): unknown[] {
  const start = answer.slice(0, 20).toLowerCase().replace(/['’]/, ' ');
  return [
    splitArticle(start).article !== '',
    startsAsEnglish(start) && start.startsWith('to '),
    /\d/.test(answer),
    /^\p{Lu}/u.test(answer),
    /^\P{L}*\p{sc=Latin}/u.test(answer),
    /[.!?]$/.exec(answer)?.[0],
    answer.split(' ', 4).length,
    /(?:er|ir|re)$/.test(answer),
  ];
}

function sharesAFormWith(answers: readonly string[]): (other: string) => boolean {
  const ours = new Set(answers.flatMap(formsOf).map(withoutSpaces));
  return (other) => formsOf(other).some((form) => ours.has(withoutSpaces(form)));
}

/** « grand » asks the same as « grand ; gros ». Parentheses count, because they tell two prompts apart. */
function asksTheSameAs(prompt: string): (other: string) => boolean {
  const ours = new Set(meaningsOf(prompt));
  return (other) => {
    const theirs = new Set(meaningsOf(other));
    const shared = [...ours].filter((meaning) => theirs.has(meaning)).length;
    return shared > 0 && shared === Math.min(ours.size, theirs.size);
  };
}

// Typed answers

const WORDS_LOOKED_UP = 8;
/** A longer answer is an explanation, which nobody types by mistake. Its size is known without reading it. */
const CONFUSABLE_BYTES_LIMIT = 400;

/**
 * Judges a typed answer and, if it is misspelt, checks that it is not another entry's answer. That search goes through
 * the whole list, so it runs only after a slip. It finds nothing if the list has gone.
 */
export async function judgeInList(
  db: Reader,
  asked: AskedList & { readonly entry?: Entry },
  accepted: readonly string[],
  typed: string,
): Promise<Judgement> {
  const { side, entry } = asked;
  const judgement = judge(accepted, typed, [], entry?.[side]);
  if (judgement.verdict !== 'almost' || judgement.differences.every((each) => each === 'missingArticle'))
    return judgement;
  const folded = sql.ref(`folded_${OTHER_SIDE[side]}`);
  const position = sql.raw(db.key.engine === 'postgres' ? 'strpos' : 'instr');
  const rows = await entriesIn(db, searchedIn(asked))
    .select(`${OTHER_SIDE[side]} as answer`)
    .where(sql`octet_length(${sql.ref(OTHER_SIDE[side])})`, '<=', CONFUSABLE_BYTES_LIMIT)
    .where((is) =>
      is.or(wordsToLookUp(accepted, typed).map((word) => sql<boolean>`${position}(${folded}, ${word}) > 0`)),
    )
    .orderBy(sql`length(${folded})`)
    .limit(CANDIDATES_LIMIT)
    .execute();
  const others = rows.map(({ answer }) => answer);
  return judge(accepted, typed, others, entry?.[side]);
}

/**
 * Picks a search word for each typed meaning: its longest word that is in no accepted answer, or else its longest. Any
 * other entry's answer that matches the meaning must contain that word.
 */
function wordsToLookUp(accepted: readonly string[], typed: string): string[] {
  const wordsOf = (text: string): string[] => withToneMarks(spellingsOf(text).at(-1) ?? '').match(/\S+/g) ?? [];
  const known = new Set(accepted.flatMap(formsOf).flatMap((form) => form.split(' ')));
  const longest = splitsOf(normalize(typed))
    .flat()
    .flatMap((meaning) => {
      const words = wordsOf(meaning).toSorted((a, b) => b.length - a.length);
      return words.find((word) => !known.has(word)) ?? words.slice(0, 1);
    });
  return [...new Set(longest.map(foldForSearch))].slice(0, WORDS_LOOKED_UP);
}
