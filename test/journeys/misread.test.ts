import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { flatten, type Message } from '../../playground/discord/index.ts';
import { UploadFolder } from '../../src/dictionary/uploads/upload-folder.ts';
import { sweepUploads } from '../../src/dictionary/uploads/upload-service.ts';
import { MINUTE_MS } from '../../src/time/calendar.ts';
import { rows, workbook } from '../files/support.ts';
import { erase } from '../support/erasure.ts';
import { idOf, offers, read, type Answer } from '../support/member.ts';
import { entriesOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function withImporter() {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  const folder = new UploadFolder(world.settings.DATABASE_URL!);
  const send = (name: string, content: string | Uint8Array, options = {}) =>
    alice.run('dico importer', { fichier: world.discord.upload(name, content), ...options });
  const paste = async (lignes: string) => alice.submit(await alice.run('dico importer'), { lignes });
  const open = async ({ message }: Answer) => (await alice.press(message, 'Mal lu ?')).message;
  /** A step presses a switch, picks a menu's line, or types a separator. */
  async function correct(report: Answer, ...steps: (string | { typed: string })[]) {
    const panel = await open(report);
    for (const step of steps) {
      if (typeof step !== 'string') await alice.submit(await alice.select(panel, 'Taper'), { separateur: step.typed });
      else await (step.includes(':') ? alice.select(panel, step) : alice.press(panel, step));
    }
    return alice.press(panel, 'Appliquer');
  }
  return { world, alice, bob, folder, send, paste, open, correct };
}

const SWAP = 'Clé : colonne 2';
const latin1 = (text: string) => Buffer.from(text, 'latin1');

// prettier-ignore
const DOUBTFUL: [string, string | Buffer, (string | { typed: string })[], Record<string, string>][] = [
  ['two lines an entry', 'le gué\nford\nla berge\nbank', ['Sur 2 lignes'], { 'le gué': 'ford', 'la berge': 'bank' }],
  ['a made-up separator', 'oar <> la rame - en bois\nkeel <> la quille', [{ typed: '<>' }], { oar: 'la rame - en bois', keel: 'la quille' }],
  ['values over several lines', 'foc\tvoile avant\ntriangulaire\nmât\tespar', ['Lignes de suite'], { foc: 'voile avant\ntriangulaire', mât: 'espar' }],
  ['Mac Roman', latin1('bou\x8ee;flotteur\rma\x94tre;ch\x90ne'), ['Encodage : Mac Roman'], { bouée: 'flotteur', maître: 'chêne' }],
  ['Shift JIS', latin1('\x94\x4c;chat\n\x8c\xa2;chien'), ['Encodage : Shift JIS'], { 猫: 'chat', 犬: 'chien' }],
  ['spaces', 'amarre mooring line\nquai wharf', ['Séparateur : première espace'], { amarre: 'mooring line', quai: 'wharf' }],
  ['HTML', 'la proue\t<b>bow</b><br>prow', ['HTML'], { 'la proue': 'bow\nprow' }],
  ['commas in keys', 'sec,sèche;dry\nfrais,fraîche;fresh', ['Séparateur : point-virgule'], { 'sec,sèche': 'dry', 'frais,fraîche': 'fresh' }],
  ['commas in typed values', 'calme - still,quiet\nfort - loud,strong', ['Séparateur : virgule', 'Séparateur : « mot - sens »'], { calme: 'still,quiet', fort: 'loud,strong' }],
  ['an entry taken for a header', 'Question;Interrogation\nBateau;Navire', ['En-tête'], { Question: 'Interrogation', Bateau: 'Navire' }],
  ['a header taken for an entry', 'Chez nous;Chez eux\nport;harbour', ['En-tête'], { port: 'harbour' }],
  ['three languages', workbook({ Mots: rows(['mer', 'sea', 'Meer'], ['île', 'isle', 'Insel']) }), ['Clé : colonne 3', 'Valeur : colonne 1'], { Meer: 'mer', Insel: 'île' }],
];

test.each(DOUBTFUL)('%s comes right through the panel', async (_, content, steps, entries) => {
  const { alice, send, correct } = await withImporter();
  const { text } = await correct(await send('liste.txt', content), ...steps);
  expect(text).toContain(`Import terminé : ${Object.keys(entries).length} entrée`);
  expect(text).not.toContain('Vérifie la lecture');
  expect(await entriesOf(alice)).toEqual(entries);
});

describe('the panel', () => {
  const controlsOf = (message: Message) =>
    flatten(message.components).flatMap((part) =>
      part.type === 3 ? part.placeholder : part.type === 2 ? part.label?.replace(/^\P{L}+/u, '') : [],
    );

  test('previews without storing, and keeps every control in its place', async () => {
    const { alice, paste, open } = await withImporter();
    const panel = await open(await paste('un\none\ndeux\ntwo'));
    const controls = controlsOf(panel);
    expect([read(panel), offers(panel, 'Appliquer')]).toEqual([expect.stringContaining('aucune entrée'), false]);
    await alice.press(panel, 'Sur 2 lignes');
    expect([read(panel), controlsOf(panel)]).toEqual([expect.stringContaining('un : one\ndeux : two'), controls]);
    await alice.select(panel, SWAP);
    expect([read(panel), controlsOf(panel)]).toEqual([expect.stringContaining('one : un\ntwo : deux'), controls]);
    expect(await entriesOf(alice)).toEqual({});
  });

  test('applies what it showed, whatever another panel tried, and twice as once', async () => {
    const { alice, paste, open } = await withImporter();
    const report = await paste('a;b;c\nd;e;f');
    const [first, second] = [await open(report), await open(report)];
    expect(offers(first, 'Appliquer')).toBe(false);
    await alice.select(first, SWAP);
    await alice.select(second, 'Clé : colonne 3');
    const apply = idOf(first, 'Appliquer');
    for (let press = 0; press < 2; press++) await alice.click(first, apply);
    expect(await entriesOf(alice)).toEqual({ b: 'a', e: 'd' });
  });

  test('says what is replaced and lost, unless nothing was imported', async () => {
    const { paste, open } = await withImporter();
    expect(read(await open(await paste('mer;sea')))).toMatch(/remplace cet import.*révisions.*perdues/);
    expect(read(await open(await paste('un\none')))).toContain('Appliquer importe ton fichier');
  });

  test('is not offered for a file that no setting can read', async () => {
    const { send } = await withImporter();
    expect(offers((await send('cours.pdf', '%PDF-1.7\n')).message, 'Mal lu')).toBe(false);
  });
});

describe('applying it', () => {
  test('spares what was edited, deleted or added since, at each new reading', async () => {
    const { alice, send, correct } = await withImporter();
    await put(alice, 'ancre', 'à moi');
    const file = 'ancre;anchor;Anker\nvoile;sail;Segel\npont;deck;Deck\ncale;hold;Raum';
    const report = await send('mer.csv', file, { remplacer: true });
    await put(alice, 'voile', 'corrigé');
    await alice.run('dico supprimer', { cle: 'pont' });
    await put(alice, 'hold', 'ajouté');

    const german = await correct(report, 'Valeur : colonne 3');
    expect(german.text).toContain('2 clés modifiées ou supprimées depuis');
    expect(german.text).toContain('ancre : Anker\ncale : Raum');
    const mine = { voile: 'corrigé', hold: 'ajouté' };
    expect(await entriesOf(alice)).toEqual({ ...mine, ancre: 'Anker', cale: 'Raum' });
    const english = await correct(german, SWAP);
    expect(await entriesOf(alice)).toEqual({ ...mine, ancre: 'à moi', anchor: 'Anker', sail: 'Segel', deck: 'Deck' });
    await alice.press(english.message, 'Annuler');
    expect(await entriesOf(alice)).toEqual({ ...mine, ancre: 'à moi' });
  });

  test("leads from the first report's « Annuler » to the recent changes", async () => {
    const { alice, paste, correct } = await withImporter();
    const report = await paste('mer;sea');
    await correct(report, SWAP);
    expect((await alice.press(report.message, 'Annuler')).text).toMatch(/a remplacé cet import.*dico etat/);
  });

  test('keeps what was learnt of a key that both readings have', async () => {
    const { alice, paste, correct } = await withImporter();
    const report = await paste('mer;sea;Meer');
    const sitting = (await alice.run('dico reviser')).message;
    for (const label of ['Voir la réponse', 'Facile']) await alice.press(sitting, label);
    await correct(report, 'Valeur : colonne 3');
    expect((await alice.run('dico etat')).text).toContain('0 nouvelle');
  });

  test('leaves the first reading whole if the second does not fit', async () => {
    const { alice, paste, correct } = await withImporter();
    await alice.run('dico capacite', { puissance: 1 });
    const { text } = await correct(await paste('a;1\na;2\nb;3'), SWAP);
    expect(text).toContain('puissance:2');
    expect(await entriesOf(alice)).toEqual({ a: '1 ; 2', b: '3' });
  });

  test('imports afresh once the first reading is undone, into the dictionary that it was for', async () => {
    const { alice, paste, open } = await withImporter();
    await alice.run('dico ouvrir', { nom: 'Marine' });
    const report = await paste('mer;sea');
    const panel = await open(report);
    await alice.press(report.message, 'Annuler');
    await alice.run('dico ouvrir', { nom: 'Autre' });
    await alice.select(panel, SWAP);
    await alice.press(panel, 'Appliquer');
    await alice.run('dico ouvrir', { nom: 'Marine' });
    expect(await entriesOf(alice)).toEqual({ sea: 'mer' });
  });
});

describe('the kept file', () => {
  const GONE = "Je n'ai plus ce fichier";

  test('survives a restart, is for its sender only, and goes after 15 minutes', async () => {
    const { world, alice, bob, folder, send, correct } = await withImporter();
    const report = await send('mer.csv', 'mer;sea');
    await world.restart(14 * MINUTE_MS);
    expect((await bob.press(report.message, 'Mal lu')).text).toContain(GONE);
    const again = await correct(report, SWAP);
    expect(await entriesOf(alice)).toEqual({ sea: 'mer' });
    await world.pass(MINUTE_MS);
    expect((await alice.press(again.message, 'Mal lu')).text).toContain(GONE);
    await world.bot.runJobs(({ name }) => name === 'uploads');
    expect(readdirSync(folder.path)).toEqual([]);
    await world.housekeep();
    expect(await world.store.db.selectFrom('uploads').selectAll().execute()).toEqual([]);
  });

  test('is in no table, has no URL, is named in an export, and goes with an erasure', async () => {
    const { world, alice, folder, send, paste } = await withImporter();
    await send('journal.txt', 'confidence');
    await paste('aveu');
    const kept = readdirSync(folder.path).map((name) => readFileSync(join(folder.path, name), 'utf8'));
    expect([kept.includes('confidence'), kept.join()]).toEqual([true, expect.not.stringContaining('http')]);
    for (const { name } of await world.store.db.introspection.getTables()) {
      const table = await sql`select * from ${sql.table(name)}`.execute(world.store.db);
      expect(JSON.stringify(table.rows)).not.toMatch(/confidence|journal|aveu/);
    }
    const { files } = await alice.run('donnees exporter');
    expect(JSON.parse(files[0]!.bytes.toString()).recentImports).toMatchObject([
      { filename: 'journal.txt', bytes: 10 },
      { pasted: 'aveu' },
    ]);
    await erase(alice);
    expect(readdirSync(folder.path)).toEqual([]);
  });

  test("is one of a member's last three, and the oldest go when the folder is full", async () => {
    const { world, alice, folder, paste } = await withImporter();
    const reports = [await paste('a;1'), await paste('b;2'), await paste('c;3'), await paste('d;4')];
    const stillKept = async () => {
      const answers: boolean[] = [];
      for (const { message } of reports) answers.push(!(await alice.press(message, 'Mal lu')).text.includes(GONE));
      return answers;
    };
    expect(await stillKept()).toEqual([false, true, true, true]);
    await sweepUploads({ db: world.store.reader, now: world.now }, folder, 7);
    expect(await stillKept()).toEqual([false, false, true, true]);
  });

  test('is done without if the disk refuses it', async () => {
    const { world, alice, folder, paste } = await withImporter();
    mkdirSync(dirname(folder.path), { recursive: true });
    writeFileSync(folder.path, '');
    expect(offers((await paste('mer;sea')).message, 'Mal lu')).toBe(false);
    expect(await entriesOf(alice)).toEqual({ mer: 'sea' });
    expect(world.logs).toContainEqual(expect.objectContaining({ level: 'warn', msg: 'upload not kept' }));
  });
});
