import type { SelectQueryBuilder } from 'kysely';
import type { Context, Work } from '../../storage/context.ts';
import type { FlashcardRow, Schema, Sql } from '../../storage/schema.ts';
import type { Dictionary } from '../shelf.ts';
import { memorySchema, type Memory } from './schedule.ts';

export const NEW_CARDS_PER_DAY = 20;

/** The side that is shown. Each is learnt on its own: knowing a word one way is not knowing it the other. */
export type Side = FlashcardRow['side'];

/** A deleted entry's cards are kept while it can be brought back, so they are read through `entries`. */
function cardsOf(db: Sql, { id }: Dictionary): SelectQueryBuilder<Schema, 'flashcards' | 'entries', object> {
  return db
    .selectFrom('flashcards')
    .innerJoin('entries', 'entries.id', 'entry_id')
    .where('flashcards.dictionary_id', '=', id);
}

export async function findMemory(
  db: Sql,
  dictionary: Dictionary,
  side: Side,
  entryId: string,
): Promise<Memory | undefined> {
  const card = await cardsOf(db, dictionary)
    .select('memory')
    .where('side', '=', side)
    .where('entry_id', '=', entryId)
    .executeTakeFirst();
  return card && memorySchema.parse(JSON.parse(card.memory));
}

export async function saveMemory(
  { tx, now, calendar }: Work,
  { id }: Dictionary,
  side: Side,
  entryId: string,
  memory: Memory,
): Promise<void> {
  const changing = { due: memory.due, memory: JSON.stringify(memory) };
  await tx
    .insertInto('flashcards')
    .values({ dictionary_id: id, side, entry_id: entryId, first_day: calendar.dayOf(now), ...changing })
    .onConflict((conflict) => conflict.columns(['dictionary_id', 'side', 'entry_id']).doUpdateSet(changing))
    .execute();
}

/** The most overdue card of today, other than these. */
export async function nextDue(
  { tx, now, calendar }: Work,
  dictionary: Dictionary,
  side: Side,
  except: readonly string[],
): Promise<string | undefined> {
  const due = await cardsOf(tx, dictionary)
    .select('entry_id')
    .where('side', '=', side)
    .where('due', '<', calendar.nextDayAfter(now))
    .orderBy('due')
    .limit(except.length + 1)
    .execute();
  return due.find(({ entry_id }) => !except.includes(entry_id))?.entry_id;
}

async function newCardsLeft(db: Sql, { id }: Dictionary, today: string): Promise<number> {
  const { started } = await db
    .selectFrom('flashcards')
    .select(({ fn }) => fn.countAll<number>().as('started'))
    .where('dictionary_id', '=', id)
    .where('first_day', '=', today)
    .executeTakeFirstOrThrow();
  return Math.max(0, NEW_CARDS_PER_DAY - started);
}

export async function nextNew(
  { tx, now, calendar }: Work,
  dictionary: Dictionary,
  side: Side,
): Promise<string | undefined> {
  if ((await newCardsLeft(tx, dictionary, calendar.dayOf(now))) === 0) return undefined;
  const started = tx
    .selectFrom('flashcards')
    .select('entry_id')
    .where('dictionary_id', '=', dictionary.id)
    .where('side', '=', side);
  const entry = await tx
    .selectFrom('entries')
    .select('id')
    .where('dictionary_id', '=', dictionary.id)
    .where('id', 'not in', started)
    .orderBy('slot')
    .limit(1)
    .executeTakeFirst();
  return entry?.id;
}

export interface Workload {
  readonly due: number;
  /** New cards that can still be started today. */
  readonly fresh: number;
  /** When there will next be something to do; undefined for an empty dictionary. */
  readonly nextAt?: number;
}

export async function workloadOf(
  db: Sql,
  { now, calendar }: Pick<Context, 'now' | 'calendar'>,
  dictionary: Dictionary,
  side: Side,
): Promise<Workload> {
  const tomorrow = calendar.nextDayAfter(now);
  const { started, due, soonest } = await cardsOf(db, dictionary)
    .where('side', '=', side)
    .select(({ fn }) => [
      fn.countAll<number>().as('started'),
      fn.countAll<number>().filterWhere('due', '<', tomorrow).as('due'),
      fn.min<number | null>('due').as('soonest'),
    ])
    .executeTakeFirstOrThrow();
  const unseen = dictionary.size - started;
  const fresh = Math.min(unseen, await newCardsLeft(db, dictionary, calendar.dayOf(now)));
  return { due, fresh, nextAt: unseen > 0 ? tomorrow : (soonest ?? undefined) };
}
