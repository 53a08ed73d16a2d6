import { messageLink } from 'discord.js';
import { escapeCut, small, timestamp } from '../../src/core/discord/markdown.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  picture,
  refusal,
  row,
  text,
  type Button,
  type Maybe,
  type OutgoingFile,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import { LANGUAGES, type I18n, type Language } from '../../src/core/i18n/language.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import type { BracketPicture, BracketSlot } from '../../src/pictures/picture.ts';
import type { Attendance } from '../../src/tournaments/matches.ts';
import {
  awaitsPlayers,
  currentRound,
  entrantsIn,
  isLobby,
  potOf,
  prizesOf,
  roundCount,
  winnerOf,
  type Entrant,
  type Match,
  type Notice,
  type Tournament,
  type TournamentRecord,
} from '../../src/tournaments/rules.ts';
import type { TournamentRefusal } from '../../src/tournaments/service.ts';
import { higher, otherSeat, SEATS, type Seat } from '../../src/war/cards.ts';
import { characterTexts } from '../character/texts.ts';
import { warTexts } from '../war/texts.ts';
import { tournamentTexts } from './texts.ts';

export const routes = {
  enter: route('tournoi-enter', { tournamentId: ID }),
  leave: route('tournoi-leave', { tournamentId: ID }),
  start: route('tournoi-start', { tournamentId: ID }),
  cancel: route('tournoi-cancel', { tournamentId: ID }),
  confirmCancel: route('tournoi-cancel-confirm', { tournamentId: ID }),
  play: route('tournoi-play', { tournamentId: ID }),
};

type Person = Tournament['host'];

/** Sixty-four names, each with its mention, must fit in one message. */
const NAME_ROOM = 20;
/** From the round of 16 on, the bracket is shown whole. A round before that is shown only while it lasts. */
const ROUNDS_KEPT = 4;

/** As typed, for a picture. */
function plainName(language: Language, person: Person | undefined): string {
  const war = warTexts[language];
  return person?.id ? person.name : war.players.erased;
}

function nameOf(language: Language, person: Person | undefined): string {
  return escapeCut(plainName(language, person), NAME_ROOM);
}

function boldName(language: Language, person: Person | undefined): string {
  return `**${nameOf(language, person)}**`;
}

function mentionOf(language: Language, person: Person | undefined): string {
  return person?.id ? `${boldName(language, person)} <@${person.id}>` : boldName(language, person);
}

/** `round` counts from 0. */
function roundName(language: Language, { entrants }: Tournament, round: number): string {
  const tournament = tournamentTexts[language];
  return tournament.rounds[roundCount(entrants.length) - 1 - round] ?? '';
}

function firstRoundShown({ entrants, rounds }: Tournament): number {
  return Math.min(rounds.length - 1, Math.max(0, roundCount(entrants.length) - ROUNDS_KEPT));
}

function prizeLines(language: Language, tournament: Tournament, name: typeof boldName): string[] {
  return prizesOf(tournament).map(({ entrant, amount }, place) =>
    (place === 0 ? tournamentTexts[language].winner : tournamentTexts[language].finalist)(
      name(language, entrant),
      amount,
    ),
  );
}

function linkTo(label: string, record: Pick<TournamentRecord, 'economy' | 'channelId' | 'messageId'>): Maybe<string> {
  const { economy, channelId, messageId } = record;
  return messageId !== null && `[${label}](${messageLink(channelId, messageId, economy.id)})`;
}

function playButton(language: Language, { id: tournamentId }: Tournament): Button {
  return button(tournamentTexts[language].play, routes.play.id({ tournamentId }), 'primary');
}

function roundFooter(language: Language, tournament: Tournament): Part {
  const { howToMeet, roundEnds, roundEndsWithGames } = tournamentTexts[language];
  const end = awaitsPlayers(tournament) ? roundEnds(timestamp(tournament.deadline)) : roundEndsWithGames;
  return text(small(howToMeet), small(end));
}

function heading(language: Language, tournament: Tournament): Part {
  const { mode, host, roundMs, fee, ending } = tournament;
  return text(
    tournamentTexts[language].titles[mode],
    small(
      tournamentTexts[language].terms(nameOf(language, host), tournamentTexts[language].duration(roundMs / MINUTE_MS)),
    ),
    fee > 0 && !ending && tournamentTexts[language].fee(fee, potOf(tournament)),
  );
}

function cancelButton(language: Language, { id: tournamentId }: Tournament): Button {
  return button(tournamentTexts[language].cancel, routes.cancel.id({ tournamentId }));
}

function lobbyView(language: Language, lobby: Tournament): View {
  const words = tournamentTexts[language];
  const { id: tournamentId, entrants, deadline } = lobby;
  return card(
    'plain',
    heading(language, lobby),
    text(words.entrants(entrants.length), entrants.map((entrant) => nameOf(language, entrant)).join(', ')),
    text(small(words.expires(timestamp(deadline)))),
    row(button(words.start, routes.start.id({ tournamentId }), 'primary'), cancelButton(language, lobby)),
    row(
      button(words.enter, routes.enter.id({ tournamentId }), 'success'),
      button(words.leave, routes.leave.id({ tournamentId })),
    ),
  );
}

function seededName(language: Language, tournament: Tournament, match: Match, seat: Seat): string {
  const name = match.result?.winner === seat ? boldName : nameOf;
  return `${name(language, entrantsIn(tournament, match)[seat])}\u00a0(${(match.players[seat] ?? 0) + 1})`;
}

function roundText(language: Language, tournament: Tournament, matches: readonly Match[], round: number): Part {
  const words = tournamentTexts[language];
  const byes: string[] = [];
  const lines = matches.map((match) => {
    const { result, tableId, came } = match;
    const name = (seat: Seat): string => seededName(language, tournament, match, seat);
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
  return text(
    `**${roundName(language, tournament, round)}**`,
    ...lines,
    byes.length > 0 && words.byes(byes.join(', ')),
  );
}

/** In the language of its host. The text says all that the picture does. */
export function tournamentView(tournament: Tournament, file?: OutgoingFile): View {
  const language = tournament.language;
  const { ending, rounds, fee } = tournament;
  if (isLobby(tournament)) return lobbyView(language, tournament);
  if (ending && ending !== 'won') {
    return card(
      'quiet',
      heading(language, tournament),
      text(tournamentTexts[language].closed[ending], fee > 0 && tournamentTexts[language].feesReturned),
    );
  }
  const view = card(
    ending ? 'good' : 'plain',
    heading(language, tournament),
    file && picture(file, tournamentTexts[language].pictured),
    ...rounds.map(
      (matches, round) => round >= firstRoundShown(tournament) && roundText(language, tournament, matches, round),
    ),
    ending ? text(...prizeLines(language, tournament, boldName)) : roundFooter(language, tournament),
    !ending && row(playButton(language, tournament), cancelButton(language, tournament)),
  );
  return file ? { ...view, files: [file] } : view;
}

/** Its language was lost with the rest. */
export function unreadableView(): View {
  return card('quiet', ...LANGUAGES.map((language) => text(tournamentTexts[language].unreadable)));
}

/** Undefined for a lobby, and for a tournament that ended with no winner. */
export function bracketScene(language: Language, tournament: Tournament): BracketPicture | undefined {
  const { rounds, entrants, ending } = tournament;
  if (rounds.length === 0 || (ending && ending !== 'won')) return undefined;
  const slotOf = (position: number | null, isOut: boolean): BracketSlot | null =>
    position === null ? null : { name: plainName(language, entrants[position]), seed: position + 1, isOut };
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

// What only the member who pressed sees.

export function refusalView({ language, link }: I18n, refused: TournamentRefusal): View {
  return refusal(
    refused.kind === 'tooPoor'
      ? characterTexts[language].tooPoor(link, refused.missing)
      : tournamentTexts[language].refusals[refused.kind](link),
  );
}

export function attendanceView(i18n: I18n, result: Exclude<Attendance, { kind: 'met' }> | TournamentRefusal): View {
  const words = tournamentTexts[i18n.language];
  if (result.kind === 'underWay')
    return card('quiet', text(words.underWay, result.table && linkTo(words.showTable, result.table)));
  if (result.kind !== 'waiting') return refusalView(i18n, result);
  const opponent = boldName(i18n.language, result.opponent);
  return card(
    'plain',
    text(
      (result.hasCome ? words.callingBack : words.waitingFor)(opponent),
      small((result.hasCome ? words.bothCame : words.firstToCome)(timestamp(result.deadline))),
    ),
  );
}

interface Telling {
  readonly lines: readonly string[];
  readonly notified: readonly (Entrant | undefined)[];
}

function roundTelling(language: Language, tournament: Tournament): Telling {
  const pairs = currentRound(tournament).flatMap((match) => (match.result ? [] : [entrantsIn(tournament, match)]));
  const title = tournamentTexts[language].roundBegins(roundName(language, tournament, tournament.rounds.length - 1));
  const lines = pairs.map(([first, second]) =>
    tournamentTexts[language].versus(mentionOf(language, first), mentionOf(language, second)),
  );
  return { lines: [title, ...lines], notified: pairs.flat() };
}

function matchTelling(language: Language, tournament: Tournament, match: Match, about: Notice['about']): Telling {
  const entrants = entrantsIn(tournament, match);
  if (about === 'replay') {
    const again = match.hasDrawn ? tournamentTexts[language].replayDraw : tournamentTexts[language].replayVoid;
    return { lines: [again(mentionOf(language, entrants[0]), mentionOf(language, entrants[1]))], notified: entrants };
  }
  const caller = higher(match.came[0] ?? 0, match.came[1] ?? 0) ?? 0;
  const called = entrants[otherSeat(caller)];
  return {
    lines: [tournamentTexts[language].callsBack(mentionOf(language, called), boldName(language, entrants[caller]))],
    notified: [called],
  };
}

function tellingOf(
  language: Language,
  tournament: Tournament,
  { about, round, match: index }: Notice,
): Telling | undefined {
  if (about === 'end') {
    const notified = prizesOf(tournament).map(({ entrant }) => entrant);
    return { lines: [tournamentTexts[language].ends, ...prizeLines(language, tournament, mentionOf)], notified };
  }
  if (tournament.ending || round !== tournament.rounds.length) return undefined;
  if (about === 'round') return roundTelling(language, tournament);
  const match = currentRound(tournament)[index ?? 0];
  return match && !match.result && !match.tableId ? matchTelling(language, tournament, match, about) : undefined;
}

/** A new message, since an edit notifies nobody. Undefined if the tournament has moved past what it would say. */
export function noticeView(tournament: Tournament, notice: Notice): View | undefined {
  const language = tournament.language;
  const telling = tellingOf(language, tournament, notice);
  if (!telling) return undefined;
  const link = linkTo(tournamentTexts[language].showBracket, tournament);
  const body = text(...telling.lines, link && small(link));
  const view = tournament.ending
    ? card('good', body)
    : card('plain', body, roundFooter(language, tournament), row(playButton(language, tournament)));
  return { ...view, notifies: telling.notified.flatMap((entrant) => entrant?.id ?? []) };
}
