// What a migration is, and a short way to create a table on both engines.

import { sql, type CreateTableBuilder, type Kysely } from 'kysely';
import type { Engine } from '../core/db/store.ts';

type ColumnType = 'text' | 'integer' | 'bigint';

interface TableShape {
  readonly columns: Readonly<Record<string, ColumnType>>;
  readonly nullable?: readonly string[];
  readonly primaryKey: readonly string[];
  readonly check?: string;
  /** For small rows: SQLite then stores them in the key's own tree, one page less to write. */
  readonly clustered?: boolean;
}

/** `timeZone` is the host's. */
export type Migrate = (db: Kysely<unknown>, engine: Engine, timeZone: string) => Promise<void>;

export async function createTable(db: Kysely<unknown>, engine: Engine, name: string, shape: TableShape): Promise<void> {
  let table: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const [column, type] of Object.entries(shape.columns)) {
    table = table.addColumn(column, type, (built) => (shape.nullable?.includes(column) ? built : built.notNull()));
  }
  table = table.addPrimaryKeyConstraint(`${name}_key`, [...shape.primaryKey]);
  if (shape.check) table = table.addCheckConstraint(`${name}_check`, sql.raw(shape.check));
  if (shape.clustered && engine === 'sqlite') table = table.modifyEnd(sql`without rowid`);
  await table.execute();
}
