import { findEntry, findEntryById } from '../../src/dictionary/entry-store.ts';
import { nearestEntries } from '../../src/dictionary/search.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { chosenIn } from '../../src/discord/form.ts';
import { button, card, row, text } from '../../src/discord/view.ts';
import { findSharedEntry, shareEntry } from '../../src/storage/snippets.ts';
import { reading } from './access.ts';
import { addEntry } from './add.ts';
import { editActions } from './edit.ts';
import { absentView, entryView } from './entry-views.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { entryLines, nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';

const pickAction = routes.pick.onClick((request, { dictionaryId }) =>
  reading(
    request,
    async ({ db, dictionary }) => {
      const entry = await findEntryById(db, dictionary, chosenIn(request.interaction));
      if (!entry) return refuse(request, { kind: 'entryGone' });
      return request.respond.privately(entryView(request, dictionary, entry));
    },
    dictionaryId,
  ),
);

const copyAction = routes.copy.onClick(async (request, { snippetId }) => {
  const entry = await findSharedEntry(request.context, snippetId);
  return entry ? addEntry(request, entry) : request.respond.refuse(request.t.dico.shareGone);
});

export const view: Subcommand = {
  definition: subcommand(['voir', "Affiche la valeur d'une clé"], ['view', "Show a key's value"])
    .addStringOption(keyOption)
    .addBooleanOption((option) =>
      named(option, ['public', 'La montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  complete: completeKeys,
  run: (request) =>
    reading(request, async ({ db, dictionary }) => {
      const { interaction, context, memberId, respond, t } = request;
      const key = keyIn(request);
      const entry = await findEntry(db, dictionary, key);
      if (!entry)
        return respond.privately(absentView(request, dictionary, key, await nearestEntries(db, dictionary, key)));
      if (!interaction.options.getBoolean('public')) return respond.privately(entryView(request, dictionary, entry));
      const copyId = routes.copy.id({ snippetId: await shareEntry(context, memberId, entry) });
      await respond.publicly(
        card('plain', text(nameLine(dictionary), ...entryLines(entry)), row(button(t.dico.copy, copyId))),
      );
    }),
  actions: [pickAction, copyAction, ...editActions],
};
