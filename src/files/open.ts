// Finds out what a member's file is from its content, and opens it: text is decoded, a workbook becomes sheets, and
// any other format is refused by name, so that the member can be told what to send instead.

import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import {
  countLineEnds,
  FILE_BYTES_LIMIT,
  LINE_LIMIT,
  type Encoding,
  type FileRefusal,
  type PlainText,
  type UnsupportedFormat,
} from './grid.ts';
import type { Workbook } from './sheets.ts';
import { isCompound, isZip, listZip } from './zip.ts';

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

/** A file that only a zipped workbook holds, or any OpenDocument file. */
const WORKBOOK_PART = /^(?:xl\/workbook\.(?:xml|bin)$|content\.xml$|Index\/Tables\/)/;
const DOCUMENT_PART = /^(?:word|ppt)\//;

const MARKUP = /^\s*<(?:\?xml |!doctype html|html[\s>]|svg\s)/i;

/** A member's file as text or, for a workbook, as sheets. */
export async function openFile(
  filename: string,
  bytes: Uint8Array,
  chosen?: Encoding,
): Promise<PlainText | Workbook | FileRefusal> {
  if (bytes.length > FILE_BYTES_LIMIT) return { kind: 'refused', cause: 'tooLarge' };
  if (isZip(bytes)) return openZip(filename, bytes);
  if (isCompound(bytes)) return (await (await import('./workbook.ts')).readCompound(bytes)) ?? refuseByName(filename);
  const encoding = chosen ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  // The tables for Chinese, Japanese and Korean are large, and needed only if the member chooses an encoding.
  const decode = chosen ? (await import('@exodus/bytes/encoding.js')).legacyHookDecode : legacyHookDecode;
  const text = decode(bytes, encoding);
  const format = unsupportedFormat(filename, bytes, text);
  return format
    ? { kind: 'refused', cause: 'unsupported', format }
    : plainText(text, getBOMEncoding(bytes) ? undefined : encoding);
}

async function openZip(filename: string, zip: Uint8Array): Promise<Workbook | FileRefusal> {
  const files = await listZip(zip);
  if (!files && /\.(?:xls[xmb]|ods)$/i.test(filename)) return { kind: 'refused', cause: 'damagedWorkbook' };
  const holds = (part: RegExp): boolean => [...(files?.keys() ?? [])].some((name) => part.test(name));
  if (files && holds(WORKBOOK_PART))
    return (await (await import('./workbook.ts')).readZipped(files)) ?? refuseByName(filename);
  if (holds(DOCUMENT_PART)) return { kind: 'refused', cause: 'unsupported', format: 'document' };
  return refuseByName(filename, 'archive');
}

function refuseByName(filename: string, otherwise: UnsupportedFormat = 'otherSpreadsheet'): FileRefusal {
  return { kind: 'refused', cause: 'unsupported', format: recognise(EXTENSIONS, filename) ?? otherwise };
}

/** Undefined for plain text. The content decides whether a file is refused, and the name only refines the reason. */
function unsupportedFormat(filename: string, bytes: Uint8Array, text: string): UnsupportedFormat | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('hex');
  const named = recognise(EXTENSIONS, filename);
  const signed = recognise(SIGNATURES, start);
  if (signed) return signed;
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
