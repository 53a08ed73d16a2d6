import { loadCatalogue } from '../../character/catalogue-store.ts';
import type { Member } from '../../character/character-rules.ts';
import type { Item } from '../../character/item-rules.ts';
import { addLiveMessage, type Posting } from '../../live/live-store.ts';
import type { Place } from '../../servers/realm-rules.ts';
import { newId } from '../../storage/ids.ts';
import { firstStage, gearForBot, modeOf } from '../modes/mode-rules.ts';
import type { Player, Terms } from '../modes/stage-rules.ts';
import { otherSeat, type Pair } from '../rules/cards.ts';
import { seedDice } from '../rules/dice.ts';
import { atTable, shown, type Click, type TableRefusal, type TableResult } from './click-service.ts';
import { takeSeat } from './seat-service.ts';
import { takeStake } from './stake-service.ts';
import { withTables, type TableContext, type TableWriteContext } from './table-context.ts';
import { isOver, memberIdOf, seatOf, type Table } from './table-rules.ts';
import { amendTable, insertTable, liveKeyOf } from './table-store.ts';
import { loadTable, reaching } from './transition-service.ts';

/** Where the new table's message is about to be posted, and in which language. */
export interface TablePosting extends Posting {
  readonly language: Table['language'];
}

export interface Challenge {
  readonly host: Member;
  readonly opponent: Player;
  readonly terms: Terms;
  /** A member's own challenge, by default. */
  readonly origin?: Table['origin'];
}

function refusalOf({ isServer }: Place, { host, opponent, terms }: Challenge): TableRefusal | undefined {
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

function waitingTable({ now, games, realm }: TableWriteContext, lineup: Lineup, posting: TablePosting): Table {
  const { origin, terms, players, gear } = lineup;
  return {
    format: 1,
    id: newId(),
    place: realm.place,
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
  await addLiveMessage(tx, now, liveKeyOf(table), table.place, posting);
  return table;
}

/** A table whose game begins at once, with no stake. The caller has checked that its players may sit. */
export async function startTable(context: TableWriteContext, lineup: Lineup, posting: TablePosting): Promise<Table> {
  const table = waitingTable(context, lineup, posting);
  return stored(context, await reaching(context, table, firstStage(table, lineup.gear)), posting);
}

async function open(context: TableWriteContext, challenge: Challenge, posting: TablePosting): Promise<TableResult> {
  const { place } = context.realm;
  const { terms, origin = { kind: 'challenge', id: null } } = challenge;
  const host = refusalOf(place, challenge) ?? (await takeSeat(context, challenge.host, terms));
  if (host.kind !== 'seated') return host;

  const opponent: Player = modeOf(terms).playsItself ? { kind: 'bot' } : challenge.opponent;
  const lineup: Lineup = { origin, terms, players: [host.player, opponent], gear: [host.gear, []] };
  let table = await takeStake(context, waitingTable(context, lineup, posting), 0);
  if (opponent.kind === 'bot') {
    const botGear = gearForBot(table, host.gear, await loadCatalogue(context.tx, place));
    table = await reaching(context, table, firstStage(table, [host.gear, botGear]));
  }
  return shown(await stored(context, table, posting));
}

export function openTable(
  context: TableContext,
  place: Place,
  challenge: Challenge,
  posting: TablePosting,
): Promise<TableResult> {
  return withTables(context, place, (context) => open(context, challenge, posting));
}

/** A new challenge from a finished table, to the same opponent: on its terms, but for `changes`. */
export function openSequel(
  context: TableContext,
  click: Click,
  changes: Partial<Terms>,
  posting: TablePosting,
): Promise<TableResult> {
  return atTable(context, click, async (context, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    // A double click, or both players at once, must not open two tables and take two stakes.
    const running = table.sequelId ? await loadTable(context, table.sequelId) : table;
    if (running && !isOver(running)) return { kind: 'sequelOpen', tables: [running] };

    const terms = { ...table.terms, ...changes };
    const opened = await open(
      context,
      { host: click.member, opponent: table.players[otherSeat(seat)], terms },
      posting,
    );
    if (opened.kind === 'shown') await amendTable(context.tx, { ...table, sequelId: opened.table.id });
    return opened;
  });
}
