// Prepares a zipped workbook for SheetJS, which trusts an archive's sizes, holds every cell in memory at once, and
// misreads or ignores a few things.

import { zipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { COLUMN_LIMIT, UNPACKED_BYTES_LIMIT } from './grid.ts';
import type { Sheet } from './sheets.ts';
import type { ZippedFile } from './zip.ts';

type Parts = ReadonlyMap<string, Buffer>;

/** Pictures, macros and the like are never unpacked. */
const DATA_PART = /\.(?:xml|rels|iwa)$|^xl\/(?:\w*sheets\/)?(?!vba)\w+\.bin$/;
const SHEET_PART = /^xl\/worksheets\/[^/]+\.xml$/;
const TEXTS_PART = /^xl\/sharedStrings\.xml$/i;

/** Undefined if they weigh too much together. Throws if the archive is damaged. */
export async function unpackParts(files: ReadonlyMap<string, ZippedFile>): Promise<Parts | undefined> {
  const needed = [...files].filter(([path]) => DATA_PART.test(path));
  if (needed.reduce((total, [, { size }]) => total + size, 0) > UNPACKED_BYTES_LIMIT) return undefined;
  const parts = new Map<string, Buffer>();
  for (const [path, file] of needed) {
    const part = Buffer.alloc(file.size);
    let at = 0;
    for await (const piece of file.unpack()) at += piece.copy(part, at);
    if (SHEET_PART.test(path) && !/\/(?:\w+:)?worksheet>/.test(part.subarray(-200).toString()))
      throw new Error('A sheet is cut short');
    parts.set(path, part);
  }
  return parts;
}

// Slices

/** SheetJS takes up to ten times this in memory. Read whole, an .xlsx of 5 MB would not fit in the child process. */
const SLICE_BYTES = 1024 * 1024;

/** A cell of type `s`, up to its value, which is the rank of a shared text. */
const TEXT_RANK = /(\bt=["']s["'][^<>/]*>(?:(?!c>).)*?<(?:\w+:)?v\b[^<>]*>)\s*(\d+)/gs;
const ODS_ROW = /(<table:table-row(?: [^<>]*)?>).*?<\/table:table-row>/gs;

/** The same workbook several times, as zips: each has the next rows of every sheet, and only the texts that they use. */
export function* xlsxSlices(parts: Parts): Generator<Buffer> {
  const sheets = [...parts].filter(([path]) => SHEET_PART.test(path));
  const [textsPath, textsXml] = [...parts].find(([path]) => TEXTS_PART.test(path)) ?? [];
  const textAt = sharedTexts(textsXml);
  const count = Math.ceil(
    sheets.reduce((total, [, { length }]) => total + length, textsXml?.length ?? 1) / SLICE_BYTES,
  );
  for (let index = 0; index < count; index++) {
    const slice = Object.fromEntries(parts);
    const ranks = new Map<string, number>();
    function renumber(_: string, before: string, rank: string): string {
      if (!ranks.has(rank)) ranks.set(rank, ranks.size);
      return `${before}${ranks.get(rank)}`;
    }
    for (const [path, xml] of sheets) slice[path] = mend(sliceSheet(xml, index, count).replace(TEXT_RANK, renumber));
    if (textsPath) slice[textsPath] = mend(`<sst>${Array.from(ranks.keys(), textAt).join('')}</sst>`);
    yield zipOf(slice);
  }
}

/** The same for .ods, in which the rows of the other slices must stay, emptied, for the rest to keep their numbers. */
export function* odsSlices(parts: Parts, content: Buffer): Generator<Buffer> {
  const xml = content.toString('latin1');
  // Every slice costs a pass over all the rows, so they are larger.
  const size = 2 * SLICE_BYTES;
  for (let start = 0; start < xml.length; start += size) {
    const rows = xml.replace(ODS_ROW, (row, opening: string, at: number) =>
      at >= start && at < start + size ? row : `${opening}</table:table-row>`,
    );
    yield zipOf({ ...Object.fromEntries(parts), 'content.xml': mend(rows) });
  }
}

function zipOf(parts: Readonly<Record<string, Buffer>>): Buffer {
  return Buffer.from(zipSync(parts, { level: 0 }).buffer);
}

/** Cuts only before a row that gives its number. XML is handled as Latin-1, which leaves the bytes as they are. */
function sliceSheet(xml: Buffer, index: number, count: number): string {
  const cut = (at: number): number => xml.indexOf('<row r="', Math.ceil((xml.length * at) / count));
  const [start, end] = [index === 0 ? 0 : cut(index), cut(index + 1)];
  if (start === -1) return '<sheetData/>';
  const rows = xml.toString('latin1', start, end === -1 ? xml.length : end);
  return `${start === 0 ? '' : '<sheetData>'}${rows}${end === -1 ? '' : '</sheetData>'}`;
}

/** Gives the XML of the shared text at a rank, and throws if there is none. */
function sharedTexts(xml: Buffer = Buffer.alloc(0)): (rank: string) => string {
  const all = xml.toString('latin1').matchAll(/<(?:\w+:)?si(?: ?\/>|>(.*?)<\/(?:\w+:)?si>)/gs);
  const texts = Array.from(all, ([, text = '']) => text);
  return (rank) => {
    if (Number(rank) >= texts.length) throw new Error('A text is missing');
    return `<si>${texts[Number(rank)]}</si>`;
  };
}

/** Respells what SheetJS would get wrong. */
function mend(xml: string): Buffer {
  const mended = xml
    // It garbles an emoji that is written as a number.
    .replace(/&#(x[\da-f]{5}|\d{5,6});/gi, (_, code: string) =>
      Buffer.from(String.fromCodePoint(Number(`0${code}`))).toString('latin1'),
    )
    // It takes a formula with no saved result for an empty cell. Only a formula that gives text may be empty.
    .replace(/<f[ >](?<!t="str"[^<]*<f.)[^<]*(?:<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/g, '<v>NaN</v></c>')
    // It knows LibreOffice's errors only by their English names.
    .replace(/(:value-type="error"[^<]*<text:p>)[^<]*/g, '$1#N/A')
    // It makes an object for each of the 16,384 columns that a style may span.
    .replace(/(<col [^<>]*\bmax=")\d{3,}/g, `$1${COLUMN_LIMIT}`);
  return Buffer.from(mended, 'latin1');
}

// What .ods hides

export interface SheetOutline extends Pick<Sheet, 'name' | 'hiddenColumns'> {
  readonly isHidden: boolean;
}

/** The sheets of an .ods file, in order. SheetJS does not say which of them, or of their columns, are hidden. */
export function odsOutline(content: Buffer): SheetOutline[] {
  const sheets: (SheetOutline & { hiddenColumns: number[] })[] = [];
  const hidingStyles = new Set<string | undefined>();
  let style = '';
  let column = 0;
  function onopentag(tag: string, attributes: Readonly<Record<string, string | undefined>>): void {
    if (tag === 'style:style') style = attributes['style:name'] ?? '';
    if (tag === 'style:table-properties' && attributes['table:display'] === 'false') hidingStyles.add(style);
    if (tag === 'table:table') {
      const isHidden = hidingStyles.has(attributes['table:style-name']);
      sheets.push({ name: attributes['table:name'] ?? '', isHidden, hiddenColumns: [] });
      column = 0;
    }
    if (tag !== 'table:table-column') return;
    const end = Math.min(column + Number(attributes['table:number-columns-repeated'] ?? 1), COLUMN_LIMIT);
    for (; column < end; column++)
      if (attributes['table:visibility'] === 'collapse') sheets.at(-1)?.hiddenColumns.push(column);
  }
  const [parser, decoder] = [new Parser({ onopentag }, { xmlMode: true }), new TextDecoder()];
  for (let at = 0; at < content.length; at += 2 ** 16)
    parser.write(decoder.decode(content.subarray(at, at + 2 ** 16), { stream: true }));
  return sheets;
}
