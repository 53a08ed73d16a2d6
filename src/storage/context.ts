import type { Calendar } from '../time/calendar.ts';
import type { Sql } from './schema.ts';
import type { Write } from './store.ts';

/** The database and the moment: what a service needs for one use case. */
export interface Context {
  readonly db: Sql;
  readonly write: Write;
  readonly now: number;
  readonly calendar: Calendar;
}

/** The same, from inside a transaction. */
export interface Work {
  readonly tx: Sql;
  readonly now: number;
  readonly calendar: Calendar;
}
