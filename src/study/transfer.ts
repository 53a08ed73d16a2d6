import { newId } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { clip } from '../core/text.ts';
import { dictionaryRefusal, reopened, type DictionaryRefusal } from '../dictionary/dictionaries.ts';
import { applyEdits, reindexed } from '../dictionary/entries.ts';
import { bothSides } from '../dictionary/files/anki-fields.ts';
import type { BackedUpEntry } from '../dictionary/files/backup.ts';
import type { Schedule } from '../dictionary/files/reading.ts';
import type { CardCounts, ProgressImport, StudiedEntries } from '../dictionary/import.ts';
import { NAME_LIMIT } from '../dictionary/limits.ts';
import { blankDictionary, FIRST_DICTIONARY, lackOfRoom, type Dictionary, type NoRoom } from '../dictionary/rules.ts';
import { entryPages, loadDictionaries, saveDictionary } from '../dictionary/store.ts';
import { findReadable } from '../lists/service.ts';
import type { NoList, Visitor } from '../lists/store.ts';
import { cardsOfEntries, memorySchema, replaceCards, scheduleIn, SIDES, type FlashcardRow } from './cards.ts';
import { deleteSessions } from './session.ts';

/** It was not started here, so it takes none of a day's new cards. */
function columnsOf({ memory, suspended }: Schedule): Pick<FlashcardRow, 'due' | 'first_day' | 'memory' | 'suspended'> {
  const json = JSON.stringify(memory ? memorySchema.parse(memory) : null);
  return { due: memory?.due ?? 0, first_day: '', memory: json, suspended: Number(suspended) };
}

async function store(
  tx: Transaction,
  learnerId: string,
  { dictionaryId, entries, replace, sparesSince = Infinity }: StudiedEntries,
): Promise<CardCounts> {
  const known = entries.flatMap(({ id, isNew }) => (isNew ? [] : id));
  const existing = new Map(
    (await cardsOfEntries(tx, learnerId, known)).map((card) => [card.side + card.entry_id, card]),
  );
  const rows: FlashcardRow[] = [];
  const counts = { scheduled: 0, suspended: 0, kept: 0, lasting: 0 };
  let suspendsKnown = false;
  for (const { id, isNew, wasTheirs, schedules } of entries) {
    for (const side of SIDES) {
      const schedule = schedules[side];
      if (!schedule) continue;
      const [columns, before] = [columnsOf(schedule), existing.get(side + id)];
      const isSame = before?.memory === columns.memory && before.suspended === columns.suspended;
      const isSpared = before
        ? !replace || (scheduleIn(before).memory?.last_review ?? 0) >= sparesSince
        : !replace && wasTheirs && schedule.suspended;
      if (isSpared && !isSame) {
        counts.kept++;
        continue;
      }
      if (!isSame) rows.push({ learner_id: learnerId, entry_id: id, side, dictionary_id: dictionaryId, ...columns });
      if (wasTheirs && !isSame) counts.lasting++;
      suspendsKnown ||= schedule.suspended && !isNew && !isSame;
      // An entry that is set aside both ways counts once.
      if (!schedule.suspended) counts.scheduled++;
      else if (side === 'key' || !schedules.key?.suspended) counts.suspended++;
    }
  }
  await replaceCards(tx, rows);
  // A session under way may be about to ask that card.
  if (suspendsKnown) await deleteSessions(tx, learnerId, dictionaryId);
  return counts;
}

/** Stores the progress that comes with an import, in the import's own transaction. */
export function progressImport(learnerId: string): ProgressImport {
  return { scope: `learner:${learnerId}`, store: (tx, studied) => store(tx, learnerId, studied) };
}

/** Every entry in slot order, with what this learner knows of it. */
export async function* studiedPages(
  db: Reader,
  learnerId: string,
  dictionary: Dictionary,
): AsyncGenerator<BackedUpEntry[]> {
  for await (const page of entryPages(db, dictionary)) {
    const ids = page.map(({ id }) => id);
    const rows = await cardsOfEntries(db, learnerId, ids);
    const cards = new Map(rows.map((card) => [card.side + card.entry_id, scheduleIn(card)]));
    yield page.map((entry) => ({
      ...entry,
      cards: bothSides(cards.get(`key${entry.id}`), cards.get(`value${entry.id}`)),
    }));
  }
}

type Copying = { readonly kind: 'copied'; readonly dictionary: Dictionary } | NoList | NoRoom | DictionaryRefusal;

interface CopyNames {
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
