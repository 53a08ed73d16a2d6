import { inRealm, type RealmWork } from '../../character/access.ts';
import { findCharacter } from '../../character/character-store.ts';
import type { Character, Member } from '../../character/character.ts';
import { resetCharacter } from '../../character/managing.ts';
import type { Place } from '../../character/realm.ts';
import type { Context } from '../../storage/context.ts';
import { hastenRedraw } from './display.ts';
import { openTablesNaming } from './store.ts';
import { seatOf } from './table.ts';
import { leave } from './transitions.ts';

/** Gives up the member's games in this realm, and withdraws them from its challenges. */
export async function leaveAllTables(work: RealmWork, memberId: string): Promise<void> {
  for (const table of await openTablesNaming(work.tx, work.realm.place.id, memberId)) {
    const seat = seatOf(table, memberId);
    if (seat !== undefined) await hastenRedraw(work.tx, work.now, await leave(work, table, seat));
  }
}

/** The tables go first, or a stake would come back on top of the new purse. Undefined if there is no character. */
export function resetPlayer(
  context: Context,
  place: Place,
  managerId: string,
  member: Member,
): Promise<Character | undefined> {
  return inRealm(context, place, async (work) => {
    await leaveAllTables(work, member.id);
    const character = await findCharacter(work.tx, place.id, member.id);
    return character && resetCharacter(work, character, member.name, managerId);
  });
}
