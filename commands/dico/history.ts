import type { OpenedDictionary } from '../../src/dictionary/access-service.ts';
import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { pastChanges, type PastChange } from '../../src/dictionary/history-service.ts';
import { chosenIn } from '../../src/discord/form.ts';
import { escape, small } from '../../src/discord/markdown.ts';
import type { Facts } from '../../src/discord/marks.ts';
import type { Request } from '../../src/discord/request.ts';
import { menu, type Maybe, type Part } from '../../src/discord/view.ts';
import type { Texts } from '../../src/i18n/index.ts';
import type { UndoChangeRow } from '../../src/storage/schema.ts';
import { shorten, tidyLine } from '../../src/text/normalise.ts';
import { confirmation, type Question } from '../confirmation.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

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

export function changesMenu(t: Texts, dictionary: Dictionary, changes: readonly PastChange[], now: number): Part {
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

/** Part of a change may have been undone since the question. */
export function factsOf({ restores, removes }: Pick<UndoChangeRow, 'restores' | 'removes'>): Facts {
  return [restores, removes];
}

/** Undefined if that change can no longer be undone. */
export async function undoQuestion(
  { context: { db, now }, memberId, t }: Request,
  dictionaryId: string,
  id: string,
): Promise<Question | undefined> {
  const changes = await pastChanges(db, { id: dictionaryId, owner_id: memberId }, now);
  const change = changes.find((each) => routes.undo.id(each) === id);
  if (!change) return undefined;
  const detail = detailOf(t, change);
  const lines = [t.dico.history.confirm(escape(labelOf(t, change))), detail && small(escape(detail))];
  return { id, lines, facts: factsOf(change) };
}

/** Asks first, since a menu's row says little, and is easily missed. */
export const historyAction = routes.history.onClick(async (request, { dictionaryId }) => {
  const question = await undoQuestion(request, dictionaryId, chosenIn(request.interaction));
  if (!question) return refuse(request, { kind: 'nothingToUndo' });
  return request.respond.inPlace(confirmation(request, request.context.now, question));
});
