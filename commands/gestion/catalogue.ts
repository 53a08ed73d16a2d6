import type { Attachment as Upload } from 'discord.js';
import { readCatalogue, writeCatalogue } from '../../src/character/catalogue-file.ts';
import { replaceCatalogue, resetCatalogue } from '../../src/character/catalogue.ts';
import type { Item } from '../../src/character/items.ts';
import { loadRealm } from '../../src/character/realm.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { download } from '../../src/discord/download.ts';
import { canAttachFiles } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, refusal, text, withFiles, type Attachment, type View } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { FILE_BYTES_LIMIT } from '../../src/spreadsheet/outcomes.ts';
import { translated } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { lineReport, noticeLines, unreadView } from '../files/report.ts';
import { decorationLines, faultText } from './item-notes.ts';

// The attached copy is the only way back to a replaced catalogue, so nothing is replaced where it cannot be sent.

function catalogueFile({ t }: Voice, name: string, items: readonly Item[]): Attachment {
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

function replacedView(voice: Voice, before: readonly Item[], ...lines: string[]): View {
  const { previous, previousName } = voice.t.managing;
  return withFiles(card('good', text(...lines), text(previous)), [catalogueFile(voice, previousName, before)]);
}

async function replaceWith(request: Request, upload: Upload): Promise<View> {
  const { context, t } = request;
  const fetched = await download(upload, FILE_BYTES_LIMIT);
  const read = fetched.kind === 'downloaded' ? await readCatalogue(upload.name, fetched.bytes) : fetched;
  if (read.kind === 'faulty') {
    const { lines, files } = lineReport(
      request,
      read.faults.map((fault) => ({ line: fault.line, wording: faultText(t, fault) })),
    );
    return withFiles(refusal(t.managing.faulty, ...lines), files);
  }
  if (read.kind !== 'read') return unreadView(request, read);
  const { before, after } = await replaceCatalogue(context, placeOf(request), read.items);
  const notes = [...decorationLines(t, after), ...noticeLines(request, read.notices)];
  return replacedView(request, before, t.managing.replaced(after.length), ...notes);
}

export const catalogue: Subcommand = {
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
    if (!canAttachFiles(interaction)) return respond.refuse(t.common.cannotAttach);
    const upload = interaction.options.getAttachment('fichier');
    if (upload) {
      await respond.defer();
      return respond.privately(await replaceWith(request, upload));
    }
    const { catalogue: items } = await loadRealm(context.db, placeOf(request));
    const file = catalogueFile(request, t.managing.catalogueName, items);
    return respond.privately(withFiles(card('plain', text(t.managing.catalogue(link, items.length))), [file]));
  },
};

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
