import { deleteCharacter, findCharacter } from '../character/character-store.ts';
import { recordErasure } from '../character/erasures.ts';
import { loadRealm } from '../character/realm.ts';
import type { Context, Work } from '../storage/context.ts';
import type { Sql } from '../storage/schema.ts';
import type { Scope } from '../storage/store.ts';
import { bySeat } from '../war/cards.ts';
import { leaveAllTables } from '../war/tables/departure.ts';
import { amendTable, tablesNaming } from '../war/tables/store.ts';
import { memberIdOf, type Player } from '../war/tables/table.ts';

/** Erases a member everywhere, in one transaction. */
export async function eraseMember(context: Context, memberId: string): Promise<void> {
  const realmIds = await realmsNaming(context.db, memberId);
  const scopes: Scope[] = [`member:${memberId}`, ...realmIds.map((id): Scope => `realm:${id}`)];
  const erased = await context.write(scopes, async (tx) => {
    // The member may have appeared in one more realm before the locks were taken.
    if ((await realmsNaming(tx, memberId)).some((id) => !realmIds.includes(id))) return false;
    const work = { tx, now: context.now, calendar: context.calendar };
    for (const realmId of realmIds) await eraseFromRealm(work, realmId, memberId);
    await forgetName(tx, memberId);
    await eraseDictionaries(tx, memberId);
    await recordErasure(tx, memberId, context.now);
    return true;
  });
  if (!erased) await eraseMember(context, memberId);
}

async function realmsNaming(db: Sql, memberId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('characters')
    .select('realm_id')
    .where('member_id', '=', memberId)
    .union(db.selectFrom('ledger').select('realm_id').where('other_member_id', '=', memberId))
    .union(db.selectFrom('game_tables').select('realm_id').where('host_id', '=', memberId))
    .union(db.selectFrom('game_tables').select('realm_id').where('guest_id', '=', memberId))
    .execute();
  return rows.map(({ realm_id }) => realm_id);
}

async function eraseFromRealm(work: Work, realmId: string, memberId: string): Promise<void> {
  const { tx } = work;
  const isServer = realmId !== memberId;
  await leaveAllTables({ ...work, realm: await loadRealm(tx, { id: realmId, isServer }) }, memberId);
  const character = await findCharacter(tx, realmId, memberId);
  if (character) await deleteCharacter(tx, character);
  if (!isServer) await deleteRealm(tx, realmId);
}

/** Other members keep their ledger and their games, with nobody in this member's place. */
async function forgetName(tx: Sql, memberId: string): Promise<void> {
  await tx.updateTable('ledger').set({ other_member_id: null }).where('other_member_id', '=', memberId).execute();
  for (const table of await tablesNaming(tx, memberId)) {
    const players = bySeat((seat): Player =>
      memberIdOf(table.players[seat]) === memberId ? { kind: 'erased' } : table.players[seat],
    );
    await amendTable(tx, { ...table, players });
  }
}

async function eraseDictionaries(tx: Sql, memberId: string): Promise<void> {
  const owned = tx.selectFrom('dictionaries').select('id').where('owner_id', '=', memberId);
  for (const table of ['entries', 'undo_steps', 'flashcards', 'sittings'] as const) {
    await tx.deleteFrom(table).where('dictionary_id', 'in', owned).execute();
  }
  for (const table of ['snippets', 'dictionaries'] as const)
    await tx.deleteFrom(table).where('owner_id', '=', memberId).execute();
}

export async function deleteRealm(tx: Sql, realmId: string): Promise<void> {
  for (const table of ['characters', 'ledger', 'score_counts', 'game_tables'] as const) {
    await tx.deleteFrom(table).where('realm_id', '=', realmId).execute();
  }
  await tx.deleteFrom('realms').where('id', '=', realmId).execute();
}
