// The report that a member gets after an import: what was stored, and how the file was read.

import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  refusal,
  row,
  text,
  withFiles,
  withParts,
  type Maybe,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { clip, shorten } from '../../src/core/text.ts';
import type { ColumnPreview, Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import type { Imported } from '../../src/dictionary/import.ts';
import { CHAPTER_NAME_LIMIT } from '../../src/dictionary/limits.ts';
import type { Entry } from '../../src/dictionary/rules.ts';
import { ENCODINGS } from '../../src/files/grid.ts';
import { FAULTS_SHOWN, firstNames, lineReport, noticeLines, unreadView, type LineReport } from './file-report.ts';
import { misreadTexts, transferTexts } from './texts.ts';
import { chapterLine, listingLines, nameLine, noteText, undoButton } from './views.ts';

const ENTRIES_SHOWN = 3;
const ENTRIES_ROOM = 750;
const COLUMN_NAME_ROOM = 30;
const NOTE_ROOM = 300;
/** Skipped lines take what the rest of a report leaves of this, and go in a file if that is not enough. */
const REPORT_ROOM = 3600;
const SKIPPED_LINE_ROOM = 100;

export const misreadRoute = route('dico-misread', { uploadId: ID });

export function previewLines({ language }: I18n, entries: readonly Entry[]): Maybe<string>[] {
  const first = entries.slice(0, ENTRIES_SHOWN);
  return [first.length > 0 && small(transferTexts[language].preview), ...listingLines(first, ENTRIES_ROOM)];
}

/** One entry with its chapter and the start of its note. */
export function detailLines({ key, value, note, chapter }: Entry): Maybe<string>[] {
  const place = chapter ? ` · ${escapeCut(chapter, 2 * CHAPTER_NAME_LIMIT)}` : '';
  return [
    `**${escapeCut(key, 60)}** : ${escapeCut(value, 60)}${place}`,
    noteText(note && clip(note, NOTE_ROOM / 2), NOTE_ROOM),
  ];
}

/** The names of the first few chapters that these entries are in. */
function chapterNames(entries: readonly Entry[]): string {
  return firstNames([...new Set(entries.map(({ chapter }) => chapter ?? ''))].filter(Boolean));
}

/** A column that has no name is shown by its first text. */
export function columnNames({ language }: I18n, columns: readonly ColumnPreview[]): string {
  const t = transferTexts[language];
  return firstNames([
    ...new Set(
      columns.map(({ index, name, sample }) => name ?? (sample ? t.unnamed(shorten(sample, 20)) : t.column(index + 1))),
    ),
  ]);
}

export function importedView(i18n: I18n, read: Reading, result: Imported, chapter?: string): View {
  const t = transferTexts[i18n.language];
  const { dictionary, added, replaced, overwritten, kept, differing, spared, hasGrown, hidden, cards } = result;
  const doubt = doubtLine(i18n, read);
  const stored = read.entries.filter(({ identity }) => !spared.has(identity));
  // These are cut short, because a full report leaves little room in the message.
  const former = overwritten.map(
    ({ key, value, note, chapter }) =>
      `**${escapeCut(key, 20)}** : ${[value, note, chapter].flatMap((part) => (part ? escapeCut(part, 30) : [])).join(' · ')}`,
  );
  const parts = [
    typeof doubt === 'string' && text(doubt),
    text(
      nameLine(i18n, dictionary),
      chapterLine(chapter),
      t.imported(added, replaced, kept),
      hidden.length > 0 && t.hidden(i18n.link, hidden.length, firstNames(hidden)),
      spared.size > 0 && t.spared(spared.size),
      differing > 0 && t.differing(i18n.link, differing),
      result.cleared > 0 && t.cleared(result.cleared),
      hasGrown && t.grown,
      cards.scheduled + cards.suspended > 0 && t.progress(cards.scheduled, cards.suspended),
      cards.answers > 0 && t.answers(cards.answers),
      cards.answersLeftOut > 0 && t.answersLeftOut,
      cards.lasting > 0 && t.progressLasts,
      cards.kept > 0 && t.progressKept(i18n.link, cards.kept),
    ),
    replaced > 0 && text(small(t.overwritten(replaced - former.length)), ...former),
    text(...previewLines(i18n, stored), ...readingLines(i18n, read)),
  ];
  const room = parts.reduce((left, part) => left - (part ? part.content.length : 0), REPORT_ROOM);
  const { lines, files } = skippedReport(
    i18n,
    read,
    Math.min(FAULTS_SHOWN, Math.floor(Math.max(0, room) / SKIPPED_LINE_ROOM)),
  );
  return withFiles(
    card('good', ...parts, read.skippedCount > 0 && text(t.skipped(read.skippedCount), ...lines)),
    files,
  );
}

/** The answer to a file that gave no entry. */
export function unusableView(i18n: I18n, read: Reading | ReadRefusal): View {
  if (read.kind === 'refused') return unreadView(i18n, read);
  const { lines, files } = skippedReport(i18n, read);
  return withFiles(refusal(transferTexts[i18n.language].nothingUsable, ...lines, ...readingLines(i18n, read)), files);
}

export function doubtLine({ language }: I18n, { doubts: [doubt] }: Reading): Maybe<string> {
  const t = transferTexts[language];
  return doubt !== undefined && t.check(t.doubts[doubt.cause](doubt.line));
}

function skippedReport(i18n: I18n, { skipped, skippedCount }: Reading, shown?: number): LineReport {
  const faults = skipped.map(({ line, cause }) => ({ line, wording: transferTexts[i18n.language].causes[cause] }));
  return lineReport(i18n, faults, skippedCount, shown);
}

/** Says how the file was read: its columns, its header, its encoding, and what was joined, cut or left out. */
function readingLines(i18n: I18n, { entries, layout, joined, notices, summary }: Reading): Maybe<string>[] {
  const t = transferTexts[i18n.language];
  if (!summary) return [small(t.fromBackup)];
  const { keyColumn = 0, valueColumns = [], header, twoLines, encoding = 'utf-8' } = layout.options;
  const column = (index: number): string => {
    const name = layout.columns.find((each) => each.index === index)?.name;
    return t.column(index + 1, name && escapeCut(name, COLUMN_NAME_ROOM));
  };
  const [only, ...more] = valueColumns;
  const value =
    more.length > 0
      ? columnNames(
          i18n,
          layout.columns.filter(({ index }) => valueColumns.includes(index)),
        )
      : column(only ?? 1);
  const columns = twoLines && keyColumn === 0 ? t.twoLines : t.columns(column(keyColumn), value);
  const { inNote, leftOut, notes, chapters, cutNotes, cutChapters, inTwoChapters, pictures, sounds } = summary;
  return [
    small(layout.applicable.includes('header') && !header ? `${columns} ${t.noHeader}` : columns),
    notes > 0 && small(t.notes(notes, columnNames(i18n, inNote))),
    chapters > 0 && small(t.chapters(chapters, chapterNames(entries))),
    leftOut.length > 0 && small(t.leftOut(columnNames(i18n, leftOut))),
    pictures + sounds > 0 && small(t.media(pictures, sounds)),
    layout.options.dashes && small(t.dashes),
    cutNotes > 0 && small(t.cutNotes(cutNotes)),
    cutChapters > 0 && small(t.cutChapters(cutChapters)),
    inTwoChapters > 0 && small(t.inTwoChapters(inTwoChapters)),
    ...noticeLines(i18n, notices),
    joined > 0 && small(t.joined(joined)),
    !encoding.startsWith('utf') && small(t.encoding(ENCODINGS[encoding])),
  ];
}

/**
 * Adds « Mal lu ? » and « Annuler » at the very bottom, under any file. The panel that « Mal lu ? » opens has only text
 * at the bottom, so a double tap cannot hit one of its controls.
 */
export function withImportButtons(i18n: I18n, view: View, uploadId?: string, result?: Imported): View {
  const buttons = row(
    uploadId !== undefined && button(misreadTexts[i18n.language].open, misreadRoute.id({ uploadId })),
    result && result.added + result.replaced > 0 && undoButton(i18n, result.dictionary),
  );
  return buttons ? withParts(view, [buttons]) : view;
}
