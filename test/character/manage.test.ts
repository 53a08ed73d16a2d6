// /gestion: what a manager does to the catalogue and to members' characters.

import { describe, expect, test } from 'vitest';
import { idOf, offers, read } from '../support/member.ts';
import { buy, purseOf, pursesOf, startGame } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function withManager() {
  const world = await startWorld({ guilds: ['700000000000000001', '700000000000000002'] });
  const trio = world.trio;
  const send = (content: string | Buffer) =>
    trio.alice.run('gestion catalogue', { fichier: world.discord.upload('items.csv', content) });
  return { world, ...trio, send };
}

test('every way in needs Manage Server, whatever the server overrides', async () => {
  const { world, alice, eve } = await withManager();
  expect(world.discord.commands.find(({ name }) => name === 'gestion')?.default_member_permissions).toBe('32');
  expect((await eve.run('gestion or', { membre: eve, montant: 100 })).text).toContain('Gérer le serveur');
  expect((await eve.complete('gestion retirer', 'objet', '')).choices).toEqual([]);
  await buy(eve, 'Torche');
  const { message } = await alice.run('gestion effacer', { membre: eve });
  const demoted = world.member('Alice', { id: alice.id });
  expect((await demoted.press(message, 'Confirmer')).text).toContain('Gérer le serveur');
  expect(await purseOf(eve)).toBe(19);
});

describe('the catalogue', () => {
  test('is replaced as people type it, for this server only, and the previous one brings it back', async () => {
    const { world, bob, send } = await withManager();
    const before = (await bob.run('shop')).text;
    const { text, files } = await send(
      'Ma boutique\n\nNom;Prix;Poids;Effet\n🪓 Hache ;8; 5,5 ;Attaque +4\n🎺 Trompette;1;0.3;Fait du bruit',
    );
    expect(text).toMatch(/2 items[^]*rien en duel : 🎺 Trompette/);
    expect((await bob.run('shop')).text).toMatch(
      /Hache · 8 po · 5,5 kg\nAttaque \+4 · tes coups[^]*Fait du bruit · sans effet/,
    );
    expect((await world.member('Sam', { locale: 'en-US' }).run('shop')).text).toContain(
      'Hache · 8 gold · 5.5 kg\nAttaque +4',
    );
    expect((await world.member('Bob', { guild: world.discord.guilds[1] }).run('shop')).text).toBe(before);
    await send(files[0]!.bytes);
    expect((await bob.run('shop')).text).toBe(before);
  });

  test('an English export reads back with every effect', async () => {
    const { world, send } = await withManager();
    const sam = world.member('Sam', { locale: 'en-GB', manager: true });
    const before = (await sam.run('shop')).text;
    expect(before).toContain('Sword · 5 gold · 6.5 kg\nAttack +3');
    expect((await send((await sam.run('gestion catalogue')).files[0]!.bytes)).text).not.toContain('décor');
    expect((await sam.run('shop')).text).toBe(before);
  });

  test('is all or nothing, with each faulty line by number and cause', async () => {
    const { bob, send } = await withManager();
    const { text } = await send('Hache;8;5;\nArc;cher;1;\nFronde;1;lourd;\nCape;1;1;Esquive 100 %\nhache;1;1;');
    expect(text).toMatch(/Ligne 2 : .*prix.*\nLigne 3 : .*poids.*\nLigne 4 : .*Esquive 75%.*\nLigne 5 : .*ligne 1/);
    expect((await bob.run('shop')).text).toContain('Épée');
  });

  test('holds 200 items, however wordy, and no more', async () => {
    const { alice, bob, send } = await withManager();
    const lines = (count: number) =>
      Array.from({ length: count }, (_, index) => `${'*'.repeat(57)}${index + 100};1;0;${'_'.repeat(100)}`).join('\n');
    expect((await send(lines(201))).text).toContain('200 au plus');
    await send(lines(200));
    expect((await alice.run('gestion objet', { nom: 'De trop', prix: 1, poids: '1' })).text).toContain(
      'déjà 200 items',
    );
    const { message } = await buy(bob, '1', '2', '3', '4', '5');
    while (offers(message, '▶')) await bob.press(message, '▶');
    expect(read(message)).toContain('200. ');
  });

  test('changes one item at a time, and goes back to the default', async () => {
    const { alice, bob } = await withManager();
    expect((await alice.run('gestion objet', { nom: 'Fronde', prix: 2 })).text).toContain(
      'donne son prix et son poids',
    );
    expect((await alice.run('gestion objet', { nom: 'Fronde', prix: 2, poids: 'lourd' })).text).toContain(
      'il faut un poids',
    );
    const flask = await alice.run('gestion objet', { nom: 'Gourde', prix: 2, poids: '1', effet: 'Soin +5' });
    expect(flask.text).toMatch(/Soin \+5$/);
    expect((await alice.run('gestion objet', { nom: 'Fronde', prix: 2, poids: '0,4', effet: 'Brille' })).text).toMatch(
      /ajouté[^]*rien en duel/,
    );
    expect((await alice.run('gestion objet', { nom: 'epee', prix: 9 })).text).toMatch(
      /modifié[^]*🗡️ Épée\n9 pièces d'or · 6,5 kg · Attaque \+3/,
    );
    await alice.run('gestion retirer', { objet: 'torche' });
    expect((await alice.run('gestion retirer', { objet: 'torche' })).text).toContain("n'est pas dans le catalogue");
    expect((await buy(bob, 'Fronde', 'Torche')).text).toMatch(/Bourse : 18 po[^]*Item invalide/);

    const { files } = await alice.run('gestion reinitialiser');
    expect(files[0]!.bytes.toString()).toContain('Fronde');
    expect((await bob.run('shop')).text).toMatch(/Épée · 5 po[^]*Torche/);
  });

  test("a changed built-in item shows in its manager's language, and a server's emoji shows", async () => {
    const { world, alice } = await withManager();
    const sam = world.member('Sam', { locale: 'en-US', manager: true });
    expect((await alice.run('gestion objet', { nom: 'Torch', prix: 2 })).text).toContain("🔦 Torche\n2 pièces d'or");
    expect((await sam.run('gestion objet', { nom: 'sword', prix: 2 })).text).toContain(
      '🗡️ Sword\n2 gold · 6.5 kg · Attack +3',
    );
    const nom = '<:ma_lame:123456789012345678> <@123456789012345678>';
    expect((await alice.run('gestion objet', { nom, prix: 1, poids: '1' })).raw).toContain(
      '**<:ma_lame:123456789012345678> \\<@',
    );
  });

  test('a change spares the bags, and no old button or suggestion charges the new price', async () => {
    const { alice, bob } = await withManager();
    const { message } = await buy(bob, 'Arc court');
    const [suggestion] = (await bob.complete('shop', 'objet', 'arc')).choices;
    await alice.run('gestion objet', { nom: 'Arc court', prix: 12, poids: '1', effet: '-' });
    expect((await bob.select(message, 'Arc court')).text).toMatch(/12 po[^]*Bourse : 13 po[^]*Item invalide/);
    expect((await buy(bob, String(suggestion!.value))).text).toMatch(/Bourse : 13 po[^]*Item invalide/);
    const bag = await bob.run('sac');
    expect(bag.text).toContain('2,0 kg · Initiative');
    expect((await bob.press(bag.message, 'Vendre')).text).toContain('Bourse : 16 po');
  });
});

describe('members', () => {
  test('gold is granted and taken, never below zero, and the ledger shows each movement', async () => {
    const { alice, bob } = await withManager();
    expect((await alice.run('gestion journal', { membre: bob })).text).toMatch(/pas encore de personnage.*\/sac/);
    await alice.run('gestion or', { membre: bob, montant: 10 });
    await buy(bob, 'Épée');
    expect((await alice.run('gestion or', { membre: bob, montant: -26 })).text).toContain("n'a que 25 pièces d'or");
    await alice.run('gestion or', { membre: bob, montant: -25 });
    const { text } = await alice.run('gestion journal', { membre: bob });
    expect(text.match(/(?<=:d> ).*/g)).toEqual([
      `-25 po · gestion · Alice <@${alice.id}>`,
      '-5 po · achat · 🗡️ Épée',
      `+10 po · gestion · Alice <@${alice.id}>`,
      '+20 po · bourse de départ',
    ]);
  });

  test('a reset waits for its confirmation, ends their games, and mints no daily gold', async () => {
    const { world, alice, bob, eve } = await withManager();
    await bob.run('quotidien');
    await buy(bob, 'Épée');
    await bob.submit(await bob.press((await bob.run('sac')).message, 'Renommer'), { nom: 'Gros mot' });
    const game = await startGame(bob, eve, { mise: 10 });
    const { message } = await alice.run('gestion effacer', { membre: bob });
    expect(await purseOf(bob)).toBe(10);
    await alice.click(message, idOf(message, 'Confirmer'));
    await bob.run('quotidien');
    expect((await bob.run('sac')).text).toMatch(/🎒 Bob\n[^]*1 · vide/);
    expect(await pursesOf(bob, eve)).toEqual([20, 30]);
    await world.pass(1000);
    expect(read(game)).toContain('Eve gagne');
  });

  test('the settings change the starting purse and the daily gold, and stop stakes and gifts', async () => {
    const { world, alice, bob } = await withManager();
    const { message } = await alice.run('bataille', { adversaire: bob, mise: 1 });
    await alice.run('gestion reglages', { bourse: 3, quotidien: 8 });
    const { text } = await alice.run('gestion reglages', { mises: false, dons: false });
    expect(text).toMatch(/départ : 3 pièces d'or\nOr du jour : 8 pièces d'or\nMises permises : non\nDons permis : non/);
    expect((await world.member('Zoé').run('quotidien')).text).toContain('Bourse : 11 po');
    expect((await alice.run('donner', { membre: bob, or: 1 })).text).toContain('désactivés');
    expect((await alice.run('bataille', { adversaire: bob, mise: 1 })).text).toContain('désactivées');
    expect((await bob.press(message, 'Accepter')).text).toContain('désactivées');
  });
});
