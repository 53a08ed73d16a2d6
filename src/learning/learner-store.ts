import { NEW_CARDS_PER_DAY } from '../limits/learning.ts';
import { prepared } from '../storage/prepared.ts';
import type { LearnerRow } from '../storage/schema.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { Calendar } from '../time/calendar.ts';

export type Learner = Readonly<LearnerRow>;
export type Mode = Learner['mode'];

const selectLearner = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('learners').selectAll().where('id', '=', id),
);

export async function findLearner(db: Reader, id: string): Promise<Learner | undefined> {
  return (await selectLearner(db, { id })).rows[0];
}

export async function loadLearner(db: Reader, id: string): Promise<Learner> {
  return (await findLearner(db, id)) ?? { id, mode: 'cards', new_per_day: NEW_CARDS_PER_DAY, time_zone: null };
}

export async function saveLearner(tx: Transaction, { id, ...changing }: Learner): Promise<void> {
  await tx
    .insertInto('learners')
    .values({ id, ...changing })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing))
    .execute();
}

const calendars = new Map<string, Calendar>();

/** The learner's days of study. Gold keeps the host's. */
export function calendarOf({ time_zone }: Pick<Learner, 'time_zone'>, host: Calendar): Calendar {
  if (time_zone === null) return host;
  const calendar = calendars.get(time_zone) ?? new Calendar(time_zone);
  calendars.set(time_zone, calendar);
  return calendar;
}
