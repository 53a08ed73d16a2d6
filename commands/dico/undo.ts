import type { Undone } from '../../src/dictionary/reversal-service.ts';
import { isBulkChange, undo, type Undoing } from '../../src/dictionary/undo-service.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import { button } from '../../src/discord/view.ts';
import type { Context } from '../../src/storage/context.ts';
import { askAgain, confirms, isAnswer } from '../confirmation.ts';
import { changeInBulk } from './bulk.ts';
import { factsOf, undoQuestion } from './history.ts';
import { nameLine, sizeLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { showReversible } from './undo-views.ts';

function showUndone(request: ClickRequest, { kind, dictionary, restored, spared, reverse }: Undone): Promise<void> {
  const { dico } = request.t;
  const said = kind === 'redone' ? dico.redone(restored) : dico.undone(restored);
  const lines = [nameLine(request, dictionary), said, spared > 0 && dico.spared(spared), sizeLine(request, dictionary)];
  const id = (kind === 'revived' ? routes.deleteAgain : routes.undo).id({
    dictionaryId: dictionary.id,
    revision: reverse,
  });
  const [pressed, next] = kind === 'redone' ? [dico.redo, dico.undo] : [dico.undo, dico.redo];
  return showReversible(request, pressed, lines, button(next, id));
}

export const undoAction = routes.undo.onClick(async (request, ids) => {
  const { context, memberId } = request;
  const key = { dictionary_id: ids.dictionaryId, revision: ids.revision };
  const takeBack = (when: Context): Promise<Undoing> =>
    undo(
      when,
      memberId,
      ids.dictionaryId,
      ids.revision,
      (change) => !isAnswer(request) || confirms(request, { facts: factsOf(change) }),
    );
  async function report(result: Undoing): Promise<void> {
    if ('reverse' in result) return showUndone(request, result);
    if (result.kind !== 'unconfirmed') return refuse(request, result);
    const question = await undoQuestion(request, ids.dictionaryId, routes.undo.id(ids));
    return question ? askAgain(request, question) : refuse(request, { kind: 'nothingToUndo' });
  }
  return (await isBulkChange(context, memberId, key))
    ? changeInBulk(request, takeBack, report)
    : report(await takeBack(context));
});
