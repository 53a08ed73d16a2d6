// Exports and erases what tournaments hold about a member, as host or entrant, and prunes finished tournaments.

import { sql, type Expression, type SqlBool } from 'kysely';
import { withEconomy } from '../character/locks.ts';
import type { DomainData } from '../core/db/personal-data.ts';
import { untilDone } from '../core/db/queries.ts';
import type { Scope, Transaction } from '../core/db/store.ts';
import { deleteLiveMessages } from '../core/live/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import { otherSeat, SEATS } from '../war/cards.ts';
import { FINISHED_GAME_DAYS } from '../war/table.ts';
import {
  entrantsIn,
  firstToCome,
  isReadableTournament,
  positionOf,
  TOURNAMENT_KIND,
  type Tournament,
  type TournamentRecord,
} from './rules.ts';
import { leaveAllTournaments } from './service.ts';
import { closeDamaged, deleteEntrant, tournamentsOfMember, updateTournament } from './store.ts';

const TOURNAMENTS_PER_BATCH = 16;

/** Erase this before War's tables, or resigning a final would pay a prize to the member who is being erased. */
export const tournamentData: DomainData = {
  personalTables: ['tournaments', 'tournament_entrants'],

  async *export({ db }, memberId) {
    const rows = (await tournamentsOfMember(db, memberId)).map((each) => exportTournament(each, memberId));
    yield { section: 'tournaments', rows };
  },

  scopesOf: async (db, memberId) =>
    (await tournamentsOfMember(db, memberId)).map(({ economy }): Scope => `economy:${economy.id}`),

  async erase(context, memberId) {
    const { tx, now } = context;
    const open = (await tournamentsOfMember(tx, memberId)).filter(({ wakeAt }) => wakeAt !== null);
    for (const economy of new Map(open.map((each) => [each.economy.id, each.economy])).values()) {
      await withEconomy(context, economy, (locked) => leaveAllTournaments(locked, memberId));
    }
    const blank = <Person extends Tournament['host']>(person: Person): Person =>
      person.id === memberId ? { ...person, id: null, name: '' } : person;
    for (const each of await tournamentsOfMember(tx, memberId)) {
      if (isReadableTournament(each))
        await updateTournament(tx, { ...each, host: blank(each.host), entrants: each.entrants.map(blank) });
      else await closeDamaged(tx, each.id, now);
      await deleteEntrant(tx, each.id, memberId);
    }
  },

  eraseEconomy: (tx, economyId) => deleteTournamentBatch(tx, sql`realm_id = ${economyId}`),
  prune({ write, now }) {
    const isOld = sql<SqlBool>`wake_at is null and updated_at < ${now - FINISHED_GAME_DAYS * DAY_MS}`;
    return untilDone(() => write([], (tx) => deleteTournamentBatch(tx, isOld)));
  },
};

function exportTournament(tournament: TournamentRecord, memberId: string): object {
  const { id, economy, channelId, messageId, fee } = tournament;
  const known = { id, realmId: economy.id, channelId, messageId, fee };
  if (!isReadableTournament(tournament)) return { ...known, unreadable: true };
  const { language, mode, host, ending } = tournament;
  const position = positionOf(tournament, memberId);
  const you = position === undefined ? null : exportEntrant(tournament, position);
  return { ...known, language, mode, host, ending, you };
}

function exportEntrant(tournament: Tournament, position: number): object {
  const matches = tournament.rounds.flat().flatMap((match) => {
    const seat = SEATS.find((each) => match.players[each] === position);
    if (seat === undefined) return [];
    const came = match.came[seat];
    const opponent = entrantsIn(tournament, match)[otherSeat(seat)];
    const cameAt = came === null ? null : isoDate(came);
    return { seat, opponent, cameAt, cameFirst: firstToCome(match) === seat, result: match.result };
  });
  return { ...tournament.entrants[position], position: position + 1, matches };
}

/** Deletes one batch of the tournaments that match, and says how many. */
async function deleteTournamentBatch(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const rows = await tx.selectFrom('tournaments').select('id').where(where).limit(TOURNAMENTS_PER_BATCH).execute();
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return 0;
  await tx.deleteFrom('tournament_entrants').where('tournament_id', 'in', ids).execute();
  await tx.deleteFrom('tournaments').where('id', 'in', ids).execute();
  await deleteLiveMessages(tx, TOURNAMENT_KIND, ids);
  return ids.length;
}
