import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { foreignFormat, zippedFormat } from './foreign.ts';
import { FILE_BYTES_LIMIT, type FileRefusal } from './outcomes.ts';
import { type PlainText, plainText, type Table } from './text-table.ts';
import { isZip, listZip } from './zip.ts';

/** A member's file as text or, for a workbook, as rows. */
export async function openFile(filename: string, bytes: Uint8Array): Promise<PlainText | Table | FileRefusal> {
  if (bytes.length > FILE_BYTES_LIMIT) return { kind: 'refused', cause: 'tooLarge' };
  if (isZip(bytes)) return openZip(filename, Buffer.from(bytes));
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const format = foreignFormat(filename, bytes, text);
  return format ? { kind: 'refused', cause: 'unsupported', format } : plainText(text);
}

async function openZip(filename: string, zip: Buffer): Promise<Table | FileRefusal> {
  const files = listZip(zip);
  if (files?.has('xl/workbook.xml')) {
    const { readWorkbook } = await import('./workbook/read.ts');
    return readWorkbook(files);
  }
  const format = zippedFormat(filename, [...(files?.keys() ?? [])]);
  if (!files && /\.xlsx$/i.test(filename)) return { kind: 'refused', cause: 'damagedWorkbook' };
  return { kind: 'refused', cause: 'unsupported', format };
}
