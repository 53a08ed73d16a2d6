import { setImmediate as letOthersRun } from 'node:timers/promises';
import { sql, type Expression, type SqlBool } from 'kysely';
import PQueue from 'p-queue';
import type { Schema, TableName } from './schema.ts';
import type { Transaction } from './store.ts';

/** Few enough that a batch of the largest rows takes only milliseconds. */
export const BATCH_SIZE = 256;

/** Keeps a statement under the engines' limit on parameters, and the event loop turning during a long job. */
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

const longReads = new PQueue({ concurrency: 1 });

/** For a long read that members can ask for at will: however many run, the event loop turns after each one's step. */
export function nextTurn(): Promise<void> {
  return longReads.add(() => letOthersRun());
}

/** Repeats a step that does one batch and says how much it did, until there is nothing left. */
export async function untilDone(step: () => Promise<number>): Promise<void> {
  while ((await step()) > 0) await letOthersRun();
}

/** Deletes one batch of the rows that match, and says how many. `key` is the table's primary key. */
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

/** Inserts any number of rows. `onConflict` is SQL, such as `on conflict do nothing`. */
export function insertRows<Table extends TableName>(
  tx: Transaction,
  table: Table,
  rows: readonly Schema[Table][],
  onConflict = '',
): Promise<void> {
  return inBatches(rows, (batch) =>
    tx.insertInto<TableName>(table).values(batch).modifyEnd(sql.raw(onConflict)).execute(),
  );
}
