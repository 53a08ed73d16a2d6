import { blankDictionary } from '../../src/dictionary/dictionary-rules.ts';
import { characterCount } from '../../src/dictionary/entry-rules.ts';
import { graded } from '../../src/learning/schedule-rules.ts';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import { insertRows } from '../../src/storage/batches.ts';
import { newId } from '../../src/storage/ids.ts';
import type { EntryRow, FlashcardRow, FollowRow, ReviewRow } from '../../src/storage/schema.ts';
import type { Transaction } from '../../src/storage/store.ts';
import { fold, identityOf } from '../../src/text/normalise.ts';
import { DAY_MS, isoDate } from '../../src/time/calendar.ts';
import { SERVER, upTo, userOf } from '../population.ts';
import { entryOf } from '../words.ts';

// Rows are written as they are: a year of revision would take hours through the bot.

export type Word = Pick<EntryRow, 'id' | 'dictionary_id'>;

/** For a member who has no dictionary. Its id is theirs, and its entries the first of `entryOf`. */
export async function addList(tx: Transaction, member: number, size: number): Promise<Word[]> {
  const { id } = userOf(member);
  const entries = upTo(size).map((slot): EntryRow => {
    const { key, value } = entryOf(slot);
    const folded = { identity: identityOf(key), folded_key: fold(key), folded_value: fold(value) };
    return { id: newId(), dictionary_id: id, slot, revision: 1, key, value, ...folded };
  });
  const filled = { power: POWER_LIMIT, size, first_free: size, revision: 1, characters: characterCount(entries) };
  await insertRows(tx, 'dictionaries', [{ ...blankDictionary(id, id), ...filled, name: `${size} mots` }]);
  await insertRows(tx, 'entries', entries);
  return entries;
}

/** The same, published, and followed openly by the first members. */
export async function addPublishedList(tx: Transaction, author: number, size: number, followers = 0): Promise<Word[]> {
  const words = await addList(tx, author, size);
  const where = { dictionary_id: userOf(author).id, realm_id: SERVER, at: Date.now() - 365 * DAY_MS };
  await insertRows(tx, 'publications', [{ ...where, author_name: 'Prof', ended_at: null }]);
  const follows = upTo(followers)
    .map(userOf)
    .map(({ id, username }): FollowRow => ({ ...where, learner_id: id, name: username, stopped_at: null, told: 0 }));
  await insertRows(tx, 'follows', follows);
  return words;
}

export interface History {
  readonly answers: number;
  /** They are spread over so many, which end two days ago. */
  readonly days: number;
  readonly isOpen?: boolean;
}

/** Each word has a card, one in five of them due, and one answer in seven was a miss. */
export async function addHistory(
  tx: Transaction,
  member: number,
  words: readonly Word[],
  history: History,
): Promise<void> {
  const { answers, days, isOpen = false } = history;
  const start = Date.now() - (days + 2) * DAY_MS;
  const memory = graded(undefined, 'easy', start);
  const keyOf = ({
    id,
    dictionary_id,
  }: Word): Pick<ReviewRow, 'learner_id' | 'dictionary_id' | 'entry_id' | 'side'> => ({
    learner_id: userOf(member).id,
    dictionary_id,
    entry_id: id,
    side: 'key',
  });
  const cards = words.map((word, rank): FlashcardRow => {
    const due = Date.now() + (rank % 5 === 0 ? -1 : 2 + (rank % 60)) * DAY_MS;
    const first_day = isoDate(start).slice(0, 10);
    return { ...keyOf(word), due, first_day, memory: JSON.stringify({ ...memory, due }), suspended: 0 };
  });
  const before = JSON.stringify(memory);
  const reviews = upTo(answers).flatMap((rank): ReviewRow[] => {
    const word = words[rank % words.length];
    const at = Math.round(start + (rank / answers) * days * DAY_MS);
    const isMissed = (rank + member) % 7 === 0;
    const flags = { known: Number(!isMissed), overruled: 0, undone: 0, is_open: Number(isOpen) };
    const given = { at, day: isoDate(at).slice(0, 10), mode: 'choice', grade: isMissed ? 'again' : 'good' } as const;
    return word ? [{ ...keyOf(word), id: newId(), ...given, ...flags, before }] : [];
  });
  await insertRows(tx, 'flashcards', cards);
  await insertRows(tx, 'reviews', reviews);
}
