import { undo } from '../../src/dictionary/undo.ts';
import { card, text } from '../../src/discord/view.ts';
import { nameLine, sizeLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

export const undoAction = routes.undo.onClick(async (request, { dictionaryId, revision }) => {
  const { context, memberId, respond, t } = request;
  await respond.defer();
  const result = await undo(context, memberId, dictionaryId, revision);
  if (result.kind !== 'undone') return refuse(request, result);
  const { dictionary, restored, spared } = result;
  const lines = [t.dico.undone(restored), spared > 0 && t.dico.spared(spared), sizeLine(request, dictionary)];
  return respond.inPlace(card('good', text(nameLine(dictionary), ...lines)));
});
