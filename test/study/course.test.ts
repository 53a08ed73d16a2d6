// A followed course: how a chapter's date paces its cards, and which words count as passed.

import { describe, expect, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { save, withCourse, wordsIn } from '../lists/seed.ts';
import { offers, read, type Member } from '../support/member.ts';
import { askedIn, choose, dataOf, erase, gradeAll, publish, put, type } from '../support/steps.ts';

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

/** Bob follows. The chapters are named by letter, and have these sizes. */
async function withChapters(...sizes: number[]) {
  const course = await withCourse(wordsIn(sizes.flatMap((size, at) => Array<string>(size).fill('ABC'[at]!))));
  const card = await publish(course.alice);
  await course.bob.press(card, 'Suivre');
  const lineOf = async (options = {}) =>
    /Bob · (.*?)(?: · le .*)?$/m.exec((await course.alice.run('dico suivi', options)).text)?.[1];
  return { ...course, card, lineOf };
}

/** Answers well until the summary, and gives the words in the order asked. */
async function chooseAll(member: Member, message: Message) {
  const asked: number[] = [];
  while (/mot\d+$/.test(read(message))) {
    asked.push(askedIn(message));
    await choose(member, message);
  }
  return asked;
}

describe('a date', () => {
  /** The words that each of the next days brings for the first time. */
  async function newWordsByDay({ world, bob }: Awaited<ReturnType<typeof withChapters>>, days: number) {
    const met = new Set<number>();
    const byDay: number[][] = [];
    while (byDay.length < days) {
      byDay.push((await chooseAll(bob, (await bob.run('dico reviser')).message)).filter((word) => !met.has(word)));
      for (const word of byDay.at(-1)!) met.add(word);
      expect((await bob.run('dico reviser')).text).toContain('Rien à réviser');
      await world.pass(DAY_MS);
    }
    return byDay;
  }

  test.each([
    [0, [range(4, 7), range(7, 10), range(10, 12), range(12, 14), []]],
    [2, [range(4, 7), range(7, 10), range(10, 12), range(12, 14), [0, 1]]],
    [6, [range(4, 10), [...range(10, 14), 0, 1], [2, 3], [], []]],
  ])(
    'spreads its new cards over the days before it, and puts them first, at a pace of %i',
    async (nouvelles, expected) => {
      const course = await withChapters(4, 10);
      await course.bob.run('dico reglages', { nouvelles });
      await course.alice.run('dico chapitre', { nom: 'B', pour: 'vendredi' });
      expect(await newWordsByDay(course, 5)).toEqual(expected);
    },
  );

  test('of several chapters takes them one after the other, fast enough for each', async () => {
    const course = await withChapters(9, 3, 2);
    await course.bob.run('dico reglages', { nouvelles: 1 });
    for (const [nom, pour] of [
      ['A', 'jeudi'],
      ['B', 'mercredi'],
      ['C', '1er juin'],
    ])
      await course.alice.run('dico chapitre', { nom, pour });
    expect(await newWordsByDay(course, 4)).toEqual([[9, 10, 11, 0], range(1, 5), range(5, 9), [12]]);
  });

  test('that has passed sets no pace, and its cards come after the share of the next', async () => {
    const course = await withChapters(2, 6, 4);
    await course.bob.run('dico reglages', { nouvelles: 3 });
    await course.alice.run('dico chapitre', { nom: 'C', pour: 'demain' });
    await course.alice.run('dico chapitre', { nom: 'B', pour: '1er juin' });
    await course.world.pass(2 * DAY_MS);
    expect(await newWordsByDay(course, 3)).toEqual([
      [2, 8, 9],
      [3, 10, 11],
      [4, 5, 6],
    ]);
  });

  test("that is set after the day's words asks for its share at once, however large", async () => {
    const { alice, bob } = await withChapters(20, 30);
    await chooseAll(bob, (await bob.run('dico reviser')).message);
    await alice.run('dico chapitre', { nom: 'B', pour: 'demain' });
    const { message, text } = await bob.run('dico reviser');
    expect([text, await chooseAll(bob, message)]).toEqual([expect.stringContaining('Carte 1 / 30'), range(20, 50)]);
  });

  test('shows to followers until it has passed or is cleared, and writes only to those who asked', async () => {
    const { world, alice, bob, eve, card } = await withChapters(2, 4);
    await eve.press(card, 'Suivre');
    await bob.run('dico reglages', { rappel: 18 });
    expect((await alice.complete('dico chapitre', 'pour', '6/3')).choices.map(({ name }) => name)).toEqual([
      'vendredi 6 mars 2026',
    ]);
    expect((await alice.complete('dico chapitre', 'pour', 'bof')).choices).toEqual([]);
    const setting = await alice.run('dico chapitre', { nom: 'B', pour: '6/3' });
    const shown = async () =>
      [(await bob.run('listes')).text, (await bob.run('dico reviser')).text].map((text) =>
        text.includes('📅 B · pour le vendredi 6 mars'),
      );
    expect(await shown()).toEqual([true, true]);

    const known = new Set(world.discord.messages.keys());
    for (const step of [6 * HOUR_MS, 0]) await world.pass(step);
    expect([...world.discord.messages.values()].filter(({ id }) => !known.has(id)).map(read)).toEqual([
      "🔔 Tu as 1 carte à réviser aujourd'hui.\n📅 B · pour le vendredi 6 mars",
    ]);
    await alice.press(setting.message, 'Retirer la date');
    expect(await shown()).toEqual([false, false]);
    await alice.run('dico chapitre', { nom: 'B', pour: '6/3' });
    await world.restart(4 * DAY_MS);
    expect(await shown()).toEqual([true, true]);
    await world.pass(DAY_MS);
    expect(await shown()).toEqual([false, false]);
  });
});

describe('a word is passed', () => {
  const start = async (member: Member, mode: string, more = {}) =>
    (await member.run('dico reviser', { mode, tout: true, ...more })).message;

  const WAYS: Record<string, [(bob: Member) => Promise<unknown>, number]> = {
    'a right answer': [async (bob) => type(bob, await start(bob, 'ecrit')), 1],
    'a right answer, then a wrong one': [
      async (bob) => {
        await type(bob, await start(bob, 'ecrit'));
        await type(bob, await start(bob, 'ecrit'), 'zzz');
      },
      1,
    ],
    Facile: [async (bob) => gradeAll(bob, await start(bob, 'cartes'), () => 'Facile'), 0],
    Presque: [async (bob) => type(bob, await start(bob, 'ecrit'), 'séns0'), 0],
    "« J'avais raison »": [
      async (bob) => bob.select((await type(bob, await start(bob, 'ecrit'), 'zzz')).message, "J'avais raison"),
      0,
    ],
    'a retry': [async (bob) => type(bob, (await type(bob, await start(bob, 'ecrit'), 'zzz')).message), 0],
    '« Revenir »': [
      async (bob) =>
        type(bob, (await bob.select((await type(bob, await start(bob, 'ecrit'), 'zzz')).message, 'Revenir')).message),
      0,
    ],
    'a new session, the other way, in another time zone': [
      async (bob) => {
        await bob.press(await start(bob, 'ecrit'), 'Je ne sais pas');
        await bob.run('dico reglages', { fuseau: 'Pacific/Kiritimati' });
        await type(bob, await start(bob, 'ecrit', { sens: 'valeur' }), 'mot0');
      },
      0,
    ],
  };

  test.each(Object.entries(WAYS))('or not, after %s', async (_way, [answer, passed]) => {
    const { bob, lineOf } = await withChapters(1);
    await answer(bob);
    expect(await lineOf()).toBe(`1 vu, ${passed} réussi`);
    expect((await bob.run('dico progres')).text).toContain(`A · 1 vu, ${passed} réussi sur 1`);
  });

  test('by the last day on which it was judged, and not by a retry that crosses into the next', async () => {
    const { world, bob, lineOf } = await withChapters(1);
    await type(bob, await start(bob, 'ecrit'));
    await world.pass(DAY_MS);
    await gradeAll(bob, await start(bob, 'cartes'), (_prompt, asked) => (asked.length > 0 ? 'Bien' : 'À revoir'));
    expect(await lineOf()).toBe('1 vu, 1 réussi');
    await world.pass(16 * HOUR_MS - MINUTE_MS);
    const { message } = await type(bob, await start(bob, 'ecrit'), 'zzz');
    await world.pass(2 * MINUTE_MS);
    await type(bob, message);
    expect(await lineOf()).toBe('1 vu, 0 réussi');
    await type(bob, await start(bob, 'ecrit'));
    expect(await lineOf()).toBe('1 vu, 1 réussi');
  });

  test('no sooner for moving to a time zone whose day has just turned', async () => {
    const { world, bob, lineOf } = await withChapters(1);
    await type(bob, await start(bob, 'ecrit'), 'zzz');
    await world.pass(2 * HOUR_MS + MINUTE_MS);
    await bob.run('dico reglages', { fuseau: 'America/Anchorage' });
    const { message } = await bob.press((await bob.run('dico progres')).message, 'Me tester');
    expect((await type(bob, message)).text).toMatch(/0 mot réussi sur 1.\n.*retente demain/);
    expect(await lineOf()).toBe('1 vu, 0 réussi');
  });

  test('for the author only if it was judged in the open, and a private try is still a first try', async () => {
    const { bob, card, lineOf } = await withChapters(2);
    const { message } = await bob.press(card, 'Suivre en privé');
    await choose(bob, message);
    await bob.select(message, 'Je ne sais pas');
    expect((await bob.run('dico progres')).text).toContain('2 vus, 1 réussi');
    await choose(bob, (await bob.press(card, 'Suivre')).message);
    expect([await lineOf(), (await bob.run('dico progres')).text]).toEqual([
      '1 vu, 0 réussi',
      expect.stringContaining('1 vu, 0 réussi'),
    ]);
  });
});

test('« Me tester » asks what is not passed, in a judged mode, and leaves the chosen mode alone', async () => {
  const { world, alice, bob } = await withChapters(30, 3);
  await choose(bob, (await bob.run('dico reviser')).message);
  await put(bob, 'mien', 'mine');
  await bob.run('dico reviser', { mode: 'cartes' });
  const progress = async () => (await bob.run('dico progres')).message;
  expect((await chooseAll(bob, (await bob.select(await progress(), 'B')).message)).toSorted((a, b) => a - b)).toEqual([
    30, 31, 32,
  ]);
  const stale = await progress();
  const { message } = await bob.press(await progress(), 'Me tester');
  await world.restart();
  expect((await chooseAll(bob, message)).toSorted((a, b) => a - b)).toEqual(range(1, 30));
  expect([offers(await progress(), 'Me tester'), (await bob.press(stale, 'Me tester')).text]).toEqual([
    false,
    expect.stringContaining('Rien à tester'),
  ]);
  expect(offers((await bob.run('dico reviser', { tout: true })).message, 'Voir la réponse')).toBe(true);

  await save(world, alice, [{ key: 'mot99', value: `sens99 ${'long '.repeat(30)}` }]);
  await bob.run('dico reviser', { mode: 'ecrit' });
  expect(offers((await bob.press(await progress(), 'Me tester')).message, /^A$/)).toBe(true);
});

test('« Suivre » starts in choix, unless the member has chosen a mode', async () => {
  const { world, eve, card } = await withChapters(4);
  await eve.run('dico reglages', { nouvelles: 5 });
  await eve.press(card, 'Suivre');
  expect(offers((await eve.run('dico reviser')).message, 'sens0')).toBe(true);
  const zoe = world.member('Zoé');
  await zoe.run('dico reviser', { mode: 'cartes' });
  expect(offers((await zoe.press(card, 'Suivre')).message, 'Voir la réponse')).toBe(true);
});

test('the report goes by chapter, and only counts those who have been idle for 90 days', async () => {
  const { world, alice, bob, eve, card, lineOf } = await withChapters(2, 2);
  await eve.select((await eve.press(card, 'Suivre')).message, 'Je ne sais pas');
  await world.pass(89 * DAY_MS);
  const { message } = await bob.run('dico reviser');
  for (let word = 0; word < 3; word++) await choose(bob, message);
  await bob.select(message, 'Je ne sais pas');
  await alice.submit(await alice.press((await alice.run('dico chapitre', { nom: 'A' })).message, 'Renommer'), {
    nom: '=1/2',
  });
  expect([await lineOf(), await lineOf({ chapitre: 'B' })]).toEqual(['4 vus, 3 réussis', '2 vus, 1 réussi']);
  expect((await alice.run('dico suivi', { chapitre: 'B' })).text.match(/mot\d|Eve.*(?= · le)/g)).toEqual([
    'Eve · 0 vu, 0 réussi',
    'mot3',
  ]);

  await world.pass(DAY_MS);
  const { text, files } = await alice.run('dico suivi');
  expect([text, text.match(/mot\d|Eve/g)]).toEqual([
    expect.stringMatching(/2 membres.*\nDont 1 sans réponse depuis 90 jours/),
    ['mot3'],
  ]);
  expect(String(files.at(-1)!.bytes).slice(1).split('\r\n')).toEqual([
    "Nom;Mots vus;Mots réussis;Dernier jour;Erreurs;'=1/2 (réussis sur 2);B (réussis sur 2)",
    'Bob;4;3;2026-05-30;1;2;1',
    '',
  ]);
});

test('results are exported with their words, erased, and pruned with the progress', async () => {
  const { world, bob, eve, card } = await withChapters(2);
  await choose(eve, (await eve.press(card, 'Suivre')).message);
  await choose(bob, (await bob.run('dico reviser')).message);
  const [{ name, entries, results }] = (await dataOf(bob)).dictionaries;
  expect([name, entries, results]).toEqual([
    'Cours',
    [{ id: results[0].entryId, key: 'mot0', value: 'sens0', note: 'exemple0', chapter: 'A' }],
    [expect.objectContaining({ passed: true, seenByAuthor: { lastDay: '2026-03-02', passed: true, misses: 0 } })],
  ]);
  await erase(eve);
  await bob.press((await bob.press(card, 'Parcourir')).message, 'Ne plus suivre');
  expect(JSON.stringify(await dataOf(bob))).not.toMatch(/mot0|Cours/);
  const learners = async () =>
    (await world.store.db.selectFrom('word_results').select('learner_id').execute()).map((row) => row.learner_id);
  await world.housekeep();
  expect(await learners()).toEqual([bob.id]);
  await world.pass(31 * DAY_MS);
  for (let round = 0; round < 2; round++) await world.housekeep();
  expect(await learners()).toEqual([]);
});
