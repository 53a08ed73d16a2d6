import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { entryPages } from '../../src/dictionary/entry-store.ts';
import { writeBackup } from '../../src/dictionary/files/backup/write.ts';
import { EXPORT_FORMATS, writeEntries } from '../../src/dictionary/files/write.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { small } from '../../src/discord/markdown.ts';
import type { BulkContext, SlashRequest } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { studiedPages } from '../../src/learning/backup-service.ts';
import type { Reader } from '../../src/storage/store.ts';
import { fold } from '../../src/text/normalise.ts';
import { MESSAGE_BYTES, partBytesFor, sendParts, type ExportParts, type LastMessage } from '../files/sending.ts';
import { withDictionary } from './access.ts';
import { nameLine } from './lines.ts';

const FORMATS = [...EXPORT_FORMATS, 'sauvegarde'] as const;

function fileNameOf({ name }: Dictionary): string {
  return (
    fold(name ?? '')
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'dico'
  );
}

function write(
  request: SlashRequest,
  db: Reader,
  dictionary: Dictionary,
  format: (typeof FORMATS)[number],
): Omit<ExportParts, 'name'> {
  const { memberId, t } = request;
  if (format === 'sauvegarde') {
    const parts = writeBackup(studiedPages(db, memberId, dictionary), partBytesFor(request, MESSAGE_BYTES));
    return { extension: 'zip', parts };
  }
  const header = [t.transfer.keyColumn, t.transfer.valueColumn] as const;
  return writeEntries(entryPages(db, dictionary), format, { header, partBytes: partBytesFor(request) });
}

function send(request: SlashRequest, context: BulkContext, dictionary: Dictionary): Promise<LastMessage> {
  const { interaction, t, link } = request;
  const { transfer } = t;
  const format = FORMATS.find((each) => each === interaction.options.getString('format')) ?? 'csv';
  const files = { name: fileNameOf(dictionary), ...write(request, context.db, dictionary, format) };
  return sendParts(request, context, files, (isSplit) =>
    card(
      'good',
      text(
        nameLine(request, dictionary),
        transfer.exported(dictionary.size),
        isSplit && transfer.inParts,
        small(transfer.exportHints[format](link)),
      ),
    ),
  );
}

export const exporting: Subcommand = {
  definition: subcommand(
    ['exporter', 'Emporte ton dico dans un fichier'],
    ['export', 'Take your dictionary away in a file'],
  ).addStringOption((option) =>
    named(
      option,
      ['format', 'csv par défaut ; sauvegarde emporte aussi ta progression'],
      ['format', 'csv by default; backup takes your progress too'],
    ).addChoices(
      choice('csv', 'csv', 'csv'),
      choice('anki', 'anki', 'anki'),
      choice('json', 'json', 'json'),
      choice('texte', 'texte', 'text'),
      choice('sauvegarde', 'sauvegarde', 'backup'),
    ),
  ),
  run: (request) =>
    withDictionary(request, ({ dictionary }) => {
      const { respond, t, link } = request;
      if (dictionary.size === 0)
        return respond.refuse(nameLine(request, dictionary), t.transfer.nothingToExport, t.dico.addHint(link));
      return request.inBulk(
        (context) => send(request, context, dictionary),
        (sendLast) => sendLast(),
      );
    }),
};
