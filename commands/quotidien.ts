import { claimDaily } from '../src/character/earning.ts';
import { slash, type SlashCommand } from '../src/discord/command.ts';
import { timestamp } from '../src/discord/markdown.ts';
import { authorOf } from '../src/discord/people.ts';
import { card, text } from '../src/discord/view.ts';
import { placeOf } from './character/place.ts';

export const quotidien: SlashCommand = {
  definition: slash('withTheBot', ['quotidien', 'Reçois ton or du jour'], ['daily', 'Collect your daily gold']),
  async run(request) {
    const { interaction, context, respond, t } = request;
    const { daily, purse } = t.character;
    const { kind, amount, character, nextAt } = await claimDaily(context, placeOf(request), authorOf(interaction));
    const lines = [
      daily[kind](amount),
      kind !== 'switchedOff' && daily.next(timestamp(nextAt)),
      purse(character.purse),
    ];
    return respond.privately(card(kind === 'paid' ? 'good' : 'quiet', text(...lines)));
  },
};
