import type { Context, Work } from '../../storage/context.ts';
import { newId } from '../../storage/ids.ts';
import { HOUR_MS } from '../../time/calendar.ts';
import { changeDictionary } from '../access.ts';
import { entriesOf, findEntryById, type StoredEntry } from '../entry-store.ts';
import type { Dictionary, NoDictionary, Target } from '../shelf.ts';
import { findMemory, nextDue, nextNew, saveMemory, workloadOf, type Side, type Workload } from './flashcards.ts';
import { graded, GRADES, type Grade } from './schedule.ts';
import { answered, newSitting, sittingSchema, without, type Sitting } from './sitting.ts';

interface Progress {
  readonly id: string;
  readonly dictionary: Dictionary;
  readonly sitting: Sitting;
}

export interface Question extends Progress {
  readonly kind: 'question';
  readonly entry: StoredEntry;
  /** Once the answer is revealed: how long each grade would put the card away, in milliseconds. */
  readonly intervals?: readonly (readonly [Grade, number])[];
}

export interface Summary extends Progress {
  readonly kind: 'summary';
  readonly misses: readonly StoredEntry[];
  readonly workload: Workload;
}

export type Revising = Question | Summary | NoDictionary | { readonly kind: 'sittingOver' };
export type Response = Grade | 'reveal' | 'stop';

/** A dictionary has one sitting at a time: a new one replaces the last. */
export function startSitting(context: Context, target: Target, side: Side, everything: boolean): Promise<Revising> {
  return changeDictionary(context, target, async ({ db: tx, dictionary }) => {
    const progress = { id: newId(), dictionary, sitting: newSitting(side, everything) };
    await tx.deleteFrom('sittings').where('dictionary_id', '=', dictionary.id).execute();
    return advance({ ...context, tx }, progress);
  });
}

/** A response to an earlier `step` changes nothing, and shows where the sitting stands. */
export function respondInSitting(
  context: Context,
  target: Target,
  id: string,
  step: number,
  response: Response,
): Promise<Revising> {
  return changeDictionary<Revising>(context, target, async ({ db: tx, dictionary }) => {
    const work = { ...context, tx };
    const row = await tx
      .selectFrom('sittings')
      .select('state')
      .where('id', '=', id)
      .where('dictionary_id', '=', dictionary.id)
      .executeTakeFirst();
    if (!row) return { kind: 'sittingOver' };
    const sitting = sittingSchema.parse(JSON.parse(row.state));
    const progress = { id, dictionary, sitting };
    if (sitting.current === undefined || response === 'stop') return conclude(work, progress);

    const entry = await findEntryById(tx, dictionary, sitting.current);
    if (!entry) return advance(work, { ...progress, sitting: without(sitting, sitting.current) });
    if (step !== sitting.step) return { kind: 'question', ...progress, entry };

    const memory = await findMemory(tx, dictionary, sitting.side, entry.id);
    if (response === 'reveal') {
      const intervals = GRADES.map((grade) => [grade, graded(memory, grade, work.now).due - work.now] as const);
      return { kind: 'question', ...progress, entry, intervals };
    }
    const learnt = graded(memory, response, work.now);
    await saveMemory(work, dictionary, sitting.side, entry.id, learnt);
    const returns = response === 'again' || learnt.due - work.now < HOUR_MS;
    return advance(work, { ...progress, sitting: answered(sitting, entry.id, response, returns) });
  });
}

async function advance(work: Work, progress: Progress): Promise<Question | Summary> {
  const { dictionary } = progress;
  const [waiting] = progress.sitting.returning;
  const unseen = waiting && waiting.step <= progress.sitting.step ? undefined : await nextUnseen(work, progress);
  const current = unseen?.id ?? waiting?.id;
  if (current === undefined) return conclude(work, progress);

  const sitting = { ...progress.sitting, current, nextSlot: unseen ? unseen.slot + 1 : progress.sitting.nextSlot };
  const entry = unseen ?? (await findEntryById(work.tx, dictionary, current));
  if (!entry) return advance(work, { ...progress, sitting: without(sitting, current) });
  await save(work, { ...progress, sitting });
  return { kind: 'question', ...progress, sitting, entry };
}

async function nextUnseen(work: Work, { dictionary, sitting }: Progress): Promise<StoredEntry | undefined> {
  const { side, everything, nextSlot, returning } = sitting;
  if (everything)
    return entriesOf(work.tx, dictionary).where('slot', '>=', nextSlot).orderBy('slot').limit(1).executeTakeFirst();
  const id =
    (await nextDue(
      work,
      dictionary,
      side,
      returning.map((card) => card.id),
    )) ?? (await nextNew(work, dictionary, side));
  return id === undefined ? undefined : findEntryById(work.tx, dictionary, id);
}

async function conclude(work: Work, { id, dictionary, sitting }: Progress): Promise<Summary> {
  const progress = { id, dictionary, sitting: { ...sitting, current: undefined } };
  // An empty dictionary may not be stored yet, and nothing must point to it.
  if (dictionary.size > 0) await save(work, progress);
  const misses =
    sitting.missed > 0 ? await entriesOf(work.tx, dictionary).where('id', 'in', sitting.misses).execute() : [];
  return { kind: 'summary', ...progress, misses, workload: await workloadOf(work.tx, work, dictionary, sitting.side) };
}

async function save({ tx, now }: Work, { id, dictionary, sitting }: Progress): Promise<void> {
  const changing = { state: JSON.stringify(sitting), at: now };
  await tx
    .insertInto('sittings')
    .values({ id, dictionary_id: dictionary.id, ...changing })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing))
    .execute();
}
