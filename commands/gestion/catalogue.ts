import type { Attachment as Upload } from 'discord.js';
import { replaceCatalogue, resetCatalogue } from '../../src/character/catalogue-service.ts';
import { loadCatalogue } from '../../src/character/catalogue-store.ts';
import { writeCatalogue, type CatalogueFault } from '../../src/character/files/catalogue-file.ts';
import { readCatalogueFile } from '../../src/character/files/upload.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { download } from '../../src/discord/download.ts';
import { canAttachFiles } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, refusal, text, withFiles, type Attachment, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { FILE_BYTES_LIMIT } from '../../src/limits/spreadsheet.ts';
import type { Logger } from '../../src/runtime/log.ts';
import type { Context } from '../../src/storage/context.ts';
import { translated, untranslated } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { lineReport, logReaderFailure, noticeLines, unreadView } from '../files/report.ts';
import { decorationLines, faultText } from './item-notes.ts';

// The attached copy is the only way back to a replaced catalogue, so nothing is replaced where Discord might refuse it.

function catalogueFile({ t }: I18n, name: string, items: readonly Item[]): Attachment {
  const { columns } = t.managing;
  const header = [columns.name, columns.price, columns.weight, columns.effect] as const;
  return {
    name,
    bytes: writeCatalogue(
      items.map((item) => translated(t, item)),
      header,
    ),
  };
}

export function replacedView(i18n: I18n, before: readonly Item[], ...lines: string[]): View {
  const { previous, previousName } = i18n.t.managing;
  return withFiles(card('good', text(...lines), text(previous)), [catalogueFile(i18n, previousName, before)]);
}

export function faultyView(i18n: I18n, faults: readonly CatalogueFault[]): View {
  const worded = faults.map((fault) => ({ line: fault.line, wording: faultText(i18n.t, fault) }));
  const { lines, files } = lineReport(i18n, worded);
  return withFiles(refusal(i18n.t.managing.faulty, ...lines), files);
}

async function replaceWith(log: Logger, request: Request, context: Context, upload: Upload): Promise<View> {
  const { t } = request;
  const fetched = await download(upload, FILE_BYTES_LIMIT);
  const read = fetched.kind === 'downloaded' ? await readCatalogueFile(upload.name, fetched.bytes) : fetched;
  if (read.kind === 'faulty') return faultyView(request, read.faults);
  if (read.kind === 'refused') logReaderFailure(log, read, upload.size);
  if (read.kind !== 'read') return unreadView(request, read);
  const { before, after } = await replaceCatalogue(context, placeOf(request), untranslated(read.items));
  const notes = [...decorationLines(t, after), ...noticeLines(request, read.notices)];
  return replacedView(request, before, t.managing.replaced(after.length), ...notes);
}

export const catalogue = (log: Logger): Subcommand => ({
  definition: subcommand(
    ['catalogue', 'Exporte le catalogue de la boutique, ou le remplace'],
    ['catalogue', "Export the shop's catalogue, or replace it"],
  ).addAttachmentOption((option) =>
    named(
      option,
      ['fichier', 'Une ligne Nom;Prix;Poids;Effet par item'],
      ['file', 'One Name;Price;Weight;Effect line for each item'],
    ),
  ),
  async run(request) {
    const { interaction, context, respond, t, link } = request;
    const upload = interaction.options.getAttachment('fichier');
    if (upload) {
      if (!canAttachFiles(interaction)) return respond.refuse(t.common.cannotAttach);
      return request.inBulk(
        (bulk) => replaceWith(log, request, bulk, upload),
        (view) => respond.privately(view),
      );
    }
    const items = await loadCatalogue(context.db, placeOf(request));
    const file = catalogueFile(request, t.managing.catalogueName, items);
    await respond.deliverFiles(withFiles(card('plain', text(t.managing.catalogue(link, items.length))), [file]));
  },
});

export const restore: Subcommand = {
  definition: subcommand(
    ['reinitialiser', 'Rétablit le catalogue par défaut'],
    ['restore', 'Restore the default catalogue'],
  ),
  async run(request) {
    const { interaction, context, respond, t } = request;
    if (!canAttachFiles(interaction)) return respond.refuse(t.common.cannotAttach);
    const { before } = await resetCatalogue(context, placeOf(request));
    return respond.privately(replacedView(request, before, t.managing.restored));
  },
};
