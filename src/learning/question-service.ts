import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { CHOICE_COUNT } from '../limits/questions.ts';
import type { Reader } from '../storage/store.ts';
import { fold, identityOf } from '../text/normalise.ts';
import { dealt, withWrongAnswers, type Choices, type Sides } from './choice-rules.ts';
import { readingsOf } from './judge-meaning-rules.ts';
import { judge, type Judgement } from './judge-rules.ts';
import { plain, spellingsOf } from './judge-spelling-rules.ts';
import {
  answersHolding,
  entriesWithValue,
  sidesAt,
  sidesOtherThan,
  slotsInUse,
  type AskedList,
} from './question-store.ts';

export interface Asked extends AskedList {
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
