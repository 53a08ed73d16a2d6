import type { State } from 'ts-fsrs';
import { DAY_MS } from '../../time/calendar.ts';

/** What FSRS knows of a card, under its own names. Times are in milliseconds since 1970. */
export interface CardMemory {
  readonly due: number;
  readonly last_review?: number;
  readonly stability: number;
  readonly difficulty: number;
  readonly scheduled_days: number;
  readonly learning_steps: number;
  readonly reps: number;
  readonly lapses: number;
  readonly state: State;
}

export interface Schedule {
  /** Absent from a card that was suspended before its first review. */
  readonly memory?: CardMemory;
  readonly suspended: boolean;
}

/** By the side that the card shows. */
export type Schedules = Partial<Readonly<Record<'key' | 'value', Schedule>>>;

export interface AnkiCard {
  /** Its template's place in the note type or, for a cloze, its number less one. */
  readonly ordinal: number;
  /** The fields that its question shows. */
  readonly shows: readonly number[];
  readonly schedule: Schedule;
  /** Every card of its note is suspended. */
  readonly suspendsNote: boolean;
}

/** A row of Anki's `cards`, with what its `data` holds: 0 where it holds nothing. */
export type CardRow = Readonly<
  Record<
    'type' | 'queue' | 'due' | 'interval' | 'ease' | 'reps' | 'lapses' | 'stability' | 'difficulty' | 'reviewed',
    number
  >
>;

const SUSPENDED = -1;
/** Anki numbers learning, review and relearning as FSRS does. */
const STATES: readonly State[] = [1, 2, 3];
/** Past this, a due date is in seconds since 1970, and not in days since the collection began. */
const SECONDS_FROM = 1e9;
const DAYS_LIMIT = 36_500;
const LAST_DATE = Date.UTC(2200, 0);

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Undefined for a new card. `createdAt` is when the collection's first day began, in seconds. */
export function scheduleOf(card: CardRow, createdAt: number): Schedule | undefined {
  const suspended = card.queue === SUSPENDED;
  const state = STATES[card.type - 1];
  if (state === undefined) return suspended ? { suspended } : undefined;
  const due = within(card.due > SECONDS_FROM ? card.due * 1000 : createdAt * 1000 + card.due * DAY_MS, 0, LAST_DATE);
  const days = within(card.interval, 0, DAYS_LIMIT);
  const memory = {
    due,
    last_review: within(card.reviewed || due - days * DAY_MS, 0, LAST_DATE),
    // Stability is the interval at which 9 answers in 10 are right, which is what Anki's older scheduler aims at.
    stability: within(card.stability || days, 0.1, DAYS_LIMIT),
    // The lowest ease, 130%, is the hardest card, and the starting one, 250%, is average.
    difficulty: within(card.difficulty || 5 + (2500 - (card.ease || 2500)) / 240, 1, 10),
    scheduled_days: days,
    learning_steps: 0,
    reps: within(card.reps, 1, 1e6),
    lapses: within(card.lapses, 0, 1e6),
    state,
  };
  return { memory, suspended };
}

/** A first card that shows neither field, as when it plays a sound, stands for the key's. */
export function schedulesOf(cards: readonly AnkiCard[], key: number, value: number): Schedules | undefined {
  const showingValue = cards.filter(({ shows }) => shows.includes(value) && !shows.includes(key));
  const forward =
    cards.find(({ shows }) => shows.includes(key)) ??
    cards.find((card) => card.ordinal === 0 && !showingValue.includes(card));
  return bothSides(forward?.schedule, showingValue[0]?.schedule, cards[0]?.suspendsNote);
}

/** Here every entry can be asked both ways, so a word that is suspended is set aside on a side that had no card too. */
export function bothSides(key?: Schedule, value?: Schedule, isSuspended = false): Schedules | undefined {
  const aside = { suspended: true };
  if (isSuspended) return { key: key ?? aside, value: value ?? aside };
  return key || value ? { ...(key && { key }), ...(value && { value }) } : undefined;
}

/** For two notes that make one entry: of each side's cards, the one that comes up first, and a suspended one last. */
export function merged(left: Schedules = {}, right: Schedules = {}): Schedules | undefined {
  const dueOf = (card?: Schedule): number => (card?.suspended ? Infinity : (card?.memory?.due ?? LAST_DATE + 1));
  const [key, value] = (['key', 'value'] as const).map(
    (side) => (dueOf(right[side]) < dueOf(left[side]) ? right : left)[side],
  );
  return bothSides(key, value);
}
