// Undoing a change to a dictionary, and « Annuler », which does it without asking.

import type { Context } from '../../src/core/db/store.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { escape, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { button, card, chosenIn, menu, row, text, type Maybe, type Part } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { shorten, tidyLine } from '../../src/core/text.ts';
import type { OpenedDictionary } from '../../src/dictionary/entries.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { isBulkChange, pastChanges, undo, type PastChange, type Undoing } from '../../src/dictionary/undo.ts';
import { changeInBulk } from './access.ts';
import { dicoTexts } from './texts.ts';
import { nameLine, refuse, routes, sizeLine } from './views.ts';

interface ChangeIds {
  readonly dictionaryId: string;
  readonly revision: number;
}

/** A large change waits its turn in the queue for bulk work. */
async function runUndo(
  request: Request,
  { dictionaryId, revision }: ChangeIds,
  work: (context: Context) => Promise<Undoing>,
  report: (result: Undoing) => Promise<void>,
): Promise<void> {
  const { context, memberId } = request;
  const isBulk = await isBulkChange(context, memberId, { dictionary_id: dictionaryId, revision });
  return isBulk ? changeInBulk(request, work, report) : report(await work(context));
}

function showUndoing(request: Request, result: Undoing): Promise<void> {
  if (!('reverse' in result)) return refuse(request, result.kind === 'unconfirmed' ? { kind: 'changedSince' } : result);
  const dico = dicoTexts[request.language];
  const { kind, dictionary, restored, spared, reverse } = result;
  const said = kind === 'redone' ? dico.redone(restored) : dico.undone(restored);
  const back = kind === 'revived' ? routes.deleteAgain : routes.undo;
  const backId = back.id({ dictionaryId: dictionary.id, revision: reverse });
  return request.respond.inPlace(
    card(
      'good',
      text(nameLine(request, dictionary), said, spared > 0 && dico.spared(spared), sizeLine(request, dictionary)),
      row(button(kind === 'redone' ? dico.undo : dico.redo, backId)),
    ),
  );
}

export const undoAction = routes.undo.onClick((request, ids) =>
  runUndo(
    request,
    ids,
    (context) => undo(context, request.memberId, ids.dictionaryId, ids.revision),
    (result) => showUndoing(request, result),
  ),
);

/** What undoing the change would do. */
function labelOf(language: Language, change: PastChange): string {
  const dico = dicoTexts[language];
  if (change.kind === 'deletion') return dico.history.restoreDictionary(change.name);
  const { kind, restores, removes, key } = change;
  const what = (size: number): string => (size === 1 && key ? dico.history.key(shorten(key, 50)) : dico.entries(size));
  if (restores > 0) return dico.history.restore(what(restores), removes);
  return kind === 'undo' ? dico.history.removeAgain(what(removes)) : dico.history.remove(removes);
}

/** What tells it from a change with the same label. */
function detailOf(language: Language, change: PastChange): Maybe<string> {
  const dico = dicoTexts[language];
  if (change.kind === 'deletion' || change.key === undefined) return undefined;
  const { kind, restores, removes, key, value } = change;
  if (restores === 1 && value !== undefined) return dico.history.value(shorten(tidyLine(value), 60));
  return kind === 'undo' && restores + removes === 1 ? undefined : dico.history.among(shorten(key, 60));
}

function changesMenu(language: Language, dictionary: Dictionary, changes: readonly PastChange[], now: number): Part {
  const options = changes.map((change, index) => ({
    label: `${index + 1}. ${labelOf(language, change)}`,
    description: [dicoTexts[language].history.ago(now - change.at), detailOf(language, change)]
      .filter(Boolean)
      .join(' · '),
    value: routes.undo.id(change),
  }));
  return menu(routes.history.id({ dictionaryId: dictionary.id }), dicoTexts[language].history.pick, options);
}

export async function historyMenu(
  { context: { now }, language }: Request,
  { db, dictionary }: OpenedDictionary,
): Promise<Part> {
  return changesMenu(language, dictionary, await pastChanges(db, dictionary, now), now);
}

/** `value` is that of the change's row in the menu. Undefined if it can no longer be undone. */
async function findPastChange(request: Request, dictionaryId: string, value: string): Promise<PastChange | undefined> {
  const { db, now } = request.context;
  const changes = await pastChanges(db, { id: dictionaryId, owner_id: request.memberId }, now);
  return changes.find((change) => routes.undo.id(change) === value);
}

export const chosenUndo = confirmable({
  route: routes.confirmUndo,
  question({ language }, change: PastChange) {
    const detail = detailOf(language, change);
    return {
      lines: [dicoTexts[language].history.confirm(escape(labelOf(language, change))), detail && small(escape(detail))],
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
