import { editEntry } from '../../src/dictionary/entry-service.ts';
import { findEntryById } from '../../src/dictionary/entry-store.ts';
import type { Action } from '../../src/discord/route.ts';
import { targetOf, withDictionary } from './access.ts';
import { entryForm, entryTypedIn, savedView } from './entry-views.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

export const editActions: readonly Action[] = [
  routes.edit.onClick((request, ids) =>
    withDictionary(
      request,
      async ({ db, dictionary }) => {
        const entry = await findEntryById(db, dictionary, ids.entryId);
        if (!entry) return refuse(request, { kind: 'entryGone' });
        return request.respond.openForm(entryForm(request, routes.save.id(ids), request.t.dico.editTitle, entry));
      },
      ids.dictionaryId,
    ),
  ),
  routes.save.onSubmit(async (request, { dictionaryId, entryId }) => {
    const typed = entryTypedIn(request.interaction);
    const result = await editEntry(request.context, targetOf(request, dictionaryId), entryId, typed);
    return 'entry' in result ? request.respond.inPlace(savedView(request, result)) : refuse(request, result, typed);
  }),
];
