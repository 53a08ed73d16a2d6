// Rewards that a manager hands over: their sale and stock, and the vouchers that are used or refunded.

import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { REWARD_LIMIT, VOUCHER_LIMIT } from '../../src/rewards/rules.ts';
import { buttons, idOf, read } from '../support/member.ts';
import { choiceOf, dataOf, erase, purseOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function withJoker(terms = {}) {
  const world = await startWorld();
  const trio = world.trio;
  await trio.alice.run('gestion recompense', { nom: '🃏 Joker', prix: 2, ...terms });
  return { world, ...trio };
}

test('a reward is bought like an item, weighs nothing, and cannot be sold or given', async () => {
  const { alice, bob } = await withJoker();
  for (let slot = 0; slot < 5; slot++) await bob.run('shop', { objet: 'Torche' });
  const { message } = await bob.run('shop');
  const pressed = choiceOf(bob, message, 'Joker');
  expect((await pressed()).text).toMatch(/Bourse : 13 po.*\n.*2 \/ 10 kg\n.*Bon acheté/);
  expect((await pressed()).text).toContain("Je n'ai rien acheté");

  const [choice] = (await bob.complete('shop', 'objet', 'jok')).choices;
  for (const objet of ['joker', 'jok', choice!.name, choice!.value])
    expect((await bob.run('shop', { objet })).text).toContain('Bon acheté');
  const bag = await bob.run('sac');
  expect(bag.text).toContain('🃏 Joker · bon ×5\nPour utiliser un bon, demande');
  expect(buttons(bag.message).filter(({ label }) => label === 'Jeter')).toHaveLength(5);
  expect((await bob.press(bag.message, 'Jeter')).text).toContain('Joker · bon ×5');
  expect((await bob.run('donner', { membre: alice, objet: 'Joker' })).text).toContain("n'est pas dans ton sac");
  expect((await alice.run('shop', { objet: '1' })).text).toMatch(/ajouté au sac :\n🗡️ Épée/);
});

test('a reward outlives the catalogue, changes only as asked, and stays with its buyer once removed', async () => {
  const { alice, bob } = await withJoker({ stock: 3 });
  const old = (await bob.run('shop')).message;
  await alice.run('gestion objet', { nom: 'Gomme', prix: 1, poids: '1' });
  await alice.run('gestion reinitialiser');
  expect((await alice.run('gestion recompense', { nom: 'joker', prix: 30 })).text).toContain(
    "🃏 Joker\n30 pièces d'or · un bon · 3 en stock",
  );
  expect((await bob.select(old, 'Joker')).text).toContain('Il a changé');
  expect((await bob.run('shop', { objet: 'Joker' })).text).toContain('il te manque 10 po');
  expect((await alice.run('gestion recompense', { nom: 'Joker', prix: 1, stock: -1 })).text).not.toContain('stock');

  await bob.run('shop', { objet: 'Joker' });
  expect((await alice.run('gestion retirer', { objet: 'Joker' })).text).toContain('Récompense retirée');
  expect((await bob.run('shop')).text).not.toContain('Joker');
  expect((await bob.run('sac')).text).toContain('Joker');
  await alice.press((await alice.run('gestion bons')).message, 'Rembourser');
  expect(await purseOf(bob)).toBe(20);
  expect((await alice.run('gestion bons')).text).toContain('Pour en vendre');
});

test('a faulty reward is refused with its cause', async () => {
  const { alice, bob } = await withJoker();
  const refusalOf = async (terms: object) =>
    (await alice.run('gestion recompense', { nom: 'Neuf', prix: 1, ...terms }, { unchecked: true })).text;
  expect(await refusalOf({ prix: undefined })).toContain('il faut un prix');
  expect(await refusalOf({ nom: '\u200b' })).toContain('il manque le nom');
  expect(await refusalOf({ nom: 'epee' })).toContain('porte déjà ce nom');
  for (const nom of ['🎲 Joker', 'joker 🇬🇧']) expect(await refusalOf({ nom })).toContain('avec un autre emoji');
  expect(await refusalOf({ nom: '🃏\ufe0fJOKER', prix: undefined })).toContain("🃏 Joker\n2 pièces d'or");
  expect(await refusalOf({ jours: 3 })).toContain('Seul un rôle a une durée');
  expect(await refusalOf({ stock: -2 })).toContain('le stock va');
  expect((await alice.run('gestion objet', { nom: 'Joker', prix: 1, poids: '1' })).text).toContain(
    'Une récompense porte',
  );
  expect((await bob.run('gestion recompense', { nom: 'Neuf', prix: 0 })).text).toContain('Gérer le serveur');

  for (let count = 1; count < REWARD_LIMIT; count++) await refusalOf({ nom: `Bon ${count}`, prix: 0 });
  expect(await refusalOf({})).toContain(`déjà ${REWARD_LIMIT} récompenses`);
  for (let count = 1; count <= VOUCHER_LIMIT; count++) await bob.run('shop', { objet: 'Bon 1' });
  expect((await bob.run('shop', { objet: 'Bon 1' })).text).toContain('Trop de bons');
});

test('the last one in stock goes to exactly one buyer', async () => {
  const { world } = await withJoker({ stock: 1 });
  const crowd = Array.from({ length: 8 }, (_, index) => world.member(`Élève ${index}`));
  const answers = await Promise.all(crowd.map((member) => member.run('shop', { objet: 'Joker' })));
  expect(answers.filter(({ text }) => text.includes('Bon acheté'))).toHaveLength(1);
  expect(answers.filter(({ text }) => text.includes('Stock épuisé'))).toHaveLength(7);
});

test('vouchers are listed oldest first, and settling some makes the next page skip none', async () => {
  const { world, alice } = await withJoker();
  expect((await alice.run('gestion bons')).text).toMatch(/Aucun bon en attente.$/);
  for (const name of 'ABCDEFGH') await world.member(`Élève ${name}`).run('shop', { objet: 'Joker' });
  const pupilsIn = (text: string) => text.match(/(?<=Élève )\w/g)?.join('');
  const { message, text } = await alice.run('gestion bons');
  expect(pupilsIn(text)).toBe('ABCDE');
  expect(pupilsIn((await alice.press(message, 'Utilisé')).text)).toBe('BCDEF');
  expect(pupilsIn((await alice.press(message, 'Suivants')).text)).toBe('GH');
  expect(pupilsIn((await alice.press(message, 'Rembourser')).text)).toBe('H');
  expect(pupilsIn((await alice.press(message, 'Actualiser')).text)).toBe('BCDEF');
});

test('a voucher is used or refunded once, at the price paid, and only by a manager of its server', async () => {
  const { world, alice, bob } = await withJoker({ stock: 1 });
  await bob.run('shop', { objet: 'Joker' });
  await alice.run('gestion recompense', { nom: 'Joker', prix: 9 });
  const [one, other] = [(await alice.run('gestion bons')).message, (await alice.run('gestion bons')).message];
  const [use, refund] = [idOf(one, 'Utilisé'), idOf(one, 'Rembourser')];
  expect((await bob.click(one, refund)).text).toContain('Gérer le serveur');
  await world.member('Zoé', { manager: true, guild: world.discord.guilds[1] }).click(structuredClone(one), refund);
  expect(await purseOf(bob)).toBe(18);

  await Promise.all([alice.click(one, refund), alice.click(other, refund)]);
  expect([one, other].filter((each) => read(each).includes("Bon remboursé, pour 2 pièces d'or"))).toHaveLength(1);
  expect((await alice.click(one, use)).text).toContain('déjà été utilisé ou remboursé');
  expect((await bob.run('sac')).text).toMatch(/Joker · remboursement de 2 pièces d'or[^]*Bourse : 20 po/);
  expect((await bob.run('sac', { public: true })).text).not.toContain('Joker');
  expect((await alice.run('gestion journal', { membre: bob })).text).toContain('+2 po · achat remboursé · 🃏 Joker');

  expect((await bob.run('shop', { objet: 'Joker' })).text).toMatch(/épuisé[^]*Bon acheté/);
  await alice.press((await alice.run('gestion bons')).message, 'Utilisé');
  world.now += 7 * DAY_MS;
  await world.housekeep();
  expect((await bob.run('sac')).text).not.toContain('Joker');
  expect(await purseOf(bob)).toBe(11);
});

test('a used or refunded voucher leaves a line in the journal, which names its manager until they erase it', async () => {
  const { world, alice, bob } = await withJoker();
  for (const label of ['Utilisé', 'Rembourser']) {
    await bob.run('shop', { objet: 'Joker' });
    const { message } = await alice.run('gestion bons');
    const pressed = idOf(message, label);
    await Promise.all([alice.click(message, pressed), alice.click(message, pressed)]);
  }
  const sam = world.member('Sam', { manager: true, locale: 'en-GB' });
  const journal = async (manager = alice) =>
    (await manager.run('gestion journal', { membre: bob })).text.match(/(?<=:d> ).*Joker.*/g);
  expect(await journal()).toEqual([
    `+2 po · achat remboursé · 🃏 Joker · Alice <@${alice.id}>`,
    '-2 po · achat · 🃏 Joker',
    `0 po · bon utilisé · 🃏 Joker · Alice <@${alice.id}>`,
    '-2 po · achat · 🃏 Joker',
  ]);
  const settled = ['voucherUsed', 'returned'].map((reason) =>
    expect.objectContaining({ reason, memberId: bob.id, otherMemberId: alice.id }),
  );
  expect((await dataOf(alice)).ledger).toEqual(settled);
  expect((await dataOf(bob)).ledger).toEqual(expect.arrayContaining(settled));

  await erase(alice);
  expect(await journal(sam)).toEqual(
    expect.arrayContaining(['+2 gold · purchase refunded · 🃏 Joker', '0 gold · voucher used · 🃏 Joker']),
  );
});
