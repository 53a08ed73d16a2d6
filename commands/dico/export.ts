import { entriesFrom } from '../../src/dictionary/entry-store.ts';
import { EXPORT_FORMATS, writeEntries } from '../../src/dictionary/files/write.ts';
import type { Dictionary } from '../../src/dictionary/shelf.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { small } from '../../src/discord/markdown.ts';
import { canAttachFiles } from '../../src/discord/people.ts';
import { card, text } from '../../src/discord/view.ts';
import { fold } from '../../src/text/normalise.ts';
import { partBytesFor, sendParts } from '../files/sending.ts';
import { reading } from './access.ts';
import { nameLine } from './lines.ts';

function fileNameOf({ name }: Dictionary): string {
  return (
    fold(name ?? '')
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'dico'
  );
}

export const exporting: Subcommand = {
  definition: subcommand(
    ['exporter', 'Emporte ton dico dans un fichier'],
    ['export', 'Take your dictionary away in a file'],
  ).addStringOption((option) =>
    named(option, ['format', 'csv par défaut'], ['format', 'csv by default']).addChoices(
      choice('csv', 'csv', 'csv'),
      choice('anki', 'anki', 'anki'),
      choice('json', 'json', 'json'),
      choice('texte', 'texte', 'text'),
    ),
  ),
  run: (request) =>
    reading(request, async ({ db, dictionary }) => {
      const { interaction, respond, t, link } = request;
      const { transfer } = t;
      if (!canAttachFiles(interaction)) return respond.refuse(t.common.cannotAttach);
      await respond.defer();
      const format = EXPORT_FORMATS.find((each) => each === interaction.options.getString('format')) ?? 'csv';
      const entries = await entriesFrom(db, dictionary);
      if (entries.length === 0)
        return respond.refuse(nameLine(dictionary), transfer.nothingToExport, t.dico.addHint(link));
      const header = [transfer.keyColumn, transfer.valueColumn] as const;
      const { extension, parts } = writeEntries(entries, format, { header, partBytes: partBytesFor(request) });
      const said = text(
        nameLine(dictionary),
        transfer.exported(entries.length),
        parts.length > 1 && transfer.inParts(parts.length),
        small(transfer.exportHints[format](link)),
      );
      return sendParts(request, card('good', said), fileNameOf(dictionary), extension, parts);
    }),
};
