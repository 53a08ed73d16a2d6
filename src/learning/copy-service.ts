import { applyEdits, reindexed } from '../dictionary/change-service.ts';
import {
  blankDictionary,
  FIRST_DICTIONARY,
  lackOfRoom,
  type Dictionary,
  type NoRoom,
} from '../dictionary/dictionary-rules.ts';
import { dictionaryRefusal, reopened, type DictionaryRefusal } from '../dictionary/dictionary-service.ts';
import { loadDictionaries, saveDictionary } from '../dictionary/dictionary-store.ts';
import { entryPages } from '../dictionary/entry-store.ts';
import { NAME_LIMIT } from '../limits/dictionary.ts';
import { findReadable } from '../lists/access-service.ts';
import type { NoList, Visitor } from '../lists/list-rules.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import type { Lock } from '../storage/store.ts';
import { clip } from '../text/normalise.ts';
import { cardsOfEntries, replaceCards } from './progress-store.ts';

export type Copying =
  { readonly kind: 'copied'; readonly dictionary: Dictionary } | NoList | NoRoom | DictionaryRefusal;

export interface CopyNames {
  readonly of: (list: Dictionary) => string;
  /** For the member's first dictionary, which needs one once there are two. */
  readonly first: string;
}

function freelyNamed(others: readonly Dictionary[], blank: Dictionary, name: string, rank = 1): Dictionary {
  const suffix = rank > 1 ? ` (${rank})` : '';
  const named = { ...blank, name: clip(name, NAME_LIMIT - suffix.length) + suffix };
  return dictionaryRefusal(others, named)?.kind === 'nameTaken' ? freelyNamed(others, blank, name, rank + 1) : named;
}

async function fill({ tx, now }: WriteContext, empty: Dictionary, source: Dictionary): Promise<Dictionary> {
  let dictionary = empty;
  await saveDictionary(tx, dictionary);
  for await (const page of entryPages(tx, source)) {
    const ids = new Map(page.map(({ id }) => [id, newId()]));
    const edits = (await reindexed(page)).map(({ id, slot: _slot, revision: _revision, ...after }) => ({
      id: ids.get(id),
      after,
    }));
    ({ dictionary } = await applyEdits(tx, now, dictionary, edits, false));
    const cards = await cardsOfEntries(tx, empty.owner_id, [...ids.keys()]);
    await replaceCards(
      tx,
      cards.map((card) => ({ ...card, dictionary_id: empty.id, entry_id: ids.get(card.entry_id) ?? card.entry_id })),
    );
  }
  return dictionary;
}

/** Makes the member a dictionary of their own from a list, with their progress on it, and opens it. */
export async function copyList(context: Context, visitor: Visitor, listId: string, names: CopyNames): Promise<Copying> {
  const { db, write, now, calendar } = context;
  const { memberId } = visitor;
  const authorId = (await findReadable(db, visitor, listId))?.dictionary.owner_id;
  if (authorId === undefined) return { kind: 'noList' };
  const locks: Lock[] = [`member:${memberId}`, `learner:${memberId}`, { shared: `member:${authorId}` }];
  return write<Copying>(locks, async (tx) => {
    const source = (await findReadable(tx, visitor, listId))?.dictionary;
    if (!source) return { kind: 'noList' };
    const dictionaries = await loadDictionaries(tx, memberId);
    const [open] = dictionaries;
    const first = open.name === null ? { ...open, id: storedIdOf(open), name: names.first } : undefined;
    const others = first ? [first] : dictionaries;
    const blank = reopened(dictionaries, blankDictionary(newId(), memberId));
    const empty = freelyNamed(others, { ...blank, power: Math.max(blank.power, source.power) }, names.of(source));
    const growth = { entries: source.size, characters: source.characters };
    const refusal = dictionaryRefusal(others, empty) ?? lackOfRoom(dictionaries, empty, growth);
    if (refusal) return refusal;
    if (first) await saveDictionary(tx, first);
    return { kind: 'copied', dictionary: await fill({ tx, now, calendar }, empty, source) };
  });
}

function storedIdOf({ id }: Dictionary): string {
  return id === FIRST_DICTIONARY ? newId() : id;
}
