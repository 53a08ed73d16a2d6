// /shop and /sac: buying, carrying, using and selling items, and finding an item by its name.

import { describe, expect, test } from 'vitest';
import { accentOf, buttons, idOf, menuOf, offers, read } from '../support/member.ts';
import { buy, choiceOf, erase, purseOf, RED } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

describe('/shop', () => {
  test('greets the character, lists the nine items, and stays until « Quitter »', async () => {
    const { alice } = (await startWorld()).trio;
    const { message, text, private: isPrivate } = await alice.run('shop');
    expect(isPrivate).toBe(true);
    for (const line of [
      'Bonjour Alice !',
      '1. 🗡️ Épée · 5 po · 6,5 kg\nAttaque +3 · tes coups : 4–14 → 7–17',
      '2. 🧪 Potion de vie · 4 po · 0,5 kg\nPoints de vie +5 · ton soin : 0 → 5',
      '3. 🥖 Ration · 2 po · 4,2 kg\nPoints de vie +4',
      '4. 🛡️ Bouclier en bois · 6 po · 7,0 kg\nDégâts -2 · coups subis : 4–14 → 2–12',
      '5. 🎯 Arc court · 7 po · 2,0 kg\nInitiative · tu gagnerais les égalités',
      '6. 🏹 Carquois · 3 po · 1,0 kg\nsans effet',
      '7. 🔦 Torche · 1 po · 0,4 kg\nAnnule pénalité de pénombre · fini le -2 aux cartes',
      '8. 🧥 Cape magique · 3 po · 1,2 kg\nEsquive 25% · coups évités : 0 → 25 %',
      '9. 💍 Anneau cabossé · 2 po · 0,1 kg\nMana x 2 · ton mana : 2 → 4',
      "Bourse : 20 po (pièces d'or)",
      'Poids du sac : 0 / 10 kg',
      'Sac : Aucun item',
    ]) {
      expect(text).toContain(line);
    }
    expect((await alice.select(message, 'Épée')).text).toMatch(
      /Sac : 🗡️ Épée[^]*15 po.*\n.*6,5 \/ 10 kg\n.*Item ajouté au sac/,
    );
    expect(read(message)).toContain('Attaque +3 · tu as aussi bien');
    expect((await alice.press(message, '▶')).text).toMatch(
      /10\. .*Hache.*\n.*7–17 → 9–19[^]*12\. .*Marteau.*\n.*il faut 17 de force\n.*Dague.*\n.*moins bien, mais plus léger/,
    );
    await alice.press(message, 'Quitter');
    expect(buttons(message)).toEqual([]);
  });

  test.each(['5', 'ARC COURT', ' arc  court ', '🎯 Arc court', 'short bow', "🎯 Arc court · 7 pièces d'or · 2,0 kg"])(
    'objet:%j buys the bow',
    async (objet) => {
      const { alice } = (await startWorld()).trio;
      expect((await buy(alice, objet)).text).toContain('Item ajouté au sac :\n🎯 Arc court');
    },
  );

  test('a suggestion buys the item that it names', async () => {
    const { alice } = (await startWorld()).trio;
    const { choices } = await alice.complete('shop', 'objet', 'epe');
    expect(choices).toHaveLength(1);
    expect((await buy(alice, String(choices[0]!.value))).text).toContain('Item ajouté au sac :\n🗡️ Épée');
  });

  test.each([
    [[], 'licorne', /Item invalide/],
    [[], '16', /Choix hors liste/],
    [[], '0', /Choix hors liste/],
    [
      ['Cape magique', 'Cape magique', 'Cape magique', 'Cape magique', 'Ration'],
      'Arc court',
      /Pas assez de pièces d'or :\nil te manque 1 po/,
    ],
    [['Torche', 'Torche', 'Torche', 'Torche', 'Ration'], 'Épée', /Sac plein/],
    [['Épée'], 'Bouclier en bois', /Item trop lourd :\n3,5 kg de trop/],
  ])('after %j, %s is refused in red and changes nothing', async (carried, item, cause) => {
    const { alice } = (await startWorld()).trio;
    for (const each of carried) await buy(alice, each);
    const before = (await alice.run('sac')).text;
    const { text, message } = await buy(alice, item);
    expect(text).toMatch(cause);
    expect(accentOf(message)).toBe(RED);
    expect((await alice.run('sac')).text).toBe(before);
  });

  test('exactly the force is allowed, where floating point would exceed it', async () => {
    const { alice } = (await startWorld()).trio;
    expect((await buy(alice, 'Ration', 'Cape magique', 'Ration', 'Torche')).text).toMatch(/10 \/ 10 kg[^]*Item ajouté/);
  });

  test('25 simultaneous clicks buy once', async () => {
    const { alice } = (await startWorld()).trio;
    const { message } = await alice.run('shop');
    await Promise.all(Array.from({ length: 25 }, choiceOf(alice, message, 'Arc court')));
    expect(await purseOf(alice)).toBe(13);
  });

  test("says what a duel counts of a server's stronger item, as the bag's totals do", async () => {
    const { alice } = (await startWorld()).trio;
    const added = await alice.run('gestion objet', { nom: 'Excalibur', prix: 1, poids: '1', effet: 'Attaque +20' });
    expect(added.text).toContain('Attaque +20 (en duel, Attaque +9 au plus)');
    const shop = await alice.press((await alice.run('shop')).message, '▶');
    expect(shop.text).toContain('Attaque +20 (en duel, Attaque +9 au plus) · tes coups : 4–14 → 13–23');
    await buy(alice, 'Excalibur', 'Épée', 'Anneau', 'Potion', 'Torche');
    expect((await alice.press((await alice.run('sac')).message, "S'entraîner")).text).toContain(
      'En duel : ❤️ 41 · 💧 4 · Attaque +9 · Sans pénombre · Soin +5',
    );
  });

  test('a member has one character in each server, and one in direct messages', async () => {
    const world = await startWorld({ guilds: ['700000000000000001', '700000000000000002'] });
    const { alice } = world.trio;
    const elsewhere = [world.discord.guilds[1], null].map((guild) => world.member('Alice', { id: alice.id, guild }));
    await buy(alice, 'Épée');
    await buy(elsewhere[1]!, 'Torche');
    expect(await Promise.all([alice, ...elsewhere].map(purseOf))).toEqual([15, 20, 19]);
  });
});

describe('/sac', () => {
  test('selling pays half, rounded down, and frees the slot for the next purchase', async () => {
    const { alice } = (await startWorld()).trio;
    await buy(alice, 'Épée', 'Torche');
    const { message, text } = await alice.run('sac');
    expect(text).toMatch(/Alice[^]*Force : 10[^]*1 · 🗡️ Épée\n6,5 kg · Attaque \+3[^]*5 · vide[^]*Bourse : 14 po/);
    expect((await alice.press(message, 'Vendre', 'Épée')).text).toContain('Bourse : 16 po');
    await buy(alice, 'Carquois');
    expect((await alice.run('sac')).text).toMatch(/1 · 🏹 Carquois[^]*2 · 🔦 Torche/);
  });

  test('an item cannot be both sold and kept through two open menus', async () => {
    const { alice } = (await startWorld()).trio;
    await buy(alice, 'Arc court', 'Arc court');
    const menus = [await alice.run('sac'), await alice.run('sac')];
    const answers = await Promise.all(menus.map(({ message }) => alice.press(message, 'Vendre')));
    expect(answers.filter(({ text }) => text.includes("n'est plus dans ton sac"))).toHaveLength(1);
    const { text } = await alice.run('sac');
    expect([text.match(/Arc court/g)?.length, await purseOf(alice)]).toEqual([1, 9]);
  });

  test('the owner renames the character; others only look', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    await buy(alice, 'Épée');
    const { message, private: isPrivate } = await alice.run('sac', { public: true });
    expect(isPrivate).toBe(false);
    await alice.submit(await alice.press(message, 'Renommer'), { nom: '**@everyone**' });
    expect((await alice.run('shop')).text).toContain('Bonjour **@everyone** !');
    for (const label of ['Vendre', 'Renommer', "S'entraîner"]) {
      expect(await bob.press(message, label)).toMatchObject({
        private: true,
        text: expect.stringContaining("n'est pas le tien"),
      });
    }
    const look = await bob.run('sac', { membre: alice });
    expect([look.text.includes('Épée'), buttons(look.message)]).toEqual([true, []]);
    expect((await bob.run('sac', { membre: world.discord.bot })).text).toContain('Les bots');
    expect(world.discord.pings).toEqual([]);
  });

  test('training costs more each time, up to 20, and a double click buys one point', async () => {
    const { alice } = (await startWorld()).trio;
    const { message } = await alice.run('sac');
    const train = idOf(message, "S'entraîner · 5 po");
    await Promise.all([alice.click(message, train), alice.click(message, train)]);
    await alice.press((await alice.run('sac')).message, "S'entraîner · 8 po");
    const menu = (await alice.run('sac')).message;
    expect((await alice.press(menu, "S'entraîner · 11 po")).text).toContain('en manque 4');

    await alice.run('gestion or', { membre: alice, montant: 1000 });
    while (offers(menu, "S'entraîner")) await alice.press(menu, "S'entraîner");
    expect((await buy(alice, 'Épée', 'Bouclier en bois')).text).toContain('13,5 / 20 kg');
  });
});

// A button acts on the bag that it showed

describe("the shop's menu", () => {
  test('drawn before the bag last changed buys nothing, even if the bag looks the same again', async () => {
    const { alice } = (await startWorld()).trio;
    const { message } = await alice.run('shop');
    const cape = choiceOf(alice, message, 'Cape');
    await cape();
    expect((await cape()).text).toMatch(/Sac : 🧥 Cape magique\n[^]*Bourse : 17 po[^]*sac a changé/);
    await alice.press((await alice.run('sac')).message, 'Vendre');
    expect((await cape()).text).toMatch(/Bourse : 18 po[^]*sac a changé/);
    await alice.run('quotidien');
    expect((await alice.select(message, 'Cape')).text).toMatch(/Bourse : 20 po[^]*Item ajouté/);
  });
});

test('a sale asks first from 20 po, in private, and sells once', async () => {
  const { alice } = (await startWorld()).trio;
  await alice.run('gestion or', { membre: alice, montant: 59 });
  for (const [nom, prix] of Object.entries({ Opale: 39, Rubis: 40 }))
    await alice.run('gestion objet', { nom, prix, poids: '0' });
  await buy(alice, 'Opale', 'Rubis');
  await alice.press((await alice.run('sac')).message, 'Vendre', 'Opale');
  const asked = await alice.press((await alice.run('sac', { public: true })).message, 'Vendre', 'Rubis');
  expect([asked.private, await purseOf(alice)]).toEqual([true, 19]);
  expect(asked.text).toContain("Vendre Rubis pour 20 pièces d'or ?");
  const confirm = idOf(asked.message, 'Confirmer');
  await Promise.all([alice.click(asked.message, confirm), alice.click(asked.message, confirm)]);
  expect(await purseOf(alice)).toBe(39);
});

// Finding an item by its name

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

  test('offers the candidates when several fit, from every page', async () => {
    const { bob } = await start();
    const { message, text } = await buy(bob, 'che');
    expect(text.match(/^\d+\. .*?(?= ·)/gm)).toEqual(['7. 🔦 Torche', '10. 🪓 Hache de guerre']);
    expect(await purseOf(bob)).toBe(20);
    expect((await bob.select(message, 'Torche')).text).toContain('Item ajouté');
    const many = (await buy(bob, 'e')).message;
    expect(menuOf(many)).toHaveLength(9);
    expect((await bob.press(many, 'Toute la boutique')).text).toContain('1. 🗡️ Épée');
    expect((await buy(bob, '\u200b')).text).toContain('Item invalide');
  });
});

test('an exact name comes before a position, and before a longer name', async () => {
  const { alice, bob, add } = await start();
  await add('3');
  await alice.press((await add('Arc')).message, 'Créer');
  expect((await bob.complete('shop', 'objet', '3')).choices[0]!.name).toMatch(/^3 · /);
  expect((await bob.complete('shop', 'objet', 'arc')).choices[0]!.name).toMatch(/^Arc · /);
  expect((await buy(bob, '3', 'arc', '7')).text).toContain('Sac : 3, Arc, 🔦 Torche');
  expect((await bob.run('donner', { membre: alice, objet: '3' })).text).toContain('donne 3 à');
  expect((await bob.complete('donner', 'objet', '3')).choices[0]!.name).toContain('Torche');
  await alice.run('gestion retirer', { objet: '3' });
  expect((await buy(bob, '3')).text).toContain('au sac :\n🥖 Ration');
});

test('items that differ by a barred letter stay two, and each is found', async () => {
  const { alice, bob, send } = await start();
  expect((await send(Buffer.from('Øl;1;0;\nOl;2;0;\nŁuk;3;0;'))).text).toContain('3 items');
  expect((await buy(bob, 'ol', 'øl', 'luk')).text).toContain('Sac : Ol, Øl, Łuk');
  expect((await alice.run('gestion objet', { nom: 'OL', prix: 5 })).text).toContain("Ol\n5 pièces d'or");
});

describe('changing one field changes no other', () => {
  test('the name is respelt only when nothing else is asked', async () => {
    const { alice, add } = await start();
    await add('Flûte à bec');
    expect((await alice.run('gestion objet', { nom: 'flute a bec', prix: 3 })).text).toContain(
      "Flûte à bec\n3 pièces d'or · 0,1 kg",
    );
    expect((await alice.run('gestion objet', { nom: '🪈 Flûte à Bec' })).text).toContain(
      "🪈 Flûte à Bec\n3 pièces d'or · 0,1 kg",
    );
  });

  test('a built-in item stays translated, in the shop, a bag and a file', async () => {
    const { alice, bob, sam, send } = await start();
    await sam.run('gestion objet', { nom: 'sword', prix: 2 });
    await alice.run('gestion objet', { nom: 'torche', effet: 'Brille' });
    const shops = async () => [(await bob.run('shop')).text, (await sam.run('shop')).text];
    const before = await shops();
    expect(before[0]).toMatch(/Épée · 2 po · 6,5 kg\nAttaque \+3/);
    expect(before[1]).toMatch(/Sword · 2 gold · 6.5 kg\nAttack \+3[^]*Torch · 1 gold · 0.4 kg\nBrille/);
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
    expect((await bob.select(before[0]!.message, 'Épée')).text).toContain('Item ajouté');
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
    await bob.select(shop, 'Torche'),
    await bob.press(bag, "S'entraîner"),
  ];
  for (const { text } of refusals) expect(text).toMatch(/n'a que|Pas assez|reprend demain/);
  for (const table of ['characters', 'ledger'] as const)
    expect(await world.store.db.selectFrom(table).selectAll().execute()).toEqual([]);
});

test('an item that would sell for nothing is thrown away, not sold for 0 po', async () => {
  const { alice } = (await startWorld()).trio;
  await buy(alice, 'Torche');
  const { text } = await alice.press((await alice.run('sac')).message, 'Jeter');
  expect(text).toMatch(/Bourse : 19 po[^]*Item jeté : 🔦 Torche/);
});
