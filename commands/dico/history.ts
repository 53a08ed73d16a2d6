import type { OpenedDictionary } from '../../src/dictionary/access-service.ts';
import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { pastChanges, type PastChange } from '../../src/dictionary/history-service.ts';
import { undo } from '../../src/dictionary/undo-service.ts';
import { chosenIn } from '../../src/discord/form.ts';
import { escape, small } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { menu, type Maybe, type Part } from '../../src/discord/view.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { shorten, tidyLine } from '../../src/text/normalise.ts';
import { confirmable } from '../confirmation.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { runUndo, showUndoing } from './undo.ts';

/** What undoing the change would do. */
function labelOf({ dico }: Texts, change: PastChange): string {
  if (change.kind === 'deletion') return dico.history.restoreDictionary(change.name);
  const { kind, restores, removes, key } = change;
  const what = (size: number): string => (size === 1 && key ? dico.history.key(shorten(key, 50)) : dico.entries(size));
  if (restores > 0) return dico.history.restore(what(restores), removes);
  return kind === 'undo' ? dico.history.removeAgain(what(removes)) : dico.history.remove(removes);
}

/** What tells it from a change with the same label. */
function detailOf({ dico }: Texts, change: PastChange): Maybe<string> {
  if (change.kind === 'deletion' || change.key === undefined) return undefined;
  const { kind, restores, removes, key, value } = change;
  if (restores === 1 && value !== undefined) return dico.history.value(shorten(tidyLine(value), 60));
  return kind === 'undo' && restores + removes === 1 ? undefined : dico.history.among(shorten(key, 60));
}

function changesMenu(t: Texts, dictionary: Dictionary, changes: readonly PastChange[], now: number): Part {
  const options = changes.map((change, index) => ({
    label: `${index + 1}. ${labelOf(t, change)}`,
    description: [t.dico.history.ago(now - change.at), detailOf(t, change)].filter(Boolean).join(' · '),
    value: routes.undo.id(change),
  }));
  return menu(routes.history.id({ dictionaryId: dictionary.id }), t.dico.history.pick, options);
}

export async function historyMenu(
  { context: { now }, t }: Request,
  { db, dictionary }: OpenedDictionary,
): Promise<Part> {
  return changesMenu(t, dictionary, await pastChanges(db, dictionary, now), now);
}

/** `value` is that of the change's row in the menu. Undefined if it can no longer be undone. */
async function findPastChange(request: Request, dictionaryId: string, value: string): Promise<PastChange | undefined> {
  const { db, now } = request.context;
  const changes = await pastChanges(db, { id: dictionaryId, owner_id: request.memberId }, now);
  return changes.find((change) => routes.undo.id(change) === value);
}

export const chosenUndo = confirmable({
  route: routes.confirmUndo,
  question({ t }, change: PastChange) {
    const detail = detailOf(t, change);
    return {
      lines: [t.dico.history.confirm(escape(labelOf(t, change))), detail && small(escape(detail))],
      facts: [change.restores, change.removes],
    };
  },
  async run(request, ids, { isConfirmed, askAgain }) {
    const find = (): Promise<PastChange | undefined> => findPastChange(request, ids.dictionaryId, routes.undo.id(ids));
    const change = await find();
    if (!change) return refuse(request, { kind: 'nothingToUndo' });
    return runUndo(
      request,
      ids,
      // Part of the change may have been undone since it was read, so the counts come from the transaction.
      (context) =>
        undo(context, request.memberId, ids.dictionaryId, ids.revision, ({ restores, removes }) =>
          isConfirmed({ ...change, restores, removes }),
        ),
      async (result) =>
        result.kind === 'unconfirmed' ? askAgain((await find()) ?? change) : showUndoing(request, result),
    );
  },
});

/** The menu asks first, since its rows say little and a wrong one is easily picked. */
export const historyAction = routes.history.onClick(async (request, { dictionaryId }) => {
  const change = await findPastChange(request, dictionaryId, chosenIn(request.interaction));
  return change ? chosenUndo.askInPlace(request, change, change) : refuse(request, { kind: 'nothingToUndo' });
});
