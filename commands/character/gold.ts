import { z } from 'zod';
import { give, type GiftRefusal, type Given } from '../../src/character/bag.ts';
import type { Item } from '../../src/character/items.ts';
import { claimDaily, dailyAmount, previewCharacter, type Daily } from '../../src/character/purse.ts';
import { MEASURES, rankingOf, type Measure, type Ranking, type Standing } from '../../src/character/ranking.ts';
import { gearOf, isProvisional, type Member, type Possession } from '../../src/character/rules.ts';
import { choice, guarded, inServers, named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { bold, nameAndMention, timestamp } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, requiredPersonIn, type Request } from '../../src/core/discord/request.ts';
import { NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  LABEL_LIMIT,
  pager,
  refusal,
  row,
  text,
  type Button,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { noteLostItem } from '../../src/war/moves.ts';
import { drawnHere } from '../settings/switches.ts';
import { itemChoices, itemName, pickItem } from './items.ts';
import { characterTexts, ratingTexts } from './texts.ts';

function dailyView({ language }: I18n, { kind, amount, dailyGold, character, nextAt }: Daily): View {
  const { daily, purse } = characterTexts[language];
  const { dailyStreak } = character;
  const hasStreak = (kind === 'paid' || kind === 'alreadyPaid') && dailyStreak > 0;
  return card(
    kind === 'paid' ? 'good' : 'quiet',
    text(
      daily[kind](amount),
      hasStreak && daily.streak(dailyStreak, dailyAmount(dailyGold, dailyStreak)),
      kind !== 'switchedOff' && daily.next(timestamp(nextAt)),
      purse(character.purse),
    ),
  );
}

export const quotidien: SlashCommand = {
  definition: slash('withTheBot', ['quotidien', 'Reçois ton or du jour'], ['daily', 'Collect your daily gold']),
  async run(request) {
    const { interaction, context, respond } = request;
    return respond.privately(dailyView(request, await claimDaily(context, economyOf(request), authorOf(interaction))));
  },
};

/** A number is a slot, as `/sac` shows them. */
function inSlot(bag: readonly Possession[], position: number): Item | undefined {
  return bag.find(({ slot }) => slot + 1 === position)?.item;
}

function pickPossession(bag: readonly Possession[], typed: string): Possession | undefined {
  const items = bag.map(({ item }) => item);
  const picked = pickItem(items, typed, (position) => inSlot(bag, position));
  return bag.find(({ item }) => item === picked);
}

function causeOf({ language, link }: I18n, refused: GiftRefusal, receiver: string): string {
  const { gift } = characterTexts[language];
  if (refused.kind === 'tooPoor') return characterTexts[language].tooPoor(link, refused.missing);
  if (refused.kind === 'emptyGift') return gift.emptyGift(link);
  if (refused.kind === 'tooHeavy') return gift.tooHeavy(receiver, refused.excessGrams);
  return refused.kind === 'bagFull' ? gift.bagFull(receiver) : gift.refusals[refused.kind];
}

function giftView({ language }: I18n, giver: Member, receiver: Member, { gold, item }: Given): View {
  const presents = [gold > 0 && characterTexts[language].gold(gold), item && itemName(language, item)];
  const what = commonTexts[language].list(presents.flatMap((present) => (present ? `**${present}**` : [])));
  const said = text(characterTexts[language].gift.given(bold(giver.name), what, nameAndMention(receiver)));
  return { ...card('good', said), notifies: [receiver.id] };
}

export const donner: SlashCommand = guarded(inServers, {
  definition: slash(
    'servers',
    ['donner', "Donne de l'or ou un item à un membre"],
    ['give', 'Give gold or an item to a member'],
  )
    .addUserOption((option) => named(option, ['membre', 'À qui'], ['member', 'To whom']).setRequired(true))
    .addIntegerOption((option) =>
      named(option, ['or', "Combien de pièces d'or"], ['gold', 'How many gold pieces']).setMinValue(1),
    )
    .addStringOption((option) =>
      named(option, ['objet', 'Un item de ton sac'], ['item', 'An item from your bag'])
        .setMaxLength(LABEL_LIMIT)
        .setAutocomplete(true),
    ),
  async complete(request) {
    const { interaction, context, language } = request;
    const character = await previewCharacter(context, economyOf(request), authorOf(interaction));
    return itemChoices(language, gearOf(character), interaction.options.getFocused(), (position) =>
      inSlot(character.bag, position),
    );
  },
  async run(request) {
    const { interaction, context, respond } = request;
    const announce = respond.reservePublic();
    const giver = authorOf(interaction);
    const receiver = requiredPersonIn(interaction, 'membre');
    const typed = interaction.options.getString('objet');
    const result = await give(context, economyOf(request), giver, receiver, {
      gold: interaction.options.getInteger('or') ?? undefined,
      pick: typed === null ? undefined : (bag) => pickPossession(bag, typed),
    });
    if (result.kind !== 'given')
      return respond.privately(
        await drawnHere(request, (i18n, refused) => refusal(causeOf(i18n, refused, bold(receiver.name))), result),
      );
    await announce(giftView(request, giver, receiver, result));
    if (result.item) await noteLostItem(context, economyOf(request), giver.id);
  },
});

const pageRoute = route('classement', { measure: z.enum(MEASURES), page: NUMBER });

const MEASURE_BY_CHOICE = new Map<string | null, Measure>([
  ['or', 'purse'],
  ['cote', 'rating'],
]);

const MEDALS = ['🥇', '🥈', '🥉'];

function rankingView({ language, link }: I18n, ranking: Ranking): View {
  const { titles, scores, switchTo, own: ownLine } = characterTexts[language].ranking;
  const { measure, own, total } = ranking;
  const { unranked } = measure === 'rating' ? ratingTexts[language] : characterTexts[language].ranking;
  const scoreText = ({ score, deviation }: Pick<Standing, 'score' | 'deviation'>): string =>
    ratingTexts[language].provisional(scores[measure](score), deviation !== undefined && isProvisional({ deviation }));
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
  const ranking = await rankingOf(context.db, economyOf(request).id, memberId, measure, wanted);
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
