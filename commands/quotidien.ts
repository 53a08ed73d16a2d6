import { claimDaily, dailyAmount, type Daily } from '../src/character/earning-service.ts';
import { slash, type SlashCommand } from '../src/discord/command.ts';
import { timestamp } from '../src/discord/markdown.ts';
import { authorOf } from '../src/discord/people.ts';
import { card, text, type View } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import { placeOf } from './character/place.ts';

export function dailyView({ t }: I18n, { kind, amount, dailyGold, character, nextAt }: Daily): View {
  const { daily, purse } = t.character;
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
    return respond.privately(dailyView(request, await claimDaily(context, placeOf(request), authorOf(interaction))));
  },
};
