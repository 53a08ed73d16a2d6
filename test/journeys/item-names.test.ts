import { describe, expect, test } from 'vitest';
import { erase } from '../support/erasure.ts';
import { buttons } from '../support/member.ts';
import { buy, purseOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function start() {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  const add = (nom: string) => alice.run('gestion objet', { nom, prix: 1, poids: '0,1' });
  const send = (bytes: Buffer) =>
    alice.run('gestion catalogue', { fichier: world.discord.upload('boutique.csv', bytes) });
  return { world, alice, bob, add, send, sam: world.member('Sam', { locale: 'en-US', manager: true }) };
}

describe('/shop objet', () => {
  test.each(['potion', 'VIE potion', 'health', '🧪'])('%s buys the one item that it fits', async (objet) => {
    const { bob } = await start();
    expect((await buy(bob, objet)).text).toContain('au sac :\n🧪 Potion de vie');
  });

  test('offers the candidates when several fit, from every page, and keeps them on show', async () => {
    const { bob } = await start();
    const { message, text } = await buy(bob, 'che');
    expect(text.match(/^\d+\. .*/gm)).toEqual(['7. 🔦 Torche', '10. 🪓 Hache de guerre']);
    expect(await purseOf(bob)).toBe(20);
    expect((await bob.press(message, 'Acheter', 'Torche')).text).toMatch(/Torche[^]*Hache[^]*Item ajouté/);
    expect((await bob.press(message, 'Toute la boutique')).text).toContain('1. 🗡️ Épée');
    const many = await buy(bob, 'o');
    expect(buttons(many.message).filter(({ label }) => label.startsWith('Acheter')).length).toBeLessThanOrEqual(9);
    expect((await buy(bob, '\u200b')).text).toContain('Item invalide');
  });
});

test('an exact name comes before a position, and before a longer name', async () => {
  const { alice, bob, add } = await start();
  await add('3');
  await add('Arc');
  expect((await bob.complete('shop', 'objet', '3')).choices[0]!.name).toMatch(/^3 · /);
  expect((await bob.complete('shop', 'objet', 'arc')).choices[0]!.name).toMatch(/^Arc · /);
  expect((await buy(bob, '3', 'arc', '7')).text).toContain('dos : 3, Arc, 🔦 Torche');
  expect((await bob.run('donner', { membre: alice, objet: '3' })).text).toContain('donne 3 à');
  expect((await bob.complete('donner', 'objet', '3')).choices[0]!.name).toContain('Torche');
  await alice.run('gestion retirer', { objet: '3' });
  expect((await buy(bob, '3')).text).toContain('au sac :\n🥖 Ration');
});

test('items that differ by a barred letter stay two, and each is found', async () => {
  const { alice, bob, send } = await start();
  expect((await send(Buffer.from('Øl;1;0;\nOl;2;0;\nŁuk;3;0;'))).text).toContain('3 items');
  expect((await buy(bob, 'ol', 'øl', 'luk')).text).toContain('dos : Ol, Øl, Łuk');
  expect((await alice.run('gestion objet', { nom: 'OL', prix: 5 })).text).toContain('Ol\n5 po');
});

describe('changing one field changes no other', () => {
  test('the name is respelt only when nothing else is asked', async () => {
    const { alice, add } = await start();
    await add('Flûte à bec');
    expect((await alice.run('gestion objet', { nom: 'flute a bec', prix: 3 })).text).toContain(
      'Flûte à bec\n3 po · 0,1 kg',
    );
    expect((await alice.run('gestion objet', { nom: '🪈 Flûte à Bec' })).text).toContain(
      '🪈 Flûte à Bec\n3 po · 0,1 kg',
    );
  });

  test('a built-in item stays translated, in the shop, a bag and a file', async () => {
    const { alice, bob, sam, send } = await start();
    await sam.run('gestion objet', { nom: 'sword', prix: 2 });
    await alice.run('gestion objet', { nom: 'torche', effet: 'Brille' });
    const shops = async () => [(await bob.run('shop')).text, (await sam.run('shop')).text];
    const before = await shops();
    expect(before[0]).toMatch(/Épée\n2 po · 6,5 kg · Attaque \+3/);
    expect(before[1]).toMatch(/Sword\n2 gp · 6.5 kg · Attack \+3[^]*Torch\n1 gp · 0.4 kg · Brille/);
    await send((await sam.run('gestion catalogue')).files[0]!.bytes);
    expect(await shops()).toEqual(before);
    await buy(sam, 'épée');
    expect((await sam.run('sac')).text).toContain('Sword\n6.5 kg · Attack +3');
  });

  test.each(['alice', 'sam'] as const)("%s's export of the default catalogue comes back as it was", async (who) => {
    const members = await start();
    const { bob, sam, send } = members;
    const before = [await bob.run('shop'), await sam.run('shop')];
    await send((await members[who].run('gestion catalogue')).files[0]!.bytes);
    expect([(await bob.run('shop')).text, (await sam.run('shop')).text]).toEqual(before.map(({ text }) => text));
    expect((await bob.press(before[0]!.message, 'Acheter', 'Épée')).text).toContain('Item ajouté');
  });

  test('a file with both names of a built-in item keeps two items in both languages', async () => {
    const { sam, send } = await start();
    await send(Buffer.from('🗡️ Épée;1;1;\nSword;2;1;'));
    expect((await sam.run('shop')).text).toMatch(/1\. 🗡️ Épée[^]*2\. Sword/);
  });
});

test('no refusal makes a character, so an erased member stays out of the ranking', async () => {
  const { world, alice, bob } = await start();
  const [bag, shop] = [(await bob.run('sac')).message, (await bob.run('shop')).message];
  await erase(bob);
  const refusals = [
    await alice.run('gestion or', { membre: bob, montant: -5 }),
    await alice.run('donner', { membre: bob, or: 500 }),
    await bob.run('donner', { membre: alice, or: 1 }),
    await bob.run('quotidien'),
    await buy(bob, 'Torche'),
    await bob.press(shop, 'Acheter', 'Torche'),
    await bob.press(bag, "S'entraîner"),
  ];
  for (const { text } of refusals) expect(text).toMatch(/n'a que|Pas assez|reprend demain/);
  for (const table of ['characters', 'ledger'] as const)
    expect(await world.store.db.selectFrom(table).selectAll().execute()).toEqual([]);
});
