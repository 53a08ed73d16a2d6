// Reading text files: CSV and other grids, Anki's text export, JSON and Besace's own listing.

import { describe, expect, test } from 'vitest';
import { parseFile, parseText } from '../../src/dictionary/files/parse.ts';
import { SKIPPED_DETAILS_LIMIT } from '../../src/dictionary/files/reading.ts';
import { FILE_BYTES_LIMIT, LINE_LIMIT, ROW_LIMIT } from '../../src/files/grid.ts';
import { read, shown, zip } from './support.ts';

describe('one list, saved in many ways', () => {
  const list = 'œuf;l’aliment, à 2 €\nthé;0,5 litre\n';
  test.each([
    ['UTF-8', list],
    ['a byte order mark', `\ufeff${list}`],
    ['Windows-1252', Buffer.from('\x9cuf;l\x92aliment, \xe0 2 \x80\r\nth\xe9;0,5 litre', 'latin1')],
    ['UTF-16', Buffer.from(`\ufeff${list.replaceAll(';', '\t')}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${list}`, 'utf16le').swap16()],
    ['decomposed accents', list.normalize('NFD')],
    ['old Mac line ends', list.replaceAll('\n', '\r')],
    ['a sep= line', `sep=~\n${list.replaceAll(';', '~')}`],
    ['a title and a header', `Semaine 3, les courses;\n;\n MOT ;Traduction\n${list};\n`],
    ['a title alone', `Les courses\n\n${list}`],
    ['comments', `# Source : cahier, page 2\n# Date : hier\n${list}`],
    ['two languages as a header', `Français;English\n${list}`],
    ['reversed columns', 'Réponse;Question\nl’aliment, à 2 €;œuf\n0,5 litre;thé'],
    ['empty columns', 'Titre;;;;\n;œuf;;l’aliment, à 2 €;\n;thé;;0,5 litre;'],
    ['commas', 'front,back\nœuf,"l’aliment, à 2 €"\nthé,"0,5 litre"'],
    ['spaces around quotes', 'œuf, "l’aliment, à 2 €" \n "thé" , "0,5 litre"'],
    ['unquoted commas', 'œuf,l’aliment, à 2 €\nthé,"0,5 litre"'],
    ['quotes on every cell', '"œuf"\t"l’aliment, à 2 €"\n"thé"\t"0,5 litre"'],
    ['Excel’s quotes between tabs', 'œuf\t"l’aliment, à 2 €"\r\nthé\t"0,5 litre"\r\n'],
    ['one line of cards', 'œuf\tl’aliment, à 2 €;thé\t0,5 litre;'],
    ['a code fence', `\`\`\`csv\n${list}\`\`\`\n`],
    ['a Markdown table', '| Mot | Sens |\n|---|:--|\n| œuf | l’aliment, à 2 € |\n| thé | 0,5 litre |'],
    ...[' : ', '\u00a0: ', ': ', ':', ' - ', ' – ', ' = ', '=', ' -> ', ' => ', ' → ', ' ; '].map(
      (mark): [string, string] => [`« ${mark} »`, list.replaceAll(';', mark)],
    ),
    ['bullets and mixed marks', '- œuf : l’aliment, à 2 €\n- thé = 0,5 litre'],
  ])('%s', async (_, content) => {
    expect(await shown(content)).toBe('œuf ⇒ l’aliment, à 2 € ¦ thé ⇒ 0,5 litre');
  });
});

describe('text that looks like structure', () => {
  test.each([
    ['pi;3,14\ne;2,72', 'pi ⇒ 3,14 ¦ e ⇒ 2,72'],
    ['pi;3,14\nmanque 2,5', 'pi ⇒ 3,14 ¦ 2: emptyValue'],
    ['un,one\npi,3,14\n1,5,un et demi', 'un ⇒ one ¦ pi ⇒ 3,14 ¦ 3: decimalComma'],
    ['pi,3,14\ne,2,72', '1: decimalComma ¦ 2: decimalComma'],
    ['bonjour, salut,hello, hi', 'bonjour, salut ⇒ hello, hi'],
    ['chat;cat\nchien;dog; hound', 'chat ⇒ cat ¦ chien ⇒ dog; hound'],
    ['chat,cat;kitten\nchien,dog', 'chat ⇒ cat;kitten ¦ chien ⇒ dog'],
    ['a,un;b,deux;c,trois', 'a ⇒ un ¦ b ⇒ deux ¦ c ⇒ trois'],
    ['a\t"Je pense" dit-il\nb\t12"\nc\t"Salut, toi"', 'a ⇒ "Je pense" dit-il ¦ b ⇒ 12" ¦ c ⇒ "Salut, toi"'],
    ['a\t"ouvert\nb\tfermé"', 'a ⇒ "ouvert ¦ b ⇒ fermé"'],
    ['a;"jamais fermé\nb;"x;y"', 'a ⇒ "jamais fermé ¦ b ⇒ x;y'],
    [
      'a;"Je pense" dit-il\nb;"jamais fermé\nseul\nc;d',
      'a ⇒ "Je pense" dit-il ¦ b ⇒ "jamais fermé ¦ c ⇒ d ¦ 3: emptyValue',
    ],
    ['a;"un\n;\ndeux"\n;\nseul', 'a ⇒ un\n;\ndeux ¦ 5: emptyValue'],
    ['a\t"deux\nlignes"\nb\t"dit ""oui"""', 'a ⇒ deux\nlignes ¦ b ⇒ dit "oui"'],
    ['up;down\nfront;back', 'up ⇒ down ¦ front ⇒ back'],
    ['anglais;English\n007;1/2', 'anglais ⇒ English ¦ 007 ⇒ 1/2'],
    ["'=a;'-b", "'=a ⇒ '-b"],
    ['boucle : for(;;)\nappel : f(x,y)', 'boucle ⇒ for(;;) ¦ appel ⇒ f(x,y)'],
    ['porte-clés - key ring\n-ment - suffixe', 'porte-clés ⇒ key ring ¦ -ment ⇒ suffixe'],
    [
      'site : https://example.org\nstd::cout : sortie : écran',
      'site ⇒ https://example.org ¦ std::cout ⇒ sortie : écran',
    ],
    ['[a]\tvoyelle\n{b}\tconsonne', '[a] ⇒ voyelle ¦ {b} ⇒ consonne'],
    ['DEBUT\nmidi;12 h : repas\nsoir;nuit', 'midi ⇒ 12 h : repas ¦ soir ⇒ nuit'],
    ['# dièse;sharp\nbémol;flat', '# dièse ⇒ sharp ¦ bémol ⇒ flat'],
  ])('%j', async (text, expected) => {
    expect(await shown(text)).toBe(expected);
  });

  test.each(['"', '###'])('cuts at %s when a member asks', async (separator) => {
    expect(await shown(`a${separator}b\nc${separator}d`, 'liste.txt', { separator })).toBe('a ⇒ b ¦ c ⇒ d');
  });

  test('takes a colon in a .csv file for text', async () => {
    expect(await shown('Q : capitale ?;Paris', 'quiz.CSV')).toBe('Q : capitale ? ⇒ Paris');
  });
});

describe('what is left out is reported', () => {
  test('numbers lines as an editor does', async () => {
    const text = `sep=;\nTitre\n\nclé;valeur\nÉté;"un\r\ndeux"\nseul\n;orphelin\nété;bis\n${'k'.repeat(101)};v\nlong;${'v'.repeat(2001)}\nfin;ok`;
    const { entries, skipped, notices } = await read(text);
    expect(entries.map(({ line }) => line)).toEqual([5, 12]);
    expect(skipped.map(({ line, cause }) => `${line} ${cause}`)).toEqual([
      '7 emptyValue',
      '8 emptyKey',
      '10 longKey',
      '11 longValue',
    ]);
    expect(notices).toEqual([
      { kind: 'title', line: 2, count: 1 },
      { kind: 'header', line: 4 },
    ]);
  });

  test('counts the skipped lines that it no longer details', async () => {
    const { skipped, skippedCount } = await read(`a;b\n${'a;\n'.repeat(1500)}`);
    expect([skipped.length, skippedCount]).toEqual([SKIPPED_DETAILS_LIMIT, 1500]);
  });
});

describe('refusals', () => {
  test.each([
    ['', { cause: 'empty' }],
    ['Titre\nmot;définition\n;\n', { cause: 'empty' }],
    [';;\n;;\n', { cause: 'empty' }],
    ['\n\nchat\nchien', { cause: 'noSeparator', line: 3 }],
    ['#separator:tab\nchat;cat', { cause: 'noSeparator', line: 2 }],
    ['chat,chatte;cat\nchien,chienne;dog', { cause: 'ambiguousSeparator', line: 1 }],
  ])('%j', (text, refusal) => {
    expect(parseText(text)).toMatchObject({ kind: 'refused', ...refusal });
  });

  test.each([
    ['', 'a;b\n', ''],
    ['', 'a : b\n', ''],
    ['#separator:tab\n', 'a\tb\n', ''],
    ['DEBUT\n', 'a : b\n', 'FIN'],
    ['{', '"a":"b",', '}'],
  ])('too many rows like %j%j', async (start, row, end) => {
    const file = (count: number) => parseFile('x', Buffer.from(start + row.repeat(count) + end));
    expect(await file(ROW_LIMIT + 1)).toEqual({ kind: 'refused', cause: 'tooManyRows' });
    expect(await file(ROW_LIMIT)).toMatchObject({ entries: [{ key: 'a', value: 'b' }] });
  });

  test('refuses more lines than a spreadsheet has', () => {
    expect(parseText(`a;b${'\r'.repeat(LINE_LIMIT + 1)}`)).toEqual({ kind: 'refused', cause: 'tooManyRows' });
  });

  test('does not count empty columns', async () => {
    expect(await read(`a;b${';'.repeat(16_382)}\n`.repeat(2))).toMatchObject({ pairs: [['a', 'b']], notices: [] });
  });

  test('does not count empty rows', async () => {
    expect((await read(`${';\r\n'.repeat(100_000)}a;b`)).entries).toEqual([{ line: 100_001, key: 'a', value: 'b' }]);
  });
});

// Formats other than grids

describe('Anki', () => {
  test('leaves out the columns that are not fields', async () => {
    const file = '#separator:Semicolon\n#html:false\n#deck column:1\n#tags column:4\nCours;"#a;b";"<b>&amp;";verbe\n';
    expect(await read(file)).toMatchObject({ entries: [{ line: 5, key: '#a;b', value: '<b>&amp;' }], notices: [] });
  });

  test('reads HTML as it is shown', async () => {
    const back =
      '"<div class=""x"">un&nbsp;&eacute;t&#233;</div><div>1 < 2</div><style>p{}</style><ul><li>a<li>b</ul>"';
    expect((await read(`#separator:tab\n#html:true\n<i>mot</i>\t${back}`)).pairs).toEqual([
      ['mot', 'un été\n1 < 2\na\nb'],
    ]);
  });

  test('counts media, and keeps further fields', async () => {
    expect(await read('#html:true\nchat[sound:chat.mp3]\tcat\tfélin\n<img src=a.png>\tdog')).toMatchObject({
      entries: [{ key: 'chat', value: 'cat', note: 'félin' }],
      skipped: [{ line: 3, cause: 'onlyMedia' }],
      summary: { pictures: 1, sounds: 1 },
    });
  });

  test('takes no note for a header', async () => {
    expect((await read('#separator:|\nrecto|verso')).pairs).toEqual([['recto', 'verso']]);
  });
});

describe('JSON', () => {
  test('keeps order, spelling and every key', async () => {
    const file = '{"b": "\\u00e9\\n\\"", "10": 1.50,\n"__proto__": true, "2": null,\n"b": "x",\n"l": [{"]": "\\"}"}],}';
    expect(await read(file)).toMatchObject({
      entries: [
        { line: 1, key: 'b', value: 'é\n" ; x' },
        { line: 1, key: '10', value: '1.50' },
        { line: 2, key: '__proto__', value: 'true' },
      ],
      skipped: [
        { line: 2, cause: 'emptyValue' },
        { line: 4, cause: 'notText' },
      ],
    });
  });

  test.each([
    ['{"a": "b"\n"c": "d"}', { cause: 'invalidJson', line: 2 }],
    ['{"a": "b",\n\n"c": "coup', { cause: 'invalidJson', line: 3 }],
    ['{"a": "\\q"}', { cause: 'invalidJson', line: 1 }],
    ['{"a": "b"}\n{"c": "d"}', { cause: 'invalidJson', line: 2 }],
    ['["a", "b"]', { cause: 'noJsonPairs' }],
    ['{"a":'.repeat(9999), { cause: 'invalidJson', line: 1 }],
    ['{}', { cause: 'empty' }],
  ])('refuses %j', (text, refusal) => {
    expect(parseText(text)).toEqual({ kind: 'refused', ...refusal });
  });
});

describe('the listing', () => {
  test('reads several pages pasted together', async () => {
    const pages = 'Page 1\nDEBUT\nmot : sens\nvers : un\n\n  FIN\nFIN\nPage 2\nDEBUT\n  a;b : c : d\n  seul\nFIN';
    expect(await read(pages)).toMatchObject({
      pairs: [
        ['mot', 'sens'],
        ['vers', 'un\n\nFIN'],
        ['a;b', 'c : d'],
      ],
      skipped: [
        { line: 1, cause: 'outsideListing' },
        { line: 8, cause: 'outsideListing' },
        { line: 11, cause: 'emptyValue' },
      ],
    });
  });
});

describe('other files', () => {
  const hex = (digits: string) => Buffer.from(digits.padEnd(64, '0'), 'hex');
  test.each([
    ['cours.csv', Buffer.from('%PDF-1.7\na;b'), 'pdf'],
    ['a.png', hex('89504e470d0a1a0a'), 'picture'],
    ['a', hex('ffd8ffe0'), 'picture'],
    ['a.HEIC', hex('0000001866747970'), 'picture'],
    ['a.xls', hex('d0cf11e0a1b11ae1'), 'otherSpreadsheet'],
    ['a.ods', zip({ 'content.xml': '' }), 'otherSpreadsheet'],
    ['a.odt', zip({ 'content.xml': '' }), 'document'],
    ['a.doc', hex('d0cf11e0a1b11ae1'), 'document'],
    ['a.xlsx', zip({ 'word/document.xml': '' }), 'document'],
    ['a.txt', Buffer.from('{\\rtf1 a;b}'), 'document'],
    ['a.csv', Buffer.from('<!DOCTYPE html>\na;b'), 'document'],
    ['a.zip', zip({ 'liste.csv': 'a;b' }), 'archive'],
    ['a.csv', hex('7f454c46'), 'binary'],
  ])('names what %s is (%#)', async (filename, bytes, format) => {
    expect(await parseFile(filename, bytes)).toEqual({ kind: 'refused', cause: 'unsupported', format });
  });

  test('reads text whatever its name', async () => {
    expect((await read('a\tb', 'export.xls')).pairs).toEqual([['a', 'b']]);
  });

  test('refuses one byte too many', async () => {
    const file = (size: number) => parseFile('a.csv', Buffer.from('a;b'.padEnd(size)));
    expect(await file(FILE_BYTES_LIMIT)).toMatchObject({ kind: 'read' });
    expect(await file(FILE_BYTES_LIMIT + 1)).toEqual({ kind: 'refused', cause: 'tooLarge' });
  });
});
