import { sql, type Kysely } from 'kysely';
import type { Migrate } from './define.ts';

interface OpenTable {
  readonly id: string;
  readonly realm_id: string;
  readonly host_id: string | null;
  readonly guest_id: string | null;
  readonly version: number;
  readonly state: string;
}

/** An id starts with its time in microseconds, and a stake was taken within a second of its table's id. */
async function stakeInLedger(db: Kysely<unknown>, { id, realm_id, host_id }: OpenTable): Promise<number> {
  const soonAfter = (Number.parseInt(id.slice(0, 11), 36) + 1_000_000).toString(36).padStart(11, '0');
  const { rows } = await sql<{ amount: number }>`
    select amount from ledger
    where realm_id = ${realm_id} and member_id = ${host_id} and reason = 'stake' and id > ${id} and id < ${soonAfter}
      and not exists (select 1 from game_tables as later
        where later.realm_id = ${realm_id} and later.host_id = ${host_id} and later.id > ${id} and later.id < ledger.id)
    order by id limit 1`.execute(db);
  return -(rows[0]?.amount ?? 0);
}

export const tableStakes: Migrate = async (db) => {
  await sql`alter table game_tables add column host_stake bigint not null default 0`.execute(db);
  await sql`alter table game_tables add column guest_stake bigint not null default 0`.execute(db);
  await sql`alter table game_tables add column origin text not null default 'challenge'`.execute(db);
  await sql`alter table game_tables add column origin_id text`.execute(db);

  const { rows } = await sql<OpenTable>`
    select id, realm_id, host_id, guest_id, version, state from game_tables where deadline is not null`.execute(db);
  for (const table of rows) {
    // The state may be damaged, so it is not parsed.
    const written = /"stake":(\d+)\}/.exec(table.state)?.[1];
    const stake = written === undefined ? await stakeInLedger(db, table) : Number(written);
    // A challenge kept its first version until it was answered.
    const isAccepted = table.guest_id !== null && table.version > 1;
    await sql`update game_tables set host_stake = ${stake}, guest_stake = ${isAccepted ? stake : 0}
      where id = ${table.id}`.execute(db);
  }
};
