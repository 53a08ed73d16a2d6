import type { Attachment } from 'discord.js';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { byteLimitOf } from '../../src/dictionary/files/upload.ts';
import type { Imported } from '../../src/dictionary/import-service.ts';
import { previewOf } from '../../src/dictionary/uploads/upload-rules.ts';
import { recordRefusal, sweepUploads } from '../../src/dictionary/uploads/upload-service.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { download } from '../../src/discord/download.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import type { BulkContext, FormRequest, Request } from '../../src/discord/request.ts';
import { extended, text, withFiles, type View } from '../../src/discord/view.ts';
import type { Context } from '../../src/storage/context.ts';
import { newId } from '../../src/storage/ids.ts';
import type { Dependencies } from '../dependencies.ts';
import { unreadView } from '../files/report.ts';
import { withDictionary } from './access.ts';
import { changeInBulk } from './bulk.ts';
import { readUpload, storeReading, type ImportOrder } from './import-steps.ts';
import { importedView, notStoredView, unusableView, withImportButtons } from './import-views.ts';
import { misreadActions } from './misread.ts';
import { routes } from './routes.ts';

const PASTE_LIMIT = 4000;
/** Discord cuts a longer paste in silence, then trims what is left. */
const SURELY_WHOLE = PASTE_LIMIT - 10;

interface Report {
  readonly view: View;
  readonly result?: Imported;
  /** If the file was kept for « Mal lu ? ». */
  readonly uploadId?: string;
}

async function store(
  { uploads, log }: Dependencies,
  request: Request,
  context: Context,
  { order, bytes, read }: { order: ImportOrder; bytes: Buffer; read: Reading | ReadRefusal },
): Promise<Report> {
  const applicable = read.layout?.applicable ?? [];
  const upload = applicable.length > 0 ? { id: newId(), isKnown: false } : undefined;
  let report: Report;
  if (read.kind === 'read' && read.entries.length > 0) {
    const result = await storeReading(request, context, order, read, upload);
    if (result.kind !== 'imported') return { view: notStoredView(request, result) };
    report = { view: importedView(request, read, result), result };
  } else {
    if (upload) await recordRefusal(context, { id: upload.id, owner_id: request.memberId });
    report = { view: unusableView(request, read) };
  }
  if (!upload) return report;
  try {
    await uploads.keep(upload.id, bytes, {
      ...order,
      applicable,
      choices: [{}],
      applied: 0,
      preview: previewOf(read, {}),
    });
    // Pasted lines are too short to fill a disk before the next sweep.
    if (order.filename !== undefined) await sweepUploads(context, uploads);
    return { ...report, uploadId: upload.id };
  } catch (error) {
    log.warn({ error }, 'upload not kept');
    return report;
  }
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
    const read = await readUpload(dependencies.log, order, fetched.bytes, {});
    if (read.kind === 'read') context.setStep(t.bulk.steps.saving(read.backup?.count ?? read.entries.length));
    return store(dependencies, request, context, { order, bytes: fetched.bytes, read });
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
  const bytes = Buffer.from(isCut ? pasted.slice(0, pasted.lastIndexOf('\n') + 1) : pasted);
  const read = await readUpload(dependencies.log, order, bytes, {});
  const { view, uploadId, result } = await store(dependencies, request, context, { order, bytes, read });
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
