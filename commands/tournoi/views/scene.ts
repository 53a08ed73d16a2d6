import type { Texts } from '../../../src/i18n/index.ts';
import type { BracketPicture, BracketSlot } from '../../../src/pictures/picture.ts';
import { SEATS } from '../../../src/war/rules/cards.ts';
import { currentRound, winnerOf } from '../../../src/war/tournaments/bracket-rules.ts';
import type { Tournament } from '../../../src/war/tournaments/tournament-rules.ts';
import { firstRoundShown, plainName } from './parts.ts';

/** Undefined for a lobby, and for a tournament that ended with no winner. */
export function bracketScene(t: Texts, tournament: Tournament): BracketPicture | undefined {
  const { rounds, entrants, ending } = tournament;
  if (rounds.length === 0 || (ending && ending !== 'won')) return undefined;
  const slotOf = (position: number | null, isOut: boolean): BracketSlot | null =>
    position === null ? null : { name: plainName(t, entrants[position]), seed: position + 1, isOut };
  const played = rounds
    .slice(firstRoundShown(tournament))
    .map((matches) =>
      matches.flatMap(({ players, result }) =>
        SEATS.map((seat) => slotOf(players[seat], result !== undefined && result.winner !== seat)),
      ),
    );
  return {
    kind: 'bracket',
    columns: [...played, currentRound(tournament).map((match) => slotOf(winnerOf(match), false))],
  };
}
