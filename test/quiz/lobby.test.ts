// Which list a quiz is held on: what a name means, whose list the lobby says it is, and who may play an unpublished one.

import { expect, test } from 'vitest';
import { offers, read, type Member } from '../support/member.ts';
import { ANIMALS, fill, openLobby } from '../support/quiz.ts';
import { startClass } from '../support/scenes.ts';
import { erase, publish } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const STARTER = 'Verbes irréguliers anglais';
const keepToManagers = (manager: Member) => manager.run('gestion reglages', { publication: 'gestionnaires' });
const MANAGERS_ONLY = {
  private: true,
  text: expect.stringMatching(/seuls les gestionnaires publient.*choisis une liste du serveur/),
};

/** Gives what the lobby said, and frees the channel. */
async function lobbyOn(host: Member, dico: string) {
  const { text, message } = await host.run('quiz', { dico });
  await host.press(message, 'Annuler');
  return text;
}

test("a name means the host's own list first, and two other members' lists are offered in private", async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await fill(alice, ANIMALS, 'Unité 3');
  await publish(alice);
  await fill(bob, { un: 'one', deux: 'two', trois: 'three', quatre: 'four' }, 'Unité 3');
  expect(await lobbyOn(bob, 'Unité 3')).toMatch(/Unité 3\n4 questions.*\nListe créée par Bob\./);
  expect(await lobbyOn(eve, 'Unité 3')).toMatch(/5 questions.*\nListe créée par Alice\.\nProposé par Eve/);

  await publish(bob);
  const asked = await eve.run('quiz', { dico: 'Unité 3' });
  expect([asked.private, asked.text.match(/Unité 3 · \w+/g)?.toSorted()]).toEqual([
    true,
    ['Unité 3 · Alice', 'Unité 3 · Bob'],
  ]);
  expect(await lobbyOn(eve, 'Unité 3 · Bob')).toContain('Liste créée par Bob.');
});

test('a lobby says that a list is ready-made, and forgets an author who is erased', async () => {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  expect(await lobbyOn(bob, STARTER)).toContain('\nListe toute prête.\n');
  await fill(alice);
  await publish(alice);
  const quiz = await openLobby(world.member('Hana', { locale: 'en-GB' }));
  expect(read(quiz)).toContain('List made by Alice.');
  await erase(alice);
  await world.pass(1000);
  const stored = await world.store.db.selectFrom('quizzes').selectAll().execute();
  expect(read(quiz) + JSON.stringify(stored)).not.toContain('Alice');
});

test('where only managers publish, others are offered, and may play, only what is published in that server', async () => {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  await fill(bob, ANIMALS, 'Mots publics');
  await publish(bob);
  await fill(bob, ANIMALS, 'Mots voisins');
  await publish(world.member('Bob', { id: bob.id, guild: world.discord.guilds[1] }));
  await fill(bob, ANIMALS, 'Mots secrets');
  await fill(alice, ANIMALS, 'Mots du contrôle');
  const suggested = async (member: Member) => (await member.complete('quiz', 'dico', 'mots')).choices;
  const secret = (await suggested(bob)).find(({ name }) => name === 'Mots secrets')!.value;

  await keepToManagers(alice);
  expect(await suggested(bob)).toMatchObject([{ name: 'Mots publics · Bob' }]);
  for (const dico of ['Mots secrets', secret, 'Mots voisins'])
    expect(await bob.run('quiz', { dico })).toMatchObject(MANAGERS_ONLY);
  expect(await suggested(alice)).toHaveLength(2);
  for (const [host, dico] of [
    [bob, 'Mots publics'],
    [bob, STARTER],
    [alice, 'Mots du contrôle'],
  ] as const) {
    const quiz = await openLobby(host, { dico });
    await host.press(quiz, 'Lancer');
    expect(read(quiz)).toContain('Question 1');
    await host.press(quiz, 'Arrêter');
  }
});

test('a quiz under way when publishing is kept to managers goes on, but is not replayed', async () => {
  const { hana, alice, quiz } = await startClass();
  await hana.press(quiz, 'Lancer');
  await keepToManagers(alice);
  await hana.press(quiz, 'Passer');
  expect(read(quiz)).toContain('Question passée');
  await hana.press(quiz, 'Arrêter');
  expect(await hana.press(quiz, 'Rejouer')).toMatchObject(MANAGERS_ONLY);
});

test.for(['the setting changes', 'the list is withdrawn', 'its host stops managing'])(
  'a lobby does not start if meanwhile %s',
  async (change) => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    await fill(bob);
    const card = change === 'the list is withdrawn' && (await publish(bob));
    if (change !== 'the setting changes') await keepToManagers(alice);
    const quiz = await openLobby(world.member('Bob', { id: bob.id, manager: change === 'its host stops managing' }));
    if (change === 'the setting changes') await keepToManagers(alice);
    if (card) {
      const sheet = (await alice.press(card, 'Parcourir')).message;
      await alice.press((await alice.press(sheet, 'Retirer')).message, 'Confirmer');
    }

    const refused = await bob.press(quiz, 'Lancer');
    expect(refused).toMatchObject(MANAGERS_ONLY);
    expect([refused.text, offers(quiz, 'Annuler')]).toEqual([expect.stringContaining('Annuler'), true]);
    await alice.run('gestion reglages', { publication: 'tous' });
    await bob.press(quiz, 'Lancer');
    expect(read(quiz)).toContain('Question 1');
  },
);
