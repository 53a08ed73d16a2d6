import { sql } from 'kysely';
import type { Database } from '../storage/store.ts';

export interface Imbalance {
  readonly realm_id: string;
  readonly member_id: string;
  readonly purse: number;
  readonly ledger: number;
}

/** The purses that differ from the sum of their ledger. One statement, so it is right while the bot runs. */
export async function unbalancedPurses(db: Database): Promise<Imbalance[]> {
  const { rows } = await sql<Imbalance>`
    select realm_id, member_id, sum(purse) as purse, sum(amount) as ledger
    from (
      select realm_id, member_id, purse, 0 as amount from characters
      union all
      select realm_id, member_id, 0, amount from ledger
    ) as gold
    group by realm_id, member_id
    having sum(purse) <> sum(amount)
    order by realm_id, member_id`.execute(db);
  return rows;
}
