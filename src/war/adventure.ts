// The adventure: a ladder of twelve opponents, whom a member fights one after another in ordinary duels.
// Their gear and habits are in duel-bots.ts.

import type { EconomyContext } from '../character/locks.ts';
import { characterFor, moveGold, previewCharacter, saveCharacter } from '../character/purse.ts';
import { unpaidUntil, type Character, type Member } from '../character/rules.ts';
import { erasedAt, findCharacter } from '../character/store.ts';
import type { Context, Reader } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { seatMember, startTable, type Lineup, type TablePosting } from './challenges.ts';
import { OPPONENT_IDS, OPPONENTS, type OpponentId } from './duel-bots.ts';
import type { TableTerms } from './modes.ts';
import { loadOpenTables, loadTable, shown, type TableClick, type TableResult } from './moves.ts';
import {
  opponentAt,
  seatOf,
  withTables,
  type Origin,
  type Table,
  type TableContext,
  type TableWriteContext,
} from './table.ts';

const ADVENTURE_TERMS: TableTerms = { mode: 'duel', size: 52, order: 'queen', stake: 0 };

export interface Ladder {
  readonly wins: number;
  /** After a reset or an erasure, the next first win pays nothing before this date. */
  readonly unpaidUntil?: number;
}

/** Looking at the ladder stores nothing about the member. */
export async function readLadder(context: Context, economy: Economy, member: Member): Promise<Ladder> {
  return ladderOf(context.db, context.now, await previewCharacter(context, economy, member));
}

async function ladderOf(db: Reader, now: number, { adventure, memberId }: Character): Promise<Ladder> {
  return { wins: adventure.wins, unpaidUntil: unpaidUntil(adventure, await erasedAt(db, memberId, now), now) };
}

/** Opens a duel against the next opponent, or against one already beaten. */
export function startFight(
  context: TableContext,
  economy: Economy,
  member: Member,
  opponent: OpponentId,
  posting: TablePosting,
): Promise<TableResult> {
  return withTables(context, economy, (context) => openFight(context, member, opponent, posting));
}

/** Fights the opponent of a finished table again. Only its player may. */
export function retryFight(context: TableContext, click: TableClick, posting: TablePosting): Promise<TableResult> {
  return withTables<TableResult>(context, click.economy, async (context) => {
    const table = await loadTable(context, click.tableId);
    const opponent = table && opponentAt(table);
    if (!opponent) return { kind: 'noFight' };
    if (seatOf(table, click.member.id) === undefined) return { kind: 'notYourFight' };
    return openFight(context, click.member, opponent, posting);
  });
}

async function openFight(
  context: TableWriteContext,
  member: Member,
  opponent: OpponentId,
  posting: TablePosting,
): Promise<TableResult> {
  // A member has one fight at a time, so a second click opens no second table.
  const running = (await loadOpenTables(context, member.id)).find((table) => opponentAt(table));
  if (running) return { kind: 'fighting', tables: [running] };
  const character = await findCharacter(context.tx, context.economy.id, member.id);
  if (OPPONENT_IDS.indexOf(opponent) > (character?.adventure.wins ?? 0)) return { kind: 'notReached' };
  const host = await seatMember(context, member, ADVENTURE_TERMS);
  if (host.kind !== 'seated') return host;

  const lineup: Lineup = {
    origin: { kind: 'adventure', id: opponent },
    terms: ADVENTURE_TERMS,
    players: [host.player, { kind: 'bot', opponent }],
    gear: [host.gear, OPPONENTS[opponent].gear],
  };
  return shown(await startTable(context, lineup, posting));
}

/** Only the first win over each opponent pays. It ignores the daily gold limit, and no fight counts in a record. */
export const adventureOrigin: Origin = {
  async onResult(context, table, { winner }) {
    return { rewards: [winner === 0 ? await climbLadder(context, table) : null, null], countedDay: null };
  },
};

/** Counts a win if it is the first over that opponent. Returns the prize that was paid, or null. */
async function climbLadder(context: EconomyContext, table: Table): Promise<number | null> {
  const [host] = table.players;
  const beaten = opponentAt(table);
  if (host.kind !== 'member' || !beaten) return null;
  const character = await characterFor(context, host);
  const ladder = await ladderOf(context.tx, context.now, character);
  if (OPPONENT_IDS[ladder.wins] !== beaten) return null;

  const climbed = { ...character, adventure: { ...character.adventure, wins: ladder.wins + 1 } };
  const amount = ladder.unpaidUntil === undefined ? OPPONENTS[beaten].prize : null;
  if (amount === null) await saveCharacter(context, character, climbed);
  else await moveGold(context, character, { amount, reason: 'adventure' }, climbed);
  return amount;
}
