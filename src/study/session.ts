import { createHash } from 'node:crypto';
import { newId, prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { lengthOf } from '../core/text.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { entriesById, findEntryById } from '../dictionary/store.ts';
import { findStudied, follow, type FollowRefusal } from '../lists/service.ts';
import type { Following, List, NoList, Visitor } from '../lists/store.ts';
import {
  clearAllAside,
  clearAside,
  countCards,
  countStartedOn,
  nextDue,
  nextInOrder,
  nextNew,
  type Direction,
} from './cards.ts';
import { TYPED_ANSWER_LIMIT } from './judge.ts';
import { EXTRA_NEW_CARDS, saveLearner, studyDayOf, workloadOf, type Mode } from './learners.ts';
import { drawChoices } from './questions.ts';
import {
  answerOf,
  deckOf,
  newSitting,
  sittingSchema,
  skipped,
  type Progress,
  type Question,
  type Revising,
  type Sitting,
  type Step,
  type Summary,
  type Turn,
} from './session-rules.ts';

export interface SittingRow {
  id: string;
  learner_id: string;
  dictionary_id: string;
  state: string;
  at: number;
}

export type SittingKey = Pick<SittingRow, 'id' | 'learner_id' | 'dictionary_id'>;

const selectSitting = prepared((db: Reader, { id, learner_id, dictionary_id }: SittingKey) =>
  db
    .selectFrom('sittings')
    .select('state')
    .where('id', '=', id)
    .where('learner_id', '=', learner_id)
    .where('dictionary_id', '=', dictionary_id),
);

export async function findSitting(db: Reader, key: SittingKey): Promise<Sitting | undefined> {
  const [row] = (await selectSitting(db, key)).rows;
  return row && sittingSchema.parse(JSON.parse(row.state));
}

const upsertSitting = prepared((tx: Transaction, row: SittingRow) =>
  tx
    .insertInto('sittings')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ state: row.state, at: row.at })),
);

export async function saveSitting(tx: Transaction, key: SittingKey, sitting: Sitting, at: number): Promise<void> {
  await upsertSitting(tx, { ...key, state: JSON.stringify(sitting), at });
}

export async function deleteSittings(tx: Transaction, learnerId: string, dictionaryId: string): Promise<void> {
  await tx
    .deleteFrom('sittings')
    .where('learner_id', '=', learnerId)
    .where('dictionary_id', '=', dictionaryId)
    .execute();
}

// Moves a sitting to its next question or its end, and saves it.

/** More than a question takes. */
const DRAWS = 512;

/** The same for each drawing of one question, so that its choices keep their places. */
function randomFor({ id, sitting }: Progress, entry: StoredEntry): () => number {
  const seed = `${id} ${entry.id} ${sitting.seen} ${sitting.returning.find((card) => card.id === entry.id)?.step}`;
  const bytes = createHash('shake128', { outputLength: 2 * DRAWS })
    .update(seed)
    .digest();
  let drawn = 0;
  return () => bytes.readUInt16BE(2 * (drawn++ % DRAWS)) / 2 ** 16;
}

function isTypable(entry: StoredEntry, { side }: Sitting): boolean {
  return lengthOf(answerOf(entry, side)) <= TYPED_ANSWER_LIMIT;
}

export async function ask(context: WriteContext, before: Progress, entry: StoredEntry): Promise<Question> {
  const asked = { ...deckOf(before), entry };
  const drawn =
    before.sitting.mode === 'choice' ? await drawChoices(context.tx, asked, randomFor(before, entry)) : undefined;
  const choices = drawn && drawn.answers.length > 1 ? drawn : undefined;
  const shown = { revision: entry.revision, right: choices?.right };
  const progress = { ...before, sitting: { ...before.sitting, current: entry.id, shown } };
  await save(context, progress);
  const isTyped = before.sitting.mode === 'typed' && isTypable(entry, before.sitting);
  const mode = choices ? 'choice' : isTyped ? 'typed' : 'cards';
  return { ...progress, kind: 'question', entry, mode, choices: choices?.answers };
}

/** Asks that entry or, if it has gone, the next. */
export async function askAgain(context: WriteContext, progress: Progress, entryId: string): Promise<Turn> {
  const entry = await findEntryById(context.tx, progress.list.dictionary, entryId);
  if (entry) return ask(context, progress, entry);
  return advance(context, { ...progress, sitting: skipped(progress.sitting, entryId) });
}

export async function advance(context: WriteContext, progress: Progress): Promise<Turn> {
  const { sitting } = progress;
  const [waiting] = sitting.returning;
  const unseen = waiting && waiting.step <= sitting.step ? undefined : await nextUnseen(context.tx, progress);
  if (unseen) return ask(context, { ...progress, sitting: { ...sitting, ...unseen.cursor } }, unseen.entry);
  return waiting ? askAgain(context, progress, waiting.id) : conclude(context, progress);
}

interface Unseen {
  readonly entry: StoredEntry;
  readonly cursor?: Partial<Pick<Sitting, 'nextSlot' | 'nextNewSlot'>>;
}

async function nextUnseen(db: Reader, progress: Progress): Promise<Unseen | undefined> {
  const { day, list, sitting } = progress;
  const deck = deckOf(progress);
  if (sitting.only) {
    for (const [index, id] of [...sitting.only.entries()].slice(sitting.nextSlot)) {
      const entry = await findEntryById(db, list.dictionary, id);
      if (entry) return { entry, cursor: { nextSlot: index + 1 } };
    }
    return undefined;
  }
  if (sitting.everything) {
    const entry = await nextInOrder(db, deck, sitting.nextSlot);
    return entry && { entry, cursor: { nextSlot: entry.slot + 1 } };
  }
  const returning = sitting.returning.map((card) => card.id);
  const due = await nextDue(db, deck, day.endsAt, returning);
  if (due) return { entry: due };
  if ((await countStartedOn(db, deck, day.today)) >= (sitting.newLimit ?? day.learner.new_per_day)) return undefined;
  const entry = await nextNew(db, deck, sitting.nextNewSlot);
  return entry && { entry, cursor: { nextNewSlot: entry.slot + 1 } };
}

export async function conclude(context: WriteContext, before: Progress): Promise<Summary> {
  const { day, sitting } = before;
  const { dictionary } = before.list;
  const progress = { ...before, sitting: { ...sitting, current: undefined } };
  // An empty dictionary may not be stored yet, and nothing must point to it.
  if (dictionary.size > 0) await save(context, progress);
  const misses = await entriesById(context.tx, dictionary, sitting.misses);
  const reverse = { ...deckOf(progress), side: sitting.side === 'key' ? 'value' : 'key' } as const;
  return {
    ...progress,
    kind: 'summary',
    misses,
    workload: await workloadOf(context.tx, day, dictionary, sitting.side),
    reverseDue: (await countCards(context.tx, reverse, day.endsAt)).due,
  };
}

function save({ tx, now }: WriteContext, { id, day, list, sitting }: Progress): Promise<void> {
  return saveSitting(tx, { id, learner_id: day.learner.id, dictionary_id: list.dictionary.id }, sitting, now);
}

// A learner's write locks the learner and not the list, whose entries may therefore go at any moment.

/** Who learns, and from which list: their open dictionary, unless one is named. */
export interface Study {
  readonly learnerId: string;
  readonly dictionaryId?: string;
}

export interface Wish {
  readonly side: Direction;
  /** By default, the learner's last. */
  readonly mode?: Mode;
  /** By default, what is due and the day's new cards. `more` adds new ones, and a list of entries runs just those. */
  readonly cards?: 'everything' | 'more' | readonly string[];
}

/** A learner has one sitting at a time on a list: a new one replaces the last. */
async function begin(context: WriteContext, learnerId: string, list: List, wish: Wish): Promise<Turn> {
  const { tx } = context;
  const { dictionary } = list;
  const day = await studyDayOf(tx, context, learnerId);
  const { side, cards, mode = day.learner.mode } = wish;
  if (mode !== day.learner.mode) await saveLearner(tx, { ...day.learner, mode });
  await deleteSittings(tx, learnerId, dictionary.id);

  const { due, fresh, unseen, setAside } = await workloadOf(tx, day, dictionary, side);
  const terms = { side, mode, everything: cards === 'everything' };
  async function extent(): Promise<{ total: number; only?: readonly string[]; newLimit?: number }> {
    if (cards === undefined) return { total: due + fresh };
    if (cards === 'everything') return { total: dictionary.size - setAside };
    if (cards !== 'more') return { total: cards.length, only: cards };
    const started = await countStartedOn(tx, { learnerId, dictionaryId: dictionary.id, side }, day.today);
    return { total: due + Math.min(unseen, EXTRA_NEW_CARDS), newLimit: started + EXTRA_NEW_CARDS };
  }
  return advance(context, { id: newId(), day, list, sitting: newSitting({ ...terms, ...(await extent()) }) });
}

export function startSitting({ write, now, calendar }: Context, study: Study, wish: Wish): Promise<Revising> {
  return write<Revising>([`learner:${study.learnerId}`], async (tx) => {
    const list = await findStudied(tx, study.learnerId, study.dictionaryId);
    return list ? begin({ tx, now, calendar }, study.learnerId, list, wish) : { kind: 'noList' };
  });
}

export function followAndStart(
  { write, now, calendar }: Context,
  follower: Visitor & { readonly name: string },
  dictionaryId: string,
  following: Following,
): Promise<Turn | FollowRefusal> {
  return write([`learner:${follower.memberId}`], async (tx) => {
    const list = await follow({ tx, now, calendar }, follower, dictionaryId, following);
    return 'kind' in list ? list : begin({ tx, now, calendar }, follower.memberId, list, { side: 'key' });
  });
}

/** The entry that a sitting asks at that step, if it still does. */
export async function askedAt(
  db: Reader,
  learnerId: string,
  { dictionaryId, sittingId, step }: Step,
): Promise<{ entry: StoredEntry; side: Direction } | undefined> {
  const list = await findStudied(db, learnerId, dictionaryId);
  const sitting = await findSitting(db, { id: sittingId, learner_id: learnerId, dictionary_id: dictionaryId });
  if (!list || sitting?.step !== step || sitting.current === undefined) return undefined;
  const entry = await findEntryById(db, list.dictionary, sitting.current);
  return entry && { entry, side: sitting.side };
}

export type BringingBack =
  | { readonly kind: 'broughtBack'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'entryGone' }
  | NoList;

/** Lets sittings ask an entry's cards again, with the progress that they had. */
export function bringBack(
  { write }: Context,
  { learnerId, dictionaryId }: Study,
  entryId: string,
): Promise<BringingBack> {
  return write<BringingBack>([`learner:${learnerId}`], async (tx) => {
    const list = await findStudied(tx, learnerId, dictionaryId);
    if (!list) return { kind: 'noList' };
    const entry = await findEntryById(tx, list.dictionary, entryId);
    if (!entry) return { kind: 'entryGone' };
    await clearAside(tx, { learnerId, entryId });
    return { kind: 'broughtBack', dictionary: list.dictionary, entry };
  });
}

export function bringAllBack(
  { write }: Context,
  { learnerId, dictionaryId }: Study,
): Promise<{ readonly kind: 'broughtBack'; readonly dictionary: Dictionary } | NoList> {
  return write([`learner:${learnerId}`], async (tx) => {
    const list = await findStudied(tx, learnerId, dictionaryId);
    if (!list) return { kind: 'noList' };
    await clearAllAside(tx, learnerId, list.dictionary.id);
    return { kind: 'broughtBack', dictionary: list.dictionary };
  });
}
