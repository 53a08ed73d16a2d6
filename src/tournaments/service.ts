// Opens, enters, leaves, starts and cancels tournaments. Every change goes through `saveTournament`, which pays the
// prizes or refunds and queues the announcements in the same transaction. What follows the start is in matches.ts.

import type { EconomyContext } from '../character/locks.ts';
import { awardTrophy, moveGold, tentativeCharacter } from '../character/purse.ts';
import { lackOfGold, STARTING_RATING, type LedgerReason, type Member, type TooPoor } from '../character/rules.ts';
import { findCharacter } from '../character/store.ts';
import { newId } from '../core/db/queries.ts';
import { shardKeyOfEconomy, type Economy } from '../core/economy.ts';
import { addToOutbox } from '../core/jobs/outbox-store.ts';
import { addLiveMessage, DRAWING_GRACE_MS, markChanged } from '../core/live/store.ts';
import { MINUTE_MS } from '../core/time.ts';
import { GOLD_LIMIT, rememberEconomy } from '../settings/settings.ts';
import type { TablePosting } from '../war/challenges.ts';
import { leaveTable } from '../war/moves.ts';
import { ratingStatus } from '../war/payout.ts';
import { findTable } from '../war/store.ts';
import { isReadableTable, withTables, type TableContext, type TableWriteContext } from '../war/table.ts';
import {
  afterForfeit,
  ANNOUNCEMENT_KIND,
  announcementsBetween,
  FEWEST_ENTRANTS,
  isLobby,
  isReadableTournament,
  LONGEST_ROUND_MINUTES,
  matchOf,
  MOST_ENTRANTS,
  nextWake,
  OPEN_TOURNAMENT_LIMIT,
  payoutsOf,
  positionOf,
  prizesOf,
  seatIn,
  SHORTEST_LOBBY_MINUTES,
  startBracket,
  type Tournament,
} from './rules.ts';
import {
  closeDamaged,
  deleteEntrant,
  findTournamentRecord,
  insertTournament,
  tournamentMessageKey,
  tournamentsOfMember,
  updateTournament,
} from './store.ts';

/** Who pressed one of a tournament's buttons, and where. */
export interface TournamentPress {
  readonly economy: Economy;
  readonly member: Member;
  readonly isManager: boolean;
  readonly tournamentId: string;
  /** Null unless the button is on the tournament's own message. */
  readonly messageId: string | null;
}

export type TournamentRefusal =
  | { readonly kind: 'badTerms' | 'feesOff' | 'tooManyTournaments' }
  | { readonly kind: 'noTournament' | 'over' | 'calledOff' }
  | { readonly kind: 'begun' | 'full' | 'alreadyIn' | 'notIn' }
  | { readonly kind: 'notTheHost' | 'notAManager' | 'tooFew' }
  | { readonly kind: 'noMatch' | 'out' | 'through' }
  | TooPoor;

export type TournamentResult = { readonly kind: 'changed'; readonly tournament: Tournament } | TournamentRefusal;

// Loading and saving

/** Undefined if it is gone, in another server or damaged. A damaged one that was still open is closed and refunded. */
export async function loadTournament(context: EconomyContext, id: string): Promise<Tournament | undefined> {
  const { tx, now, economy } = context;
  const record = await findTournamentRecord(tx, id);
  if (record?.economy.id !== economy.id) return undefined;
  if (isReadableTournament(record)) return record;
  if (record.wakeAt === null) return undefined;
  const entrants = tx.selectFrom('tournament_entrants').select('member_id').where('tournament_id', '=', id);
  for (const { member_id } of await entrants.execute()) await payEntrant(context, member_id, record.fee, 'feeRefund');
  await closeDamaged(tx, id, now);
  await markChanged(tx, tournamentMessageKey(record), now);
  return undefined;
}

/**
 * Saves a change to an open tournament, pays it out if it has ended, and queues its announcements. Pass `pressedId`,
 * the id of the tournament's message, when the handler of a press will redraw it, so that the redraw job waits.
 */
export async function saveTournament(
  context: EconomyContext,
  before: Tournament,
  after: Tournament,
  pressedId: string | null = null,
): Promise<{ readonly kind: 'changed'; readonly tournament: Tournament }> {
  const { tx, now } = context;
  const saved = { ...after, wakeAt: nextWake(after, now), version: before.version + 1 };
  await updateTournament(tx, saved, now);
  await markChanged(tx, tournamentMessageKey(saved), pressedId === null ? now : now + DRAWING_GRACE_MS, pressedId);
  for (const { entrant, amount } of saved.ending ? payoutsOf(saved) : []) {
    await payEntrant(context, entrant.id, amount, saved.ending === 'won' ? 'prize' : 'feeRefund');
  }
  const championId = prizesOf(saved)[0]?.entrant.id;
  if (championId) await awardTrophy(context, championId, 'tournament');
  const shardKey = shardKeyOfEconomy(saved.economy);
  for (const [index, payload] of announcementsBetween(before, saved).entries()) {
    const key = `${ANNOUNCEMENT_KIND}:${saved.id}:${saved.version}:${index}`;
    await addToOutbox(tx, { key, kind: ANNOUNCEMENT_KIND, payload, dueAt: now, shardKey });
  }
  return { kind: 'changed', tournament: saved };
}

/** An erased member has no purse any more, so what they were owed is not paid. */
async function payEntrant(
  context: EconomyContext,
  id: string | null,
  amount: number,
  reason: LedgerReason,
): Promise<void> {
  const character = id !== null && amount > 0 && (await findCharacter(context.tx, context.economy.id, id));
  if (character) await moveGold(context, character, { amount, reason });
}

/** Runs `act` in one transaction, or refuses if the tournament is no longer open. */
export function withOpenTournament<Result>(
  context: TableContext,
  { economy, tournamentId }: Pick<TournamentPress, 'economy' | 'tournamentId'>,
  act: (context: TableWriteContext, tournament: Tournament) => Promise<Result>,
): Promise<Result | TournamentRefusal> {
  return withTables<Result | TournamentRefusal>(context, economy, async (locked) => {
    const tournament = await loadTournament(locked, tournamentId);
    if (!tournament) return { kind: 'noTournament' };
    if (tournament.ending) return { kind: tournament.ending === 'won' ? 'over' : 'calledOff' };
    return act(locked, tournament);
  });
}

// The lobby

function isBetween(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

export async function openTournament(
  context: TableContext,
  economy: Economy,
  host: Member,
  { mode, fee, roundMinutes }: Pick<Tournament, 'mode' | 'fee'> & { readonly roundMinutes: number },
  posting: TablePosting,
): Promise<TournamentResult> {
  if (!isBetween(fee, 0, GOLD_LIMIT) || !isBetween(roundMinutes, 1, LONGEST_ROUND_MINUTES)) return { kind: 'badTerms' };
  return withTables<TournamentResult>(context, economy, async ({ tx, now, economy }) => {
    if (fee > 0 && !economy.settings.stakes) return { kind: 'feesOff' };
    const hosted = (await tournamentsOfMember(tx, host.id)).filter(
      (each) =>
        isReadableTournament(each) && !each.ending && each.economy.id === economy.id && each.host.id === host.id,
    );
    if (hosted.length >= OPEN_TOURNAMENT_LIMIT) return { kind: 'tooManyTournaments' };

    const lobby: Tournament = {
      format: 1,
      id: newId(),
      economy,
      fee,
      wakeAt: null,
      version: 1,
      channelId: posting.channelId,
      messageId: null,
      language: posting.language,
      mode,
      roundMs: roundMinutes * MINUTE_MS,
      host: { id: host.id, name: host.name },
      entrants: [],
      rounds: [],
      deadline: now + Math.max(roundMinutes, SHORTEST_LOBBY_MINUTES) * MINUTE_MS,
    };
    const tournament = { ...lobby, wakeAt: nextWake(lobby, now) };
    await rememberEconomy(tx, economy);
    await insertTournament(tx, tournament, now);
    await addLiveMessage(tx, now, tournamentMessageKey(tournament), economy, posting);
    return { kind: 'changed', tournament };
  });
}

export function enterTournament(context: TableContext, press: TournamentPress): Promise<TournamentResult> {
  const { id, name } = press.member;
  return withOpenTournament<TournamentResult>(context, press, async (context, lobby) => {
    const { fee, entrants } = lobby;
    if (positionOf(lobby, id) !== undefined) return { kind: 'alreadyIn' };
    if (!isLobby(lobby)) return { kind: 'begun' };
    if (entrants.length >= MOST_ENTRANTS) return { kind: 'full' };
    if (fee > 0 && !context.economy.settings.stakes) return { kind: 'feesOff' };
    const { character, keep } = await tentativeCharacter(context, press.member);
    const lack = lackOfGold(character, fee);
    if (lack) return lack;

    await keep();
    if (fee > 0) await moveGold(context, character, { amount: -fee, reason: 'fee' });
    await context.tx.insertInto('tournament_entrants').values({ tournament_id: lobby.id, member_id: id }).execute();
    const joined = { ...lobby, entrants: [...entrants, { id, name, hasLeft: false }] };
    return saveTournament(context, lobby, joined, press.messageId);
  });
}

// Leaving

/** A player is about to leave a tournament under way. If their match is being played, that gives the game up too. */
export interface Withdrawal {
  readonly kind: 'unconfirmed';
  readonly tournament: Tournament;
  readonly isPlaying: boolean;
  readonly isRated: boolean;
}

/** Leaving a lobby returns the fee. After the start it needs a confirmation, and the fee stays in the pot. */
export function leaveTournament(
  context: TableContext,
  press: TournamentPress,
  isConfirmed: (withdrawal: Withdrawal) => boolean,
): Promise<TournamentResult | Withdrawal> {
  const { member, messageId } = press;
  return withOpenTournament<TournamentResult | Withdrawal>(context, press, async (context, tournament) => {
    const position = positionOf(tournament, member.id);
    if (position === undefined) return { kind: isLobby(tournament) ? 'notIn' : 'noMatch' };
    if (isLobby(tournament))
      return saveTournament(context, tournament, await refundEntrant(context, tournament, member.id), messageId);

    const match = matchOf(tournament, position);
    if (!match) return { kind: 'out' };
    // Not `loadTable`, which would change the bracket under us by closing a damaged table.
    const stored = match.tableId === null ? undefined : await findTable(context.tx, match.tableId);
    const table = stored && isReadableTable(stored) ? stored : undefined;
    const isRated = table !== undefined && (await ratingStatus(context, table)) === 'rated';
    const withdrawal = { kind: 'unconfirmed', tournament, isPlaying: table !== undefined, isRated } as const;
    if (!isConfirmed(withdrawal)) return withdrawal;
    // The bracket moves first, so that the game's result does not count as a final that they played and lost.
    const result = await saveTournament(context, tournament, afterForfeit(tournament, position, context.now));
    if (table) await leaveTable(context, table, seatIn(match, position));
    return result;
  });
}

/** Refunds the entrant's fee, and returns the lobby without them for the caller to save. */
async function refundEntrant(context: EconomyContext, lobby: Tournament, memberId: string): Promise<Tournament> {
  await deleteEntrant(context.tx, lobby.id, memberId);
  await payEntrant(context, memberId, lobby.fee, 'feeRefund');
  return { ...lobby, entrants: lobby.entrants.filter(({ id }) => id !== memberId) };
}

/** Before an erasure or a reset, the member leaves this server's lobbies and forfeits the tournaments under way. */
export async function leaveAllTournaments(context: EconomyContext, memberId: string): Promise<void> {
  for (const { id, wakeAt } of await tournamentsOfMember(context.tx, memberId)) {
    const tournament = wakeAt === null ? undefined : await loadTournament(context, id);
    const position = tournament && positionOf(tournament, memberId);
    if (!tournament || position === undefined) continue;
    const left = isLobby(tournament)
      ? await refundEntrant(context, tournament, memberId)
      : afterForfeit(tournament, position, context.now);
    await saveTournament(context, tournament, left);
  }
}

// Starting and cancelling. A manager of the server may do all that the host may.

export function startTournament(context: TableContext, press: TournamentPress): Promise<TournamentResult> {
  return withOpenTournament<TournamentResult>(context, press, async (context, lobby) => {
    if (!press.isManager && lobby.host.id !== press.member.id) return { kind: 'notTheHost' };
    if (!isLobby(lobby)) return { kind: 'changed', tournament: lobby };
    if (lobby.entrants.length < FEWEST_ENTRANTS) return { kind: 'tooFew' };
    const rows = await context.tx
      .selectFrom('tournament_entrants')
      .innerJoin('characters', 'characters.member_id', 'tournament_entrants.member_id')
      .select(['characters.member_id', 'rating'])
      .where('tournament_id', '=', lobby.id)
      .where('realm_id', '=', lobby.economy.id)
      .execute();
    const ratings = new Map<string | null, number | null>(rows.map(({ member_id, rating }) => [member_id, rating]));
    const seeded = startBracket(lobby, ({ id }) => ratings.get(id) ?? STARTING_RATING, context.now);
    return saveTournament(context, lobby, seeded, press.messageId);
  });
}

type CancelResult = TournamentResult | { readonly kind: 'unconfirmed'; readonly tournament: Tournament };

/** Once it has begun, it takes a manager and a confirmation. Its games under way then go on as ordinary ones. */
export function cancelTournament(
  context: TableContext,
  press: TournamentPress,
  isConfirmed: (tournament: Tournament) => boolean,
): Promise<CancelResult> {
  return withOpenTournament<CancelResult>(context, press, async (context, tournament) => {
    if (!isLobby(tournament)) {
      // Otherwise a host could cancel to get the fee back for themselves, or for a friend who has lost.
      if (!press.isManager) return { kind: 'notAManager' };
      if (!isConfirmed(tournament)) return { kind: 'unconfirmed', tournament };
    }
    if (!press.isManager && tournament.host.id !== press.member.id) return { kind: 'notTheHost' };
    return saveTournament(context, tournament, { ...tournament, ending: 'cancelled' }, press.messageId);
  });
}
