// What each domain declares about its tables, so that a member's data can be exported and erased, and old rows pruned.
// A test fails for any table that no domain declares.

import type { Context, Reader, Scope, TableName, Transaction, WriteContext } from './store.ts';

/** A domain that lists `personalTables` does not compile without `export`, `scopesOf` and `erase`. */
export type DomainData = Retention & (PersonalData | { readonly [Name in keyof PersonalData]?: undefined });

interface PersonalData {
  /** The tables that may name a member or hold their text. */
  readonly personalTables: readonly TableName[];
  export(context: Context, memberId: string): AsyncIterable<ExportPiece>;
  /** What `erase` needs locked. */
  scopesOf(db: Reader, memberId: string): Promise<Scope[]>;
  /** Makes all of the member's data unreachable. What is too large to delete at once is left to `finishErasures`. */
  erase(context: WriteContext, memberId: string): Promise<void>;
}

interface Retention {
  /** Tables with no personal data, apart from rows of a direct-message economy, which are erased with its member. */
  readonly impersonalTables?: readonly TableName[];
  /** Deletes one batch of an economy's rows, leaving the rest consistent. Returns how many, and 0 when done. */
  eraseEconomy?(tx: Transaction, economyId: string): Promise<number>;
  /** Deletes, in batches, the rows that erasures made unreachable but did not delete. */
  finishErasures?(context: Context): Promise<void>;
  /** Deletes expired rows, in batches. */
  prune?(context: Context): Promise<void>;
}

/** A page of a member's export: rows for a list of the JSON document, or single fields of it. */
export type ExportPiece =
  | { readonly section: string; readonly rows: readonly object[]; readonly group?: ExportGroup }
  | { readonly fields: object };

/** An object in a section of the export. Its own lists may come in several pieces, and from several domains. */
export interface ExportGroup {
  readonly id: string;
  /** Repeated in each file that holds part of the group. */
  readonly fields: object;
  readonly list: string;
}

/** Exports one list, a page at a time. The list appears in the export even if it is empty. */
export async function* exportList<Row>(
  where: { readonly section: string; readonly group?: ExportGroup },
  pages: AsyncIterable<readonly Row[]>,
  shown: (row: Row) => object,
): AsyncGenerator<ExportPiece> {
  yield { ...where, rows: [] };
  for await (const page of pages) yield { ...where, rows: page.map(shown) };
}
