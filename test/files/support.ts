import { crc32, deflateRawSync } from 'node:zlib';
import { readFile } from '../../src/dictionary/files/read.ts';
import type { ReadOptions } from '../../src/dictionary/files/reading.ts';

export async function read(content: string | Uint8Array, filename = 'liste.txt', options: ReadOptions = {}) {
  const reading = await readFile(filename, Buffer.from(content), options);
  if (reading.kind === 'refused') throw new Error(`Refused: ${JSON.stringify(reading)}`);
  return { ...reading, pairs: reading.entries.map(({ key, value }) => [key, value]) };
}

/** Pairs and skipped lines on one line, which keeps a list of cases readable. */
export async function shown(...file: Parameters<typeof read>) {
  const { pairs, skipped } = await read(...file);
  return [...pairs.map((pair) => pair.join(' ⇒ ')), ...skipped.map(({ line, cause }) => `${line}: ${cause}`)].join(
    ' ¦ ',
  );
}

/** A zip archive, whose headers lie about the files named in `announced`. */
export function zip(
  files: Record<string, string | Uint8Array>,
  { announced = new Map<string, number>(), zip64 = false } = {},
) {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(plain);
    const size = announced.get(path) ?? plain.length;
    const sizes = zip64 ? u32(0xffffffff, 0xffffffff) : u32(packed.length, size);
    const extra = Buffer.concat(zip64 ? [u16(1, 16), u32(size, 0, packed.length, 0)] : []);
    const shared = Buffer.concat([u16(45, 0, 8, 0, 33), u32(crc32(plain)), sizes, u16(name.length, extra.length)]);
    directory.push(u32(0x02014b50), u16(45), shared, u16(0, 0, 0), u32(0, offset), name, extra);
    bodies.push(Buffer.concat([u32(0x04034b50), shared, name, extra, packed]));
    offset += bodies.at(-1)!.length;
  }
  const [entries, count] = [Buffer.concat(directory), bodies.length];
  const end = [u32(0x06054b50), u16(0, 0, count, count), u32(entries.length, offset), u16(0)];
  return Buffer.concat([...bodies, entries, ...end]);
}

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** Rows of inline texts and numbers; a string that starts with `<c` is a cell as it is. */
export function rows(...table: (string | number)[][]) {
  const cell = (value: string | number) => {
    if (typeof value === 'number') return `<c><v>${value}</v></c>`;
    return value.startsWith('<c') ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return table.map((cells) => `<row>${cells.map(cell).join('')}</row>`).join('');
}

/** The parts of a workbook. Style n has `formats[n - 1]`, a built-in id or a code; a sheet named `_…` is hidden. */
export function workbookParts(
  sheets: Record<string, string>,
  { texts = '', formats = new Array<string | number>(), date1904 = false } = {},
): Record<string, string> {
  const names = Object.keys(sheets);
  const state = (name: string) => (name.startsWith('_') ? 'hidden' : 'visible');
  const listed = names.map((name, at) => `<sheet name="${name}" state="${state(name)}" r:id="s${at}"/>`);
  const links = names.map((_, at) => `<Relationship Id="s${at}" Type="x/worksheet" Target="worksheets/${at}.xml"/>`);
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'number' ? code : 164 + at}"/>`);
  const sheetOf = (name: string) => `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`;
  return {
    'xl/workbook.xml': `<workbook><workbookPr date1904="${date1904}"/><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${texts}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${codes.join('')}</numFmts><cellXfs><xf/>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/${at}.xml`, sheetOf(name)])),
  };
}

export function workbook(...description: Parameters<typeof workbookParts>) {
  return zip(workbookParts(...description));
}
