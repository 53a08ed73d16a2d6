import { characterFor, saveCharacter } from '../../character/character-service.ts';
import { erasedToday, payReward, type Result } from '../../character/earning-service.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import { DAILY_REWARD_LIMIT } from '../../limits/character.ts';
import { COUNTED_WINS_PER_PAIR } from '../../limits/war.ts';
import { gameOf } from '../modes/mode-rules.ts';
import { otherSeat, SEATS, type Seat } from '../rules/cards.ts';
import { countGamesBetween } from './count-store.ts';
import { countedPair, isEngagedDuel, rateDuel } from './rating-service.ts';
import type { Origin } from './table-context.ts';
import { resultOf, type Table } from './table-rules.ts';

const RECORD = { win: 'wins', loss: 'losses', draw: 'draws' } as const;

/** A table that a member opened pays rewards, and counts in the players' records and ratings. */
export const challengeOrigin: Origin = {
  async onResult(context, table, { winner, resigned }) {
    const isPlayed = resigned ? isEngagedDuel(table) : SEATS.some((seat) => hasPlayed(table, seat));
    if (!isPlayed) return { rewards: [null, null], countedDay: null };
    const today = context.calendar.dayOf(context.now);
    const counts = await countsInRecords(context, table, today);
    const rewards = [
      await credit(context, table, 0, resultOf(table, winner, 0), { counts, pays: !resigned }),
      await credit(context, table, 1, resultOf(table, winner, 1), { counts, pays: !resigned }),
    ] as const;
    const botLimitOnly = rewards[0] === 0 && (await membersWouldPay(context, table, today));
    const countedDay = counts && winner !== null ? today : null;
    return { rewards, botLimitOnly, countedDay, ...(await rateDuel(context, table, winner)) };
  },
};

/** False for both seats of a simulation. */
function hasPlayed({ stage }: Table, seat: Seat): boolean {
  return 'game' in stage && gameOf(stage).hasPlayed(stage, seat);
}

/** Whether the host of a game against the bot could still earn against a member today. */
async function membersWouldPay(
  context: RealmContext,
  { players: [host, guest] }: Table,
  today: string,
): Promise<boolean> {
  if (host.kind !== 'member' || guest.kind !== 'bot' || (await erasedToday(context, host.id))) return false;
  const { rewards } = await characterFor(context, host);
  return rewards.day !== today || rewards.total < DAILY_REWARD_LIMIT;
}

async function countsInRecords(context: RealmContext, table: Table, today: string): Promise<boolean> {
  const pair = await countedPair(context, table);
  if (!pair) return false;
  return (await countGamesBetween(context.tx, table.place.id, pair, 'counted_day', today)) < COUNTED_WINS_PER_PAIR;
}

async function credit(
  context: RealmContext,
  table: Table,
  seat: Seat,
  result: Result,
  { counts, pays }: { counts: boolean; pays: boolean },
): Promise<number | null> {
  const player = table.players[seat];
  if (player.kind !== 'member') return null;
  const before = await characterFor(context, player);
  const recorded = { ...before, [RECORD[result]]: before[RECORD[result]] + Number(counts) };
  const character = await saveCharacter(context, before, recorded);
  return pays && hasPlayed(table, seat)
    ? payReward(context, character, result, table.players[otherSeat(seat)].kind === 'bot')
    : null;
}
