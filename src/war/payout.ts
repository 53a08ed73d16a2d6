// What a finished challenge or tournament match is worth, apart from its stakes: a reward in gold, a win or a loss in
// each player's record, and a change of rating after a duel. Daily limits stop two friends from farming any of them.

import type { EconomyContext } from '../character/locks.ts';
import { characterFor, erasedToday, payForGame, saveCharacter } from '../character/purse.ts';
import {
  DAILY_GAME_GOLD_LIMIT,
  isProvisional,
  RATED_DUELS_PER_PAIR,
  ratingAfter,
  ratingValueOf,
} from '../character/rules.ts';
import { bySeat, otherSeat, SEATS, type Seat } from './cards.ts';
import { gameOf } from './modes.ts';
import {
  COUNTED_WINS_PER_PAIR,
  haveBothLeft,
  memberIdsOf,
  resultForSeat,
  type GameResult,
  type Payout,
  type Table,
} from './table.ts';

const RECORD_FIELDS = { win: 'wins', loss: 'losses', draw: 'draws' } as const;
const RATING_SCORES = { win: 1, draw: 0.5, loss: 0 } as const;

export async function payOut(context: EconomyContext, table: Table, { winner, resigned }: GameResult): Promise<Payout> {
  const isPlayed = resigned ? isPastFirstMove(table) : SEATS.some((seat) => hasPlayed(table, seat));
  const uncounted = await whyUncounted(context, table, isPlayed);
  if (!isPlayed) return { rewards: [null, null], countedDay: null, uncounted };
  const today = context.calendar.dayOf(context.now);
  const counts = uncounted === undefined;

  async function recordAndReward(seat: Seat): Promise<number | null> {
    const player = table.players[seat];
    if (player.kind !== 'member') return null;
    const result = resultForSeat(table, winner, seat);
    const field = RECORD_FIELDS[result];
    const before = await characterFor(context, player);
    const character = await saveCharacter(context, before, { ...before, [field]: before[field] + Number(counts) });
    if (resigned || haveBothLeft(table) || !hasPlayed(table, seat)) return null;
    return payForGame(context, character, result, table.players[otherSeat(seat)].kind === 'bot');
  }

  const rewards = [await recordAndReward(0), await recordAndReward(1)] as const;
  const botLimitOnly = rewards[0] === 0 && (await canEarnAgainstMembers(context, table, today));
  const countedDay = counts && winner !== null ? today : null;
  return { rewards, botLimitOnly, countedDay, uncounted, ...(await rateDuel(context, table, winner)) };
}

async function whyUncounted(context: EconomyContext, table: Table, isPlayed: boolean): Promise<Payout['uncounted']> {
  if (table.players[1].kind === 'bot') return 'againstBot';
  if (!isPlayed) return 'tooEarly';
  const winsToday = await countPairsGames(context, table, 'counted_day');
  if (winsToday === undefined) return 'erasure';
  return winsToday < COUNTED_WINS_PER_PAIR ? undefined : 'pairLimit';
}

/** Giving up counts as a loss once a trick or a round is over, provided that someone has made a move of their own. */
function isPastFirstMove(table: Table): boolean {
  const { stage } = table;
  return 'game' in stage && stage.game.last !== undefined && SEATS.some((seat) => hasPlayed(table, seat));
}

/** Whether that player ever made a move of their own. False for both seats of a simulation. */
function hasPlayed({ stage }: Table, seat: Seat): boolean {
  return 'game' in stage && gameOf(stage).hasPlayed(stage, seat);
}

/**
 * Counts today's recorded wins, or rated duels, between this table's two members. Returns undefined if their game
 * cannot count: one is not a member, or erased their data today, which also erased the games to be counted.
 */
async function countPairsGames(
  context: EconomyContext,
  table: Table,
  column: 'counted_day' | 'rated_day',
): Promise<number | undefined> {
  const pair = memberIdsOf(table).filter((id) => id !== null);
  if (pair.length < 2) return undefined;
  for (const memberId of pair) if (await erasedToday(context.tx, context, memberId)) return undefined;
  const rows = await context.tx
    .selectFrom('game_tables')
    .select('id')
    .where('host_id', 'in', pair)
    .where('guest_id', 'in', pair)
    .where('realm_id', '=', table.economy.id)
    .where(column, '=', context.calendar.dayOf(context.now))
    .execute();
  return rows.length;
}

/** Whether the host of a game against the bot could still earn a reward against a member today. */
async function canEarnAgainstMembers(context: EconomyContext, table: Table, today: string): Promise<boolean> {
  const [host, guest] = table.players;
  if (host.kind !== 'member' || guest.kind !== 'bot' || (await erasedToday(context.tx, context, host.id))) return false;
  const { rewards } = await characterFor(context, host);
  return rewards.day !== today || rewards.total < DAILY_GAME_GOLD_LIMIT;
}

/** Whether the game would be rated if it ended now. */
export async function ratingStatus(context: EconomyContext, table: Table): Promise<'rated' | 'pastLimit' | 'unrated'> {
  const isRateable = table.stage.kind === 'duel' && isPastFirstMove(table);
  const ratedToday = isRateable ? await countPairsGames(context, table, 'rated_day') : undefined;
  if (ratedToday === undefined) return 'unrated';
  return ratedToday < RATED_DUELS_PER_PAIR ? 'rated' : 'pastLimit';
}

async function rateDuel(context: EconomyContext, table: Table, winner: Seat | null): Promise<Partial<Payout>> {
  const status = await ratingStatus(context, table);
  if (status === 'pastLimit') return { pastRatedLimit: true };
  const [host, guest] = table.players;
  if (status === 'unrated' || host.kind !== 'member' || guest.kind !== 'member') return {};

  const before = [await characterFor(context, host), await characterFor(context, guest)] as const;
  const ratings = bySeat((seat) => {
    const score = RATING_SCORES[resultForSeat(table, winner, seat)];
    return ratingAfter(before[seat].rating, before[otherSeat(seat)].rating, score, context.now);
  });
  for (const seat of SEATS) await saveCharacter(context, before[seat], { ...before[seat], rating: ratings[seat] });
  const changes = bySeat((seat) => ({
    from: ratingValueOf(before[seat].rating),
    to: ratings[seat].value,
    isProvisional: isProvisional(ratings[seat]),
  }));
  return { rated: { day: context.calendar.dayOf(context.now), changes } };
}
