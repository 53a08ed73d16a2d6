// Notes and chapters in a published list, and the `dico` option of /dico publier and /dico suivi.

import { describe, expect, test } from 'vitest';
import { ENTRY_VALUE_ROOM } from '../../commands/dictionary/views.ts';
import { listTexts } from '../../commands/lists/texts.ts';
import { quizTexts } from '../../commands/quiz/texts.ts';
import { studyTexts } from '../../commands/study/texts.ts';
import { CHARACTER_NAME_LIMIT } from '../../src/character/rules.ts';
import {
  CHAPTER_LIMIT,
  CHAPTER_NAME_LIMIT,
  DICTIONARY_NAME_LIMIT,
  KEY_LIMIT,
  NOTE_LIMIT,
  VALUE_LIMIT,
} from '../../src/dictionary/limits.ts';
import { entriesFrom, loadDictionaries } from '../../src/dictionary/store.ts';
import { buttons, offers, read } from '../support/member.ts';
import { STEP_MS } from '../support/scenes.ts';
import { publish, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';
import { chaptersSuggested, save, withCourse, wordsIn } from './seed.ts';

const several = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, at) => make(at));

test('the preview shows the first note, wherever it is, and the card shows none', async () => {
  const words = wordsIn(several(300, () => ''));
  const { world, alice } = await withCourse(words.map((word) => ({ ...word, note: '' })));
  expect((await alice.run('dico publier')).text).not.toContain('notes');
  await save(world, alice, words.slice(280));
  const preview = await alice.run('dico publier');
  expect(preview.raw).toMatch(/lire leurs \*\*notes.*\n.*mot280.*sens280\n> exemple280\n/);
  await save(world, alice, words);
  expect((await alice.press(preview.message, 'Publier')).text).toMatch(/a changé[^]*exemple0/);
  const card = await alice.press(preview.message, 'Publier');
  expect([card.private, card.text.includes('mot0'), /exemple|notes/.test(card.text)]).toEqual([false, true, false]);
});

test('/dico publier and /dico suivi take a dictionary that is not open, and only one of your own', async () => {
  const { alice, bob } = await withCourse(wordsIn(['']));
  await alice.run('dico ouvrir', { nom: 'Secret' });
  await put(alice, 'code', '1234');
  const card = await alice.press((await alice.run('dico publier', { dico: 'cours' })).message, 'Publier');
  await bob.press(card.message, 'Suivre');
  for (const command of ['dico publier', 'dico suivi']) {
    const dico = (await alice.complete(command, 'dico', 'cou')).choices[0]!.value;
    expect((await alice.run(command, { dico })).text).toContain('Cours');
    expect((await bob.run(command, { dico })).text).toContain('Aucun de tes dicos');
    expect((await bob.complete(command, 'dico', 'cou')).choices).toEqual([]);
  }
  expect((await alice.run('dico suivi', { dico: 'Cours' })).text).toContain('Bob');
  expect((await alice.run('dico suivi')).text).toMatch(/Secret\nCe dico n'est pas publié/);
});

test('« Parcourir » reaches every chapter of 200, and the entries that have none', async () => {
  const names = several(CHAPTER_LIMIT, (index) => `Leçon ${CHAPTER_LIMIT - index}`);
  const { alice, bob } = await withCourse(wordsIn([...names, ...several(16, () => '')]));
  const { message, private: isPrivate } = await bob.press(await publish(alice), 'Parcourir');
  const listed = () => read(message).match(/(?<=📑 ).*(?= ·)/g)!;
  const seen = [...listed()];
  while (offers(message, /^▶$/)) {
    await bob.press(message, /^▶$/);
    seen.push(...listed());
  }
  expect([isPrivate, seen]).toEqual([true, [...names, 'Sans chapitre']]);
  const lastPage = read(message);
  expect((await bob.select(message, 'Sans chapitre')).text).toMatch(/Sans chapitre · 16 mots\nmot200 :/);
  expect((await bob.press(message, /^▶$/)).text).toMatch(/mots\nmot215 : sens215$/);
  expect((await bob.press(message, 'Chapitres')).text).toBe(lastPage);
  expect((await bob.select(message, 'Leçon 1')).text).toMatch(/1 mot\nmot199 : sens199$/);
  expect(offers(message, 'Réviser')).toBe(false);
  expect((await bob.select(message, 'mot199')).raw).toContain('sens199\n> exemple199');
});

test('a follower revises the chapter that they browse, unless it or the list has gone', async () => {
  const words = wordsIn(['Ville', 'École', 'Mer']);
  const { world, alice, bob } = await withCourse(words);
  const card = await publish(alice);
  await bob.press(card, 'Suivre');
  const browse = async () => (await bob.press(card, 'Parcourir')).message;
  const [first, second] = [await browse(), await browse()];
  await bob.select(first, 'École');
  expect((await bob.press(first, 'Réviser ce chapitre')).text).toMatch(/📑 École · Carte 1 \/ 1\nmot1/);
  await save(world, alice, [{ ...words[2]!, chapter: 'Ville' }]);
  expect((await bob.select(second, 'Mer')).text).toMatch(/n'existe plus[^]*Ville · 2 mots/);
  const question = await alice.press((await alice.run('dico publier')).message, 'Retirer du serveur');
  await alice.press(question.message, 'Confirmer');
  expect((await bob.select(second, 'Ville')).text).toContain("n'est plus disponible");
});

test('a copy keeps notes, chapters and their order, even where it is not that of the entries', async () => {
  const words = wordsIn(several(300, (index) => ['Zèbre', 'Âne', ''][index % 3]!));
  const { world, alice, bob } = await withCourse(words);
  words[0] = { ...words[0]!, chapter: 'Dernier' };
  await save(world, alice, words);
  await bob.press((await bob.press(await publish(alice), 'Parcourir')).message, 'En faire ma copie');
  const [copy] = await loadDictionaries(world.store.reader, bob.id);
  expect(await entriesFrom(world.store.reader, copy)).toMatchObject(words);
  expect(await chaptersSuggested(bob, 'dico reviser')).toEqual(['Zèbre', 'Âne', 'Dernier']);
});

// The loopback Discord refuses a message that is too long, which fails the test.
describe.each(['fr', 'en'] as const)('the longest notes fit, in %s', (language) => {
  const long = (limit: number, index = 0) => String(100 + index).padEnd(limit, '*');
  const [study, quiz, lists] = [studyTexts[language], quizTexts[language], listTexts[language]];
  const [dico, chapitre] = [long(DICTIONARY_NAME_LIMIT), long(CHAPTER_NAME_LIMIT)];
  const NOTE = /^(?:> note\\|note)\*/m;

  async function withLongest() {
    const world = await startWorld();
    const locale = language === 'en' ? 'en-US' : 'fr';
    const members = several(7, (index) => world.member(long(CHARACTER_NAME_LIMIT, index), { locale }));
    const author = members[0]!;
    await author.run('dico ouvrir', { nom: dico });
    const words = several(40, (index) => ({
      key: long(KEY_LIMIT, index),
      value: long(ENTRY_VALUE_ROOM - VALUE_LIMIT, index).padEnd(VALUE_LIMIT, ' mot'),
      note: 'note'.padEnd(NOTE_LIMIT, index % 2 ? '*' : '*\n'),
      chapter: long(CHAPTER_NAME_LIMIT, Math.max(0, index - 20)),
    }));
    await save(world, author, words);
    const preview = await author.run('dico publier');
    expect(preview.raw).toMatch(NOTE);
    const card = (await author.press(preview.message, lists.publish)).message;
    return { world, author, members, card };
  }

  test.each(['cle', 'valeur'])('in a session that shows the %s, and under « Parcourir »', async (sens) => {
    const { author, members, card } = await withLongest();
    expect((await members[1]!.select((await members[1]!.press(card, lists.browse)).message, chapitre)).text).toContain(
      '114*',
    );
    const start = async (mode: string) => (await author.run('dico reviser', { mode, sens, chapitre })).message;
    expect((await author.press(await start('cartes'), study.reveal)).raw).toMatch(NOTE);
    expect((await author.press(await start('choix'), /^A$/)).raw).toMatch(NOTE);
    if (sens === 'cle') return;
    const typed = await start('ecrit');
    // Each word is missed, then found when it returns, until a summary that lists ten stands under a verdict.
    for (const missed = new Set<number>(); offers(typed, study.answer);) {
      const asked =
        Number(
          read(typed)
            .match(/\d{3}(?=\*{3})/g)!
            .at(-1),
        ) - 100;
      const reponse = long(KEY_LIMIT, missed.has(asked) ? asked : 99);
      missed.add(asked);
      expect((await author.submit(await author.press(typed, study.answer), { reponse })).raw).toMatch(NOTE);
    }
    expect(read(typed)).toContain('🎓');
  });

  test.each(['cle', 'valeur'])('in the reveal of a quiz that shows the %s', async (sens) => {
    const { world, author, members } = await withLongest();
    const { message } = await author.run('quiz', { dico, chapitre, sens });
    await author.press(message, quiz.start);
    const { right_choice } = await world.store.db
      .selectFrom('quiz_questions')
      .selectAll()
      .where('position', '=', 0)
      .executeTakeFirstOrThrow();
    const right = buttons(message).filter(({ custom_id }) => custom_id!.startsWith('quiz-choose'))[right_choice!]!;
    for (const player of members) await player.click(message, right.custom_id!);
    await world.pass(STEP_MS);
    expect((await author.press(message, quiz.pause)).raw).toMatch(NOTE);
  });
});
