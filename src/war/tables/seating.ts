import { characterFor, type RealmWork } from '../../character/access.ts';
import { lackOfGold } from '../../character/carrying.ts';
import { gearOf, type Member } from '../../character/character.ts';
import type { Item } from '../../character/items.ts';
import { openTablesNaming } from './store.ts';
import { OPEN_TABLE_LIMIT, seatOf, type Player, type Terms } from './table.ts';
import type { TableRefusal } from './turn.ts';

export interface Seated {
  readonly kind: 'seated';
  readonly player: Player;
  readonly gear: readonly Item[];
}

/** Checks that a member may sit down on these terms, and takes note of their gear. */
export async function takeSeat(work: RealmWork, member: Member, terms: Terms): Promise<Seated | TableRefusal> {
  if (terms.stake > 0 && !work.realm.stakes) return { kind: 'stakesOff' };
  if (terms.mode !== 'simulation') {
    const named = await openTablesNaming(work.tx, work.realm.place.id, member.id);
    // Being challenged does not count, or others could lock a member out.
    const tables = named.filter((table) => table.stage.kind !== 'waiting' || seatOf(table, member.id) === 0);
    if (tables.length >= OPEN_TABLE_LIMIT) return { kind: 'tooManyTables', tables };
  }
  const character = await characterFor(work, member);
  const player = { kind: 'member', id: member.id, name: member.name } as const;
  return (
    lackOfGold(character, terms.stake) ?? {
      kind: 'seated',
      player,
      gear: terms.mode === 'duel' ? gearOf(character) : [],
    }
  );
}
