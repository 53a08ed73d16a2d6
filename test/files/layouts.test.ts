// Finding the keys and values in a list: the layouts that are guessed, then the options that a member can choose.

import { describe, expect, test } from 'vitest';
import { parseFile, parseText } from '../../src/dictionary/files/parse.ts';
import type { ReadOptions } from '../../src/dictionary/files/reading.ts';
import { read, rows, shown, workbook } from './support.ts';

const PAIRS = [
  ['awl', 'une alêne'],
  ['rasp', 'une râpe'],
  ['vice', 'un étau'],
];
/** Each `$k`, `$v` and `$n` of the line becomes a key, a value and a row number. */
const each = (line: string, between = '\n') =>
  PAIRS.map(([key, value], at) =>
    line
      .replaceAll('$k', key!)
      .replaceAll('$v', value!)
      .replaceAll('$n', `${at + 1}`),
  ).join(between);

describe('read right at once, with no doubt', () => {
  test.each([
    ['row numbers', each('$n;$k;$v')],
    ['identifiers and links', each('w_$n\t$k\thttps://example.org/$k\t$v')],
    ['a theme', each('outils,$k,nom,$v')],
    ['languages on every row', each('Anglais,Français,$k,$v')],
    ['phonetics', each('$k\t/ˈ$k/\t$v')],
    ['an unknown name above numbers', `Ordre;Outil;Chez nous\n${each('$n;$k;$v')}`],
    ['no name above numbers', `,outil,chez nous\n${each('$n,$k,$v')}`],
    ['one known name', `Outil;Définition\n${each('$k;$v')}`],
    ['names with more around them', `Sa traduction;Mot à apprendre\n${each('$v;$k')}`],
    ['names for programs', `word_id,word_type,word_en,wordFr\n${each('a$k,b$k,$k,$v')}`],
    ['languages in their own words', `Remarque;Suomi;Русский\n${each('a$k;$k;$v')}`],
    ['two languages before a lone name', `Néerlandais;Coréen;Mot\n${each('$k;$v;a$k')}`],
    ['language codes', `eng;fra\n${each('$k;$v')}`],
    ['a lone language first', `Anglais;Outil;Autre\n${each('$k;$v;a$k')}`],
    ['a lone language later', `Outil;Autre;Français\n${each('$k;a$k;$v')}`],
    ['an example before the value', `Mot;Exemple;Chez nous\n${each('$k;a $k here;$v')}`],
    ['a repeated header', each('\ufeffMot;Sens\n$k;$v')],
    ['a title of two cells', `Atelier;semaine 3;\nN°;Mot;Sens\n${each('$n;$k;$v')}`],
    ['the same line twice', each('$k;$v\n$k;$v')],
    ['a made-up separator', each('$k@@@$v')],
    ['a hash for a separator', each('$k#$v')],
    ['a tilde', each('$k ~ $v')],
    ['colons lined up by tabs', each('$k\t\t: $v')],
    ['aligned columns', each('$k    $v')],
    ['columns lined up by tabs', 'awl\t\t\tune alêne\nrasp\tune râpe\nvice\t \tun étau'],
    ['typed cards on one line', each('$k:$v', ';')],
    ['dashes for a separator', each('$k---$v')],
    ['codes of any shape', each('B1+.0$n\t$k\t$v')],
    ['bold keys between tabs', each('**$k**\t$v')],
    ['two lines for each entry', each('$k\n$v', '\n\n')],
    ['a numbered list', each('$n. $k : $v')],
    [
      'a workbook',
      workbook({ A: rows(['Thème', 'N°', 'Anglais', 'Français'], ...PAIRS.map((pair, at) => ['t', at, ...pair])) }),
    ],
    ['JSON objects', `[${each('{"id": $n, "meaning": "$v", "tags": [], "word": "$k"}', ',')}]`],
    ['JSON objects with unknown names', `[${each('{"n": $n, "a": "$k", "b": "$v"}', ',')}]`],
    ['JSON objects that nest', `[${each('{"word": "$k", "senses": [{"pos": "n", "definition": "$v"}]}', ',')}]`],
    ['JSON objects under their keys', `{${each('"$k": {"exemple": "a $k", "sens": "$v"}', ',')}}`],
    ['JSON objects of one pair', `[${each('{"$k": "$v"}', ',')}]`],
    ['JSON pairs under a title', `{"titre": "Atelier", "mots": [${each('["$k", "$v"]', ',')}]}`],
    ['JSON groups', `{"titre": "Atelier", ${each('"groupe $n": {"$k": "$v"}', ',')}}`],
    ['JSON lessons', `[${each('{"id": $n, "titre": "Leçon $n", "mots": [{"en": "$k", "fr": "$v"}]}', ',')}]`],
    ['a Markdown list', `# Atelier : outils\n\n${each('## Partie $n\n* **$k :** _$v_')}\n\n---`],
    [
      'Markdown tables',
      each('## Partie $n\n\n| Outil | Chez nous |\n|:-|-:|\n| `$k` | [$v](https://example.org) |', '\n\n'),
    ],
    ['Anki’s named columns', `#separator:Pipe\n#columns:Back|Note|Front\n${each('$v|a$k|$k')}`],
    ['Anki’s cards', each('$k\t"<style>b{}</style>$k\n\n<hr id=answer>\n\n$v"')],
    ['Anki’s cards without HTML', `#separator:tab\n#html:false\n${each('$k\t$k $v')}`],
  ])('%s', async (_, content) => {
    expect(await read(content)).toMatchObject({ pairs: PAIRS, skipped: [], doubts: [], joined: 0 });
  });

  test.each([
    [
      'der;Hund;chien\ndie;Katze;chat\ndas;Haus;maison\nder;Tisch;table',
      'Hund ⇒ chien ¦ Katze ⇒ chat ¦ Haus ⇒ maison ¦ Tisch ⇒ table',
    ],
    ['7;seven\n8;eight', '7 ⇒ seven ¦ 8 ⇒ eight'],
    ['mot1;valeur1\nmot2;valeur2', 'mot1 ⇒ valeur1 ¦ mot2 ⇒ valeur2'],
    ['a|b; c\nd|e; f\ng|h', 'a ⇒ b; c ¦ d ⇒ e; f ¦ g ⇒ h'],
    ['mot;word\nlettre;letter', 'mot ⇒ word ¦ lettre ⇒ letter'],
    ['French fries;des frites\nham;du jambon', 'French fries ⇒ des frites ¦ ham ⇒ du jambon'],
    ['{"mot": "définition", "a": ["b", "c"]}', 'mot ⇒ définition ¦ a ⇒ b ; c'],
    ['DEBUT\nmot : définition\nFIN', 'mot ⇒ définition'],
    ['a\tb,c;d\ne,f\tg;h', 'a ⇒ b,c;d ¦ e,f ⇒ g;h'],
    ['a:b\nc:d;e\nf:g\nh:i;j\nk:l', 'a ⇒ b ¦ c ⇒ d;e ¦ f ⇒ g ¦ h ⇒ i;j ¦ k ⇒ l'],
    ['pi;3,14\ne;2,72', 'pi ⇒ 3,14 ¦ e ⇒ 2,72'],
    ['#html:false\n<b>\tgras, fermé par </b>', '<b> ⇒ gras, fermé par </b>'],
    ['- **a_b_c** : 2 * 3 * 4 \\*', 'a_b_c ⇒ 2 * 3 * 4 *'],
    ['#html:true\n{{c1::Ici}} et {{c2::<i>là</i>::lieu}}\tnote', '[…] et là ⇒ Ici ¦ Ici et [lieu] ⇒ là'],
    ['#html:true\n{{c1::a {{c2::b}}}} {{c1::c}}', '[…] […] ⇒ c, a b ¦ a […] c ⇒ b'],
  ])('%j', async (text, expected) => {
    expect(await shown(text)).toBe(expected);
    expect((await read(text)).doubts).toEqual([]);
  });

  test('takes Latin letters above another script for a header', async () => {
    expect(
      (await read(`Chose;Ici\n${Array.from('一二三四五六', (sign) => `${sign};le ${sign}`).join('\n')}`)).entries,
    ).toHaveLength(6);
  });
});

test.each(['', 'Ordre\tOutil\tChez nous\n'])('knows row numbers above a total, under %j', async (header) => {
  expect(await read(`${header}${each('$n\t$k\t$v')}\nTotal\t3`)).toMatchObject({
    pairs: PAIRS,
    skipped: [{ cause: 'emptyValue' }],
  });
});

test('takes a run of a chosen blank separator for one, but not among three columns', async () => {
  expect(await shown('a   b\nc      d\ne         f', 'liste.txt', { separator: '   ' })).toBe('a ⇒ b ¦ c ⇒ d ¦ e ⇒ f');
  expect(await shown('a\tb\tnote\nc\t\tautre\ne\tf')).toBe('a ⇒ b ¦ e ⇒ f ¦ 2: emptyValue');
});

test('doubts a whole list on one line', async () => {
  expect((await read("[('awl', 'alêne'), ('rasp', 'râpe')]")).doubts).toMatchObject([{ cause: 'otherColumns' }]);
});

test('doubts a short list whose lines all have one key', async () => {
  const lines = Array.from('abcdef', (letter) => `{'de': 'ici', 'vers': '${letter}'}`);
  expect((await read(lines.join('\n'))).doubts).toMatchObject([{ cause: 'fewKeys' }]);
});

test('joins second meanings as long as they fit', async () => {
  expect(await read(`vol;flight\nVol;theft\nvol;Flight\nvol;${'x'.repeat(1990)}\nvol;flock`)).toMatchObject({
    pairs: [['vol', 'flight ; theft ; flock']],
    joined: 2,
    skipped: [{ line: 4, cause: 'longValue' }],
    doubts: [],
  });
});

const clozes = (count: number, length: number) =>
  Array.from({ length: count }, (_, at) => `{{c${at + 1}::${'x'.repeat(length)}}}`).join('');

test('counts every cloze against the budget of an import', async () => {
  await expect(read(`#html:true\n${`${clozes(50, 300)}\n`.repeat(20)}`)).rejects.toThrow('tooMuchText');
});

test('does not expand a note that has more gaps than a key could hold', async () => {
  const { entries, skipped } = await read(`#html:true\n${clozes(50, 1)}\n${clozes(51, 1)}`);
  expect([entries.length, skipped]).toEqual([50, [{ line: 3, cause: 'longKey' }]]);
});

// Options chosen by the member

const hex = (digits: string) => Buffer.from(digits, 'hex');
const many = (line: (at: number) => string) => Array.from({ length: 12 }, (_, at) => line(at)).join('\n');

test.each<[string, string, ReadOptions, string]>([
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
    { separator: '-', valueColumns: [2] },
    'foc ⇒ jib ¦ hisser ⇒ hoist',
  ],
  ['separatorLeft', 'foc,jib,genoa\nmât,mast', { separator: ',' }, 'foc ⇒ jib,genoa ¦ mât ⇒ mast'],
  ['otherColumns', '1;foc;voile\n2;spi;voile', { keyColumn: 1, valueColumns: [2] }, 'foc ⇒ voile ¦ spi ⇒ voile'],
  ['otherColumns', 'Gallo;Français;Anglais\npia;peau;skin', { keyColumn: 0, valueColumns: [1] }, 'pia ⇒ peau'],
  [
    'maybeHeader',
    `ici;là\n${many((at) => `foc ${at};${at === 3 ? 'jib' : 'кливер'}`)}`,
    { header: true },
    'foc 0 ⇒ кливер',
  ],
  ['otherColumns', 'Mot;Anglais;Coréen\nfoc;jib;지브', { keyColumn: 0, valueColumns: [1] }, 'foc ⇒ jib'],
  ['fewKeys', many((at) => `voile;foc ${at}`), { keyColumn: 1 }, 'foc 0 ⇒ voile ¦ foc 1 ⇒ voile'],
  ['maybeHeader', 'Long term;Au loin\nJib;Foc', { header: false }, 'Long term ⇒ Au loin ¦ Jib ⇒ Foc'],
  ['maybeHeader', `Pièce;Usage\n${many((at) => `foc ${at};voile ${at}`)}`, { header: true }, 'foc 0 ⇒ voile 0'],
  ['maybeHeader', 'polish;cirer\nwash;laver', { header: false }, 'polish ⇒ cirer ¦ wash ⇒ laver'],
  ['maybeHeader', 'term;trimestre\nweek;semaine', { header: false }, 'term ⇒ trimestre ¦ week ⇒ semaine'],
  ['maybeEntry', 'Word,Mot\nDog,Chien\nCat,Chat', { header: true }, 'Dog ⇒ Chien ¦ Cat ⇒ Chat'],
  [
    'otherColumns',
    'Animaux;dog;chien\nAnimaux;cat;chat\nMaison;door;porte\nMaison;wall;mur\nCorps;arm;bras',
    { keyColumn: 1, valueColumns: [2] },
    'dog ⇒ chien ¦ cat ⇒ chat',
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
  const first = parseText(text);
  expect(first.kind === 'read' ? first.doubts[0]?.cause : first.cause).toBe(cause);
  expect(first.layout?.applicable).toEqual(expect.arrayContaining(Object.keys(options)));
  expect(await shown(text, '', options)).toContain(expected);
  expect((await read(text, '', options)).doubts).toEqual([]);
});

test.each([
  ['macintosh', hex('8e748e3b73756d6d6572'), 'été ⇒ summer'],
  ['shift_jis', hex('944c3b63686174'), '猫 ⇒ chat'],
] as const)('guesses no encoding, and reads %s when told to', async (encoding, bytes, expected) => {
  expect((await read(bytes)).layout.options.encoding).toBe('windows-1252');
  expect(await shown(bytes, '', { encoding })).toBe(expected);
});

test('continues a value down a workbook', async () => {
  const file = workbook({ A: rows(['foc', 'voile'], ['', 'd’avant'], ['mât'], ['ris', 'pli']) });
  expect(await shown(file, '', { continuation: true })).toBe('foc ⇒ voile\nd’avant ¦ ris ⇒ pli ¦ 3: emptyValue');
});

test('tells the options in force and the columns to choose from', async () => {
  expect((await read('N°;;Mot;Sens\n1;;foc;jib')).layout).toMatchObject({
    options: {
      keyColumn: 2,
      valueColumns: [3],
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

test('offers only what a format takes', async () => {
  const { layout } = await parseFile('a.json', Buffer.from('\ufeff{"a": "b"}'));
  expect(layout?.applicable).toEqual(['keyColumn', 'valueColumns', 'noteColumns', 'chapterColumn', 'html']);
});

test('keeps every row and line number around a quoted cell of two lines, wherever it stands', () => {
  for (let at = 0; at < 14; at++) {
    const lines = Array.from({ length: 14 }, (_, n) => (n === at ? `mot ${n};"a;\nb"` : `mot ${n};sens ${n}`));
    expect(parseText(`Ma liste\n${lines.join('\n')}`, { header: false })).toMatchObject({
      entries: lines.map((_, n) => ({ key: `mot ${n}`, line: n + (n > at ? 3 : 2) })),
    });
  }
});
