// What /tournoi and its buttons do. Each calls one function of src/tournaments, then redraws or refuses in private.

import { PermissionFlagsBits } from 'discord.js';
import { threadOf } from '../../src/core/discord/client.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import {
  authorOf,
  economyOf,
  managesServer,
  type ClickRequest,
  type Request,
  type SlashRequest,
} from '../../src/core/discord/request.ts';
import type { Action } from '../../src/core/discord/route.ts';
import { refusedByThread } from '../../src/core/discord/threads.ts';
import { card, refusal, text, type View } from '../../src/core/discord/view.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { redrawNow, type LiveSnapshot } from '../../src/core/live/messages.ts';
import { attendMatch } from '../../src/tournaments/matches.ts';
import { DEFAULT_ROUND_MINUTES, type Tournament } from '../../src/tournaments/rules.ts';
import {
  cancelTournament,
  enterTournament,
  leaveTournament,
  openTournament,
  startTournament,
  type TournamentPress,
  type TournamentRefusal,
  type TournamentResult,
  type Withdrawal,
} from '../../src/tournaments/service.ts';
import { memberIdOf, type TableContext } from '../../src/war/table.ts';
import { characterTexts } from '../character/texts.ts';
import type { Dependencies } from '../feature.ts';
import { refusedBySwitch, settingsIn } from '../settings/switches.ts';
import { tablePostingOf } from '../war/handlers.ts';
import { liveTable, tableSnapshot } from '../war/live.ts';
import { warTexts } from '../war/texts.ts';
import { liveTournament } from './live.ts';
import { tournamentTexts } from './texts.ts';
import { tournamentRoutes, underWayView, waitingView } from './views.ts';

export async function runTournament(dependencies: Dependencies, request: SlashRequest): Promise<void> {
  const { interaction, respond, language } = request;
  const { options, appPermissions } = interaction;
  const announce = respond.reservePublic();
  if ((await refusedBySwitch(request, 'games')) || (await refusedByThread(request))) return;
  // Rounds are announced with no interaction to answer, so the bot needs its own rights in the channel.
  const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  const isThread = threadOf(interaction) !== undefined;
  if (!appPermissions.has([ViewChannel, isThread ? SendMessagesInThreads : SendMessages]))
    return respond.refuse(tournamentTexts[language].cannotAnnounce(isThread));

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

  /** Answers a press on the tournament's own message, by redrawing that message. */
  async function redraw(request: ClickRequest, result: TournamentResult): Promise<void> {
    if (result.kind === 'changed') return live.update(request, tournamentSnapshot(dependencies, result.tournament));
    return request.respond.privately(await tournamentRefusal(request, result));
  }

  /** Answers « Confirmer », which is on a private message, then redraws the tournament's. */
  async function report(
    request: ClickRequest,
    result: TournamentResult,
    done: (after: Tournament) => View,
  ): Promise<void> {
    const { context, api, respond } = request;
    if (result.kind !== 'changed') return respond.inPlace(await tournamentRefusal(request, result));
    await respond.inPlace(done(result.tournament));
    await redrawNow({ ...context, api, log }, live, liveTournament(dependencies), result.tournament.id);
  }

  const confirmCancel = confirmable({
    route: tournamentRoutes.confirmCancel,
    question: ({ language }, { rounds, fee }: Tournament) => ({
      lines: [tournamentTexts[language].askCancel, fee > 0 && tournamentTexts[language].feesWillReturn],
      facts: [rounds.length],
    }),
    async run(request, { tournamentId }, { isConfirmed, askAgain }) {
      const t = tournamentTexts[request.language];
      const result = await cancelTournament(contextOf(request), readPress(request, tournamentId), isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.tournament);
      return report(request, result, ({ fee }) => card('good', text(t.closed.cancelled, fee > 0 && t.feesReturned)));
    },
  });

  const confirmLeave = confirmable({
    route: tournamentRoutes.confirmLeave,
    question: ({ language }, { tournament: { rounds, fee }, isPlaying, isRated }: Withdrawal) => ({
      lines: [
        tournamentTexts[language].askLeave,
        fee > 0 && tournamentTexts[language].feeStays(fee),
        isPlaying && tournamentTexts[language].leavingResigns,
        isRated && warTexts[language].resigningIsRated,
      ],
      facts: [rounds.length],
    }),
    async run(request, { tournamentId }, { isConfirmed, askAgain }) {
      const result = await leaveTournament(contextOf(request), readPress(request, tournamentId), isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result);
      return report(request, result, () => card('quiet', text(tournamentTexts[request.language].left)));
    },
  });

  return [
    tournamentRoutes.enter.onClick(async (request, { tournamentId }) =>
      redraw(request, await enterTournament(contextOf(request), readOwnPress(request, tournamentId))),
    ),
    tournamentRoutes.start.onClick(async (request, { tournamentId }) =>
      redraw(request, await startTournament(contextOf(request), readOwnPress(request, tournamentId))),
    ),
    tournamentRoutes.leave.onClick(async (request, ids) => {
      const result = await leaveTournament(contextOf(request), readOwnPress(request, ids.tournamentId), () => false);
      return result.kind === 'unconfirmed' ? confirmLeave.ask(request, ids, result) : redraw(request, result);
    }),
    tournamentRoutes.cancel.onClick(async (request, ids) => {
      const result = await cancelTournament(contextOf(request), readOwnPress(request, ids.tournamentId), () => false);
      if (result.kind === 'unconfirmed') return confirmCancel.ask(request, ids, result.tournament);
      return redraw(request, result);
    }),
    confirmLeave.action,
    confirmCancel.action,
    tournamentRoutes.play.onClick(async (request, { tournamentId }) => {
      const { respond, memberId, language } = request;
      const announce = respond.reservePublic();
      const result = await attendMatch(contextOf(request), readPress(request, tournamentId), tablePostingOf(request));
      if (result.kind === 'waiting') return respond.privately(waitingView(request, result));
      if (result.kind === 'underWay') return respond.privately(underWayView(request, result.table));
      if (result.kind === 'won') return respond.privately(card('good', text(tournamentTexts[language].wonAlone)));
      if (result.kind !== 'met') return respond.privately(await tournamentRefusal(request, result));
      // The opponent pressed first and may have looked away, so the new table notifies them.
      const opponent = result.table.players.flatMap((each) => memberIdOf(each) ?? []).filter((id) => id !== memberId);
      return live.post(announce, tableSnapshot(liveTable(dependencies), result.table), opponent);
    }),
  ];
}

function readPress(request: ClickRequest, tournamentId: string): TournamentPress {
  const [member, isManager] = [authorOf(request.interaction), managesServer(request.interaction)];
  return { economy: economyOf(request), member, isManager, tournamentId, messageId: null };
}

/** For a button that only appears on the tournament's own message. */
function readOwnPress(request: ClickRequest, tournamentId: string): TournamentPress {
  return { ...readPress(request, tournamentId), messageId: request.interaction.message.id };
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
