import { nearestEntries } from '../../src/dictionary/search.ts';
import { removeEntry, type Removal } from '../../src/dictionary/writing.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, row, text } from '../../src/discord/view.ts';
import { targetOf } from './access.ts';
import { absentView, undoButton } from './entry-views.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { keyText, nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

function report(request: Request, removal: Removal): Promise<void> {
  if (removal.kind !== 'removed') return refuse(request, removal.kind === 'absent' ? { kind: 'entryGone' } : removal);
  const { dictionary, entry } = removal;
  const said = text(nameLine(dictionary), request.t.dico.removed(keyText(entry.key)));
  return request.respond.inPlace(card('good', said, row(undoButton(request, dictionary))));
}

export const remove: Subcommand = {
  definition: subcommand(
    ['supprimer', 'Supprime une clé et libère sa case'],
    ['delete', 'Delete a key and free its slot'],
  ).addStringOption(keyOption),
  complete: completeKeys,
  async run(request) {
    const key = keyIn(request);
    const removal = await removeEntry(request.context, targetOf(request), { key });
    if (removal.kind !== 'absent') return report(request, removal);
    const nearest = await nearestEntries(request.context.db, removal.dictionary, key);
    return request.respond.privately(absentView(request, removal.dictionary, key, nearest));
  },
  actions: [
    routes.remove.onClick(async (request, { dictionaryId, entryId }) =>
      report(request, await removeEntry(request.context, targetOf(request, dictionaryId), { id: entryId })),
    ),
  ],
};
