import type { TooPoor } from '../../character/bag-rules.ts';
import type { Member } from '../../character/character-rules.ts';
import type { Place } from '../../servers/realm-rules.ts';
import { withTables, type TableContext, type TableWriteContext } from '../tables/table-context.ts';
import type { Tournament } from './tournament-rules.ts';
import { loadTournament } from './transition-service.ts';

/** Who pressed one of a tournament's buttons. */
export interface Press {
  readonly place: Place;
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

export function changed(tournament: Tournament): Changed {
  return { kind: 'changed', tournament };
}

/** One transaction, on a tournament that is still open. */
export function atTournament<Result>(
  context: TableContext,
  press: Press,
  act: (context: TableWriteContext, tournament: Tournament) => Promise<Result | TournamentRefusal>,
): Promise<Result | TournamentRefusal> {
  return withTables<Result | TournamentRefusal>(context, press.place, async (locked) => {
    const tournament = await loadTournament(locked, press.tournamentId);
    if (!tournament) return { kind: 'noTournament' };
    if (tournament.ending) return { kind: tournament.ending === 'won' ? 'over' : 'calledOff' };
    return act(locked, tournament);
  });
}
