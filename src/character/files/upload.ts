import { readInChild } from '../../spreadsheet/process/parent.ts';
import type { CatalogueReading } from './catalogue-file.ts';

/** Reads an attached catalogue, in a process of its own. */
export async function readCatalogueFile(filename: string, bytes: Uint8Array): Promise<CatalogueReading> {
  const task = { script: new URL('child', import.meta.url), filename, bytes, options: undefined };
  const answer = await readInChild<undefined, CatalogueReading>(task);
  return answer.kind === 'refused' ? answer : answer.result;
}
