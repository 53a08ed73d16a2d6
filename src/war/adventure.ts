import { characterFor, moveGold, previewCharacter, saveCharacter, type EconomyContext } from '../character/purse.ts';
import { unpaidUntil, type Character, type Member } from '../character/rules.ts';
import { erasedAt, findCharacter } from '../character/store.ts';
import type { Context, Reader } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { startTable, takeSeat, type Lineup, type TablePosting } from './challenges.ts';
import { OPPONENT_IDS, OPPONENTS, type OpponentId } from './duel-bots.ts';
import { opponentAt, type Terms } from './modes.ts';
import { loadTable, openTablesOf, shown, type Click, type TableResult } from './moves.ts';
import { seatOf, withTables, type Origin, type Table, type TableContext, type TableWriteContext } from './table.ts';

export interface Ladder {
  readonly wins: number;
  /** The date before which the next first win pays nothing. */
  readonly unpaidUntil?: number;
}

async function ladderFor(db: Reader, now: number, { adventure, memberId }: Character): Promise<Ladder> {
  return { wins: adventure.wins, unpaidUntil: unpaidUntil(adventure, await erasedAt(db, memberId, now), now) };
}

/** A look stores nothing. */
export async function ladderOf(context: Context, economy: Economy, member: Member): Promise<Ladder> {
  return ladderFor(context.db, context.now, await previewCharacter(context, economy, member));
}

/** Counts a win if it is the first over that opponent. Gives what it paid, or null. */
async function climb(context: EconomyContext, table: Table): Promise<number | null> {
  const [host] = table.players;
  const beaten = opponentAt(table);
  if (host.kind !== 'member' || !beaten) return null;
  const character = await characterFor(context, host);
  const { wins, unpaidUntil } = await ladderFor(context.tx, context.now, character);
  if (OPPONENT_IDS[wins] !== beaten) return null;

  const climbed = { ...character, adventure: { ...character.adventure, wins: wins + 1 } };
  if (unpaidUntil !== undefined) {
    await saveCharacter(context, character, climbed);
    return null;
  }
  const amount = OPPONENTS[beaten].prize;
  await moveGold(context, character, { amount, reason: 'adventure' }, climbed);
  return amount;
}

/** The adventure pays first wins alone, outside the day's limit, and counts in no record. */
export const adventureOrigin: Origin = {
  async onResult(context, table, { winner }) {
    return { rewards: [winner === 0 ? await climb(context, table) : null, null], countedDay: null };
  },
};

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
  const character = await findCharacter(context.tx, context.economy.id, member.id);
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
  economy: Economy,
  member: Member,
  opponent: OpponentId,
  posting: TablePosting,
): Promise<FightResult> {
  return withTables(context, economy, (context) => open(context, member, opponent, posting));
}

/** From a finished table, for its player alone. */
export function fightAgain(context: TableContext, click: Click, posting: TablePosting): Promise<FightResult> {
  return withTables<FightResult>(context, click.economy, async (context) => {
    const table = await loadTable(context, click.tableId);
    const opponent = table && opponentAt(table);
    if (!opponent) return { kind: 'noTable' };
    if (seatOf(table, click.member.id) === undefined) return { kind: 'outsider' };
    return open(context, click.member, opponent, posting);
  });
}
