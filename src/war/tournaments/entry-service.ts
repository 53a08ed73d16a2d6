import { lackOfGold } from '../../character/bag-rules.ts';
import { moveGold, tentativeCharacter } from '../../character/character-service.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import { MOST_ENTRANTS } from '../../limits/tournaments.ts';
import type { TableContext } from '../tables/table-context.ts';
import { forfeited } from './bracket-rules.ts';
import { insertEntrant } from './entrant-store.ts';
import { atTournament, changed, type Changed, type Press, type TournamentRefusal } from './press-service.ts';
import { isLobby, positionOf } from './tournament-rules.ts';
import { tournamentsNaming } from './tournament-store.ts';
import { loadTournament, saveTournament, withdrawing } from './transition-service.ts';

export function enterTournament(context: TableContext, press: Press): Promise<Changed | TournamentRefusal> {
  const { id, name } = press.member;
  return atTournament<Changed>(context, press, async (context, lobby) => {
    const { fee, entrants } = lobby;
    if (positionOf(lobby, id) !== undefined) return { kind: 'alreadyIn' };
    if (!isLobby(lobby)) return { kind: 'begun' };
    if (entrants.length >= MOST_ENTRANTS) return { kind: 'full' };
    if (fee > 0 && !context.realm.settings.stakes) return { kind: 'feesOff' };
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

/** Takes the member out of the realm's lobbies, and forfeits them in the tournaments that have begun. */
export async function leaveAllTournaments(context: RealmContext, memberId: string): Promise<void> {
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
