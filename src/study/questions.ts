import { sql, type SelectQueryBuilder } from 'kysely';
import { prepared } from '../core/db/queries.ts';
import type { Reader, Schema } from '../core/db/store.ts';
import { clip, fold, identityOf } from '../core/text.ts';
import type { StoredEntry } from '../dictionary/rules.ts';
import {
  judge,
  meaningsOf,
  plain,
  readingsOf,
  shareAMeaning,
  spellingsOf,
  splitArticle,
  startsAsEnglish,
  type Judgement,
} from './judge.ts';

export const CHOICE_COUNT = 4;
/** A longer choice is cut. */
export const CHOICE_LENGTH_LIMIT = 300;

/** An entry, turned the way that it is asked. */
interface Sides {
  readonly prompt: string;
  readonly answer: string;
}

interface Choices {
  readonly answers: string[];
  /** The index of the right one. */
  readonly right: number;
}

/** How much chance weighs beside resemblance, so that a word does not always meet the same three. */
const CHANCE = 0.75;

function cut(answer: string): string {
  return clip(answer, CHOICE_LENGTH_LIMIT);
}

/** What would let someone rule an answer out without knowing the word. */
function traitsOf(answer: string): unknown[] {
  const start = answer.slice(0, 20).toLowerCase().replace(/['’]/, ' ');
  return [
    splitArticle(start).article !== '',
    startsAsEnglish(start) && start.startsWith('to '),
    /\d/.test(answer),
    /^\p{Lu}/u.test(answer),
    /^\P{L}*\p{sc=Latin}/u.test(answer),
    /[.!?]$/.exec(answer)?.[0],
    Math.min(answer.split(' ', 4).length, 4),
    /(?:er|ir|re)$/.test(answer),
  ];
}

function byResemblance(answer: string, candidates: readonly Sides[], random: () => number): Sides[] {
  const model = cut(answer);
  const traits = traitsOf(model);
  const distanceTo = (other: string): number =>
    Math.abs(Math.log2(other.length / model.length)) +
    traitsOf(other).filter((trait, index) => trait !== traits[index]).length / 2;
  return candidates
    .map((candidate) => ({ candidate, distance: distanceTo(cut(candidate.answer)) + CHANCE * random() }))
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ candidate }) => candidate);
}

/** « grand » asks nothing that « grand ; gros » does not. Parentheses count: they are what tells two prompts apart. */
function askTheSame(prompt: string, other: string): boolean {
  const [ours, theirs] = [new Set(meaningsOf(plain(prompt))), new Set(meaningsOf(plain(other)))];
  const shared = [...ours].filter((meaning) => theirs.has(meaning)).length;
  return shared > 0 && shared === Math.min(ours.size, theirs.size);
}

/** `chosen`, filled up with the candidates that are most like the answer, wrong, and different once cut. */
function withWrongAnswers(
  chosen: readonly string[],
  asked: Sides & { readonly accepted: readonly string[] },
  candidates: readonly Sides[],
  random: () => number,
): string[] {
  const wrong = [...chosen];
  const shown = new Set([...asked.accepted.map(cut), ...wrong].map(identityOf));
  for (const { prompt, answer } of byResemblance(asked.answer, candidates, random)) {
    if (wrong.length === CHOICE_COUNT - 1) break;
    const identity = identityOf(cut(answer));
    if (shown.has(identity) || askTheSame(asked.prompt, prompt) || shareAMeaning(asked.accepted, answer)) continue;
    shown.add(identity);
    wrong.push(cut(answer));
  }
  return wrong;
}

/** In any order: the closest wrong answer must not always come first. */
function dealt(answer: string, wrong: readonly string[], random: () => number): Choices {
  const answers = wrong
    .map((each) => ({ each, place: random() }))
    .toSorted((a, b) => a.place - b.place)
    .map(({ each }) => each);
  const right = Math.floor(random() * (answers.length + 1));
  return { answers: answers.toSpliced(right, 0, cut(answer)), right };
}

/** A list, and the side of it that is shown. */
interface AskedList {
  readonly dictionaryId: string;
  readonly side: 'key' | 'value';
}

const ANSWER_SIDE = { key: 'value', value: 'key' } as const;
const TWINS_LIMIT = 50;
const CANDIDATES_LIMIT = 64;

function sidesOf_Question(db: Reader, { dictionaryId, side }: AskedList): SelectQueryBuilder<Schema, 'entries', Sides> {
  return db
    .selectFrom('entries')
    .select([`${side} as prompt`, `${ANSWER_SIDE[side]} as answer`])
    .where('dictionary_id', '=', dictionaryId);
}

// The index holds only the start of a value, and is used only by a query that spells it in the same way.
const selectByValue = prepared((db: Reader, { dictionaryId, folded }: { dictionaryId: string; folded: string }) =>
  sidesOf_Question(db, { dictionaryId, side: 'value' })
    .where(sql<boolean>`substr(folded_value, 1, 24) = substr(${folded}, 1, 24)`)
    .where('folded_value', '=', folded)
    .limit(sql.lit(TWINS_LIMIT)),
);

/** The entries that have this value, give or take its accents. */
async function entriesWithValue(db: Reader, dictionaryId: string, value: string): Promise<Sides[]> {
  return (await selectByValue(db, { dictionaryId, folded: fold(value) })).rows;
}

const selectLastSlot = prepared((db: Reader, { dictionaryId }: { dictionaryId: string }) =>
  db
    .selectFrom('entries')
    .select('slot')
    .where('dictionary_id', '=', dictionaryId)
    .orderBy('slot', 'desc')
    .limit(sql.lit(1)),
);

/** How many slots there are up to the last one that is taken. */
async function slotsInUse(db: Reader, dictionaryId: string): Promise<number> {
  const [last] = (await selectLastSlot(db, { dictionaryId })).rows;
  return last ? last.slot + 1 : 0;
}

async function sidesAt(db: Reader, list: AskedList, slots: readonly number[]): Promise<Sides[]> {
  return slots.length > 0 ? sidesOf_Question(db, list).where('slot', 'in', slots).orderBy('slot').execute() : [];
}

/** The first entries that show another prompt and have none of these answers. It may go through the whole list. */
function sidesOtherThan(db: Reader, list: AskedList, prompt: string, answers: readonly string[]): Promise<Sides[]> {
  return sidesOf_Question(db, list)
    .where(list.side, '<>', prompt)
    .where(ANSWER_SIDE[list.side], 'not in', answers)
    .orderBy('slot')
    .limit(CANDIDATES_LIMIT)
    .execute();
}

/** The shortest answers that hold one of these folded words. It goes through the whole list, in the database. */
async function answersHolding(db: Reader, list: AskedList, words: readonly string[]): Promise<string[]> {
  const folded = sql.ref(`folded_${ANSWER_SIDE[list.side]}`);
  const position = sql.raw(db.key.engine === 'postgres' ? 'strpos' : 'instr');
  const rows = await db
    .selectFrom('entries')
    .select(`${ANSWER_SIDE[list.side]} as answer`)
    .where('dictionary_id', '=', list.dictionaryId)
    .where((is) => is.or(words.map((word) => sql<boolean>`${position}(${folded}, ${word}) > 0`)))
    .orderBy(sql`length(${folded})`)
    .limit(CANDIDATES_LIMIT)
    .execute();
  return rows.map(({ answer }) => answer);
}

interface Asked extends AskedList {
  readonly entry: StoredEntry;
}

/** Enough for three of them to look like the answer. */
const SAMPLE_SIZE = 32;
/** For a list with many free slots, or few different answers. */
const FURTHER_LOOKS = 3;
const WORDS_LOOKED_UP = 8;

function sidesOf({ side, entry: { key, value } }: Asked): Sides {
  return side === 'key' ? { prompt: key, answer: value } : { prompt: value, answer: key };
}

/** The entry's answer, then those of the entries that show the same prompt. */
export async function acceptedAnswers(db: Reader, asked: Asked): Promise<string[]> {
  const { prompt, answer } = sidesOf(asked);
  // No two entries have the same key.
  if (asked.side === 'key') return [answer];
  const alike = await entriesWithValue(db, asked.dictionaryId, prompt);
  const twins = alike.filter((other) => identityOf(other.prompt) === identityOf(prompt));
  return [...new Set([answer, ...twins.map((twin) => twin.answer)])];
}

/** Up to four different answers. One alone means that the list has no wrong answer to offer. */
export async function drawChoices(db: Reader, asked: Asked, random: () => number): Promise<Choices> {
  const question = { ...sidesOf(asked), accepted: await acceptedAnswers(db, asked) };
  const span = await slotsInUse(db, asked.dictionaryId);
  const slots = Array.from({ length: Math.min(span, SAMPLE_SIZE) }, (_, slot) =>
    span > SAMPLE_SIZE ? Math.floor(random() * span) : slot,
  );
  let candidates = await sidesAt(db, asked, slots);
  let wrong = withWrongAnswers([], question, candidates, random);
  const seen = new Set([question.answer]);
  for (let look = 0; look < FURTHER_LOOKS && span > SAMPLE_SIZE && wrong.length < CHOICE_COUNT - 1; look++) {
    for (const { answer } of candidates) seen.add(answer);
    candidates = await sidesOtherThan(db, asked, question.prompt, [...seen]);
    if (candidates.length === 0) break;
    wrong = withWrongAnswers(wrong, question, candidates, random);
  }
  return dealt(question.answer, wrong, random);
}

/** An answer that the typed text spells holds the longest word of one of its meanings that the right ones lack. */
function tellingWords(accepted: readonly string[], typed: string): string[] {
  const wordsOf = (text: string): string[] => spellingsOf(text).at(-1)?.split(' ') ?? [];
  const known = new Set(accepted.map(plain).flatMap(wordsOf));
  const longest = readingsOf(plain(typed))
    .flat()
    .flatMap((meaning) => {
      const words = wordsOf(meaning).toSorted((a, b) => b.length - a.length);
      return words.find((word) => !known.has(word)) ?? words.slice(0, 1);
    });
  return [...new Set(longest.map(fold))].slice(0, WORDS_LOOKED_UP);
}

/** The list is read only after a slip, to see whether it spells another entry's answer. It may have gone. */
export async function judgeInList(
  db: Reader,
  list: AskedList,
  accepted: readonly string[],
  typed: string,
): Promise<Judgement> {
  const judgement = judge(accepted, typed);
  if (judgement.verdict !== 'almost' || judgement.differences.every((each) => each === 'missingArticle'))
    return judgement;
  return judge(accepted, typed, await answersHolding(db, list, tellingWords(accepted, typed)));
}
