// The two ways to undo a change: « Annuler » under its message, which acts at once, and the menu of /dico etat.
// The menu is there because a change's own message is private, and so is soon gone.

import type { Context } from '../../src/core/db/store.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { bold, escape, small } from '../../src/core/discord/markdown.ts';
import { managesServer, type Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route, type Action } from '../../src/core/discord/route.ts';
import { button, card, menu, row, selectedValue, text, type Maybe, type Part } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { onOneLine, shorten } from '../../src/core/text.ts';
import { findChange, UNDO_MS, type UndoChangeRow } from '../../src/dictionary/history.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { pastChanges, undoChange, type PastChange, type UndoResult } from '../../src/dictionary/undo.ts';
import { isPostedSince, reviewPublications } from '../../src/lists/service.ts';
import { listTexts } from '../lists/texts.ts';
import { changeInBulk, serverOf } from './access.ts';
import { dicoTexts } from './texts.ts';
import { listName, nameLine, refuseDico, undoRoute } from './views.ts';

const historyRoute = route('dico-history', { dictionaryId: ID });
/** Redoes the deletion of a dictionary. dictionaries.ts handles it, beside the first deletion. */
export const deleteAgainRoute = route('dico-delete-again', { dictionaryId: ID, revision: NUMBER });

type ChangeIds = { readonly dictionaryId: string; readonly revision: number };

/** An undo from the menu asks for confirmation, because the rows are short and it is easy to pick the wrong one. */
const confirmUndo = confirmable({
  route: route('dico-undo-confirm', { dictionaryId: ID, revision: NUMBER }),
  question({ language }, change: PastChange) {
    const detail = changeDetail(language, change);
    const question = dicoTexts[language].history.confirm(escape(changeLabel(language, change)));
    return { lines: [question, detail && small(escape(detail))], facts: [change.restores, change.removes] };
  },
  async run(request, ids, { isConfirmed, askAgain }) {
    const find = (): Promise<PastChange | undefined> => findPastChange(request, ids.dictionaryId, undoRoute.id(ids));
    const change = await find();
    if (!change) return refuseDico(request, { kind: 'nothingToUndo' });
    return runUndo(request, ids, {
      // Part of the change may have been undone since it was read, so the counts come from the transaction.
      isConfirmed: ({ restores, removes }) => isConfirmed({ ...change, restores, removes }),
      askAgain: async () => askAgain((await find()) ?? change),
    });
  },
});

/** Words that an undo would bring back into a published dictionary. */
type Restoring = { readonly dictionary: Dictionary; readonly restores: number };

const confirmRestoring = confirmable({
  route: route('dico-undo-published', { dictionaryId: ID, revision: NUMBER }),
  question: (request, { dictionary, restores }: Restoring) => ({
    lines: [
      listTexts[request.language].confirmRestoring(
        bold(listName(request, dictionary)),
        dictionary.followers ?? 0,
        restores,
      ),
    ],
  }),
  async run(request, ids, { isConfirmed, askAgain }) {
    const restoring = await findRestoring(request, ids);
    return restoring && !isConfirmed(restoring) ? askAgain(restoring) : runUndo(request, ids);
  },
});

/** A button that was drawn before the dictionary was published does not say that a whole server will see its effect. */
async function findRestoring(
  { context: { db, now }, memberId }: Request,
  { dictionaryId, revision }: ChangeIds,
): Promise<Restoring | undefined> {
  const change = await findChange(db, memberId, { dictionary_id: dictionaryId, revision }, now - UNDO_MS);
  if (!change?.restores || !(await isPostedSince(db, dictionaryId, change.at))) return undefined;
  const dictionary = (await loadDictionaries(db, memberId)).find(({ id }) => id === dictionaryId);
  return dictionary && { dictionary, restores: change.restores };
}

/** index.ts lists these on /dico itself. */
export const undoActions: readonly Action[] = [
  undoRoute.onClick(async (request, ids) => {
    const restoring = await findRestoring(request, ids);
    return restoring ? confirmRestoring.ask(request, ids, restoring) : runUndo(request, ids);
  }),
  confirmRestoring.action,
  historyRoute.onClick(async (request, { dictionaryId }) => {
    const change = await findPastChange(request, dictionaryId, selectedValue(request.interaction));
    return change ? confirmUndo.askInPlace(request, change, change) : refuseDico(request, { kind: 'nothingToUndo' });
  }),
  confirmUndo.action,
];

async function runUndo(
  request: Request,
  { dictionaryId, revision }: ChangeIds,
  confirmation?: { isConfirmed: (change: UndoChangeRow) => boolean; askAgain: () => Promise<void> },
): Promise<void> {
  const { context, memberId, interaction } = request;
  const managedServerId = managesServer(interaction) ? serverOf(request) : undefined;
  const work = (context: Context): Promise<UndoResult> =>
    undoChange(context, memberId, dictionaryId, revision, {
      isConfirmed: confirmation?.isConfirmed,
      reviewPublications: (locked) => reviewPublications(locked, locked.dictionary, managedServerId),
    });
  const report = async (result: UndoResult): Promise<void> =>
    result.kind === 'unconfirmed' ? confirmation?.askAgain() : showUndo(request, result);
  // A change to one entry touches two keys at most (old and new, in a renaming). Anything larger is bulk work.
  const key = { dictionary_id: dictionaryId, revision };
  const change = await findChange(context.db, memberId, key, context.now - UNDO_MS);
  const isBulk = change && change.restores + change.removes > 2;
  return isBulk ? changeInBulk(request, work, report) : report(await work(context));
}

function showUndo(request: Request, result: Exclude<UndoResult, { kind: 'unconfirmed' }>): Promise<void> {
  if (!('reverse' in result)) return refuseDico(request, result);
  const t = dicoTexts[request.language];
  const { kind, dictionary, restored, spared, reverse, unpublished } = result;
  const [said, label] = kind === 'redone' ? [t.redone(restored), t.undo] : [t.undone(restored), t.redo];
  const backId = (kind === 'revived' ? deleteAgainRoute : undoRoute).id({
    dictionaryId: dictionary.id,
    revision: reverse,
  });
  const lines = [nameLine(request, dictionary), said, spared > 0 && t.spared(spared)];
  const notice = !!unpublished && listTexts[request.language].notRepublished(request.link, unpublished);
  return request.respond.inPlace(card('good', text(...lines, notice), row(button(label, backId))));
}

// The menu of recent changes

export async function historyMenu({ context: { db, now }, language }: Request, dictionary: Dictionary): Promise<Part> {
  const t = dicoTexts[language].history;
  const options = (await pastChanges(db, dictionary, now)).map((change, index) => ({
    label: `${index + 1}. ${changeLabel(language, change)}`,
    description: [t.ago(now - change.at), changeDetail(language, change)].filter(Boolean).join(' · '),
    value: undoRoute.id(change),
  }));
  return menu(historyRoute.id({ dictionaryId: dictionary.id }), t.pick, options);
}

/** Finds a change by the value of its row in the menu, if it can still be undone. */
async function findPastChange(request: Request, dictionaryId: string, value: string): Promise<PastChange | undefined> {
  const { db, now } = request.context;
  const changes = await pastChanges(db, { id: dictionaryId, owner_id: request.memberId }, now);
  return changes.find((change) => undoRoute.id(change) === value);
}

/** Says what undoing the change would do. */
function changeLabel(language: Language, { kind, restores, removes, key, name = '' }: PastChange): string {
  const { history: t, entries } = dicoTexts[language];
  if (kind === 'deletion') return t.restoreDictionary(name);
  const what = (size: number): string => (size === 1 && key ? t.key(shorten(key, 50)) : entries(size));
  if (restores > 0) return t.restore(what(restores), removes);
  if (kind === 'undo') return t.removeAgain(what(removes));
  return t.remove(removes === 1 ? what(removes) : t.imported(removes));
}

/** Tells the change apart from another with the same label. */
function changeDetail(language: Language, { restores, removes, key, former }: PastChange): Maybe<string> {
  const t = dicoTexts[language].history;
  if (key === undefined) return undefined;
  if (restores === 1 && former) return t[former.field](shorten(onOneLine(former.text), 60));
  return restores + removes === 1 ? undefined : t.among(shorten(key, 60));
}
