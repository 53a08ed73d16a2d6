// How a table changes once it is open. A click loads the table under its economy's lock, asks the pure rules for the
// next stage and saves it. If that ends the game, the same transaction settles the stakes and tells the origin.
// Deadlines, lost items and departures take the same path. The words are explained in table.ts.

import { lockEconomy, type EconomyContext } from '../character/locks.ts';
import { characterFor, moveGold, resetCharacter, saveCharacter } from '../character/purse.ts';
import {
  gearOf,
  withoutItem,
  type Character,
  type LedgerReason,
  type Member,
  type TooPoor,
} from '../character/rules.ts';
import { findCharacter } from '../character/store.ts';
import type { Context, Reader } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { DRAWING_GRACE_MS, markChanged } from '../core/live/store.ts';
import { otherSeat, SEATS, withSeat, type Seat } from './cards.ts';
import { resetDescents } from './descents.ts';
import { chooseCard, heal, healingItems, healingRefusal, type DuelRefusal, type Move } from './duel.ts';
import { duelStage, gameOf, stageWithBag, withAgreement, type GameStage, type StageOf } from './modes.ts';
import { ratingStatus } from './payout.ts';
import { findOpenTables, findTable, moveColumns, tableLiveKey, updateTable, type OverdueTable } from './store.ts';
import {
  isReadableTable,
  isTableOver,
  memberIdsOf,
  opponentAt,
  seatOf,
  withTables,
  type GameResult,
  type Origin,
  type StoredTable,
  type Table,
  type TableContext,
  type TableRecord,
  type TableWriteContext,
} from './table.ts';

/** Who clicked, and on which table's message. */
export interface TableClick {
  readonly economy: Economy;
  readonly member: Member;
  readonly tableId: string;
  /** Null for a click on a private message about the table. */
  readonly messageId: string | null;
}

type SeatRefusal = 'noTable' | 'outsider' | 'notTheChallenger' | 'notTheChallenged' | 'ownTable' | 'notYourCards';
type OpponentRefusal = 'againstOneself' | 'againstOtherBot' | 'membersInServersOnly' | 'opponentInSimulation';
type StakeRefusal = 'badStake' | 'stakeNeedsMember' | 'stakesOff';
type AdventureRefusal = 'notReached' | 'noFight' | 'notYourFight';

export type TableRefusal =
  | { readonly kind: SeatRefusal | OpponentRefusal | 'opponentGone' | StakeRefusal | AdventureRefusal }
  /** `tables` are the open tables that caused the refusal. */
  | { readonly kind: 'tooManyTables' | 'rematchOpen' | 'fighting'; readonly tables: readonly Table[] }
  | Exclude<DuelRefusal, { kind: 'outdated' }>
  | TooPoor;

/** The table to draw, or why nothing was done. An outdated click gets the table as it is. */
export type TableResult = { readonly kind: 'shown'; readonly table: Table } | TableRefusal;

/** A game that a player is about to give up, and whether that would move their rating. */
export interface Resignation {
  readonly kind: 'unconfirmed';
  readonly table: Table;
  readonly isRated: boolean;
}

export function shown(table: Table): TableResult {
  return { kind: 'shown', table };
}

// From a click to its table

/** Runs `act` on the clicked table, in one transaction. `Other` is any further kind of result that `act` returns. */
export function atTable<Other = never>(
  context: TableContext,
  click: TableClick,
  act: (context: TableWriteContext, table: Table) => Promise<TableResult | NoInfer<Other>>,
): Promise<TableResult | NoInfer<Other>> {
  return withTables<TableResult | Other>(context, click.economy, async (locked) => {
    const table = await loadTable(locked, click.tableId);
    // The message's id is missing if the bot crashed between posting it and storing it, so the click's id is used.
    const messageId = table?.messageId ?? click.messageId;
    if (!table || (click.messageId !== null && messageId !== click.messageId)) return { kind: 'noTable' };
    return act({ drawsItself: true, ...locked }, { ...table, messageId });
  });
}

/** Runs `act` only for a player of a game under way. Before or after the game, their click just redraws the table. */
function asPlayer<Other = never>(
  context: TableContext,
  click: TableClick,
  act: (context: TableWriteContext, table: Table, seat: Seat) => Promise<TableResult | NoInfer<Other>>,
): Promise<TableResult | NoInfer<Other>> {
  return atTable<Other>(context, click, async (context, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    return isTableOver(table) || table.stage.kind === 'waiting' ? shown(table) : act(context, table, seat);
  });
}

export async function loadTable(context: TableWriteContext, id: string): Promise<Table | undefined> {
  const table = await findTable(context.tx, id);
  if (table?.economy.id !== context.economy.id) return undefined;
  if (isReadableTable(table)) return table;
  if (table.deadline !== null) await closeUnreadableTable(context, table);
  return undefined;
}

export async function loadOpenTables(context: TableWriteContext, memberId: string): Promise<Table[]> {
  const tables = await findOpenTables(context.tx, context.economy.id, memberId);
  for (const table of tables) if (!isReadableTable(table)) await closeUnreadableTable(context, table);
  return tables.filter(isReadableTable);
}

// The players' moves

/** Chooses a card in a duel. `owner` is the seat whose hand the clicked card is in. */
export function playCard(context: TableContext, click: TableClick, owner: Seat, move: Move): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    if (owner !== seat) return { kind: 'notYourCards' };
    const game = chooseCard(table.stage.game, seat, move);
    if ('kind' in game) return game.kind === 'outdated' ? shown(table) : game;
    return shown(await advanceTable(context, table, duelStage(table, game)));
  });
}

/** Uses the best healing item that the fighter came with and still has, and takes it from their real bag. */
export function healFighter(context: TableContext, click: TableClick): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    const refusal = healingRefusal(table.stage.game, seat);
    if (refusal) return refusal.kind === 'outdated' ? shown(table) : refusal;
    const character = await characterFor(context, click.member);
    const [possession] = healingItems(table.stage.game, seat).flatMap(({ id }) =>
      character.bag.filter(({ item }) => item.id === id),
    );
    if (!possession) {
      await dropLostItems(context, click.member.id);
      return { kind: 'nothingToHealWith' };
    }
    const game = heal(table.stage.game, seat, possession.item);
    if ('kind' in game) return game.kind === 'outdated' ? shown(table) : game;
    // In the adventure the item stays in the bag, so that losing a fight costs nothing.
    if (!opponentAt(table)) await saveCharacter(context, character, withoutItem(character, possession.id));
    const healed = await advanceTable(context, table, { kind: 'duel', game });
    // The member may have brought the same item to other tables.
    await dropLostItems(context, click.member.id);
    return shown(healed);
  });
}

/** Agrees to play `more` tricks of a classic game after `from`, the trick on screen when the player clicked. */
export function agreeToTricks(
  context: TableContext,
  click: TableClick,
  from: number,
  more: number,
): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    const stage = table.stage.kind === 'classic' && withAgreement(table.stage, seat, from, more);
    return shown(stage ? await advanceTable(context, table, stage) : table);
  });
}

/** Gives up the game if `isConfirmed` accepts what that would cost, and otherwise returns the cost. */
export function resign(
  context: TableContext,
  click: TableClick,
  isConfirmed: (resignation: Resignation) => boolean,
): Promise<TableResult | Resignation> {
  return asPlayer<Resignation>(context, click, async (context, table, seat) => {
    const isRated = (await ratingStatus(context, table)) === 'rated';
    const resignation = { kind: 'unconfirmed', table, isRated } as const;
    return isConfirmed(resignation) ? shown(await leaveTable(context, table, seat)) : resignation;
  });
}

// Saving a move, and ending a table

export async function advanceTable(context: TableWriteContext, table: Table, stage: GameStage): Promise<Table> {
  return saveTable(context, await enterStage(context, table, stage));
}

/** Gives the table its next stage and a new deadline, or settles it if the game has ended. The caller saves it. */
export async function enterStage(context: TableWriteContext, table: Table, stage: GameStage): Promise<Table> {
  const { ending } = stage.game;
  if (!ending) return { ...table, stage, deadline: context.now + context.games.moveMs };
  return settleGame(context, { ...table, stage }, { winner: ending.winner, resigned: false });
}

/** Stores the table and marks its message for redraw. */
export async function saveTable(
  { tx, now, drawsItself }: Pick<TableWriteContext, 'tx' | 'now' | 'drawsItself'>,
  table: Table,
): Promise<Table> {
  await updateTable(tx, moveColumns(table, now));
  await markChanged(tx, tableLiveKey(table), drawsItself ? now + DRAWING_GRACE_MS : now, table.messageId);
  return { ...table, version: table.version + 1 };
}

async function settleGame(context: TableWriteContext, table: Table, result: GameResult): Promise<Table> {
  const paid = await payStakes(context, table, result.winner);
  const payout = await originOf(context, table).onResult(context, paid, result);
  return { ...paid, deadline: null, outcome: { ...result, ...payout } };
}

/** Gives up a game, or withdraws from a challenge. */
export async function leaveTable(context: TableWriteContext, table: Table, seat: Seat): Promise<Table> {
  if (table.stage.kind === 'waiting') return closeTable(context, table, seat === 0 ? 'cancelled' : 'declined');
  return saveTable(context, await settleGame(context, table, { winner: otherSeat(seat), resigned: true }));
}

/** Ends a table with no result, and returns the stakes. */
async function closeTable(context: TableWriteContext, table: Table, why: StageOf<'closed'>['why']): Promise<Table> {
  const paid = await payStakes(context, table, null);
  await originOf(context, table).onVoid?.(context, paid);
  return saveTable(context, { ...paid, stage: { kind: 'closed', why }, deadline: null });
}

/** Closes an open table whose state cannot be read, from its columns alone. The state is left as it is. */
async function closeUnreadableTable(context: TableWriteContext, table: StoredTable): Promise<void> {
  const { tx, now, games } = context;
  const paid = await payStakes(context, table, null);
  await originOf(context, table).onVoid?.(context, paid);
  await updateTable(tx, { id: table.id, deadline: null, host_stake: 0, guest_stake: 0, updated_at: now });
  await markChanged(tx, tableLiveKey(table), now);
  games.log.error({ table: table.id }, 'unreadable table set aside');
}

function originOf({ games }: TableWriteContext, { origin }: TableRecord): Origin {
  const found = games.origins[origin.kind];
  if (!found) throw new Error('No such origin of tables');
  return found;
}

// Stakes

/** Moves a player's stake from their purse to the table. The caller saves the table. */
export async function takeStake(context: EconomyContext, table: Table, seat: Seat): Promise<Table> {
  await paySeat(context, table, seat, -table.terms.stake, 'stake');
  return { ...table, stakes: withSeat(table.stakes, seat, table.terms.stake) };
}

/** Gives both stakes to the winner or, without one, gives each stake back. The caller saves the table. */
async function payStakes<T extends StoredTable>(context: EconomyContext, table: T, winner: Seat | null): Promise<T> {
  if (winner !== null) await paySeat(context, table, winner, table.stakes[0] + table.stakes[1], 'winnings');
  else for (const seat of SEATS) await paySeat(context, table, seat, table.stakes[seat], 'refund');
  return { ...table, stakes: [0, 0] };
}

async function paySeat(
  context: EconomyContext,
  table: StoredTable,
  seat: Seat,
  amount: number,
  reason: LedgerReason,
): Promise<void> {
  const memberIds = memberIdsOf(table);
  const memberId = memberIds[seat];
  if (amount === 0 || memberId === null) return;
  const character = await findCharacter(context.tx, table.economy.id, memberId);
  if (character) await moveGold(context, character, { amount, reason, otherMemberId: memberIds[otherSeat(seat)] });
}

// Changes that do not come from a click on the table

/** Plays for the absent, or expires a challenge. Returns undefined if a click or another process got there first. */
export function enforceDeadline(context: TableContext, overdue: OverdueTable): Promise<Table | undefined> {
  const { id, economy, deadline } = overdue;
  return withTables(context, economy, async (context) => {
    const table = await loadTable(context, id);
    if (!table || deadline === null || table.deadline !== deadline || deadline > context.now) return undefined;
    const { stage } = table;
    if (!('game' in stage)) return closeTable(context, table, 'expired');
    return advanceTable(context, table, gameOf(stage).playForAbsent(table, stage));
  });
}

/** Closes a table whose message Discord never posted, which returns its stakes and frees its seats. */
export async function closeUnpostedTable(context: TableContext, id: string): Promise<void> {
  const economy = (await findTable(context.db, id))?.economy;
  if (!economy) return;
  await withTables(context, economy, async (context) => {
    const table = await loadTable(context, id);
    if (table && !isTableOver(table) && table.messageId === null) await closeTable(context, table, 'cancelled');
  });
}

/** Call this after an item has left a bag, so that no table offers to heal with it. It locks only if one does. */
export async function withdrawLostItems(context: Context, economy: Economy, memberId: string): Promise<void> {
  if ((await tablesWithoutLostItems(context.db, economy, memberId)).length === 0) return;
  await lockEconomy(context, economy, (locked) => dropLostItems(locked, memberId));
}

/** This is not a move, so the deadlines stay as they are. */
async function dropLostItems({ tx, now, economy }: EconomyContext, memberId: string): Promise<void> {
  for (const table of await tablesWithoutLostItems(tx, economy, memberId)) await saveTable({ tx, now }, table);
}

/** Finds the member's open tables that offer an item no longer in their bag, and returns them corrected. */
async function tablesWithoutLostItems(db: Reader, economy: Economy, memberId: string): Promise<Table[]> {
  const tables = (await findOpenTables(db, economy.id, memberId)).filter(isReadableTable);
  const character = tables.length > 0 && (await findCharacter(db, economy.id, memberId));
  if (!character) return [];
  return tables.flatMap((table) => {
    const seat = seatOf(table, memberId);
    const stage = seat !== undefined && stageWithBag(table.stage, seat, gearOf(character));
    return stage ? { ...table, stage } : [];
  });
}

/** Takes a member out of all their games, challenges and tournaments in this economy. */
export async function leaveAllTables(context: TableWriteContext, memberId: string): Promise<void> {
  for (const origin of Object.values(context.games.origins)) await origin.onDeparture?.(context, memberId);
  for (const table of await loadOpenTables(context, memberId)) {
    const seat = seatOf(table, memberId);
    if (seat !== undefined) await leaveTable(context, table, seat);
  }
}

type Reset =
  { readonly kind: 'reset' | 'unconfirmed'; readonly character: Character } | { readonly kind: 'noCharacter' };

/** Resets a character for a manager. It leaves its tables first, or their stakes would be added to the new purse. */
export function resetPlayer(
  context: TableContext,
  economy: Economy,
  managerId: string,
  member: Member,
  isConfirmed: (character: Character) => boolean,
): Promise<Reset> {
  return withTables<Reset>(context, economy, async (context) => {
    const before = await findCharacter(context.tx, economy.id, member.id);
    if (!before) return { kind: 'noCharacter' };
    if (!isConfirmed(before)) return { kind: 'unconfirmed', character: before };
    await leaveAllTables(context, member.id);
    await resetDescents(context, member.id);
    const character = (await findCharacter(context.tx, economy.id, member.id)) ?? before;
    return { kind: 'reset', character: await resetCharacter(context, character, member.name, managerId) };
  });
}
