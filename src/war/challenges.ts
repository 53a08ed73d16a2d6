// How a table opens: a member makes a challenge, and the guest answers it. A game against the bot begins at once, and
// so do those that the adventure and tournaments open with `startTable`. The game itself goes on in moves.ts.

import { loadCatalogue } from '../character/catalogue.ts';
import { characterFor } from '../character/purse.ts';
import { lackOfGold, type Member } from '../character/rules.ts';
import { newId } from '../core/db/queries.ts';
import type { Economy } from '../core/economy.ts';
import type { PostTarget } from '../core/live/store.ts';
import { Dice, otherSeat, seedDice, type Pair } from './cards.ts';
import { botGear } from './duel-bots.ts';
import { BARE_KIT, kitOf, type Kit } from './gear.ts';
import { firstStage, usesGear, type Player, type TableTerms } from './modes.ts';
import {
  advanceTable,
  atTable,
  enterStage,
  leaveTable,
  loadOpenTables,
  loadTable,
  shown,
  takeStake,
  type TableClick,
  type TableRefusal,
  type TableResult,
} from './moves.ts';
import { payOut } from './payout.ts';
import { insertTable, savePlayersAndState } from './store.ts';
import {
  isTableOver,
  memberIdOf,
  OPEN_TABLE_LIMIT,
  seatOf,
  withTables,
  type Origin,
  type Table,
  type TableContext,
  type TableWriteContext,
} from './table.ts';

/** Where the new table's message is about to be posted, and in which language. */
export interface TablePosting extends PostTarget {
  readonly language: Table['language'];
}

interface Challenge {
  readonly host: Member;
  readonly opponent: Player;
  readonly terms: TableTerms;
  /** By default, the origin is the member's own challenge. */
  readonly origin?: Table['origin'];
}

interface Seated {
  readonly kind: 'seated';
  readonly player: Player;
  readonly kit: Kit;
}

/** Who sits at a new table, and with what. */
export interface Lineup extends Pick<Table, 'origin' | 'terms' | 'players'> {
  readonly kits: Pair<Kit>;
}

export const CHALLENGE_ANSWERS = ['accept', 'decline', 'cancel', 'bot'] as const;
export type ChallengeAnswer = (typeof CHALLENGE_ANSWERS)[number];

/** A table that a member opened pays rewards, and counts in the players' records and ratings. */
export const challengeOrigin: Origin = { onResult: payOut };

// Making a challenge

export function openTable(
  context: TableContext,
  economy: Economy,
  challenge: Challenge,
  posting: TablePosting,
): Promise<TableResult> {
  return withTables(context, economy, (context) => openLocked(context, challenge, posting));
}

/** Challenges the same opponent from a finished table, on the same terms except for `changes`. */
export function openRematch(
  context: TableContext,
  click: TableClick,
  changes: Partial<TableTerms>,
  posting: TablePosting,
): Promise<TableResult> {
  return atTable(context, click, async (context, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    // A second click, or both players at once, must not open two tables and take two stakes.
    const running = table.rematchId ? await loadTable(context, table.rematchId) : table;
    if (running && !isTableOver(running)) return { kind: 'rematchOpen', tables: [running] };

    const terms = { ...table.terms, ...changes };
    const opponent = table.players[otherSeat(seat)];
    const opened = await openLocked(context, { host: click.member, opponent, terms }, posting);
    if (opened.kind === 'shown') await savePlayersAndState(context.tx, { ...table, rematchId: opened.table.id });
    return opened;
  });
}

async function openLocked(
  context: TableWriteContext,
  challenge: Challenge,
  posting: TablePosting,
): Promise<TableResult> {
  const { terms, origin = { kind: 'challenge', id: null } } = challenge;
  const host = challengeRefusal(context.economy, challenge) ?? (await seatMember(context, challenge.host, terms));
  if (host.kind !== 'seated') return host;

  const opponent: Player = terms.mode === 'simulation' ? { kind: 'bot' } : challenge.opponent;
  const lineup: Lineup = { origin, terms, players: [host.player, opponent], kits: [host.kit, BARE_KIT] };
  let table = await takeStake(context, waitingTable(context, lineup, posting), 0);
  if (opponent.kind === 'bot') {
    const bot = await seatBot(context, table, host.kit);
    table = await enterStage(context, table, firstStage(table, [host.kit, bot.kit]));
  }
  return shown(await insertTable(context, table, posting));
}

function challengeRefusal({ isServer }: Economy, { host, opponent, terms }: Challenge): TableRefusal | undefined {
  const isSimulation = terms.mode === 'simulation';
  if (memberIdOf(opponent) === host.id) return { kind: 'againstOneself' };
  if (opponent.kind === 'erased') return { kind: 'opponentGone' };
  if (opponent.kind === 'member' && isSimulation) return { kind: 'opponentInSimulation' };
  if (opponent.kind === 'member' && !isServer) return { kind: 'membersInServersOnly' };
  if (!Number.isSafeInteger(terms.stake) || terms.stake < 0) return { kind: 'badStake' };
  const noMemberCanPlay = opponent.kind === 'bot' || isSimulation || !isServer;
  return terms.stake > 0 && noMemberCanPlay ? { kind: 'stakeNeedsMember' } : undefined;
}

/** Opens a table whose game begins at once, with no stake. The caller has checked that its players may sit. */
export async function startTable(context: TableWriteContext, lineup: Lineup, posting: TablePosting): Promise<Table> {
  const table = waitingTable(context, lineup, posting);
  return insertTable(context, await enterStage(context, table, firstStage(table, lineup.kits)), posting);
}

function waitingTable({ now, games, economy }: TableWriteContext, lineup: Lineup, posting: TablePosting): Table {
  const { kits, ...seating } = lineup;
  return {
    ...seating,
    format: 1,
    id: newId(),
    economy,
    version: 1,
    language: posting.language,
    stakes: [0, 0],
    channelId: posting.channelId,
    messageId: null,
    seed: seedDice(games.random()),
    stage: { kind: 'waiting', ...kits[0] },
    deadline: now + games.challengeMs,
  };
}

// Answering it

/** If two answers arrive together, the first to take the lock counts, and the other only redraws the table. */
export function answerChallenge(
  context: TableContext,
  click: TableClick,
  answer: ChallengeAnswer,
): Promise<TableResult> {
  return atTable(context, click, async (context, table) => {
    const refusal = answerRefusal(table, click.member.id, answer);
    if (refusal) return refusal;
    const { stage, players, terms } = table;
    if (stage.kind !== 'waiting' || (answer === 'bot' && players[1].kind !== 'anyone')) return shown(table);
    if (answer === 'cancel') return shown(await leaveTable(context, table, 0));
    if (answer === 'decline') return shown(await leaveTable(context, table, 1));

    const guest =
      answer === 'bot' ? await seatBot(context, table, stage) : await seatMember(context, click.member, terms);
    if (guest.kind !== 'seated') return guest;
    const full = await takeStake(context, { ...table, players: [players[0], guest.player] }, 1);
    await savePlayersAndState(context.tx, full);
    return shown(await advanceTable(context, full, firstStage(full, [stage, guest.kit])));
  });
}

function answerRefusal(table: Table, memberId: string, answer: ChallengeAnswer): TableRefusal | undefined {
  const seat = seatOf(table, memberId);
  const isOpenToAll = table.players[1].kind === 'anyone';
  if (seat === undefined && 'game' in table.stage) return { kind: 'outsider' };
  if (answer === 'accept' && isOpenToAll) return seat === 0 ? { kind: 'ownTable' } : undefined;
  if (answer === 'accept' || answer === 'decline') return seat === 1 ? undefined : { kind: 'notTheChallenged' };
  if (seat !== 0) return { kind: 'notTheChallenger' };
  return answer === 'bot' && table.terms.stake > 0 ? { kind: 'stakeNeedsMember' } : undefined;
}

// Taking a seat

/** Checks that a member may sit down on these terms, and takes note of their kit. */
export async function seatMember(
  context: TableWriteContext,
  member: Member,
  terms: TableTerms,
): Promise<Seated | TableRefusal> {
  if (terms.stake > 0 && !context.economy.settings.stakes) return { kind: 'stakesOff' };
  if (terms.mode !== 'simulation') {
    const open = await loadOpenTables(context, member.id);
    // Challenges received do not count towards the limit, or others could block a member by challenging them.
    const tables = open.filter((table) => table.stage.kind !== 'waiting' || seatOf(table, member.id) === 0);
    if (tables.length >= OPEN_TABLE_LIMIT) return { kind: 'tooManyTables', tables };
  }
  const character = await characterFor(context, member);
  const player = { kind: 'member', id: member.id, name: member.name } as const;
  const kit = usesGear(terms) ? kitOf(character) : BARE_KIT;
  return lackOfGold(character, terms.stake) ?? { kind: 'seated', player, kit };
}

/** The bot's gear is picked with separate dice, so that it gives away nothing about the deal. */
async function seatBot({ tx, economy }: TableWriteContext, table: Table, host: Kit): Promise<Seated> {
  const gear = botGear(host.gear, await loadCatalogue(tx, economy), new Dice(seedDice(table.seed.join())));
  return { kind: 'seated', player: { kind: 'bot' }, kit: { ...BARE_KIT, gear } };
}
