// After a quiz: ranks, payments, the host's results, and what an export or an erasure does to them.

import { expect, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, offers, read, type Member } from '../support/member.ts';
import { ANIMALS, answer, openLobby, promptIn, resultsOf, solutionTo } from '../support/quiz.ts';
import { startClass, STEP_MS } from '../support/scenes.ts';
import { dataOf, entriesOf, erase, publish, purseOf, pursesOf, put } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const TABLES = ['quizzes', 'quiz_questions', 'quiz_players', 'quiz_answers', 'live_messages'] as const;

async function stored({ store }: World) {
  return (await Promise.all(TABLES.map((table) => store.db.selectFrom(table).selectAll().execute()))).flat();
}

const exported = async (member: Member) => (await dataOf(member)).quizzes;

/** Plays that many questions, each to the end of its reveal. */
async function playQuestions(world: World, quiz: Message, count: number, right: Member[], wrong: Member[] = []) {
  for (let played = 0; played < count; played++) {
    await Promise.all([...right.map((each) => answer(each, quiz)), ...wrong.map((each) => answer(each, quiz, false))]);
    await world.pass(0);
    if (offers(quiz, 'Passer')) await world.pass(STEP_MS);
    await world.pass(STEP_MS);
  }
}

const UNPAID = "Pas d'or cette fois : il faut au moins 3 joueurs qui répondent, et 5 questions.";

test('a quiz pays once three players have answered and five questions were played, and an erasure does not unsay it', async () => {
  const { world, hana, alice, bob, eve, quiz } = await startClass();
  await hana.press(quiz, 'Lancer');
  await playQuestions(world, quiz, 1, [bob], [alice, eve]);
  await playQuestions(world, quiz, 4, [bob]);
  await erase(eve);
  await world.pass(1000);
  expect([read(quiz), await purseOf(bob)]).toEqual([expect.stringContaining("Bob · 5 points · +3 pièces d'or"), 23]);
  expect(read(quiz)).not.toContain(UNPAID);
});

test.for(['only joined', 'only answered a skipped question'])('it pays nothing if the third player %s', async (how) => {
  const { world, hana, alice, bob, eve, quiz } = await startClass();
  await put(hana, 'minou', 'kitten');
  await eve.press(quiz, 'Participer');
  await hana.press(quiz, 'Lancer');
  const choose = (player: Member) => player.press(quiz, solutionTo(quiz, { ...ANIMALS, minou: 'kitten' }));
  if (how !== 'only joined') await choose(eve);
  await hana.press(quiz, 'Passer');
  await world.pass(STEP_MS);
  for (let played = 0; played < 5; played++) {
    for (const player of [alice, bob]) await choose(player);
    for (let step = 0; step < 2; step++) await world.pass(STEP_MS);
  }
  expect(read(quiz)).toContain('5 questions, 3 joueurs');
  expect([read(quiz), await purseOf(bob)]).toEqual([expect.stringContaining(UNPAID), 20]);
});

test.for(['Passer', 'Arrêter', 'silence'])('it pays nothing if the fifth question ends in %s', async (how) => {
  const { world, hana, alice, bob, eve, quiz } = await startClass();
  await hana.press(quiz, 'Lancer');
  await playQuestions(world, quiz, 4, [bob], [alice, eve]);
  if (how === 'Passer') await answer(bob, quiz);
  if (how !== 'silence') await hana.press(quiz, how);
  for (let step = 0; step < 2; step++) await world.pass(STEP_MS);
  expect([read(quiz), await purseOf(bob)]).toEqual([expect.stringContaining(UNPAID), 20]);
});

test('a player sees their rank and missed words, and adds those that they lack', async () => {
  const { hana, alice, bob, eve, quiz, round } = await startClass({ questions: 3 });
  await hana.press(quiz, 'Lancer');
  await round([bob, eve]);
  const wrong = promptIn(quiz);
  await round([bob], [eve]);
  const unanswered = promptIn(quiz);
  await round([bob]);
  await put(eve, wrong, 'mine');
  const mistakes = await eve.press(quiz, 'Mes erreurs');
  expect([mistakes.private, mistakes.text]).toEqual([
    true,
    `🎯 Rang 2 sur 2, avec 1 point sur 3.\n2 mots à revoir\n${wrong} → ${ANIMALS[wrong]}\n${unanswered} → ${ANIMALS[unanswered]}`,
  ]);
  expect((await eve.press(mistakes.message, 'Ajouter')).text).toContain('1 mot ajouté à ton dico. 1 y était déjà.');
  expect([await entriesOf(eve), offers(mistakes.message, 'Ajouter')]).toEqual([
    { [wrong]: 'mine', [unanswered]: ANIMALS[unanswered] },
    false,
  ]);
  expect((await bob.press(quiz, 'Mes erreurs')).text).toContain('Aucune erreur');
  expect((await alice.press(quiz, 'Mes erreurs')).text).toContain('pas joué');
  expect(await alice.press(quiz, 'Résultats')).toMatchObject({ files: [], text: expect.stringContaining('Seule') });
  expect(await purseOf(bob)).toBe(20);

  expect((await bob.press(quiz, 'Rejouer')).text).toContain('pas ouverte à tous');
  const again = await hana.press(quiz, 'Rejouer');
  expect([again.private, again.message.id === quiz.id, again.text]).toEqual([
    false,
    false,
    expect.stringContaining('3 questions de 20 secondes'),
  ]);
});

test('anyone hosts a published list, whose author is not paid, and a player follows it from their mistakes', async () => {
  const { world, hana, alice, bob, eve, quiz: cancelled } = await startClass();
  await hana.press(cancelled, 'Annuler');
  await publish(hana);
  expect((await alice.complete('quiz', 'dico', 'anim')).choices).toMatchObject([{ name: 'Animaux · Hana' }]);
  const quiz = await openLobby(alice);
  await alice.press(quiz, 'Lancer');
  await playQuestions(world, quiz, 4, [hana, bob]);
  await Promise.all([answer(hana, quiz), answer(bob, quiz), answer(eve, quiz, false)]);
  await erase(alice);
  await world.member('Gil', { manager: true }).press(quiz, 'Arrêter');
  expect(await pursesOf(hana, bob)).toEqual([20, 23]);

  expect(offers((await hana.press(quiz, 'Mes erreurs')).message, 'Suivre')).toBe(false);
  const mistakes = await eve.press(quiz, 'Mes erreurs');
  expect(mistakes.text).toContain('Hana voit ton nom');
  await eve.press(mistakes.message, 'Suivre en privé');
  expect(offers((await eve.press(quiz, 'Mes erreurs')).message, /Suivre|Réviser/)).toBe(false);
  expect((await eve.complete('dico reviser', 'dico', 'anim')).choices).toHaveLength(1);
  expect((await bob.press(quiz, 'Rejouer')).text).toContain('Proposé par Bob');
});

test('a new server plays a starter list at once', async () => {
  const { alice, bob } = (await startWorld()).trio;
  const { choices } = await alice.complete('quiz', 'dico', '');
  const quiz = await openLobby(alice, { dico: choices[0]!.value, questions: 50 });
  await alice.press(quiz, 'Lancer');
  expect(read(quiz)).toContain('Question 1 sur 50');
  await bob.click(quiz, buttons(quiz)[1]!.custom_id!);
  await alice.press(quiz, 'Arrêter');
  expect(offers((await bob.press(quiz, 'Mes erreurs')).message, 'Suivre')).toBe(true);
});

test('five are named, every winner but the host is paid within the daily limit, and no name runs as a formula', async () => {
  const { world, hana, bob, quiz: first } = await startClass({ questions: 1 });
  const others = ['=1+1', '@all; *x*', 'Yann', 'Yves', 'Zoé'].map((name) => world.member(name));
  const last = world.member('Last');
  await hana.press(first, 'Annuler');
  async function play(winners: Member[]) {
    const quiz = await openLobby(hana);
    await hana.press(quiz, 'Lancer');
    await playQuestions(world, quiz, 5, winners, [last]);
    return quiz;
  }
  const quiz = await play([hana, bob, ...others]);
  expect([read(quiz).match(/🥇/g)?.length, read(quiz)]).toEqual([5, expect.stringContaining('et 2 autres à égalité')]);
  expect(read(quiz)).not.toContain('Last');
  expect(await pursesOf(hana, last, bob, others[4]!)).toEqual([20, 20, 23, 23]);
  const csv = String((await hana.press(quiz, 'Résultats')).files[0]!.bytes);
  expect(csv).toMatch(/^\ufeffNom;Points;/);
  for (const line of [`\r\n'=1+1;5;Juste;`, `\r\n"'@all; *x*";5;Juste;`]) expect(csv).toContain(line);

  await world.store.db.updateTable('characters').set({ rewarded: 14 }).where('member_id', '=', bob.id).execute();
  expect(read(await play([hana, bob]))).toContain("Bob · 5 points · +1 pièce d'or");
  expect(read(await play([hana, bob]))).toContain("Bob · 5 points · maximum d'or atteint aujourd'hui");
});

test('in a small group the last rank is never named, unless it is the first', async () => {
  const { world, hana, alice, bob, eve, quiz, round } = await startClass();
  await hana.press(quiz, 'Lancer');
  for (const player of [alice, bob, eve]) await answer(player, quiz);
  await world.pass(STEP_MS);
  expect(read(quiz)).toContain('🥇 Alice · 1 point\n🥇 Bob · 1 point\n🥇 Eve · 1 point');
  await world.pass(STEP_MS);
  await round([alice, bob]);
  await answer(alice, quiz);
  await world.pass(STEP_MS);
  expect(read(quiz)).toContain('🥇 Alice · 3 points\n🥈 Bob · 2 points\nQuestion suivante');
  await hana.press(quiz, 'Arrêter');
  expect(read(quiz)).toContain('🥈 Bob');
  expect(JSON.stringify(quiz.components)).not.toContain('Eve');
});

test('an erased player leaves a paused reveal and a podium, picture included', async () => {
  const { world, hana, bob, quiz, round } = await startClass({ questions: 1 });
  await hana.press(quiz, 'Lancer');
  await round([bob]);
  const running = await openLobby(hana);
  await hana.press(running, 'Lancer');
  await answer(bob, running);
  await world.pass(STEP_MS);
  await hana.press(running, 'Pause');
  const traces = () => [read(quiz).includes('Bob'), quiz.attachments.length, read(running).includes('Bob')];
  expect(traces()).toEqual([true, 1, true]);
  await erase(bob);
  await world.pass(1000);
  expect([traces(), offers(running, 'Reprendre')]).toEqual([[false, 0, false], true]);
});

test("an export gives no open verdict and nobody else's words, and an erased player leaves a blank row", async () => {
  const { world, hana, bob, eve, quiz, round } = await startClass({ questions: 2 });
  await hana.press(quiz, 'Lancer');
  const key = promptIn(quiz);
  await round([bob, eve]);
  await answer(bob, quiz);
  const [played] = await exported(bob);
  expect(played.asPlayer).toEqual({
    name: 'Bob',
    reward: null,
    answers: [
      { question: 1, choice: expect.any(Number), verdict: 'right' },
      { question: 2, choice: expect.any(Number) },
    ],
  });
  expect(JSON.stringify(played)).not.toMatch(new RegExp(`${key}|Animaux|Hana|Eve`));
  expect(await exported(hana)).toMatchObject([
    { asHost: { name: 'Hana' }, asAuthor: { list: 'Animaux', words: [{ key }] } },
  ]);

  await erase(bob);
  await round([eve]);
  expect((await resultsOf(hana, quiz)).slice(1)).toEqual([
    ['Eve', '2', 'Juste', 'Juste'],
    ['', '', '', ''],
  ]);
  expect(JSON.stringify(await stored(world))).not.toMatch(new RegExp(`"Bob"|${bob.id}`));
});

test('erasing the host takes their name and their words out of each quiz, and ends the one under way', async () => {
  const { world, hana, bob, quiz, round } = await startClass({ questions: 1 });
  await hana.press(quiz, 'Lancer');
  await round([], [bob]);
  const running = await openLobby(hana);
  await hana.press(running, 'Lancer');
  await erase(hana);
  await world.pass(1000);
  const traces = new RegExp(
    ['Hana', hana.id, 'Animaux', ...Object.entries(ANIMALS).flat()].map((word) => `\\b${word}\\b`).join('|'),
  );
  expect(JSON.stringify(await stored(world)) + read(running) + read(quiz)).not.toMatch(traces);
  expect(read(running)).toContain('ses mots ont été effacés');
  const mistakes = await bob.press(quiz, 'Mes erreurs');
  expect([mistakes.text, offers(mistakes.message, 'Ajouter')]).toEqual([expect.stringContaining('effacés'), false]);
});

test("a teacher's own mistakes go to an unpublished dictionary, where they can be undone", async () => {
  const { hana, quiz, round } = await startClass({ questions: 1 });
  await hana.press(quiz, 'Lancer');
  const missed = promptIn(quiz);
  await round([], [hana]);
  await hana.run('dico ouvrir', { nom: 'Unité 4' });
  await put(hana, 'mer', 'sea');
  await publish(hana);
  await hana.run('dico ouvrir', { nom: 'Animaux' });
  await publish(hana);
  await hana.run('dico ouvrir', { nom: 'Unité 4' });
  const { message } = await hana.press(quiz, 'Mes erreurs');
  expect((await hana.press(message, 'Ajouter à mon dico')).text).toMatch(/Dans Mon dico.*Unité 4.*\n.*1 mot ajouté/);
  expect(await entriesOf(hana)).toEqual({ mer: 'sea' });
  await hana.run('dico ouvrir', { nom: 'Mon dico' });
  expect(Object.keys(await entriesOf(hana))).toEqual([missed]);
  await hana.press(message, 'Annuler');
  expect(await entriesOf(hana)).toEqual({});
});

test('results are kept for 30 days, and go with their server', async () => {
  const { world, hana, bob, quiz, round } = await startClass({ questions: 1 });
  await hana.press(quiz, 'Lancer');
  await round([bob]);
  world.now += 30 * DAY_MS - STEP_MS;
  await world.housekeep();
  expect(await resultsOf(hana, quiz)).toHaveLength(2);
  world.now += STEP_MS;
  expect((await hana.press(quiz, 'Résultats')).text).toContain('30 jours');
  await world.housekeep();
  expect(await stored(world)).toEqual([]);

  const next = await openLobby(hana);
  await hana.press(next, 'Lancer');
  await answer(bob, next);
  await hana.press(next, 'Arrêter');
  await world.pass(0);
  await world.stop();
  world.discord.removeGuild(world.discord.guilds[0]!);
  await world.start();
  await world.housekeep();
  await world.store.db
    .updateTable('realms')
    .set({ left_at: world.now - 31 * DAY_MS })
    .execute();
  await world.housekeep();
  expect(await stored(world)).toEqual([]);
});

test('a player with no point is given no rank', async () => {
  const { hana, bob, quiz, world } = await startClass({ questions: 1 });
  await hana.press(quiz, 'Lancer');
  await answer(bob, quiz, false);
  for (let step = 0; step < 2; step++) await world.pass(STEP_MS);
  expect((await bob.press(quiz, 'Mes erreurs')).text).toMatch(/^🎯 Aucun point cette fois\.\n1 mot à revoir/);
});
