import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { FILE_BYTES_LIMIT } from '../../limits/spreadsheet.ts';
import type { Encoding } from '../encodings.ts';
import type { Grid } from '../grid.ts';
import type { FileRefusal } from '../refusal.ts';
import { plainText, type PlainText } from '../text-grid.ts';
import { isZip, listZip } from '../zip.ts';
import { unsupportedFormat, zippedFormat } from './unsupported.ts';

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
    const { readWorkbook } = await import('../workbook/read.ts');
    return readWorkbook(files);
  }
  const format = zippedFormat(filename, [...(files?.keys() ?? [])]);
  if (!files && /\.xlsx$/i.test(filename)) return { kind: 'refused', cause: 'damagedWorkbook' };
  return { kind: 'refused', cause: 'unsupported', format };
}
