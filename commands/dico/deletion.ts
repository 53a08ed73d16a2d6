import type { Dictionary, Unconfirmed } from '../../src/dictionary/dictionary-rules.ts';
import { deleteDictionary, type DictionaryChange } from '../../src/dictionary/dictionary-service.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { askAgain, confirmation, confirmedView, confirms, type Question } from '../confirmation.ts';
import { targetOf, withDictionary } from './access.ts';
import { changeInBulk } from './bulk.ts';
import { nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { showReversible, undoButton } from './undo-views.ts';

function question(i18n: I18n, dictionary: Dictionary): Question {
  const { t } = i18n;
  const { id, name, size, revision, followers } = dictionary;
  return {
    id: routes.delete.id({ dictionaryId: id }),
    lines: [
      nameLine(i18n, dictionary),
      t.dico.confirmDeletion(size),
      !!followers && t.lists.deletionWarning(followers),
    ],
    facts: [name, size, revision, Number(Boolean(followers))],
  };
}

function report(request: ClickRequest, result: DictionaryChange | Unconfirmed): Promise<void> {
  if (!('dictionary' in result)) return refuse(request, result);
  const { kind, dictionary } = result;
  if (kind === 'unconfirmed') return askAgain(request, question(request, dictionary));
  const lines = [nameLine(request, dictionary), request.t.dico.changed[kind]];
  return request.respond.inPlace(confirmedView(request, lines, undoButton(request, dictionary)));
}

/** Deleting a whole dictionary. */
export const deletionActions: readonly Action[] = [
  routes.askDeletion.onClick((request, { dictionaryId }) =>
    withDictionary(
      request,
      ({ dictionary }) =>
        request.respond.inPlace(confirmation(request, request.context.now, question(request, dictionary))),
      dictionaryId,
    ),
  ),
  routes.delete.onClick((request, { dictionaryId }) =>
    changeInBulk(
      request,
      (context) =>
        deleteDictionary(context, targetOf(request, dictionaryId), (dictionary) =>
          confirms(request, question(request, dictionary)),
        ),
      (result) => report(request, result),
    ),
  ),
  routes.deleteAgain.onClick((request, { dictionaryId, revision }) =>
    changeInBulk(
      request,
      (context) =>
        deleteDictionary(context, targetOf(request, dictionaryId), (dictionary) => dictionary.revision === revision),
      (result) => {
        if (!('dictionary' in result)) return refuse(request, result);
        if (result.kind === 'unconfirmed') return refuse(request, { kind: 'changedSince' });
        const { redo, changed } = request.t.dico;
        return showReversible(
          request,
          redo,
          [nameLine(request, result.dictionary), changed.deleted],
          undoButton(request, result.dictionary),
        );
      },
    ),
  ),
];
