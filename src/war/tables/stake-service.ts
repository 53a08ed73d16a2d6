import { moveGold } from '../../character/character-service.ts';
import { findCharacter } from '../../character/character-store.ts';
import type { Reason } from '../../character/ledger-rules.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import { bySeat, otherSeat, SEATS, type Pair, type Seat } from '../rules/cards.ts';
import { isReadable, memberIdOf, type StoredTable, type Table } from './table-rules.ts';

function memberIdsOf(table: StoredTable): Pair<string | null> {
  return isReadable(table) ? bySeat((seat) => memberIdOf(table.players[seat])) : table.memberIds;
}

async function pay(
  context: RealmContext,
  table: StoredTable,
  seat: Seat,
  amount: number,
  reason: Reason,
): Promise<void> {
  const memberIds = memberIdsOf(table);
  const memberId = memberIds[seat];
  if (amount === 0 || memberId === null) return;
  const character = await findCharacter(context.tx, table.place.id, memberId);
  if (character) await moveGold(context, character, { amount, reason, otherMemberId: memberIds[otherSeat(seat)] });
}

/** Moves a player's stake from their purse to the table, which is not saved yet. */
export async function takeStake(context: RealmContext, table: Table, seat: Seat): Promise<Table> {
  const { stake } = table.terms;
  await pay(context, table, seat, -stake, 'stake');
  return { ...table, stakes: bySeat((each) => (each === seat ? stake : table.stakes[each])) };
}

/** Gives all that the table holds to its winner or, with none, back to each. The table is not saved yet. */
export async function payStakes<Paid extends StoredTable>(
  context: RealmContext,
  table: Paid,
  winner: Seat | null,
): Promise<Paid> {
  if (winner !== null) await pay(context, table, winner, table.stakes[0] + table.stakes[1], 'winnings');
  else for (const seat of SEATS) await pay(context, table, seat, table.stakes[seat], 'refund');
  return { ...table, stakes: [0, 0] };
}
