import type { Attachment } from 'discord.js';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { byteLimitOf } from '../../src/dictionary/files/upload.ts';
import type { Imported, Receipt } from '../../src/dictionary/import-service.ts';
import { previewOf, type ImportSource } from '../../src/dictionary/uploads.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { download } from '../../src/discord/download.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import type { BulkContext, FormRequest, Request } from '../../src/discord/request.ts';
import { extended, text, withFiles, type View } from '../../src/discord/view.ts';
import type { Context } from '../../src/storage/context.ts';
import type { Dependencies } from '../dependencies.ts';
import { unreadView } from '../files/report.ts';
import { withDictionary } from './access.ts';
import { changeInBulk } from './bulk.ts';
import { readSource, storeReading } from './import-steps.ts';
import { importedView, unusableView, withImportButtons } from './import-views.ts';
import { misreadActions } from './misread.ts';
import { refusalView } from './refusals.ts';
import { routes } from './routes.ts';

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
  const { respond, t } = request;
  const limit = byteLimitOf(file.name);
  if (file.size > limit) return respond.privately(unreadView(request, { kind: 'tooLarge' }));
  async function work(context: BulkContext): Promise<Report> {
    context.setStep(t.bulk.steps.downloading);
    const fetched = await download(file, limit);
    if (fetched.kind !== 'downloaded') return { view: unreadView(request, fetched) };
    context.setStep(t.bulk.steps.reading);
    const source = { ...order, bytes: fetched.bytes };
    const read = await readSource(dependencies.log, source);
    if (read.kind === 'read') context.setStep(t.bulk.steps.saving(read.backup?.count ?? read.entries.length));
    return store(dependencies, request, context, { source, read });
  }
  return changeInBulk(request, work, ({ view, uploadId, result }) =>
    respond.privately(withImportButtons(request, view, uploadId, result)),
  );
}

/** Too small to be bulk work, and a queue that turned it away would lose it. */
async function importPaste(dependencies: Dependencies, request: FormRequest, order: ImportOrder): Promise<void> {
  const { interaction, context, respond, t } = request;
  const pasted = typedIn(interaction, 'lignes');
  const isCut = pasted.length > SURELY_WHOLE;
  const source = { ...order, bytes: Buffer.from(isCut ? pasted.slice(0, pasted.lastIndexOf('\n') + 1) : pasted) };
  const read = await readSource(dependencies.log, source);
  const { view, uploadId, result } = await store(dependencies, request, context, { source, read });
  // The form is gone, so lines that did not get in come back as a file.
  const isWhole = !isCut && result?.differing === 0 && read.kind === 'read' && read.skippedCount === 0;
  const files = isWhole || pasted.trim() === '' ? [] : [{ name: t.transfer.pastedName, bytes: Buffer.from(pasted) }];
  const told = withFiles(extended(view, isCut ? [text(t.transfer.pasteCut(PASTE_LIMIT))] : []), files);
  return respond.privately(withImportButtons(request, told, uploadId, result));
}

function askForLines({ respond, t }: Request, { dictionaryId, replace }: ImportOrder): Promise<void> {
  const { pasteTitle, pasteLabel: label, pasteHint } = t.transfer;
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
