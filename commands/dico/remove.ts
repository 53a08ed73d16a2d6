import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { removeEntry } from '../../src/dictionary/entry-service.ts';
import { nearestEntries } from '../../src/dictionary/search-service.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { targetOf } from './access.ts';
import { absentView, changedEntryView, digestOfEntry, removedView } from './entry-views.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

const removeAction = routes.remove.onClick(async (request, { dictionaryId, entryId, shown }) => {
  const { context, respond } = request;
  const which = { id: entryId, isAsShown: (entry: Entry) => digestOfEntry(entry) === shown };
  const removal = await removeEntry(context, targetOf(request, dictionaryId), which);
  if (removal.kind === 'spared') return respond.inPlace(changedEntryView(request, removal));
  if (removal.kind !== 'removed') return refuse(request, removal.kind === 'absent' ? { kind: 'entryGone' } : removal);
  return respond.inPlace(removedView(request, removal.dictionary, removal.entry));
});

export const remove: Subcommand = {
  definition: subcommand(
    ['supprimer', 'Supprime une clé et libère sa case'],
    ['delete', 'Delete a key and free its slot'],
  ).addStringOption(keyOption),
  complete: completeKeys,
  async run(request) {
    const key = keyIn(request);
    const removal = await removeEntry(request.context, targetOf(request), { key });
    if (removal.kind === 'noDictionary') return refuse(request, removal);
    if (removal.kind === 'removed')
      return request.respond.privately(removedView(request, removal.dictionary, removal.entry));
    const nearest = await nearestEntries(request.context.db, removal.dictionary, key);
    return request.respond.privately(absentView(request, removal.dictionary, key, nearest));
  },
  actions: [removeAction],
};
