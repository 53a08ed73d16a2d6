import { emptyDictionary } from '../../src/dictionary/array-service.ts';
import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, row, text } from '../../src/discord/view.ts';
import { confirmable } from '../confirmation.ts';
import { targetOf, withDictionary } from './access.ts';
import { changeInBulk } from './bulk.ts';
import { nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { undoButton } from './undo-views.ts';

function sayAlreadyEmpty(request: Request, dictionary: Dictionary): Promise<void> {
  return request.respond.privately(card('quiet', text(nameLine(request, dictionary), request.t.dico.alreadyEmpty)));
}

const emptying = confirmable({
  route: routes.empty,
  question(request, dictionary: Dictionary) {
    const { dico, lists } = request.t;
    const { size, revision, followers } = dictionary;
    return {
      lines: [
        nameLine(request, dictionary),
        dico.confirmEmptying(size),
        !!followers && lists.emptyingWarning(followers),
      ],
      facts: [revision],
    };
  },
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    changeInBulk(
      request,
      (context) => emptyDictionary(context, targetOf(request, dictionaryId), isConfirmed),
      (result) => {
        if (result.kind === 'unconfirmed') return askAgain(result.dictionary);
        if (result.kind !== 'emptied') return refuse(request, result);
        const { dictionary, count } = result;
        // If « Confirmer » was pressed twice, the message must keep the first press's « Annuler ».
        if (count === 0) return sayAlreadyEmpty(request, dictionary);
        const said = text(nameLine(request, dictionary), request.t.dico.emptied(count));
        return request.respond.inPlace(card('good', said, row(undoButton(request, dictionary))));
      },
    ),
});

export const empty: Subcommand = {
  definition: subcommand(
    ['vider', 'Retire toutes les entrées, après confirmation'],
    ['clear', 'Remove every entry, once you confirm'],
  ),
  run: (request) =>
    withDictionary(request, ({ dictionary }) =>
      dictionary.size === 0
        ? sayAlreadyEmpty(request, dictionary)
        : emptying.ask(request, { dictionaryId: dictionary.id }, dictionary),
    ),
  actions: [emptying.action],
};
