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
  newSession,
  sessionSchema,
  skipped,
  type Progress,
  type Question,
  type Revising,
  type Session,
  type Step,
  type Summary,
  type Turn,
} from './session-rules.ts';

export interface SessionRow {
  id: string;
  learner_id: string;
  dictionary_id: string;
  state: string;
  at: number;
}

type SessionKey = Pick<SessionRow, 'id' | 'learner_id' | 'dictionary_id'>;

const selectSession = prepared((db: Reader, { id, learner_id, dictionary_id }: SessionKey) =>
  db
    .selectFrom('sittings')
    .select('state')
    .where('id', '=', id)
    .where('learner_id', '=', learner_id)
    .where('dictionary_id', '=', dictionary_id),
);

export async function findSession(db: Reader, key: SessionKey): Promise<Session | undefined> {
  const [row] = (await selectSession(db, key)).rows;
  return row && sessionSchema.parse(JSON.parse(row.state));
}

const upsertSession = prepared((tx: Transaction, row: SessionRow) =>
  tx
    .insertInto('sittings')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ state: row.state, at: row.at })),
);

async function saveSession(tx: Transaction, key: SessionKey, session: Session, at: number): Promise<void> {
  await upsertSession(tx, { ...key, state: JSON.stringify(session), at });
}

export async function deleteSessions(tx: Transaction, learnerId: string, dictionaryId: string): Promise<void> {
  await tx
    .deleteFrom('sittings')
    .where('learner_id', '=', learnerId)
    .where('dictionary_id', '=', dictionaryId)
    .execute();
}

// Moves a session to its next question or its end, and saves it.

/** More than a question takes. */
const DRAWS = 512;

/** The same for each drawing of one question, so that its choices keep their places. */
function randomFor({ id, session }: Progress, entry: StoredEntry): () => number {
  const seed = `${id} ${entry.id} ${session.seen} ${session.returning.find((card) => card.id === entry.id)?.step}`;
  const bytes = createHash('shake128', { outputLength: 2 * DRAWS })
    .update(seed)
    .digest();
  let drawn = 0;
  return () => bytes.readUInt16BE(2 * (drawn++ % DRAWS)) / 2 ** 16;
}

function isTypable(entry: StoredEntry, { side }: Session): boolean {
  return lengthOf(answerOf(entry, side)) <= TYPED_ANSWER_LIMIT;
}

export async function ask(context: WriteContext, before: Progress, entry: StoredEntry): Promise<Question> {
  const asked = { ...deckOf(before), entry };
  const drawn =
    before.session.mode === 'choice' ? await drawChoices(context.tx, asked, randomFor(before, entry)) : undefined;
  const choices = drawn && drawn.answers.length > 1 ? drawn : undefined;
  const shown = { revision: entry.revision, right: choices?.right };
  const progress = { ...before, session: { ...before.session, current: entry.id, shown } };
  await save(context, progress);
  const isTyped = before.session.mode === 'typed' && isTypable(entry, before.session);
  const mode = choices ? 'choice' : isTyped ? 'typed' : 'cards';
  return { ...progress, kind: 'question', entry, mode, choices: choices?.answers };
}

/** Asks that entry or, if it has gone, the next. */
export async function askAgain(context: WriteContext, progress: Progress, entryId: string): Promise<Turn> {
  const entry = await findEntryById(context.tx, progress.list.dictionary, entryId);
  if (entry) return ask(context, progress, entry);
  return advance(context, { ...progress, session: skipped(progress.session, entryId) });
}

export async function advance(context: WriteContext, progress: Progress): Promise<Turn> {
  const { session } = progress;
  const [waiting] = session.returning;
  const unseen = waiting && waiting.step <= session.step ? undefined : await nextUnseen(context.tx, progress);
  if (unseen) return ask(context, { ...progress, session: { ...session, ...unseen.cursor } }, unseen.entry);
  return waiting ? askAgain(context, progress, waiting.id) : conclude(context, progress);
}

interface Unseen {
  readonly entry: StoredEntry;
  readonly cursor?: Partial<Pick<Session, 'nextSlot' | 'nextNewSlot'>>;
}

async function nextUnseen(db: Reader, progress: Progress): Promise<Unseen | undefined> {
  const { day, list, session } = progress;
  const deck = deckOf(progress);
  if (session.only) {
    for (const [index, id] of [...session.only.entries()].slice(session.nextSlot)) {
      const entry = await findEntryById(db, list.dictionary, id);
      if (entry) return { entry, cursor: { nextSlot: index + 1 } };
    }
    return undefined;
  }
  if (session.everything) {
    const entry = await nextInOrder(db, deck, session.nextSlot);
    return entry && { entry, cursor: { nextSlot: entry.slot + 1 } };
  }
  const returning = session.returning.map((card) => card.id);
  const due = await nextDue(db, deck, day.endsAt, returning);
  if (due) return { entry: due };
  if ((await countStartedOn(db, deck, day.today)) >= (session.newLimit ?? day.learner.new_per_day)) return undefined;
  const entry = await nextNew(db, deck, session.nextNewSlot);
  return entry && { entry, cursor: { nextNewSlot: entry.slot + 1 } };
}

export async function conclude(context: WriteContext, before: Progress): Promise<Summary> {
  const { day, session } = before;
  const { dictionary } = before.list;
  const progress = { ...before, session: { ...session, current: undefined } };
  // An empty dictionary may not be stored yet, and nothing must point to it.
  if (dictionary.size > 0) await save(context, progress);
  const misses = await entriesById(context.tx, dictionary, session.misses);
  const reverse = { ...deckOf(progress), side: session.side === 'key' ? 'value' : 'key' } as const;
  return {
    ...progress,
    kind: 'summary',
    misses,
    workload: await workloadOf(context.tx, day, dictionary, session.side),
    reverseDue: (await countCards(context.tx, reverse, day.endsAt)).due,
  };
}

function save({ tx, now }: WriteContext, { id, day, list, session }: Progress): Promise<void> {
  return saveSession(tx, { id, learner_id: day.learner.id, dictionary_id: list.dictionary.id }, session, now);
}

// A learner's write locks the learner and not the list, whose entries may therefore go at any moment.

/** Who learns, and from which list: their open dictionary, unless one is named. */
interface Study {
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

/** A learner has one session at a time on a list: a new one replaces the last. */
async function begin(context: WriteContext, learnerId: string, list: List, wish: Wish): Promise<Turn> {
  const { tx } = context;
  const { dictionary } = list;
  const day = await studyDayOf(tx, context, learnerId);
  const { side, cards, mode = day.learner.mode } = wish;
  if (mode !== day.learner.mode) await saveLearner(tx, { ...day.learner, mode });
  await deleteSessions(tx, learnerId, dictionary.id);

  const { due, fresh, unseen, setAside } = await workloadOf(tx, day, dictionary, side);
  const terms = { side, mode, everything: cards === 'everything' };
  async function extent(): Promise<{ total: number; only?: readonly string[]; newLimit?: number }> {
    if (cards === undefined) return { total: due + fresh };
    if (cards === 'everything') return { total: dictionary.size - setAside };
    if (cards !== 'more') return { total: cards.length, only: cards };
    const started = await countStartedOn(tx, { learnerId, dictionaryId: dictionary.id, side }, day.today);
    return { total: due + Math.min(unseen, EXTRA_NEW_CARDS), newLimit: started + EXTRA_NEW_CARDS };
  }
  return advance(context, { id: newId(), day, list, session: newSession({ ...terms, ...(await extent()) }) });
}

export function startSession({ write, now, calendar }: Context, study: Study, wish: Wish): Promise<Revising> {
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

/** The entry that a session asks at that step, if it still does. */
export async function askedAt(
  db: Reader,
  learnerId: string,
  { dictionaryId, sessionId, step }: Step,
): Promise<{ entry: StoredEntry; side: Direction } | undefined> {
  const list = await findStudied(db, learnerId, dictionaryId);
  const session = await findSession(db, { id: sessionId, learner_id: learnerId, dictionary_id: dictionaryId });
  if (!list || session?.step !== step || session.current === undefined) return undefined;
  const entry = await findEntryById(db, list.dictionary, session.current);
  return entry && { entry, side: session.side };
}

type BringingBack =
  | { readonly kind: 'broughtBack'; readonly dictionary: Dictionary; readonly entry: StoredEntry }
  | { readonly kind: 'entryGone' }
  | NoList;

/** Lets sessions ask an entry's cards again, with the progress that they had. */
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
