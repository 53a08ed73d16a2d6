// A quiz through restarts, outages, a lost message, and many things that happen at once.

import { expect, test, vi } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { ANY_EDIT, CHANNEL_EDIT, MISSING_ACCESS, sabotage, SERVER_ERROR } from '../support/faults.ts';
import { offers, read } from '../support/member.ts';
import { answer, fill, openLobby, resultsOf } from '../support/quiz.ts';
import { startClass, STEP_MS } from '../support/scenes.ts';
import { erase } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const FAULTY = { faulty: true };
const isOpen = (quiz: Parameters<typeof read>[0], position: number) =>
  new RegExp(`Question ${position} sur[^]*Fin <t`).test(read(quiz));
const closesAt = (quiz: Parameters<typeof read>[0]) => 1000 * Number(/<t:(\d+):R>/.exec(read(quiz))![1]);

test('after a restart the open question has its time again, with its answers, long after its token died', async () => {
  const { world, hana, bob, eve, quiz, round } = await startClass({ questions: 1 });
  await hana.press(quiz, 'Lancer');
  await answer(bob, quiz);
  await world.pass(15_000);
  world.discord.expireTokens();
  await world.restart(HOUR_MS);
  await world.pass(0);
  expect(closesAt(quiz) - world.now).toBeGreaterThanOrEqual(20_000);
  await world.pass(19_000);
  expect((await answer(bob, quiz, false)).text).toContain('première réponse');
  await round([eve]);
  expect((await resultsOf(hana, quiz)).slice(1)).toEqual([
    ['Bob', '1', 'Juste'],
    ['Eve', '1', 'Juste'],
  ]);
});

test('while Discord takes no edit the quiz waits, and a question runs from when it is shown', async () => {
  const { world, hana, bob, quiz } = await startClass({}, FAULTY);
  async function outage() {
    sabotage(world.discord, ANY_EDIT, SERVER_ERROR);
    for (const milliseconds of [10_000, STEP_MS, STEP_MS]) await world.pass(milliseconds);
    world.discord.sabotage = undefined;
    await world.pass(5 * MINUTE_MS);
    await world.pass(19_000);
  }
  await hana.press(quiz, 'Lancer');
  await answer(bob, quiz);
  await outage();
  expect(isOpen(quiz, 1)).toBe(true);
  await world.pass(STEP_MS);
  await outage();
  expect(isOpen(quiz, 2)).toBe(true);
  await world.pass(STEP_MS);
  expect(read(quiz)).toMatch(/Question 2 sur[^]*Question suivante/);
});

test('a slow edit takes nothing from the time to answer', async () => {
  const { world, hana, quiz } = await startClass();
  await hana.press(quiz, 'Lancer');
  await world.pass(STEP_MS);
  sabotage(world.discord, ANY_EDIT, { delayMs: 300 }, 1);
  await world.pass(STEP_MS);
  await world.pass(20_250);
  expect(isOpen(quiz, 2)).toBe(true);
});

test('a database that is away pauses the quiz', async () => {
  const { world, hana, bob, quiz } = await startClass({}, FAULTY);
  await hana.press(quiz, 'Lancer');
  vi.spyOn(world.store.reader, 'selectNoFrom').mockImplementation(() => {
    throw Object.assign(new Error('refused'), { code: 'ECONNREFUSED' });
  });
  // The bot's own timer may have found the database there a moment ago.
  for (const milliseconds of [0, STEP_MS]) await world.pass(milliseconds);
  vi.restoreAllMocks();
  await world.pass(STEP_MS);
  await world.pass(19_000);
  expect([isOpen(quiz, 1), (await answer(bob, quiz)).text]).toEqual([true, expect.stringContaining('enregistrée')]);
});

test.for(['is deleted', 'can no longer be edited'])(
  'if its message %s the quiz ends, and /quiz gives the host its results',
  async (how) => {
    const { world, hana, bob, quiz } = await startClass({}, FAULTY);
    await hana.press(quiz, 'Lancer');
    await answer(bob, quiz);
    if (how === 'is deleted') world.discord.deleteMessage(quiz.id);
    else {
      world.discord.expireTokens();
      sabotage(world.discord, CHANNEL_EDIT, MISSING_ACCESS);
    }
    for (let step = 0; step < 3; step++) await world.pass(STEP_MS);
    expect(world.discord.refusals).toHaveLength(1);

    const next = await hana.run('quiz', { dico: 'Animaux' });
    expect(offers(next.message, 'Lancer')).toBe(true);
    expect((await resultsOf(hana, next.followUps[0]!))[1]).toEqual(['Bob', '1', 'Juste']);
    await erase(bob);
    await world.pass(1000);
    expect((await hana.run('quiz', { dico: 'Animaux' })).followUps).toEqual([]);
  },
);

test('a lobby that was deleted does not hold its channel', async () => {
  const { world, hana, quiz } = await startClass({}, FAULTY);
  world.discord.deleteMessage(quiz.id);
  await world.pass(3000);
  const next = await hana.run('quiz', { dico: 'Animaux' });
  expect([offers(next.message, 'Lancer'), next.followUps]).toEqual([true, []]);
});

test('of gestures made at once, one lobby opens, one start counts and each player has one answer', async () => {
  const { world, hana, bob, quiz: cancelled } = await startClass();
  await hana.press(cancelled, 'Annuler');
  const lobbies = await Promise.all([1, 2, 3].map(() => hana.run('quiz', { dico: 'Animaux' })));
  const [quiz, ...others] = lobbies.filter((each) => !each.private).map(({ message }) => message);
  await Promise.all([hana.press(quiz!, 'Lancer'), hana.press(quiz!, 'Lancer')]);
  const players = [bob, bob, bob, ...Array.from({ length: 12 }, (_, index) => world.member(`Player ${index}`))];
  const receipts = await Promise.all(players.map((player) => answer(player, quiz!)));
  await hana.press(quiz!, 'Arrêter');
  const recorded = receipts.filter(({ text }) => text.includes('enregistrée'));
  expect([others, recorded.length, (await resultsOf(hana, quiz!)).length]).toEqual([[], 13, 14]);
});

test('quizzes in several channels that close at the same moment all close, and each counts its own answers', async () => {
  const world = await startWorld();
  const rooms = await Promise.all(
    [1, 2, 3, 4, 5, 6].map(async (size) => {
      const channel = { id: `50000000000000000${size}`, name: `salle-${size}`, type: 0 };
      const host = world.member(`Host ${size}`, { channel });
      const players = Array.from({ length: size }, (_, index) => world.member(`Player ${size}.${index}`, { channel }));
      await fill(host);
      const quiz = await openLobby(host, { questions: 1 });
      await host.press(quiz, 'Lancer');
      await Promise.all(players.map((player, index) => answer(player, quiz, index % 2 === 0)));
      return { host, players, quiz };
    }),
  );
  expect(rooms.filter(({ quiz }) => isOpen(quiz, 1))).toHaveLength(6);

  await world.pass(STEP_MS);
  expect(rooms.filter(({ quiz }) => isOpen(quiz, 1))).toEqual([]);
  await world.pass(STEP_MS);
  for (const { host, players, quiz } of rooms) {
    const expected = players.map(({ user }, index) => [
      user.global_name,
      ...(index % 2 ? ['0', 'Faux'] : ['1', 'Juste']),
    ]);
    expect(new Set((await resultsOf(host, quiz)).slice(1))).toEqual(new Set(expected));
  }
});

test('an erasure takes a name off a quiz that ended for lack of access, and was drawn once it came back', async () => {
  const { world, hana, bob, quiz } = await startClass({}, { faulty: true });
  await hana.press(quiz, 'Lancer');
  await answer(bob, quiz);
  world.discord.expireTokens();
  sabotage(world.discord, CHANNEL_EDIT, MISSING_ACCESS);
  for (const ms of [STEP_MS, STEP_MS]) await world.pass(ms);
  world.discord.sabotage = undefined;
  for (const ms of [HOUR_MS, 0]) await world.pass(ms);
  expect(read(quiz)).toContain('🥇 Bob');
  await erase(bob);
  await world.pass(0);
  expect(read(quiz)).not.toContain('Bob');
});
