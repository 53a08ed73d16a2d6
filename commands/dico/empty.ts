import { emptyDictionary, type Emptying } from '../../src/dictionary/array-service.ts';
import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ask, askAgain, confirmedView, confirms, type Question } from '../confirmation.ts';
import { targetOf, withDictionary } from './access.ts';
import { changeInBulk } from './bulk.ts';
import { nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { undoButton } from './undo-views.ts';

function question(i18n: I18n, dictionary: Dictionary): Question {
  const { t } = i18n;
  const { id, name, size, revision, followers } = dictionary;
  return {
    id: routes.empty.id({ dictionaryId: id }),
    lines: [
      nameLine(i18n, dictionary),
      t.dico.confirmEmptying(size),
      !!followers && t.lists.emptyingWarning(followers),
    ],
    facts: [name, size, revision, Number(Boolean(followers))],
  };
}

function report(request: ClickRequest, result: Emptying): Promise<void> {
  const { respond, t } = request;
  if (result.kind === 'unconfirmed') return askAgain(request, question(request, result.dictionary));
  if (result.kind !== 'emptied') return refuse(request, result);
  const { dictionary, count } = result;
  // After a double click, the message must keep the first click's « Annuler ».
  if (count === 0) return respond.privately(card('quiet', text(nameLine(request, dictionary), t.dico.alreadyEmpty)));
  return respond.inPlace(
    confirmedView(request, [nameLine(request, dictionary), t.dico.emptied(count)], undoButton(request, dictionary)),
  );
}

export const empty: Subcommand = {
  definition: subcommand(
    ['vider', 'Retire toutes les entrées, après confirmation'],
    ['clear', 'Remove every entry, once you confirm'],
  ),
  run: (request) =>
    withDictionary(request, ({ dictionary }) => {
      const { respond, t } = request;
      if (dictionary.size === 0)
        return respond.privately(card('quiet', text(nameLine(request, dictionary), t.dico.alreadyEmpty)));
      return ask(request, question(request, dictionary));
    }),
  actions: [
    routes.empty.onClick((request, { dictionaryId }) =>
      changeInBulk(
        request,
        (context) =>
          emptyDictionary(context, targetOf(request, dictionaryId), (dictionary) =>
            confirms(request, question(request, dictionary)),
          ),
        (result) => report(request, result),
      ),
    ),
  ],
};
