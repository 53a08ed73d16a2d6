// What is particular to Anki: the HTML of a field, clozes, note types and pictures. Subdecks are in groups.test.ts.

import { describe, expect, test } from 'vitest';
import { readField } from '../../src/dictionary/files/anki-fields.ts';
import { ankiPackage, collection, LAYOUTS, read, shown } from './support.ts';

describe('a field', () => {
  test.each([
    ['<ruby>猫<rt>ねこ</rt></ruby>', '猫[ねこ]'],
    ['<ruby><rb>猫</rb><rp>(</rp><rt><b>ねこ</b></rt><rp>)</rp></ruby>が', '猫[ねこ]が'],
    ['<ruby>漢<rt>かん<rp>)</rp>字<rt>じ</ruby>です', '漢[かん]字[じ]です'],
    ['<ruby>食<rt>た</rt>べる<rt> </rt></ruby>', '食[た]べる'],
    ['10<sup>3</sup> et 10<sup>-12</sup>', '10³ et 10⁻¹²'],
    ['H<sub>2</sub>O, u<sub>n+1</sub>, <sup>14</sup>C', 'H₂O, uₙ₊₁, ¹⁴C'],
    ['XIX<sup>e </sup>siècle, 1<sup>er</sup>, 2<sup>ème</sup>', 'XIXᵉ siècle, 1ᵉʳ, 2ème'],
    ['x<sup>1/2</sup>, V<sub>B</sub>, e<sup>x<sup>2</sup></sup>, a<sup>$&amp;</sup>', 'x^(1/2), V_B, e^(x²), a^($&)'],
    ['bagnole <sub>(familier)</sub>, Lego<sup>®</sup>, Rome<sup>[2]</sup>', 'bagnole (familier), Lego®, Rome[2]'],
    ['<dl><dt>un</dt><dd>one</dd></dl><details><summary>deux</summary>two</details>', 'un\none\ndeux\ntwo'],
    ['<ol>\n<li>un</li>\n<li>deux<br>\ntrois<br><br>quatre</li>\n</ol>', 'un\ndeux\ntrois\n\nquatre'],
    ['chat [[type:Back]]', 'chat'],
  ])('%s', (html, text) => {
    const field = readField(html);
    expect({ ...field, text: field.text.trim() }).toEqual({ text, hasPicture: false, hasSound: false });
  });

  test.each([
    ['[anki:tts lang=fr_FR]le <b>chat</b>[/anki:tts]', 'le chat'],
    ['Le chat.[anki:tts lang=fr_FR speed=0.8]le chat[/anki:tts]', 'Le chat.'],
    ['[anki:tts lang=fr_FR]chat[/anki:tts][anki:tts lang=fr_CA]chat[/anki:tts]', 'chat'],
    ['chaton [anki:tts lang=fr_FR]chat[/anki:tts]', 'chaton chat'],
    ['chat[anki:play:q:0]', 'chat'],
    ['chat<audio src=a.mp3><b>Lecteur</b> absent</audio> noir', 'chat noir'],
  ])('%s has a sound', (html, text) => {
    expect(readField(html)).toEqual({ text, hasPicture: false, hasSound: true });
  });

  test('takes a drawing for a picture', () => {
    expect(readField('<svg><text>1</text></svg>猫')).toMatchObject({ text: '猫', hasPicture: true });
  });
});

test('hides a deletion on each card that it names', async () => {
  expect(await shown('#html:true\n{{c1,2::Lyon}} sur le {{c2::Rhône}} en {{c3::France}}')).toBe(
    '[…] sur le Rhône en France ⇒ Lyon ¦ […] sur le […] en France ⇒ Lyon, Rhône ¦ Lyon sur le Rhône en […] ⇒ France',
  );
});

const MASKS = ['{{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.1}}', '<img src=coeur.png>', 'Le cœur'];
const ENHANCED = [
  `${'0f'.repeat(16)}-ao-1`,
  'Le rein',
  '<img src=rein.png>',
  `<img src=${'0f'.repeat(16)}-ao-1-Q.svg>`,
];

describe.each(LAYOUTS)('%s', (layout) => {
  const file = (...content: [Parameters<typeof collection>[1], Parameters<typeof collection>[2]?]) =>
    ankiPackage(layout, collection(layout, ...content));

  test('asks back to front when the template does', async () => {
    const backwards = { fields: ['Front', 'Back'], questions: ['{{Tags}} {{Back}} {{type:Front}}'] };
    const notes = [{ fields: ['la buse', 'buzzard'] }, { fields: ['le milan', 'kite'], type: 1 }];
    expect(await shown(file(notes, [backwards]))).toBe('la buse ⇒ buzzard ¦ kite ⇒ le milan');
  });

  test('makes no entry of an Image Occlusion note', async () => {
    const notes = [{ fields: MASKS, type: 1 }, { fields: ENHANCED, type: 2 }, { fields: ['la buse', 'buzzard'] }];
    const types = [
      { fields: ['Occlusion', 'Image', 'Header'], questions: ['{{cloze:Occlusion}}'] },
      { fields: ['ID (hidden)', 'Header', 'Image', 'Question Mask'], questions: ['{{Header}}{{Image}}'] },
    ];
    expect((await read(file(notes, types))).pairs).toEqual([['la buse', 'buzzard']]);
  });

  test('keeps the other fields of a cloze as its note', async () => {
    const cloze = { fields: ['Texte', 'Extra'], questions: ['{{cloze:Texte}}'] };
    const { entries } = await read(file([{ fields: ['Le {{c1::faucon}} pique.', 'À 300 km/h'], type: 1 }], [cloze]));
    expect(entries).toMatchObject([{ value: 'faucon', note: expect.stringContaining('À 300 km/h') }]);
  });
});

test.each([
  ['a question', 'Quel est ce drapeau ?<img src=$1.png>\t$1'],
  ['a cloze', '<img src=$1.png>Le drapeau du {{c1::$1}}\t'],
  ['a lone gap', '<img src=$1.png>{{c1::$1}}\t'],
])('does not merge cards that differ only by their picture: %s', async (_, line) => {
  const lines = ['Mali', 'Togo'].map((country) => line.replaceAll('$1', country));
  expect(await shown(`#separator:tab\n#html:true\n${lines.join('\n')}\nawl\talêne`)).toBe(
    'awl ⇒ alêne ¦ 3: onlyMedia ¦ 4: onlyMedia',
  );
});

describe('a text export', () => {
  const exported = (...notes: string[][]) =>
    `#separator:tab\n#html:true\n#notetype column:1\n${notes.map((note) => note.join('\t')).join('\n')}`;

  test('has columns for each note type', async () => {
    const file = exported(
      ['Basique', 'awl', 'une alêne', '', ''],
      ['Outil', 'OU_01', '', 'rasp', 'une râpe'],
      ['Basique', 'vice', 'un étau', '', ''],
      ['Outil', 'OU_02', '', 'adze', 'une herminette'],
    );
    expect(await shown(file)).toBe('awl ⇒ une alêne ¦ rasp ⇒ une râpe ¦ vice ⇒ un étau ¦ adze ⇒ une herminette');
  });

  test('makes no entry of an Image Occlusion note, whatever its type is called', async () => {
    const file = exported(['Masques', ...MASKS], ['Schéma', ...ENHANCED], ['Basique', 'awl', 'une alêne']);
    expect((await read(file)).pairs).toEqual([['awl', 'une alêne']]);
  });
});
