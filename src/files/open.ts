// Finds out what a member's file is from its content, and opens it: text is decoded, a workbook becomes rows, and
// any other format is refused by name, so that the member can be told what to send instead.

import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import {
  countLineEnds,
  FILE_BYTES_LIMIT,
  LINE_LIMIT,
  type Encoding,
  type FileRefusal,
  type Grid,
  type PlainText,
  type UnsupportedFormat,
} from './grid.ts';
import { isZip, listZip } from './zip.ts';

type FormatPatterns = readonly (readonly [RegExp, UnsupportedFormat])[];

/** Matched against a file's first bytes, in hexadecimal. */
const SIGNATURES: FormatPatterns = [
  [/^255044462d/, 'pdf'],
  [/^(?:89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250)/, 'picture'],
  [/^(?:1f8b08|377abcaf|526172211a)/, 'archive'],
  [/^7b5c727466/, 'document'],
];

const EXTENSIONS: FormatPatterns = [
  [/\.(?:xls[xmb]?|f?ods|numbers)$/i, 'otherSpreadsheet'],
  [/\.(?:docx?|pptx?|od[tp]|pages|key)$/i, 'document'],
  [/\.(?:bmp|hei[cf]|avif|svg)$/i, 'picture'],
];

/** Matched against the names of the files in a zip archive. */
const CONTENTS: FormatPatterns = [
  [/^(?:xl\/workbook\.bin$|Index\/Tables\/)/, 'otherSpreadsheet'],
  [/^(?:word|ppt)\//, 'document'],
];

/** The signature of old Office files, and of new ones that have a password. */
const COMPOUND_FILE = 'd0cf11e0';
const MARKUP = /^\s*<(?:\?xml |!doctype html|html[\s>]|svg\s)/i;

/** A member's file as text or, for a workbook, as rows. */
export async function openFile(
  filename: string,
  bytes: Uint8Array,
  chosen?: Encoding,
): Promise<PlainText | Grid | FileRefusal> {
  if (bytes.length > FILE_BYTES_LIMIT) return { kind: 'refused', cause: 'tooLarge' };
  if (isZip(bytes)) return openZip(filename, bytes);
  const encoding = chosen ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  // The tables for Chinese, Japanese and Korean are large, and needed only if the member chooses an encoding.
  const decode = chosen ? (await import('@exodus/bytes/encoding.js')).legacyHookDecode : legacyHookDecode;
  const text = decode(bytes, encoding);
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
  if (!files && /\.xlsx$/i.test(filename)) return { kind: 'refused', cause: 'damagedWorkbook' };
  const contained = [...(files?.keys() ?? [])].map((name) => recognise(CONTENTS, name)).find(Boolean);
  const isOpenDocument = files?.has('content.xml');
  const format = contained ?? recognise(EXTENSIONS, filename) ?? (isOpenDocument ? 'otherSpreadsheet' : 'archive');
  return { kind: 'refused', cause: 'unsupported', format };
}

/** Undefined for plain text. The content decides whether a file is refused, and the name only refines the reason. */
function unsupportedFormat(filename: string, bytes: Uint8Array, text: string): UnsupportedFormat | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('hex');
  const named = recognise(EXTENSIONS, filename);
  const signed = recognise(SIGNATURES, start);
  if (signed) return signed;
  if (start.startsWith(COMPOUND_FILE)) return named ?? 'otherSpreadsheet';
  if (MARKUP.test(text)) return named ?? 'document';
  return isBinary(text.slice(0, 2000)) ? (named ?? 'binary') : undefined;
}

function recognise(patterns: FormatPatterns, text: string): UnsupportedFormat | undefined {
  return patterns.find(([pattern]) => pattern.test(text))?.[1];
}

function isBinary(sample: string): boolean {
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 4 && controls > sample.length / 16;
}

/** Prepares decoded or pasted text for the readers. */
export function plainText(raw: string, encoding?: Encoding): PlainText | FileRefusal {
  if (['\n', '\r'].some((end) => countLineEnds(raw, end) > LINE_LIMIT))
    return { kind: 'refused', cause: 'tooManyRows' };
  let text = raw.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  // A list copied from a chat often comes with its code fence.
  const trimmed = text.trimEnd();
  if (/^\s*```\w*\n/.test(text) && trimmed.endsWith('\n```')) text = trimmed.slice(0, -3).replace(/```\w*/, '');
  return { kind: 'text', text, fromWindows: raw.includes('\r\n'), encoding };
}
