import type { Character, Member } from '../../character/character-rules.ts';
import { findCharacter } from '../../character/character-store.ts';
import { resetCharacter } from '../../character/manager-service.ts';
import type { Place } from '../../servers/realm-rules.ts';
import { withTables, type TableContext, type TableWriteContext } from './table-context.ts';
import { seatOf } from './table-rules.ts';
import { leave, openTablesOf } from './transition-service.ts';

/** Gives up the member's games in this realm, and withdraws them from its challenges and from what opens tables. */
export async function leaveAllTables(context: TableWriteContext, memberId: string): Promise<void> {
  for (const origin of Object.values(context.games.origins)) await origin.onDeparture?.(context, memberId);
  for (const table of await openTablesOf(context, memberId)) {
    const seat = seatOf(table, memberId);
    if (seat !== undefined) await leave(context, table, seat);
  }
}

export type Reset =
  { readonly kind: 'reset' | 'unconfirmed'; readonly character: Character } | { readonly kind: 'noCharacter' };

/** The tables go first, or a stake would come back on top of the new purse. */
export function resetPlayer(
  context: TableContext,
  place: Place,
  managerId: string,
  member: Member,
  isConfirmed: (character: Character) => boolean,
): Promise<Reset> {
  return withTables<Reset>(context, place, async (context) => {
    const shown = await findCharacter(context.tx, place.id, member.id);
    if (!shown) return { kind: 'noCharacter' };
    if (!isConfirmed(shown)) return { kind: 'unconfirmed', character: shown };
    await leaveAllTables(context, member.id);
    const character = (await findCharacter(context.tx, place.id, member.id)) ?? shown;
    return { kind: 'reset', character: await resetCharacter(context, character, member.name, managerId) };
  });
}
