// A backup holds the members who erased their data after it was made. This erases them again, from the traces in the
// database that the backup replaces. A trace is a keyed hash, so every Discord id in the backup is hashed to find them.

import { sql } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { insertRows } from '../core/db/queries.ts';
import type { Store } from '../core/db/store.ts';
import { Calendar, DAY_MS } from '../core/time.ts';
import { migrate } from '../migrations/index.ts';
import { eraseMember, finishErasures } from '../privacy/service.ts';
import { ERASURE_DAYS } from './rules.ts';
import { erasureSecret, hashWith } from './store.ts';

/** The erasures that a database remembers. Every release stores them alike. */
export interface Traces {
  readonly secret: string;
  /** When each member last erased their data, by the hash of their id. */
  readonly dates: ReadonlyMap<string, number>;
}

export async function readTraces({ reader }: Store): Promise<Traces> {
  const rows = await reader.selectFrom('erasures').selectAll().execute();
  return { secret: await erasureSecret(reader), dates: new Map(rows.map(({ member_hash, at }) => [member_hash, at])) };
}

// Searching a backup. Columns are picked by their names, so that older schemas and future tables need no code here.

/** Columns that hold a time in the past. A dictionary's revision follows the clock. */
const TIME_COLUMN = /^(?:at|updated_at|revision)$/;
const ID_COLUMN = /(?:^|_)id$/;
/** Discord's ids have at least this many digits. The bot's own are shorter. */
const DISCORD_ID_LENGTH = 17;

async function columnsNamed(
  { db }: Store,
  domains: readonly DomainData[],
  pattern: RegExp,
): Promise<{ table: string; column: string }[]> {
  const own: string[] = domains.flatMap((each) => [...(each.personalTables ?? []), ...(each.impersonalTables ?? [])]);
  return (await db.introspection.getTables())
    .filter(({ name }) => own.includes(name))
    .flatMap(({ name: table, columns }) => columns.map(({ name: column }) => ({ table, column })))
    .filter(({ column }) => pattern.test(column));
}

/** A backup does not record its date, and that of its file is lost in a copy. It was made at this time or later. */
async function lastActivityIn(store: Store, domains: readonly DomainData[]): Promise<number> {
  let last = 0;
  for (const { table, column } of await columnsNamed(store, domains, TIME_COLUMN)) {
    const latest = sql<{ at: number | null }>`select max(${sql.ref(column)}) as "at" from ${sql.table(table)}`;
    last = Math.max(last, (await latest.execute(store.db)).rows[0]?.at ?? 0);
  }
  return last;
}

/** The members whom any row names and who have one of these traces, each with its date, the earliest first. */
async function membersWith(store: Store, domains: readonly DomainData[], traces: Traces): Promise<[string, number][]> {
  const found = new Map<string, number>();
  for (const { table, column } of await columnsNamed(store, domains, ID_COLUMN)) {
    const { rows } = await sql<{ id: string }>`select distinct ${sql.ref(column)} as id from ${sql.table(table)}
      where length(cast(${sql.ref(column)} as text)) >= ${DISCORD_ID_LENGTH}`.execute(store.db);
    for (const { id } of rows) {
      const at = traces.dates.get(hashWith(traces.secret, id));
      if (at !== undefined) found.set(id, at);
    }
  }
  return [...found].toSorted(([, one], [, other]) => one - other);
}

// Erasing

export interface ErasedAgain {
  readonly members: number;
  /** The traces come from a database that was started afresh, and not from the one of which the backup is a copy. */
  readonly isUnrelated: boolean;
  /** Set if the backup may be older than the traces reach: erasures before this time have been forgotten. */
  readonly forgottenBefore: number | undefined;
}

/** Erases from a restored database those whom `former` shows to have erased their data since. It can safely run again. */
export async function eraseAgain(
  store: Store,
  domains: readonly DomainData[],
  former: Traces,
  { now, timeZone }: { readonly now: number; readonly timeZone: string },
): Promise<ErasedAgain> {
  const own = await readTraces(store);
  const isUnrelated = own.secret !== former.secret;
  const [reach, lastActivity] = [now - ERASURE_DAYS * DAY_MS, await lastActivityIn(store, domains)];
  const report = { isUnrelated, forgottenBefore: lastActivity < reach ? reach : undefined };

  // An erasure made before the backup has its trace there too, unless that had expired. Its member may have come back.
  const isNewer = (hash: string, at: number): boolean =>
    at > Math.max(own.dates.get(hash) ?? 0, Math.min(reach, lastActivity));
  const dates = new Map([...former.dates].filter(([hash, at]) => isNewer(hash, at)));
  if (dates.size === 0) return { ...report, members: 0 };

  await migrate(store, undefined, timeZone);
  const context = { db: store.reader, write: store.write, now, calendar: new Calendar(timeZone) };
  const named = await membersWith(store, domains, { ...former, dates });
  // The two databases may hash an id differently, so each member's own trace is looked up again.
  const members = named.filter(([id, at]) => isNewer(hashWith(own.secret, id), at));
  for (const [id, at] of members) await eraseMember({ ...context, now: at }, domains, id);
  await finishErasures(context, domains);

  // Someone whom this backup does not name keeps their trace too: the next backup to be restored may name them.
  const rows = isUnrelated ? [] : [...dates].map(([member_hash, at]) => ({ member_hash, at }));
  const orUpdate = 'on conflict (member_hash) do update set "at" = excluded."at"';
  await store.write([], (tx) => insertRows(tx, 'erasures', rows, orUpdate));
  return { ...report, members: members.length };
}
