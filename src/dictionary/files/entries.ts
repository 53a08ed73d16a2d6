import { noticeOf, type Notice } from '../../spreadsheet/notice.ts';
import { candidatesOf } from './candidates.ts';
import { collect } from './collector.ts';
import { chooseColumns, describeColumns } from './columns.ts';
import { doubtsOn, openDoubts } from './doubts.ts';
import { sectionsOf, type Sections } from './header.ts';
import type { Layout, ReadOptions } from './options.ts';
import { SKIPPED_DETAILS_LIMIT, type Doubt, type EntryAtLine, type Reading, type ReadRefusal } from './reading.ts';
import type { Columns, Source, SourceRow } from './source.ts';

const ALWAYS = ['keyColumn', 'valueColumn', 'html'] as const;
export const FOR_LINES = [...ALWAYS, 'header', 'separator', 'twoLines', 'continuation'] as const;
const APPLICABLE: Readonly<Record<Source['format'], Layout['applicable']>> = {
  lines: FOR_LINES,
  markdown: FOR_LINES,
  workbook: [...ALWAYS, 'header', 'continuation'],
  ankiText: [...ALWAYS, 'separator', 'continuation'],
  ankiPackage: ALWAYS,
  json: ALWAYS,
  listing: ALWAYS,
};

const byLine = (left: { line: number }, right: { line: number }): number => left.line - right.line;

/** The one way from rows of texts to entries, whatever format they came from. */
export function readSource(source: Source, options: ReadOptions): Reading<EntryAtLine> | ReadRefusal {
  const applicable = APPLICABLE[source.format];
  const sections: Sections = applicable.includes('header')
    ? sectionsOf(source, options.header)
    : { titles: [], body: source.rows };
  const { header, body } = sections;
  const html = options.html ?? source.html ?? false;
  const continuation = applicable.includes('continuation') && options.continuation === true;
  // In a package, the names are those of the main note type.
  const typical = body.filter((row: SourceRow) => row.columns === source.columns);
  const columns = describeColumns(typical, header?.cells ?? source.names ?? [], html);
  const chosen = chooseColumns(columns, options);
  const { separator, twoLines = false } = source;
  const layout: Layout = {
    options: {
      keyColumn: chosen.key,
      valueColumn: chosen.value,
      header: header !== undefined,
      separator,
      twoLines,
      continuation,
      html,
    },
    applicable,
    columns: columns.map(({ index, name, sample }) => ({ index, name, sample })),
  };

  const candidates = candidatesOf(body, {
    columnsOf: (row) => columnsOf(row, chosen, source.columns),
    rowNumbers: columns.filter(({ isRowNumbers }) => isRowNumbers).map(({ index }) => index),
    html,
    continuation,
    isText: source.format !== 'workbook',
    isFromAnki: source.format === 'ankiText' || source.format === 'ankiPackage',
    hasHeader: header !== undefined,
  });
  if (candidates.kind === 'refused') return candidates;
  const lines = source.skipped?.length ? [...candidates.lines, ...source.skipped].toSorted(byLine) : candidates.lines;
  if (lines.length === 0) return { kind: 'refused', cause: 'empty', layout: header && layout };
  const collected = collect(lines);

  const titles = [...(source.titles ?? []), ...sections.titles].toSorted(byLine);
  const heading: Notice[] = header ? [{ kind: 'header', line: header.line }] : [];
  // A lone row of many cells is as likely to be a whole list on one line.
  const isSure = chosen.isSure && !(source.format === 'lines' && !header && body.length === 1 && columns.length > 2);
  const unsure: Doubt | undefined = isSure ? undefined : { cause: 'otherColumns', line: body[0]?.line ?? 1 };
  const doubts = [
    ...(source.doubts ?? []),
    sections.doubt,
    unsure,
    ...doubtsOn(collected, source, header !== undefined),
  ];
  return {
    kind: 'read',
    ...collected,
    skipped: collected.skipped.slice(0, SKIPPED_DETAILS_LIMIT),
    skippedCount: collected.skipped.length,
    notices: [...(source.notices ?? []), ...noticeOf('title', titles), ...heading, ...candidates.notices],
    doubts: openDoubts(doubts, options),
    layout,
  };
}

/** A choice of columns is about a package's main note type: the others keep theirs, and only turn round with it. */
function columnsOf({ columns: own }: SourceRow, chosen: Columns, main?: Columns): Columns {
  if (!own || !main || own === main) return chosen;
  return chosen.key === main.value ? { key: own.value, value: own.key } : own;
}
