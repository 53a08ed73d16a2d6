import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { copyEntry } from '../../src/dictionary/entry-service.ts';
import { small } from '../../src/discord/markdown.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { findSharedEntry } from '../../src/saved-text/saved-text-service.ts';
import { ask, askAgain, confirmedView, confirms, type Question } from '../confirmation.ts';
import { targetOf } from './access.ts';
import { savedLines } from './entry-views.ts';
import { keyText, nameLine, valueWithin } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { undoButton } from './undo-views.ts';

/** For each of the two values. */
const VALUE_ROOM = 1650;

export function copyQuestion(i18n: I18n, dictionary: Dictionary, own: Entry, shared: Entry, textId: string): Question {
  const { t } = i18n;
  const { mine, theirs, replace } = t.dico.copying;
  return {
    id: routes.copyOver.id({ dictionaryId: dictionary.id, textId }),
    lines: [
      nameLine(i18n, dictionary),
      keyText(own.key),
      small(mine),
      valueWithin(own.value, VALUE_ROOM),
      small(theirs),
      valueWithin(shared.value, VALUE_ROOM),
      `\n${replace}`,
    ],
    facts: [own.key, own.value],
  };
}

/** With a `dictionaryId`, the press answers the question. */
async function copy(
  request: ClickRequest,
  { textId, dictionaryId }: { textId: string; dictionaryId?: string },
): Promise<void> {
  const { context, respond, t } = request;
  const shared = await findSharedEntry(context, textId);
  if (!shared) return respond.refuse(t.dico.shareGone);
  const question = (own: Entry, dictionary: Dictionary): Question =>
    copyQuestion(request, dictionary, own, shared, textId);
  const result = await copyEntry(context, targetOf(request, dictionaryId), shared, (own, dictionary) =>
    confirms(request, question(own, dictionary)),
  );
  if (!('entry' in result)) return refuse(request, result, shared);
  if (result.kind === 'spared')
    return (dictionaryId ? askAgain : ask)(request, question(result.entry, result.dictionary));
  const lines = savedLines(request, result);
  // No « Supprimer » here: this message comes in under the finger.
  if (!dictionaryId || result.kind === 'unchanged') return respond.privately(card('good', text(...lines)));
  return respond.inPlace(confirmedView(request, lines, result.before && undoButton(request, result.dictionary)));
}

export const copyActions: readonly Action[] = [routes.copy.onClick(copy), routes.copyOver.onClick(copy)];
