// /dico importer. importer.ts carries an import out, misread.ts corrects one, and align.ts removes what its file lacks.
// The file formats are in src/dictionary/files.

import type { Attachment } from 'discord.js';
import * as z from 'zod';
import { nextTurn } from '../../src/core/db/queries.ts';
import { LONGEST_DEADLINE_MS } from '../../src/core/db/store.ts';
import { download } from '../../src/core/discord/attachments.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import type { BulkContext, FormRequest, Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import { form, formFieldValue } from '../../src/core/discord/view.ts';
import { bulkTexts } from '../../src/core/i18n/texts.ts';
import { Lanes } from '../../src/core/lanes.ts';
import { clip } from '../../src/core/text.ts';
import { byteLimitOf, isShortText, refuseOversized } from '../../src/dictionary/files/read.ts';
import { CHAPTER_NAME_LIMIT, SHORT_TEXT_BYTES } from '../../src/dictionary/limits.ts';
import { tidyChapter } from '../../src/dictionary/rules.ts';
import type { ImportSource } from '../../src/dictionary/uploads.ts';
import type { Dependencies } from '../feature.ts';
import { completeOwn, ownListOption, ownNamedSoFar, withOwnNamed } from '../lists/picker.ts';
import { changeInBulk } from './access.ts';
import { alignActions } from './align.ts';
import { chapterChoices, chapterOption } from './chapters.ts';
import { unreadView } from './file-report.ts';
import { confirmImport, importFirst, PASTE_LIMIT, type SendAnswer } from './importer.ts';
import { misreadActions } from './misread.ts';
import { transferTexts } from './texts.ts';

const pasteRoute = route('dico-paste', { dictionaryId: ID, existing: z.enum(['keep', 'replace']) });

/** A short file is imported within the interaction's deadline, so its download must leave time for that. */
const SHORT_DOWNLOAD_MS = LONGEST_DEADLINE_MS / 2;

type Destination = Pick<ImportSource, 'dictionaryId' | 'replace' | 'chapter'>;

export function importCommand(dependencies: Dependencies): Subcommand {
  return {
    definition: subcommand(
      ['importer', 'Importe des mots depuis un tableur, Quizlet, Anki ou une sauvegarde'],
      ['import', 'Import words from a spreadsheet, Quizlet, Anki or a backup'],
    )
      .addAttachmentOption((option) =>
        named(
          option,
          ['fichier', 'CSV, classeur, texte, JSON, paquet Anki ou sauvegarde ; sans fichier, tu colles tes lignes'],
          ['file', 'CSV, workbook, text, JSON, Anki package or backup; with no file, you paste your lines'],
        ),
      )
      .addBooleanOption((option) =>
        named(
          option,
          ['remplacer', 'Remplacer la traduction, la note, le chapitre et la progression des mots déjà présents'],
          ['replace', 'Replace the translation, note, chapter and progress of words that you already have'],
        ),
      )
      .addStringOption(chapterOption('Ranger tout le fichier dans ce chapitre', 'Put the whole file in this chapter'))
      .addStringOption(ownListOption),
    complete: async (request) =>
      request.interaction.options.getFocused(true).name === 'dico'
        ? completeOwn(request)
        : chapterChoices(request, await ownNamedSoFar(request), { mayBeNew: true }),
    run: (request) =>
      withOwnNamed(request, ({ id }) => {
        const { options } = request.interaction;
        const file = options.getAttachment('fichier');
        const chapter = chapterIn(options.getString('chapitre') ?? '');
        const to = { dictionaryId: id, replace: options.getBoolean('remplacer') ?? false, chapter };
        return file ? importFile(dependencies, request, to, file) : askForLines(request, to);
      }),
    actions: [
      pasteRoute.onSubmit((request, { dictionaryId, existing }) =>
        importPaste(dependencies, request, { dictionaryId, replace: existing === 'replace' }),
      ),
      confirmImport(dependencies).action,
      ...misreadActions(dependencies),
      ...alignActions(dependencies),
    ],
  };
}

function chapterIn(typed: string): string | undefined {
  return clip(tidyChapter(typed), CHAPTER_NAME_LIMIT) || undefined;
}

async function importFile(
  dependencies: Dependencies,
  request: Request,
  to: Destination,
  file: Attachment,
): Promise<void> {
  const { respond, language } = request;
  const limit = byteLimitOf(file.name);
  if (file.size > limit) return respond.privately(unreadView(request, refuseOversized(file.name)));
  // A large file is fetched only in its turn, so that a whole class's files are not in memory at once.
  const smallFile = file.size <= SHORT_TEXT_BYTES ? await download(file, limit, SHORT_DOWNLOAD_MS) : undefined;
  if (smallFile && smallFile.kind !== 'downloaded') return respond.privately(unreadView(request, smallFile));
  if (smallFile && isShortText(smallFile.bytes))
    return importAtOnce(dependencies, request, { ...to, filename: file.name, bytes: smallFile.bytes });

  async function work(context: BulkContext): Promise<SendAnswer> {
    context.setStep(bulkTexts[language].steps.downloading);
    const fetched = smallFile ?? (await download(file, limit));
    if (fetched.kind !== 'downloaded') return () => respond.privately(unreadView(request, fetched));
    return importFirst(dependencies, request, context, { ...to, filename: file.name, bytes: fetched.bytes });
  }
  return changeInBulk(request, work, (send) => send());
}

function askForLines({ respond, language }: Request, { dictionaryId, replace, chapter }: Destination): Promise<void> {
  const { pasteTitle, pasteLabel: label, pasteHint, pasteChapter } = transferTexts[language];
  const id = pasteRoute.id({ dictionaryId, existing: replace ? 'replace' : 'keep' });
  const field = { id: 'lignes', label, hint: pasteHint(PASTE_LIMIT), maxLength: PASTE_LIMIT, multiline: true };
  // A form's id has no room for the chapter's name, so a field carries it.
  const chapterField = { id: 'chapitre', label: pasteChapter, maxLength: CHAPTER_NAME_LIMIT, value: chapter };
  return respond.openForm(form(id, pasteTitle, field, ...(chapter ? [chapterField] : [])));
}

function importPaste(dependencies: Dependencies, request: FormRequest, to: Destination): Promise<void> {
  const bytes = Buffer.from(formFieldValue(request.interaction, 'lignes'));
  const chapter = chapterIn(formFieldValue(request.interaction, 'chapitre'));
  return importAtOnce(dependencies, request, { ...to, chapter, bytes });
}

/** One at a time for each member, so that other members' commands get through between those of a burst. */
const shortImports = new Lanes();

/** A short text skips the queue for bulk work. It is quick, and a paste would be lost if the queue turned it away. */
async function importAtOnce(dependencies: Dependencies, request: Request, source: ImportSource): Promise<void> {
  const context = { ...request.context, setStep: () => {} };
  const send = await shortImports.add(request.memberId, async () => {
    await nextTurn();
    return importFirst(dependencies, request, context, source);
  });
  return send();
}
