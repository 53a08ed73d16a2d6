// A typed name means the same item or reward in every command. Managers' commands act only on an exact one.

import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, idOf, offers } from '../support/member.ts';
import { buy, dataOf, pursesOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function start() {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  return {
    world,
    alice,
    bob,
    sam: world.member('Sam', { locale: 'en-US', manager: true }),
    send: (content: string) => alice.run('gestion catalogue', { fichier: world.discord.upload('items.csv', content) }),
    catalogue: async () => String((await alice.run('gestion catalogue')).files[0]!.bytes),
  };
}

describe('/donner objet', () => {
  test('takes a part that fits one item, however many copies the bag holds, and names it in full', async () => {
    const { alice, bob } = await start();
    await buy(bob, 'potion', 'potion', 'Torche');
    expect((await bob.run('donner', { membre: alice, objet: 'potion' })).text).toContain('donne 🧪 Potion de vie à');
    expect((await bob.run('sac')).text).toMatch(/1 · vide[^]*2 · 🧪 Potion de vie/);
    expect((await bob.run('donner', { membre: alice, objet: 'health' })).text).toContain('donne 🧪 Potion de vie à');
  });

  test('offers the candidates in private, and moves nothing', async () => {
    const { alice, bob } = await start();
    await buy(bob, 'Carquois', 'Arc court', 'Carquois');
    const answer = await bob.run('donner', { membre: alice, or: 1, objet: 'arq' });
    expect(answer.text).toContain("donne 1 pièce d'or et 🏹 Carquois");
    const asked = await bob.run('donner', { membre: alice, or: 1, objet: 'ar' });
    expect(asked.private).toBe(true);
    expect(asked.text.match(/(?<=• ).*/g)).toEqual([
      "🎯 Arc court · 7 pièces d'or · 2,0 kg",
      "🏹 Carquois · 3 pièces d'or · 1,0 kg",
    ]);
    expect(await pursesOf(alice, bob)).toEqual([21, 6]);
  });

  test('does not guess between two versions of an item', async () => {
    const { alice, bob } = await start();
    await buy(bob, 'Torche');
    await alice.run('gestion objet', { nom: 'Torche', prix: 9 });
    await buy(bob, 'Torche');
    const labels = (await bob.run('donner', { membre: alice, objet: 'Torche' })).text.match(/(?<=• ).*/g)!;
    expect(labels).toHaveLength(2);
    await bob.run('donner', { membre: alice, objet: labels[1] });
    expect(offers((await alice.run('sac')).message, 'Vendre · 4 po')).toBe(true);
  });
});

describe('/gestion objet, on a part', () => {
  const POTION = { nom: 'potion', prix: 9, poids: '2', effet: 'Attaque +1' };

  test('asks, then changes what fits with the options typed, even after a restart', async () => {
    const { world, alice, catalogue } = await start();
    const before = await catalogue();
    const { message, text, private: isPrivate } = await alice.run('gestion objet', POTION);
    expect([isPrivate, await catalogue()]).toEqual([true, before]);
    expect(text).toContain("🧪 Potion de vie\n4 pièces d'or");
    await world.restart();
    expect((await alice.press(message, 'Modifier')).text).toMatch(
      /modifié[^]*Potion de vie\n9 pièces d'or · 2,0 kg · Attaque/,
    );
    expect(buttons(message)).toEqual([]);
    expect((await catalogue()).match(/potion/gi)).toHaveLength(1);
  });

  test('really creates the name, once, and from then on that name is exact', async () => {
    const { alice, bob, catalogue } = await start();
    const { message } = await alice.run('gestion objet', POTION);
    const create = idOf(message, 'Créer « potion »');
    expect((await alice.click(message, create)).text).toMatch(/ajouté[^]*potion\n9 pièces d'or · 2,0 kg · Attaque \+1/);
    expect((await alice.run('gestion objet', { nom: 'potion', prix: 1 })).text).toContain('modifié');
    expect((await alice.click(message, create)).text).toContain('La boutique a changé');
    expect((await catalogue()).match(/potion.*?;\d/gi)).toEqual(['Potion de vie;4', 'potion;1']);
    expect((await buy(bob, 'potion')).text).toContain('au sac :\npotion');
  });

  test('does nothing on « Non, ne rien faire », for an item changed since, for a demoted manager or a day later', async () => {
    const { world, alice, catalogue } = await start();
    const ask = async () => (await alice.run('gestion objet', POTION)).message;
    const [declined, message] = [await ask(), await ask()];
    await alice.run('gestion objet', { nom: 'Potion de vie', prix: 5 });
    const before = await catalogue();
    expect((await alice.press(declined, 'Non, ne rien faire')).text).toContain("rien n'a changé");
    expect((await alice.press(message, 'Modifier')).text).toContain('La boutique a changé');
    expect((await world.member('Alice', { id: alice.id }).press(message, 'Créer')).text).toContain('Gérer le serveur');
    expect(JSON.stringify((await dataOf(alice)).sharedEntriesAndSearches)).toContain('Attaque +1');
    world.now += DAY_MS;
    expect((await alice.press(message, 'Créer')).text).toContain('a expiré');
    expect(await catalogue()).toBe(before);
  });

  test('keeps options whatever characters they hold', async () => {
    const { alice } = await start();
    const { message } = await alice.run('gestion objet', { ...POTION, effet: '"a"\\\u2028b\n\u0301c' });
    expect((await alice.press(message, 'Créer')).text).toContain('"a"\\ b');
  });

  test('shows nine of many candidates, however wordy, in English too', async () => {
    const { sam, send } = await start();
    await send(Array.from({ length: 12 }, (_, at) => `${'*'.repeat(58)}${at + 10};1;0;${'_'.repeat(100)}`).join('\n'));
    const { message, text } = await sam.run('gestion objet', { nom: '*'.repeat(58), prix: 1 });
    expect(text).toContain('And 3 more');
    expect(buttons(message).filter(({ label }) => label === 'Change')).toHaveLength(9);
  });
});

test('/gestion recompense asks on a part, then changes or creates', async () => {
  const { alice } = await start();
  await alice.run('gestion recompense', { nom: '🃏 Joker devoirs', prix: 30, stock: 4 });
  const ask = async () => (await alice.run('gestion recompense', { nom: '🃏 joker', prix: 3, stock: -1 })).message;
  expect((await alice.press(await ask(), 'Modifier')).text).toMatch(
    /modifiée[^]*Joker devoirs\n3 pièces d'or · un bon\n/,
  );
  expect((await alice.press(await ask(), 'Créer')).text).toMatch(/ajoutée[^]*🃏 joker\n3 pièces d'or/);
});

test('/gestion retirer asks on a part, for items and rewards alike', async () => {
  const { alice, bob } = await start();
  await alice.run('gestion recompense', { nom: 'Potion surprise', prix: 1 });
  const ask = async () => (await alice.run('gestion retirer', { objet: 'potion' })).message;
  const potions = async () => (await bob.run('shop')).text.match(/Potion [^·\n]*(?= ·|$)/gm);
  const [first, stale] = [await ask(), await ask()];
  expect((await alice.press(first, 'Retirer', 'surprise')).text).toContain('Récompense retirée');
  expect((await alice.press(stale, 'Retirer', 'surprise')).text).toContain('La boutique a changé');
  const last = await ask();
  expect(await potions()).toEqual(['Potion de vie']);
  expect((await alice.press(last, 'Retirer')).text).toContain('Item retiré');
  expect(await potions()).toBeNull();
});

describe("a catalogue cannot take a reward's name", () => {
  test('from a file', async () => {
    const { alice, send, catalogue } = await start();
    await alice.run('gestion recompense', { nom: '🃏 Joker', prix: 1 });
    const before = await catalogue();
    expect((await send('Dague;1;1;\nJOKER;1;1;')).text).toMatch(
      /refusé[^]*JOKER : même nom que la récompense 🃏 Joker$/,
    );
    expect(await catalogue()).toBe(before);
    expect((await send('Joker doré;1;1;')).text).toContain('Catalogue remplacé');
  });

  test.each(['Épée', 'Sword'])('through the built-in item that %s names', async (nom) => {
    const { alice, send, catalogue } = await start();
    await send('Dague;1;1;');
    await alice.run('gestion recompense', { nom, prix: 1 });
    for (const { text } of [
      await alice.run('gestion reinitialiser'),
      await send('🗡️ Épée;1;1;'),
      await send('🗡️ Sword;1;1;'),
    ])
      expect(text).toContain(`🗡️ Épée : même nom que la récompense ${nom}`);
    expect(await catalogue()).toContain('Dague');
  });

  test('when both are asked for at once', async () => {
    const { alice, sam } = await start();
    for (const nom of ['Joker', 'Gomme', 'Pass']) {
      const answers = await Promise.all([
        alice.run('gestion recompense', { nom, prix: 1 }),
        sam.run('gestion objet', { nom, prix: 1, poids: '1' }),
      ]);
      expect(answers.filter(({ text }) => text.startsWith('✅'))).toHaveLength(1);
    }
  });

  test('and where 0.2.0 let it, the name offers both', async () => {
    const { world, alice, bob } = await start();
    await alice.run('gestion recompense', { nom: 'Joker', prix: 1 });
    await world.store.write([], (tx) => tx.updateTable('rewards').set({ name: 'Torche' }).execute());
    expect((await buy(bob, 'torché')).text).toContain('2 items correspondent');
    expect((await alice.run('gestion objet', { nom: 'Torche', prix: 2 })).text).toContain('Item modifié');
    const { message } = await alice.run('gestion retirer', { objet: 'torché' });
    expect((await alice.press(message, 'Retirer', 'un bon')).text).toContain('Récompense retirée');
  });
});

test("a new item whose name is part of a reward's, or the reverse, is questioned too", async () => {
  const { alice, bob } = await start();
  await alice.run('gestion recompense', { nom: 'Joker devoirs', prix: 1 });
  const item = await alice.run('gestion objet', { nom: 'joker', prix: 4, poids: '1' });
  const reward = await alice.run('gestion recompense', { nom: 'cape', prix: 5 });
  expect([item.text, reward.text]).toEqual([
    expect.stringContaining('Joker devoirs'),
    expect.stringContaining('Cape magique'),
  ]);
  expect(buttons(item.message).map(({ label }) => label)).toEqual(['Créer « joker »', 'Non, ne rien faire']);
  expect((await buy(bob, 'joker')).text).toContain('Bon acheté');
  expect((await alice.press(reward.message, 'Créer')).text).toContain('Récompense ajoutée');
});
