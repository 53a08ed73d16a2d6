import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { plainText, type PlainText } from './csv.ts';
import { FILE_BYTES_LIMIT, type Encoding, type FileRefusal, type Grid, type UnsupportedFormat } from './grid.ts';
import { isZip, listZip } from './zip.ts';

type Signs = readonly (readonly [RegExp, UnsupportedFormat])[];

// Against the first bytes in hexadecimal.
const SIGNATURES: Signs = [
  [/^255044462d/, 'pdf'],
  [/^(?:89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250)/, 'picture'],
  [/^(?:1f8b08|377abcaf|526172211a)/, 'archive'],
  [/^7b5c727466/, 'document'],
];

const EXTENSIONS: Signs = [
  [/\.(?:xls[xmb]?|f?ods|numbers)$/i, 'otherSpreadsheet'],
  [/\.(?:docx?|pptx?|od[tp]|pages|key)$/i, 'document'],
  [/\.(?:bmp|hei[cf]|avif|svg)$/i, 'picture'],
];

// Against the names in a zip archive.
const CONTENTS: Signs = [
  [/^(?:xl\/workbook\.bin$|Index\/Tables\/)/, 'otherSpreadsheet'],
  [/^(?:word|ppt)\//, 'document'],
];

const COMPOUND_FILE = 'd0cf11e0';
const MARKUP = /^\s*<(?:\?xml |!doctype html|html[\s>]|svg\s)/i;

function recognise(signs: Signs, text: string): UnsupportedFormat | undefined {
  return signs.find(([pattern]) => pattern.test(text))?.[1];
}

/** What a file is, if it is not a list in plain text. Its content decides; its name only tells apart what is left. */
function unsupportedFormat(filename: string, bytes: Uint8Array, text: string): UnsupportedFormat | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('hex');
  const named = recognise(EXTENSIONS, filename);
  const signed = recognise(SIGNATURES, start);
  if (signed) return signed;
  if (start.startsWith(COMPOUND_FILE)) return named ?? 'otherSpreadsheet';
  if (MARKUP.test(text)) return named ?? 'document';
  return isBinary(text.slice(0, 2000)) ? (named ?? 'binary') : undefined;
}

/** What a zip archive is, when it is not a workbook. */
function zippedFormat(filename: string, names: readonly string[]): UnsupportedFormat {
  const contained = names.map((name) => recognise(CONTENTS, name)).find((format) => format !== undefined);
  const isOpenDocument = names.includes('content.xml');
  return contained ?? recognise(EXTENSIONS, filename) ?? (isOpenDocument ? 'otherSpreadsheet' : 'archive');
}

function isBinary(sample: string): boolean {
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 4 && controls > sample.length / 16;
}

/** A member's file as text or, for a workbook, as rows. */
export async function openFile(
  filename: string,
  bytes: Uint8Array,
  chosen?: Encoding,
): Promise<PlainText | Grid | FileRefusal> {
  if (bytes.length > FILE_BYTES_LIMIT) return { kind: 'refused', cause: 'tooLarge' };
  if (isZip(bytes)) return openZip(filename, bytes);
  const encoding = chosen ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const text = legacyHookDecode(bytes, encoding);
  const format = unsupportedFormat(filename, bytes, text);
  return format
    ? { kind: 'refused', cause: 'unsupported', format }
    : plainText(text, getBOMEncoding(bytes) ? undefined : encoding);
}

async function openZip(filename: string, zip: Uint8Array): Promise<Grid | FileRefusal> {
  const files = await listZip(zip);
  if (files?.has('xl/workbook.xml')) {
    const { readWorkbook } = await import('./workbook.ts');
    return readWorkbook(files);
  }
  const format = zippedFormat(filename, [...(files?.keys() ?? [])]);
  if (!files && /\.xlsx$/i.test(filename)) return { kind: 'refused', cause: 'damagedWorkbook' };
  return { kind: 'refused', cause: 'unsupported', format };
}
