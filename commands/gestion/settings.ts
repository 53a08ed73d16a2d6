import { changeSettings, GOLD_LIMIT } from '../../src/character/managing.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { small } from '../../src/discord/markdown.ts';
import { card, text } from '../../src/discord/view.ts';
import { placeOf } from '../character/place.ts';

export const settings: Subcommand = {
  definition: subcommand(
    ['reglages', 'Affiche ou change les réglages du serveur'],
    ['settings', "Show or change the server's settings"],
  )
    .addIntegerOption((option) =>
      named(option, ['bourse', "La bourse d'un nouveau personnage"], ['purse', "A new character's purse"])
        .setMinValue(0)
        .setMaxValue(GOLD_LIMIT),
    )
    .addIntegerOption((option) =>
      named(option, ['quotidien', "L'or du jour ; 0 le désactive"], ['daily', 'The daily gold; 0 switches it off'])
        .setMinValue(0)
        .setMaxValue(GOLD_LIMIT),
    )
    .addBooleanOption((option) => named(option, ['mises', 'Permettre les mises'], ['stakes', 'Allow stakes']))
    .addBooleanOption((option) => named(option, ['dons', 'Permettre les dons'], ['gifts', 'Allow gifts'])),
  async run(request) {
    const { interaction, context, respond } = request;
    const { options } = interaction;
    const { managing } = request.t;
    const result = await changeSettings(context, placeOf(request), {
      startingPurse: options.getInteger('bourse') ?? undefined,
      dailyGold: options.getInteger('quotidien') ?? undefined,
      stakes: options.getBoolean('mises') ?? undefined,
      gifts: options.getBoolean('dons') ?? undefined,
    });
    if ('kind' in result) return respond.refuse(managing.badSetting);
    const lines = (['startingPurse', 'dailyGold'] as const).map((name) => managing[name](result[name]));
    const switches = (['stakes', 'gifts'] as const).map((name) => managing[name](result[name]));
    return respond.privately(
      card('plain', text(managing.settings, ...lines, ...switches, small(managing.settingsHint))),
    );
  },
};
