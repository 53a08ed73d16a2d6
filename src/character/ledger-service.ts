import { pagingOf, type Paging } from '../storage/page.ts';
import type { Reader } from '../storage/store.ts';
import type { Movement } from './ledger-rules.ts';
import { countMovements, latestMovements } from './ledger-store.ts';

export const ROWS_PER_PAGE = 12;

export interface Journal extends Paging {
  /** The latest first. */
  readonly movements: readonly (Movement & { readonly at: number })[];
}

export async function journalOf(db: Reader, realmId: string, memberId: string, page: number): Promise<Journal> {
  const paging = pagingOf(await countMovements(db, { realmId, memberId }), ROWS_PER_PAGE, page);
  return { ...paging, movements: await latestMovements(db, { realmId, memberId }, paging.offset, ROWS_PER_PAGE) };
}
