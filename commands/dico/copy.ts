import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { copyEntry } from '../../src/dictionary/entry-service.ts';
import { small } from '../../src/discord/markdown.ts';
import type { Action } from '../../src/discord/route.ts';
import { card, row, text } from '../../src/discord/view.ts';
import { findSharedEntry } from '../../src/saved-text/saved-text-service.ts';
import { confirmable } from '../confirmation.ts';
import { targetOf } from './access.ts';
import { savedLines } from './entry-views.ts';
import { keyText, nameLine, valueWithin } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { undoButton } from './undo-views.ts';

/** For each of the two values. */
const VALUE_ROOM = 1650;

/** The member already has the shared entry's key, with another value. */
interface Conflict {
  readonly dictionary: Dictionary;
  readonly own: Entry;
  readonly shared: Entry;
}

const overwrite = confirmable({
  route: routes.copyOver,
  question(request, { dictionary, own, shared }: Conflict) {
    const { mine, theirs, replace } = request.t.dico.copying;
    return {
      lines: [
        nameLine(request, dictionary),
        keyText(own.key),
        small(mine),
        valueWithin(own.value, VALUE_ROOM),
        small(theirs),
        valueWithin(shared.value, VALUE_ROOM),
        `\n${replace}`,
      ],
      facts: [own.value],
    };
  },
  async run(request, { dictionaryId, textId }, { isConfirmed, askAgain }) {
    const { context, respond, t } = request;
    const shared = await findSharedEntry(context, textId);
    if (!shared) return respond.refuse(t.dico.shareGone);
    const result = await copyEntry(context, targetOf(request, dictionaryId), shared, (own, dictionary) =>
      isConfirmed({ dictionary, own, shared }),
    );
    if (!('entry' in result)) return refuse(request, result, shared);
    const { dictionary, entry } = result;
    if (result.kind === 'spared') return askAgain({ dictionary, own: entry, shared });
    const said = text(...savedLines(request, result));
    // If « Confirmer » was pressed twice, the message must keep the first press's « Annuler ».
    if (result.kind === 'unchanged') return respond.privately(card('good', said));
    return respond.inPlace(card('good', said, row(result.before && undoButton(request, dictionary))));
  },
});

const copyAction = routes.copy.onClick(async (request, { textId }) => {
  const { context, respond, t } = request;
  const shared = await findSharedEntry(context, textId);
  if (!shared) return respond.refuse(t.dico.shareGone);
  const result = await copyEntry(context, targetOf(request), shared, () => false);
  if (!('entry' in result)) return refuse(request, result, shared);
  const { dictionary, entry } = result;
  if (result.kind === 'spared')
    return overwrite.ask(request, { dictionaryId: dictionary.id, textId }, { dictionary, own: entry, shared });
  // No « Supprimer » here: this new message comes under the finger, and the double-tap guard covers only one message.
  return respond.privately(card('good', text(...savedLines(request, result))));
});

export const copyActions: readonly Action[] = [copyAction, overwrite.action];
