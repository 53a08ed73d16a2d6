import type { Reader } from '../../storage/store.ts';

/** Those that counted as a win on that day, or those that were rated. */
export async function countGamesBetween(
  db: Reader,
  realmId: string,
  pair: readonly string[],
  column: 'counted_day' | 'rated_day',
  day: string,
): Promise<number> {
  const rows = await db
    .selectFrom('game_tables')
    .select('id')
    .where('host_id', 'in', pair)
    .where('guest_id', 'in', pair)
    .where('realm_id', '=', realmId)
    .where(column, '=', day)
    .execute();
  return rows.length;
}

export async function countOpenTables(db: Reader): Promise<number> {
  const { open } = await db
    .selectFrom('game_tables')
    .select(({ fn }) => fn.countAll<number>().as('open'))
    .where('deadline', 'is not', null)
    .executeTakeFirstOrThrow();
  return open;
}
