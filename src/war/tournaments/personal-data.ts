import { withRealm } from '../../character/realm-service.ts';
import { FINISHED_GAME_DAYS } from '../../limits/war.ts';
import type { DomainData } from '../../privacy/domain-data.ts';
import { untilDone } from '../../storage/batches.ts';
import type { Scope } from '../../storage/store.ts';
import { DAY_MS, isoDate } from '../../time/calendar.ts';
import { otherSeat, SEATS } from '../rules/cards.ts';
import { entrantsIn } from './bracket-rules.ts';
import { deleteEntrant } from './entrant-store.ts';
import { leaveAllTournaments } from './entry-service.ts';
import { deleteTournamentsIn, deleteTournamentsOverBefore } from './retention-store.ts';
import { isReadable, positionOf, withoutName, type StoredTournament, type Tournament } from './tournament-rules.ts';
import { endUnreadable, tournamentsNaming, updateTournament } from './tournament-store.ts';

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
  const { id, place, channelId, messageId, fee } = tournament;
  const known = { id, realmId: place.id, channelId, messageId, fee };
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
    (await tournamentsNaming(db, memberId)).map(({ place }): Scope => `realm:${place.id}`),

  async erase(context, memberId) {
    const { tx, now } = context;
    const open = (await tournamentsNaming(tx, memberId)).filter(({ wakeAt }) => wakeAt !== null);
    for (const place of new Map(open.map((each) => [each.place.id, each.place])).values()) {
      await withRealm(context, place, (locked) => leaveAllTournaments(locked, memberId));
    }
    for (const tournament of await tournamentsNaming(tx, memberId)) {
      if (isReadable(tournament)) await updateTournament(tx, withoutName(tournament, memberId));
      else await endUnreadable(tx, now, tournament);
      await deleteEntrant(tx, tournament.id, memberId);
    }
  },

  eraseRealm: deleteTournamentsIn,
  prune: ({ write, now }) =>
    untilDone(() => write([], (tx) => deleteTournamentsOverBefore(tx, now - FINISHED_GAME_DAYS * DAY_MS))),
};
