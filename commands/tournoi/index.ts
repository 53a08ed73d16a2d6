import { PermissionFlagsBits } from 'discord.js';
import type { SlashCommand } from '../../src/discord/command.ts';
import { guarded } from '../../src/discord/guard.ts';
import { authorOf, managesServer } from '../../src/discord/people.ts';
import type { ClickRequest, Request, SlashRequest } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import type { Snapshot } from '../../src/live/live-kind.ts';
import { redrawNow } from '../../src/live/redraw.ts';
import type { TableContext } from '../../src/war/tables/table-context.ts';
import { memberIdOf } from '../../src/war/tables/table-rules.ts';
import { enterTournament, leaveLobby } from '../../src/war/tournaments/entry-service.ts';
import {
  cancelTournament,
  openTournament,
  startTournament,
  type Unconfirmed,
} from '../../src/war/tournaments/host-service.ts';
import { attend } from '../../src/war/tournaments/match-service.ts';
import type { Changed, Press, TournamentRefusal } from '../../src/war/tournaments/press-service.ts';
import type { StoredTournament, Tournament } from '../../src/war/tournaments/tournament-rules.ts';
import { liveTable, snapshotOf } from '../bataille/live-table.ts';
import { postingOf } from '../bataille/posting.ts';
import { inServers, placeOf } from '../character/place.ts';
import { confirmable } from '../confirmation.ts';
import type { Dependencies } from '../dependencies.ts';
import { drawnHere } from '../hints.ts';
import { refusedBySwitch } from '../switches.ts';
import { definition, termsIn } from './definition.ts';
import { liveTournament } from './live-tournament.ts';
import { routes } from './routes.ts';
import { attendanceView, refusalView } from './views/answers.ts';

/** Rounds are announced with no interaction to answer, and so with the bot's own rights in the channel. */
function canAnnounce({ interaction: { appPermissions, channel } }: SlashRequest): boolean {
  const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  return appPermissions.has([ViewChannel, channel?.isThread() ? SendMessagesInThreads : SendMessages]);
}

function pressOf(request: ClickRequest, tournamentId: string, messageId: string | null = null): Press {
  const { interaction } = request;
  return {
    place: placeOf(request),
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
    question: ({ t }, { rounds, fee }: Tournament) => ({
      lines: [t.tournament.askCancel, fee > 0 && t.tournament.feesWillReturn],
      facts: [rounds.length],
    }),
    async run(request, { tournamentId }, { isConfirmed, askAgain }) {
      const { context, api, respond, t } = request;
      const result = await cancelTournament(contextOf(request), pressOf(request, tournamentId), isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.tournament);
      if (result.kind !== 'changed') return respond.inPlace(await drawnHere(request, refusalView, result));
      const { closed, feesReturned } = t.tournament;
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
      const { interaction, respond, t } = request;
      const announce = respond.reservePublic();
      if (await refusedBySwitch(request, 'games')) return;
      if (!canAnnounce(request)) return respond.refuse(t.tournament.cannotAnnounce);
      const host = authorOf(interaction);
      const result = await openTournament(
        contextOf(request),
        placeOf(request),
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
