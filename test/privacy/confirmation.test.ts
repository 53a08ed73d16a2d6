// The confirmation of an erasure says what it takes, and what was never used returns to stock.

import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { DICTIONARY_LIMIT } from '../../src/dictionary/limits.ts';
import { REWARD_LIMIT } from '../../src/rewards/rules.ts';
import { hold } from '../support/faults.ts';
import type { Member } from '../support/member.ts';
import { withRoles } from '../support/scenes.ts';
import { dataOf, erase, publish, put } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const ask = (member: Member) => member.run('donnees supprimer');

/** The lines between the confirmation's first and last paragraphs. */
const lossesIn = ({ raw }: { raw: string }) => raw.split('\n\n').slice(1, -1).join('\n').split('\n').filter(Boolean);

async function published(author: Member, nom: string) {
  await author.run('dico ouvrir', { nom });
  await put(author, 'chat', 'cat');
  return publish(author);
}

async function stocksIn({ store }: World) {
  const rows = await store.db.selectFrom('rewards').select(['name', 'stock']).execute();
  return Object.fromEntries(rows.map(({ name, stock }) => [name, stock]));
}

test('it names vouchers, timed roles and published lists, in both languages, after a restart too', async () => {
  const { world, alice, bob, eve, roles, sell, buy } = await withRoles();
  await sell({ jours: 30, prix: 1 });
  await sell({ nom: 'Fidèle', prix: 1, role: roles.create('Fidèle') });
  await sell({ nom: '*Joker*', prix: 1, role: undefined });
  for (const name of ['Titre', 'Fidèle', '*Joker*', '*Joker*']) await buy(bob, name);
  const card = await published(bob, 'Unité_3');
  await published(bob, 'Brouillon');
  await bob.run('dico ouvrir', { nom: 'Intime' });
  await alice.press(card, 'Suivre');
  await eve.press(card, 'Suivre en privé');

  const question = await ask(bob);
  expect(question.private).toBe(true);
  expect(lossesIn(question)).toEqual([
    '**Tes abonnés perdent ces listes**',
    '- Unité\\_3 · 2 abonnés',
    '- Brouillon · 0 abonné',
    '**Tu perds ces bons**',
    '- \\*Joker\\* ×2',
    '**Tu perds ces rôles**',
    '- Titre',
  ]);
  expect(question.raw).not.toMatch(new RegExp(`Eve|${eve.id}`));
  expect((await ask(world.member('Bob', { id: bob.id, guild: null, locale: 'en-GB' }))).text).toMatch(
    /followers lose these lists\n.*Unité_3 · 2 followers[^]*these vouchers\n.*Joker[^]*these roles\n.*Titre/,
  );

  await world.restart();
  expect((await bob.press(question.message, 'Confirmer')).text).toContain('effacées');
});

test('it says nothing of what is refunded, over, withdrawn or kept', async () => {
  const { world, alice, bob, eve, roles, sell, buy } = await withRoles();
  await sell({ jours: 1 });
  await sell({ nom: 'Fidèle', role: roles.create('Fidèle') });
  await sell({ nom: 'Joker', role: undefined });
  for (const name of ['Titre', 'Fidèle', 'Joker']) await buy(bob, name);
  await alice.press((await alice.run('gestion bons')).message, 'Rembourser');
  const sheet = (await bob.press(await published(bob, 'Leçon'), 'Parcourir')).message;
  await bob.press((await bob.press(sheet, 'Retirer')).message, 'Confirmer');
  world.now += DAY_MS;
  const { raw } = await ask(bob);
  expect([raw, lossesIn({ raw })]).toEqual([(await ask(eve)).raw, []]);
});

test('it asks again if a voucher or a follower came since, and not if another dictionary was opened', async () => {
  const { bob, eve, sell, buy } = await withRoles();
  await sell({ nom: 'Joker', role: undefined });
  const card = await published(bob, 'Leçon');
  await published(bob, 'Suite');
  const { message } = await ask(bob);
  await buy(bob, 'Joker');
  expect((await bob.press(message, 'Confirmer')).text).toMatch(/Joker[^]*je n'ai rien fait/);
  await bob.run('dico ouvrir', { nom: 'Leçon' });
  await eve.press(card, 'Suivre en privé');
  expect((await bob.press(message, 'Confirmer')).text).toMatch(/Leçon · 1 abonné[^]*je n'ai rien fait/);
  const { rewards, erasedAt } = await dataOf(bob);
  expect([rewards.length, erasedAt]).toEqual([1, undefined]);

  await published(bob, 'Fin');
  expect((await bob.press(message, 'Confirmer')).text).toContain("je n'ai rien fait");
  await bob.run('dico ouvrir', { nom: 'Suite' });
  expect((await bob.press(message, 'Confirmer')).text).toContain('effacées');
});

test('it fits a message with the most and longest names, and notices a change that it does not show', async () => {
  const { bob, roles, sell, buy } = await withRoles();
  const nameOf = (index: number, length: number) => `n${index}`.padEnd(length, '*');
  for (let index = 0; index < REWARD_LIMIT; index++) {
    // A name with a server's emoji is never cut.
    const nom = `<:e:700000000000000009>${nameOf(index, 37)}`;
    await sell({ nom, prix: 0, ...(index < 10 ? { role: roles.create('Rôle'), jours: 9 } : { role: undefined }) });
    await buy(bob, nom);
  }
  await put(bob, 'chat', 'cat');
  await publish(bob);
  for (let index = 1; index < DICTIONARY_LIMIT; index++) await published(bob, nameOf(index, 40));

  const question = await ask(bob);
  const losses = lossesIn(question);
  expect(losses).toHaveLength(30);
  expect(losses.filter((line) => line.startsWith('- et'))).toEqual([
    '- et 17 autres',
    '- et 7 autres',
    '- et 2 autres',
  ]);
  await buy(bob, `<:e:700000000000000009>${nameOf(REWARD_LIMIT - 1, 37)}`);
  const again = await bob.press(question.message, 'Confirmer');
  expect([lossesIn(again), again.text]).toEqual([losses, expect.stringContaining("je n'ai rien fait")]);
});

// Stock

test('unused vouchers return to stock, in every server, and nothing else does', async () => {
  const guilds = ['700000000000000001', '700000000000000002'];
  const { world, alice, bob, roles, sell, buy } = await withRoles({ guilds });
  await sell({ prix: 1, stock: 5, jours: 9 });
  await sell({ nom: 'Fidèle', prix: 1, stock: 5, role: roles.create('Fidèle') });
  await sell({ nom: 'Joker', prix: 1, stock: 5, role: undefined });
  await sell({ nom: 'Libre', prix: 1, role: undefined });
  for (const name of ['Titre', 'Fidèle', 'Joker', 'Joker', 'Joker', 'Joker', 'Libre']) await buy(bob, name);
  for (const label of ['Utilisé', 'Rembourser']) await alice.press((await alice.run('gestion bons')).message, label);
  // This one was bought before it had a stock.
  await sell({ nom: 'Libre', stock: 5, role: undefined });
  await world
    .member('Zoé', { guild: guilds[1], manager: true })
    .run('gestion recompense', { nom: 'Bis', prix: 1, stock: 1 });
  await buy(world.member('Bob', { id: bob.id, guild: guilds[1] }), 'Bis');
  expect(await stocksIn(world)).toEqual({ Titre: 4, Fidèle: 4, Joker: 2, Libre: 5, Bis: 0 });

  await erase(bob);
  expect(await stocksIn(world)).toEqual({ Titre: 4, Fidèle: 4, Joker: 4, Libre: 5, Bis: 1 });
});

test.for([
  ['before it is asked for', /^GET \/guilds\/\d+\/roles/, 0],
  ['before it is asked for, if timed', /^GET \/guilds\/\d+\/roles/, 9],
  ['while Discord gives it', /^PUT \/guilds\//, 0],
  ['while Discord gives it, if timed', /^PUT \/guilds\//, 9],
] as const)('a role on its way is named, returns to stock and is not kept: %s', async ([, call, jours]) => {
  const { world, bob, sell, pass, isChampion } = await withRoles();
  await sell({ stock: 1, jours });
  const waiting = hold(world.discord, call);
  await bob.run('shop', { objet: 'Titre' });
  const sending = pass();
  await waiting.reached();
  const question = await ask(bob);
  expect(lossesIn(question)).toEqual(['**Tu perds ces rôles**', '- Titre · en route']);
  await bob.press(question.message, 'Confirmer');
  waiting.release();
  await sending;
  await pass();
  expect([await stocksIn(world), isChampion(bob)]).toEqual([{ Titre: 1 }, false]);
});

test('a role for good that Discord gives only after its buyer was erased is taken back all the same', async () => {
  const { world, bob, sell, pass, isChampion } = await withRoles();
  await sell({ jours: 0 });
  const waiting = hold(world.discord, /^PUT \/guilds\//);
  await bob.run('shop', { objet: 'Titre' });
  const sending = pass();
  await waiting.reached();
  await erase(bob);
  // As if another process had already sent the erasure's own removal, which found no role to remove.
  await world.store.write([], (tx) => tx.deleteFrom('outbox').execute());
  waiting.release();
  await sending;
  await pass();
  expect(isChampion(bob)).toBe(false);
});

test('a voucher whose reward is no longer on sale is named, and simply goes', async () => {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  await alice.run('gestion recompense', { nom: 'Joker', prix: 1, stock: 1 });
  await bob.run('shop', { objet: 'Joker' });
  await alice.run('gestion retirer', { objet: 'Joker' });
  expect(lossesIn(await ask(bob))).toEqual(['**Tu perds ces bons**', '- Joker']);
  expect([(await erase(bob)).text, await stocksIn(world)]).toEqual([expect.stringContaining('effacées'), {}]);
});
