// The use that each column gets: key, value, a line of the note, the chapter, or none.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ReadOptions } from '../../src/dictionary/files/reading.ts';
import { read } from './support.ts';

/** Each entry as `key ⇒ value (note) @chapter`. */
async function cards(text: string, options?: ReadOptions) {
  const { entries } = await read(text, 'liste.txt', options);
  return entries.map(
    ({ key, value, note, chapter }) => `${key} ⇒ ${value}${note ? ` (${note})` : ''}${chapter ? ` @${chapter}` : ''}`,
  );
}
const doubtsOf = async (text: string) => (await read(text)).doubts.map(({ cause }) => cause);

describe('the note', () => {
  test.each([
    ['a;b;\nc;d;note', ['a ⇒ b', 'c ⇒ d (note)']],
    ['a\tb\nc\td\tnote', ['a ⇒ b', 'c ⇒ d (note)']],
    ['a,b,\nc,d,note', ['a ⇒ b', 'c ⇒ d (note)']],
    [
      'Mot;Sens;Genre;Pluriel\nHund;chien;m;Hunde\nMilch;lait;f;-',
      ['Hund ⇒ chien (Genre : m\nPluriel : Hunde)', 'Milch ⇒ lait (Genre : f)'],
    ],
    [
      'foc,jib,Hisse le foc.\nmât,mast\nris,reef\npic,peak,Le pic est haut.\ncol,pass',
      ['foc ⇒ jib (Hisse le foc.)', 'mât ⇒ mast', 'ris ⇒ reef', 'pic ⇒ peak (Le pic est haut.)', 'col ⇒ pass'],
    ],
    ['Mot;Description;Voir\nfoc;Le foc est une voile.;génois', ['foc ⇒ Le foc est une voile. (Voir : génois)']],
    ['Mot;Sens;Notes\nfoc;jib;à l’avant', ['foc ⇒ jib (à l’avant)']],
    ['eau;water;H2O\nsel;salt;NaCl2\ngaz;gas;CO2', ['eau ⇒ water (H2O)', 'sel ⇒ salt (NaCl2)', 'gaz ⇒ gas (CO2)']],
    ['Valmy;Marne;1792\nWagram;Autriche;1809', ['Valmy ⇒ Marne (1792)', 'Wagram ⇒ Autriche (1809)']],
    [
      'vol;flight;un vol direct\nvol;theft;un vol à la tire\nlac;lake;un lac gelé',
      ['vol ⇒ flight ; theft (un vol direct\nun vol à la tire)', 'lac ⇒ lake (un lac gelé)'],
    ],
  ])('%j', async (text, expected) => expect(await cards(text)).toEqual(expected));

  test.each([
    ['row numbers', ['1', '2', '3']],
    ['shuffled ranks', ['3', '1', '2']],
    ['identifiers', ['w_1', 'w_7', 'w_12']],
    ['long numbers', ['170001', '284455', '390007']],
    ['links', ['https://example.org/a', 'https://example.org/b', 'https://example.org/c']],
    ['sounds', ['a.mp3', 'b.mp3', 'c.mp3']],
    ['settings', ['true', 'false', 'true']],
    ['a language', ['Anglais', 'Anglais', 'Anglais']],
  ])('has no %s, and the summary names that column', async (_, cells) => {
    const lines = ['foc;jib', 'mât;mast', 'ris;reef'].map((pair, at) => `${pair};${cells[at]}`);
    const { entries, summary } = await read(['Mot;Sens;Divers', ...lines].join('\n'));
    expect(entries.map(({ note }) => note)).toEqual([undefined, undefined, undefined]);
    expect(summary).toMatchObject({ notes: 0, leftOut: [{ name: 'Divers' }] });
  });

  test('takes a column that begins far down, or far to the right', async () => {
    const lines = Array.from({ length: 600 }, (_, at) => `mot${at}\tword${at}`);
    expect((await cards([...lines, `fin\tend${'\t'.repeat(40)}tard`].join('\n'))).at(-1)).toBe('fin ⇒ end (tard)');
  });

  test('draws a doubt if it holds HTML', async () => {
    expect(await doubtsOf('Mot;Sens;Exemple\nfoc;jib;Hisse le <b>foc</b>.')).toEqual(['tagsLeft']);
  });

  test('is cut, and its entry stays', async () => {
    const { entries, summary } = await read(`Mot;Sens;Note\nfoc;jib;${'é'.repeat(9000)}\nris;reef;court`);
    expect(entries.map(({ note }) => note)).toEqual([`${'é'.repeat(999)}…`, 'court']);
    expect(summary).toMatchObject({ notes: 2, cutNotes: 1 });
  });

  test('loses no word of any table', async () => {
    const word = fc.stringMatching(/^zq[a-z]{3,6}$/);
    const table = fc
      .integer({ min: 3, max: 7 })
      .chain((width) =>
        fc.uniqueArray(word, { minLength: 8 * width, maxLength: 8 * width }).map((words) => ({ width, words })),
      );
    const losesNothing = fc.asyncProperty(table, async ({ width, words }) => {
      const text = words.map((each, at) => each + ((at + 1) % width ? '\t' : '\n')).join('');
      expect(
        (await cards(text))
          .join()
          .match(/zq[a-z]+/g)
          ?.toSorted(),
      ).toEqual(words.toSorted());
    });
    await fc.assert(losesNothing, { seed: 26, numRuns: 40 });
  });
});

describe('the chapter', () => {
  test.each([
    ['a name', 'Mot;Sens;Thème\nfoc;jib;Mer\npic;peak;Mont\nris;reef;mer', ['Mer', 'Mont', 'Mer']],
    ['numbers under a name', 'Leçon;Mot;Sens\n1;foc;jib\n1;ris;reef\n2;pic;peak', ['Leçon 1', 'Leçon 1', 'Leçon 2']],
    ['a name on its first row only', 'Unité;Mot;Sens\nMer;foc;jib\n;ris;reef\nMont;pic;peak', ['Mer', 'Mer', 'Mont']],
    ['runs', 'foc;jib;Mer\nris;reef;Mer\npic;peak;Mont\ncol;pass;Mont', ['Mer', 'Mer', 'Mont', 'Mont']],
    [
      'titles on their own rows',
      'Leçon 1\nfoc;jib\nris;reef\nLeçon 2 - Mont\npic;peak',
      ['Leçon 1', 'Leçon 1', 'Leçon 2 - Mont'],
    ],
    ['headings in a typed list', '## Mer\nfoc : jib\nris : reef\n## Mont\npic : peak', ['Mer', 'Mer', 'Mont']],
  ])('comes from %s', async (_, text, expected) => {
    const { entries, skipped, doubts } = await read(text);
    expect([entries.map(({ chapter }) => chapter), skipped, doubts]).toEqual([expected, [], []]);
  });

  test.each([
    ['broken runs', 'foc;jib;Mer\npic;peak;Mont\nris;reef;Mer\ncol;pass;Mont', 'foc ⇒ jib (Mer)'],
    ['genders', 'Hund;chien;m\nTisch;table;m\nKatze;chat;f\nTür;porte;f', 'Hund ⇒ chien (m)'],
    [
      'parts of speech',
      'Mot;Sens;Catégorie\nfoc;jib;nom\nvirer;tack;verbe\nris;reef;nom',
      'foc ⇒ jib (Catégorie : nom)',
    ],
    [
      'too many names',
      `Mot;Sens;Leçon\n${Array.from({ length: 402 }, (_, at) => `m${at}x;s${at}x;partie ${at >> 1}`).join('\n')}`,
      'm0x ⇒ s0x (Leçon : partie 0)',
    ],
  ])('does not come from %s, which go in the note', async (_, text, first) => {
    expect((await cards(text))[0]).toBe(first);
  });

  test('is the first of a key that comes in two, and long names are cut apart', async () => {
    const long = 'Le vocabulaire de la marine à voile et à vapeur, partie';
    const { entries, summary } = await read(
      `Mot;Sens;Chapitre\nfoc;jib;${long} 1\nris;reef;${long} 2\nfoc;jib;${long} 2`,
    );
    expect(entries.map(({ chapter }) => chapter)).toEqual([
      `${long.slice(0, 39)}…`,
      'Le vocabulaire de l…t à vapeur, partie 2',
    ]);
    expect(summary).toMatchObject({ chapters: 2, cutChapters: 2, inTwoChapters: 1 });
  });

  test('can be none, and its column then goes in the note', async () => {
    expect(await cards('Mot;Sens;Thème\nfoc;jib;Mer', { chapterColumn: null })).toEqual(['foc ⇒ jib (Thème : Mer)']);
  });
});

describe("a verb's forms", () => {
  const VERBS = [
    'blow blew blown souffler',
    'draw drew drawn tirer',
    'grow grew grown pousser',
    'hide hid hidden cacher',
    'go went gone aller',
  ].map((verb) => verb.split(' '));
  const table = (header: string, line: (verb: string[]) => string) => [header, ...VERBS.map(line)].join('\n').trim();
  const meaningFirst = (verb: string[]) => [verb[3], ...verb.slice(0, 3)].join(';');

  test.each([
    table('Infinitive;Past simple;Past participle;French', (verb) => verb.join(';')),
    table('present;past;past participle;translation', (verb) => verb.join(';')),
    table('V1;V2;V3;Meaning', (verb) => verb.join(';')),
    table('Infinitif;Base verbale;Prétérit;Participe passé', meaningFirst),
    table('Français;Anglais;Preterit;PP', meaningFirst),
    table('', meaningFirst),
    table('', (verb) => `${verb[3]}\t${verb.slice(0, 3).join(', ')}`),
  ])('are the value in %j', async (text) => {
    expect(await cards(text)).toEqual(VERBS.map((verb) => `${verb[3]} ⇒ ${verb.slice(0, 3).join(' - ')}`));
  });

  test('include tenses whose names are unknown', async () => {
    const text =
      'Deutsch;Infinitiv;Conditionnel;Imparfait\nessen;manger;mangerais;mangeais\ngehen;aller;irais;allais\nsingen;chanter;chanterais;chantais';
    expect((await cards(text))[0]).toBe('essen ⇒ manger - mangerais - mangeais');
  });

  test('are not made of a whole conjugation', async () => {
    const persons = ['je', 'tu', 'il', 'nous', 'vous', 'ils'].map((person) => `imparfait ${person}`);
    const { pairs } = await read(
      `Verbe;Traduction;${persons.join(';')}\nlire;read;lisais;lisais;lisait;lisions;lisiez;lisaient`,
    );
    expect(pairs).toEqual([['lire', 'read']]);
  });

  test('keep their variants together', async () => {
    expect(await cards('Base;Prétérit;Participe;Sens\nbe;was, were;been;être')).toEqual([
      'être ⇒ be - was/were - been',
    ]);
  });

  test('with no meaning, follow their base', async () => {
    expect((await cards(table('Base;Prétérit;Participe', (verb) => verb.slice(0, 3).join(';'))))[0]).toBe(
      'blow ⇒ blew - blown',
    );
  });

  test.each([
    [
      'four rows',
      VERBS.slice(1)
        .map((verb) => `${verb[3]}\t${verb.slice(0, 3).join(', ')}`)
        .join('\n'),
    ],
    ['synonyms', table('', (verb) => `${verb[3]}\t${verb[0]}, ${verb[3]}, zut`)],
    [
      'one value of two words',
      `${table('', (verb) => `${verb[3]}\t${verb.slice(0, 3).join(', ')}`)}\nvif\tquick, fast`,
    ],
    ["Besace's own CSV", table('clé;valeur', (verb) => `${verb[3]};"${verb.slice(0, 3).join(', ')}"`)],
  ])('keep their commas in %s', async (_, text) => {
    const { entries, layout } = await read(text);
    expect([entries.filter(({ value }) => !value.includes(', ')), layout.options.dashes]).toEqual([[], undefined]);
  });
});

describe('the key and the value', () => {
  test.each([
    ['foc\tUne voile à l’avant.\tjib\nris\tUn pli de la voile.\treef', 'foc ⇒ Une voile à l’avant. (jib)'],
    ['过程\tguò chéng\tprocessus\n每个\tměi gè\tchaque\n我\twǒ\tje\n是\tshì\têtre', '过程 ⇒ processus (guò chéng)'],
    ['隠す\t隠[かく]す\tcacher\n猫\t猫[ねこ]\tchat', '隠す ⇒ cacher (隠[かく]す)'],
    ['Kana;Kanji;Sens\nいま;;maintenant\nいぬ;犬;chien\nねこ;猫;chat', 'いま ⇒ maintenant'],
    ['1792;Valmy;France\n1809;Wagram;Autriche\n732;Poitiers;Aquitaine', '1792 ⇒ Valmy (France)'],
    ['Année;Bataille;Pays\n1792;Valmy;France\n1809;Wagram;Autriche', '1792 ⇒ Valmy (Pays : France)'],
    ['Back\tDos\nhead\ttête\narm\tbras', 'Back ⇒ Dos'],
    [
      'Question;Réponse;Explication\n7 × 8;56;sept fois huit\n6 × 7;42;six fois sept',
      '7 × 8 ⇒ 56 (Explication : sept fois huit)',
    ],
    ['Terme;Définition;Traduction\nfoc;Le foc est une voile.;jib', 'foc ⇒ Le foc est une voile. (Traduction : jib)'],
    [
      '1914;début de la guerre;Europe\n1915;bataille des Dardanelles;Turquie\n1916;bataille de Verdun;France',
      '1914 ⇒ début de la guerre (Europe)',
    ],
    ['12;Hund;chien\n15;Katze;chat\n28;Maus;souris', 'Hund ⇒ chien (12)'],
    ['# Python\n__init__\tconstructeur\n# Shell\nls\tlister', '__init__ ⇒ constructeur @Python'],
    ['Back\tDos\nKnee\tGenou', 'Back ⇒ Dos'],
    ['Valeur\tIdéal que suit un groupe\nNorme\tRègle que suit un groupe', 'Valeur ⇒ Idéal que suit un groupe'],
    [
      'Question;Solution\nQuelle est la capitale du Mali ?;Bamako\nOù coule le Niger ?;En Afrique',
      'Quelle est la capitale du Mali ? ⇒ Bamako',
    ],
  ])('%j begins with %j', async (text, first) => {
    expect([(await cards(text))[0], await doubtsOf(text)]).toEqual([first, []]);
  });

  test('other numbers before names are keys, with a doubt', async () => {
    const text = '13;Bouches-du-Rhône;Marseille\n29;Finistère;Quimper\n75;Seine;Paris';
    expect([(await cards(text))[0], await doubtsOf(text)]).toEqual([
      '13 ⇒ Bouches-du-Rhône (Marseille)',
      ['otherColumns'],
    ]);
  });

  test.each([
    [
      'le quai\tLe train entre à quai.\tplatform\nramer\tNous ramons vers la côte.\tto row',
      'le quai ⇒ platform (Le train entre à quai.)',
    ],
    [
      'quai\tLe quai est vide.\tThe platform is empty.\tplatform\nrame\tLa rame est partie.\tThe train has left.\ttrain',
      'quai ⇒ platform (Le quai est vide.\nThe platform is empty.)',
    ],
    [
      'Terme;Résumé;Auteur\nanomie;L’anomie est un manque de règles.;Durkheim',
      'anomie ⇒ L’anomie est un manque de règles. (Auteur : Durkheim)',
    ],
  ])('a sentence that uses its word, in %j, draws a doubt', async (text, first) => {
    expect([(await cards(text))[0], await doubtsOf(text)]).toEqual([first, expect.arrayContaining(['otherColumns'])]);
  });

  test.each([
    [
      'Pays;Capitale;Continent\nMali;Bamako;Afrique\nTogo;Lomé;Afrique\nLaos;Vientiane;Asie\nIran;Téhéran;Asie',
      'Mali ⇒ Bamako @Afrique',
      'maybeEntry',
    ],
    [
      'Anglais;Français;;Anglais;Français\njib;foc;;peak;pic',
      'jib ⇒ foc (Anglais : peak\nFrançais : pic)',
      'otherColumns',
    ],
  ])('%j is read with a doubt', async (text, first, doubt) => {
    expect([(await cards(text))[0], await doubtsOf(text)]).toEqual([first, [doubt]]);
  });

  test('a name that nothing bears out stays a card, with a doubt', async () => {
    const text = 'Outil;Définition\nÉtau;Serre\nRâpe;Use';
    expect([(await cards(text))[0], await doubtsOf(text)]).toEqual(['Outil ⇒ Définition', ['maybeHeader']]);
  });

  test('several columns make one value: forms with dashes, and meanings with semicolons', async () => {
    const options = { keyColumn: 0, valueColumns: [1, 2] };
    expect(await cards('tirer;drew;drawn\ncacher;hid;hidden', options)).toEqual([
      'tirer ⇒ drew - drawn',
      'cacher ⇒ hid - hidden',
    ]);
    expect(await cards('vol;flight;theft\nlac;lake;', options)).toEqual(['vol ⇒ flight ; theft', 'lac ⇒ lake']);
  });
});

describe('Anki cards with media', () => {
  const deck = (...notes: string[]) => read(`#html:true\n${notes.join('\n')}`);

  test('that ask one question about different pictures are left out, not merged', async () => {
    const { pairs, skipped } = await deck(
      'Quel pays ?<img src=a.png>\tMali',
      'Quel pays ?<img src=b.png>\tTogo',
      'foc<img src=c.png>\tjib',
    );
    expect([pairs, skipped.map(({ cause }) => cause)]).toEqual([[['foc', 'jib']], ['onlyMedia', 'onlyMedia']]);
  });

  test('still give a word its second meaning when each has a sound or a picture', async () => {
    expect((await deck('avocat<img src=a.png>\tlawyer', 'avocat<img src=b.png>\tavocado')).pairs).toEqual([
      ['avocat', 'lawyer ; avocado'],
    ]);
    expect((await deck('vol[sound:a.mp3]\tflight', 'vol[sound:b.mp3]\ttheft')).pairs).toEqual([
      ['vol', 'flight ; theft'],
    ]);
  });
});
