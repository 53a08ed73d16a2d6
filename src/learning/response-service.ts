import type { Member } from '../character/character-rules.ts';
import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { findEntryById } from '../dictionary/entry-store.ts';
import { findStudied } from '../lists/access-service.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { setAside } from './aside-store.ts';
import { giveGrade, overrule, takeBack } from './grading-service.ts';
import type { Verdict } from './judge-rules.ts';
import { countRightAnswer, isOneShort, purseLocks } from './pay-service.ts';
import { findMemory } from './progress-store.ts';
import { acceptedAnswers, judgeInList } from './question-service.ts';
import { lastAnsweredAt } from './review-store.ts';
import { graded, GRADES, type Grade } from './schedule-rules.ts';
import { canOverrule, remembering, skipped, type Sitting } from './sitting-rules.ts';
import { findSitting } from './sitting-store.ts';
import { talliesOf } from './tally-store.ts';
import { deckOf, type Feedback, type Progress, type Revising, type Step, type Turn } from './turn-rules.ts';
import { advance, ask, askAgain, conclude } from './turn-service.ts';
import { studyDayOf } from './workload-service.ts';

export const PRESSES = [...GRADES, 'reveal', 'stop', 'unknown', 'back', 'overrule', 'aside', 'redraw'] as const;
export type Press = (typeof PRESSES)[number];
type Attempt = { readonly choice: number } | { readonly typed: string };
export type Response = Press | Attempt;

const GRADE_OF: Readonly<Record<Verdict, Grade>> = { right: 'good', almost: 'hard', wrong: 'again' };

interface Answering extends WriteContext {
  readonly member: Member;
  /** The realms where the member's purse is locked. */
  readonly purses: readonly string[];
}

/** A response to an earlier step changes nothing, and shows where the sitting stands. */
export async function respondInSitting(
  { db, write, now, calendar }: Context,
  member: Member,
  { dictionaryId, sittingId: id, step }: Step,
  response: Response,
): Promise<Revising> {
  const paying = typeof response === 'string' ? [] : (await talliesOf(db, member.id)).filter(isOneShort);
  return write<Revising>([`learner:${member.id}`, ...paying.flatMap(purseLocks)], async (tx) => {
    const list = await findStudied(tx, member.id, dictionaryId);
    if (!list) return { kind: 'noList' };
    const sitting = await findSitting(tx, { id, learner_id: member.id, dictionary_id: list.dictionary.id });
    if (!sitting) return { kind: 'sittingOver' };
    const context = { tx, now, calendar, member, purses: paying.map(({ realm_id }) => realm_id) };
    const progress = { id, list, sitting, day: await studyDayOf(tx, context, member.id) };
    return respond(context, progress, step === sitting.step || response === 'stop' ? response : 'redraw');
  });
}

async function respond(context: Answering, progress: Progress, response: Response): Promise<Turn> {
  const { tx, now } = context;
  const { sitting } = progress;
  const { current, last } = sitting;
  const moved = (next: Sitting): Promise<Progress> => withFeedback(context, { ...progress, sitting: next });
  if (response === 'stop') return conclude(context, progress);
  if (response === 'back' && last)
    return askAgain(context, { ...progress, sitting: await takeBack(context, progress, last) }, last.entryId);
  if (response === 'overrule' && last && canOverrule(sitting))
    return advance(context, await moved(await overrule(context, progress, last)));
  if (current === undefined) return conclude(context, await moved(sitting));

  const entry = await findEntryById(tx, progress.list.dictionary, current);
  if (!entry) return askAgain(context, progress, current);
  if (typeof response !== 'string') return judge(context, progress, entry, response);
  const entryId = entry.id;
  switch (response) {
    case 'back':
    case 'overrule':
    case 'redraw':
      return ask(context, await moved(sitting), entry);
    case 'reveal': {
      const memory = await findMemory(tx, deckOf(progress), entryId);
      const intervals = GRADES.map((grade) => [grade, graded(memory, grade, now).due - now] as const);
      return { ...progress, kind: 'question', entry, mode: 'cards', intervals };
    }
    case 'aside':
      await setAside(tx, deckOf(progress), entryId);
      return advance(
        context,
        await moved(remembering(skipped(sitting, entryId), sitting, { entryId, outcome: 'setAside' })),
      );
    case 'unknown': {
      const mark = { entryId, mode: sitting.mode, grade: 'again', outcome: 'unknown' } as const;
      return advance(context, await moved(await giveGrade(context, progress, mark)));
    }
    default: {
      const mark = { entryId, mode: 'cards', grade: response, outcome: 'graded' } as const;
      return advance(context, { ...progress, sitting: await giveGrade(context, progress, mark) });
    }
  }
}

async function withFeedback({ tx }: WriteContext, progress: Progress): Promise<Progress> {
  const { last } = progress.sitting;
  const entry = last && (await findEntryById(tx, progress.list.dictionary, last.entryId));
  return { ...progress, feedback: last && entry && { outcome: last.outcome, entry } };
}

async function judge(context: Answering, progress: Progress, entry: StoredEntry, attempt: Attempt): Promise<Turn> {
  const { tx } = context;
  const { shown, mode } = progress.sitting;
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
  const sitting = await giveGrade(context, progress, { entryId: entry.id, mode, grade: GRADE_OF[outcome], outcome });
  return advance(context, { ...progress, sitting, feedback: { outcome, entry, typed, earnedCoin } });
}

/** Only a word's first answer of the day counts, and one that was taken back is still the first. */
async function pay(context: Answering, { list, sitting }: Progress, entry: StoredEntry): Promise<boolean> {
  const { tx, now, calendar, member, purses } = context;
  if (list.paysIn === undefined || sitting.rewoundTo === sitting.step) return false;
  const at = await lastAnsweredAt(tx, { learner_id: member.id, dictionary_id: list.dictionary.id, entry_id: entry.id });
  if (at !== undefined && calendar.dayOf(at) === calendar.dayOf(now)) return false;
  return countRightAnswer(context, member, list.paysIn, purses);
}
