import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { removeEntry } from '../../src/dictionary/entry-service.ts';
import { nearestEntries } from '../../src/dictionary/search-service.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { marksOf } from '../../src/discord/marks.ts';
import { textOf } from '../../src/discord/message-text.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import { targetOf } from './access.ts';
import { absentView, changedEntryView, digestOfEntry, removedView } from './entry-views.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { entryLines } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

/** A button of release 0.1.0 bears no digest, but its message ends with the entry. */
function showed({ interaction }: ClickRequest, entry: Entry): boolean {
  const { shown } = marksOf(interaction);
  if (shown !== undefined) return shown === digestOfEntry(entry);
  return `\n${textOf(interaction.message)}`.endsWith(`\n${entryLines(entry).join('\n')}`);
}

const removeAction = routes.remove.onClick(async (request, { dictionaryId, entryId }) => {
  const { interaction, context, respond } = request;
  const which = { id: entryId, isAsShown: (entry: Entry) => showed(request, entry) };
  const removal = await removeEntry(context, targetOf(request, dictionaryId), which);
  const wasRaised = marksOf(interaction).isRaised === true;
  if (removal.kind === 'spared') return respond.inPlace(changedEntryView(request, removal, wasRaised));
  if (removal.kind !== 'removed') return refuse(request, removal.kind === 'absent' ? { kind: 'entryGone' } : removal);
  return respond.inPlace(removedView(request, removal.dictionary, removal.entry, !wasRaised));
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
      return request.respond.privately(removedView(request, removal.dictionary, removal.entry, false));
    const nearest = await nearestEntries(request.context.db, removal.dictionary, key);
    return request.respond.privately(absentView(request, removal.dictionary, key, nearest));
  },
  actions: [removeAction],
};
