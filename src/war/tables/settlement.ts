import { characterFor, type RealmWork } from '../../character/access.ts';
import { updateCharacter } from '../../character/character-store.ts';
import { erasedToday, payReward, type Result } from '../../character/earning.ts';
import { moveGold, type Reason } from '../../character/ledger.ts';
import { otherSeat, SEATS, type Seat } from '../cards.ts';
import { countWinsBetween } from './store.ts';
import { memberIdOf, type Outcome, type Table } from './table.ts';

export const COUNTED_WINS_PER_PAIR = 3;

const RECORD = { win: 'wins', loss: 'losses', draw: 'draws' } as const;

/** Moves a number of stakes into a player's purse, or out of it when negative. */
export async function moveStakes(
  work: RealmWork,
  { terms, players }: Table,
  seat: Seat,
  stakes: number,
  reason: Reason,
): Promise<void> {
  const player = players[seat];
  if (terms.stake === 0 || player.kind !== 'member') return;
  const movement = { amount: stakes * terms.stake, reason, otherMemberId: memberIdOf(players[otherSeat(seat)]) };
  await moveGold(work, await characterFor(work, player), movement);
}

/** Pays all that the end of a game owes: stakes, rewards and the players' records. */
export async function settle(work: RealmWork, table: Table, winner: Seat | null, resigned: boolean): Promise<Outcome> {
  if (winner !== null) await moveStakes(work, table, winner, 2, 'winnings');
  else for (const seat of SEATS) await moveStakes(work, table, seat, 1, 'refund');
  if (resigned || table.terms.mode === 'simulation')
    return { winner, resigned, rewards: [null, null], countedDay: null };

  const today = work.calendar.dayOf(work.now);
  const counts = await countsInRecords(work, table, today);
  const resultOf = (seat: Seat): Result => (winner === null ? 'draw' : winner === seat ? 'win' : 'loss');
  const rewards = [
    await credit(work, table, 0, resultOf(0), counts),
    await credit(work, table, 1, resultOf(1), counts),
  ] as const;
  return { winner, resigned, rewards, countedDay: counts && winner !== null ? today : null };
}

async function countsInRecords(work: RealmWork, { place, players }: Table, today: string): Promise<boolean> {
  const pair = players.flatMap((player) => memberIdOf(player) ?? []);
  if (pair.length < 2) return false;
  // An erasure forgets the day's games, which would start the count again.
  for (const memberId of pair) if (await erasedToday(work, memberId)) return false;
  return (await countWinsBetween(work.tx, place.id, pair, today)) < COUNTED_WINS_PER_PAIR;
}

async function credit(
  work: RealmWork,
  table: Table,
  seat: Seat,
  result: Result,
  counts: boolean,
): Promise<number | null> {
  const player = table.players[seat];
  if (player.kind !== 'member') return null;
  const before = await characterFor(work, player);
  const recorded = { ...before, [RECORD[result]]: before[RECORD[result]] + Number(counts) };
  const character = await updateCharacter(work.tx, before, recorded);
  return hasPlayed(table, seat)
    ? payReward(work, character, result, table.players[otherSeat(seat)].kind === 'bot')
    : null;
}

function hasPlayed({ stage }: Table, seat: Seat): boolean {
  if (stage.kind === 'duel') return stage.game.fighters[seat].played;
  return stage.kind === 'classic' && stage.played[seat];
}
