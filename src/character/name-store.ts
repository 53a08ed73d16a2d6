import type { Reader } from '../storage/store.ts';

/** The names of these members' characters, by member. One who has no character is left out. */
export async function characterNames(
  db: Reader,
  realmId: string,
  memberIds: readonly string[],
): Promise<Map<string, string>> {
  if (memberIds.length === 0) return new Map();
  const rows = await db
    .selectFrom('characters')
    .select(['member_id', 'name'])
    .where('realm_id', '=', realmId)
    .where('member_id', 'in', memberIds)
    .execute();
  return new Map(rows.map(({ member_id, name }) => [member_id, name]));
}
