// Writes an .xlsx file of one sheet in which every cell is text. SheetJS could, but it would stall the bot and then
// stay in its memory.

import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32, createDeflateRaw } from 'node:zlib';
import { writeZip } from './zip.ts';

type Rows = readonly (readonly string[])[];

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SHEET = 'worksheets/sheet1.xml';

function links(targets: Readonly<Record<string, string>>): string {
  const listed = Object.entries(targets).map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${LINKS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${listed.join('')}</Relationships>`;
}

/** Format 49 is Text, in which `007` stays `007` when it is edited. */
function textStyle(font: number): string {
  return `<xf numFmtId="49" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"
    applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>`;
}

/** Style 1 is for the rows, and style 2, in bold, for the header. */
const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPES}.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPES}.styles+xml"/>
    <Override PartName="/xl/${SHEET}" ContentType="${TYPES}.worksheet+xml"/></Types>`,
  '_rels/.rels': links({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': links({ worksheet: SHEET, styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINKS}">
    <sheets><sheet name="Besace" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${MAIN}>
    <fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
    <fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders><border/></borders><cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>${textStyle(0)}${textStyle(1)}</cellXfs>
    <cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
};

const ROWS_AT_ONCE = 100;

/** The first row is the header, of up to 26 columns. The sheet is compressed piece by piece, off the event loop. */
export async function xlsxFile(rows: Rows): Promise<Buffer> {
  const sheet = { filename: `xl/${SHEET}`, size: 0, crc: 0 };
  function* measured(): Generator<Buffer> {
    for (const xml of sheetXml(rows)) {
      const piece = Buffer.from(xml);
      sheet.size += piece.length;
      sheet.crc = crc32(piece, sheet.crc);
      yield piece;
    }
  }
  const packed = await buffer(Readable.from(measured(), { objectMode: false }).pipe(createDeflateRaw()));
  const texts = Object.entries(FIXED_PARTS).map(([path, xml]): [string, string] => [path, PROLOG + xml]);
  return writeZip(Object.fromEntries(texts), { ...sheet, blocks: [new Uint8Array(packed)] });
}

function* sheetXml(rows: Rows): Generator<string> {
  // The columns have the style too, for the rows that the member adds.
  const columns = `<col min="1" max="${rows[0]?.length ?? 1}" width="40" customWidth="1" style="1"/>`;
  yield `${PROLOG}<worksheet ${MAIN}><cols>${columns}</cols><sheetData>`;
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    const some = rows.slice(start, start + ROWS_AT_ONCE);
    yield some.map((cells, at) => rowXml(cells, start + at + 1)).join('');
  }
  yield '</sheetData></worksheet>';
}

function rowXml(cells: readonly string[], line: number): string {
  const written = cells.map((text, column) => {
    const attributes = `r="${String.fromCharCode(65 + column)}${line}" s="${line === 1 ? 2 : 1}" t="inlineStr"`;
    return text && `<c ${attributes}><is><t xml:space="preserve">${escapeText(text)}</t></is></c>`;
  });
  return `<row r="${line}">${written.join('')}</row>`;
}

/** A workbook spells what XML forbids as `_xFFFF_`, so a text that looks like that has its underscore spelt too. */
function escapeText(text: string): string {
  const spell = (sign: string): string => `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return text
    .replace(/_(?=x[\da-f]{4})|[^\P{Cc}\n\t]|[\ufffe\uffff]/giu, spell)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}
