// Draws a tournament: its one message (a lobby, then a bracket) and its announcements, both in the host's language,
// then the private replies to « Jouer mon match ».

import { messageLink } from 'discord.js';
import { escapeCut, small, timestamp } from '../../src/core/discord/markdown.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  picture,
  row,
  text,
  type Button,
  type Maybe,
  type OutgoingFile,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import type { BracketPicture, BracketSlot } from '../../src/pictures/picture.ts';
import type { MatchWait } from '../../src/tournaments/matches.ts';
import {
  awaitsPlayers,
  currentRound,
  deadlineOf,
  entrantsIn,
  isLobby,
  nextDeadline,
  potOf,
  prizesOf,
  roundCount,
  seatsInPlay,
  winnerOf,
  type Announcement,
  type Entrant,
  type Match,
  type Tournament,
} from '../../src/tournaments/rules.ts';
import { higherSeat, otherSeat, SEATS, type Seat } from '../../src/war/cards.ts';
import type { TableRecord } from '../../src/war/table.ts';
import { warTexts } from '../war/texts.ts';
import { tournamentTexts, type TournamentTexts } from './texts.ts';

export const tournamentRoutes = {
  enter: route('tournoi-enter', { tournamentId: ID }),
  leave: route('tournoi-leave', { tournamentId: ID }),
  confirmLeave: route('tournoi-leave-confirm', { tournamentId: ID }),
  start: route('tournoi-start', { tournamentId: ID }),
  cancel: route('tournoi-cancel', { tournamentId: ID }),
  confirmCancel: route('tournoi-cancel-confirm', { tournamentId: ID }),
  play: route('tournoi-play', { tournamentId: ID }),
};

/** Sixty-four names, each with its mention, must fit in one message. */
const ENTRANT_NAME_ROOM = 20;
/** The last four rounds stay in the message. An earlier round is only shown while it is being played. */
const ROUNDS_KEPT = 4;

// Names

type NameStyle = (where: Pick<I18n, 'language'>, person: Tournament['host'] | undefined) => string;

const rawName: NameStyle = ({ language }, person) => (person?.id ? person.name : warTexts[language].players.erased);
const shortName: NameStyle = (where, person) => escapeCut(rawName(where, person), ENTRANT_NAME_ROOM);
const boldName: NameStyle = (where, person) => `**${shortName(where, person)}**`;
const mention: NameStyle = (where, person) => boldName(where, person) + (person?.id ? ` <@${person.id}>` : '');

// The tournament's message

/** The picture is optional, because the text gives every match. */
export function tournamentView(tournament: Tournament, file?: OutgoingFile): View {
  const t = tournamentTexts[tournament.language];
  const { id: tournamentId, mode, host, roundMs, fee, entrants, rounds, ending } = tournament;
  const heading = text(
    t.titles[mode],
    small(t.terms(shortName(tournament, host), t.duration(roundMs / MINUTE_MS))),
    fee > 0 && !ending && t.fee(fee, potOf(tournament)),
  );
  const cancel = button(t.cancel, tournamentRoutes.cancel.id({ tournamentId }));
  const leave = button(t.leave, tournamentRoutes.leave.id({ tournamentId }));
  if (ending && ending !== 'won') return card('quiet', heading, text(t.closed[ending], fee > 0 && t.feesReturned));
  if (isLobby(tournament))
    return card(
      'plain',
      heading,
      text(t.entrants(entrants.length), entrants.map((entrant) => shortName(tournament, entrant)).join(', ')),
      text(small(t.expires(timestamp(tournament.deadline)))),
      row(button(t.start, tournamentRoutes.start.id({ tournamentId }), 'primary'), cancel),
      row(button(t.enter, tournamentRoutes.enter.id({ tournamentId }), 'success'), leave),
    );
  const firstShown = firstRoundShown(tournament);
  const view = card(
    ending ? 'good' : 'plain',
    heading,
    file && picture(file, t.pictured),
    ...rounds.map((matches, round) => round >= firstShown && roundText(t, tournament, matches, round)),
    ending ? text(...prizeLines(t, tournament, boldName)) : roundFooter(t, nextDeadline(tournament)),
    !ending && row(playButton(t, tournament), leave, cancel),
  );
  return file ? { ...view, files: [file] } : view;
}

function firstRoundShown({ entrants, rounds }: Tournament): number {
  return Math.min(rounds.length - 1, Math.max(0, roundCount(entrants.length) - ROUNDS_KEPT));
}

/** `round` counts from 0. */
function roundName(t: TournamentTexts, { entrants }: Tournament, round: number): string {
  return t.rounds[roundCount(entrants.length) - 1 - round] ?? '';
}

/** A line for each match, then one line for all the byes. */
function roundText(t: TournamentTexts, tournament: Tournament, matches: readonly Match[], round: number): Part {
  const lines: string[] = [];
  const byes: string[] = [];
  for (const match of matches) {
    const { result, tableId, came } = match;
    const player = (seat: Seat): string => {
      const name = (result?.winner === seat ? boldName : shortName)(tournament, entrantsIn(tournament, match)[seat]);
      const hand = awaitsPlayers(match) && came[seat] !== null ? '\u00a0✋' : '';
      return name + hand;
    };
    if (!result) lines.push(`${tableId ? '⚔️' : '⏳'} ${pairing(t, seatsInPlay(tournament, match).map(player))}`);
    else if (result.winner === null) lines.push(t.nobodyLeft);
    else if (result.by === 'bye') byes.push(player(result.winner));
    else lines.push(t.results[result.by](player(result.winner), player(otherSeat(result.winner))));
  }
  return text(`**${roundName(t, tournament, round)}**`, ...lines, byes.length > 0 && t.byes(byes.join(', ')));
}

/** The players of an undecided match. There is only one in a final that their opponent has left. */
function pairing(t: TournamentTexts, [first = '', second]: readonly string[]): string {
  return second === undefined ? t.unopposed(first) : t.versus(first, second);
}

function roundFooter(t: TournamentTexts, deadline: number): Part {
  const end = deadline === Infinity ? t.roundEndsWithGames : t.roundEnds(timestamp(deadline));
  return text(small(t.howToMeet), small(end));
}

function playButton(t: TournamentTexts, { id: tournamentId }: Tournament): Button {
  return button(t.play, tournamentRoutes.play.id({ tournamentId }), 'primary');
}

function prizeLines(t: TournamentTexts, tournament: Tournament, name: NameStyle): string[] {
  return prizesOf(tournament).map(({ entrant, amount }, place) =>
    (place === 0 ? t.winner : t.finalist)(name(tournament, entrant), amount),
  );
}

/** Undefined for a lobby, and for a tournament that ended with no winner. */
export function bracketPicture(tournament: Tournament): BracketPicture | undefined {
  const { rounds, entrants, ending } = tournament;
  if (rounds.length === 0 || (ending && ending !== 'won')) return undefined;
  const slot = (position: number | null, isOut: boolean): BracketSlot | null =>
    position === null ? null : { name: rawName(tournament, entrants[position]), seed: position + 1, isOut };
  const slotsOf = ({ players, result }: Match): (BracketSlot | null)[] =>
    SEATS.map((seat) => slot(players[seat], result !== undefined && result.winner !== seat));
  const played = rounds.slice(firstRoundShown(tournament)).map((matches) => matches.flatMap(slotsOf));
  const through = currentRound(tournament).map((match) => slot(winnerOf(match), false));
  return { kind: 'bracket', columns: [...played, through] };
}

// Announcements are new messages, because an edit notifies nobody.

/** Undefined if the tournament has moved on, so that the announcement is no longer true. */
export function announcementView(tournament: Tournament, announcement: Announcement): View | undefined {
  const t = tournamentTexts[tournament.language];
  const { about, round, match: index = 0 } = announcement;
  const at = (entrant: Entrant | undefined): string => mention(tournament, entrant);

  const match = currentRound(tournament)[index];

  function notify(entrants: readonly (Entrant | undefined)[], ...lines: string[]): View {
    const link = linkTo(t.showBracket, tournament);
    const body = text(...lines, link && small(link));
    const deadline = match && about === 'call' ? deadlineOf(tournament, match) : nextDeadline(tournament);
    const view = tournament.ending
      ? card('good', body)
      : card('plain', body, roundFooter(t, deadline), row(playButton(t, tournament)));
    return { ...view, notifies: entrants.flatMap((entrant) => entrant?.id ?? []) };
  }

  if (about === 'end' && tournament.ending === 'deserted')
    return card('quiet', text(t.ends, t.closed.deserted, tournament.fee > 0 && t.feesReturned));
  if (about === 'end') {
    const finalists = prizesOf(tournament).map(({ entrant }) => entrant);
    return notify(finalists, t.ends, ...prizeLines(t, tournament, mention));
  }
  if (tournament.ending || round !== tournament.rounds.length) return undefined;
  if (about === 'round') {
    const pairs = currentRound(tournament)
      .filter(({ result }) => !result)
      .map((each) => seatsInPlay(tournament, each).map((seat) => entrantsIn(tournament, each)[seat]));
    const lines = pairs.map((pair) => pairing(t, pair.map(at)));
    return notify(pairs.flat(), t.roundBegins(roundName(t, tournament, round - 1)), ...lines);
  }
  if (!match || !awaitsPlayers(match)) return undefined;
  const pair = entrantsIn(tournament, match);
  if (about === 'replay') return notify(pair, (match.hasDrawn ? t.replayDraw : t.replayVoid)(at(pair[0]), at(pair[1])));
  // Since the call, they may have met and drawn.
  if (match.calledAt === null) return undefined;
  // Whoever pressed last is calling the other.
  const caller = higherSeat(match.came[0] ?? 0, match.came[1] ?? 0) ?? 0;
  const called = pair[otherSeat(caller)];
  return notify([called], t.callsBack(at(called), boldName(tournament, pair[caller])));
}

function linkTo(label: string, { economy, channelId, messageId }: Tournament | TableRecord): Maybe<string> {
  return messageId !== null && `[${label}](${messageLink(channelId, messageId, economy.id)})`;
}

// Private replies

export function waitingView(i18n: I18n, { opponent, hasCome, isFirst, deadline }: MatchWait): View {
  const t = tournamentTexts[i18n.language];
  const [name, when] = [boldName(i18n, opponent), timestamp(deadline)];
  const outlook = isFirst ? t.cameFirst(when) : t.cameSecond(name, when);
  return card('plain', text(hasCome ? t.callingBack(name) : t.waitingFor(name), small(outlook)));
}

export function underWayView({ language }: I18n, table: TableRecord | undefined): View {
  const t = tournamentTexts[language];
  return card('quiet', text(t.underWay, table && linkTo(t.showTable, table)));
}
