import type { Member } from '../../character/character-rules.ts';
import { STARTING_RATING } from '../../limits/rating.ts';
import { GOLD_LIMIT } from '../../limits/servers.ts';
import {
  FEWEST_ENTRANTS,
  LOBBY_MINUTES,
  LONGEST_ROUND_MINUTES,
  OPEN_TOURNAMENT_LIMIT,
} from '../../limits/tournaments.ts';
import { addLiveMessage } from '../../live/live-store.ts';
import type { Place } from '../../servers/realm-rules.ts';
import { rememberRealm } from '../../servers/realm-store.ts';
import { newId } from '../../storage/ids.ts';
import { MINUTE_MS } from '../../time/calendar.ts';
import type { TablePosting } from '../tables/opening-service.ts';
import { withTables, type TableContext } from '../tables/table-context.ts';
import { started } from './bracket-rules.ts';
import { nextWake } from './clock-rules.ts';
import { entrantRatings } from './entrant-store.ts';
import { atTournament, changed, type Changed, type Press, type TournamentRefusal } from './press-service.ts';
import { isLobby, isReadable, positionOf, type Tournament } from './tournament-rules.ts';
import { insertTournament, liveKeyOf, tournamentsNaming } from './tournament-store.ts';
import { saveTournament } from './transition-service.ts';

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
  place: Place,
  host: Member,
  { mode, fee, roundMinutes }: TournamentTerms,
  posting: TablePosting,
): Promise<Changed | TournamentRefusal> {
  if (!isBetween(fee, 0, GOLD_LIMIT) || !isBetween(roundMinutes, 1, LONGEST_ROUND_MINUTES)) return { kind: 'badTerms' };
  return withTables<Changed | TournamentRefusal>(context, place, async ({ tx, now, realm }) => {
    if (fee > 0 && !realm.settings.stakes) return { kind: 'feesOff' };
    const hosted = (await tournamentsNaming(tx, host.id)).filter(
      (each) => isReadable(each) && !each.ending && each.place.id === place.id && each.host.id === host.id,
    );
    if (hosted.length >= OPEN_TOURNAMENT_LIMIT) return { kind: 'tooManyTournaments' };

    const lobby: Tournament = {
      format: 1,
      id: newId(),
      place,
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
    await rememberRealm(tx, realm);
    await insertTournament(tx, now, tournament);
    await addLiveMessage(tx, now, liveKeyOf(tournament), place, posting);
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
    const ratings = await entrantRatings(context.tx, lobby.place.id, lobby.id);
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
