import { capacityOf, POWER_LIMIT } from '../../src/dictionary/shelf.ts';
import { resize } from '../../src/dictionary/writing.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { card, text } from '../../src/discord/view.ts';
import { targetOf } from './access.ts';
import { nameLine, sizeLine } from './lines.ts';
import { refuse } from './refusals.ts';

export const capacity: Subcommand = {
  definition: subcommand(
    ['capacite', 'Change le nombre de cases de ton dico'],
    ['capacity', 'Change the number of slots in your dictionary'],
  ).addIntegerOption((option) =>
    named(
      option,
      ['puissance', 'La puissance de 2 : 3 donne 8 cases, 12 en donne 4096'],
      ['power', 'The power of 2: 3 gives 8 slots, 12 gives 4096'],
    )
      .setRequired(true)
      .setMinValue(0)
      .setMaxValue(POWER_LIMIT),
  ),
  async run(request) {
    const { interaction, context, respond, t } = request;
    const result = await resize(context, targetOf(request), interaction.options.getInteger('puissance', true));
    if (result.kind !== 'resized') return refuse(request, result);
    const { dictionary, moved } = result;
    const lines = [
      t.dico.resized(capacityOf(dictionary)),
      moved > 0 && t.dico.moved(moved),
      sizeLine(request, dictionary),
    ];
    return respond.privately(card('good', text(nameLine(dictionary), ...lines)));
  },
};
