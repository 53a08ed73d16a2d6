import { z } from 'zod';
import { MEASURES, type Measure, type Standing } from '../src/character/ranking-rules.ts';
import { rankingOf, type Ranking } from '../src/character/ranking-service.ts';
import { isProvisional } from '../src/character/rating-rules.ts';
import { choice, named, slash, type SlashCommand } from '../src/discord/command.ts';
import { guarded } from '../src/discord/guard.ts';
import { nameAndMention } from '../src/discord/markdown.ts';
import { pager } from '../src/discord/pager.ts';
import type { Request } from '../src/discord/request.ts';
import { NUMBER, route } from '../src/discord/route.ts';
import { button, card, row, text, type Button, type View } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import { inServers, placeOf } from './character/place.ts';
import { drawnHere } from './hints.ts';

const pageRoute = route('classement', { measure: z.enum(MEASURES), page: NUMBER });

const MEASURE_BY_CHOICE = new Map<string | null, Measure>([
  ['or', 'purse'],
  ['cote', 'rating'],
]);

const MEDALS = ['🥇', '🥈', '🥉'];

export function rankingView({ t, link }: I18n, ranking: Ranking): View {
  const { titles, scores, switchTo, own: ownLine } = t.character.ranking;
  const { measure, own, total } = ranking;
  const { unranked } = measure === 'rating' ? t.rating : t.character.ranking;
  const scoreText = ({ score, deviation }: Pick<Standing, 'score' | 'deviation'>): string =>
    t.rating.provisional(scores[measure](score), deviation !== undefined && isProvisional({ deviation }));
  const lineOf = (standing: Standing): string => {
    const { rank, name, score, memberId: id } = standing;
    return `${(score > 0 && MEDALS[rank - 1]) || `**${rank}.**`} ${nameAndMention({ id, name })} · ${scoreText(standing)}`;
  };
  // The mark tells a button from the pager's way to the first page.
  const switchButton = (to: Measure): Button =>
    button(switchTo[to], `${pageRoute.id({ measure: to, page: 0 })}#by`, 'secondary', to === measure);
  return card(
    'plain',
    text(titles[measure], ...ranking.standings.map(lineOf)),
    text(own ? ownLine(own.rank, total, scoreText(own)) : unranked(link)),
    pager(ranking, (page) => pageRoute.id({ measure, page })),
    row(...MEASURES.map(switchButton)),
  );
}

async function showPage(request: Request, measure: Measure, wanted: number): Promise<void> {
  const { context, memberId, respond } = request;
  const ranking = await rankingOf(context.db, placeOf(request).id, memberId, measure, wanted);
  // Only a member who is not ranked gets a hint, so the others are spared reading the settings.
  return respond.inPlace(ranking.own ? rankingView(request, ranking) : await drawnHere(request, rankingView, ranking));
}

export const classement: SlashCommand = guarded(inServers, {
  definition: slash(
    'servers',
    ['classement', 'Le classement du serveur'],
    ['ranking', "The server's ranking"],
  ).addStringOption((option) =>
    named(
      option,
      ['par', 'Par victoires (par défaut), par or ou par cote'],
      ['by', 'By wins (the default), by gold or by rating'],
    ).addChoices(
      choice('victoires', 'victoires', 'wins'),
      choice('or', 'or', 'gold'),
      choice('cote', 'cote', 'rating'),
    ),
  ),
  run: (request) => showPage(request, MEASURE_BY_CHOICE.get(request.interaction.options.getString('par')) ?? 'wins', 0),
  actions: [pageRoute.onClick((request, { measure, page }) => showPage(request, measure, page))],
});
