import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readCatalogue } from '../../src/character/catalogue-file.ts';
import { faultOf, tidyEntry } from '../../src/dictionary/entry.ts';
import { readEntriesFile } from '../../src/dictionary/files/read.ts';
import { identityOf } from '../../src/text/normalise.ts';
import { nastyText } from './nasty-text.ts';
import { rows, workbookParts, zip } from './support.ts';

const TEXTS = [
  'Titre\nmot;sens\na;"b\nc"\nd;1,5\n',
  'a\tb;c\td;e\tf',
  '#separator:tab\n#html:true\n#tags column:3\n<b>a</b>\tb<br>c\tt\n',
  '{"a": "b", "c": [1, {"d": null}], "e": 2}',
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

const files = {
  bytes: fc.uint8Array({ maxLength: 200 }),
  signs: fc.array(nastyText).map((pieces) => Buffer.from(pieces.join(''))),
  'edited text': fc
    .tuple(fc.constantFrom(...TEXTS), edits)
    .map(([text, changes]) => Buffer.from(edited(text, changes))),
  'edited XML': fc
    .tuple(fc.constantFrom(...Object.keys(PARTS)), edits)
    .map(([path, changes]) => zip({ ...PARTS, [path]: edited(PARTS[path]!, changes) })),
  'edited zip': fc.tuple(fc.boolean(), fc.array(fc.tuple(fc.nat(), fc.nat(255)))).map(([zip64, changes]) => {
    const archive = zip(PARTS, { zip64 });
    for (const [at, byte] of changes) archive[at % archive.length] = byte;
    return archive;
  }),
};

it.each(Object.entries(files))('answers any %s with valid data or a refusal', async (_, file) => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('a.csv', 'a.json', 'a.xlsx', ''), file, async (filename, bytes) => {
      expect(['read', 'faulty', 'refused']).toContain((await readCatalogue(filename, bytes)).kind);
      const reading = await readEntriesFile(filename, bytes);
      if (reading.kind === 'refused') return;
      const { entries, skipped } = reading;
      expect(entries.filter(faultOf)).toEqual([]);
      expect(entries).toMatchObject(entries.map(tidyEntry));
      expect(new Set(entries.map(({ key }) => identityOf(key))).size).toBe(entries.length);
      expect([...entries, ...skipped].filter(({ line }) => !Number.isInteger(line) || line < 1)).toEqual([]);
    }),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
});
