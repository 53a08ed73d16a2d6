import { describe, expect, it } from 'vitest';
import { readFile, readText } from '../../src/dictionary/files/read.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { read, zip } from './support.ts';

describe('Anki', () => {
  it('leaves out the columns that are not fields', async () => {
    const file = '#separator:Semicolon\n#html:false\n#deck column:1\n#tags column:4\nCours;"#a;b";"<b>&amp;";verbe\n';
    expect(await read(file)).toMatchObject({ entries: [{ line: 5, key: '#a;b', value: '<b>&amp;' }], notices: [] });
  });

  it('reads HTML as it is shown', async () => {
    const back =
      '"<div class=""x"">un&nbsp;&eacute;t&#233;</div><div>1 < 2</div><style>p{}</style><ul><li>a<li>b</ul>"';
    expect((await read(`#separator:tab\n#html:true\n<i>mot</i>\t${back}`)).pairs).toEqual([
      ['mot', 'un été\n1 < 2\na\nb'],
    ]);
  });

  it('reports media and further fields', async () => {
    expect(await read('#html:true\nchat[sound:chat.mp3]\tcat\tfélin\n<img src=a.png>\tdog')).toMatchObject({
      pairs: [['chat', 'cat']],
      skipped: [{ line: 3, cause: 'emptyKey' }],
      notices: [
        { kind: 'extraColumns', line: 2, count: 1 },
        { kind: 'media', line: 2, count: 2 },
      ],
    });
  });

  it('takes no note for a header', async () => {
    expect((await read('#separator:|\nrecto|verso')).pairs).toEqual([['recto', 'verso']]);
  });
});

describe('JSON', () => {
  it('keeps order, spelling and every key', async () => {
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

  it.each([
    ['{"a": "b"\n"c": "d"}', { cause: 'invalidJson', line: 2 }],
    ['{"a": "b",\n\n"c": "coup', { cause: 'invalidJson', line: 3 }],
    ['{"a": "\\q"}', { cause: 'invalidJson', line: 1 }],
    ['{"a": "b"}\n{"c": "d"}', { cause: 'invalidJson', line: 2 }],
    ['["a", "b"]', { cause: 'noJsonPairs' }],
    ['{"a":'.repeat(9999), { cause: 'invalidJson', line: 1 }],
    ['{}', { cause: 'empty' }],
  ])('refuses %j', (text, refusal) => {
    expect(readText(text)).toEqual({ kind: 'refused', ...refusal });
  });
});

describe('the listing', () => {
  it('reads several pages pasted together', async () => {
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
  it.each([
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
    expect(await readFile(filename, bytes)).toEqual({ kind: 'refused', cause: 'unsupported', format });
  });

  it('reads text whatever its name', async () => {
    expect((await read('a\tb', 'export.xls')).pairs).toEqual([['a', 'b']]);
  });

  it('refuses one byte too many', async () => {
    const file = (size: number) => readFile('a.csv', Buffer.from('a;b'.padEnd(size)));
    expect(await file(FILE_BYTES_LIMIT)).toMatchObject({ kind: 'read' });
    expect(await file(FILE_BYTES_LIMIT + 1)).toEqual({ kind: 'refused', cause: 'tooLarge' });
  });
});
