// /dico importer and /dico exporter, as a member meets them. The formats themselves are tested in test/files.

import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { ankiPackage, collection } from '../files/support.ts';
import { withImporter } from '../support/scenes.ts';
import { entriesOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

test('the report counts, previews, and lists each skipped line by number and cause', async () => {
  const { alice, send } = await withImporter();
  await put(alice, 'chat', 'un félin');
  const file = `Mon vocabulaire\nMot;Définition\nchat;cat\nchien;dog\n\nloup;\nCHIEN;hound\n${'k'.repeat(101)};v\n007;1/2`;
  const { text, private: isPrivate } = await send('mots.csv', file);
  expect(isPrivate).toBe(true);
  expect(text).toContain('2 mots ajoutés, 1 déjà présent');
  expect(text).toMatch(/chat : cat\nchien : dog ; hound\n007 : 1\/2/);
  expect(text).toContain('1 ligne donnait une autre traduction');
  expect(text).toContain('Mot : colonne 1 (Mot). Traduction : colonne 2 (Définition).');
  expect(text).toMatch(/ligne 1 pour un titre/);
  expect(text).toMatch(/Ligne 6 : pas de traduction\nLigne 8 : mot de plus de 100/);
  expect(await entriesOf(alice)).toEqual({ chat: 'un félin', chien: 'dog ; hound', '007': '1/2' });

  expect((await send('mots.csv', file, { remplacer: true })).text).toContain(
    '0 mot ajouté, 1 remplacé, 2 déjà présents',
  );
  expect((await entriesOf(alice)).chat).toBe('cat');
});

test('a doubtful reading says so first, and a file that is not Unicode says how it was read', async () => {
  const { send } = await withImporter();
  const doubtful = await send('anki.txt', 'la vrille\t<i>gimlet</i>');
  expect(doubtful.text).toMatch(/^\P{L}*Vérifie la lecture.*balises HTML[^]*Import terminé[^]*Pas de ligne d'en-tête/u);
  const { text } = await send('mots.csv', Buffer.from('été;summer', 'latin1'));
  expect(text).toContain('« Windows-1252 »');
  expect(text).not.toContain('Vérifie la lecture');
});

test('an Anki package may weigh 25 MiB with its media', async () => {
  const { world, alice, send } = await withImporter();
  const notes = collection('collection.anki21b', [{ fields: ['la vrille', '<i>gimlet</i>[sound:0]'] }]);
  const bytes = ankiPackage('collection.anki21b', notes, { 0: randomBytes(6 * 2 ** 20) });
  const fichier = world.discord.upload('outils.apkg', bytes, 25 * 2 ** 20 + 1);
  expect((await alice.run('dico importer', { fichier })).text).toContain('25 Mio');
  expect((await send('outils.apkg', bytes)).text).toContain('Mot : colonne 1 (Recto)');
  expect(await entriesOf(alice)).toEqual({ 'la vrille': 'gimlet' });
});

test('a long list of skipped lines comes as a file', async () => {
  const { send } = await withImporter();
  const { files, text } = await send(
    'mots.csv',
    `a;b\n${Array.from({ length: 40 }, (_, line) => `mot${line};`).join('\n')}`,
  );
  expect(text).toContain('40 lignes ignorées');
  expect(files[0]!.bytes.toString().trim().split('\n')).toHaveLength(40);
});

test('entries that do not fit write nothing, and the message names the capacity that would do', async () => {
  const { alice, send } = await withImporter();
  await alice.run('dico capacite', { puissance: 1 });
  expect((await send('mots.csv', 'a;1\nb;2\nc;3\nd;4\ne;5')).text).toMatch(/dico capacite.* puissance:3/);
  expect(await entriesOf(alice)).toEqual({});
});

test('pasted lines are imported, and given back when some were not', async () => {
  const { alice } = await withImporter();
  const paste = async (lignes: string) => alice.submit(await alice.run('dico importer'), { lignes });
  expect((await paste('chat\tcat\nchien\tdog, hound')).files).toEqual([]);
  expect(await entriesOf(alice)).toEqual({ chat: 'cat', chien: 'dog, hound' });
  const refused = await paste('une seule colonne');
  expect(refused.text).toContain("qu'une colonne");
  expect(refused.files[0]!.bytes.toString()).toBe('une seule colonne');
});

test.each([
  ['cours.pdf', Buffer.from('%PDF-1.7\n'), 'PDF'],
  ['photo.png', Buffer.from('89504e470d0a1a0a0000', 'hex'), 'images'],
  ['paquet.apkg', Buffer.from('504b03040000', 'hex'), 'paquet Anki est abîmé'],
  ['vide.csv', Buffer.from('\n\n'), 'aucune ligne'],
  ['liste.json', Buffer.from('{"a": '), 'ligne 1'],
])('%s gets a message that says what to do', async (name, bytes, advice) => {
  const { send } = await withImporter();
  expect((await send(name, bytes)).text).toContain(advice);
});

test('a file over 5 MiB is never downloaded, and a failed download changes nothing', async () => {
  const world = await startWorld({ faulty: true });
  const { alice } = world.trio;
  let downloads = 0;
  world.discord.sabotage = (_, path) => (path.includes('attachments/') && ++downloads ? { status: 404 } : undefined);
  const send = (size?: number) =>
    alice.run('dico importer', { fichier: world.discord.upload('mots.csv', 'a;b', size) });
  expect([(await send(5 * 2 ** 20 + 1)).text, downloads]).toEqual([expect.stringContaining('5 Mio'), 0]);
  expect([(await send()).text, downloads]).toEqual([expect.stringContaining('télécharger'), 1]);
  expect(await entriesOf(alice)).toEqual({});
});

test.each(['csv', 'anki', 'json'])('a large %s export comes in parts that each import back', async (format) => {
  const { world, alice, bob, send } = await withImporter();
  const entries = Object.fromEntries([
    ...['-ment', '=SOMME(A1:A3)', "'=a"].map((key) => [key, key]),
    ...Array.from({ length: 60 }, (_, index) => [`mot ${index}`, `"é;\n${'x'.repeat(1900)}`]),
  ]);
  await send('mots.json', JSON.stringify(entries));
  const limited = world.member('Alice', { id: alice.id, attachmentSizeLimit: 20_000 });
  const { files } = await limited.run('dico exporter', { format });
  expect(files.length).toBeGreaterThan(5);
  for (const { filename, bytes } of files)
    await bob.run('dico importer', { fichier: world.discord.upload(filename, bytes) });
  expect(await entriesOf(bob)).toEqual(entries);
});

test('the default export is a CSV, and texte is the whole listing', async () => {
  const { alice } = await withImporter();
  await alice.run('dico ouvrir', { nom: 'Été 2026 !' });
  await put(alice, 'chat', 'c'.repeat(500));
  expect((await alice.run('dico exporter')).files.map(({ filename }) => filename)).toEqual(['ete-2026.csv']);
  const { files } = await alice.run('dico exporter', { format: 'texte' });
  expect(files[0]!.bytes.toString()).toContain(`DEBUT\nchat : ${'c'.repeat(500)}\nFIN`);
});

test('an export is sent whatever the permissions say, and says so if Discord refuses it', async () => {
  const world = await startWorld({ faulty: true });
  const alice = world.member('Alice', { appPermissions: 0n });
  await put(alice, 'a', 'b');
  expect((await alice.run('dico exporter')).files).toHaveLength(1);
  world.discord.repliesNeedAttachFiles = true;
  expect((await alice.run('dico exporter')).text).toContain('Joindre des fichiers');
});

test('a paste that the form cut loses no word in silence', async () => {
  const { alice } = await withImporter();
  const lignes = Array.from({ length: 300 }, (_, line) => `mot${line + 100}\tune assez longue valeur`)
    .join('\n')
    .slice(0, 3995);
  const { text } = await alice.submit(await alice.run('dico importer'), { lignes });
  expect(text).toContain("s'arrête à 4000 caractères");
  expect(Object.values(await entriesOf(alice))).toEqual(Array(128).fill('une assez longue valeur'));
});

test('capacity grows to fit an import, unless the member chose it', async () => {
  const { alice, send } = await withImporter();
  const words = (count: number) => Array.from({ length: count }, (_, at) => `mot${at};word${at}`).join('\n');
  expect((await send('mots.csv', words(4096))).text).not.toContain('agrandi');
  expect((await send('mots.csv', words(4097))).text).toContain('agrandi ton dico');
  await alice.run('dico capacite', { puissance: 13 });
  expect((await send('mots.csv', words(8193))).text).toMatch(/dico capacite.* puissance:14/);
});

test('the report says what it cut, dashed or could not keep', async () => {
  const { send } = await withImporter();
  const cut = await send(
    'a.csv',
    `Mot;Sens;Note;Chapitre\nfoc;jib;${'n'.repeat(1001)};${'c'.repeat(41)}\nfoc;jib;;Mer`,
  );
  expect(cut.text).toMatch(/1 note coupée.*\n1 nom de chapitre coupé.*\n1 mot venait dans plusieurs chapitres/);
  const verbs = await send('b.txt', Array.from('abcde', (key) => `${key}\tblow, blew, blown`).join('\n'));
  expect(verbs.text).toContain('remplacé les virgules par des tirets');
  const anki = await send('c.txt', '#html:true\nris[sound:a.mp3]\treef<img src=a.png>\n<img src=b.png>\tmast');
  expect(anki.text).toMatch(/2 cartes avaient une image, 1 carte avait un son[^]*Ligne 3 : .* une image ou un son/);
});

test('the fullest report fits a message, and attaches the skipped lines that do not', async () => {
  const { alice, send } = await withImporter();
  await alice.run('dico ouvrir', { nom: '*'.repeat(40) });
  const long = (word: string, length: number) => word.padEnd(length, word.startsWith('clef') ? '*' : 'é');
  const nine = (cell: (at: number) => string) => Array.from({ length: 9 }, (_, at) => cell(at));
  const names = [
    'Front',
    'Back',
    'Chapitre',
    ...nine((at) => long(`note${'x'.repeat(at)}`, 50)),
    ...nine((at) => long(`lien${'x'.repeat(at)}`, 50)),
  ];
  const card = (at: number, value: string) => [
    long(`clef${at % 9}`, 100),
    `${long(value + at, 200)}[sound:a.mp3]`,
    long(`partie${at}`, 60),
    ...nine((column) => long(`${value} ${at} ${column}`, 200)),
    ...nine((column) => `https://example.org/${at}/${column}`),
  ];
  const pictures = Array.from({ length: 15 }, (_, at) => [`<img src=${at}.png>`, `réponse${at}`]);
  const file = (value: string) => {
    const notes = [...Array.from({ length: 30 }, (_, at) => card(at, value)), ...pictures];
    return [`#html:true\n#columns:${names.join('\t')}`, ...notes.map((cells) => cells.join('\t'))]
      .join('\n')
      .replace('\n<img', `${'\n'.repeat(100_000)}<img`);
  };
  await send('a.txt', file('avant'));
  const { text, files } = await send('a.txt', file('après'), { remplacer: true });
  expect(text).toMatch(/9 remplacés[^]*15 lignes ignorées/);
  expect(files[0]?.bytes.toString().trim().split('\n')).toHaveLength(15);
});
