import type { SharedSlashCommand } from '@discordjs/builders';
import { PermissionFlagsBits } from 'discord.js';
import { choice, guarded, inServers, named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import {
  authorOf,
  economyOf,
  managesServer,
  type ClickRequest,
  type Request,
  type SlashRequest,
} from '../../src/core/discord/request.ts';
import type { Action, Route } from '../../src/core/discord/route.ts';
import { card, text } from '../../src/core/discord/view.ts';
import { redrawNow, type Snapshot } from '../../src/core/live/messages.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { attend } from '../../src/tournaments/matches.ts';
import {
  DEFAULT_ROUND_MINUTES,
  LONGEST_ROUND_MINUTES,
  type StoredTournament,
  type Tournament,
} from '../../src/tournaments/rules.ts';
import {
  cancelTournament,
  enterTournament,
  leaveLobby,
  openTournament,
  startTournament,
  type Changed,
  type Press,
  type TournamentRefusal,
  type TournamentTerms,
  type Unconfirmed,
} from '../../src/tournaments/service.ts';
import { memberIdOf, type TableContext } from '../../src/war/table.ts';
import type { Dependencies } from '../feature.ts';
import { drawnHere, refusedBySwitch } from '../settings/switches.ts';
import { postingOf } from '../war/handlers.ts';
import { liveTable, snapshotOf } from '../war/live.ts';
import { liveTournament } from './live.ts';
import { tournamentTexts } from './texts.ts';
import { attendanceView, refusalView, routes } from './views.ts';

const ROUND_MINUTES = [
  2,
  5,
  DEFAULT_ROUND_MINUTES,
  30,
  60,
  6 * 60,
  24 * 60,
  2 * 24 * 60,
  3 * 24 * 60,
  LONGEST_ROUND_MINUTES,
];

const definition: SharedSlashCommand = slash(
  'servers',
  ['tournoi', 'Organise un tournoi à élimination directe'],
  ['tournament', 'Host a single-elimination tournament'],
)
  .addStringOption((option) =>
    named(
      option,
      ['mode', 'En duels par défaut, ou en parties classiques'],
      ['mode', 'Duels by default, or classic games'],
    ).addChoices(choice('duel', 'duel', 'duel'), choice('classique', 'classique', 'classic')),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['entree', "L'or que chacun paie ; les deux finalistes se le partagent"],
      ['fee', 'The gold that each pays; the two finalists share it'],
    )
      .setMinValue(0)
      .setMaxValue(GOLD_LIMIT),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['delai', `Le temps laissé pour chaque tour ; ${DEFAULT_ROUND_MINUTES} minutes par défaut`],
      ['time', `How long a round may take; ${DEFAULT_ROUND_MINUTES} minutes by default`],
    ).addChoices(
      ROUND_MINUTES.map((minutes) =>
        choice(minutes, tournamentTexts.fr.duration(minutes), tournamentTexts.en.duration(minutes)),
      ),
    ),
  );

function termsIn({ interaction: { options } }: SlashRequest): TournamentTerms {
  return {
    mode: options.getString('mode') === 'classique' ? 'classic' : 'duel',
    fee: options.getInteger('entree') ?? 0,
    roundMinutes: options.getInteger('delai') ?? DEFAULT_ROUND_MINUTES,
  };
}

/** Rounds are announced with no interaction to answer, and so with the bot's own rights in the channel. */
function canAnnounce({ interaction: { appPermissions, channel } }: SlashRequest): boolean {
  const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  return appPermissions.has([ViewChannel, channel?.isThread() ? SendMessagesInThreads : SendMessages]);
}

function pressOf(request: ClickRequest, tournamentId: string, messageId: string | null = null): Press {
  const { interaction } = request;
  return {
    economy: economyOf(request),
    member: authorOf(interaction),
    isManager: managesServer(interaction),
    tournamentId,
    messageId,
  };
}

export function tournoi(dependencies: Dependencies): SlashCommand {
  const { games, live, log } = dependencies;
  const kind = liveTournament(dependencies);
  const tableKind = liveTable(dependencies);
  const contextOf = ({ context }: Request): TableContext => ({ ...context, games });
  const snapshot = ({ tournament }: Changed): Snapshot<StoredTournament | undefined> => ({
    kind,
    subjectId: tournament.id,
    version: tournament.version,
    subject: tournament,
  });

  const cancelling = confirmable({
    route: routes.confirmCancel,
    question: ({ language }, { rounds, fee }: Tournament) => ({
      lines: [tournamentTexts[language].askCancel, fee > 0 && tournamentTexts[language].feesWillReturn],
      facts: [rounds.length],
    }),
    async run(request, { tournamentId }, { isConfirmed, askAgain }) {
      const { context, api, respond, language } = request;
      const result = await cancelTournament(contextOf(request), pressOf(request, tournamentId), isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.tournament);
      if (result.kind !== 'changed') return respond.inPlace(await drawnHere(request, refusalView, result));
      const { closed, feesReturned } = tournamentTexts[language];
      await respond.inPlace(card('good', text(closed.cancelled, result.tournament.fee > 0 && feesReturned)));
      await redrawNow({ ...context, api, log }, live, kind, tournamentId);
    },
  });

  /** A button that is only ever on the tournament's own message. */
  function onChange(
    route: Route<{ tournamentId: string }>,
    change: (context: TableContext, press: Press) => Promise<Changed | Unconfirmed | TournamentRefusal>,
  ): Action {
    return route.onClick(async (request, { tournamentId }) => {
      const result = await change(contextOf(request), pressOf(request, tournamentId, request.interaction.message.id));
      if (result.kind === 'changed') return live.update(request, snapshot(result));
      if (result.kind === 'unconfirmed') return cancelling.ask(request, { tournamentId }, result.tournament);
      return request.respond.privately(await drawnHere(request, refusalView, result));
    });
  }

  const play = routes.play.onClick(async (request, { tournamentId }) => {
    const announce = request.respond.reservePublic();
    const result = await attend(contextOf(request), pressOf(request, tournamentId), postingOf(request));
    if (result.kind !== 'met') return request.respond.privately(await drawnHere(request, attendanceView, result));
    const waiting = result.table.players
      .flatMap((player) => memberIdOf(player) ?? [])
      .filter((id) => id !== request.memberId);
    return live.post(announce, snapshotOf(tableKind, result.table), waiting);
  });

  return guarded(inServers, {
    definition,
    async run(request) {
      const { interaction, respond, language } = request;
      const announce = respond.reservePublic();
      if (await refusedBySwitch(request, 'games')) return;
      if (!canAnnounce(request)) return respond.refuse(tournamentTexts[language].cannotAnnounce);
      const host = authorOf(interaction);
      const result = await openTournament(
        contextOf(request),
        economyOf(request),
        host,
        termsIn(request),
        postingOf(request),
      );
      return result.kind === 'changed'
        ? live.post(announce, snapshot(result))
        : respond.privately(await drawnHere(request, refusalView, result));
    },
    actions: [
      onChange(routes.enter, enterTournament),
      onChange(routes.leave, leaveLobby),
      onChange(routes.start, startTournament),
      onChange(routes.cancel, (context, press) => cancelTournament(context, press, () => false)),
      cancelling.action,
      play,
    ],
  });
}
