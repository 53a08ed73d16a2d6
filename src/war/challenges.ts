import { loadCatalogue } from '../character/catalogue.ts';
import type { Item } from '../character/items.ts';
import {
  characterFor,
  erasedToday,
  payReward,
  saveCharacter,
  type EconomyContext,
  type Result,
} from '../character/purse.ts';
import { DAILY_REWARD_LIMIT, gearOf, lackOfGold, type Member } from '../character/rules.ts';
import { newId } from '../core/db/queries.ts';
import type { Economy } from '../core/economy.ts';
import { addLiveMessage, type Posting } from '../core/live/store.ts';
import { otherSeat, SEATS, seedDice, type Pair, type Seat } from './cards.ts';
import { firstStage, gameOf, gearForBot, modeOf, usesGear, type Player, type Terms } from './modes.ts';
import {
  atTable,
  countedPair,
  isEngagedDuel,
  leave,
  loadTable,
  moveOn,
  openTablesOf,
  rateDuel,
  reaching,
  shown,
  takeStake,
  type Click,
  type TableRefusal,
  type TableResult,
} from './moves.ts';
import { amendTable, countGamesBetween, insertTable, liveKeyOf } from './store.ts';
import {
  COUNTED_WINS_PER_PAIR,
  isOver,
  memberIdOf,
  OPEN_TABLE_LIMIT,
  resultOf,
  seatOf,
  withTables,
  type Origin,
  type Table,
  type TableContext,
  type TableWriteContext,
} from './table.ts';

export interface Seated {
  readonly kind: 'seated';
  readonly player: Player;
  readonly gear: readonly Item[];
}

/** Checks that a member may sit down on these terms, and takes note of their gear. */
export async function takeSeat(
  context: TableWriteContext,
  member: Member,
  terms: Terms,
): Promise<Seated | TableRefusal> {
  if (terms.stake > 0 && !context.economy.settings.stakes) return { kind: 'stakesOff' };
  if (!modeOf(terms).playsItself) {
    const named = await openTablesOf(context, member.id);
    // Being challenged does not count, or others could lock a member out.
    const tables = named.filter((table) => table.stage.kind !== 'waiting' || seatOf(table, member.id) === 0);
    if (tables.length >= OPEN_TABLE_LIMIT) return { kind: 'tooManyTables', tables };
  }
  const character = await characterFor(context, member);
  const player = { kind: 'member', id: member.id, name: member.name } as const;
  return (
    lackOfGold(character, terms.stake) ?? {
      kind: 'seated',
      player,
      gear: usesGear(terms) ? gearOf(character) : [],
    }
  );
}

/** Where the new table's message is about to be posted, and in which language. */
export interface TablePosting extends Posting {
  readonly language: Table['language'];
}

interface Challenge {
  readonly host: Member;
  readonly opponent: Player;
  readonly terms: Terms;
  /** A member's own challenge, by default. */
  readonly origin?: Table['origin'];
}

function refusalOf_Opening({ isServer }: Economy, { host, opponent, terms }: Challenge): TableRefusal | undefined {
  const isMember = opponent.kind === 'member';
  if (memberIdOf(opponent) === host.id) return { kind: 'againstOneself' };
  if (opponent.kind === 'erased') return { kind: 'opponentGone' };
  if (isMember && modeOf(terms).playsItself) return { kind: 'opponentInSimulation' };
  if (isMember && !isServer) return { kind: 'membersInServersOnly' };
  if (!Number.isSafeInteger(terms.stake) || terms.stake < 0) return { kind: 'badStake' };
  const noMemberCanPlay = opponent.kind === 'bot' || modeOf(terms).playsItself || !isServer;
  return terms.stake > 0 && noMemberCanPlay ? { kind: 'stakeNeedsMember' } : undefined;
}

/** Who sits at a new table, and with what. */
export interface Lineup extends Pick<Table, 'origin' | 'terms' | 'players'> {
  readonly gear: Pair<readonly Item[]>;
}

function waitingTable({ now, games, economy }: TableWriteContext, lineup: Lineup, posting: TablePosting): Table {
  const { origin, terms, players, gear } = lineup;
  return {
    format: 1,
    id: newId(),
    economy: economy,
    version: 1,
    language: posting.language,
    origin,
    stakes: [0, 0],
    channelId: posting.channelId,
    messageId: null,
    terms,
    seed: seedDice(games.random()),
    players,
    stage: { kind: 'waiting', gear: gear[0] },
    deadline: now + games.challengeMs,
  };
}

async function stored({ tx, now }: TableWriteContext, table: Table, posting: TablePosting): Promise<Table> {
  await insertTable(tx, now, table);
  await addLiveMessage(tx, now, liveKeyOf(table), table.economy, posting);
  return table;
}

/** A table whose game begins at once, with no stake. The caller has checked that its players may sit. */
export async function startTable(context: TableWriteContext, lineup: Lineup, posting: TablePosting): Promise<Table> {
  const table = waitingTable(context, lineup, posting);
  return stored(context, await reaching(context, table, firstStage(table, lineup.gear)), posting);
}

async function open(context: TableWriteContext, challenge: Challenge, posting: TablePosting): Promise<TableResult> {
  const { economy } = context;
  const { terms, origin = { kind: 'challenge', id: null } } = challenge;
  const host = refusalOf_Opening(economy, challenge) ?? (await takeSeat(context, challenge.host, terms));
  if (host.kind !== 'seated') return host;

  const opponent: Player = modeOf(terms).playsItself ? { kind: 'bot' } : challenge.opponent;
  const lineup: Lineup = { origin, terms, players: [host.player, opponent], gear: [host.gear, []] };
  let table = await takeStake(context, waitingTable(context, lineup, posting), 0);
  if (opponent.kind === 'bot') {
    const botGear = gearForBot(table, host.gear, await loadCatalogue(context.tx, economy));
    table = await reaching(context, table, firstStage(table, [host.gear, botGear]));
  }
  return shown(await stored(context, table, posting));
}

export function openTable(
  context: TableContext,
  economy: Economy,
  challenge: Challenge,
  posting: TablePosting,
): Promise<TableResult> {
  return withTables(context, economy, (context) => open(context, challenge, posting));
}

/** A new challenge from a finished table, to the same opponent: on its terms, but for `changes`. */
export function openRematch(
  context: TableContext,
  click: Click,
  changes: Partial<Terms>,
  posting: TablePosting,
): Promise<TableResult> {
  return atTable(context, click, async (context, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    // A double click, or both players at once, must not open two tables and take two stakes.
    const running = table.rematchId ? await loadTable(context, table.rematchId) : table;
    if (running && !isOver(running)) return { kind: 'rematchOpen', tables: [running] };

    const terms = { ...table.terms, ...changes };
    const opened = await open(
      context,
      { host: click.member, opponent: table.players[otherSeat(seat)], terms },
      posting,
    );
    if (opened.kind === 'shown') await amendTable(context.tx, { ...table, rematchId: opened.table.id });
    return opened;
  });
}

export const ANSWERS = ['accept', 'decline', 'cancel', 'bot'] as const;
export type Answer = (typeof ANSWERS)[number];

function refusalOf(table: Table, memberId: string, answer: Answer): TableRefusal | undefined {
  const seat = seatOf(table, memberId);
  const isOpenToAll = table.players[1].kind === 'anyone';
  if (seat === undefined && 'game' in table.stage) return { kind: 'outsider' };
  if (answer === 'accept' && isOpenToAll) return seat === 0 ? { kind: 'ownTable' } : undefined;
  if (answer === 'accept' || answer === 'decline') return seat === 1 ? undefined : { kind: 'notTheChallenged' };
  if (seat !== 0) return { kind: 'notTheChallenger' };
  return answer === 'bot' && table.terms.stake > 0 ? { kind: 'stakeNeedsMember' } : undefined;
}

/** Of two answers that cross, the first to take the lock counts and the other only redraws. */
export function answerChallenge(context: TableContext, click: Click, answer: Answer): Promise<TableResult> {
  return atTable(context, click, async (context, table) => {
    const refusal = refusalOf(table, click.member.id, answer);
    if (refusal) return refusal;
    const { stage, players, terms } = table;
    if (stage.kind !== 'waiting' || (answer === 'bot' && players[1].kind !== 'anyone')) return shown(table);
    if (answer === 'cancel' || answer === 'decline')
      return shown(await leave(context, table, answer === 'cancel' ? 0 : 1));

    const guest =
      answer === 'bot'
        ? ({
            kind: 'seated',
            player: { kind: 'bot' },
            gear: gearForBot(table, stage.gear, await loadCatalogue(context.tx, table.economy)),
          } as const)
        : await takeSeat(context, click.member, terms);
    if (guest.kind !== 'seated') return guest;
    const full = await takeStake(context, { ...table, players: [players[0], guest.player] }, 1);
    await amendTable(context.tx, full);
    return shown(await moveOn(context, full, firstStage(full, [stage.gear, guest.gear])));
  });
}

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
  context: EconomyContext,
  { players: [host, guest] }: Table,
  today: string,
): Promise<boolean> {
  if (host.kind !== 'member' || guest.kind !== 'bot' || (await erasedToday(context, host.id))) return false;
  const { rewards } = await characterFor(context, host);
  return rewards.day !== today || rewards.total < DAILY_REWARD_LIMIT;
}

async function countsInRecords(context: EconomyContext, table: Table, today: string): Promise<boolean> {
  const pair = await countedPair(context, table);
  if (!pair) return false;
  return (await countGamesBetween(context.tx, table.economy.id, pair, 'counted_day', today)) < COUNTED_WINS_PER_PAIR;
}

async function credit(
  context: EconomyContext,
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
