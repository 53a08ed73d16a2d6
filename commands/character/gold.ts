// The short commands about gold: /quotidien collects it, /donner gives it or an item, and /classement ranks members.

import * as z from 'zod';
import { give, type GiftRefusal } from '../../src/character/bag.ts';
import { claimDaily, previewCharacter } from '../../src/character/purse.ts';
import { characterScores, rankingOf, type RankedCharacter } from '../../src/character/ranking.ts';
import { dailyAmount, gearOf, isProvisional, type Possession } from '../../src/character/rules.ts';
import {
  candidatesView,
  choice,
  guarded,
  inServers,
  named,
  slash,
  type SlashCommand,
} from '../../src/core/discord/command.ts';
import { bold, nameAndMention, small, timestamp } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, requiredPersonOption, type Request } from '../../src/core/discord/request.ts';
import { NUMBER, route } from '../../src/core/discord/route.ts';
import { button, card, LABEL_LIMIT, pager, row, text } from '../../src/core/discord/view.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { daysAfter, mondayOf } from '../../src/core/time.ts';
import { weekScores } from '../../src/war/descents.ts';
import { withdrawLostItems } from '../../src/war/moves.ts';
import { settingsIn } from '../settings/switches.ts';
import { itemChoices, itemName, pickItem, suggestionLabels, type Numbering } from './items.ts';
import { characterTexts, ratingTexts } from './texts.ts';

// /quotidien

export const quotidien: SlashCommand = {
  definition: slash('withTheBot', ['quotidien', 'Reçois ton or du jour'], ['daily', 'Collect your daily gold']),
  async run(request) {
    const { interaction, context, respond, language } = request;
    const t = characterTexts[language];
    const { kind, amount, dailyGold, character } = await claimDaily(context, economyOf(request), authorOf(interaction));
    const streak = kind === 'paid' || kind === 'alreadyPaid' ? character.dailyStreak : 0;
    const content = text(
      t.daily[kind](amount),
      streak > 0 && t.daily.streak(streak, dailyAmount(dailyGold, streak)),
      kind !== 'switchedOff' && t.daily.next(timestamp(context.calendar.nextDayAfter(context.now))),
      t.purse(character.purse),
    );
    return respond.privately(card(kind === 'paid' ? 'good' : 'quiet', content));
  },
};

// /donner

/** A typed number means a slot, as `/sac` shows them. */
function bySlot(bag: readonly Possession[]): Numbering {
  return (position) => bag.find(({ slot }) => slot + 1 === position)?.item;
}

async function giftRefusalText(request: Request, refused: GiftRefusal, receiver: string): Promise<string> {
  const t = characterTexts[request.language];
  if (refused.kind === 'tooPoor') return t.tooPoor(request.link, refused.missing, await settingsIn(request));
  if (refused.kind === 'emptyGift') return t.gift.emptyGift(request.link);
  if (refused.kind === 'tooHeavy') return t.gift.tooHeavy(receiver, refused.excessGrams);
  return refused.kind === 'bagFull' ? t.gift.bagFull(receiver) : t.gift.refusals[refused.kind];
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
      named(
        option,
        ['objet', 'Un item de ton sac : son nom, un bout de son nom ou son numéro'],
        ['item', 'An item from your bag: its name, part of it, or its number'],
      )
        .setMaxLength(LABEL_LIMIT)
        .setAutocomplete(true),
    ),
  async complete(request) {
    const { interaction, context, language } = request;
    const character = await previewCharacter(context, economyOf(request), authorOf(interaction));
    return itemChoices(language, gearOf(character), interaction.options.getFocused(), bySlot(character.bag));
  },
  async run(request) {
    const { interaction, context, respond, language } = request;
    const t = characterTexts[language];
    const announce = respond.reservePublic();
    const giver = authorOf(interaction);
    const receiver = requiredPersonOption(interaction, 'membre');
    const typed = interaction.options.getString('objet');
    const gift = await give(context, economyOf(request), giver, receiver, {
      gold: interaction.options.getInteger('or') ?? undefined,
      pick:
        typed === null
          ? undefined
          : (bag) =>
              pickItem(
                language,
                bag.map(({ item }) => item),
                typed,
                bySlot(bag),
              ),
    });
    if (gift.kind === 'ambiguous') {
      const labels = [...suggestionLabels(language, gift.candidates).values()];
      return respond.privately(candidatesView(request, typed ?? '', labels));
    }
    if (gift.kind !== 'given') return respond.refuse(await giftRefusalText(request, gift, bold(receiver.name)));

    const presents = [gift.gold > 0 && t.gold(gift.gold), gift.item && itemName(language, gift.item)];
    const what = commonTexts[language].list(presents.flatMap((present) => (present ? `**${present}**` : [])));
    const view = card('good', text(t.gift.given(bold(giver.name), what, nameAndMention(receiver))));
    await announce({ ...view, notifies: [receiver.id] });
    if (gift.item) await withdrawLostItems(context, economyOf(request), giver.id);
  },
});

// /classement

const MEDALS = ['🥇', '🥈', '🥉'];
const MEASURES = ['wins', 'purse', 'rating', 'dungeon'] as const;
type Measure = (typeof MEASURES)[number];
const MEASURE_BY_CHOICE: Readonly<Record<string, Measure>> = { or: 'purse', cote: 'rating', donjon: 'dungeon' };

const rankingRoute = route('classement', { measure: z.enum(MEASURES), page: NUMBER });

/** Tells a member who is not ranked how to get in, unless the server has switched that command off. */
async function unrankedText(request: Request, measure: Measure): Promise<string> {
  const t = characterTexts[request.language].ranking;
  const { games, dailyGold } = await settingsIn(request);
  const isOn = measure === 'purse' ? dailyGold > 0 : games;
  return isOn ? `${t.unranked} ${t.hints[measure](request.link)}` : t.unranked;
}

async function showRanking(request: Request, { measure, page }: { measure: Measure; page: number }): Promise<void> {
  const { context, memberId, respond, language } = request;
  const t = characterTexts[language].ranking;
  const { db, now, calendar } = context;
  const { id } = economyOf(request);
  const scores = measure === 'dungeon' ? weekScores(db, id, calendar.dayOf(now)) : characterScores(db, id, measure);
  const ranking = await rankingOf(db, scores, memberId, page);
  const { own, total, characters } = ranking;

  const scoreText = ({ score, deviation }: RankedCharacter): string =>
    ratingTexts[language].provisional(t.scores[measure](score), deviation !== null && isProvisional({ deviation }));
  const lines = characters.map((each) => {
    const rank = MEDALS[each.rank - 1] ?? `**${each.rank}.**`;
    return `${rank} ${nameAndMention({ id: each.memberId, name: each.name })} · ${scoreText(each)}`;
  });
  const measureButtons = MEASURES.map(
    (to) => to !== measure && button(t.switchTo[to], rankingRoute.id({ measure: to, page: 0 })),
  );
  const weekEnd = calendar.startOf(daysAfter(mondayOf(calendar.dayOf(now)), 7));
  return respond.inPlace(
    card(
      'plain',
      text(t.titles[measure], measure === 'dungeon' && small(t.week(timestamp(weekEnd))), ...lines),
      text(own ? t.own(own.rank, total, scoreText(own)) : await unrankedText(request, measure)),
      pager(ranking, (page) => rankingRoute.id({ measure, page })),
      row(...measureButtons),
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
      ['par', 'Par victoires (par défaut), par or, par cote ou au donjon'],
      ['by', 'By wins (the default), by gold, by rating or in the dungeon'],
    ).addChoices(
      choice('victoires', 'victoires', 'wins'),
      choice('or', 'or', 'gold'),
      choice('cote', 'cote', 'rating'),
      choice('donjon', 'donjon', 'dungeon'),
    ),
  ),
  run(request) {
    const by = request.interaction.options.getString('par');
    return showRanking(request, { measure: MEASURE_BY_CHOICE[by ?? ''] ?? 'wins', page: 0 });
  },
  actions: [rankingRoute.onClick(showRanking)],
});
