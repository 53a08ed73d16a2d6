import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { identityOf } from '../../src/core/text.ts';
import {
  EXPORT_FORMATS,
  writeEntries,
  type ExportFormat,
  type ExportOptions,
} from '../../src/dictionary/files/write.ts';
import { faultOf, tidyEntry, type Entry } from '../../src/dictionary/rules.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { nastyText } from './nasty-text.ts';
import { read } from './support.ts';

const entry = fc
  .record({ key: nastyText, value: nastyText })
  .map(tidyEntry)
  .filter((tidied) => !faultOf(tidied));
const dictionary = fc.uniqueArray(entry, { minLength: 1, maxLength: 12, selector: ({ key }) => identityOf(key) });

async function written(entries: Entry[], format: ExportFormat, options: ExportOptions) {
  const { extension, parts: making } = writeEntries([entries.slice(0, 2), entries.slice(2)], format, options);
  const parts: Buffer[] = [];
  for await (const part of making) parts.push(part);
  return { extension, parts };
}

async function throughFile(entries: Entry[], format: ExportFormat, partBytes = Infinity) {
  const { extension, parts } = await written(entries, format, { header: ['clé', 'valeur'], partBytes });
  const readings = await Promise.all(parts.map((part) => read(part, `dico.${extension}`)));
  expect(readings.flatMap(({ skipped }) => skipped)).toEqual([]);
  return { parts, back: readings.flatMap((reading) => reading.entries.map(({ key, value }) => ({ key, value }))) };
}

describe.each(EXPORT_FORMATS)('%s', (format) => {
  // The listing alone respells: a space before a colon in a key no longer breaks, and a line of spaces is empty.
  const comparable = ({ key, value }: Entry) =>
    format === 'texte' ? [key.replaceAll('\u00a0:', ' :'), value.replace(/^[^\S\n]+$/gm, '')] : [key, value];

  it('imports back to the same entries, in one part or several', async () => {
    await fc.assert(
      fc.asyncProperty(dictionary, fc.constantFrom(Infinity, 1, 120), async (entries, partBytes) => {
        const { back } = await throughFile(entries, format, partBytes);
        expect(back.map(comparable)).toEqual(entries.map(comparable));
      }),
      { numRuns: Number(process.env.RUNS ?? 300) },
    );
  });

  it('keeps entries that read like a header, a cloze or a repeated question', async () => {
    const pairs = Object.entries({ clé: 'valeur', valeur: 'clé', '{{c1::a}}': 'a\n<hr id=answer>b', a: 'a b' });
    const entries = pairs.map(([key, value]) => ({ key, value }));
    expect((await throughFile(entries, format)).back).toEqual(entries);
  });

  it.each(['"', '&', '😀', '\n', '[sound:'])('keeps the longest entry made of %j', async (sign) => {
    const filled = (length: number) =>
      `a${Array.from(sign.repeat(length))
        .slice(0, length - 2)
        .join('')}z`;
    const entries = [tidyEntry({ key: filled(100), value: filled(2000) })];
    expect((await throughFile(entries, format)).back).toEqual(entries);
  });

  it.each([20_000, Infinity])('keeps parts under %d bytes and under the import limit', async (partBytes) => {
    const entries = Array.from({ length: 1400 }, (_, at) => ({ key: `mot ${at}`, value: 'é'.repeat(2000) }));
    const { parts, back } = await throughFile(entries, format, partBytes);
    expect(Math.max(...parts.map((part) => part.length))).toBeLessThanOrEqual(Math.min(partBytes, FILE_BYTES_LIMIT));
    expect(back).toEqual(entries);
  });
});

it('writes CSV for French Excel, with no formula', async () => {
  const entries = [
    { key: '-ment', value: '=SOMME(A1:A3)' },
    { key: "'=a", value: '@x\n+y' },
    { key: "l'eau", value: 'a,=1+1' },
  ];
  const { parts } = await written(entries, 'csv', { header: ['key', 'value'], partBytes: 1000 });
  expect(parts.map(String)).toEqual([
    `\ufeffkey;value\r\n'-ment;'=SOMME(A1:A3)\r\n''=a;"'@x\n+y"\r\nl'eau;"a,=1+1"\r\n`,
  ]);
});

it('writes JSON that any parser reads', async () => {
  await fc.assert(
    fc.asyncProperty(dictionary, async (entries) => {
      const [part] = (await written(entries, 'json', { header: ['', ''], partBytes: Infinity })).parts;
      expect(new Map(Object.entries(JSON.parse(String(part))))).toEqual(new Map(entries.map((e) => [e.key, e.value])));
    }),
  );
});
