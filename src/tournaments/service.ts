import { moveGold, tentativeCharacter, withEconomy, type EconomyContext } from '../character/purse.ts';
import { lackOfGold, STARTING_RATING, type Member, type Reason, type TooPoor } from '../character/rules.ts';
import { findCharacter } from '../character/store.ts';
import type { DomainData } from '../core/db/personal-data.ts';
import { newId, untilDone } from '../core/db/queries.ts';
import type { Scope } from '../core/db/store.ts';
import { shardKeyOfEconomy, type Economy } from '../core/economy.ts';
import { addToOutbox } from '../core/jobs/outbox-store.ts';
import { addLiveMessage, DRAWING_GRACE_MS, markChanged } from '../core/live/store.ts';
import { DAY_MS, isoDate, MINUTE_MS } from '../core/time.ts';
import { GOLD_LIMIT, rememberEconomy } from '../settings/settings.ts';
import { otherSeat, SEATS } from '../war/cards.ts';
import type { TablePosting } from '../war/challenges.ts';
import { FINISHED_GAME_DAYS, withTables, type TableContext, type TableWriteContext } from '../war/table.ts';
import {
  entrantsIn,
  FEWEST_ENTRANTS,
  forfeited,
  isLobby,
  isReadable,
  LOBBY_MINUTES,
  LONGEST_ROUND_MINUTES,
  MOST_ENTRANTS,
  nextWake,
  NOTICE_ORDER,
  noticesBetween,
  OPEN_TOURNAMENT_LIMIT,
  payoutsOf,
  positionOf,
  started,
  withoutName,
  type StoredTournament,
  type Tournament,
} from './rules.ts';
import {
  deleteEntrant,
  deleteTournamentsIn,
  deleteTournamentsOverBefore,
  endUnreadable,
  entrantIds,
  entrantRatings,
  findTournament,
  insertEntrant,
  insertTournament,
  liveKeyOf,
  tournamentsNaming,
  updateTournament,
} from './store.ts';

// Every way in which a stored tournament changes. Each settles the gold in the same transaction.

/** What is owed to an erased member goes the way of their purse. */
async function pay(context: EconomyContext, memberId: string | null, amount: number, reason: Reason): Promise<void> {
  const character = memberId !== null && amount > 0 && (await findCharacter(context.tx, context.economy.id, memberId));
  if (character) await moveGold(context, character, { amount, reason });
}

/** The tournament, if it can be read. An open one that cannot is set aside, and its fees returned. */
export async function loadTournament(context: EconomyContext, id: string): Promise<Tournament | undefined> {
  const { tx, now, economy } = context;
  const stored = await findTournament(tx, id);
  if (stored?.economy.id !== economy.id) return undefined;
  if (isReadable(stored)) return stored;
  if (stored.wakeAt === null) return undefined;
  for (const memberId of await entrantIds(tx, id)) await pay(context, memberId, stored.fee, 'feeRefund');
  await endUnreadable(tx, now, stored);
  await markChanged(tx, liveKeyOf(stored), now);
  return undefined;
}

/** For a tournament that was open. `pressedId` is its message, if the change comes from a press that will redraw it. */
export async function saveTournament(
  context: EconomyContext,
  before: Tournament,
  after: Tournament,
  pressedId: string | null = null,
): Promise<Tournament> {
  const { tx, now } = context;
  const saved = { ...after, wakeAt: nextWake(after, now), version: before.version + 1 };
  await updateTournament(tx, saved, now);
  await markChanged(tx, liveKeyOf(saved), pressedId === null ? now : now + DRAWING_GRACE_MS, pressedId);
  for (const { entrant, amount } of saved.ending ? payoutsOf(saved) : []) {
    await pay(context, entrant.id, amount, saved.ending === 'won' ? 'prize' : 'feeRefund');
  }
  for (const [index, payload] of noticesBetween(before, saved).entries()) {
    const key = `${NOTICE_ORDER}:${saved.id}:${saved.version}:${index}`;
    await addToOutbox(tx, { key, kind: NOTICE_ORDER, payload, dueAt: now, shardKey: shardKeyOfEconomy(saved.economy) });
  }
  return saved;
}

/** The lobby without one of its entrants, whose fee is returned. Not saved yet. */
async function withdrawing(context: EconomyContext, lobby: Tournament, memberId: string): Promise<Tournament> {
  await deleteEntrant(context.tx, lobby.id, memberId);
  await pay(context, memberId, lobby.fee, 'feeRefund');
  return { ...lobby, entrants: lobby.entrants.filter(({ id }) => id !== memberId) };
}

/** Who pressed one of a tournament's buttons. */
export interface Press {
  readonly economy: Economy;
  readonly member: Member;
  readonly isManager: boolean;
  readonly tournamentId: string;
  /** Null for a press on another message than the tournament's own. */
  readonly messageId: string | null;
}

export type TournamentRefusal =
  | {
      readonly kind:
        | 'badTerms'
        | 'feesOff'
        | 'tooManyTournaments'
        | 'noTournament'
        | 'over'
        | 'calledOff'
        | 'begun'
        | 'full'
        | 'alreadyIn'
        | 'notIn'
        | 'notTheHost'
        | 'hostPlays'
        | 'tooFew'
        | 'noMatch'
        | 'out'
        | 'through';
    }
  | TooPoor;

export interface Changed {
  readonly kind: 'changed';
  readonly tournament: Tournament;
}

function changed(tournament: Tournament): Changed {
  return { kind: 'changed', tournament };
}

/** One transaction, on a tournament that is still open. */
export function atTournament<Result>(
  context: TableContext,
  press: Press,
  act: (context: TableWriteContext, tournament: Tournament) => Promise<Result | TournamentRefusal>,
): Promise<Result | TournamentRefusal> {
  return withTables<Result | TournamentRefusal>(context, press.economy, async (locked) => {
    const tournament = await loadTournament(locked, press.tournamentId);
    if (!tournament) return { kind: 'noTournament' };
    if (tournament.ending) return { kind: tournament.ending === 'won' ? 'over' : 'calledOff' };
    return act(locked, tournament);
  });
}

export function enterTournament(context: TableContext, press: Press): Promise<Changed | TournamentRefusal> {
  const { id, name } = press.member;
  return atTournament<Changed>(context, press, async (context, lobby) => {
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
    await insertEntrant(context.tx, lobby.id, id);
    const joined = { ...lobby, entrants: [...entrants, { id, name, hasLeft: false }] };
    return changed(await saveTournament(context, lobby, joined, press.messageId));
  });
}

export function leaveLobby(context: TableContext, press: Press): Promise<Changed | TournamentRefusal> {
  const { id } = press.member;
  return atTournament<Changed>(context, press, async (context, lobby) => {
    if (positionOf(lobby, id) === undefined) return { kind: 'notIn' };
    if (!isLobby(lobby)) return { kind: 'begun' };
    return changed(await saveTournament(context, lobby, await withdrawing(context, lobby, id), press.messageId));
  });
}

/** Takes the member out of the economy's lobbies, and forfeits them in the tournaments that have begun. */
export async function leaveAllTournaments(context: EconomyContext, memberId: string): Promise<void> {
  for (const { id, wakeAt } of await tournamentsNaming(context.tx, memberId)) {
    const tournament = wakeAt === null ? undefined : await loadTournament(context, id);
    const position = tournament && positionOf(tournament, memberId);
    if (!tournament || position === undefined) continue;
    const left = isLobby(tournament)
      ? await withdrawing(context, tournament, memberId)
      : forfeited(tournament, position, context.now);
    await saveTournament(context, tournament, left);
  }
}

export interface TournamentTerms {
  readonly mode: Tournament['mode'];
  readonly fee: number;
  readonly roundMinutes: number;
}

function isBetween(value: number, least: number, most: number): boolean {
  return Number.isInteger(value) && value >= least && value <= most;
}

export async function openTournament(
  context: TableContext,
  economy: Economy,
  host: Member,
  { mode, fee, roundMinutes }: TournamentTerms,
  posting: TablePosting,
): Promise<Changed | TournamentRefusal> {
  if (!isBetween(fee, 0, GOLD_LIMIT) || !isBetween(roundMinutes, 1, LONGEST_ROUND_MINUTES)) return { kind: 'badTerms' };
  return withTables<Changed | TournamentRefusal>(context, economy, async ({ tx, now, economy }) => {
    if (fee > 0 && !economy.settings.stakes) return { kind: 'feesOff' };
    const hosted = (await tournamentsNaming(tx, host.id)).filter(
      (each) => isReadable(each) && !each.ending && each.economy.id === economy.id && each.host.id === host.id,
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
      deadline: now + Math.max(roundMinutes, LOBBY_MINUTES) * MINUTE_MS,
    };
    const tournament = { ...lobby, wakeAt: nextWake(lobby, now) };
    await rememberEconomy(tx, economy);
    await insertTournament(tx, now, tournament);
    await addLiveMessage(tx, now, liveKeyOf(tournament), economy, posting);
    return changed(tournament);
  });
}

function isInCharge({ host }: Tournament, { member, isManager }: Press): boolean {
  return isManager || host.id === member.id;
}

export function startTournament(context: TableContext, press: Press): Promise<Changed | TournamentRefusal> {
  return atTournament<Changed>(context, press, async (context, lobby) => {
    if (!isInCharge(lobby, press)) return { kind: 'notTheHost' };
    if (!isLobby(lobby)) return changed(lobby);
    if (lobby.entrants.length < FEWEST_ENTRANTS) return { kind: 'tooFew' };
    const ratings = await entrantRatings(context.tx, lobby.economy.id, lobby.id);
    const seeded = started(lobby, ({ id }) => ratings.get(id) ?? STARTING_RATING, context.now);
    return changed(await saveTournament(context, lobby, seeded, press.messageId));
  });
}

export interface Unconfirmed {
  readonly kind: 'unconfirmed';
  readonly tournament: Tournament;
}

/** Once it has begun, it stays as it is unless `isConfirmed` says otherwise. Its games go on, as ordinary ones. */
export function cancelTournament(
  context: TableContext,
  press: Press,
  isConfirmed: (tournament: Tournament) => boolean,
): Promise<Changed | Unconfirmed | TournamentRefusal> {
  return atTournament<Changed | Unconfirmed>(context, press, async (context, tournament) => {
    if (!isInCharge(tournament, press)) return { kind: 'notTheHost' };
    if (!isLobby(tournament)) {
      // Or a host who is losing would take their fee back.
      if (!press.isManager && positionOf(tournament, press.member.id) !== undefined) return { kind: 'hostPlays' };
      if (!isConfirmed(tournament)) return { kind: 'unconfirmed', tournament };
    }
    return changed(await saveTournament(context, tournament, { ...tournament, ending: 'cancelled' }, press.messageId));
  });
}

function exportedEntry(tournament: Tournament, position: number): object {
  const matches = tournament.rounds.flat().flatMap((match) => {
    const seat = SEATS.find((each) => match.players[each] === position);
    if (seat === undefined) return [];
    const came = match.came[seat];
    const opponent = entrantsIn(tournament, match)[otherSeat(seat)];
    return { seat, opponent, cameAt: came === null ? null : isoDate(came), result: match.result };
  });
  return { ...tournament.entrants[position], position: position + 1, matches };
}

function exportedTournament(tournament: StoredTournament, memberId: string): object {
  const { id, economy, channelId, messageId, fee } = tournament;
  const known = { id, realmId: economy.id, channelId, messageId, fee };
  if (!isReadable(tournament)) return { ...known, unreadable: true };
  const { language, mode, host, ending } = tournament;
  const position = positionOf(tournament, memberId);
  return {
    ...known,
    language,
    mode,
    host,
    ending,
    you: position === undefined ? null : exportedEntry(tournament, position),
  };
}

/** It is listed before the tables: a member forfeits first, or giving up a final would pay a purse about to go. */
export const tournamentData: DomainData = {
  personalTables: ['tournaments', 'tournament_entrants'],
  async *export({ db }, memberId) {
    const rows = (await tournamentsNaming(db, memberId)).map((each) => exportedTournament(each, memberId));
    yield { section: 'tournaments', rows };
  },
  scopesOf: async (db, memberId) =>
    (await tournamentsNaming(db, memberId)).map(({ economy }): Scope => `economy:${economy.id}`),

  async erase(context, memberId) {
    const { tx, now } = context;
    const open = (await tournamentsNaming(tx, memberId)).filter(({ wakeAt }) => wakeAt !== null);
    for (const economy of new Map(open.map((each) => [each.economy.id, each.economy])).values()) {
      await withEconomy(context, economy, (locked) => leaveAllTournaments(locked, memberId));
    }
    for (const tournament of await tournamentsNaming(tx, memberId)) {
      if (isReadable(tournament)) await updateTournament(tx, withoutName(tournament, memberId));
      else await endUnreadable(tx, now, tournament);
      await deleteEntrant(tx, tournament.id, memberId);
    }
  },

  eraseEconomy: deleteTournamentsIn,
  prune: ({ write, now }) =>
    untilDone(() => write([], (tx) => deleteTournamentsOverBefore(tx, now - FINISHED_GAME_DAYS * DAY_MS))),
};
