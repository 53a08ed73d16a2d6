// « Aligner sur le fichier »: when it is offered, what it corrects and removes, and how it is undone.

import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { offers, type Answer } from '../support/member.ts';
import { withImporter } from '../support/scenes.ts';
import { entriesOf, publish, put, type } from '../support/steps.ts';

const ALIGN = 'Aligner sur le fichier';
const HEADER = 'clé;valeur;Chapitre\n';

async function withSpreadsheet() {
  const { world, alice, bob, send } = await withImporter();
  const confirmed = async (answer: Answer) =>
    offers(answer.message, 'Confirmer') ? alice.press(answer.message, 'Confirmer') : answer;
  const replace = async (content: string, options = {}) =>
    confirmed(await send('cours.csv', content, { remplacer: true, ...options }));
  await replace(`${HEADER}le loyer;rent;A\nle toit;roof;A\nla cave;cellar;A\nle chat;cat;B\nlibre;free;`);
  const keys = async () => Object.keys(await entriesOf(alice));
  return { world, alice, bob, send, confirmed, replace, keys };
}

const CORRECTED = `${HEADER}un loyer;rent;A\nle toit;roof;A\nle mur;wall;A`;

test("a correction keeps everyone's progress, a missing entry goes, and both can be undone and redone", async () => {
  const { world, alice, bob, replace, keys } = await withSpreadsheet();
  const { eve } = world.trio;
  const card = await publish(alice);
  for (const pupil of [bob, eve]) await pupil.press(card, 'Suivre');
  await type(bob, (await bob.run('dico reviser', { mode: 'ecrit' })).message, 'rent');
  const report = await replace(CORRECTED);
  const imported = await keys();
  // Eve meets the word under its new key only, before the alignment.
  const { message } = await eve.run('dico reviser', { mode: 'ecrit', chapitre: 'A' });
  for (let word = 0; word < 3; word++) await eve.select(message, 'Mettre de côté');
  await eve.press((await eve.run('dico progres')).message, 'Tout remettre en révision');
  await type(eve, message, 'rent');

  const question = await alice.press(report.message, ALIGN);
  expect(question.text).toMatch(/1 mot à corriger.*\n.*le loyer → un loyer\n.*1 mot à retirer :\n.*la cave$/);
  expect([question.private, await keys()]).toEqual([true, imported]);
  expect((await alice.press(question.message, 'Confirmer')).text).toContain('1 mot corrigé, 1 mot retiré');
  const aligned = ['un loyer', 'le toit', 'le chat', 'libre', 'le mur'];
  const state = async () => [await keys(), (await alice.run('dico suivi')).text.match(/(?:Bob|Eve).*(?= · le)/g)];
  expect(await state()).toEqual([aligned, ['Bob · 1 vu, 1 réussi', 'Eve · 1 vu, 1 réussi']]);
  for (const pupil of [bob, eve]) expect((await pupil.run('dico reviser')).text).toMatch(/1 \/ 4\nle toit/);
  expect((await alice.press(report.message, ALIGN)).text).toContain('déjà aligné');

  await alice.press(question.message, 'Annuler');
  expect(await state()).toEqual([imported, expect.arrayContaining(['Bob · 1 vu, 1 réussi'])]);
  await alice.press(question.message, "Annuler l'annulation");
  expect(await state()).toEqual([aligned, ['Bob · 1 vu, 1 réussi', 'Eve · 1 vu, 1 réussi']]);
});

test.each([
  ['the chapters that it names', `${HEADER}le toit;roof;a\nautre;other;`, {}, ['le loyer', 'la cave']],
  ['the chapter of the option', 'clé;valeur\nle chien;dog', { chapitre: 'B' }, ['le chat']],
  ['no chapter, if it names none', 'clé;valeur\nle toit;roof', {}, ['libre']],
])('a file is the master of %s', async (_scope, content, options, removed) => {
  const { alice, confirmed, replace, keys } = await withSpreadsheet();
  const { message } = await replace(content, options);
  const before = await keys();
  await confirmed(await alice.press(message, ALIGN));
  expect(await keys()).toEqual(before.filter((key) => !removed.includes(key)));
});

test('it is not offered without remplacer, after a doubt or a skipped row, for a backup, or if nothing is missing', async () => {
  const { alice, send, replace } = await withSpreadsheet();
  const [backup] = (await alice.run('dico exporter', { format: 'sauvegarde' })).files;
  const answers = [
    await send('cours.csv', CORRECTED),
    await replace(`${CORRECTED}\nla porte;;A`),
    await replace(`${HEADER}le chat;cat;B`),
    await send('cours.zip', backup!.bytes, { remplacer: true }),
    await replace('clé;valeur\nun;<b>one</b>\ndeux;<b>two</b>'),
  ];
  expect(answers.at(-1)!.text).toContain('Vérifie la lecture');
  expect(answers.map(({ message }) => offers(message, ALIGN))).toEqual(Array(5).fill(false));
});

test.each([
  ['two missing entries have its value', 'grand;big;C\ngros;big;C', 'énorme;big;C'],
  ['two new keys have its value', 'grand;big;C', 'gros;big;C\nénorme;big;C'],
  ['the other key is not new', 'grand;big;C\ngros;big;C', 'gros;big;C'],
])('nothing is a correction if %s', async (_case, first, second) => {
  const { alice, replace } = await withSpreadsheet();
  await replace(HEADER + first);
  const { text } = await alice.press((await replace(HEADER + second)).message, ALIGN);
  expect([text.includes('à corriger'), text]).toEqual([false, expect.stringMatching(/à retirer :\n.*grand/)]);
});

test('after a restart, sending the file again brings back the same correction', async () => {
  const { world, alice, replace } = await withSpreadsheet();
  const { message } = await replace(CORRECTED);
  await world.restart();
  expect((await alice.press(message, ALIGN)).text).toContain('Renvoie-le');
  expect((await alice.press((await replace(CORRECTED)).message, ALIGN)).text).toContain('le loyer → un loyer');
});

test('days later, a key that looks like the missing one is still its correction, and a synonym is not', async () => {
  const { world, alice, replace } = await withSpreadsheet();
  const file = `${CORRECTED}\nle sous-sol;cellar;A`;
  await replace(file);
  await world.pass(3 * DAY_MS);
  expect((await alice.press((await replace(file)).message, ALIGN)).text).toMatch(
    /le loyer → un loyer\n.*à retirer :\n.*la cave$/,
  );
});

test('it asks again if the dictionary has changed, and does nothing once the import is undone', async () => {
  const { alice, replace, keys } = await withSpreadsheet();
  const before = await keys();
  const report = await replace(CORRECTED);
  const { message } = await alice.press(report.message, ALIGN);
  await put(alice, 'le lit', 'bed');
  expect((await alice.press(message, 'Confirmer')).text).toContain('ont changé');
  await alice.press(report.message, 'Annuler');
  expect((await alice.press(message, 'Confirmer')).text).toContain("je n'ai rien fait");
  expect((await keys()).toSorted()).toEqual([...before, 'le lit'].toSorted());
});

test('a file lists the changes that the question has no room for', async () => {
  const { alice, replace } = await withSpreadsheet();
  const rows = (start: string) =>
    Array.from({ length: 300 }, (_, index) => `${start}${index};sens${index};C`).join('\n');
  await replace(HEADER + rows('le mot'));
  const { message, files } = await alice.press((await replace(HEADER + rows('un mot'))).message, ALIGN);
  expect(String(files[0]!.bytes)).toContain('le mot299 → un mot299');
  expect((await alice.press(message, 'Confirmer')).text).toContain('300 mots corrigés');
});
