import type { Opened } from '../../src/dictionary/access.ts';
import { pastChanges, type PastChange } from '../../src/dictionary/history.ts';
import { chosenIn } from '../../src/discord/form.ts';
import { escape } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { menu, type Part } from '../../src/discord/view.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { shorten } from '../../src/text/normalise.ts';
import { confirmation } from '../confirmation.ts';
import { reading } from './access.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

/** What undoing the change would do. */
function labelOf({ dico }: Texts, change: PastChange): string {
  if (change.kind === 'deletion') return dico.history.restoreDictionary(change.name);
  const { restores, removes, key } = change;
  const restored = restores === 1 && key ? dico.history.key(shorten(key, 50)) : dico.entries(restores);
  return restores > 0 ? dico.history.restore(restored, removes) : dico.history.remove(removes);
}

export async function historyMenu({ context: { now }, t }: Request, { db, dictionary }: Opened): Promise<Part> {
  const options = (await pastChanges(db, dictionary, now)).map((change) => ({
    label: labelOf(t, change),
    description: t.dico.history.ago(now - change.at),
    value: routes.undo.id(change),
  }));
  return menu(routes.history.id({ dictionaryId: dictionary.id }), t.dico.history.pick, options);
}

/** Asks first, because an undo cannot itself be undone. */
export const historyAction = routes.history.onClick((request, { dictionaryId }) =>
  reading(
    request,
    async ({ db, dictionary }) => {
      const { interaction, context, respond, t } = request;
      const undoId = chosenIn(interaction);
      const change = (await pastChanges(db, dictionary, context.now)).find((each) => routes.undo.id(each) === undoId);
      if (!change) return refuse(request, { kind: 'nothingToUndo' });
      return respond.inPlace(confirmation(request, undoId, t.dico.history.confirm(escape(labelOf(t, change)))));
    },
    dictionaryId,
  ),
);
