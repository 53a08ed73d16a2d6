// Gives each side of an imported entry the schedule of the Anki card that asks it.

import type { State } from 'ts-fsrs';
import type { AnkiCard, CardMemory, Schedule, Schedules } from './reading.ts';

/** The latest date that a card may be due. */
export const LAST_DATE = Date.UTC(2200, 0);

/** The memory of a reversed card that was never answered. Storing it is what makes sessions ask that direction too. */
export const UNANSWERED: CardMemory = {
  due: LAST_DATE,
  stability: 0,
  difficulty: 0,
  scheduled_days: 0,
  learning_steps: 0,
  reps: 0,
  lapses: 0,
  // Written out so that reading a file does not load the scheduler.
  state: 0 satisfies State.New,
};

/**
 * Matches a note's cards to the entry's sides by the field that each question shows. A first card that shows neither
 * field, for instance because it plays a sound, counts as the key's.
 */
export function schedulesOf(all: readonly AnkiCard[], key: number, value: number): Schedules | undefined {
  const cards = all.toSorted((a, b) => Number(!a.schedule) - Number(!b.schedule));
  const showingValue = cards.filter(({ shows }) => shows.includes(value) && !shows.includes(key));
  const forward =
    cards.find(({ shows }) => shows.includes(key)) ??
    cards.find((card) => card.ordinal === 0 && !showingValue.includes(card));
  const [reversed] = showingValue;
  const unanswered = forward && reversed && { memory: UNANSWERED, suspended: false };
  return pairSchedules(forward?.schedule, reversed?.schedule ?? unanswered, cards[0]?.suspendsNote);
}

/** Besace can ask every entry both ways, so a suspended word is also suspended on a side that had no card. */
export function pairSchedules(key?: Schedule, value?: Schedule, isSuspended = false): Schedules | undefined {
  const aside = { suspended: true };
  if (isSuspended) return { key: key ?? aside, value: value ?? aside };
  return key || value ? { ...(key && { key }), ...(value && { value }) } : undefined;
}

/** When two notes make one entry, each side keeps the card that is due first. A suspended card counts as due last. */
export function mergeSchedules(left: Schedules = {}, right: Schedules = {}): Schedules | undefined {
  const dueOf = (card?: Schedule): number => (card?.suspended ? Infinity : (card?.memory?.due ?? LAST_DATE + 1));
  const [key, value] = (['key', 'value'] as const).map(
    (side) => (dueOf(right[side]) < dueOf(left[side]) ? right : left)[side],
  );
  return pairSchedules(key, value);
}
