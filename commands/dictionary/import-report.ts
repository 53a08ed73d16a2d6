import { z } from 'zod';
import type { Context } from '../../src/core/db/store.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  extended,
  refusal,
  row,
  text,
  withFiles,
  type Button,
  type Maybe,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Logger } from '../../src/core/log.ts';
import { readEntriesFile, readEntriesText } from '../../src/dictionary/files/read.ts';
import type { Reading, ReadOptions, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { importEntries, type Imported, type Importing, type Receipt } from '../../src/dictionary/import.ts';
import { capacityOf, type Entry } from '../../src/dictionary/rules.ts';
import type { ImportSource } from '../../src/dictionary/uploads.ts';
import { ENCODINGS } from '../../src/files/grid.ts';
import { progressImport } from '../../src/study/transfer.ts';
import { targetOf } from './access.ts';
import { lineReport, logReaderFailure, noticeLines, unreadView, type LineReport } from './file-report.ts';
import { misreadTexts, transferTexts } from './texts.ts';
import { listingLines, nameLine, undoButton } from './views.ts';

export const MENUS = ['keyColumn', 'valueColumn', 'separator', 'encoding'] as const;
export const SWITCHES = ['header', 'twoLines', 'continuation', 'html'] as const;

/** The options that a control was drawn for, whatever another panel has tried since. */
const SHOWN = { uploadId: ID, choice: NUMBER };

export const misreadRoutes = {
  open: route('dico-misread', { uploadId: ID }),
  pick: route('dico-misread-pick', { ...SHOWN, option: z.enum(MENUS) }),
  turn: route('dico-misread-turn', { ...SHOWN, option: z.enum(SWITCHES), to: z.enum(['on', 'off']) }),
  type: route('dico-misread-type', SHOWN),
  apply: route('dico-misread-apply', SHOWN),
};

// What a first reading and « Mal lu ? » have in common.

export async function readSource(
  log: Logger,
  { filename, bytes }: ImportSource,
  options: ReadOptions = {},
): Promise<Reading | ReadRefusal> {
  if (filename === undefined) return readEntriesText(bytes.toString(), options);
  const read = await readEntriesFile(filename, bytes, options);
  if (read.kind === 'refused') logReaderFailure(log, read, bytes.length);
  return read;
}

export function storeReading(
  request: Request,
  context: Context,
  { dictionaryId, replace }: ImportSource,
  { entries, backup }: Reading,
  previous?: Receipt,
): Promise<Importing> {
  const options = { progress: progressImport(request.memberId), previous };
  return importEntries(context, targetOf(request, dictionaryId), backup ?? entries, replace, options);
}

const PREVIEWED = 3;
const PREVIEW_ROOM = 750;
const NAME_SHOWN = 30;

/** A full report leaves room for no more. */
function briefLine({ key, value }: Entry): string {
  return `**${escapeCut(key, 20)}** : ${escapeCut(value, 30)}`;
}

function skippedReport(i18n: I18n, { skipped, skippedCount }: Reading): LineReport {
  const faults = skipped.map(({ line, cause }) => ({ line, wording: transferTexts[i18n.language].causes[cause] }));
  return lineReport(i18n, faults, skippedCount);
}

/** How the file was read: its columns, its header, its encoding, and what was joined or left out. */
function readingLines(i18n: I18n, { layout, joined, notices, backup }: Reading): string[] {
  const transfer = transferTexts[i18n.language];
  if (backup) return [small(transfer.fromBackup)];
  const { keyColumn, valueColumn, header, twoLines, encoding = 'utf-8' } = layout.options;
  const column = (index = 0): string => {
    const name = layout.columns.find((each) => each.index === index)?.name;
    return transfer.column(index + 1, name && escapeCut(name, NAME_SHOWN));
  };
  const columns =
    twoLines && keyColumn === 0 ? transfer.twoLines : transfer.columns(column(keyColumn), column(valueColumn));
  return [
    small(layout.applicable.includes('header') && !header ? `${columns} ${transfer.noHeader}` : columns),
    ...noticeLines(i18n, notices),
    ...(joined > 0 ? [small(transfer.joined(joined))] : []),
    ...(encoding.startsWith('utf') ? [] : [small(transfer.encoding(ENCODINGS[encoding]))]),
  ];
}

export function doubtLine({ language }: I18n, { doubts: [doubt] }: Reading): Maybe<string> {
  const transfer = transferTexts[language];
  return doubt !== undefined && transfer.check(transfer.doubts[doubt.cause](doubt.line));
}

function outcomeLines({ language, link }: I18n, result: Imported): Maybe<string>[] {
  const transfer = transferTexts[language];
  const { dictionary, added, replaced, kept, differing, spared, hasGrown, cards } = result;
  return [
    transfer.imported(added, replaced, kept),
    spared.size > 0 && transfer.spared(spared.size),
    differing > 0 && transfer.differing(link, differing),
    hasGrown && transfer.grown(capacityOf(dictionary)),
    cards.scheduled + cards.suspended > 0 && transfer.progress(cards.scheduled, cards.suspended),
    cards.lasting > 0 && transfer.progressLasts,
    cards.kept > 0 && transfer.progressKept(link, cards.kept),
  ];
}

export function importedView(i18n: I18n, read: Reading, result: Imported): View {
  const transfer = transferTexts[i18n.language];
  const { lines, files } = skippedReport(i18n, read);
  const doubt = doubtLine(i18n, read);
  const first = read.entries.filter(({ identity }) => !result.spared.has(identity)).slice(0, PREVIEWED);
  const view = card(
    'good',
    typeof doubt === 'string' && text(doubt),
    text(nameLine(i18n, result.dictionary), ...outcomeLines(i18n, result)),
    result.replaced > 0 &&
      text(
        small(transfer.overwritten(result.replaced - result.overwritten.length)),
        ...result.overwritten.map(briefLine),
      ),
    text(
      first.length > 0 && small(transfer.preview),
      ...listingLines(first, PREVIEW_ROOM),
      ...readingLines(i18n, read),
    ),
    read.skippedCount > 0 && text(transfer.skipped(read.skippedCount), ...lines),
  );
  return withFiles(view, files);
}

/** For a file that gave no entry. */
export function unusableView(i18n: I18n, read: Reading | ReadRefusal): View {
  if (read.kind === 'refused') return unreadView(i18n, read);
  const { lines, files } = skippedReport(i18n, read);
  return withFiles(refusal(transferTexts[i18n.language].nothingUsable, ...lines, ...readingLines(i18n, read)), files);
}

/** They come last, under any file: that is where the panel, which they open or replace, has no control. */
export function withImportButtons(i18n: I18n, view: View, uploadId?: string, result?: Imported): View {
  const misread: Maybe<Button> =
    uploadId !== undefined && button(misreadTexts[i18n.language].open, misreadRoutes.open.id({ uploadId }));
  const buttons = row(misread, result && result.added + result.replaced > 0 && undoButton(i18n, result.dictionary));
  return buttons ? extended(view, [buttons]) : view;
}
