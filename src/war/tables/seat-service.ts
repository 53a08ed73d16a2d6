import { lackOfGold } from '../../character/bag-rules.ts';
import { gearOf, type Member } from '../../character/character-rules.ts';
import { characterFor } from '../../character/character-service.ts';
import type { Item } from '../../character/item-rules.ts';
import { OPEN_TABLE_LIMIT } from '../../limits/war.ts';
import { modeOf, usesGear } from '../modes/mode-rules.ts';
import type { Player, Terms } from '../modes/stage-rules.ts';
import type { TableRefusal } from './click-service.ts';
import type { TableWriteContext } from './table-context.ts';
import { seatOf } from './table-rules.ts';
import { openTablesOf } from './transition-service.ts';

export interface Seated {
  readonly kind: 'seated';
  readonly player: Player;
  readonly gear: readonly Item[];
}

/** Checks that a member may sit down on these terms, and takes note of their gear. */
export async function takeSeat(
  context: TableWriteContext,
  member: Member,
  terms: Terms,
): Promise<Seated | TableRefusal> {
  if (terms.stake > 0 && !context.realm.settings.stakes) return { kind: 'stakesOff' };
  if (!modeOf(terms).playsItself) {
    const named = await openTablesOf(context, member.id);
    // Being challenged does not count, or others could lock a member out.
    const tables = named.filter((table) => table.stage.kind !== 'waiting' || seatOf(table, member.id) === 0);
    if (tables.length >= OPEN_TABLE_LIMIT) return { kind: 'tooManyTables', tables };
  }
  const character = await characterFor(context, member);
  const player = { kind: 'member', id: member.id, name: member.name } as const;
  return (
    lackOfGold(character, terms.stake) ?? {
      kind: 'seated',
      player,
      gear: usesGear(terms) ? gearOf(character) : [],
    }
  );
}
