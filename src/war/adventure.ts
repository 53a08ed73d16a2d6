// The adventure: a ladder of twelve opponents, whom a member fights one after another in ordinary duels.
// Their gear and habits are in duel-bots.ts.

import type { EconomyContext } from '../character/locks.ts';
import { characterFor, moveGold, previewCharacter, saveCharacter } from '../character/purse.ts';
import { unpaidUntil, type Character, type Member } from '../character/rules.ts';
import { erasedAt, findCharacter } from '../character/store.ts';
import type { Context, Reader } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { seedDice } from './cards.ts';
import { seatMember, startTable, type Lineup, type TablePosting } from './challenges.ts';
import { OPPONENT_IDS, OPPONENTS, type OpponentId } from './duel-bots.ts';
import { firstStage, type TableTerms } from './modes.ts';
import {
  advanceTable,
  atTable,
  loadOpenTables,
  shown,
  type TableClick,
  type TableRefusal,
  type TableResult,
} from './moves.ts';
import {
  isTableOver,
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

/** Opens a table against the next opponent, or against one already beaten. */
export function startFight(
  context: TableContext,
  economy: Economy,
  member: Member,
  opponent: OpponentId,
  posting: TablePosting,
): Promise<TableResult> {
  return withTables(context, economy, async (context) => {
    const lineup = await lineUp(context, member, opponent);
    return 'kind' in lineup ? lineup : shown(await startTable(context, lineup, posting));
  });
}

/** Deals the member's next duel at the table where their last one ended, so that the adventure keeps to one message. */
export async function fightOn(context: TableContext, click: TableClick): Promise<TableResult> {
  const result = await atTable(context, click, async (context, table) => {
    if (!opponentAt(table) || seatOf(table, click.member.id) === undefined) return { kind: 'notYourFight' };
    if (!isTableOver(table)) return shown(table);
    const lineup = await lineUp(context, click.member);
    if ('kind' in lineup) return lineup;
    const next = { ...table, players: lineup.players, seed: seedDice(context.games.random()), outcome: undefined };
    return shown(await advanceTable(context, next, firstStage(next, lineup.kits)));
  });
  return result.kind === 'noTable' ? { kind: 'noFight' } : result;
}

/** Once the ladder is finished, the last opponent can still be fought. */
export function nextOpponent(wins: number): OpponentId {
  return OPPONENT_IDS[wins] ?? 'queen';
}

async function lineUp(context: TableWriteContext, member: Member, wanted?: OpponentId): Promise<Lineup | TableRefusal> {
  // A member has one fight at a time, so a second click opens no second table.
  const running = (await loadOpenTables(context, member.id)).find((table) => opponentAt(table));
  if (running) return { kind: 'fighting', tables: [running] };
  const wins = (await findCharacter(context.tx, context.economy.id, member.id))?.adventure.wins ?? 0;
  const opponent = wanted ?? nextOpponent(wins);
  if (OPPONENT_IDS.indexOf(opponent) > wins) return { kind: 'notReached' };
  const host = await seatMember(context, member, ADVENTURE_TERMS);
  if (host.kind !== 'seated') return host;
  return {
    origin: { kind: 'adventure', id: null },
    terms: ADVENTURE_TERMS,
    players: [host.player, { kind: 'bot', opponent }],
    kits: [host.kit, OPPONENTS[opponent]],
  };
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
