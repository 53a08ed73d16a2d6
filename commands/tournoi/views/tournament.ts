import { small, timestamp } from '../../../src/discord/markdown.ts';
import {
  button,
  card,
  picture,
  row,
  text,
  type Attachment,
  type Button,
  type Part,
  type View,
} from '../../../src/discord/view.ts';
import { TEXTS, type Texts } from '../../../src/i18n/index.ts';
import { MINUTE_MS } from '../../../src/time/calendar.ts';
import { otherSeat, SEATS, type Seat } from '../../../src/war/rules/cards.ts';
import { entrantsIn } from '../../../src/war/tournaments/bracket-rules.ts';
import { potOf } from '../../../src/war/tournaments/prize-rules.ts';
import { isLobby, type Match, type Tournament } from '../../../src/war/tournaments/tournament-rules.ts';
import { routes } from '../routes.ts';
import { boldName, firstRoundShown, nameOf, playButton, prizeLines, roundFooter, roundName } from './parts.ts';

function heading(t: Texts, tournament: Tournament): Part {
  const { mode, host, roundMs, fee, ending } = tournament;
  return text(
    t.tournament.titles[mode],
    small(t.tournament.terms(nameOf(t, host), t.tournament.duration(roundMs / MINUTE_MS))),
    fee > 0 && !ending && t.tournament.fee(fee, potOf(tournament)),
  );
}

function cancelButton(t: Texts, { id: tournamentId }: Tournament): Button {
  return button(t.tournament.cancel, routes.cancel.id({ tournamentId }));
}

function lobbyView(t: Texts, lobby: Tournament): View {
  const { tournament: words } = t;
  const { id: tournamentId, entrants, deadline } = lobby;
  return card(
    'plain',
    heading(t, lobby),
    text(words.entrants(entrants.length), entrants.map((entrant) => nameOf(t, entrant)).join(', ')),
    text(small(words.expires(timestamp(deadline)))),
    row(button(words.start, routes.start.id({ tournamentId }), 'primary'), cancelButton(t, lobby)),
    row(
      button(words.enter, routes.enter.id({ tournamentId }), 'success'),
      button(words.leave, routes.leave.id({ tournamentId })),
    ),
  );
}

function seededName(t: Texts, tournament: Tournament, match: Match, seat: Seat): string {
  const name = match.result?.winner === seat ? boldName : nameOf;
  return `${name(t, entrantsIn(tournament, match)[seat])}\u00a0(${(match.players[seat] ?? 0) + 1})`;
}

function roundText(t: Texts, tournament: Tournament, matches: readonly Match[], round: number): Part {
  const { tournament: words } = t;
  const byes: string[] = [];
  const lines = matches.map((match) => {
    const { result, tableId, came } = match;
    const name = (seat: Seat): string => seededName(t, tournament, match, seat);
    if (!result) {
      const [first = '', second = ''] = SEATS.map(
        (seat) => name(seat) + (!tableId && came[seat] !== null ? '\u00a0✋' : ''),
      );
      return `${tableId ? '⚔️' : '⏳'} ${words.versus(first, second)}`;
    }
    if (result.winner === null) return words.nobodyLeft;
    if (result.by !== 'bye') return words.results[result.by](name(result.winner), name(otherSeat(result.winner)));
    byes.push(name(result.winner));
    return undefined;
  });
  return text(`**${roundName(t, tournament, round)}**`, ...lines, byes.length > 0 && words.byes(byes.join(', ')));
}

/** In the language of its host. The text says all that the picture does. */
export function tournamentView(tournament: Tournament, file?: Attachment): View {
  const t = TEXTS[tournament.language];
  const { ending, rounds, fee } = tournament;
  if (isLobby(tournament)) return lobbyView(t, tournament);
  if (ending && ending !== 'won') {
    return card(
      'quiet',
      heading(t, tournament),
      text(t.tournament.closed[ending], fee > 0 && t.tournament.feesReturned),
    );
  }
  const view = card(
    ending ? 'good' : 'plain',
    heading(t, tournament),
    file && picture(file, t.tournament.pictured),
    ...rounds.map((matches, round) => round >= firstRoundShown(tournament) && roundText(t, tournament, matches, round)),
    ending ? text(...prizeLines(t, tournament, boldName)) : roundFooter(t, tournament),
    !ending && row(playButton(t, tournament), cancelButton(t, tournament)),
  );
  return file ? { ...view, files: [file] } : view;
}

/** Its language was lost with the rest. */
export function unreadableView(): View {
  return card('quiet', ...Object.values(TEXTS).map(({ tournament }) => text(tournament.unreadable)));
}
