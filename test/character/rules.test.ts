// Reading and writing a catalogue file, and checking the fields of one item.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCatalogue } from '../../src/character/catalogue-file.ts';
import { writeCatalogue } from '../../src/character/catalogue.ts';
import { CATALOGUE_LIMIT, DEFAULT_CATALOGUE, itemKey, readItem } from '../../src/character/items.ts';
import { nastyText, rows, workbook } from '../files/support.ts';

const read = (content: string | Uint8Array) => readCatalogue('catalogue.csv', Buffer.from(content));
const LINES = 'Épée;5; 6,5 ;Attaque +3\nSac, vide;3;1\n';

test.each([
  ['as typed', LINES],
  ['Windows-1252', Buffer.from(LINES.replaceAll('\n', '\r\n'), 'latin1')],
  ['a title', `Boutique 2026\n\n${LINES};;;\n`],
  ['a title and a header', `Boutique;de Léa\nNOM DE L’OBJET;Prix (po);Poids (kg);Effet\n${LINES}`],
  ['tabs', LINES.replaceAll(';', '\t')],
  ['bars', LINES.replaceAll(';', ' | ')],
  ['an empty first column', ';Épée;5;6.5;Attaque +3;\n;Sac, vide;3;1;-;'],
  ['commas and quotes', 'Épée,5,"6,5",Attaque +3\n"Sac, vide",3,1,'],
  ['commas and a decimal comma', 'Épée, 5, 6,5, Attaque +3\n"Sac, vide",3,1,0,'],
  ['reordered columns', 'Effect;Weight;Notes;Name;Price\nAttaque +3;6,5;rare;Épée;5\n;1;;Sac, vide;3'],
  ['grams', 'Objet;Coût;Poids (g);Effet\nÉpée;5;6500;Attaque +3\nSac, vide;3;1 kg'],
  ['a workbook', workbook({ Boutique: rows(['Épée', 5, 6.5, 'Attaque +3'], ['Sac, vide', 3, 1]) })],
])('reads a catalogue with %s', async (_, content) => {
  expect(await read(content)).toMatchObject({
    kind: 'read',
    items: [
      { name: 'Épée', price: 5, grams: 6500, caption: 'Attaque +3', effect: { kind: 'attack', amount: 3 } },
      { name: 'Sac, vide', price: 3, grams: 1000, caption: '' },
    ],
  });
});

test('lists every faulty line, and gives no item', async () => {
  expect(await read('🗡️ Épée;5;6\n\nArc;cher;2\nEPEE;1;1\nCape;3;1;Esquive 99%\nCor;1;1;Sonne;fort\nSeul')).toEqual({
    kind: 'faulty',
    faults: [
      { line: 3, cause: 'badPrice' },
      { line: 4, cause: 'duplicate', firstLine: 1 },
      { line: 5, cause: 'effectOutOfBounds', effect: 'dodge' },
      { line: 6, cause: 'extraCells' },
      { line: 7, cause: 'badPrice' },
    ],
  });
});

test.each([
  ['Arc;7;2\nCape;3;1\nTOTAL;10;3', { line: 3, cause: 'totalRow' }],
  ['Carquois,3,1,5', { line: 1, cause: 'decimalComma' }],
  ['Épée,5,00,6,50,Attaque +3', { line: 1, cause: 'decimalComma' }],
  ['Nom;Prix;Effet\nÉpée;5;x', { line: 1, cause: 'missingColumn', column: 'weight' }],
  ['Épée;cher;lourd\nNom;Prix;Poids\nArc;x;1', { line: 3, cause: 'badPrice' }],
  [workbook({ A: rows(['Arc', 1, 1, '<c t="e"><v>#NAME?</v></c>']) }), { line: 1, cause: 'cellError' }],
])('names the fault (%#)', async (content, fault) => {
  expect(await read(content)).toEqual({ kind: 'faulty', faults: [fault] });
});

test('says what it took for a title or a header, and which columns it left', async () => {
  expect(await read('Boutique\nNom;Prix;Poids;Stock\nArc;7;2;12')).toMatchObject({
    notices: [
      { kind: 'title', line: 1, count: 1 },
      { kind: 'header', line: 2 },
      { kind: 'extraColumns', line: 3, count: 1 },
    ],
  });
});

test('takes up to its limit of items, and at least one', async () => {
  const file = (length: number) =>
    read(`Nom;Prix;Poids\n${Array.from({ length }, (_, at) => `o${at};1;1\n`).join('')}`);
  expect(await file(0)).toEqual({ kind: 'refused', cause: 'empty' });
  expect(await file(CATALOGUE_LIMIT)).toMatchObject({ items: { length: CATALOGUE_LIMIT } });
  expect(await file(250)).toEqual({ kind: 'faulty', faults: [{ line: 202, cause: 'tooManyItems', count: 250 }] });
});

test('reads back what it writes, and writes no formula', async () => {
  const amount = fc.nat(100_000).map(String);
  const item = fc
    .record({ name: nastyText, price: amount, weight: amount.map((grams) => `${grams} g`), effect: nastyText })
    .map(readItem)
    .filter((reading) => reading.kind === 'item')
    .map((reading) => reading.item);
  const catalogue = fc.uniqueArray(item, { minLength: 1, selector: ({ name }) => itemKey(name) });
  const builtIn = DEFAULT_CATALOGUE.map(({ name, price, grams, caption, effect }) => ({
    name,
    price,
    grams,
    caption,
    effect,
  }));
  await fc.assert(
    fc.asyncProperty(catalogue, async (items) => {
      const file = writeCatalogue(items, ['Nom', 'Prix', 'Poids', 'Effet']);
      expect(await read(file)).toMatchObject({ items });
      expect(String(file)).not.toMatch(/(?:\n|\d;)"?[=+@-](?=[^"]*(?:"[^"]*"[^"]*)*$)/);
    }),
    { examples: [[builtIn]], numRuns: Number(process.env.RUNS ?? 300) },
  );
});

// The fields of one item

const sword = { name: ' 🗡️ Épée ', price: '5', weight: '6,5', effect: 'Attaque +3' };

test.each([
  [{}, { name: '🗡️ Épée', price: 5, grams: 6500, effect: { kind: 'attack', amount: 3 } }],
  [{ price: ' 5 PO' }, { price: 5 }],
  [{ price: '5,00' }, { price: 5 }],
  [{ price: '1\u202f000 pièces d’or' }, { price: 1000 }],
  [
    { price: '0', weight: '0' },
    { price: 0, grams: 0 },
  ],
  [
    { price: '100000', weight: '100' },
    { price: 100_000, grams: 100_000 },
  ],
  [{ weight: '6,5 kg' }, { grams: 6500 }],
  [{ weight: '1.005' }, { grams: 1005 }],
  [{ weight: ',5' }, { grams: 500 }],
  [{ weight: '1 250 g' }, { grams: 1250 }],
  [{ effect: ' - ' }, { caption: '', effect: undefined }],
  [{ effect: 'Brille la nuit' }, { caption: 'Brille la nuit', effect: undefined }],
  [{ name: '😀'.repeat(60) }, { name: '😀'.repeat(60) }],
])('reads %j', (typed, item) => {
  expect(readItem({ ...sword, ...typed })).toMatchObject({ kind: 'item', item });
});

test.each([
  ['name', [' ', '\u200b'], 'emptyName'],
  ['name', ['x'.repeat(61)], 'longName'],
  ['price', ['', '-1', '2,5', '1.000', '1,000', '100001', '1e3', '5 €', '1 2'], 'badPrice'],
  ['weight', ['', 'kg', '-1', '0,0005', '100,001', '1,5 g', '1.000 g', '1,2,3', '2 lb'], 'badWeight'],
  ['effect', ['x'.repeat(101)], 'longEffect'],
])('refuses as a %s %j', (field, texts, cause) => {
  for (const text of texts) expect(readItem({ ...sword, [field]: text })).toEqual({ kind: 'fault', cause });
});

test.each(['Esquive 76 %', 'Esquive 0%', 'Esquive 2,5%'])('names the effect that is out of bounds in %s', (effect) => {
  expect(readItem({ ...sword, effect })).toEqual({ kind: 'fault', cause: 'effectOutOfBounds', effect: 'dodge' });
});

test.each([
  ['🗡️ Épée', 'epee'],
  ['Cœur 👩🏽‍🚀 d’OR 🇫🇷', "coeur d'or"],
  ['<:lame:123456789012345678> 1️⃣ Lame 2', 'lame 2'],
  ['🗡️', '🗡'],
])('matches %s as %s', (name, key) => {
  expect(itemKey(name)).toBe(key);
});
