import { resize, type Resizing } from '../../src/dictionary/array-service.ts';
import { capacityOf } from '../../src/dictionary/dictionary-rules.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import { BATCH_SIZE } from '../../src/storage/batches.ts';
import type { Context } from '../../src/storage/context.ts';
import { targetOf, withDictionary } from './access.ts';
import { nameLine, sizeLine } from './lines.ts';
import { refuse } from './refusals.ts';

function report(request: Request, result: Resizing): Promise<void> {
  const { respond, t } = request;
  if (result.kind !== 'resized') return refuse(request, result);
  const { dictionary, moved } = result;
  const lines = [
    t.dico.resized(capacityOf(dictionary)),
    moved > 0 && t.dico.moved(moved),
    sizeLine(request, dictionary),
  ];
  return respond.privately(card('good', text(nameLine(request, dictionary), ...lines)));
}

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
  run: (request) =>
    withDictionary(request, async ({ dictionary }) => {
      const power = request.interaction.options.getInteger('puissance', true);
      const apply = (context: Context): Promise<Resizing> => resize(context, targetOf(request, dictionary.id), power);
      const mayMoveMany = power < dictionary.power && dictionary.size > BATCH_SIZE;
      return mayMoveMany
        ? request.inBulk(apply, (result) => report(request, result))
        : report(request, await apply(request.context));
    }),
};
