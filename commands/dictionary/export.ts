// /dico exporter. The file formats are in src/dictionary/files/write.ts.

import { maxPartBytes, MESSAGE_BYTES, sendParts, type LastMessage } from '../../src/core/discord/attachments.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { small } from '../../src/core/discord/markdown.ts';
import type { BulkContext, SlashRequest } from '../../src/core/discord/request.ts';
import { card, text } from '../../src/core/discord/view.ts';
import { foldForSearch } from '../../src/core/text.ts';
import { chaptersOf } from '../../src/dictionary/chapters.ts';
import { EXPORT_FORMATS, writeEntries } from '../../src/dictionary/files/write.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { entryPages } from '../../src/dictionary/store.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { backUpDictionary } from '../../src/study/transfer.ts';
import { completeOwn, ownListOption, withOwnNamed } from '../lists/picker.ts';
import { dicoTexts, transferTexts } from './texts.ts';
import { listName, nameLine } from './views.ts';

export const exportCommand: Subcommand = {
  definition: subcommand(
    ['exporter', 'Emporte ton dico dans un fichier'],
    ['export', 'Take your dictionary away in a file'],
  )
    .addStringOption((option) =>
      named(
        option,
        ['format', 'csv par défaut ; sauvegarde emporte aussi ta progression'],
        ['format', 'csv by default; backup takes your progress too'],
      ).addChoices(
        choice('csv', 'csv', 'csv'),
        choice('xlsx', 'xlsx', 'xlsx'),
        choice('anki', 'anki', 'anki'),
        choice('json', 'json', 'json'),
        choice('texte', 'texte', 'text'),
        choice('sauvegarde', 'sauvegarde', 'backup'),
      ),
    )
    .addStringOption(ownListOption),
  complete: completeOwn,
  run: (request) => withOwnNamed(request, (dictionary) => exportDictionary(request, dictionary)),
};

function exportDictionary(request: SlashRequest, dictionary: Dictionary): Promise<void> {
  const { respond, language, link } = request;
  if (dictionary.size === 0) {
    const hint = dicoTexts[language].addHint(link);
    return respond.refuse(nameLine(request, dictionary), transferTexts[language].nothingToExport, hint);
  }
  return request.inBulk(
    (context) => sendExport(request, context, dictionary),
    (sendLast) => sendLast(),
  );
}

const FORMATS = [...EXPORT_FORMATS, 'sauvegarde'] as const;

async function sendExport(request: SlashRequest, context: BulkContext, dictionary: Dictionary): Promise<LastMessage> {
  const { interaction, language, link } = request;
  const t = transferTexts[language];
  const format = FORMATS.find((each) => each === interaction.options.getString('format')) ?? 'csv';
  const partBytes = maxPartBytes(request, format === 'sauvegarde' ? MESSAGE_BYTES : FILE_BYTES_LIMIT);
  const notes = format !== 'sauvegarde' && (await hasNotes(context, dictionary));
  const chapters = (await chaptersOf(context.db, dictionary)).length > 0;
  const header = {
    key: t.keyColumn,
    value: t.valueColumn,
    note: notes ? t.noteColumn : undefined,
    chapter: chapters ? t.chapterColumn : undefined,
  };
  const files =
    format === 'sauvegarde'
      ? { extension: 'zip', parts: await backUpDictionary(context, dictionary, partBytes) }
      : writeEntries(entryPages(context.db, dictionary), format, {
          header,
          deck: listName(request, dictionary),
          partBytes,
        });
  const nameWords = foldForSearch(dictionary.name ?? '').match(/[a-z0-9]+/g) ?? ['dico'];
  const leftOut = (format === 'json' || format === 'texte') && (notes || chapters) && t.notExported(notes, chapters);
  return sendParts(request, context, { name: nameWords.join('-'), ...files }, (isSplit) => {
    const lines = [t.exported(dictionary.size), leftOut, isSplit && t.inParts, small(t.exportHints[format](link))];
    return card('good', text(nameLine(request, dictionary), ...lines));
  });
}

/** Looks page by page, since one query over the largest dictionary would stall the bot on SQLite. */
async function hasNotes({ db }: BulkContext, dictionary: Dictionary): Promise<boolean> {
  for await (const page of entryPages(db, dictionary)) if (page.some(({ note }) => note)) return true;
  return false;
}
