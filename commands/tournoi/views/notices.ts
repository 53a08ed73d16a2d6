import { small } from '../../../src/discord/markdown.ts';
import { card, row, text, type View } from '../../../src/discord/view.ts';
import { TEXTS, type Texts } from '../../../src/i18n/index.ts';
import { higher, otherSeat } from '../../../src/war/rules/cards.ts';
import { currentRound, entrantsIn } from '../../../src/war/tournaments/bracket-rules.ts';
import type { Notice } from '../../../src/war/tournaments/notice-rules.ts';
import { prizesOf } from '../../../src/war/tournaments/prize-rules.ts';
import type { Entrant, Match, Tournament } from '../../../src/war/tournaments/tournament-rules.ts';
import { boldName, linkTo, mentionOf, playButton, prizeLines, roundFooter, roundName } from './parts.ts';

interface Telling {
  readonly lines: readonly string[];
  readonly notified: readonly (Entrant | undefined)[];
}

function roundTelling(t: Texts, tournament: Tournament): Telling {
  const pairs = currentRound(tournament).flatMap((match) => (match.result ? [] : [entrantsIn(tournament, match)]));
  const title = t.tournament.roundBegins(roundName(t, tournament, tournament.rounds.length - 1));
  const lines = pairs.map(([first, second]) => t.tournament.versus(mentionOf(t, first), mentionOf(t, second)));
  return { lines: [title, ...lines], notified: pairs.flat() };
}

function matchTelling(t: Texts, tournament: Tournament, match: Match, about: Notice['about']): Telling {
  const entrants = entrantsIn(tournament, match);
  if (about === 'replay') {
    const again = match.hasDrawn ? t.tournament.replayDraw : t.tournament.replayVoid;
    return { lines: [again(mentionOf(t, entrants[0]), mentionOf(t, entrants[1]))], notified: entrants };
  }
  const caller = higher(match.came[0] ?? 0, match.came[1] ?? 0) ?? 0;
  const called = entrants[otherSeat(caller)];
  return { lines: [t.tournament.callsBack(mentionOf(t, called), boldName(t, entrants[caller]))], notified: [called] };
}

function tellingOf(t: Texts, tournament: Tournament, { about, round, match: index }: Notice): Telling | undefined {
  if (about === 'end') {
    const notified = prizesOf(tournament).map(({ entrant }) => entrant);
    return { lines: [t.tournament.ends, ...prizeLines(t, tournament, mentionOf)], notified };
  }
  if (tournament.ending || round !== tournament.rounds.length) return undefined;
  if (about === 'round') return roundTelling(t, tournament);
  const match = currentRound(tournament)[index ?? 0];
  return match && !match.result && !match.tableId ? matchTelling(t, tournament, match, about) : undefined;
}

/** A new message, since an edit notifies nobody. Undefined if the tournament has moved past what it would say. */
export function noticeView(tournament: Tournament, notice: Notice): View | undefined {
  const t = TEXTS[tournament.language];
  const telling = tellingOf(t, tournament, notice);
  if (!telling) return undefined;
  const link = linkTo(t.tournament.showBracket, tournament);
  const body = text(...telling.lines, link && small(link));
  const view = tournament.ending
    ? card('good', body)
    : card('plain', body, roundFooter(t, tournament), row(playButton(t, tournament)));
  return { ...view, notifies: telling.notified.flatMap((entrant) => entrant?.id ?? []) };
}
