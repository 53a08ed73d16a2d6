// What /tournoi and its buttons do. Each calls one function of src/tournaments, then redraws or refuses in private.

import { PermissionFlagsBits } from 'discord.js';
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
import { card, refusal, text, type View } from '../../src/core/discord/view.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { redrawNow, type LiveSnapshot } from '../../src/core/live/messages.ts';
import { attendMatch } from '../../src/tournaments/matches.ts';
import { DEFAULT_ROUND_MINUTES, type Tournament } from '../../src/tournaments/rules.ts';
import {
  cancelTournament,
  enterTournament,
  leaveLobby,
  openTournament,
  startTournament,
  type CancelResult,
  type TournamentPress,
  type TournamentRefusal,
} from '../../src/tournaments/service.ts';
import { memberIdOf, type TableContext } from '../../src/war/table.ts';
import { characterTexts } from '../character/texts.ts';
import type { Dependencies } from '../feature.ts';
import { refusedBySwitch, settingsIn } from '../settings/switches.ts';
import { tablePostingOf } from '../war/handlers.ts';
import { liveTable, tableSnapshot } from '../war/live.ts';
import { liveTournament } from './live.ts';
import { tournamentTexts } from './texts.ts';
import { tournamentRoutes, underWayView, waitingView } from './views.ts';

export async function runTournament(dependencies: Dependencies, request: SlashRequest): Promise<void> {
  const { interaction, respond, language } = request;
  const { options, appPermissions, channel } = interaction;
  const announce = respond.reservePublic();
  if (await refusedBySwitch(request, 'games')) return;
  // Rounds are announced with no interaction to answer, so the bot needs its own rights in the channel.
  const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  if (!appPermissions.has([ViewChannel, channel?.isThread() ? SendMessagesInThreads : SendMessages]))
    return respond.refuse(tournamentTexts[language].cannotAnnounce);

  const terms = {
    mode: options.getString('mode') === 'classique' ? 'classic' : 'duel',
    fee: options.getInteger('entree') ?? 0,
    roundMinutes: options.getInteger('delai') ?? DEFAULT_ROUND_MINUTES,
  } as const;
  const context = { ...request.context, games: dependencies.games };
  const result = await openTournament(
    context,
    economyOf(request),
    authorOf(interaction),
    terms,
    tablePostingOf(request),
  );
  if (result.kind !== 'changed') return respond.privately(await tournamentRefusal(request, result));
  return dependencies.live.post(announce, tournamentSnapshot(dependencies, result.tournament));
}

export function tournamentActions(dependencies: Dependencies): Action[] {
  const { games, live, log } = dependencies;
  const contextOf = ({ context }: Request): TableContext => ({ ...context, games });

  /** Handles a button that only appears on the tournament's own message, and redraws that message. */
  function onChange(
    route: Route<{ tournamentId: string }>,
    change: (context: TableContext, press: TournamentPress) => Promise<CancelResult>,
  ): Action {
    return route.onClick(async (request, { tournamentId }) => {
      const result = await change(contextOf(request), readPress(request, tournamentId, request.interaction.message.id));
      if (result.kind === 'changed') return live.update(request, tournamentSnapshot(dependencies, result.tournament));
      if (result.kind === 'unconfirmed') return confirmCancel.ask(request, { tournamentId }, result.tournament);
      return request.respond.privately(await tournamentRefusal(request, result));
    });
  }

  const confirmCancel = confirmable({
    route: tournamentRoutes.confirmCancel,
    question: ({ language }, { rounds, fee }: Tournament) => ({
      lines: [tournamentTexts[language].askCancel, fee > 0 && tournamentTexts[language].feesWillReturn],
      facts: [rounds.length],
    }),
    async run(request, { tournamentId }, { isConfirmed, askAgain }) {
      const { context, api, respond, language } = request;
      const t = tournamentTexts[language];
      const result = await cancelTournament(contextOf(request), readPress(request, tournamentId), isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.tournament);
      if (result.kind !== 'changed') return respond.inPlace(await tournamentRefusal(request, result));
      await respond.inPlace(card('good', text(t.closed.cancelled, result.tournament.fee > 0 && t.feesReturned)));
      await redrawNow({ ...context, api, log }, live, liveTournament(dependencies), tournamentId);
    },
  });

  return [
    onChange(tournamentRoutes.enter, enterTournament),
    onChange(tournamentRoutes.leave, leaveLobby),
    onChange(tournamentRoutes.start, startTournament),
    onChange(tournamentRoutes.cancel, (context, press) => cancelTournament(context, press, () => false)),
    confirmCancel.action,
    tournamentRoutes.play.onClick(async (request, { tournamentId }) => {
      const { respond, memberId } = request;
      const announce = respond.reservePublic();
      const result = await attendMatch(contextOf(request), readPress(request, tournamentId), tablePostingOf(request));
      if (result.kind === 'waiting') return respond.privately(waitingView(request, result));
      if (result.kind === 'underWay') return respond.privately(underWayView(request, result.table));
      if (result.kind !== 'met') return respond.privately(await tournamentRefusal(request, result));
      // The opponent pressed first and may have looked away, so the new table notifies them.
      const opponent = result.table.players.flatMap((each) => memberIdOf(each) ?? []).filter((id) => id !== memberId);
      return live.post(announce, tableSnapshot(liveTable(dependencies), result.table), opponent);
    }),
  ];
}

function readPress(request: ClickRequest, tournamentId: string, messageId: string | null = null): TournamentPress {
  const member = authorOf(request.interaction);
  return {
    economy: economyOf(request),
    member,
    isManager: managesServer(request.interaction),
    tournamentId,
    messageId,
  };
}

function tournamentSnapshot(dependencies: Dependencies, subject: Tournament): LiveSnapshot<Tournament | undefined> {
  return { kind: liveTournament(dependencies), subjectId: subject.id, version: subject.version, subject };
}

/** The buttons still work after a server switches games off. Hints suggest game commands, so they are then omitted. */
async function tournamentRefusal(request: Request, refused: TournamentRefusal): Promise<View> {
  const { language, link } = request;
  const settings = await settingsIn(request);
  if (refused.kind === 'tooPoor') return refusal(characterTexts[language].tooPoor(link, refused.missing, settings));
  const t = tournamentTexts[language];
  const hints: Partial<Record<typeof refused.kind, (link: Link) => string>> = t.hints;
  const hint = settings.games && hints[refused.kind]?.(link);
  return refusal(hint ? `${t.refusals[refused.kind]} ${hint}` : t.refusals[refused.kind]);
}
