import type { Member } from '../../character/character-rules.ts';
import { findCharacter } from '../../character/character-store.ts';
import type { Place } from '../../servers/realm-rules.ts';
import { opponentAt, type Terms } from '../modes/stage-rules.ts';
import { OPPONENT_IDS, OPPONENTS, type OpponentId } from '../rules/duel/opponents.ts';
import { shown, type Click, type TableResult } from '../tables/click-service.ts';
import { startTable, type Lineup, type TablePosting } from '../tables/opening-service.ts';
import { takeSeat } from '../tables/seat-service.ts';
import { withTables, type TableContext, type TableWriteContext } from '../tables/table-context.ts';
import { seatOf, type Table } from '../tables/table-rules.ts';
import { loadTable, openTablesOf } from '../tables/transition-service.ts';

const TERMS: Terms = { mode: 'duel', size: 52, order: 'queen', stake: 0 };

export type FightResult =
  TableResult | { readonly kind: 'notReached' } | { readonly kind: 'fighting'; readonly table: Table };

async function open(
  context: TableWriteContext,
  member: Member,
  opponent: OpponentId,
  posting: TablePosting,
): Promise<FightResult> {
  // One at a time, so that a double click opens one table.
  const running = (await openTablesOf(context, member.id)).find((table) => opponentAt(table));
  if (running) return { kind: 'fighting', table: running };
  const character = await findCharacter(context.tx, context.realm.place.id, member.id);
  if (OPPONENT_IDS.indexOf(opponent) > (character?.adventure.wins ?? 0)) return { kind: 'notReached' };
  const host = await takeSeat(context, member, TERMS);
  if (host.kind !== 'seated') return host;

  const lineup: Lineup = {
    origin: { kind: 'adventure', id: opponent },
    terms: TERMS,
    players: [host.player, { kind: 'bot', opponent }],
    gear: [host.gear, OPPONENTS[opponent].gear],
  };
  return shown(await startTable(context, lineup, posting));
}

/** Opens a duel against the next opponent, or one already beaten. */
export function fight(
  context: TableContext,
  place: Place,
  member: Member,
  opponent: OpponentId,
  posting: TablePosting,
): Promise<FightResult> {
  return withTables(context, place, (context) => open(context, member, opponent, posting));
}

/** From a finished table, for its player alone. */
export function fightAgain(context: TableContext, click: Click, posting: TablePosting): Promise<FightResult> {
  return withTables<FightResult>(context, click.place, async (context) => {
    const table = await loadTable(context, click.tableId);
    const opponent = table && opponentAt(table);
    if (!opponent) return { kind: 'noTable' };
    if (seatOf(table, click.member.id) === undefined) return { kind: 'outsider' };
    return open(context, click.member, opponent, posting);
  });
}
