import { z } from 'zod';
import { MEASURES, type Measure } from '../src/character/character-store.ts';
import { rankingOf, type Standing } from '../src/character/ranking.ts';
import { choice, named, slash, type SlashCommand } from '../src/discord/command.ts';
import { guarded } from '../src/discord/guard.ts';
import { bold, mention } from '../src/discord/markdown.ts';
import { pager } from '../src/discord/pager.ts';
import type { Request } from '../src/discord/request.ts';
import { NUMBER, route } from '../src/discord/route.ts';
import { button, card, row, text } from '../src/discord/view.ts';
import { inServers, placeOf } from './character/place.ts';

const pageRoute = route('classement', { measure: z.enum(MEASURES), page: NUMBER });

const MEDALS = ['🥇', '🥈', '🥉'];

async function showPage(request: Request, measure: Measure, wanted: number): Promise<void> {
  const { context, memberId, respond, t, link } = request;
  const { titles, scores, switchTo, own: ownLine, unranked } = t.character.ranking;
  const ranking = await rankingOf(context.db, placeOf(request).id, memberId, measure, wanted);
  const lineOf = ({ rank, name, score, memberId: id }: Standing): string =>
    `${(score > 0 && MEDALS[rank - 1]) || `**${rank}.**`} ${bold(name)} ${mention(id)} · ${scores[measure](score)}`;
  const { own, total } = ranking;
  const other = measure === 'wins' ? 'purse' : 'wins';
  return respond.inPlace(
    card(
      'plain',
      text(titles[measure], ...ranking.standings.map(lineOf)),
      text(own ? ownLine(own.rank, total, scores[measure](own.score)) : unranked(link)),
      pager(ranking, (page) => pageRoute.id({ measure, page })),
      row(button(switchTo[other], pageRoute.id({ measure: other, page: 0 }))),
    ),
  );
}

export const classement: SlashCommand = guarded(inServers, {
  definition: slash(
    'servers',
    ['classement', 'Le classement du serveur'],
    ['ranking', "The server's ranking"],
  ).addStringOption((option) =>
    named(
      option,
      ['par', 'Par victoires (par défaut) ou par or'],
      ['by', 'By wins (the default) or by gold'],
    ).addChoices(choice('victoires', 'victoires', 'wins'), choice('or', 'or', 'gold')),
  ),
  run: (request) => showPage(request, request.interaction.options.getString('par') === 'or' ? 'purse' : 'wins', 0),
  actions: [pageRoute.onClick((request, { measure, page }) => showPage(request, measure, page))],
});
