import type { StoredEntry } from '../dictionary/entry-rules.ts';
import { findEntryById } from '../dictionary/entry-store.ts';
import { EXTRA_NEW_CARDS } from '../limits/learning.ts';
import { findStudied } from '../lists/access-service.ts';
import { follow, type FollowRefusal } from '../lists/follow-service.ts';
import type { Following, List, Visitor } from '../lists/list-rules.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import type { Reader } from '../storage/store.ts';
import { saveLearner, type Mode } from './learner-store.ts';
import { countStartedOn, type Direction } from './progress-store.ts';
import { newSitting } from './sitting-rules.ts';
import { deleteSittings, findSitting } from './sitting-store.ts';
import type { Revising, Step, Turn } from './turn-rules.ts';
import { advance } from './turn-service.ts';
import { studyDayOf, workloadOf } from './workload-service.ts';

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
