import { expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../src/core/time.ts';
import { idOf, type Member } from '../support/member.ts';
import { entriesOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function paste(member: Member, lignes: string) {
  return member.submit(await member.run('dico importer', { remplacer: true }), { lignes });
}

const CHANGES = {
  'an overwrite': (member: Member) => put(member, 'b', 'autre'),
  'a deletion': (member: Member) => member.run('dico supprimer', { cle: 'b' }),
  'an import': (member: Member) => paste(member, 'b\tautre\nd\t4'),
  'an emptying': async (member: Member) => member.press((await member.run('dico vider')).message, 'Confirmer'),
  'a renaming': async (member: Member) =>
    member.submit(await member.press((await member.run('dico voir', { cle: 'b' })).message, 'Modifier'), { cle: 'z' }),
};

async function withThreeWords() {
  const world = await startWorld();
  const { alice } = world.trio;
  for (const [key, value] of ['a1', 'b2', 'c3']) await put(alice, key!, value!);
  return { world, alice };
}

test.each(Object.entries(CHANGES))('%s is undone, slots included, after a restart and only once', async (_, change) => {
  const { world, alice } = await withThreeWords();
  const before = (await alice.run('dico liste')).text;
  const { message } = await change(alice);
  expect((await alice.run('dico liste')).text).not.toBe(before);
  await world.restart(DAY_MS - 1000);
  await world.housekeep();
  const undo = idOf(message, 'Annuler');
  await alice.click(message, undo);
  expect((await alice.run('dico liste')).text).toBe(before);
  expect((await alice.click(message, undo)).text).toContain('plus rien à annuler');
});

test.each(Object.entries(CHANGES))('undoing %s never destroys a later change', async (_, change) => {
  const { alice } = await withThreeWords();
  const { message } = await change(alice);
  await put(alice, 'b', 'plus récent');
  await alice.press(message, 'Annuler');
  expect(await entriesOf(alice)).toMatchObject({ a: '1', b: 'plus récent', c: '3' });
});

test.each(Object.entries(CHANGES))('undoing %s can itself be undone, again and again', async (_, change) => {
  const { world, alice } = await withThreeWords();
  const list = async () => (await alice.run('dico liste')).text;
  const before = await list();
  const { message } = await change(alice);
  const after = await list();
  for (const _round of [1, 2]) {
    await alice.press(message, 'Annuler');
    expect(await list()).toBe(before);
    await world.pass(DAY_MS - 1000);
    await world.housekeep();
    expect((await alice.press(message, "Annuler l'annulation")).text).toContain("C'est refait");
    expect(await list()).toBe(after);
  }
  await alice.press(message, 'Annuler');
  await put(alice, 'b', 'plus récent');
  await alice.press(message, "Annuler l'annulation");
  expect((await entriesOf(alice)).b).toBe('plus récent');
});

test('an undo chosen in /dico etat asks again when its question is old', async () => {
  const { world, alice } = await withThreeWords();
  await put(alice, 'b', 'deux');
  const { message } = await alice.run('dico etat');
  await alice.select(message, 'Rétablir');
  world.now += 16 * MINUTE_MS;
  for (const _times of [1, 2]) {
    expect((await alice.press(message, 'Confirmer')).text).toContain('15 minutes');
    world.now += 16 * MINUTE_MS;
  }
  expect((await entriesOf(alice)).b).toBe('deux');
});

test('a dictionary that came back is deleted again only if nothing was written in it since', async () => {
  const { alice } = await withThreeWords();
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  const { message } = await alice.run('dico ouvrir', { nom: 'Mon dico' });
  for (const label of ['Supprimer', 'Confirmer', 'Annuler', "Annuler l'annulation"]) await alice.press(message, label);
  expect((await alice.run('dico etat')).text).not.toContain('Mon dico');
  await alice.press(message, 'Annuler');
  await put(alice, 'd', '4');
  expect((await alice.press(message, "Annuler l'annulation")).text).toContain("je n'y touche pas");
  expect(await entriesOf(alice)).toEqual({ a: '1', b: '2', c: '3', d: '4' });
});

async function undoFromState(member: Member, label: string) {
  const { message } = await member.run('dico etat');
  expect((await member.select(message, label)).text).toContain(label);
  return member.press(message, 'Confirmer');
}

test('/dico etat says what each recent undo would do, and asks first', async () => {
  const { alice } = await withThreeWords();
  await paste(alice, 'd\t4\ne\t5');
  await put(alice, 'b', 'deux');
  await alice.run('dico supprimer', { cle: 'b' });
  for (const value of ['deux', '2']) {
    await undoFromState(alice, 'Rétablir « b »');
    expect((await entriesOf(alice)).b).toBe(value);
  }
  await undoFromState(alice, 'Retirer 2 entrées importées');
  expect(await entriesOf(alice)).toEqual({ a: '1', b: '2', c: '3' });
});

test('a change that can no longer be undone hides no older one', async () => {
  const { alice } = await withThreeWords();
  await CHANGES['an emptying'](alice);
  await put(alice, 'x', '1');
  await alice.run('dico supprimer', { cle: 'x' });
  await put(alice, 'x', '2');
  expect((await undoFromState(alice, 'Rétablir « x »')).text).toContain("je n'y touche pas");
  await undoFromState(alice, 'Rétablir 3 entrées');
  expect(await entriesOf(alice)).toEqual({ a: '1', b: '2', c: '3', x: '2' });
});

test('a deleted dictionary comes back from /dico etat, once its own message is gone', async () => {
  const { alice } = await withThreeWords();
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  const { message } = await alice.run('dico ouvrir', { nom: 'Mon dico' });
  for (const label of ['Supprimer', 'Confirmer']) await alice.press(message, label);
  await undoFromState(alice, 'Rétablir le dico « Mon dico »');
  expect(await entriesOf(alice)).toEqual({ a: '1', b: '2', c: '3' });
});

test('an undo expires after 24 hours', async () => {
  const { world, alice } = await withThreeWords();
  const { message } = await alice.run('dico supprimer', { cle: 'b' });
  await world.pass(DAY_MS);
  expect((await alice.press(message, 'Annuler')).text).toContain('24 heures');
  expect(await entriesOf(alice)).toEqual({ a: '1', c: '3' });
});

test('an undo that no longer fits changes nothing, and works once there is room', async () => {
  const { alice } = await withThreeWords();
  const { message } = await CHANGES['an emptying'](alice);
  await alice.run('dico capacite', { puissance: 1 });
  expect((await alice.press(message, 'Annuler')).text).toContain('puissance:2');
  await alice.run('dico capacite', { puissance: 2 });
  await alice.press(message, 'Annuler');
  expect(await entriesOf(alice)).toEqual({ a: '1', b: '2', c: '3' });
});

test('/dico vider waits for a confirmation, and a double click keeps its undo', async () => {
  const { alice } = await withThreeWords();
  await alice.press((await alice.run('dico vider')).message, 'Non, garder');
  const { message } = await alice.run('dico vider');
  expect(Object.keys(await entriesOf(alice))).toHaveLength(3);
  const confirm = idOf(message, 'Confirmer');
  await Promise.all([alice.click(message, confirm), alice.click(message, confirm)]);
  await alice.press(message, 'Annuler');
  expect(Object.keys(await entriesOf(alice))).toHaveLength(3);
});
