import { openFile } from '../../spreadsheet/open.ts';
import type { FileRefusal } from '../../spreadsheet/outcomes.ts';
import { inSlices } from '../../spreadsheet/pace.ts';
import { COLUMN_MARKS } from '../../spreadsheet/separator.ts';
import {
  cutTable,
  findSeparator,
  type PlainText,
  plainText,
  type Table,
  tableOf,
} from '../../spreadsheet/text-table.ts';
import { isAnki, readAnki } from './anki.ts';
import { Collector } from './collector.ts';
import { readHeader } from './header.ts';
import { isJson, readJson } from './json.ts';
import { isListing, readListing } from './listing.ts';
import type { Candidates, Reading } from './reading.ts';
import { readTable } from './table.ts';
import { TYPED_MARKS, typedRows } from './typed-list.ts';
import { cardsOnOneLine } from './unquoted.ts';

/** Reads an attached file in any of the formats that docs/files.md lists. */
export async function readEntriesFile(filename: string, bytes: Uint8Array): Promise<Reading | FileRefusal> {
  const content = await openFile(filename, bytes);
  const candidates = content.kind === 'text' ? readText(content, filename) : fromTable(content);
  if (candidates.kind === 'refused') return candidates;
  const collector = new Collector();
  await inSlices(candidates.lines, (candidate) => collector.add(candidate));
  return collector.reading(candidates.notices());
}

/** Reads lines pasted into a form, in one go as Discord keeps them short. */
export function readEntriesText(text: string): Reading | FileRefusal {
  const content = plainText(text);
  const candidates = content.kind === 'text' ? readText(content, '') : content;
  if (candidates.kind === 'refused') return candidates;
  const collector = new Collector();
  for (const candidate of candidates.lines) collector.add(candidate);
  return collector.reading(candidates.notices());
}

function readText(source: PlainText, filename: string): Candidates | FileRefusal {
  const { text } = source;
  if (isJson(text, filename)) return readJson(text);
  if (isAnki(text)) return readAnki(text);
  if (isListing(text)) return readListing(text);
  return fromTable(cutLines(source, filename));
}

function fromTable(table: Table | FileRefusal): Candidates | FileRefusal {
  return table.kind === 'refused' ? table : readTable(table);
}

function cutLines(source: PlainText, filename: string): Table | FileRefusal {
  const cards = cardsOnOneLine(source.text);
  if (cards) return tableOf(cards);
  // In a file that calls itself CSV, ` : ` is more likely part of a cell.
  const trust = /\.[ct]sv$/i.test(filename) ? 0.5 : 1;
  const marks = [...COLUMN_MARKS, ...TYPED_MARKS.map((mark) => ({ ...mark, weight: mark.weight * trust }))];
  const separator = findSeparator(source, marks, (cells) => readHeader(cells) !== undefined);
  if (typeof separator !== 'string') return separator;
  const typed = TYPED_MARKS.find((mark) => mark.separator === separator);
  return typed ? tableOf(typedRows(source.text, typed)) : cutTable(source, separator);
}
