// Features that a server switches off or keeps to one channel, and the hints that must then leave them out.

import { expect, test } from 'vitest';
import type { Channel } from '../../playground/discord/index.ts';
import { tap } from '../support/finger.ts';
import { buttons, offers, type Member } from '../support/member.ts';
import { fill, openLobby } from '../support/quiz.ts';
import { playToTheEnd, purseOf, startGame } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function wholeHelp(member: Member) {
  const { message, text } = await member.run('aide');
  let pages = text;
  for (const { label } of buttons(message)) pages += (await member.press(message, label)).text;
  return pages;
}

test('a shop that is off sells nothing, by any way, and loses nothing', async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('gestion recompense', { nom: 'Joker', prix: 1 });
  await bob.run('shop', { objet: 'Torche' });
  const { message } = await bob.run('shop');
  await alice.run('gestion reglages', { boutique: false });
  const answers = [
    await bob.run('shop'),
    await bob.run('shop', { objet: 'Torche' }),
    await bob.run('shop', { objet: 'Joker' }),
    await bob.select(message, 'Épée'),
    await bob.select(message, 'Joker'),
    await bob.press(message, '▶'),
  ];
  for (const answer of answers)
    expect(answer).toMatchObject({ private: true, text: expect.stringContaining('La boutique est désactivée') });
  expect((await bob.complete('shop', 'objet', '')).choices).toEqual([]);
  expect(await purseOf(bob)).toBe(19);
  expect((await alice.run('gestion recompense', { nom: 'Autre', prix: 1 })).text).toContain('boutique est désactivée');

  await alice.run('gestion reglages', { boutique: true });
  expect((await bob.select(message, 'Joker')).text).toMatch(/Sac à dos : 🔦 Torche[^]*Bon acheté/);
});

test('with games off, the one under way finishes and no other opens', async () => {
  const { alice, bob } = (await startWorld()).trio;
  const game = await startGame(alice, bob);
  await alice.run('gestion reglages', { jeux: false });
  await playToTheEnd(game, alice, bob);
  for (const answer of [await bob.run('bataille'), await bob.press(game, 'Revanche')])
    expect(answer).toMatchObject({ private: true, text: expect.stringContaining('Les jeux sont désactivés') });
  expect((await purseOf(alice)) + (await purseOf(bob))).toBeGreaterThan(40);
});

test('games open in the chosen channel and its threads, and nowhere else', async () => {
  const world = await startWorld();
  const salon = { id: '500000000000000001', name: 'jeux', type: 0 };
  const thread = { id: '500000000000000002', name: 'fil', type: 12, parent_id: salon.id };
  await world.trio.alice.run('gestion reglages', { salon });
  const openIn = (channel?: Channel) => world.member('Zoé', { channel }).run('bataille');
  for (const channel of [salon, thread]) expect((await openIn(channel)).private).toBe(false);
  for (const channel of [undefined, { ...thread, parent_id: '500000000000000003' }])
    expect(await openIn(channel)).toMatchObject({
      private: true,
      text: expect.stringContaining(`dans <#${salon.id}>`),
    });
});

test('/aide leaves out what is off in this server, in both languages', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  await alice.run('gestion reglages', { mises: false });
  const war = await alice.press((await alice.run('aide')).message, 'Bataille');
  expect(war.text).toMatch(/52 ou 32 cartes.\n\nTournoi.*en premier passe.$/);

  await alice.run('gestion reglages', { jeux: false, boutique: false, quiz: false, quotidien: 0, dons: false });
  for (const [locale, switchable, bag] of [
    ['fr', /\/(shop|bataille|aventure|tournoi|quiz|quotidien|donner)\b/, '/sac'],
    ['en-GB', /\/(shop|war|adventure|tournament|quiz|daily|give)\b/, '/bag'],
  ] as const) {
    const member = world.member('Bob', { locale });
    const pages = await wholeHelp(member);
    expect(pages).not.toMatch(switchable);
    expect(pages).toContain(bag);
    expect((await member.run('aide')).raw).not.toMatch(/\*\*\n\n|\0/);
    expect(await wholeHelp(world.member('Bob', { guild: null, locale }))).toMatch(switchable);
  }
});

test('a buyer who is short of gold is told only the ways to earn that the server allows', async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('gestion recompense', { nom: 'Joker', prix: 30 });
  for (const [settings, hint] of [
    [{}, 'Essaie /quotidien ou /aventure.'],
    [{ jeux: false }, 'Essaie /quotidien ou /listes.'],
    [{ quotidien: 0 }, 'Essaie /listes.'],
    [{ etude: 0 }, 'Demande à un gestionnaire.'],
  ] as const) {
    await alice.run('gestion reglages', settings);
    expect((await bob.run('shop', { objet: 'Joker' })).text).toContain(`il te manque 10 po.\n${hint}`);
  }
});

test('the channel is shown with every other setting, and a button clears it', async () => {
  const { alice } = (await startWorld()).trio;
  await alice.run('gestion reglages', { salon: { id: '500000000000000001', name: 'jeux', type: 0 }, quiz: false });
  const { message, text } = await alice.run('gestion reglages');
  expect(text).toContain('Quiz permis : non\nSalon des jeux et des quiz : <#500000000000000001>');
  expect((await alice.run('shop', { objet: 'Torche' })).text).toContain('ajouté au sac');
  await alice.press(message, 'Tous les salons');
  expect((await alice.run('gestion reglages')).text).toContain('Quiz permis : non\nSalon des jeux et des quiz : tous');
  expect(offers(message, 'Tous les salons')).toBe(false);
});

test('a preset shows what it would change, and changes only what it showed', async () => {
  const { alice, bob } = (await startWorld()).trio;
  const { message, text: defaults } = await alice.run('gestion reglages');
  expect((await alice.press(message, 'Communauté')).text).toContain('rien à changer');
  await alice.run('gestion reglages', { bourse: 3, dons: false });
  expect(await tap(alice, message, 'Classe')).not.toContainEqual(expect.objectContaining({ label: 'Confirmer' }));
  const asked = await alice.press(message, 'Classe');
  expect(asked.text).toMatch(/changerait :\nMises permises : non\nQui publie des listes : les gestionnaires$/);
  expect((await alice.run('gestion reglages', { dons: true })).text).toContain('Mises permises : oui');
  expect((await bob.press(asked.message, 'Confirmer')).text).toContain('Gérer le serveur');
  expect((await alice.press(asked.message, 'Confirmer')).text).toMatch(/Dons permis : non[^]*ont changé/);
  expect((await alice.press(asked.message, 'Confirmer')).text).toContain('« Classe » appliqué');
  expect((await alice.run('gestion reglages')).text).toMatch(
    /départ : 3 po[^]*permises : non\nDons permis : non[^]*gestionnaires/,
  );

  await alice.press((await alice.press(message, 'Communauté')).message, 'Confirmer');
  expect((await alice.run('gestion reglages')).text).toBe(defaults);
});

test('no refusal or empty ranking suggests a command that is off', async () => {
  const { alice, bob, eve } = (await startWorld()).trio;
  const game = await startGame(alice, bob);
  await fill(alice);
  const quiz = await openLobby(alice);
  const lobby = structuredClone(quiz);
  const { message: bracket } = await alice.run('tournoi');
  const entries = structuredClone(bracket);
  for (const message of [quiz, bracket]) await alice.press(message, 'Annuler');
  await alice.run('gestion or', { membre: bob, montant: -20 });
  const hints = async () =>
    [
      await eve.press(game, 'Jouer'),
      await eve.press(lobby, 'Participer'),
      await eve.press(entries, 'Participer'),
      await eve.run('classement', { par: 'cote' }),
      await bob.run('donner', { membre: eve, or: 1 }),
      await bob.press((await bob.run('sac')).message, "S'entraîner"),
    ].map(({ text }) => text.match(/\/\w+/g)?.join(' ') ?? text.split('\n').at(-1));
  const both = '/quotidien /bataille';
  expect(await hints()).toEqual(['/bataille', '/quiz', '/tournoi', '/bataille', both, both]);
  await alice.run('gestion reglages', { jeux: false, quiz: false });
  expect(await hints()).toEqual([
    'Tu ne joues pas à cette table.',
    'Ce quiz est fini.',
    'Ce tournoi est annulé, et toute entrée payée est rendue.',
    "Tu n'y figures pas encore.",
    '/quotidien',
    '/quotidien',
  ]);
});
