import type { Context, Reader, Scope, TableName, Transaction, WriteContext } from './store.ts';

/** One of the objects of a section, whose own lists may come in several pieces and from several domains. */
export interface ExportGroup {
  readonly id: string;
  /** Repeated in each file that holds some of the group. */
  readonly fields: object;
  readonly list: string;
}

/** A page of a member's export: rows for a list of the JSON document, or single fields of it. */
export type ExportPiece =
  | { readonly section: string; readonly rows: readonly object[]; readonly group?: ExportGroup }
  | { readonly fields: object };

interface PersonalData {
  /** The tables that may name a member or hold their text. */
  readonly personalTables: readonly TableName[];
  export(context: Context, memberId: string): AsyncIterable<ExportPiece>;
  /** What `erase` needs locked. */
  scopesOf(db: Reader, memberId: string): Promise<Scope[]>;
  /** Puts all of it out of everyone's reach. What is too large to delete at once is left to `finishErasures`. */
  erase(context: WriteContext, memberId: string): Promise<void>;
}

interface Retention {
  /** They hold nothing about a member, or only in the economy of their direct messages, which is erased with them. */
  readonly impersonalTables?: readonly TableName[];
  /** Deletes one batch of what an economy holds, leaving the rest sound, and says how much: 0 when none is left. */
  eraseEconomy?(tx: Transaction, economyId: string): Promise<number>;
  /** Deletes, in batches, what any erasure has left. */
  finishErasures?(context: Context): Promise<void>;
  /** Deletes, in batches, what has had its time. */
  prune?(context: Context): Promise<void>;
}

/** What a domain stores, and how that is exported, erased and pruned. Claiming a personal table takes all the rest. */
export type DomainData = Retention & (PersonalData | { readonly [Name in keyof PersonalData]?: undefined });

/** The pieces of one list of the export, which is there even if it is empty. */
export async function* exportList<Row>(
  where: { readonly section: string; readonly group?: ExportGroup },
  pages: AsyncIterable<readonly Row[]>,
  shown: (row: Row) => object,
): AsyncGenerator<ExportPiece> {
  yield { ...where, rows: [] };
  for await (const page of pages) yield { ...where, rows: page.map(shown) };
}
