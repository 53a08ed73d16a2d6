import type { Attachment } from 'discord.js';
import type { Context, Reader } from '../../src/core/db/store.ts';
import {
  download,
  MESSAGE_BYTES,
  partBytesFor,
  sendParts,
  type ExportParts,
  type LastMessage,
} from '../../src/core/discord/attachments.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { small } from '../../src/core/discord/markdown.ts';
import type { BulkContext, FormRequest, Request, SlashRequest } from '../../src/core/discord/request.ts';
import { card, extended, form, text, typedIn, withFiles, type View } from '../../src/core/discord/view.ts';
import { bulkTexts } from '../../src/core/i18n/texts.ts';
import { fold } from '../../src/core/text.ts';
import { writeBackup } from '../../src/dictionary/files/backup.ts';
import { byteLimitOf } from '../../src/dictionary/files/read.ts';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { EXPORT_FORMATS, writeEntries } from '../../src/dictionary/files/write.ts';
import type { Imported, Receipt } from '../../src/dictionary/import.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { entryPages } from '../../src/dictionary/store.ts';
import { previewOf, type ImportSource } from '../../src/dictionary/uploads.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { studiedPages } from '../../src/study/transfer.ts';
import type { Dependencies } from '../feature.ts';
import { changeInBulk, withDictionary } from './access.ts';
import { unreadView } from './file-report.ts';
import { importedView, readSource, storeReading, unusableView, withImportButtons } from './import-report.ts';
import { misreadActions } from './misread.ts';
import { dicoTexts, transferTexts } from './texts.ts';
import { nameLine, refusalView, routes } from './views.ts';

const PASTE_LIMIT = 4000;
/** Discord cuts a longer paste in silence, then trims what is left. */
const SURELY_WHOLE = PASTE_LIMIT - 10;

type ImportOrder = Omit<ImportSource, 'bytes'>;

interface Report {
  readonly view: View;
  readonly result?: Imported;
  /** If the file was kept for « Mal lu ? ». */
  readonly uploadId?: string;
}

/** Imports what was read, and keeps the file if other options could read it differently. */
async function store(
  { uploads }: Dependencies,
  request: Request,
  context: Context,
  { source, read }: { source: ImportSource; read: Reading | ReadRefusal },
): Promise<Report> {
  function keep(receipt?: Receipt): string | undefined {
    const applicable = read.layout?.applicable ?? [];
    if (applicable.length === 0) return undefined;
    const applied = { choice: 0, preview: previewOf(read, {}), receipt };
    return uploads.keep(request.memberId, context.now, { ...source, applicable, choices: [{}], applied });
  }
  if (read.kind !== 'read' || read.entries.length === 0) return { view: unusableView(request, read), uploadId: keep() };
  const result = await storeReading(request, context, source, read);
  if (result.kind !== 'imported') return { view: refusalView(request, result) };
  return { view: importedView(request, read, result), result, uploadId: keep(result.receipt) };
}

function importFile(dependencies: Dependencies, request: Request, order: ImportOrder, file: Attachment): Promise<void> {
  const { respond, language } = request;
  const limit = byteLimitOf(file.name);
  if (file.size > limit) return respond.privately(unreadView(request, { kind: 'tooLarge' }));
  async function work(context: BulkContext): Promise<Report> {
    context.setStep(bulkTexts[language].steps.downloading);
    const fetched = await download(file, limit);
    if (fetched.kind !== 'downloaded') return { view: unreadView(request, fetched) };
    context.setStep(bulkTexts[language].steps.reading);
    const source = { ...order, bytes: fetched.bytes };
    const read = await readSource(dependencies.log, source);
    if (read.kind === 'read')
      context.setStep(bulkTexts[language].steps.saving(read.backup?.count ?? read.entries.length));
    return store(dependencies, request, context, { source, read });
  }
  return changeInBulk(request, work, ({ view, uploadId, result }) =>
    respond.privately(withImportButtons(request, view, uploadId, result)),
  );
}

/** Too small to be bulk work, and a queue that turned it away would lose it. */
async function importPaste(dependencies: Dependencies, request: FormRequest, order: ImportOrder): Promise<void> {
  const { interaction, context, respond, language } = request;
  const pasted = typedIn(interaction, 'lignes');
  const isCut = pasted.length > SURELY_WHOLE;
  const source = { ...order, bytes: Buffer.from(isCut ? pasted.slice(0, pasted.lastIndexOf('\n') + 1) : pasted) };
  const read = await readSource(dependencies.log, source);
  const { view, uploadId, result } = await store(dependencies, request, context, { source, read });
  // The form is gone, so lines that did not get in come back as a file.
  const isWhole = !isCut && result?.differing === 0 && read.kind === 'read' && read.skippedCount === 0;
  const files =
    isWhole || pasted.trim() === '' ? [] : [{ name: transferTexts[language].pastedName, bytes: Buffer.from(pasted) }];
  const told = withFiles(extended(view, isCut ? [text(transferTexts[language].pasteCut(PASTE_LIMIT))] : []), files);
  return respond.privately(withImportButtons(request, told, uploadId, result));
}

function askForLines({ respond, language }: Request, { dictionaryId, replace }: ImportOrder): Promise<void> {
  const { pasteTitle, pasteLabel: label, pasteHint } = transferTexts[language];
  const id = routes.paste.id({ dictionaryId, existing: replace ? 'replace' : 'keep' });
  const field = { id: 'lignes', label, hint: pasteHint(PASTE_LIMIT), maxLength: PASTE_LIMIT, multiline: true };
  return respond.openForm(form(id, pasteTitle, field));
}

export function importing(dependencies: Dependencies): Subcommand {
  return {
    definition: subcommand(
      ['importer', 'Importe des mots depuis un tableur, Quizlet, Anki ou une sauvegarde'],
      ['import', 'Import words from a spreadsheet, Quizlet, Anki or a backup'],
    )
      .addAttachmentOption((option) =>
        named(
          option,
          ['fichier', 'CSV, xlsx, texte, JSON, paquet Anki ou sauvegarde ; sans fichier, tu colles tes lignes'],
          ['file', 'CSV, xlsx, text, JSON, Anki package or backup; with no file, you paste your lines'],
        ),
      )
      .addBooleanOption((option) =>
        named(
          option,
          ['remplacer', 'Remplacer la valeur et la progression des clés déjà présentes'],
          ['replace', 'Replace the value and the progress of keys that you already have'],
        ),
      ),
    run: (request) =>
      withDictionary(request, ({ dictionary }) => {
        const { options } = request.interaction;
        const file = options.getAttachment('fichier');
        const order = { dictionaryId: dictionary.id, replace: options.getBoolean('remplacer') ?? false };
        if (!file) return askForLines(request, order);
        return importFile(dependencies, request, { ...order, filename: file.name }, file);
      }),
    actions: [
      routes.paste.onSubmit((request, { dictionaryId, existing }) =>
        importPaste(dependencies, request, { dictionaryId, replace: existing === 'replace' }),
      ),
      ...misreadActions(dependencies),
    ],
  };
}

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
  const { memberId, language } = request;
  if (format === 'sauvegarde') {
    const parts = writeBackup(studiedPages(db, memberId, dictionary), partBytesFor(request, MESSAGE_BYTES));
    return { extension: 'zip', parts };
  }
  const header = [transferTexts[language].keyColumn, transferTexts[language].valueColumn] as const;
  return writeEntries(entryPages(db, dictionary), format, {
    header,
    partBytes: partBytesFor(request, FILE_BYTES_LIMIT),
  });
}

function send(request: SlashRequest, context: BulkContext, dictionary: Dictionary): Promise<LastMessage> {
  const { interaction, language, link } = request;
  const transfer = transferTexts[language];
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
      const { respond, language, link } = request;
      if (dictionary.size === 0)
        return respond.refuse(
          nameLine(request, dictionary),
          transferTexts[language].nothingToExport,
          dicoTexts[language].addHint(link),
        );
      return request.inBulk(
        (context) => send(request, context, dictionary),
        (sendLast) => sendLast(),
      );
    }),
};
