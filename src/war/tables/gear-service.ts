import { gearOf } from '../../character/character-rules.ts';
import { findCharacter } from '../../character/character-store.ts';
import { inRealm, type RealmContext } from '../../character/realm-service.ts';
import type { Place } from '../../servers/realm-rules.ts';
import type { Context } from '../../storage/context.ts';
import type { Reader } from '../../storage/store.ts';
import { stageWithBag } from '../modes/mode-rules.ts';
import { isReadable, seatOf, type Table } from './table-rules.ts';
import { openTablesNaming } from './table-store.ts';
import { save } from './transition-service.ts';

/** The member's open tables that offer something no longer in their bag, as they should now be. */
async function tablesBehindBag(db: Reader, place: Place, memberId: string): Promise<Table[]> {
  const tables = (await openTablesNaming(db, place.id, memberId)).filter(isReadable);
  const character = tables.length > 0 && (await findCharacter(db, place.id, memberId));
  if (!character) return [];
  return tables.flatMap((table) => {
    const seat = seatOf(table, memberId);
    const stage = seat !== undefined && stageWithBag(table.stage, seat, gearOf(character));
    return stage ? { ...table, stage } : [];
  });
}

/** No deadline moves. */
export async function followBag({ tx, now, realm }: RealmContext, memberId: string): Promise<void> {
  for (const table of await tablesBehindBag(tx, realm.place, memberId)) await save({ tx, now }, table);
}

/** To call once an item has left a bag. It locks the realm only if a table must change. */
export async function noteLostItem(context: Context, place: Place, memberId: string): Promise<void> {
  if ((await tablesBehindBag(context.db, place, memberId)).length === 0) return;
  await inRealm(context, place, (locked) => followBag(locked, memberId));
}
