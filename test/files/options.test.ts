import { expect, it } from 'vitest';
import { readFile, readText } from '../../src/dictionary/files/read.ts';
import type { ReadOptions } from '../../src/dictionary/files/reading.ts';
import { read, rows, shown, workbook } from './support.ts';

const hex = (digits: string) => Buffer.from(digits, 'hex');
const many = (line: (at: number) => string) => Array.from({ length: 12 }, (_, at) => line(at)).join('\n');

it.each<[string, string, ReadOptions, string]>([
  ['tagsLeft', 'foc\tjib<br>genoa\nmât\t<b>mast</b>', { html: true }, 'foc ⇒ jib\ngenoa ¦ mât ⇒ mast'],
  ['tagsLeft', 'fin de gras;</b>', { html: false }, 'fin de gras ⇒ </b>'],
  [
    'manySkipped',
    'foc\tvoile\nd’avant\nmât\tespar\n1. grand',
    { continuation: true },
    'foc ⇒ voile\nd’avant ¦ mât ⇒ espar\n1. grand',
  ],
  [
    'manySkipped',
    'foc ^ jib\nmât ^ mast - spar\nris ^ reef',
    { separator: '^' },
    'foc ⇒ jib ¦ mât ⇒ mast - spar ¦ ris ⇒ reef',
  ],
  ['manySkipped', 'foc\njib, genoa\nmât\nmast', { twoLines: true }, 'foc ⇒ jib, genoa ¦ mât ⇒ mast'],
  ['otherSeparator', 'foc - avant,jib\nmât - grand,mast', { separator: ',' }, 'foc - avant ⇒ jib ¦ mât - grand ⇒ mast'],
  [
    'wholeLines',
    'foc = jib;genoa\nmât = mast;spar\nris;reef',
    { separator: ' = ', continuation: true },
    'mât ⇒ mast;spar\nris;reef',
  ],
  [
    'separatorLeft',
    'foc - nom - jib\nhisser - verbe - hoist',
    { separator: '-', valueColumn: 2 },
    'foc ⇒ jib ¦ hisser ⇒ hoist',
  ],
  ['separatorLeft', 'foc,jib,genoa\nmât,mast', { separator: ',' }, 'foc ⇒ jib,genoa ¦ mât ⇒ mast'],
  ['otherColumns', '1;foc;voile\n2;spi;voile', { keyColumn: 1, valueColumn: 2 }, 'foc ⇒ voile ¦ spi ⇒ voile'],
  ['otherColumns', 'Gallo;Français;Anglais\npia;peau;skin', { keyColumn: 0, valueColumn: 1 }, 'pia ⇒ peau'],
  [
    'maybeHeader',
    `ici;là\n${many((at) => `foc ${at};${at === 3 ? 'jib' : 'кливер'}`)}`,
    { header: true },
    'foc 0 ⇒ кливер',
  ],
  ['fewKeys', many((at) => `voile;foc ${at}`), { keyColumn: 1 }, 'foc 0 ⇒ voile ¦ foc 1 ⇒ voile'],
  ['maybeEntry', 'Long term;Au loin\nJib;Foc', { header: false }, 'Long term ⇒ Au loin ¦ Jib ⇒ Foc'],
  ['maybeHeader', `Pièce;Usage\n${many((at) => `foc ${at};voile ${at}`)}`, { header: true }, 'foc 0 ⇒ voile 0'],
  ['maybeEntry', 'polish;cirer\nwash;laver', { header: false }, 'polish ⇒ cirer ¦ wash ⇒ laver'],
  ['maybeEntry', 'term;trimestre\nweek;semaine', { header: false }, 'term ⇒ trimestre ¦ week ⇒ semaine'],
  ['maybeEntry', 'Word,Mot\nDog,Chien\nCat,Chat', { header: true }, 'Dog ⇒ Chien ¦ Cat ⇒ Chat'],
  [
    'otherColumns',
    'Animaux;dog;chien\nAnimaux;cat;chat\nMaison;door;porte\nMaison;wall;mur\nCorps;arm;bras',
    { keyColumn: 1, valueColumn: 2 },
    'dog ⇒ chien ¦ cat ⇒ chat',
  ],
  [
    'otherColumns',
    'der;Hund;chien\ndie;Katze;chat\ndas;Haus;maison\nder;Tisch;table',
    { keyColumn: 1, valueColumn: 2 },
    'Hund ⇒ chien ¦ Katze ⇒ chat',
  ],
  [
    'fewKeys',
    'Q: Pérou ?\nR: Lima\n\nQ: Mali ?\nR: Bamako\n\nQ: Togo ?\nR: Lomé',
    { twoLines: true },
    'Q: Mali ? ⇒ R: Bamako',
  ],
  ['noSeparator', 'foc\n\njib\n\nmât\n\nmast', { twoLines: true }, 'foc ⇒ jib ¦ mât ⇒ mast'],
  ['noSeparator', 'foc et jib\nmât et mast', { separator: ' et ' }, 'foc ⇒ jib ¦ mât ⇒ mast'],
  [
    'ambiguousSeparator',
    'vif,vive;quick\nneuf,neuve;\nsec,sèche;dry',
    { separator: ';' },
    'vif,vive ⇒ quick ¦ sec,sèche ⇒ dry',
  ],
])('%s in %j is settled by %j', async (cause, text, options, expected) => {
  const first = readText(text);
  expect(first.kind === 'read' ? first.doubts[0]?.cause : first.cause).toBe(cause);
  expect(first.layout?.applicable).toEqual(expect.arrayContaining(Object.keys(options)));
  expect(await shown(text, '', options)).toContain(expected);
  expect((await read(text, '', options)).doubts).toEqual([]);
});

it.each([
  ['macintosh', hex('8e748e3b73756d6d6572'), 'été ⇒ summer'],
  ['shift_jis', hex('944c3b63686174'), '猫 ⇒ chat'],
] as const)('guesses no encoding, and reads %s when told to', async (encoding, bytes, expected) => {
  expect((await read(bytes)).layout.options.encoding).toBe('windows-1252');
  expect(await shown(bytes, '', { encoding })).toBe(expected);
});

it('continues a value down a workbook', async () => {
  const file = workbook({ A: rows(['foc', 'voile'], ['', 'd’avant'], ['mât'], ['ris', 'pli']) });
  expect(await shown(file, '', { continuation: true })).toBe('foc ⇒ voile\nd’avant ¦ ris ⇒ pli ¦ 3: emptyValue');
});

it('tells the options in force and the columns to choose from', async () => {
  expect((await read('N°;;Mot;Sens\n1;;foc;jib')).layout).toMatchObject({
    options: {
      keyColumn: 2,
      valueColumn: 3,
      header: true,
      separator: ';',
      twoLines: false,
      html: false,
      encoding: 'utf-8',
    },
    columns: [
      { index: 0, name: 'N°', sample: '1' },
      { index: 2, name: 'Mot', sample: 'foc' },
      { index: 3, name: 'Sens', sample: 'jib' },
    ],
  });
});

it('offers only what a format takes', async () => {
  const { layout } = await readFile('a.json', Buffer.from('\ufeff{"a": "b"}'));
  expect(layout?.applicable).toEqual(['keyColumn', 'valueColumn', 'html']);
});
