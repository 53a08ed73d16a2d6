import {
  characterFor,
  erasedToday,
  inEconomy,
  moveGold,
  resetCharacter,
  saveCharacter,
  type EconomyContext,
} from '../character/purse.ts';
import {
  gearOf,
  isProvisional,
  RATED_DUELS_PER_PAIR,
  ratingAfter,
  ratingValueOf,
  withoutItem,
  type Character,
  type Member,
  type Reason,
  type TooPoor,
} from '../character/rules.ts';
import { findCharacter } from '../character/store.ts';
import { inBatches } from '../core/db/queries.ts';
import type { Context, Reader, Scope } from '../core/db/store.ts';
import type { Economy, Shards } from '../core/economy.ts';
import { DRAWING_GRACE_MS, markChanged } from '../core/live/store.ts';
import { MINUTE_MS } from '../core/time.ts';
import { bySeat, otherSeat, SEATS, type Pair, type Seat } from './cards.ts';
import {
  choose,
  heal,
  healingItems,
  healingRefusal,
  type ChoiceRefusal,
  type HealingRefusal,
  type Move,
} from './duel.ts';
import { agreeing, duelStage, gameOf, opponentAt, stageWithBag, type GameStage, type StageOf } from './modes.ts';
import {
  countGamesBetween,
  endUnreadable,
  findTable,
  findTables,
  liveKeyOf,
  moveDeadline,
  openTableIds,
  openTablesNaming,
  updateTable,
  type Overdue,
} from './store.ts';
import {
  isOver,
  isReadable,
  memberIdOf,
  originOf,
  OUTAGE_GRACE_MINUTES,
  resultOf,
  seatOf,
  withTables,
  type GameResult,
  type Outcome,
  type StoredTable,
  type Table,
  type TableContext,
  type TableWriteContext,
} from './table.ts';

function memberIdsOf(table: StoredTable): Pair<string | null> {
  return isReadable(table) ? bySeat((seat) => memberIdOf(table.players[seat])) : table.memberIds;
}

async function pay(
  context: EconomyContext,
  table: StoredTable,
  seat: Seat,
  amount: number,
  reason: Reason,
): Promise<void> {
  const memberIds = memberIdsOf(table);
  const memberId = memberIds[seat];
  if (amount === 0 || memberId === null) return;
  const character = await findCharacter(context.tx, table.economy.id, memberId);
  if (character) await moveGold(context, character, { amount, reason, otherMemberId: memberIds[otherSeat(seat)] });
}

/** Moves a player's stake from their purse to the table, which is not saved yet. */
export async function takeStake(context: EconomyContext, table: Table, seat: Seat): Promise<Table> {
  const { stake } = table.terms;
  await pay(context, table, seat, -stake, 'stake');
  return { ...table, stakes: bySeat((each) => (each === seat ? stake : table.stakes[each])) };
}

/** Gives all that the table holds to its winner or, with none, back to each. The table is not saved yet. */
async function payStakes<Paid extends StoredTable>(
  context: EconomyContext,
  table: Paid,
  winner: Seat | null,
): Promise<Paid> {
  if (winner !== null) await pay(context, table, winner, table.stakes[0] + table.stakes[1], 'winnings');
  else for (const seat of SEATS) await pay(context, table, seat, table.stakes[seat], 'refund');
  return { ...table, stakes: [0, 0] };
}

// Every way in which a stored table changes. Each settles the gold in the same transaction.

async function ended(context: TableWriteContext, table: Table, result: GameResult): Promise<Table> {
  const paid = await payStakes(context, table, result.winner);
  const credited = await originOf(context, table).onResult(context, paid, result);
  return { ...paid, deadline: null, outcome: { ...result, ...credited } };
}

/** The table at its next stage, settled if that ends the game. Not saved yet. */
export async function reaching(context: TableWriteContext, table: Table, stage: GameStage): Promise<Table> {
  const { ending } = stage.game;
  if (!ending) return { ...table, stage, deadline: context.now + context.games.moveMs };
  return ended(context, { ...table, stage }, { winner: ending.winner, resigned: false });
}

export async function save(
  { tx, now, drawsItself }: Pick<TableWriteContext, 'tx' | 'now' | 'drawsItself'>,
  table: Table,
): Promise<Table> {
  await updateTable(tx, now, table);
  await markChanged(tx, liveKeyOf(table), drawsItself ? now + DRAWING_GRACE_MS : now, table.messageId);
  return { ...table, version: table.version + 1 };
}

export async function moveOn(context: TableWriteContext, table: Table, stage: GameStage): Promise<Table> {
  return save(context, await reaching(context, table, stage));
}

/** Ends a table with no result, and returns the stakes. */
async function close(context: TableWriteContext, table: Table, why: StageOf<'closed'>['why']): Promise<Table> {
  const paid = await payStakes(context, table, null);
  await originOf(context, table).onVoid?.(context, paid);
  return save(context, { ...paid, stage: { kind: 'closed', why }, deadline: null });
}

/** Gives up a game, or withdraws from a challenge. */
export async function leave(context: TableWriteContext, table: Table, seat: Seat): Promise<Table> {
  if (table.stage.kind === 'waiting') return close(context, table, seat === 0 ? 'cancelled' : 'declined');
  return save(context, await ended(context, table, { winner: otherSeat(seat), resigned: true }));
}

/** The table, if it can be read. An open one that cannot is set aside: its stakes are returned and its seats freed. */
async function usable(context: TableWriteContext, table: StoredTable | undefined): Promise<Table | undefined> {
  if (!table || table.economy.id !== context.economy.id) return undefined;
  if (isReadable(table)) return table;
  if (table.deadline === null) return undefined;
  const paid = await payStakes(context, table, null);
  await originOf(context, table).onVoid?.(context, paid);
  await endUnreadable(context.tx, context.now, table);
  await markChanged(context.tx, liveKeyOf(table), context.now);
  context.games.log.error({ table: table.id }, 'unreadable table set aside');
  return undefined;
}

export async function loadTable(context: TableWriteContext, id: string): Promise<Table | undefined> {
  return usable(context, await findTable(context.tx, id));
}

export async function openTablesOf(context: TableWriteContext, memberId: string): Promise<Table[]> {
  const tables: Table[] = [];
  for (const stored of await openTablesNaming(context.tx, context.economy.id, memberId)) {
    const table = await usable(context, stored);
    if (table) tables.push(table);
  }
  return tables;
}

const SCORES = { win: 1, draw: 0.5, loss: 0 } as const;

/** A duel in which a round has been played, and not only by chance: from then on, leaving it is a loss. */
export function isEngagedDuel({ stage }: Table): boolean {
  return stage.kind === 'duel' && stage.game.last !== undefined && stage.game.fighters.some(({ played }) => played);
}

/** The two members whose records this game can change. An erasure forgets the day's games, so it takes that day off. */
export async function countedPair(context: EconomyContext, { players }: Table): Promise<string[] | undefined> {
  const pair = players.flatMap((player) => memberIdOf(player) ?? []);
  if (pair.length < 2) return undefined;
  for (const memberId of pair) if (await erasedToday(context, memberId)) return undefined;
  return pair;
}

/** What it would mean for the ratings if this game ended now. */
async function ratingStatus(context: EconomyContext, table: Table): Promise<'rated' | 'pastLimit' | 'unrated'> {
  const pair = isEngagedDuel(table) && (await countedPair(context, table));
  if (!pair) return 'unrated';
  const today = context.calendar.dayOf(context.now);
  const rated = await countGamesBetween(context.tx, table.economy.id, pair, 'rated_day', today);
  return rated < RATED_DUELS_PER_PAIR ? 'rated' : 'pastLimit';
}

/** Moves the ratings of a finished duel's players, if it is rated. */
export async function rateDuel(
  context: EconomyContext,
  table: Table,
  winner: Seat | null,
): Promise<Pick<Outcome, 'rated' | 'pastRatedLimit'>> {
  const status = await ratingStatus(context, table);
  if (status === 'pastLimit') return { pastRatedLimit: true };
  const [host, guest] = table.players;
  if (status === 'unrated' || host.kind !== 'member' || guest.kind !== 'member') return {};

  const characters = [await characterFor(context, host), await characterFor(context, guest)] as const;
  const ratings = bySeat((seat) =>
    ratingAfter(
      characters[seat].rating,
      characters[otherSeat(seat)].rating,
      SCORES[resultOf(table, winner, seat)],
      context.now,
    ),
  );
  for (const seat of SEATS)
    await saveCharacter(context, characters[seat], { ...characters[seat], rating: ratings[seat] });
  const changes = bySeat((seat) => ({
    from: ratingValueOf(characters[seat].rating),
    to: ratings[seat].value,
    isProvisional: isProvisional(ratings[seat]),
  }));
  return { rated: { day: context.calendar.dayOf(context.now), changes } };
}

/** Who clicked, and on which table's message. */
export interface Click {
  readonly economy: Economy;
  readonly member: Member;
  readonly tableId: string;
  /** Null for a press on a private message about the table. */
  readonly messageId: string | null;
}

export type TableRefusal =
  | {
      readonly kind:
        | 'noTable'
        | 'outsider'
        | 'notTheChallenger'
        | 'notTheChallenged'
        | 'ownTable'
        | 'againstOneself'
        | 'againstOtherBot'
        | 'membersInServersOnly'
        | 'opponentInSimulation'
        | 'opponentGone'
        | 'badStake'
        | 'stakeNeedsMember'
        | 'stakesOff'
        | 'notYourCards'
        | 'alreadyChosen'
        | 'noMana'
        | 'alreadyHealed'
        | 'fullHealth'
        | 'nothingToHealWith';
    }
  | { readonly kind: 'tooManyTables' | 'rematchOpen'; readonly tables: readonly Table[] }
  | TooPoor;

/** The table to draw. An outdated click gives it unchanged. */
export interface Shown {
  readonly kind: 'shown';
  readonly table: Table;
}

export type TableResult = Shown | TableRefusal;

export function shown(table: Table): Shown {
  return { kind: 'shown', table };
}

export function atTable<Other = never>(
  context: TableContext,
  click: Click,
  act: (context: TableWriteContext, table: Table) => Promise<TableResult | NoInfer<Other>>,
): Promise<TableResult | NoInfer<Other>> {
  return withTables<TableResult | Other>(context, click.economy, async (locked) => {
    const table = await loadTable(locked, click.tableId);
    // A crash may have come between posting the message and noting its id.
    const messageId = table?.messageId ?? click.messageId;
    if (!table || (click.messageId !== null && messageId !== click.messageId)) return { kind: 'noTable' };
    return act({ drawsItself: true, ...locked }, { ...table, messageId });
  });
}

/** A press by one of the players of a game under way. Any other press on their table only shows it. */
function asPlayer<Other = never>(
  context: TableContext,
  click: Click,
  act: (context: TableWriteContext, table: Table, seat: Seat) => Promise<TableResult | NoInfer<Other>>,
): Promise<TableResult | NoInfer<Other>> {
  return atTable<Other>(context, click, async (context, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    return isOver(table) || table.stage.kind === 'waiting' ? shown(table) : act(context, table, seat);
  });
}

/** A game that a player is about to give up, and whether that would move their rating. */
export interface Resignation {
  readonly kind: 'unconfirmed';
  readonly table: Table;
  readonly isRated: boolean;
}

/** The table stays as it is unless `isConfirmed` says otherwise. */
export function resign(
  context: TableContext,
  click: Click,
  isConfirmed: (resignation: Resignation) => boolean,
): Promise<TableResult | Resignation> {
  return asPlayer<Resignation>(context, click, async (context, table, seat) => {
    const isRated = (await ratingStatus(context, table)) === 'rated';
    const resignation = { kind: 'unconfirmed', table, isRated } as const;
    return isConfirmed(resignation) ? shown(await leave(context, table, seat)) : resignation;
  });
}

export function agree(context: TableContext, click: Click, shownTrick: number, more: number): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    const stage = table.stage.kind === 'classic' && agreeing(table.stage, seat, shownTrick, more);
    return shown(stage ? await moveOn(context, table, stage) : table);
  });
}

/** The member's open tables that offer something no longer in their bag, as they should now be. */
async function tablesBehindBag(db: Reader, economy: Economy, memberId: string): Promise<Table[]> {
  const tables = (await openTablesNaming(db, economy.id, memberId)).filter(isReadable);
  const character = tables.length > 0 && (await findCharacter(db, economy.id, memberId));
  if (!character) return [];
  return tables.flatMap((table) => {
    const seat = seatOf(table, memberId);
    const stage = seat !== undefined && stageWithBag(table.stage, seat, gearOf(character));
    return stage ? { ...table, stage } : [];
  });
}

/** No deadline moves. */
async function followBag({ tx, now, economy }: EconomyContext, memberId: string): Promise<void> {
  for (const table of await tablesBehindBag(tx, economy, memberId)) await save({ tx, now }, table);
}

/** To call once an item has left a bag. It locks the economy only if a table must change. */
export async function noteLostItem(context: Context, economy: Economy, memberId: string): Promise<void> {
  if ((await tablesBehindBag(context.db, economy, memberId)).length === 0) return;
  await inEconomy(context, economy, (locked) => followBag(locked, memberId));
}

function refusing(table: Table, { kind }: ChoiceRefusal | HealingRefusal): TableResult {
  switch (kind) {
    case 'already-chosen':
      return { kind: 'alreadyChosen' };
    case 'no-mana':
      return { kind: 'noMana' };
    case 'already-healed':
      return { kind: 'alreadyHealed' };
    case 'full-health':
      return { kind: 'fullHealth' };
    case 'no-healing-item':
      return { kind: 'nothingToHealWith' };
    default:
      return shown(table);
  }
}

/** `owner` is the seat whose hand the clicked card is in. */
export function playCard(context: TableContext, click: Click, owner: Seat, move: Move): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    if (owner !== seat) return { kind: 'notYourCards' };
    const game = choose(table.stage.game, seat, move);
    return 'kind' in game ? refusing(table, game) : shown(await moveOn(context, table, duelStage(table, game)));
  });
}

/** Uses the best healing item that the fighter came with and still has, and takes it from their real bag. */
export function healFighter(context: TableContext, click: Click): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    const refusal = healingRefusal(table.stage.game, seat);
    if (refusal) return refusing(table, refusal);
    const character = await characterFor(context, click.member);
    const [possession] = healingItems(table.stage.game, seat).flatMap(({ id }) =>
      character.bag.filter(({ item }) => item.id === id),
    );
    if (!possession) {
      await followBag(context, click.member.id);
      return { kind: 'nothingToHealWith' };
    }
    const game = heal(table.stage.game, seat, possession.item);
    if ('kind' in game) return refusing(table, game);
    // Losing in the adventure costs nothing, not even a potion.
    if (!opponentAt(table)) await saveCharacter(context, character, withoutItem(character, possession.id));
    const healed = await moveOn(context, table, { kind: 'duel', game });
    // The member may have brought the same item to other tables.
    await followBag(context, click.member.id);
    return shown(healed);
  });
}

/** Does what the deadline calls for. Gives undefined if a click, or another process, got there first. */
export function enforceDeadline(context: TableContext, { id, economy, deadline }: Overdue): Promise<Table | undefined> {
  return withTables(context, economy, async (context) => {
    const table = await loadTable(context, id);
    if (!table || deadline === null || table.deadline !== deadline || deadline > context.now) return undefined;
    const { stage } = table;
    return 'game' in stage
      ? moveOn(context, table, gameOf(stage).playForAbsent(table, stage))
      : close(context, table, 'expired');
  });
}

function deadlineAfterOutage({ now, games }: TableContext, { stage }: Table): number {
  return now + Math.min(stage.kind === 'waiting' ? games.challengeMs : games.moveMs, OUTAGE_GRACE_MINUTES * MINUTE_MS);
}

/** An outage counts against nobody: each open table has at least its delay again, or the grace if that is shorter. */
export async function extendDeadlines(context: TableContext, shards: Shards): Promise<void> {
  await inBatches(await openTableIds(context.db, shards), async (ids) => {
    const tables = await findTables(context.db, ids);
    const pressed = tables.flatMap((table) => {
      // An unreadable one falls due, and so is set aside.
      if (!isReadable(table)) return { table, to: context.now };
      const to = deadlineAfterOutage(context, table);
      return to > (table.deadline ?? Infinity) ? { table, to } : [];
    });
    if (pressed.length === 0) return;
    await context.write(
      pressed.map(({ table }): Scope => `economy:${table.economy.id}`),
      async (tx) => {
        for (const { table, to } of pressed)
          if (await moveDeadline(tx, table, to)) await markChanged(tx, liveKeyOf(table), context.now);
      },
    );
  });
}

/** Closes a table that nobody can see, which returns its stakes and frees its seats. */
export async function closeUnposted(context: TableContext, id: string): Promise<void> {
  const economy = (await findTable(context.db, id))?.economy;
  if (!economy) return;
  await withTables(context, economy, async (context) => {
    const table = await loadTable(context, id);
    if (table && !isOver(table) && table.messageId === null) await close(context, table, 'cancelled');
  });
}

/** Gives up the member's games in this economy, and withdraws them from its challenges and from what opens tables. */
export async function leaveAllTables(context: TableWriteContext, memberId: string): Promise<void> {
  for (const origin of Object.values(context.games.origins)) await origin.onDeparture?.(context, memberId);
  for (const table of await openTablesOf(context, memberId)) {
    const seat = seatOf(table, memberId);
    if (seat !== undefined) await leave(context, table, seat);
  }
}

type Reset =
  { readonly kind: 'reset' | 'unconfirmed'; readonly character: Character } | { readonly kind: 'noCharacter' };

/** The tables go first, or a stake would come back on top of the new purse. */
export function resetPlayer(
  context: TableContext,
  economy: Economy,
  managerId: string,
  member: Member,
  isConfirmed: (character: Character) => boolean,
): Promise<Reset> {
  return withTables<Reset>(context, economy, async (context) => {
    const shown = await findCharacter(context.tx, economy.id, member.id);
    if (!shown) return { kind: 'noCharacter' };
    if (!isConfirmed(shown)) return { kind: 'unconfirmed', character: shown };
    await leaveAllTables(context, member.id);
    const character = (await findCharacter(context.tx, economy.id, member.id)) ?? shown;
    return { kind: 'reset', character: await resetCharacter(context, character, member.name, managerId) };
  });
}
