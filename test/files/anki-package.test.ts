import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { readEntriesFile, readFile } from '../../src/dictionary/files/read.ts';
import { COLLECTION_BYTES_LIMIT } from '../../src/dictionary/limits.ts';
import { graded } from '../../src/study/cards.ts';
import { ankiPackage, collection, CREATED_AT, LAYOUTS, zstd } from './anki-support.ts';
import { read, shown, zip } from './support.ts';

const day = (count: number) => CREATED_AT + count * DAY_MS;
const REVIEW = { type: 2, queue: 2, due: 100, ivl: 30, factor: 2500, reps: 7, lapses: 1 };

describe.each(LAYOUTS)('%s', (layout) => {
  const file = (...content: [Parameters<typeof collection>[1], Parameters<typeof collection>[2]?]) =>
    ankiPackage(layout, collection(layout, ...content));

  it('finds the key and the value of each note type', async () => {
    const notes = [
      { fields: ['recto', '<b>front</b><br>face'] },
      { fields: ['12', 'kite', '[sound:a.mp3]', 'le milan'], type: 1 },
      { fields: ['la buse', 'buzzard'] },
      { fields: ['Le {{c1::faucon}} pique.', 'note'], type: 2 },
    ];
    const bytes = file(notes, [
      { fields: ['ID', 'Meaning', 'Audio', 'Word'], questions: ['{{Word}}'] },
      { fields: ['Texte', 'Extra'], questions: ['{{cloze:Texte}}'] },
    ]);
    expect(await shown(bytes)).toBe(
      'recto ⇒ front\nface ¦ le milan ⇒ kite ¦ la buse ⇒ buzzard ¦ Le […] pique. ⇒ faucon',
    );
    expect(await shown(bytes, 'a', { keyColumn: 1 })).toContain('kite ⇒ le milan ¦ buzzard ⇒ la buse');
  });

  it('gives each card to the side that it shows', async () => {
    const bytes = file([{ fields: ['a', 'b'], cards: [REVIEW, { ...REVIEW, ord: 1, due: 200, queue: -1 }] }]);
    const [first, second] = [
      { memory: { due: day(100) }, suspended: false },
      { memory: { due: day(200) }, suspended: true },
    ];
    expect(await readEntriesFile('a.apkg', bytes)).toMatchObject({
      entries: [{ schedules: { key: first, value: second } }],
    });
    expect((await read(bytes, 'a', { keyColumn: 1 })).entries).toMatchObject([
      { schedules: { key: second, value: first } },
    ]);
  });
});

const entriesOf = async (notes: Parameters<typeof collection>[1]) =>
  (await read(ankiPackage(LAYOUTS[0]!, collection(LAYOUTS[0]!, notes)))).entries;

it.each([
  [
    'from its interval',
    {},
    { due: day(100), last_review: day(70), stability: 30, difficulty: 5, reps: 7, lapses: 1, state: 2 },
  ],
  ['from its ease and its log', { factor: 1300, reviewed: day(68) }, { difficulty: 10, last_review: day(68) }],
  [
    'from FSRS',
    { data: `{"s":41.5,"d":7.25,"lrt":${day(69) / 1000}}` },
    { stability: 41.5, difficulty: 7.25, last_review: day(69) },
  ],
  ['in a filtered deck', { due: -99_999, odue: 120, odid: 5 }, { due: day(120) }],
  ['while it is learnt', { type: 1, queue: 1, due: day(3) / 1000, ivl: 0 }, { due: day(3), state: 1, stability: 0.1 }],
  [
    'from nonsense',
    { due: 1e17, ivl: -600, factor: 1e9, data: '{"s":"x","d":1e999' },
    { difficulty: 1, stability: 0.1 },
  ],
])('knows a card %s, and FSRS goes on from there', async (_, card, expected) => {
  const [entry] = await entriesOf([{ fields: ['a', 'b'], cards: [{ ...REVIEW, ...card }] }]);
  const memory = entry?.schedules?.key?.memory;
  expect(memory).toMatchObject(expected);
  expect(graded(memory, 'good', day(130)).due).toBeGreaterThan(day(130));
});

it('keeps the schedule of each cloze, the nearest of two meanings, and none for a new card', async () => {
  const entries = await entriesOf([
    { fields: ['neuf', 'new'] },
    { fields: ['écarté', 'aside'], cards: [{ queue: -1 }] },
    { fields: ['{{c1::a}} {{c2::b}}', ''], cards: [{}, { ...REVIEW, ord: 1 }] },
    { fields: ['vol', 'flight'], cards: [REVIEW] },
    { fields: ['vol', 'theft'], cards: [{ ...REVIEW, due: 50 }] },
  ]);
  const due = (days: number) => ({ key: { suspended: false, memory: expect.objectContaining({ due: day(days) }) } });
  expect(entries.map(({ schedules }) => schedules)).toEqual([
    undefined,
    { key: { suspended: true }, value: { suspended: true } },
    undefined,
    due(100),
    due(50),
  ]);
});

const small = () => collection('collection.anki2', [{ fields: ['a', 'b'] }]);

it('never unpacks media', async () => {
  expect(await shown(zip({ 'collection.anki2': small(), 0: 'x' }, { announced: new Map([['0', 2 ** 31]]) }))).toBe(
    'a ⇒ b',
  );
});

it.each([
  [
    'announces too much',
    () => zip({ 'collection.anki2': small() }, { announced: new Map([['collection.anki2', 2 ** 30]]) }),
    'hugePackage',
  ],
  [
    'unpacks to too much',
    () => zip({ 'collection.anki21b': zstd(Array(COLLECTION_BYTES_LIMIT / 2 ** 17 + 1).fill(2 ** 17)) }),
    'hugePackage',
  ],
  ['is not zstd', () => zip({ 'collection.anki21b': small() }), 'damagedPackage'],
  ['is no database', () => zip({ 'collection.anki2': 'texte' }), 'damagedPackage'],
  ['is cut short', () => zip({ 'collection.anki2': small() }).subarray(0, 200), 'damagedPackage'],
  ['has no note', () => zip({ 'collection.anki2': collection('', []) }), 'empty'],
])('refuses a package that %s', async (_, make, cause) => {
  expect(await readFile('a.apkg', make())).toEqual({ kind: 'refused', cause });
});
