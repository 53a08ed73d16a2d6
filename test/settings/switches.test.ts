// Features that a server switches off or keeps to one channel, and the hints that must then leave them out.

import { describe, expect, test } from 'vitest';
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
  expect((await bob.select(message, 'Joker')).text).toMatch(/Sac : 🔦 Torche[^]*Bon acheté/);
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
  expect(await wholeHelp(alice)).toMatch(/\bmise\b[^]*cagnotte/);
  await alice.run('gestion reglages', { mises: false });
  expect(await wholeHelp(alice)).not.toMatch(/\bmise\b|cagnotte/);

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
    /départ : 3 pièces d'or[^]*permises : non\nDons permis : non[^]*gestionnaires/,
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
  expect(await hints()).toEqual(['/bataille', '/quiz', '/tournoi', '/bataille', '/quotidien', '/quotidien']);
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

test('a change of setting is confirmed, and advice that is already followed is not given', async () => {
  const { alice } = (await startWorld()).trio;
  expect((await alice.run('gestion reglages')).text).toMatch(/^[^✅]*second compte/);
  const { text } = await alice.run('gestion reglages', { mises: false, dons: false });
  expect([text.includes('✅'), text.includes('second compte')]).toEqual([true, false]);
});

test('a member who may not publish is not sent to /dico publier by /dico suivi', async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('gestion reglages', { publication: 'gestionnaires' });
  expect((await bob.run('dico suivi')).text.match(/\/dico \w+/g)).toEqual(['/dico progres']);
});

describe.each(['fr', 'en-GB'])('/aide tells a reader in %s', (locale) => {
  const STUDY_GOLD = /bonnes réponses|right answers/;
  const MANAGING = /\/(gestion|manage)\b/;
  const PUBLISHING = /\/dico (publier|suivi)|\/\w+ (publish|followers)/;
  const IN_SERVERS = /\/(quiz|tournoi|tournament|donner|give|classement|ranking)\b/;
  const CHARACTER = /\/(sac|bag|shop|bataille|war|aventure|adventure|quotidien|daily)\b/;
  const all = [STUDY_GOLD, MANAGING, PUBLISHING, IN_SERVERS, CHARACTER];
  const told = async (member: Member) => {
    const pages = `${await wholeHelp(member)}${(await member.run('listes')).text}`;
    return all.filter((subject) => subject.test(pages));
  };

  test('only what their rights and the settings allow', async () => {
    const world = await startWorld();
    const [teacher, pupil] = [world.member('Prof', { locale, manager: true }), world.member('Léa', { locale })];
    expect([await told(teacher), await told(pupil)]).toEqual([all, [STUDY_GOLD, PUBLISHING, IN_SERVERS, CHARACTER]]);
    await teacher.run('gestion reglages', { publication: 'gestionnaires', etude: 0 });
    expect([await told(teacher), await told(pupil)]).toEqual([all.slice(1), [IN_SERVERS, CHARACTER]]);
  });

  test('only what works in direct messages, or in a server that does not have the bot', async () => {
    const world = await startWorld();
    expect(await told(world.member('Léa', { locale, guild: null }))).toEqual([CHARACTER]);
    expect(await told(world.member('Léa', { locale, manager: true, userInstallOnly: true }))).toEqual([]);
  });

  test('where games and quizzes are held', async () => {
    const teacher = (await startWorld()).member('Prof', { locale, manager: true });
    const salon = { id: '500000000000000001', name: 'jeux', type: 0 };
    await teacher.run('gestion reglages', { salon });
    expect((await wholeHelp(teacher)).split(`<#${salon.id}>`)).toHaveLength(3);
  });
});
