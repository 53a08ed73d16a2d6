import { capacityOf } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import type { Imported } from '../../src/dictionary/import-service.ts';
import { escapeCut, small } from '../../src/discord/markdown.ts';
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
} from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ENCODINGS } from '../../src/spreadsheet/encodings.ts';
import { lineReport, noticeLines, unreadView, type LineReport } from '../files/report.ts';
import { listingLines, nameLine } from './lines.ts';
import { misreadRoutes } from './misread-routes.ts';
import { undoButton } from './undo-views.ts';

const PREVIEWED = 3;
const PREVIEW_ROOM = 750;
const NAME_SHOWN = 30;

/** A full report leaves room for no more. */
function briefLine({ key, value }: Entry): string {
  return `**${escapeCut(key, 20)}** : ${escapeCut(value, 30)}`;
}

function skippedReport(i18n: I18n, { skipped, skippedCount }: Reading): LineReport {
  const faults = skipped.map(({ line, cause }) => ({ line, wording: i18n.t.transfer.causes[cause] }));
  return lineReport(i18n, faults, skippedCount);
}

/** How the file was read: its columns, its header, its encoding, and what was joined or left out. */
function readingLines(i18n: I18n, { layout, joined, notices, backup }: Reading): string[] {
  const { transfer } = i18n.t;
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

export function doubtLine({ t: { transfer } }: I18n, { doubts: [doubt] }: Reading): Maybe<string> {
  return doubt !== undefined && transfer.check(transfer.doubts[doubt.cause](doubt.line));
}

function outcomeLines({ t: { transfer }, link }: I18n, result: Imported): Maybe<string>[] {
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
  const { transfer } = i18n.t;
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
  return withFiles(refusal(i18n.t.transfer.nothingUsable, ...lines, ...readingLines(i18n, read)), files);
}

/** They come last, under any file: that is where the panel, which they open or replace, has no control. */
export function withImportButtons(i18n: I18n, view: View, uploadId?: string, result?: Imported): View {
  const misread: Maybe<Button> =
    uploadId !== undefined && button(i18n.t.misread.open, misreadRoutes.open.id({ uploadId }));
  const buttons = row(misread, result && result.added + result.replaced > 0 && undoButton(i18n, result.dictionary));
  return buttons ? extended(view, [buttons]) : view;
}
