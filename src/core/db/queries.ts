// Helpers for the domains' queries: ids, pages, batches that let other members be served, and precompiled queries.

import { randomInt } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { CompiledQuery, sql, type Compilable, type Expression, type QueryResult, type SqlBool } from 'kysely';
import PQueue from 'p-queue';
import type { Reader, Schema, TableName, Transaction } from './store.ts';

const base36 = (value: number, width: number): string => BigInt(value).toString(36).padStart(width, '0');

const PROCESS_MARK = base36(randomInt(36 ** 5), 5);
let lastTick = 0;

/**
 * Makes a record id. Ids sort by creation and are never reused, so after a restore an old button cannot reach a new
 * record.
 */
export function newId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  return base36(lastTick, 11) + PROCESS_MARK;
}

/** Parses stored JSON. Damaged text is returned as it is, because one bad row must not stop an export. */
export function parseStoredJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export interface Paging {
  /** From 0. */
  readonly page: number;
  readonly pages: number;
  readonly offset: number;
}

/** The page asked for, or the last one if the list has shrunk since its button was drawn. */
export function pagingOf(total: number, perPage: number, wanted: number): Paging {
  const pages = Math.max(1, Math.ceil(total / perPage));
  const page = Math.min(wanted, pages - 1);
  return { page, pages, offset: page * perPage };
}

// Batches

/** Few enough that a batch of the largest rows takes only milliseconds. */
export const BATCH_SIZE = 256;

/** Keeps each statement under the engines' limit on parameters, and lets others be served between batches. */
export async function inBatches<Value>(
  values: readonly Value[],
  run: (batch: Value[]) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < values.length; start += BATCH_SIZE) {
    if (start > 0) await letOthersRun();
    await run(values.slice(start, start + BATCH_SIZE));
  }
}

/** Reads any number of rows a page at a time. `pageAfter` is given the last row of the page before. */
export async function* inPages<Row>(pageAfter: (last?: Row) => Promise<Row[]>): AsyncGenerator<Row[]> {
  for (let page = await pageAfter(); page.length > 0; page = await pageAfter(page.at(-1))) {
    yield page;
    await letOthersRun();
  }
}

/** Repeats a step that handles one batch, until it returns 0. */
export async function untilDone(step: () => Promise<number>): Promise<void> {
  while ((await step()) > 0) await letOthersRun();
}

const longReads = new PQueue({ concurrency: 1 });

/**
 * Call this between the steps of a long read that any member can start. Only one such read advances in each turn of the
 * event loop, so that many of them at once cannot stall the bot.
 */
export function nextTurn(): Promise<void> {
  return longReads.add(() => letOthersRun());
}

/** Inserts any number of rows, which all have the same columns. `onConflict` is SQL, such as `on conflict do nothing`. */
export function insertRows<Table extends TableName>(
  tx: Transaction,
  table: Table,
  rows: readonly Schema[Table][],
  onConflict = '',
): Promise<void> {
  // The statement is written by hand, because Kysely takes half as long to build it as SQLite takes to run it.
  return inBatches<object>(rows, (batch) => {
    const columns = Object.keys(batch[0] ?? {});
    const parameters: unknown[] = [];
    for (const row of batch) for (const column of columns) parameters.push(Reflect.get(row, column));
    const unnumbered = `,(${columns.map(() => '?').join()})`.repeat(batch.length).slice(1);
    let position = 0;
    const tuples = tx.key.engine === 'sqlite' ? unnumbered : unnumbered.replaceAll('?', () => `$${++position}`);
    const statement = `insert into ${table} ("${columns.join('","')}") values ${tuples} ${onConflict}`;
    return runCompiled(tx, CompiledQuery.raw(statement, parameters));
  });
}

/** Deletes one batch of the rows that match, and returns how many. `key` is the table's primary key. */
export async function deleteBatch<Table extends TableName>(
  tx: Transaction,
  table: Table,
  key: readonly (keyof Schema[Table] & string)[],
  where: Expression<SqlBool>,
): Promise<number> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  const batch = sql`select ${columns} from ${sql.table(table)} where ${where} limit ${sql.lit(BATCH_SIZE)}`;
  const { numAffectedRows } = await sql`delete from ${sql.table(table)} where (${columns}) in (${batch})`.execute(tx);
  return Number(numAffectedRows);
}

// Precompiled queries

type Scalars<Values> = { readonly [Name in keyof Values]: string | number | null };

type Prepared<Values, Row, Db = Reader> = (db: Db, values: Values) => Promise<QueryResult<Row>>;

/**
 * Compiles a query once for each engine. Use it for those that most interactions run: building them every time makes a
 * command cost 11 to 17% more processor time. `build` is given symbols in place of the values, so it must only pass
 * them to the query, and never look at them.
 */
export function prepared<Db extends Reader, Values extends Scalars<Values>, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): Prepared<Values, Row, Db> {
  const byShape = new Map<string, CompiledQuery<Row>>();

  function compiledFor(db: Db, values: Values): CompiledQuery<Row> {
    const names = Object.keys(values);
    const shape = `${db.key.engine} ${names.join()}`;
    const known = byShape.get(shape);
    if (known) return known;
    const symbols = Object.fromEntries(names.map((name) => [name, Symbol(name)]));
    const compiled = build(db, { ...values, ...symbols }).compile();
    byShape.set(shape, compiled);
    return compiled;
  }

  return (db, values) => {
    const compiled = compiledFor(db, values);
    const byName: Readonly<Record<string, unknown>> = values;
    const parameters = compiled.parameters.map((each) =>
      typeof each === 'symbol' ? byName[each.description ?? ''] : each,
    );
    return runCompiled(db, { ...compiled, parameters });
  };
}

function runCompiled<Row>(db: Reader, query: CompiledQuery<Row>): Promise<QueryResult<Row>> {
  return db.key.connection?.executeQuery(query) ?? db.executeQuery(query);
}
