// Undoing a change to a dictionary, and « Annuler », which does it without asking.

import { isBulkChange, undo, type Undoing } from '../../src/dictionary/undo-service.ts';
import type { Request } from '../../src/discord/request.ts';
import { button, card, row, text } from '../../src/discord/view.ts';
import type { Context } from '../../src/storage/context.ts';
import { changeInBulk } from './bulk.ts';
import { nameLine, sizeLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

interface ChangeIds {
  readonly dictionaryId: string;
  readonly revision: number;
}

/** A large change waits its turn in the queue for bulk work. */
export async function runUndo(
  request: Request,
  { dictionaryId, revision }: ChangeIds,
  work: (context: Context) => Promise<Undoing>,
  report: (result: Undoing) => Promise<void>,
): Promise<void> {
  const { context, memberId } = request;
  const isBulk = await isBulkChange(context, memberId, { dictionary_id: dictionaryId, revision });
  return isBulk ? changeInBulk(request, work, report) : report(await work(context));
}

export function showUndoing(request: Request, result: Undoing): Promise<void> {
  if (!('reverse' in result)) return refuse(request, result.kind === 'unconfirmed' ? { kind: 'changedSince' } : result);
  const { dico } = request.t;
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
