import type { Attachment as Upload } from 'discord.js';
import { readEntriesFile, readEntriesText } from '../../src/dictionary/files/read.ts';
import type { Reading } from '../../src/dictionary/files/reading.ts';
import { importEntries } from '../../src/dictionary/importing.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { download } from '../../src/discord/download.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { canAttachFiles } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { extended, text, withFiles, type View } from '../../src/discord/view.ts';
import { FILE_BYTES_LIMIT } from '../../src/spreadsheet/outcomes.ts';
import { unreadView, type Unread } from '../files/report.ts';
import { reading, targetOf } from './access.ts';
import { importedView, unusableView } from './import-views.ts';
import { refusalView } from './refusals.ts';
import { routes } from './routes.ts';

const PASTE_LIMIT = 4000;
/** Discord cuts a longer paste in silence, then trims what is left. */
const SURELY_WHOLE = PASTE_LIMIT - 10;

interface Report {
  readonly view: View;
  /** Whether every line is now in the dictionary. */
  readonly whole: boolean;
}

async function apply(
  request: Request,
  dictionaryId: string,
  read: Reading | Unread,
  replace: boolean,
): Promise<Report> {
  if (read.kind !== 'read') return { view: unreadView(request, read), whole: false };
  if (read.entries.length === 0) return { view: unusableView(request, read), whole: false };
  const result = await importEntries(request.context, targetOf(request, dictionaryId), read.entries, replace);
  if (result.kind !== 'imported') return { view: refusalView(request, result), whole: false };
  return { view: importedView(request, read, result), whole: read.skippedCount === 0 && result.differing === 0 };
}

async function importFile(request: Request, dictionaryId: string, upload: Upload, replace: boolean): Promise<void> {
  await request.respond.defer();
  const fetched = await download(upload, FILE_BYTES_LIMIT);
  const read = fetched.kind === 'downloaded' ? await readEntriesFile(upload.name, fetched.bytes) : fetched;
  const { view } = await apply(request, dictionaryId, read, replace);
  return request.respond.privately(view);
}

const pasteAction = routes.paste.onSubmit(async (request, { dictionaryId, existing }) => {
  const { interaction, respond, t } = request;
  const pasted = typedIn(interaction, 'lignes');
  const isCut = pasted.length > SURELY_WHOLE;
  const read = readEntriesText(isCut ? pasted.slice(0, pasted.lastIndexOf('\n') + 1) : pasted);
  const report = await apply(request, dictionaryId, read, existing === 'replace');
  const view = isCut ? extended(report.view, [text(t.transfer.pasteCut(PASTE_LIMIT))]) : report.view;
  // The form is gone, so lines that did not get in come back as a file.
  const givesBack = (isCut || !report.whole) && pasted.trim() !== '' && canAttachFiles(interaction);
  return respond.privately(
    givesBack ? withFiles(view, [{ name: t.transfer.pastedName, bytes: Buffer.from(pasted) }]) : view,
  );
});

export const importing: Subcommand = {
  definition: subcommand(
    ['importer', 'Importe des mots depuis un tableur, Quizlet ou Anki'],
    ['import', 'Import words from a spreadsheet, Quizlet or Anki'],
  )
    .addAttachmentOption((option) =>
      named(
        option,
        ['fichier', 'CSV, xlsx, texte ou JSON ; sans fichier, tu colles tes lignes'],
        ['file', 'CSV, xlsx, text or JSON; with no file, you paste your lines'],
      ),
    )
    .addBooleanOption((option) =>
      named(
        option,
        ['remplacer', 'Remplacer la valeur des clés déjà présentes'],
        ['replace', 'Replace the value of keys that you already have'],
      ),
    ),
  run: (request) =>
    reading(request, ({ dictionary }) => {
      const { interaction, respond, t } = request;
      const upload = interaction.options.getAttachment('fichier');
      const replace = interaction.options.getBoolean('remplacer') ?? false;
      if (upload) return importFile(request, dictionary.id, upload, replace);
      const { pasteTitle, pasteLabel, pasteHint } = t.transfer;
      const id = routes.paste.id({ dictionaryId: dictionary.id, existing: replace ? 'replace' : 'keep' });
      return respond.openForm(
        form(id, pasteTitle, {
          id: 'lignes',
          label: pasteLabel,
          hint: pasteHint(PASTE_LIMIT),
          maxLength: PASTE_LIMIT,
          multiline: true,
        }),
      );
    }),
  actions: [pasteAction],
};
