// /dico exporter with notes, chapters and several dictionaries, and workbooks of several sheets on their way in.

import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { rows, workbook } from '../files/support.ts';
import type { Member } from '../support/member.ts';
import { withImporter } from '../support/scenes.ts';
import { entriesOf, put } from '../support/steps.ts';

const CSV = '\ufeffclé;valeur;Note;Chapitre\r\n007;1/2;Un espion;Films\r\nmer;sea;;\r\n';

async function exported(member: Member, options = {}) {
  const { files, text } = await member.run('dico exporter', options);
  return { text, ...files[0]!, content: String(files[0]!.bytes) };
}

test.each(['csv', 'xlsx', 'anki'])('%s carries notes and chapters to another member', async (format) => {
  const { world, alice, bob, send } = await withImporter();
  await send('a.csv', CSV);
  const { filename, bytes, text } = await exported(alice, { format });
  expect(text).not.toContain('laisse de côté');
  await bob.run('dico importer', { fichier: world.discord.upload(filename, bytes) });
  expect((await exported(bob)).content).toBe(CSV);
});

test('anki makes subdecks, and json and texte say what they leave out', async () => {
  const { alice, send } = await withImporter();
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  await put(alice, 'mer', 'sea');
  expect((await exported(alice)).content).toBe('\ufeffclé;valeur\r\nmer;sea\r\n');
  expect((await exported(alice, { format: 'anki' })).content).toBe('#separator:tab\n#html:true\nmer\tsea\n');
  expect((await exported(alice, { format: 'json' })).text).not.toContain('laisse de côté');

  await send('a.csv', 'clé;valeur;Chapitre\nciel;sky;Air');
  expect((await exported(alice)).content).toBe('\ufeffclé;valeur;Chapitre\r\nmer;sea;\r\nciel;sky;Air\r\n');
  expect((await exported(alice, { format: 'texte' })).text).toContain('laisse de côté les chapitres.');

  await send('a.csv', CSV);
  expect((await exported(alice, { format: 'json' })).text).toContain('laisse de côté les notes et les chapitres.');
  expect((await exported(alice, { format: 'anki' })).content).toContain(
    '#deck column:3\nmer\tsea\tAnglais\nciel\tsky\tAnglais::Air\n007\t1/2<hr class=note>Un espion\tAnglais::Films\n',
  );
});

test('dico picks the dictionary to export, and leaves the open one open', async () => {
  const { alice, bob } = await withImporter();
  for (const nom of ['Anglais', 'Italien']) {
    await alice.run('dico ouvrir', { nom });
    await put(alice, 'langue', nom);
  }
  const [choice] = (await alice.complete('dico exporter', 'dico', 'angl')).choices;
  expect((await exported(alice, { dico: choice!.value, format: 'xlsx' })).filename).toBe('anglais.xlsx');
  expect(await entriesOf(alice)).toEqual({ langue: 'Italien' });
  expect((await bob.run('dico exporter', { dico: choice!.value })).files).toEqual([]);
});

test('a large xlsx comes in parts that each import back', async () => {
  const { world, alice, bob, send } = await withImporter();
  const entries = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`m${at}`, randomBytes(900).toString('hex')]),
  );
  await send('mots.json', JSON.stringify(entries));
  const limited = world.member('Alice', { id: alice.id, attachmentSizeLimit: 25_000 });
  const { files } = await limited.run('dico exporter', { format: 'xlsx' });
  expect(files.map(({ bytes }) => bytes.length <= 25_000)).toEqual([true, true]);
  for (const { filename, bytes } of files)
    await bob.run('dico importer', { fichier: world.discord.upload(filename, bytes) });
  expect(await entriesOf(bob)).toEqual(entries);
});

test('sheets with the same columns become chapters, and a hidden one is not even counted', async () => {
  const { alice, send } = await withImporter();
  const sheet = (...pair: string[]) => rows(['Mot', 'Sens'], pair);
  const sheets = {
    _Notes: sheet('Léa', 'bien'),
    Mer: sheet('foc', 'jib'),
    Ciel: sheet('lune', 'moon'),
    Aide: rows(['?']),
  };
  expect((await send('a.xlsx', workbook(sheets))).text).toContain("Je n'ai pas lu la feuille Aide :");
  expect((await exported(alice)).content).toBe('\ufeffclé;valeur;Chapitre\r\nfoc;jib;Mer\r\nlune;moon;Ciel\r\n');
});
