// From a member's file to the answer: reads it, asks first if the dictionary is published, stores it and reports.
// A first import, its confirmation and « Mal lu ? » all end in `importReading`. import-report.ts has the wording.

import { confirmable, type Confirmable, type ConfirmAnswer } from '../../src/core/discord/confirm.ts';
import { bold, small } from '../../src/core/discord/markdown.ts';
import type { BulkContext, Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { button, row, text, withFiles, withParts, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { bulkTexts } from '../../src/core/i18n/texts.ts';
import type { Logger } from '../../src/core/log.ts';
import { findMissing, isSurelyWhole } from '../../src/dictionary/align.ts';
import { readEntriesFile, readEntriesText } from '../../src/dictionary/files/read.ts';
import type { Reading, ReadOptions, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import type { ChapterEffects } from '../../src/dictionary/import-chapters.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { addChoice, newUpload, previewOf, type ImportSource, type Upload } from '../../src/dictionary/uploads.ts';
import { progressImport } from '../../src/study/transfer.ts';
import type { Dependencies } from '../feature.ts';
import { changeInBulk, targetOf } from './access.ts';
import { firstNames, logReaderFailure } from './file-report.ts';
import {
  columnNames,
  detailLines,
  doubtLine,
  importedView,
  previewLines,
  unusableView,
  withImportButtons,
} from './import-report.ts';
import { alignTexts, misreadTexts, transferTexts } from './texts.ts';
import { dicoRefusalView, listName } from './views.ts';

export const PASTE_LIMIT = 4000;
/** Discord silently cuts a longer paste and then trims it, so a paste near the limit may have been cut. */
const UNCUT_PASTE_LENGTH = PASTE_LIMIT - 10;

/** Names a kept file, and the index in its `choices` of the options to read it with. */
export const READING_IDS = { uploadId: ID, choice: NUMBER };
export type ReadingIds = { readonly uploadId: string; readonly choice: number };

/** align.ts handles it. */
export const alignRoute = route('dico-align', READING_IDS);

/** Bulk work returns a function that sends its answer, so that the queue does not wait for Discord. */
export type SendAnswer = () => Promise<void>;

interface UploadReading {
  readonly upload: Upload;
  readonly options: ReadOptions;
  readonly read: Reading | ReadRefusal;
}

// Reading

async function readSource(log: Logger, source: ImportSource, chosen: ReadOptions): Promise<Reading | ReadRefusal> {
  const { filename, bytes, chapter } = source;
  // With one chapter for the whole file, its own chapters go in the notes.
  const options = chapter ? { ...chosen, chapterColumn: null } : chosen;
  if (filename === undefined) {
    const pasted = bytes.toString();
    return readEntriesText(isCutPaste(source) ? pasted.slice(0, pasted.lastIndexOf('\n') + 1) : pasted, options);
  }
  const read = await readEntriesFile(filename, bytes, options);
  if (read.kind === 'refused') logReaderFailure(log, read, bytes.length);
  return read;
}

function isCutPaste({ filename, bytes }: ImportSource): boolean {
  return filename === undefined && bytes.toString().length > UNCUT_PASTE_LENGTH;
}

/** Reads the kept file with one of its choices, and maybe a change to that. Undefined if it is no longer kept. */
export async function readAgain(
  { uploads, log }: Dependencies,
  { memberId, language }: Request,
  context: BulkContext,
  { uploadId, choice }: ReadingIds,
  change: ReadOptions = {},
): Promise<UploadReading | undefined> {
  const upload = uploads.find(memberId, context.now);
  const shown = upload?.choices[choice];
  if (upload?.id !== uploadId || !shown) return undefined;
  context.setStep(bulkTexts[language].steps.reading);
  // Columns that were picked mean nothing once the lines are cut another way.
  const {
    keyColumn: _key,
    valueColumns: _values,
    noteColumns: _notes,
    chapterColumn: _chapter,
    ...withoutColumns
  } = shown;
  const options = {
    ...('separator' in change || 'twoLines' in change || 'sheet' in change ? withoutColumns : shown),
    ...change,
  };
  return { upload, options, read: await readSource(log, upload, options) };
}

export function refuseExpiredUpload({ respond, language, link }: Request): Promise<void> {
  return respond.refuse(misreadTexts[language].gone(link));
}

// Importing

/** Imports a file or pasted lines, and keeps them if the answer has a button that needs them. */
export async function importFirst(
  dependencies: Dependencies,
  request: Request,
  context: BulkContext,
  source: ImportSource,
): Promise<SendAnswer> {
  context.setStep(bulkTexts[request.language].steps.reading);
  const read = await readSource(dependencies.log, source, {});
  const upload = newUpload(source, read, context.now);
  const { send, needsUpload } = await importReading(dependencies, request, context, { upload, options: {}, read });
  if (needsUpload) dependencies.uploads.keep(request.memberId, upload);
  return send;
}

/** Imports the kept file, in place of its last reading if there was one. */
export function importAgain(
  dependencies: Dependencies,
  request: Request,
  ids: ReadingIds,
  answer?: ConfirmAnswer<UnconfirmedImport>,
): Promise<void> {
  async function work(context: BulkContext): Promise<SendAnswer> {
    const again = await readAgain(dependencies, request, context, ids);
    if (!again) return () => refuseExpiredUpload(request);
    return (await importReading(dependencies, request, context, again, answer)).send;
  }
  return changeInBulk(request, work, (send) => send());
}

async function importReading(
  dependencies: Dependencies,
  request: Request,
  context: BulkContext,
  { upload, options, read }: UploadReading,
  answer?: ConfirmAnswer<UnconfirmedImport>,
): Promise<{ send: SendAnswer; needsUpload: boolean }> {
  const { respond, memberId, language } = request;
  const canBeReread = upload.applicable.length > 0;
  const ids = { uploadId: upload.id, choice: addChoice(upload, options) };
  const uploadId = canBeReread ? upload.id : undefined;
  if (read.kind !== 'read' || read.entries.length === 0) {
    const view = withImportButtons(request, withPaste(request, upload, unusableView(request, read)), uploadId);
    return { send: () => respond.privately(view), needsUpload: canBeReread };
  }

  const { entries, backup } = read;
  const { dictionaryId, replace } = upload;
  context.setStep(bulkTexts[language].steps.saving(backup?.count ?? entries.length));
  const result = await importEntries(context, targetOf(request, dictionaryId), backup ?? entries, replace, {
    progress: await progressImport(context, memberId, backup),
    previous: upload.applied.receipt,
    chapter: upload.chapter,
    hidesNew: answer?.isAlternative,
    confirm(dictionary, chapters): UnconfirmedImport | undefined {
      const pending = { kind: 'unconfirmed', dictionary, chapters, read, upload } as const;
      return answer?.isConfirmed(pending) ? undefined : pending;
    },
  });
  if (result.kind === 'unconfirmed') {
    const send: SendAnswer = () =>
      answer?.askAgain(result) ?? confirmImport(dependencies).askInPlace(request, ids, result);
    return { send, needsUpload: true };
  }
  if (result.kind !== 'imported')
    return {
      send: () => respond.privately(withPaste(request, upload, dicoRefusalView(request, result))),
      needsUpload: false,
    };

  upload.applied = { choice: ids.choice, preview: previewOf(read, options), receipt: result.receipt };
  const isWhole = result.differing === 0 && read.skippedCount === 0;
  const report = withPaste(request, upload, importedView(request, read, result, upload.chapter), isWhole);
  const isMaster = replace && isSurelyWhole(read) && !isCutPaste(upload) && result.spared.size === 0;
  const missing = isMaster
    ? await findMissing(context.db, result.dictionary, { entries, chapter: upload.chapter })
    : [];
  const t = alignTexts[language];
  const offer =
    missing.length > 0 ? [text(t.offer(missing.length)), row(button(t.button, alignRoute.id(ids), 'primary'))] : [];
  return {
    send: () => respond.inPlace(withImportButtons(request, withParts(report, offer), uploadId, result)),
    needsUpload: canBeReread || missing.length > 0,
  };
}

/** The form cannot be reopened, so pasted lines are sent back as a file unless they were all imported. */
function withPaste({ language }: I18n, source: ImportSource, view: View, isWhole = false): View {
  const { filename, bytes } = source;
  if (filename !== undefined) return view;
  const t = transferTexts[language];
  const pasted = bytes.toString();
  const isCut = isCutPaste(source);
  const files = (isWhole && !isCut) || pasted.trim() === '' ? [] : [{ name: t.pastedName, bytes }];
  return withFiles(withParts(view, isCut ? [text(t.pasteCut(PASTE_LIMIT))] : []), files);
}

// The question before an import into a published dictionary

/** What the import would show to a whole server. */
interface UnconfirmedImport {
  readonly kind: 'unconfirmed';
  readonly dictionary: Dictionary & { readonly followers: number };
  readonly chapters: ChapterEffects;
  readonly read: Reading;
  readonly upload: Upload;
}

const confirmRoute = route('dico-import-published', READING_IDS);

export function confirmImport(dependencies: Dependencies): Confirmable<ReadingIds, UnconfirmedImport> {
  return confirmable({
    route: confirmRoute,
    question(request, { dictionary, chapters, read, upload }: UnconfirmedImport) {
      const { fresh, hidden, revealed, concealed } = chapters;
      const t = transferTexts[request.language];
      const size = read.backup?.count ?? read.entries.length;
      const question = t.confirmPublished(bold(listName(request, dictionary)), dictionary.followers, size);
      const preview = [doubtLine(request, read), ...previewLines(request, read.entries)];
      // The longest note is the likeliest to have a line from every column.
      const noted = read.entries.reduce((best, entry) =>
        (entry.note?.length ?? 0) > (best.note?.length ?? 0) ? entry : best,
      );
      const columns = columnNames(request, read.summary?.inNote ?? []);
      const hint = upload.applied.receipt
        ? t.replacesReading
        : fresh.length === 0 && small(t.importElsewhere(request.link));
      // Whoever says no must not have to type their lines again.
      const files = upload.filename === undefined ? [{ name: t.pastedName, bytes: upload.bytes }] : [];
      return {
        lines: [
          question,
          hidden.length > 0 && t.staysHidden(hidden.length, firstNames(hidden)),
          revealed > 0 && t.revealed(revealed),
          concealed > 0 && t.concealed(concealed),
          upload.replace && t.willReplace,
          ...preview,
          ...(noted.note ? [t.notesToo(columns), ...detailLines(noted)] : []),
          hint,
          fresh.length > 0 && t.newChapters(fresh.length, firstNames(fresh)),
        ],
        alternative: fresh.length > 0 && t.hideNew(fresh.length),
        files,
      };
    },
    run: (request, ids, answer) => importAgain(dependencies, request, ids, answer),
  });
}
