import { createHash } from 'node:crypto';
import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { entriesById, findEntryById } from '../dictionary/entry-store.ts';
import { TYPED_ANSWER_LIMIT } from '../limits/questions.ts';
import type { WriteContext } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { lengthOf } from '../text/normalise.ts';
import { countCards, countStartedOn } from './progress-store.ts';
import { drawChoices } from './question-service.ts';
import { nextDue, nextInOrder, nextNew } from './queue-store.ts';
import { skipped, type Sitting } from './sitting-rules.ts';
import { saveSitting } from './sitting-store.ts';
import { answerOf, deckOf, type Progress, type Question, type Summary, type Turn } from './turn-rules.ts';
import { workloadOf } from './workload-service.ts';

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
