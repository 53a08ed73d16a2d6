import { randomInt } from 'node:crypto';
import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { entriesAt, slotsTakenFrom } from '../dictionary/entry-store.ts';
import { acceptedAnswers, drawChoices } from '../learning/question-service.ts';
import { CHOICE_COUNT, TYPED_ANSWER_LIMIT } from '../limits/questions.ts';
import { BATCH_SIZE, nextTurn } from '../storage/batches.ts';
import type { Reader } from '../storage/store.ts';
import { identityOf, lengthOf } from '../text/normalise.ts';
import { answerOf, promptOf, type Question } from './question-rules.ts';
import type { Terms } from './quiz-rules.ts';

/** After so many entries in a row that cannot be given their choices, the list has too few different answers. */
const FRUITLESS_DRAWS = 8;

async function* shuffledEntries(db: Reader, dictionary: Dictionary): AsyncGenerator<StoredEntry> {
  const slots = await slotsTakenFrom(db, dictionary, 0);
  while (slots.length > 0) {
    const count = Math.min(BATCH_SIZE, slots.length);
    const drawn = Array.from({ length: count }, () => slots.splice(randomInt(slots.length), 1)).flat();
    yield* await entriesAt(db, dictionary, drawn);
    await nextTurn();
  }
}

/** At random, and no prompt twice. There are fewer than `wanted` if the list has no more to give. */
export async function drawQuestions(db: Reader, dictionary: Dictionary, terms: Terms): Promise<Question[]> {
  const questions: Question[] = [];
  const prompts = new Set<string>();
  let fruitless = 0;
  for await (const entry of shuffledEntries(db, dictionary)) {
    if (terms.mode === 'typed' && lengthOf(answerOf(terms, entry)) > TYPED_ANSWER_LIMIT) continue;
    const prompt = identityOf(promptOf(terms, entry));
    if (prompts.has(prompt)) continue;
    prompts.add(prompt);
    const asked = { dictionaryId: dictionary.id, side: terms.side, entry };
    const { answers, right } =
      terms.mode === 'typed'
        ? { answers: await acceptedAnswers(db, asked), right: null }
        : await drawChoices(db, asked, Math.random);
    const isWhole = terms.mode === 'typed' || answers.length === CHOICE_COUNT;
    fruitless = isWhole ? 0 : fruitless + 1;
    const { key, value } = entry;
    if (isWhole)
      questions.push({ position: questions.length, key, value, answers, right_choice: right, outcome: null });
    if (questions.length === terms.wanted || fruitless === FRUITLESS_DRAWS) break;
    await nextTurn();
  }
  return questions;
}
