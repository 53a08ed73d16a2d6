// The chapters that a format gives: Markdown headings, JSON groups and Anki subdecks. Also what else JSON may hold.

import { describe, expect, test } from 'vitest';
import { parseText } from '../../src/dictionary/files/parse.ts';
import { withImporter } from '../support/scenes.ts';
import { ankiPackage, collection, LAYOUTS, read, shown } from './support.ts';

/** Each entry's key and chapter, on one line. */
async function chapters(...file: Parameters<typeof read>) {
  const { entries } = await read(...file);
  return entries.map(({ key, chapter }) => (chapter ? `${key} (${chapter})` : key)).join(', ');
}

const titlesOf = async (text: string) => (await read(text)).notices.filter(({ kind }) => kind === 'title');

describe('Markdown', () => {
  const table = (row: string) => `| Mot | Sens |\n|-|-|\n| ${row} |\n`;
  test.each([
    ['# Espagnol\n## Ferme\n- a : x\n- b : y\n## Port\n- c : z', 'a (Ferme), b (Ferme), c (Port)'],
    ['# Ferme\n- a : x\n# Port\n- b : y', 'a (Ferme), b (Port)'],
    ['# Espagnol\nÀ savoir pour lundi\n## Mots\n- a : x\n- b : y', 'a, b'],
    ['# Espagnol\n- a : x\n### Port\n- b : y\n## Vide\n## Ferme\n- c : z', 'a, b (Port), c (Ferme)'],
    ['## U1\n### Mots\n- a : x\n## U2\n### Mots\n- b : y', 'a (U1), b (U2)'],
    [
      '## U1\n### Noms\n- a : x\n### Verbes\n- b : y\n## U2\n### noms\n- c : z',
      'a (U1 › Noms), b (Verbes), c (U2 › noms)',
    ],
    ['## **Ferme** : ##\n- a : x\n## <a id="p"></a>[Port](#p) {#port}\n- b : y', 'a (Ferme), b (Port)'],
    [`## Ferme\n${table('a | x')}## Port\n${table('b | y')}`, 'a (Ferme), b (Port)'],
    ['## Ferme\na : x\nb : y\n\n## Port\nc : z', 'a (Ferme), b (Ferme), c (Port)'],
    ['# Ferme\na\tx\n# Port\nb\ty', 'a (Ferme), b (Port)'],
  ])('%j', async (text, expected) => {
    expect(await chapters(text)).toBe(expected);
  });

  test('knows an underlined heading from an entry above a rule', async () => {
    const text = 'Ferme\n-----\n\na : x\n\nb : y\n---\n\nPort\n----\nc : z';
    expect(await chapters(text, 'a.md')).toBe('a (Ferme), b (Ferme), c (Port)');
  });

  test('keeps subheadings as keys when entries take two lines', async () => {
    const text = '# Ferme\n## a\nx\n# Port\n## b\ny';
    expect(await chapters(text, 'a.md', { twoLines: true })).toBe('a (Ferme), b (Port)');
  });

  test('reports only the headings that name no chapter', async () => {
    expect(await titlesOf('# Espagnol\n## Ferme\n- a : x\n## Port\n- b : y')).toEqual([
      { kind: 'title', line: 1, count: 1 },
    ]);
  });
});

describe('JSON', () => {
  const card = (word: string) => [{ word, meaning: `le ${word}` }];
  test.each(
    [
      { Ferme: { a: 'x' }, Port: { b: 'y' } },
      { Ferme: [['a', 'x']], Port: [['b', 'y']] },
      { titre: 'Espagnol', data: { Ferme: card('a'), Port: card('b') } },
      { Ferme: { words: card('a') }, Port: { cards: card('b') } },
      [
        { id: 1, level: 'A1', name: 'Ferme', noms: card('a') },
        { id: 2, level: 'A1', name: 'Port', verbes: card('b') },
      ],
      { Ferme: [{ word: 'a', translation: 'x' }], Port: [{ term: 'b', meaning: 'y' }] },
      { l1: { title: 'Ferme', cards: card('a') }, l2: { title: 'Port', cards: card('b') } },
    ].map((json) => JSON.stringify(json)),
  )('%s', async (text) => {
    expect(await chapters(text)).toBe('a (Ferme), b (Port)');
  });

  test.each([
    [{ Espagnol: { a: 'x', b: 'y' } }, 'a, b'],
    [{ meta: { title: 'Espagnol', author: 'Moi' }, outils: [...card('a'), ...card('b')] }, 'a, b'],
    [{ lessons: ['a', 'b'].map((word, at) => ({ leçon: at + 1, mots: card(word) })) }, 'a (leçon 1), b (leçon 2)'],
  ])('%j', async (json, expected) => {
    expect(await chapters(JSON.stringify(json))).toBe(expected);
  });

  test('takes the name of a chapter for no title', async () => {
    expect(await titlesOf(JSON.stringify(['a', 'b'].map((name) => ({ name, cards: card(name) }))))).toEqual([]);
  });

  test.each(['// Mes mots\n', '# Mes mots, semaine 2\n\n', '/* Mes\nmots */ ', '// un\n# deux\n'])(
    'is read under the comment %j',
    async (comment) => {
      const text = `${comment}{ // les outils\n"awl": "alêne, poinçon",\n"rasp": "râpe"}`;
      const line = comment.split('\n').length + 1;
      const entries = [{ line, key: 'awl', value: 'alêne, poinçon' }, { key: 'rasp' }];
      expect(parseText(text)).toMatchObject({ entries });
      for (const name of ['a.json', 'a.txt']) expect(await read(text, name)).toMatchObject({ entries });
    },
  );

  test('is not seen under the settings of Anki', async () => {
    expect(await shown('#separator:tab\n#html:true\n{}\tensemble vide')).toBe('{} ⇒ ensemble vide');
  });

  const WORDS = [
    ['awl', 'alêne'],
    ['rasp', 'râpe'],
  ];
  test.each<[string, (key: string, value: string, one: string, two: string) => unknown]>([
    ['a list of texts', (word, meaning, one, two) => ({ word, examples: [one, two], meaning })],
    ['a list of objects', (word, meaning, en, fr) => ({ word, examples: [{ en, fr }], meaning })],
    ['an object of texts', (word, meaning, one, two) => ({ word, meaning, examples: { [one]: two } })],
    ['a record with unknown names', (x, y, a, b) => ({ x, y, examples: [{ a, b }] })],
    ['a row', (key, value, one, two) => [key, value, [one, two]]],
    ['a list of meanings', (key, sens, exemple, note) => ({ [key]: [{ sens, exemple, note }] })],
  ])('keeps the examples in %s', async (_, record) => {
    const examples = (key: string, value: string) => [`Pass me the ${key}.`, `Passe-moi cette ${value}.`] as const;
    const records = WORDS.map(([key = '', value = '']) => record(key, value, ...examples(key, value)));
    const { pairs, entries } = await read(JSON.stringify(records));
    expect(pairs).toEqual(WORDS);
    for (const { key, value, note, chapter } of entries) {
      for (const example of examples(key, value)) expect(note).toContain(example);
      expect(chapter).toBeFalsy();
    }
  });
});

describe('Anki', () => {
  const SUBDECKS: [string[], string][] = [
    [['Cours::Ferme', 'Cours::Port', 'Cours'], 'a (Ferme), b (Port), c'],
    [['Cours::Ferme', 'Cours::Ferme'], 'a, b'],
    [['Ferme', 'Port'], 'a (Ferme), b (Port)'],
    [['Cours::U1::Mots', 'Cours::U2::Mots', 'Cours'], 'a (U1), b (U2), c'],
    [['Cours::U1::Noms', 'Cours::U2::Noms', 'Cours::U2::Verbes'], 'a (U1 › Noms), b (U2 › Noms), c (Verbes)'],
  ];
  const fields = (at: number) => ['abcd'.charAt(at), `sens ${at}`];

  test.each(SUBDECKS)('a text export of %j', async (decks, expected) => {
    const lines = decks.map((deck, at) => [deck, ...fields(at)].join('\t'));
    expect(await chapters(`#separator:tab\n#html:true\n#deck column:1\n${lines.join('\n')}`)).toBe(expected);
  });

  test('takes the only subdeck of Besace’s own export for a chapter', async () => {
    expect(await chapters('#separator:tab\n#html:true\n#deck column:3\na\tx\tCours::Ferme')).toBe('a (Ferme)');
  });

  describe.each(LAYOUTS)('%s', (layout) => {
    /** Each note is given by its cards. */
    const file = (decks: string[], notes: { did: number; odid?: number; ord?: number }[][]) =>
      ankiPackage(
        layout,
        collection(
          layout,
          notes.map((cards, at) => ({ fields: fields(at), cards })),
          [],
          decks,
        ),
      );

    test.each(SUBDECKS)('%j', async (decks, expected) => {
      expect(
        await chapters(
          file(
            decks,
            decks.map((_, at) => [{ did: at + 1 }]),
          ),
        ),
      ).toBe(expected);
    });

    test('finds the home of a card in a filtered deck', async () => {
      const bytes = file(['Cours::Ferme', 'Cours::Port', 'En retard'], [[{ did: 3, odid: 1 }], [{ did: 2 }]]);
      expect(await chapters(bytes)).toBe('a (Ferme), b (Port)');
    });

    test('makes no chapter of a direction', async () => {
      const both = (did: number, reverse: number) => [{ did }, { did: reverse, ord: 1 }];
      const onlyReverse = [{ did: 2, ord: 1 }];
      expect(await chapters(file(['Cours::Thème', 'Cours::Version'], [both(1, 2), both(1, 2), onlyReverse]))).toBe(
        'a, b, c',
      );
      const decks = ['U1::Thème', 'U1::Version', 'U2::Thème', 'U2::Version'];
      expect(await chapters(file(decks, [both(1, 2), both(3, 4)]))).toBe('a (U1), b (U2)');
    });
  });
});

test('a member who pastes lines under headings gets chapters', async () => {
  const { alice } = await withImporter();
  const lignes = '## La ferme\nel arado : la charrue\n\n## Le port\nel muelle : le quai';
  const { text } = await alice.submit(await alice.run('dico importer'), { lignes });
  expect(text).toContain('2 chapitres');
});

test('reads a list of definitions under nested front matter', async () => {
  const text = '---\ntitle: Mer\nimage:\n  path: a.png\ntags:\n- voile\n---\n\nfoc\n: jib\n\nris\n: reef\n\nmât\n';
  expect(await read(text, 'mer.md')).toMatchObject({
    pairs: [
      ['foc', 'jib'],
      ['ris', 'reef'],
    ],
    skipped: [{ line: 15 }],
  });
});
