import { emptyDictionary } from '../../src/dictionary/writing.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { card, row, text } from '../../src/discord/view.ts';
import { confirmation } from '../confirmation.ts';
import { reading, targetOf } from './access.ts';
import { undoButton } from './entry-views.ts';
import { nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

export const empty: Subcommand = {
  definition: subcommand(
    ['vider', 'Retire toutes les entrées, après confirmation'],
    ['clear', 'Remove every entry, once you confirm'],
  ),
  run: (request) =>
    reading(request, ({ dictionary }) => {
      const { respond, t } = request;
      if (dictionary.size === 0)
        return respond.privately(card('quiet', text(nameLine(dictionary), t.dico.alreadyEmpty)));
      const id = routes.empty.id({ dictionaryId: dictionary.id });
      return respond.privately(
        confirmation(request, id, nameLine(dictionary), t.dico.confirmEmptying(dictionary.size)),
      );
    }),
  actions: [
    routes.empty.onClick(async (request, { dictionaryId }) => {
      const { context, respond, t } = request;
      await respond.defer();
      const result = await emptyDictionary(context, targetOf(request, dictionaryId));
      if (result.kind !== 'emptied') return refuse(request, result);
      const { dictionary, count } = result;
      // After a double click, the message must keep the first click's « Annuler ».
      if (count === 0) return respond.privately(card('quiet', text(nameLine(dictionary), t.dico.alreadyEmpty)));
      return respond.inPlace(
        card('good', text(nameLine(dictionary), t.dico.emptied(count)), row(undoButton(request, dictionary))),
      );
    }),
  ],
};
