import type { Calendar } from '../time/calendar.ts';
import type { Reader, Transaction, Write } from './store.ts';

/** The database and the moment: what a service needs for one use case. */
export interface Context {
  readonly db: Reader;
  readonly write: Write;
  readonly now: number;
  readonly calendar: Calendar;
}

/** The same, from inside a transaction. */
export interface WriteContext {
  readonly tx: Transaction;
  readonly now: number;
  readonly calendar: Calendar;
}
