// /dico chapitre, and that a hidden chapter exists for nobody but its author.

import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { CHAPTER_LIMIT } from '../../src/dictionary/limits.ts';
import { characterCount } from '../../src/dictionary/rules.ts';
import { entriesFrom, loadDictionaries } from '../../src/dictionary/store.ts';
import { readWithPictures, buttons, menuOf, offers, read, type Answer, type Member } from '../support/member.ts';
import { promptIn, write } from '../support/quiz.ts';
import { STEP_MS } from '../support/scenes.ts';
import { choose, dataOf, entriesOf, publish, type } from '../support/steps.ts';
import { chaptersSuggested, save, withCourse, wordsIn } from './seed.ts';

const SECRETS = [0, 1, 2, 3].map((index) => ({
  key: `secret${index}`,
  value: `cachette${index}`,
  note: `confidence${index}`,
  chapter: 'Contrôle',
}));
const LEAK = /secret|cachette|confidence|Contrôle/;

/** All that a message holds, with its buttons and menus. */
const whole = ({ message }: Answer) => JSON.stringify(message);

/** The hidden chapter has the first slots, so that whatever reads from the start meets it. */
async function withHiddenChapter() {
  const course = await withCourse([...SECRETS, ...wordsIn(['Un', 'Un'])]);
  const { world, alice } = course;
  const setVisible = (visible: boolean, nom = 'Contrôle') => alice.run('dico chapitre', { nom, visible });
  await setVisible(false);
  const card = await publish(alice);
  const send = (lines: string, options = {}) =>
    alice.run('dico importer', {
      fichier: world.discord.upload('cours.csv', `clé;valeur;Chapitre\n${lines}`),
      ...options,
    });
  const readBy = async (member: Member) => (await member.press(card, 'Parcourir')).text.match(/(?<=📑 ).*(?= · \d)/g);
  return { ...course, card, setVisible, send, readBy };
}

describe('a hidden chapter', () => {
  test('is in no card, count, page, search, session, choice, copy or export', async () => {
    const { alice, bob, card } = await withHiddenChapter();
    await alice.run('dico chapitre', { nom: 'Contrôle', pour: 'vendredi' });
    expect([read(card), LEAK.test(read(card))]).toEqual([expect.stringContaining('2 mots'), false]);
    const session = await bob.press(card, 'Suivre');
    expect([session.text, buttons(session.message).length]).toEqual([expect.stringContaining('Carte 1 / 2'), 2]);
    const browsed = await bob.press(card, 'Parcourir');
    const answers = [
      session,
      browsed,
      await bob.run('listes'),
      await bob.run('dico progres'),
      await bob.run('dico reviser', { tout: true }),
      await bob.run('dico voir', { cle: 'secre' }),
      await bob.run('dico chercher', { texte: 'cachet' }),
      await bob.submit(await bob.press(card, 'Chercher'), { texte: 'confid' }),
      await bob.run('dico reviser', { chapitre: 'contr' }),
    ];
    expect(
      answers.map(whole).filter((shown) => LEAK.test(shown) || /6 (?:mots|nouveaux)|\/.6\b|📅/.test(shown)),
    ).toEqual([]);
    expect((await bob.run('dico voir', { cle: 'secret0' })).text).not.toContain('cachette');
    expect(await chaptersSuggested(bob, 'dico reviser')).toEqual(['Un']);
    await bob.press(browsed.message, 'En faire ma copie');
    expect(await entriesOf(bob)).toEqual({ mot0: 'sens0', mot1: 'sens1' });
    expect(JSON.stringify((await dataOf(bob)).dictionaries)).not.toMatch(LEAK);
    expect((await alice.run('dico reviser')).text).toContain('Carte 1 / 6');
    expect((await alice.run('dico publier')).text).toMatch(/exemple0/);
  });

  test('leaves what was under way, and keeps its progress for when it is back', async () => {
    const { world, bob, card, setVisible } = await withHiddenChapter();
    await setVisible(true);
    const { message } = await bob.press(card, 'Suivre');
    await bob.press(message, 'cachette0');
    await bob.select(message, 'Je ne sais pas');
    await bob.select(message, 'Mettre de côté');
    const contents = (await bob.press(card, 'Parcourir')).message;
    const words = (await bob.select((await bob.press(card, 'Parcourir')).message, 'Contrôle')).message;
    await world.pass(9 * DAY_MS);
    const before = await bob.run('dico progres');
    const named = (await dataOf(bob)).dictionaries.find(({ name }: { name: string }) => name === 'Cours');
    expect(named.entries.map(({ key }: { key: string }) => key).toSorted()).toEqual(['secret0', 'secret1', 'secret2']);

    await setVisible(false);
    await world.restart();
    await world.housekeep();
    const progress = await bob.run('dico progres');
    expect(readWithPictures(progress.message)).toMatch(/0 acquis · 0 en cours · 2 nouveaux[^]*aujourd'hui 0/);
    const answers = [
      progress,
      await bob.select(message, 'Revenir'),
      await bob.select(contents, 'Contrôle'),
      await bob.select(words, 'secret0'),
      await bob.select(before.message, 'secret2'),
      await bob.select(before.message, 'Contrôle'),
      await bob.run('dico reviser'),
    ];
    expect([...answers.map(whole), JSON.stringify(await dataOf(bob))].filter((shown) => LEAK.test(shown))).toEqual([]);
    await setVisible(true);
    expect((await bob.run('dico progres')).text).toMatch(/Mis de côté : 1 mot[^]*Contrôle · 2 vus, 1 réussi sur 4/);
  });

  test('gives no other right answer, and no word to confuse a slip with', async () => {
    const { world, alice, bob, card } = await withHiddenChapter();
    await save(world, alice, [
      { key: 'secret9', value: 'sens0', chapter: 'Contrôle' },
      { key: 'secret8', value: 'poison', chapter: 'Contrôle' },
    ]);
    await save(world, alice, [{ key: 'mot1', value: 'poisson' }]);
    await bob.press(card, 'Suivre');
    const reversed = await bob.run('dico reviser', { mode: 'ecrit', sens: 'valeur' });
    expect((await type(bob, reversed.message, 'secret9')).text).toContain('Faux');
    const { message } = await bob.run('dico reviser', { sens: 'cle' });
    await type(bob, message);
    expect((await type(bob, message, 'poison')).text).toContain('Presque');
  });

  test('is asked in a quiz only if its author names it', async () => {
    const { world, alice, bob, setVisible } = await withHiddenChapter();
    for (const host of [alice, bob]) {
      const { message, text } = await host.run('quiz', { dico: 'Cours', mode: 'ecrit' });
      await host.press(message, 'Lancer');
      expect([text, read(message)]).toEqual([
        expect.stringContaining('2 questions'),
        expect.stringMatching(/sur 2\nmot/),
      ]);
      await host.press(message, 'Arrêter');
    }
    expect((await alice.run('quiz', { dico: 'Cours', chapitre: 'Un' })).text).toContain('4 réponses différentes');
    expect((await bob.run('quiz', { dico: 'Cours', chapitre: 'Contrôle' })).text).toContain('pas de chapitre');
    expect(await chaptersSuggested(bob, 'quiz', { dico: 'Cours' })).toEqual(['Un']);
    expect(await chaptersSuggested(alice, 'quiz', { dico: 'Cours' })).toEqual(['Contrôle', 'Un']);

    await setVisible(false, 'Un');
    expect((await alice.run('quiz', { dico: 'Cours' })).text).toContain('sont masqués');
    expect((await bob.run('quiz', { dico: 'Cours' })).text).toContain('est vide');
    const { message } = await alice.run('quiz', { dico: 'Cours', chapitre: 'Contrôle', questions: 1, mode: 'ecrit' });
    await alice.submit(await alice.press((await alice.run('dico chapitre', { nom: 'Contrôle' })).message, 'Renommer'), {
      nom: 'Test',
    });
    await alice.press(message, 'Lancer');
    await write(bob, message, promptIn(message).replace('secret', 'cachette'));
    for (let step = 0; step < 2; step++) await world.pass(STEP_MS);
    expect(read(message)).toContain('Bob · 1 point');
    expect((await bob.press(message, 'Rejouer')).text).toContain("n'est pas disponible");
    expect((await alice.press(message, 'Rejouer')).text).toMatch(/Test\n1 question/);
  });

  test('that is all there is leaves a list that can be published, and is empty', async () => {
    const { alice, bob, setVisible } = await withHiddenChapter();
    await setVisible(false, 'Un');
    const card = await publish(alice);
    expect([read(card), (await bob.press(card, 'Suivre')).text]).toEqual(
      Array(2).fill(expect.stringContaining('est vide')),
    );
  });
});

describe("a chapter's state", () => {
  const stateOf = async (member: Member, nom = 'Contrôle') => (await member.run('dico chapitre', { nom })).text;
  const HIDDEN_AND_DUE = /Masqué[^]*vendredi 6 mars 2026/;

  test('outlives an emptying, an import, an undo and a new name in the file', async () => {
    const { world, alice, bob, send, readBy } = await withHiddenChapter();
    await alice.run('dico chapitre', { nom: 'Contrôle', pour: 'vendredi' });
    await alice.press((await alice.run('dico vider')).message, 'Confirmer');
    await world.restart(2 * DAY_MS);
    await world.housekeep();
    expect((await alice.run('dico chapitre')).text).toMatch(
      /1 chapitre.*\n🙈 Contrôle · 0 mot · masqué · pour le vendredi 6 mars/,
    );
    const question = await send('a;b;CONTRÔLE\nc;d;Un');
    expect(question.text).toContain('Sauf ceux de Contrôle, qui reste masqué');
    await alice.press(question.message, 'Confirmer');
    await alice.press(question.message, 'Annuler');
    await alice.press(question.message, "Annuler l'annulation");
    expect([await readBy(bob), await stateOf(alice)]).toEqual([['Un'], expect.stringMatching(HIDDEN_AND_DUE)]);

    await alice.press((await send('a;b;Examen', { remplacer: true })).message, 'Confirmer');
    expect([await readBy(bob), await stateOf(alice, 'Examen')]).toEqual([
      ['Un'],
      expect.stringMatching(HIDDEN_AND_DUE),
    ]);
    await alice.run('dico chapitre', { nom: 'Contrôle', visible: true, pour: 'aucune' });
    expect((await alice.run('dico chapitre')).text).not.toContain('Contrôle');
  });

  test('does not change the order of the chapters when all are imported again', async () => {
    const { alice, send } = await withHiddenChapter();
    await alice.press((await alice.run('dico vider')).message, 'Confirmer');
    await alice.press((await send('a;b;Un\nc;d;Contrôle\ne;f;Trois')).message, 'Confirmer');
    expect((await alice.run('dico chapitre')).text).toMatch(/📑 Un.*\n🙈 Contrôle.*\n📑 Trois.*\nPour/);
  });

  test('holds for its name without an accent, and an import says which words change sides', async () => {
    const { alice, bob, send, readBy } = await withHiddenChapter();
    await alice.run('dico ajouter', { cle: 'a', valeur: 'b', chapitre: 'controle' });
    expect(await readBy(bob)).toEqual(['Un']);
    const lines = 'secret0;x;Un\nsecret1;x;\nsecret2;x;Neuf\nsecret3;x;Contrôle\nmot0;x;Contrôle\nmot1;x;Un';
    expect((await send(lines)).text).not.toContain('visible');
    expect((await send(lines, { remplacer: true })).text).toMatch(
      /2 mots masqués deviendront visibles.*\n.*1 mot visible passera/,
    );
  });

  test('travels in a backup, which never reveals it', async () => {
    const { world, alice, eve, setVisible } = await withHiddenChapter();
    const backUp = async () =>
      world.discord.upload('cours.zip', (await alice.run('dico exporter', { format: 'sauvegarde' })).files[0]!.bytes);
    await alice.run('dico chapitre', { nom: 'Contrôle', pour: 'vendredi' });
    expect((await eve.run('dico importer', { fichier: await backUp() })).text).toContain('Masqué : Contrôle');
    expect(await stateOf(eve)).toMatch(HIDDEN_AND_DUE);
    expect((await dataOf(eve)).dictionaries[0].chapters[0]).toEqual({
      name: 'Contrôle',
      hidden: true,
      due: '2026-03-06',
    });
    await setVisible(true);
    await eve.run('dico importer', { fichier: await backUp(), remplacer: true });
    expect(await stateOf(eve)).toMatch(HIDDEN_AND_DUE);
  });

  test.each([
    ['Confirmer', ['Un', 'Deux', 'Trois']],
    ['Importer en masquant ces chapitres', ['Un']],
  ])('is chosen for new chapters when an import is confirmed: « %s »', async (label, visible) => {
    const { alice, bob, send, readBy } = await withHiddenChapter();
    expect(offers((await send('a;b;Un')).message, 'masquant')).toBe(false);
    const question = await send('a;b;Deux\nc;d;Un\ne;f;Trois');
    expect(question.text).toContain('2 nouveaux chapitres : Deux, Trois');
    await alice.press(question.message, label);
    expect(await readBy(bob)).toEqual(visible);
    expect(await chaptersSuggested(alice, 'dico liste')).toEqual(['Contrôle', 'Un', 'Deux', 'Trois']);
  });

  test.each([
    ['Confirmer', ['Un', 'Deux']],
    ['masquant', ['Un']],
  ])('can still be chosen when the question is asked again: « %s »', async (label, visible) => {
    const { alice, bob, card, send, readBy } = await withHiddenChapter();
    const { message } = await send('a;b;Deux');
    await bob.press(card, 'Suivre');
    expect((await alice.press(message, 'masquant')).text).toContain('ont changé');
    await alice.press(message, label);
    expect(await readBy(bob)).toEqual(visible);
  });

  test('does not keep a new file out, however many emptied chapters hold one', async () => {
    const { alice, send } = await withHiddenChapter();
    const linesOf = (year: number) =>
      Array.from({ length: CHAPTER_LIMIT - 2 }, (_, at) => `m${at};s${at};${year} n°${at}`).join('\n');
    for (const [year, expected] of [
      [1, 'Import terminé'],
      [2, 'Import terminé'],
      [3, 'chapitres au plus'],
    ] as const) {
      expect((await alice.press((await send(linesOf(year))).message, 'masquant')).text).toContain(expected);
      if (year < 3) await alice.press((await alice.run('dico vider')).message, 'Confirmer');
    }
  });
});

describe('/dico chapitre', () => {
  test('renames one for its followers, their session, the undo history and the budget', async () => {
    const { world, alice, bob, card, readBy } = await withHiddenChapter();
    await bob.press(card, 'Suivre');
    const session = (await bob.run('dico reviser', { chapitre: 'Un' })).message;
    const removal = (await alice.run('dico supprimer', { cle: 'secret0' })).message;
    const rename = async (from: string, nom: string) =>
      (
        await alice.submit(await alice.press((await alice.run('dico chapitre', { nom: from })).message, 'Renommer'), {
          nom,
        })
      ).text;
    expect(await rename('Un', 'contrôle')).toContain('a déjà un chapitre Contrôle');
    expect(await rename('Un', '\u200b')).toContain('de 1 à 40 caractères');
    await rename('Contrôle', 'Interrogation');
    await rename('Un', 'Contrôle');
    await alice.press(removal, 'Annuler');
    expect([await readBy(bob), (await choose(bob, session)).text]).toEqual([
      ['Contrôle'],
      expect.stringContaining('📑 Contrôle'),
    ]);
    expect((await alice.run('dico chapitre')).text).toMatch(/Interrogation · 4 mots · masqué\n📑 Contrôle · 2 mots\n/);
    const [dictionary] = await loadDictionaries(world.store.reader, alice.id);
    expect(dictionary.characters).toBe(characterCount(await entriesFrom(world.store.reader, dictionary)));
  });

  test.each([
    [{ visible: true }, 'Quel chapitre ?'],
    [{ nom: 'contr', visible: true }, 'Tu parles de Contrôle ?'],
    [{ nom: 'Trois', visible: true }, 'pas de chapitre Trois'],
    [{ nom: 'Contrôle', visible: true, pour: 'bientôt' }, 'pas la date bientôt'],
    [{ nom: 'Contrôle', visible: true, pour: 'hier' }, 'déjà passé'],
    [{ nom: 'Contrôle', visible: true, pour: '12/03/2062' }, "Vérifie l'année"],
  ])('changes nothing on %j', async (options, said) => {
    const { alice, bob, readBy } = await withHiddenChapter();
    const { text, private: isPrivate } = await alice.run('dico chapitre', options);
    expect([text, isPrivate, await readBy(bob)]).toEqual([expect.stringContaining(said), true, ['Un']]);
  });

  test("is for one's own dictionaries, and pages through many chapters", async () => {
    const { alice, bob } = await withCourse(wordsIn([...Array.from({ length: 40 }, (_, at) => `Leçon ${at + 1}`), '']));
    await bob.press(await publish(alice), 'Suivre');
    expect((await bob.run('dico chapitre', { dico: 'Cours' })).text).toContain('Aucun de tes dicos');
    expect((await bob.run('dico chapitre')).text).toContain('aucun chapitre');
    const { message } = await alice.run('dico chapitre');
    expect((await alice.press(message, '▶▶')).text).toMatch(/Leçon 40 · 1 mot\nEt 1 mot sans chapitre/);
    expect(menuOf((await bob.run('dico progres')).message)).toHaveLength(10);
  });
});
