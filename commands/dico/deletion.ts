import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { deleteDictionary, type DictionaryChange } from '../../src/dictionary/dictionary-service.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { card, row, text } from '../../src/discord/view.ts';
import { confirmable } from '../confirmation.ts';
import { targetOf, withDictionary } from './access.ts';
import { changeInBulk } from './bulk.ts';
import { nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { undoButton } from './undo-views.ts';

function report(request: ClickRequest, result: DictionaryChange): Promise<void> {
  if (!('dictionary' in result)) return refuse(request, result);
  const said = text(nameLine(request, result.dictionary), request.t.dico.changed[result.kind]);
  return request.respond.inPlace(card('good', said, row(undoButton(request, result.dictionary))));
}

const deletion = confirmable({
  route: routes.delete,
  question(request, dictionary: Dictionary) {
    const { dico, lists } = request.t;
    const { size, revision, followers } = dictionary;
    return {
      lines: [
        nameLine(request, dictionary),
        dico.confirmDeletion(size),
        !!followers && lists.deletionWarning(followers),
      ],
      facts: [revision],
    };
  },
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    changeInBulk(
      request,
      (context) => deleteDictionary(context, targetOf(request, dictionaryId), isConfirmed),
      (result) => (result.kind === 'unconfirmed' ? askAgain(result.dictionary) : report(request, result)),
    ),
});

/** Deleting a whole dictionary. */
export const deletionActions: readonly Action[] = [
  routes.askDeletion.onClick((request, ids) =>
    withDictionary(request, ({ dictionary }) => deletion.askInPlace(request, ids, dictionary), ids.dictionaryId),
  ),
  deletion.action,
  routes.deleteAgain.onClick((request, { dictionaryId, revision }) =>
    changeInBulk(
      request,
      (context) =>
        deleteDictionary(context, targetOf(request, dictionaryId), (dictionary) => dictionary.revision === revision),
      (result) => (result.kind === 'unconfirmed' ? refuse(request, { kind: 'changedSince' }) : report(request, result)),
    ),
  ),
];
