// Whatever is exported reads back the same, and a file edited at random gives valid entries or a refusal.

import { Readable } from 'node:stream';
import { read as readWorkbook } from '@e965/xlsx';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCatalogue } from '../../src/character/catalogue-file.ts';
import { foldCase } from '../../src/core/text.ts';
import { readBackup, unpackSlices, writeBackup } from '../../src/dictionary/files/backup.ts';
import { parseFile } from '../../src/dictionary/files/parse.ts';
import { OFFERED_SEPARATORS } from '../../src/dictionary/files/reading.ts';
import {
  EXPORT_FORMATS,
  writeEntries,
  type ExportFormat,
  type ExportOptions,
} from '../../src/dictionary/files/write.ts';
import { findDetailFault, findEntryFault, tidyEntry, type Entry } from '../../src/dictionary/rules.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { nextMemory } from '../../src/study/cards.ts';
import { reviewAt } from '../study/review.ts';
import { ankiPackage, collection, LAYOUTS, nastyText, read, rows, workbookParts, zip } from './support.ts';

const entry = fc
  .record({ key: nastyText, value: nastyText })
  .map(tidyEntry)
  .filter((tidied) => !findEntryFault(tidied));
const dictionary = fc.uniqueArray(entry, { minLength: 1, maxLength: 12, selector: ({ key }) => foldCase(key) });

const detailed = fc.uniqueArray(
  fc
    .tuple(entry, fc.option(nastyText, { nil: '' }), fc.option(nastyText, { nil: '' }))
    .map(([pair, note, chapter]) => tidyEntry({ ...pair, note, chapter }))
    .filter((tidied) => !findDetailFault(tidied)),
  { minLength: 1, maxLength: 12, selector: ({ key }) => foldCase(key) },
);

async function written(entries: Entry[], format: ExportFormat, options: Omit<ExportOptions, 'deck'>) {
  const pages = [entries.slice(0, 2), entries.slice(2)];
  const { extension, parts: making } = writeEntries(pages, format, { ...options, deck: 'Mon dico' });
  const parts: Buffer[] = [];
  for await (const part of making) parts.push(part);
  return { extension, parts };
}

const HEADER = { key: 'clé', value: 'valeur' };

async function throughFile(entries: Entry[], format: ExportFormat, partBytes = Infinity) {
  const named = (field: 'note' | 'chapter', name: string) => (entries.some((each) => each[field]) ? name : undefined);
  const header = { ...HEADER, note: named('note', 'Note'), chapter: named('chapter', 'Chapitre') };
  const { extension, parts } = await written(entries, format, { header, partBytes });
  const readings = await Promise.all(parts.map((part) => read(part, `dico.${extension}`)));
  expect(readings.flatMap(({ skipped }) => skipped)).toEqual([]);
  return { parts, back: readings.flatMap((reading) => reading.entries.map(textsOf)) };
}

function textsOf({ key, value, note, chapter }: Entry): Entry {
  return { key, value, note: note || undefined, chapter: chapter || undefined };
}

describe.each(['csv', 'xlsx', 'anki'] as const)('%s with notes and chapters', (format) => {
  // A dictionary spells each chapter one way. Anki's subdecks come back only as the part that tells them apart.
  const comparable = (each: Entry) => ({
    ...textsOf(each),
    chapter: format !== 'anki' && foldCase(each.chapter ?? ''),
  });

  test('imports back to the same entries, in one part or several', async () => {
    await fc.assert(
      fc.asyncProperty(detailed, fc.constantFrom(Infinity, 1), async (entries, partBytes) => {
        expect((await throughFile(entries, format, partBytes)).back.map(comparable)).toEqual(entries.map(comparable));
      }),
      { numRuns: Number(process.env.RUNS ?? 200) },
    );
  });

  test('keeps an entry that reads like the header, and one in no chapter', async () => {
    const entries = [
      { ...HEADER, note: 'Note', chapter: 'Chapitre' },
      { key: '007', value: '1/2', note: "'=a\n\n  _x000D_", chapter: 'Le "B" & <c>' },
      { key: 'a', value: 'b' },
    ];
    expect((await throughFile(entries, format)).back).toEqual(entries);
  });
});

describe.each(EXPORT_FORMATS)('%s', (format) => {
  // The listing alone respells: a space before a colon in a key no longer breaks, and a line of spaces is empty.
  const comparable = ({ key, value }: Entry) =>
    format === 'texte' ? [key.replaceAll('\u00a0:', ' :'), value.replace(/^[^\S\n]+$/gm, '')] : [key, value];

  test('imports back to the same entries, in one part or several', async () => {
    await fc.assert(
      fc.asyncProperty(dictionary, fc.constantFrom(Infinity, 1, 120), async (entries, partBytes) => {
        const { back } = await throughFile(entries, format, partBytes);
        expect(back.map(comparable)).toEqual(entries.map(comparable));
      }),
      { numRuns: Number(process.env.RUNS ?? 300) },
    );
  });

  test('keeps entries that read like a header, a cloze or a repeated question', async () => {
    const pairs = Object.entries({ clé: 'valeur', valeur: 'clé', '{{c1::a}}': 'a\n<hr id=answer>b', a: 'a b' });
    const entries = pairs.map(([key, value]) => ({ key, value }));
    expect((await throughFile(entries, format)).back).toEqual(entries);
  });

  test.each(['"', '&', '😀', '\n', '[sound:'])('keeps the longest entry made of %j', async (sign) => {
    const filled = (length: number) =>
      `a${Array.from(sign.repeat(length))
        .slice(0, length - 2)
        .join('')}z`;
    const entries = [tidyEntry({ key: filled(100), value: filled(2000) })];
    expect((await throughFile(entries, format)).back).toEqual(entries);
  });

  test.each([20_000, Infinity])('keeps parts under %d bytes and under the import limit', async (partBytes) => {
    const entries = Array.from({ length: 1400 }, (_, at) => ({ key: `mot ${at}`, value: 'é'.repeat(2000) }));
    const { parts, back } = await throughFile(entries, format, partBytes);
    expect(Math.max(...parts.map((part) => part.length))).toBeLessThanOrEqual(Math.min(partBytes, FILE_BYTES_LIMIT));
    expect(back).toEqual(entries);
  });
});

test('writes CSV for French Excel, with no formula', async () => {
  const entries = [
    { key: '-ment', value: '=SOMME(A1:A3)' },
    { key: "'=a", value: '@x\n+y' },
    { key: "l'eau", value: 'a,=1+1' },
  ];
  const { parts } = await written(entries, 'csv', { header: { key: 'key', value: 'value' }, partBytes: 1000 });
  expect(parts.map(String)).toEqual([
    `\ufeffkey;value\r\n'-ment;'=SOMME(A1:A3)\r\n''=a;"'@x\n+y"\r\nl'eau;"a,=1+1"\r\n`,
  ]);
});

test('writes a workbook whose cells and columns are all text', async () => {
  const { parts } = await written([{ key: '007', value: '=1/2' }], 'xlsx', { header: HEADER, partBytes: Infinity });
  const sheet = readWorkbook(parts[0], { cellStyles: true }).Sheets.Besace;
  expect(sheet).toMatchObject({ A2: { t: 's', v: '007', z: '@' }, B2: { t: 's', v: '=1/2', z: '@' } });
  expect(sheet?.['!cols']).toMatchObject([{ style: '1' }, { style: '1' }]);
});

test('writes JSON that any parser reads', async () => {
  await fc.assert(
    fc.asyncProperty(dictionary, async (entries) => {
      const [part] = (await written(entries, 'json', { header: HEADER, partBytes: Infinity })).parts;
      expect(new Map(Object.entries(JSON.parse(String(part))))).toEqual(new Map(entries.map((e) => [e.key, e.value])));
    }),
  );
});

// Files edited at random

const TEXTS = [
  'Titre\nmot;sens\na;"b\nc"\nd;1,5\n',
  'a\tb;c\td;e\tf',
  '#separator:tab\n#html:true\n#tags column:3\n<b>a</b>\tb<br>c\tt\n',
  '{"a": "b", "c": [1, {"d": null}], "e": 2}',
  '{"titre": "t", "mots": [{"mot": "a", "sens": ["b"]}, {"mot": "c", "sens": {"fr": "d"}}], "p": [["e", "f"]]}',
  '# Titre\n\n| Mot | Sens |\n|--|--|\n| **a** | [b](c) |\n\n- _d_ : `e`\n',
  '#columns:Mot\tSens\nun {{c1::a::b}} {{c2::c}}\t\nd\td<hr id=answer>e\n',
  'N°;Thème;Anglais;Français\n1;t;a;b\n2;t;a;c\n',
  'a\nb\n\nc\nd\n\ne\nf\n',
  'DEBUT\na : b\n  c\nFIN',
  'Nom,Prix,Poids,Effet\nÉpée,5,6,5,Attaque +3\nArc,7,2,\n',
];
const PARTS = workbookParts(
  { Mots: rows(['<c r="A1" t="s"><v>0</v></c>', '<c s="1"><v>45323</v></c>', '<c s="2"><v>2.5</v></c>']) },
  { texts: '<si><t>a</t></si>', formats: ['d/m/yyyy', '# ?/?'] },
);

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.oneof(nastyText, fc.constantFrom('', '9999', 'e308'))), {
  maxLength: 4,
});
function edited(text: string, changes: [number, number, string][]) {
  return changes.reduce((result, [at, cut, added]) => {
    const start = at % (result.length + 1);
    return result.slice(0, start) + added + result.slice(start + cut);
  }, text);
}

const byteEdits = fc.array(fc.tuple(fc.nat(), fc.nat(255)));
const NOTES = [
  { fields: ['a', '<b>b</b>'], cards: [{ type: 2, due: 9, ivl: 3, data: '{"s":2}' }] },
  { fields: ['{{c1::c}}', ''] },
];
const COLLECTIONS = LAYOUTS.map((name) => ({ name, database: collection(name, NOTES) }));
const anyOptions = fc.record(
  {
    keyColumn: fc.nat(3),
    valueColumn: fc.nat(3),
    header: fc.boolean(),
    separator: fc.oneof(fc.constantFrom(...OFFERED_SEPARATORS), nastyText),
    twoLines: fc.boolean(),
    continuation: fc.boolean(),
    html: fc.boolean(),
    encoding: fc.constantFrom('macintosh', 'shift_jis', 'utf-16le'),
  },
  { requiredKeys: [] },
);

const files = {
  bytes: fc.uint8Array({ maxLength: 200 }),
  signs: fc.array(nastyText).map((pieces) => Buffer.from(pieces.join(''))),
  'edited text': fc
    .tuple(fc.constantFrom(...TEXTS), edits)
    .map(([text, changes]) => Buffer.from(edited(text, changes))),
  'edited XML': fc
    .tuple(fc.constantFrom(...Object.keys(PARTS)), edits)
    .map(([path, changes]) => zip({ ...PARTS, [path]: edited(PARTS[path]!, changes) })),
  'edited collection': fc.tuple(fc.constantFrom(...COLLECTIONS), byteEdits).map(([layout, changes]) => {
    const bytes = Buffer.from(layout.database);
    // SQLite fills a page from its end.
    for (const [at, byte] of changes) bytes[bytes.length - 1 - (at % bytes.length)] = byte;
    return ankiPackage(layout.name, bytes);
  }),
  'edited zip': fc.tuple(fc.boolean(), byteEdits).map(([zip64, changes]) => {
    const archive = zip(PARTS, { zip64 });
    for (const [at, byte] of changes) archive[at % archive.length] = byte;
    return archive;
  }),
};

test.each(Object.entries(files))('answers any %s with valid data or a refusal', async (_, file) => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('a.csv', 'a.json', 'a.xlsx', ''),
      file,
      fc.oneof(fc.constant({}), anyOptions),
      async (filename, bytes, options) => {
        expect(['read', 'faulty', 'refused']).toContain((await readCatalogue(filename, bytes)).kind);
        const reading = await parseFile(filename, bytes, options);
        if (reading.kind === 'refused') return;
        const { entries, skipped } = reading;
        expect(await parseFile(filename, bytes, reading.layout.options)).toMatchObject({ entries, skipped });
        expect(entries.filter(findEntryFault)).toEqual([]);
        expect(entries).toMatchObject(entries.map(tidyEntry));
        expect(new Set(entries.map(({ key }) => foldCase(key))).size).toBe(entries.length);
        expect([...entries, ...skipped].filter(({ line }) => !Number.isInteger(line) || line < 1)).toEqual([]);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
});

test('answers any edited backup with entries that can be stored and revised, or a refusal', async () => {
  const cards = {
    key: { suspended: false, memory: nextMemory(undefined, reviewAt(1e12, 'easy')) },
    value: { suspended: true },
  };
  const lines = ['a', 'b'].map((key, slot) => JSON.stringify({ slot, key, value: 'c', cards })).join('\n');
  const digits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('0', '-', '9e9', '.5', '')), { maxLength: 2 });
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(fc.oneof(edits, digits), fc.oneof(fc.constant([]), byteEdits), async (changes, damage) => {
      const manifest = '{"format":"besace-dictionary","version":1}';
      const archive = zip({ 'besace.json': manifest, 'entries.jsonl': edited(lines, changes) });
      for (const [at, byte] of damage) archive[at % archive.length] = byte;
      await readBackup(archive, async (slice) => {
        const {
          value: [entry],
        } = await unpackSlices({ slices: [slice] }).next();
        answered++;
        expect([findEntryFault(entry), entry]).toMatchObject([undefined, tidyEntry(entry)]);
        expect(nextMemory(entry.schedules?.key?.memory, reviewAt(2e12)).due).toBeGreaterThan(2e12);
      });
    }),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
  expect(answered).toBeGreaterThan(50);
});

test('a backup with more answers than one may hold comes in parts, each of which is read', async () => {
  const answer = {
    at: 1,
    day: '2026-03-01',
    side: 'key',
    mode: 'cards',
    grade: 'good',
    known: true,
    overruled: false,
  } as const;
  const answers = Array.from({ length: 1000 }, () => answer);
  const entries = Array.from({ length: 101 }, (_, slot) => ({ slot, key: `m${slot}`, value: 'v', answers }));
  const counts: unknown[] = [];
  for await (const part of writeBackup(Readable.from([entries]), { streak: [], chapters: [] }, 2 ** 24)) {
    const reading = await readBackup(part, async () => {});
    counts.push(reading?.kind === 'read' ? reading.backup?.answerCount : reading);
  }
  expect(counts).toEqual([100_000, 1000]);
  const whole = zip({
    'besace.json': '{"format":"besace-dictionary","version":2}',
    'entries.jsonl': entries.map((entry) => JSON.stringify(entry)).join('\n'),
  });
  expect(await readBackup(whole, async () => {})).toEqual({ kind: 'refused', cause: 'tooManyAnswers' });
});
