import { sql } from 'kysely';
import { characterFor, erasedToday, moveGold, withEconomy } from '../character/purse.ts';
import type { Member } from '../character/rules.ts';
import { deleteBatch, newId, prepared } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import { HOUR_MS } from '../core/time.ts';
import type { StoredEntry } from '../dictionary/rules.ts';
import { findEntryById } from '../dictionary/store.ts';
import { findStudied } from '../lists/service.ts';
import {
  clearAside,
  findMemory,
  graded,
  GRADES,
  isKnown,
  memorySchema,
  saveMemory,
  setAside,
  type FlashcardRow,
  type Grade,
  type Memory,
} from './cards.ts';
import type { Verdict } from './judge.ts';
import { RIGHT_ANSWERS_PER_COIN, studyDayOf, type LearnerRow, type Mode } from './learners.ts';
import { acceptedAnswers, judgeInList } from './questions.ts';
import {
  answered,
  canOverrule,
  deckOf,
  remembering,
  rewound,
  skipped,
  type Feedback,
  type Last,
  type Progress,
  type Revising,
  type Session,
  type Step,
  type Turn,
} from './session-rules.ts';
import { advance, ask, askAgain, conclude, findSession } from './session.ts';

/** One answer. One that names no dictionary and no entry, as when its card was pruned, only counts for its day. */
export interface ReviewRow {
  learner_id: string;
  dictionary_id: string;
  entry_id: string;
  id: string;
  side: FlashcardRow['side'];
  at: number;
  /** In the learner's time zone. */
  day: string;
  mode: LearnerRow['mode'];
  grade: 'again' | 'hard' | 'good' | 'easy';
  /** It left its card known. */
  known: number;
  overruled: number;
  /** It was taken back, and counts in no figure. */
  undone: number;
  /** It was given while following the list openly. */
  is_open: number;
  /** The card's memory before it, as JSON; null if the card was new. */
  before: string | null;
}

/** What study has earned a member in a server. */
interface StudyTallyRow {
  learner_id: string;
  realm_id: string;
  /** Right answers towards the next coin. */
  answers: number;
  day: string;
  paid: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    reviews: ReviewRow;
    study_tallies: StudyTallyRow;
  }
}

export const REVIEW_KEY = ['learner_id', 'dictionary_id', 'entry_id', 'id'] as const;
type ReviewKey = Pick<ReviewRow, (typeof REVIEW_KEY)[number]>;
type WordKey = Omit<ReviewKey, 'id'>;

const insertReview = prepared((tx: Transaction, row: ReviewRow) => tx.insertInto('reviews').values(row));

async function addReview(tx: Transaction, row: ReviewRow): Promise<void> {
  await insertReview(tx, row);
}

function findReview(db: Reader, key: ReviewKey): Promise<ReviewRow | undefined> {
  return db
    .selectFrom('reviews')
    .selectAll()
    .where((is) => is.and(key))
    .executeTakeFirst();
}

async function amendReview(tx: Transaction, key: ReviewKey, changes: Partial<ReviewRow>): Promise<void> {
  await tx
    .updateTable('reviews')
    .set(changes)
    .where((is) => is.and(key))
    .execute();
}

const selectLatest = prepared((db: Reader, { learner_id, dictionary_id, entry_id }: WordKey) =>
  db
    .selectFrom('reviews')
    .select('at')
    .where('learner_id', '=', learner_id)
    .where('dictionary_id', '=', dictionary_id)
    .where('entry_id', '=', entry_id)
    .orderBy('id', 'desc')
    .limit(sql.lit(1)),
);

/** In either direction, and even if it was taken back. */
async function lastAnsweredAt(db: Reader, word: WordKey): Promise<number | undefined> {
  return (await selectLatest(db, word)).rows[0]?.at;
}

const KEY = ['learner_id', 'realm_id'] as const;

const selectTallies = prepared((db: Reader, { learnerId }: { learnerId: string }) =>
  db.selectFrom('study_tallies').selectAll().where('learner_id', '=', learnerId),
);

export async function talliesOf(db: Reader, learnerId: string): Promise<StudyTallyRow[]> {
  return (await selectTallies(db, { learnerId })).rows;
}

const upsertTally = prepared((tx: Transaction, row: StudyTallyRow) =>
  tx
    .insertInto('study_tallies')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(KEY).doUpdateSet({ answers: row.answers, day: row.day, paid: row.paid }),
    ),
);

async function saveTally(tx: Transaction, row: StudyTallyRow): Promise<void> {
  await upsertTally(tx, row);
}

export function deleteTallies(tx: Transaction, column: (typeof KEY)[number], id: string): Promise<number> {
  return deleteBatch(tx, 'study_tallies', KEY, sql`${sql.ref(column)} = ${id}`);
}

/** Only the answer that may earn a coin locks a purse, so a class does not wait for the server's games. */
function isOneShort({ answers }: StudyTallyRow): boolean {
  return answers + 1 >= RIGHT_ANSWERS_PER_COIN;
}

function purseLocks({ realm_id, learner_id }: StudyTallyRow): Lock[] {
  return [{ shared: `economy:${realm_id}` }, `character:${realm_id}:${learner_id}`];
}

/** Counts a right answer, and says whether it earned a coin. `locked` lists the economies whose purse is locked. */
async function countRightAnswer(
  context: WriteContext,
  member: Member,
  economyId: string,
  locked: readonly string[],
): Promise<boolean> {
  const { tx, now, calendar } = context;
  const day = calendar.dayOf(now);
  const stored = (await talliesOf(tx, member.id)).find(({ realm_id }) => realm_id === economyId);
  const paid = stored?.day === day ? stored.paid : 0;
  const tally = { learner_id: member.id, realm_id: economyId, answers: stored?.answers ?? 0, day, paid };
  if (!isOneShort(tally) || !locked.includes(economyId)) {
    await saveTally(tx, { ...tally, answers: tally.answers + 1 });
    return false;
  }
  return withEconomy(context, { id: economyId, isServer: true }, async (inEconomy) => {
    const earns = paid < inEconomy.economy.settings.studyGold && !(await erasedToday(context, member.id));
    await saveTally(tx, { ...tally, answers: tally.answers + 1 - RIGHT_ANSWERS_PER_COIN, paid: paid + Number(earns) });
    if (earns) await moveGold(inEconomy, await characterFor(inEconomy, member), { amount: 1, reason: 'study' });
    return earns;
  });
}

// A grade changes the card, the review log and the session together. Each function gives the session that follows.

interface Mark {
  readonly entryId: string;
  readonly mode: Mode;
  readonly grade: Grade;
  readonly outcome: Last['outcome'];
}

function keyOf({ day, list }: Progress, entryId: string, id: string): ReviewKey {
  return { learner_id: day.learner.id, dictionary_id: list.dictionary.id, entry_id: entryId, id };
}

function memoryBefore({ before }: ReviewRow): Memory | undefined {
  return before === null ? undefined : memorySchema.parse(JSON.parse(before));
}

async function giveGrade({ tx, now }: WriteContext, progress: Progress, mark: Mark): Promise<Session> {
  const { day, list, session } = progress;
  const { entryId, mode, grade, outcome } = mark;
  const before = await findMemory(tx, deckOf(progress), entryId);
  const learnt = graded(before, grade, now);
  await saveMemory(tx, deckOf(progress), entryId, learnt, day.today);
  const reviewId = newId();
  await addReview(tx, {
    ...keyOf(progress, entryId, reviewId),
    side: session.side,
    at: now,
    day: day.today,
    mode,
    grade,
    known: Number(isKnown(learnt)),
    overruled: 0,
    undone: 0,
    is_open: Number(list.following === 'open'),
    before: before ? JSON.stringify(before) : null,
  });
  const returns = grade === 'again' || learnt.due - now < HOUR_MS;
  return remembering(answered(session, entryId, grade, returns), session, { entryId, reviewId, outcome });
}

/** Takes back the last grade, or the last setting aside. */
async function takeBack({ tx }: WriteContext, progress: Progress, last: Last): Promise<Session> {
  const { entryId, reviewId } = last;
  const deck = deckOf(progress);
  const key = reviewId === undefined ? undefined : keyOf(progress, entryId, reviewId);
  const review = key && (await findReview(tx, key));
  if (!key) await clearAside(tx, { learnerId: deck.learnerId, entryId }, deck.side);
  else if (review) {
    await saveMemory(tx, deck, entryId, memoryBefore(review), review.day);
    await amendReview(tx, key, { undone: 1 });
  }
  return rewound(progress.session, last);
}

/** Grades the last answer good, as of when it was given. */
async function overrule({ tx }: WriteContext, progress: Progress, last: Last): Promise<Session> {
  const { entryId, reviewId = '' } = last;
  const key = keyOf(progress, entryId, reviewId);
  const review = await findReview(tx, key);
  const before = rewound(progress.session, last);
  if (review) {
    const learnt = graded(memoryBefore(review), 'good', review.at);
    await saveMemory(tx, deckOf(progress), entryId, learnt, review.day);
    await amendReview(tx, key, { grade: 'good', known: Number(isKnown(learnt)), overruled: 1 });
  }
  return remembering(answered(before, entryId, 'good', false), before, { entryId, reviewId, outcome: 'overruled' });
}

export const PRESSES = [...GRADES, 'reveal', 'stop', 'unknown', 'back', 'overrule', 'aside', 'redraw'] as const;
export type Press = (typeof PRESSES)[number];
type Attempt = { readonly choice: number } | { readonly typed: string };
export type Response = Press | Attempt;

const GRADE_OF: Readonly<Record<Verdict, Grade>> = { right: 'good', almost: 'hard', wrong: 'again' };

interface Answering extends WriteContext {
  readonly member: Member;
  /** The economies where the member's purse is locked. */
  readonly purses: readonly string[];
}

/** A response to an earlier step changes nothing, and shows where the session stands. */
export async function respondInSession(
  { db, write, now, calendar }: Context,
  member: Member,
  { dictionaryId, sessionId: id, step }: Step,
  response: Response,
): Promise<Revising> {
  const paying = typeof response === 'string' ? [] : (await talliesOf(db, member.id)).filter(isOneShort);
  return write<Revising>([`learner:${member.id}`, ...paying.flatMap(purseLocks)], async (tx) => {
    const list = await findStudied(tx, member.id, dictionaryId);
    if (!list) return { kind: 'noList' };
    const session = await findSession(tx, { id, learner_id: member.id, dictionary_id: list.dictionary.id });
    if (!session) return { kind: 'sessionOver' };
    const context = { tx, now, calendar, member, purses: paying.map(({ realm_id }) => realm_id) };
    const progress = { id, list, session, day: await studyDayOf(tx, context, member.id) };
    return respond(context, progress, step === session.step || response === 'stop' ? response : 'redraw');
  });
}

async function respond(context: Answering, progress: Progress, response: Response): Promise<Turn> {
  const { tx, now } = context;
  const { session } = progress;
  const { current, last } = session;
  const moved = (next: Session): Promise<Progress> => withFeedback(context, { ...progress, session: next });
  if (response === 'stop') return conclude(context, progress);
  if (response === 'back' && last)
    return askAgain(context, { ...progress, session: await takeBack(context, progress, last) }, last.entryId);
  if (response === 'overrule' && last && canOverrule(session))
    return advance(context, await moved(await overrule(context, progress, last)));
  if (current === undefined) return conclude(context, await moved(session));

  const entry = await findEntryById(tx, progress.list.dictionary, current);
  if (!entry) return askAgain(context, progress, current);
  if (typeof response !== 'string') return judge(context, progress, entry, response);
  const entryId = entry.id;
  switch (response) {
    case 'back':
    case 'overrule':
    case 'redraw':
      return ask(context, await moved(session), entry);
    case 'reveal': {
      const memory = await findMemory(tx, deckOf(progress), entryId);
      const intervals = GRADES.map((grade) => [grade, graded(memory, grade, now).due - now] as const);
      return { ...progress, kind: 'question', entry, mode: 'cards', intervals };
    }
    case 'aside':
      await setAside(tx, deckOf(progress), entryId);
      return advance(
        context,
        await moved(remembering(skipped(session, entryId), session, { entryId, outcome: 'setAside' })),
      );
    case 'unknown': {
      const mark = { entryId, mode: session.mode, grade: 'again', outcome: 'unknown' } as const;
      return advance(context, await moved(await giveGrade(context, progress, mark)));
    }
    default: {
      const mark = { entryId, mode: 'cards', grade: response, outcome: 'graded' } as const;
      return advance(context, { ...progress, session: await giveGrade(context, progress, mark) });
    }
  }
}

async function withFeedback({ tx }: WriteContext, progress: Progress): Promise<Progress> {
  const { last } = progress.session;
  const entry = last && (await findEntryById(tx, progress.list.dictionary, last.entryId));
  return { ...progress, feedback: last && entry && { outcome: last.outcome, entry } };
}

async function judge(context: Answering, progress: Progress, entry: StoredEntry, attempt: Attempt): Promise<Turn> {
  const { tx } = context;
  const { shown, mode } = progress.session;
  // The member answered a text that has been corrected since.
  if (shown?.revision !== entry.revision) return ask(context, progress, entry);
  const asked = { ...deckOf(progress), entry };
  let typed: Feedback['typed'];
  if ('typed' in attempt) {
    const judgement = await judgeInList(tx, asked, await acceptedAnswers(tx, asked), attempt.typed);
    typed = { text: attempt.typed, judgement };
  }
  const outcome =
    typed?.judgement.verdict ?? ('choice' in attempt && attempt.choice === shown.right ? 'right' : 'wrong');
  const earnedCoin = outcome === 'right' && (await pay(context, progress, entry));
  const session = await giveGrade(context, progress, { entryId: entry.id, mode, grade: GRADE_OF[outcome], outcome });
  return advance(context, { ...progress, session, feedback: { outcome, entry, typed, earnedCoin } });
}

/** Only a word's first answer of the day counts, and one that was taken back is still the first. */
async function pay(context: Answering, { list, session }: Progress, entry: StoredEntry): Promise<boolean> {
  const { tx, now, calendar, member, purses } = context;
  if (list.paysIn === undefined || session.rewoundTo === session.step) return false;
  const at = await lastAnsweredAt(tx, { learner_id: member.id, dictionary_id: list.dictionary.id, entry_id: entry.id });
  if (at !== undefined && calendar.dayOf(at) === calendar.dayOf(now)) return false;
  return countRightAnswer(context, member, list.paysIn, purses);
}
