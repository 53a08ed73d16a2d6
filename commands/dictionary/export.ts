// /dico exporter. The file formats are in src/dictionary/files/write.ts.

import { maxPartBytes, MESSAGE_BYTES, sendParts, type LastMessage } from '../../src/core/discord/attachments.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { small } from '../../src/core/discord/markdown.ts';
import type { BulkContext, SlashRequest } from '../../src/core/discord/request.ts';
import { card, text } from '../../src/core/discord/view.ts';
import { foldForSearch } from '../../src/core/text.ts';
import { EXPORT_FORMATS, writeEntries } from '../../src/dictionary/files/write.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { entryPages } from '../../src/dictionary/store.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { backUpDictionary } from '../../src/study/transfer.ts';
import { currentDictionary } from './access.ts';
import { dicoTexts, transferTexts } from './texts.ts';
import { nameLine } from './views.ts';

export const exportCommand: Subcommand = {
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
  async run(request) {
    const { respond, language, link } = request;
    const dictionary = await currentDictionary(request);
    if (dictionary.size === 0) {
      const hint = dicoTexts[language].addHint(link);
      return respond.refuse(nameLine(request, dictionary), transferTexts[language].nothingToExport, hint);
    }
    return request.inBulk(
      (context) => sendExport(request, context, dictionary),
      (sendLast) => sendLast(),
    );
  },
};

const FORMATS = [...EXPORT_FORMATS, 'sauvegarde'] as const;

async function sendExport(request: SlashRequest, context: BulkContext, dictionary: Dictionary): Promise<LastMessage> {
  const { interaction, language, link } = request;
  const t = transferTexts[language];
  const format = FORMATS.find((each) => each === interaction.options.getString('format')) ?? 'csv';
  const partBytes = maxPartBytes(request, format === 'sauvegarde' ? MESSAGE_BYTES : FILE_BYTES_LIMIT);
  const files =
    format === 'sauvegarde'
      ? { extension: 'zip', parts: await backUpDictionary(context, dictionary, partBytes) }
      : writeEntries(entryPages(context.db, dictionary), format, { header: [t.keyColumn, t.valueColumn], partBytes });
  const nameWords = foldForSearch(dictionary.name ?? '').match(/[a-z0-9]+/g) ?? ['dico'];
  return sendParts(request, context, { name: nameWords.join('-'), ...files }, (isSplit) => {
    const lines = [t.exported(dictionary.size), isSplit && t.inParts, small(t.exportHints[format](link))];
    return card('good', text(nameLine(request, dictionary), ...lines));
  });
}
