import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readCatalogue } from '../../src/character/catalogue-file.ts';
import { identityOf } from '../../src/core/text.ts';
import { readBackup, unpackSlices } from '../../src/dictionary/files/backup.ts';
import { SEPARATORS } from '../../src/dictionary/files/lines.ts';
import { readFile } from '../../src/dictionary/files/read.ts';
import { faultOf, tidyEntry } from '../../src/dictionary/rules.ts';
import { listZip } from '../../src/files/zip.ts';
import { graded } from '../../src/study/cards.ts';
import { ankiPackage, collection, LAYOUTS } from './anki-support.ts';
import { nastyText } from './nasty-text.ts';
import { rows, workbookParts, zip } from './support.ts';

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
    separator: fc.oneof(fc.constantFrom(...SEPARATORS), nastyText),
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

it.each(Object.entries(files))('answers any %s with valid data or a refusal', async (_, file) => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('a.csv', 'a.json', 'a.xlsx', ''),
      file,
      fc.oneof(fc.constant({}), anyOptions),
      async (filename, bytes, options) => {
        expect(['read', 'faulty', 'refused']).toContain((await readCatalogue(filename, bytes)).kind);
        const reading = await readFile(filename, bytes, options);
        if (reading.kind === 'refused') return;
        const { entries, skipped } = reading;
        expect(await readFile(filename, bytes, reading.layout.options)).toMatchObject({ entries, skipped });
        expect(entries.filter(faultOf)).toEqual([]);
        expect(entries).toMatchObject(entries.map(tidyEntry));
        expect(new Set(entries.map(({ key }) => identityOf(key))).size).toBe(entries.length);
        expect([...entries, ...skipped].filter(({ line }) => !Number.isInteger(line) || line < 1)).toEqual([]);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
});

it('answers any edited backup with entries that can be stored and revised, or a refusal', async () => {
  const cards = { key: { suspended: false, memory: graded(undefined, 'easy', 1e12) }, value: { suspended: true } };
  const lines = ['a', 'b'].map((key, slot) => JSON.stringify({ slot, key, value: 'c', cards })).join('\n');
  const digits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('0', '-', '9e9', '.5', '')), { maxLength: 2 });
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(fc.oneof(edits, digits), fc.oneof(fc.constant([]), byteEdits), async (changes, damage) => {
      const manifest = '{"format":"besace-dictionary","version":1}';
      const archive = zip({ 'besace.json': manifest, 'entries.jsonl': edited(lines, changes) });
      for (const [at, byte] of damage) archive[at % archive.length] = byte;
      await readBackup((await listZip(archive)) ?? new Map(), async (slice) => {
        const {
          value: [entry],
        } = await unpackSlices({ count: 0, slices: [slice] }).next();
        answered++;
        expect([faultOf(entry), entry]).toMatchObject([undefined, tidyEntry(entry)]);
        expect(graded(entry.schedules?.key?.memory, 'good', 2e12).due).toBeGreaterThan(2e12);
      });
    }),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
  expect(answered).toBeGreaterThan(50);
});
