// A member's several dictionaries: opening, renaming and deleting them, and their limits.

import { expect, test } from 'vitest';
import { idOf, offers } from '../support/member.ts';
import { entriesOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

test('someone with one dictionary never sees a name', async () => {
  const { alice } = (await startWorld()).trio;
  const answers = [await put(alice, 'a', 'b'), await alice.run('dico etat'), await alice.run('dico liste')];
  for (const { text } of answers) expect(text).not.toMatch(/📖|Mon dico|Tes dicos/);
});

test('each subcommand acts on the open dictionary and names it', async () => {
  const { alice } = (await startWorld()).trio;
  await put(alice, 'chat', 'un félin');
  expect((await alice.run('dico ouvrir', { nom: 'Anglais' })).text).toContain('créé');
  expect((await put(alice, 'chat', 'cat')).text).toContain('Anglais');
  const key = { cle: 'chat' };
  const lines = {
    voir: key,
    contient: key,
    hachage: key,
    chercher: { texte: 'c' },
    liste: {},
    etat: {},
    exporter: {},
    reviser: {},
    vider: {},
    capacite: { puissance: 4 },
  };
  for (const [line, options] of Object.entries(lines))
    expect((await alice.run(`dico ${line}`, options)).text).toContain('📖 Anglais');

  expect((await alice.complete('dico ouvrir', 'nom', '')).choices.map(({ value }) => value)).toEqual([
    'Anglais',
    'Mon dico',
  ]);
  await alice.run('dico ouvrir', { nom: 'mon dico' });
  expect(await entriesOf(alice)).toEqual({ chat: 'un félin' });
});

test('a button acts on the dictionary that it was drawn for, and for its owner only', async () => {
  const { alice, eve } = (await startWorld()).trio;
  const first = await put(alice, 'chat', 'un félin');
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  await put(alice, 'chat', 'cat');

  const own = await eve.run('dico etat');
  expect((await eve.click(own.message, idOf(first.message, 'Supprimer'))).text).toContain("n'est pas à toi");
  await alice.press(first.message, 'Supprimer');
  expect(await entriesOf(alice)).toEqual({ chat: 'cat' });
  await alice.run('dico ouvrir', { nom: 'Mon dico' });
  expect(await entriesOf(alice)).toEqual({});
});

test('/dico etat lists, renames, opens and deletes them, and a deletion can be undone', async () => {
  const { alice } = (await startWorld()).trio;
  await alice.run('dico ouvrir', { nom: 'Histoire' });
  await put(alice, '1789', 'Révolution');
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  const { message, text } = await alice.run('dico etat');
  expect(text).toMatch(/Anglais · 0 mot · ouvert\n.*Histoire · 1 mot\n.*Mon dico/);

  await alice.select(message, 'Histoire');
  expect((await alice.submit(await alice.press(message, 'Renommer'), { nom: 'ANGLAIS' })).text).toContain(
    'déjà un dico nommé',
  );
  await alice.submit(await alice.press(message, 'Renommer'), { nom: 'Dates' });
  expect((await alice.press(message, 'Ouvrir')).text).toContain('Dates · 1 mot · ouvert');
  await alice.press(message, 'Supprimer');
  await alice.press(message, 'Confirmer');
  expect((await alice.run('dico etat')).text).not.toContain('Dates');
  await alice.press(message, 'Annuler');
  expect(await entriesOf(alice)).toEqual({ 1789: 'Révolution' });
});

test('a member has at most 25 dictionaries, and cannot delete the last', async () => {
  const { alice } = (await startWorld()).trio;
  expect(offers((await alice.run('dico ouvrir', { nom: 'Mon dico' })).message, 'Supprimer')).toBe(false);
  for (let index = 11; index < 35; index++) await alice.run('dico ouvrir', { nom: `${'*'.repeat(38)}${index}` });
  expect((await alice.run('dico ouvrir', { nom: 'De trop' })).text).toContain('déjà 25 dicos');
  expect((await alice.run('dico ouvrir', { nom: 'Mon dico' })).text).toContain('Dico ouvert');
});

test('a member has at most 50,000 entries in all', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  for (const [index, size] of [16_384, 16_384, 16_384, 848].entries()) {
    await alice.run('dico ouvrir', { nom: `Dico ${index}` });
    await alice.run('dico capacite', { puissance: 14 });
    const lines = Array.from({ length: size }, (_, line) => `m${line};v`).join('\n');
    expect((await alice.run('dico importer', { fichier: world.discord.upload('mots.csv', lines) })).text).toContain(
      'Import terminé',
    );
  }
  expect((await put(alice, 'de trop', 'v')).text).toContain('50 000 mots');
  expect((await put(alice, 'm1', 'autre')).text).toContain('Mot modifié');
});

test('/dico ouvrir asks before it takes a part of a name for a dictionary, or for a new one', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  const names = async () => (await alice.complete('dico ouvrir', 'nom', '')).choices.map(({ value }) => value);
  for (const nom of ['Anglais B1', 'Espagnol']) await alice.run('dico ouvrir', { nom });
  const ask = async () => (await alice.run('dico ouvrir', { nom: 'anglais' })).message;
  const question = await ask();
  expect(await names()).toEqual(['Espagnol', 'Anglais B1', 'Mon dico']);
  await alice.press(question, 'Ouvrir « Anglais B1 »');
  expect(await names()).toEqual(['Anglais B1', 'Espagnol', 'Mon dico']);

  const again = await ask();
  await world.restart();
  await alice.press(again, 'Créer « anglais »');
  expect((await names())[0]).toBe('anglais');
  const suggested = (await alice.complete('dico ouvrir', 'nom', 'Esp')).choices.at(-1)!;
  await alice.run('dico ouvrir', { nom: suggested.value });
  expect((await names())[0]).toBe('Esp');
});
