// A quiz from its lobby to its podium: answers, the host's controls and refusals.

import { expect, onTestFinished, test, vi } from 'vitest';
import { APP_PERMISSIONS, isPrivate, Permission } from '../../playground/discord/index.ts';
import { Classmates } from '../../playground/site/classmates.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { findQuestion } from '../../src/quiz/store.ts';
import { ANY_EDIT, PATIENTLY, sabotage } from '../support/faults.ts';
import { tap } from '../support/finger.ts';
import { accentOf, buttons, idOf, offers, read } from '../support/member.ts';
import { ANIMALS, answer, fill, openLobby, promptIn, resultsOf, solutionTo, write } from '../support/quiz.ts';
import { startClass, STEP_MS } from '../support/scenes.ts';
import { put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

test('a class plays from the lobby to the podium', async () => {
  const { world, hana, alice, bob, eve, quiz, round } = await startClass({ questions: 2 });
  expect(read(quiz)).toMatch(/Animaux\n2 questions de 20 secondes[^]*Hana, qui verra les résultats[^]*0 joueur/);
  for (const player of [bob, eve]) expect((await player.press(quiz, 'Participer')).private).toBe(true);
  expect((await bob.press(quiz, 'Participer')).text).toContain('déjà');
  await world.pass(3000);
  expect(read(quiz)).toContain('2 joueurs');
  expect((await alice.press(quiz, 'Lancer')).text).toContain('Seule la personne');

  await hana.press(quiz, 'Lancer');
  const [first, solution, oldButton] = [promptIn(quiz), solutionTo(quiz), idOf(quiz, solutionTo(quiz))];
  expect(read(quiz)).toMatch(/Question 1 sur 2[^]*Hana verra les résultats[^]*Fin <t:\d+:R> · 0 réponse sur 2/);
  const choices = buttons(quiz).slice(1, 5);
  expect(new Set(choices.map(({ style, custom_id }) => `${style} ${custom_id!.slice(0, -1)}`)).size).toBe(1);

  const [right, wrong] = [await answer(bob, quiz), await answer(eve, quiz, false)];
  for (const receipt of [right, wrong])
    expect([receipt.private, receipt.text]).toEqual([true, expect.stringMatching(/^📨 Réponse 1 enregistrée : \w+$/)]);
  expect(accentOf(right.message)).toBe(accentOf(wrong.message));
  expect((await answer(eve, quiz)).text).toContain('première réponse');
  await world.pass(15_000);
  expect(read(quiz)).toContain('2 réponses sur 2');
  await answer(alice, quiz);

  await world.pass(STEP_MS);
  expect(read(quiz)).toMatch(
    new RegExp(`✅ ${solution}\\n[^]*2 ✅ ${solution}[^]*🥇 Alice · 1 point\\n🥇 Bob · 1 point\\nQuestion suivante`),
  );
  await world.pass(STEP_MS);
  const second = promptIn(quiz);
  expect(second).not.toBe(first);
  expect((await hana.click(quiz, oldButton)).text).toContain('fermée');
  await round([bob], [alice, eve]);

  expect(read(quiz)).toMatch(
    new RegExp(
      `terminé. 2 questions, 3 joueurs.\\n🥇 Bob · 2 points\\n🥈 Alice · 1 point\\nLes mots les plus ratés\\n${second} .*1 sur 3\\n${first} .*2 sur 3`,
    ),
  );
  expect(quiz.attachments.map(({ filename }) => filename)).toEqual(['podium.jpg']);
  expect(await resultsOf(hana, quiz)).toEqual([
    ['Nom', 'Points', `1. ${first}`, `2. ${second}`],
    ['Bob', '2', 'Juste', 'Juste'],
    ['Alice', '1', 'Juste', 'Faux'],
    ['Eve', '0', 'Faux', 'Faux'],
  ]);
  const receipts = [...world.discord.messages.values()].filter(
    (each) => isPrivate(each) && read(each).startsWith('📨'),
  );
  expect([receipts.map((each) => read(each).slice(0, 12)), world.discord.pings]).toEqual([
    Array(3).fill('📨 Réponse 2'),
    [],
  ]);
});

test('a later question closes once all have answered, and three with no answer end the quiz', async () => {
  const { world, hana, bob, eve, quiz, round } = await startClass({ questions: 50 });
  await put(hana, 'vache', 'cow');
  await hana.press(quiz, 'Lancer');
  const prompts = [];
  const words = { ...ANIMALS, vache: 'cow' };
  const choose = (player: typeof bob) => player.press(quiz, solutionTo(quiz, words));
  await hana.run('dico supprimer', { cle: 'chat' });
  for (const closesEarly of [false, true]) {
    prompts.push(promptIn(quiz));
    await choose(bob);
    await world.pass(0);
    await choose(eve);
    await world.pass(0);
    expect(offers(quiz, 'Passer')).toBe(!closesEarly);
    if (!closesEarly) await world.pass(STEP_MS);
    await world.pass(STEP_MS);
  }
  for (let silent = 0; silent < 3; silent++) {
    prompts.push(promptIn(quiz));
    expect(read(quiz)).toContain('sur 6');
    await round([]);
  }
  expect([new Set(prompts).size, read(quiz)]).toEqual([5, expect.stringContaining('après 3 questions sans réponse')]);
});

test('typed answers are judged as in revision, and never drawn if too long', async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await fill(alice, { élève: 'pupil', écolier: 'pupil', long: 'x'.repeat(101) });
  const long = await openLobby(alice, { mode: 'ecrit' });
  await alice.press(long, 'Lancer');
  expect(read(long)).toContain('sur 2');
  await alice.press(long, 'Arrêter');
  await alice.run('dico supprimer', { cle: 'long' });

  const quiz = await openLobby(alice, { mode: 'ecrit', sens: 'valeur' });
  await alice.press(quiz, 'Lancer');
  expect(read(quiz)).toContain('Question 1 sur 1\npupil');
  expect((await write(bob, quiz, '  ')).text).toContain('vide');
  const tooLate = await world.member('Zoé').press(quiz, 'Répondre');
  await write(bob, quiz, 'Écolier');
  await write(eve, quiz, 'eleve');
  await write(alice, quiz, 'maître');
  expect((await write(alice, quiz, 'élève')).text).toContain('première réponse');
  await world.pass(STEP_MS);
  expect(read(quiz)).toMatch(/1 ✅ Juste\n.*1 🟡 Presque\n.*1 ❌ Faux\nEn tête\n🥇 Bob · 1 point\n🥈 Eve · 0,5 point/);
  expect((await world.member('Zoé').submit(tooLate, { reponse: 'élève' })).text).toContain('fermée');

  await world.restart();
  await world.pass(0);
  await world.pass(STEP_MS);
  expect((await resultsOf(alice, quiz)).slice(1, 3)).toEqual([
    ['Bob', '1', 'Juste'],
    ['Eve', '"0,5"', 'Presque'],
  ]);
  const mistakes = await eve.press(quiz, 'Mes erreurs');
  expect(mistakes.text).toMatch(/0,5 point sur 1[^]*pupil → .*\n🟡 Presque. Attention aux accents./);
  expect((await eve.press(mistakes.message, 'Ajouter à mon dico')).text).toContain('1 mot ajouté');
});

const STOP = expect.objectContaining({ label: 'Arrêter' });

test('the host or a manager pauses, skips and stops, and « Arrêter » never comes under their finger', async () => {
  const { world, hana, alice, bob, eve, quiz } = await startClass();
  expect(await tap(hana, quiz, 'Lancer')).not.toContainEqual(STOP);
  for (const label of ['Pause', 'Passer', 'Arrêter']) expect((await bob.press(quiz, label)).text).toContain('réservé');
  await world.pass(8000);
  expect(await tap(alice, quiz, 'Pause')).not.toContainEqual(STOP);
  await world.restart(90 * MINUTE_MS);
  await world.pass(5 * MINUTE_MS);
  expect([read(quiz).includes('En pause'), buttons(quiz).map(({ label }) => label)]).toEqual([
    true,
    ['Arrêter', 'Reprendre', 'Passer'],
  ]);
  expect(await tap(hana, quiz, 'Reprendre')).not.toContainEqual(STOP);
  await world.pass(11_000);
  await answer(bob, quiz);
  await world.pass(8000);
  expect(read(quiz)).toContain('Question suivante');

  await world.pass(STEP_MS);
  await answer(eve, quiz);
  const skip = idOf(quiz, 'Passer');
  expect(await tap(hana, quiz, 'Passer')).not.toContainEqual(STOP);
  expect(read(quiz)).toContain('ne compte pour personne');
  await world.pass(STEP_MS);
  await hana.click(quiz, skip);
  await answer(bob, quiz);
  await alice.press(quiz, 'Arrêter');
  expect((await resultsOf(hana, quiz)).slice(1)).toEqual([
    ['Bob', '2', 'Juste', 'Passée', 'Juste'],
    ['Eve', '0', '', 'Passée', ''],
  ]);
});

test('a channel has one quiz, which a lobby or a pause does not hold for ever', async () => {
  const { world, hana, bob, quiz } = await startClass();
  const second = await hana.run('quiz', { dico: 'Animaux' });
  expect([second.private, second.raw]).toEqual([true, expect.stringContaining(`/${quiz.channel_id}/${quiz.id})`)]);
  const join = idOf(quiz, 'Participer');
  await world.pass(10 * MINUTE_MS - 1);
  expect(offers(quiz, 'Lancer')).toBe(true);
  await world.pass(1);
  expect([read(quiz), (await bob.click(quiz, join)).text]).toEqual([
    expect.stringContaining("personne ne l'a lancé"),
    expect.stringContaining('fini'),
  ]);

  const next = await openLobby(hana);
  for (const label of ['Lancer', 'Pause']) await hana.press(next, label);
  await world.pass(60 * MINUTE_MS);
  expect(read(next)).toContain('60 minutes de pause');
});

test('pauses add up to an hour, whether they end with « Reprendre » or « Passer », and across a restart', async () => {
  const { world, hana, quiz } = await startClass();
  await hana.press(quiz, 'Lancer');
  for (const label of ['Reprendre', 'Passer']) {
    await hana.press(quiz, 'Pause');
    await world.pass(15 * MINUTE_MS);
    await hana.press(quiz, label);
  }
  await hana.press(quiz, 'Pause');
  await world.pass(10 * MINUTE_MS);
  await world.restart();
  await world.pass(20 * MINUTE_MS - 5000);
  expect(offers(quiz, 'Reprendre')).toBe(true);
  await world.pass(5000);
  expect(read(quiz)).toContain('60 minutes de pause en tout');
});

test('the seconds that a pause gives back count too, and with under a minute left the quiz plays on', async () => {
  const { world, hana, quiz } = await startClass({ secondes: 5 });
  await hana.press(quiz, 'Lancer');
  const pause = idOf(quiz, 'Pause');
  await hana.click(quiz, pause);
  await world.pass(59 * MINUTE_MS - 2000);
  await hana.press(quiz, 'Reprendre');
  await world.pass(4000);
  for (const label of ['Pause', 'Reprendre']) await hana.press(quiz, label);
  await hana.click(quiz, pause);
  expect(['Pause', 'Reprendre', 'Passer'].map((label) => offers(quiz, label))).toEqual([false, false, true]);
  await world.pass(STEP_MS);
  expect(read(quiz)).toContain('Question suivante');
});

test('counts are redrawn at most every two seconds', async () => {
  const { world, hana, quiz } = await startClass({ secondes: 120 });
  await hana.press(quiz, 'Lancer');
  const edits = sabotage(world.discord, ANY_EDIT, {});
  for (let player = 0; player < 6; player++) {
    await answer(world.member(`Player ${player}`), quiz);
    await world.pass(300);
  }
  expect(edits).toEqual([]);
  await world.pass(10_000);
  await world.pass(10_000);
  expect([edits.length, read(quiz)]).toEqual([1, expect.stringContaining('6 réponses sur 6')]);
});

test('a quiz that could not be played is refused privately, with the way out', async () => {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  await fill(alice, { un: 'a', deux: 'a', trois: 'b', quatre: 'c', cinq: 'c' });
  await fill(alice, { un: 'x'.repeat(101) }, 'Long');
  await fill(alice, {}, 'Vide');
  const id = (await alice.complete('quiz', 'dico', 'anim')).choices[0]!.value;
  const blind = world.member('Alice', { id: alice.id, appPermissions: APP_PERMISSIONS & ~Permission.viewChannel });
  const abroad = world.member('Alice', { id: alice.id, guild: '209715200008388608' });
  for (const [member, options, said] of [
    [alice, { dico: 'Animaux' }, /4 réponses différentes.*mode:écrit/],
    [alice, { dico: 'Long', mode: 'ecrit' }, /100 caractères.*mode:choix/],
    [alice, { dico: 'Vide' }, /vide/],
    [alice, { dico: 'Latin' }, /Je ne trouve pas/],
    [bob, { dico: id, mode: 'ecrit' }, /Je ne trouve pas/],
    [blind, { dico: id, mode: 'ecrit' }, /Voir le salon/],
    [abroad, { dico: id, mode: 'ecrit' }, /pas membre/],
  ] as const)
    expect(await member.run('quiz', options)).toMatchObject({ private: true, text: expect.stringMatching(said) });
  expect((await bob.complete('quiz', 'dico', 'anim')).choices).toEqual([]);

  const quiz = await openLobby(alice, { sens: 'valeur', mode: 'ecrit' });
  await alice.run('dico ouvrir', { nom: 'Animaux' });
  await alice.press((await alice.run('dico vider')).message, 'Confirmer');
  expect([(await alice.press(quiz, 'Lancer')).text, offers(quiz, 'Annuler')]).toEqual([
    expect.stringContaining('vide'),
    true,
  ]);
});

test("the message speaks the host's language, and a receipt the player's", async () => {
  const world = await startWorld();
  const host = world.member('Hana', { locale: 'en-GB' });
  await fill(host);
  const quiz = await openLobby(host);
  await host.press(quiz, 'Start');
  expect(read(quiz)).toMatch(/Question 1 of 5[^]*Hana will see the results/);
  expect((await world.trio.bob.click(quiz, buttons(quiz)[1]!.custom_id!)).text).toContain('enregistrée');
});

test('a server that switches quizzes off opens no other, and lets the one under way finish', async () => {
  const { hana, alice, bob, quiz } = await startClass();
  await alice.run('gestion reglages', { quiz: false });
  await hana.press(quiz, 'Lancer');
  await answer(bob, quiz);
  await hana.press(quiz, 'Arrêter');
  const refused = [await hana.press(quiz, 'Rejouer'), await hana.run('quiz', { dico: 'Animaux' })];
  expect([refused.map((each) => each.private), (await resultsOf(hana, quiz)).length]).toEqual([[true, true], 2]);
});

test('a player has one private message under the quiz, whatever they press', async () => {
  const { world, hana, bob, quiz, round } = await startClass({ mode: 'ecrit' });
  for (const label of ['Participer', 'Lancer']) await bob.press(quiz, label);
  await hana.press(quiz, 'Lancer');
  const late = await bob.press(quiz, 'Répondre');
  for (const typed of [' ', 'first', 'second']) await write(bob, quiz, typed);
  await bob.press(quiz, 'Passer');
  await round([]);
  await bob.submit(late, { reponse: 'late' });
  await answer(bob, quiz);
  await expect
    .poll(() =>
      [...world.discord.messages.values()].filter((each) => each.interaction_metadata?.user.id === bob.id).map(read),
    )
    .toEqual([expect.stringContaining('Réponse 2 enregistrée')]);
});

test('a skipped question that had an answer breaks a silence', async () => {
  const { world, hana, bob, eve, quiz, round } = await startClass();
  await eve.press(quiz, 'Participer');
  await hana.press(quiz, 'Lancer');
  await round([]);
  await round([]);
  await answer(bob, quiz);
  await hana.press(quiz, 'Passer');
  await world.pass(STEP_MS);
  await round([]);
  expect(read(quiz)).toContain('Question 5 sur 5');
});

test('a receipt does not push « Arrêter » under the finger of a host who plays', async () => {
  const { world, hana, quiz } = await startClass();
  await hana.press(quiz, 'Lancer');
  for (const { label } of buttons(quiz).slice(1, 5))
    expect(await tap(world.member('Gil', { manager: true }), quiz, label)).not.toContainEqual(STOP);
});

// The playground's simulated class

test.for(['choix', 'ecrit'])("the playground's simulated class plays a quiz in mode %s", async (mode) => {
  const { world, hana, quiz } = await startClass({ mode });
  const { reader } = world.store;
  const classmates = new Classmates(
    world.discord,
    async (id, position) => {
      const question = (await findQuestion(reader, id, position))!;
      return { choice: question.right_choice, text: question.answers[0]! };
    },
    { least: 0, most: 0 },
  );
  // Every pupil then knows the word.
  vi.spyOn(Math, 'random').mockReturnValue(0);
  onTestFinished(() => {
    vi.restoreAllMocks();
    classmates.dismiss();
  });
  const rowsOf = (table: 'quiz_players' | 'quiz_answers') => () =>
    reader.selectFrom(table).select('member_id').execute();
  expect([classmates.call(), classmates.call()]).toEqual([true, true]);
  await expect.poll(rowsOf('quiz_players'), PATIENTLY).toHaveLength(20);
  await world.bot.idle();
  await hana.press(quiz, 'Lancer');
  await expect.poll(rowsOf('quiz_answers'), PATIENTLY).toHaveLength(20);
  await world.bot.idle();
  await hana.press(quiz, 'Arrêter');
  expect((await resultsOf(hana, quiz)).slice(1).map(([, points]) => points)).toEqual(Array(20).fill('1'));

  const theirs = () =>
    [...world.discord.messages.values()].filter(
      (each) => isPrivate(each) && each.interaction_metadata?.user.id !== hana.id,
    );
  await expect.poll(theirs, PATIENTLY).toEqual([]);
  expect(classmates.call()).toBe(false);
});
