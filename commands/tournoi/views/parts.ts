import { messageLink } from 'discord.js';
import { escapeCut, small, timestamp } from '../../../src/discord/markdown.ts';
import { button, text, type Button, type Maybe, type Part } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { awaitsPlayers, roundCount } from '../../../src/war/tournaments/bracket-rules.ts';
import { prizesOf } from '../../../src/war/tournaments/prize-rules.ts';
import type { Tournament, TournamentRecord } from '../../../src/war/tournaments/tournament-rules.ts';
import { routes } from '../routes.ts';

type Person = Tournament['host'];

/** Sixty-four names, each with its mention, must fit in one message. */
const NAME_ROOM = 20;
/** From the round of 16 on, the bracket is shown whole. A round before that is shown only while it lasts. */
const ROUNDS_KEPT = 4;

/** As typed, for a picture. */
export function plainName({ war }: Texts, person: Person | undefined): string {
  return person?.id ? person.name : war.players.erased;
}

export function nameOf(t: Texts, person: Person | undefined): string {
  return escapeCut(plainName(t, person), NAME_ROOM);
}

export function boldName(t: Texts, person: Person | undefined): string {
  return `**${nameOf(t, person)}**`;
}

export function mentionOf(t: Texts, person: Person | undefined): string {
  return person?.id ? `${boldName(t, person)} <@${person.id}>` : boldName(t, person);
}

/** `round` counts from 0. */
export function roundName({ tournament }: Texts, { entrants }: Tournament, round: number): string {
  return tournament.rounds[roundCount(entrants.length) - 1 - round] ?? '';
}

export function firstRoundShown({ entrants, rounds }: Tournament): number {
  return Math.min(rounds.length - 1, Math.max(0, roundCount(entrants.length) - ROUNDS_KEPT));
}

export function prizeLines(t: Texts, tournament: Tournament, name: typeof boldName): string[] {
  return prizesOf(tournament).map(({ entrant, amount }, place) =>
    (place === 0 ? t.tournament.winner : t.tournament.finalist)(name(t, entrant), amount),
  );
}

export function linkTo(
  label: string,
  record: Pick<TournamentRecord, 'place' | 'channelId' | 'messageId'>,
): Maybe<string> {
  const { place, channelId, messageId } = record;
  return messageId !== null && `[${label}](${messageLink(channelId, messageId, place.id)})`;
}

export function playButton(t: Texts, { id: tournamentId }: Tournament): Button {
  return button(t.tournament.play, routes.play.id({ tournamentId }), 'primary');
}

export function roundFooter(t: Texts, tournament: Tournament): Part {
  const { howToMeet, roundEnds, roundEndsWithGames } = t.tournament;
  const end = awaitsPlayers(tournament) ? roundEnds(timestamp(tournament.deadline)) : roundEndsWithGames;
  return text(small(howToMeet), small(end));
}
