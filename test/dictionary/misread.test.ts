// « Mal lu ? », the panel that reads an imported file again with other options.

import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { flatten, type Message } from '../../playground/discord/index.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { newUpload, Uploads } from '../../src/dictionary/uploads.ts';
import { rows, workbook } from '../files/support.ts';
import { idOf, offers, read, type Answer, type Member } from '../support/member.ts';
import { withImporter } from '../support/scenes.ts';
import { dataOf, entriesOf, erase, publish, put } from '../support/steps.ts';

async function withPanel() {
  const { world, alice, bob, send } = await withImporter();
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
  return { world, alice, bob, send, paste, open, correct };
}

const SWAP = 'Mot : colonne 2';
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
  ['an entry taken for a header', 'Word;Mot\nBoat;Bateau', ['En-tête'], { Word: 'Mot', Boat: 'Bateau' }],
  ['a header taken for an entry', 'Chez nous;Chez eux\nport;harbour', ['En-tête'], { port: 'harbour' }],
  ['another sheet', workbook({ Aide: rows(['Lire', 'La mer']), U1: rows(['Mot', 'Sens'], ['foc', 'jib']) }), ['Feuille : U1'], { foc: 'jib' }],
  ['synonyms that begin alike', Array.from('abcde').map((key) => `${key}\tglow, gleam, glint`).join('\n'), ['Tirets'], Object.fromEntries(Array.from('abcde').map((key) => [key, 'glow, gleam, glint']))],
  ['three languages', workbook({ Mots: rows(['mer', 'sea', 'Meer'], ['île', 'isle', 'Insel']) }), ['Mot : colonne 3', 'Traduction : colonne 1'], { Meer: 'mer', Insel: 'île' }],
];

test.each(DOUBTFUL)('%s comes right through the panel', async (_, content, steps, entries) => {
  const { alice, send, correct } = await withPanel();
  const { text } = await correct(await send('liste.txt', content), ...steps);
  expect(text).toContain(`Import terminé : ${Object.keys(entries).length} mot`);
  expect(text).not.toContain('Vérifie la lecture');
  expect(await entriesOf(alice)).toEqual(entries);
});

describe('the panel', () => {
  const controlsOf = (message: Message) =>
    flatten(message.components).flatMap((part) =>
      part.type === 3 ? part.placeholder : part.type === 2 ? part.label?.replace(/^\P{L}+/u, '') : [],
    );

  test('previews without storing, and offers the columns once there are some', async () => {
    const { alice, paste, open } = await withPanel();
    const panel = await open(await paste('un\none\ndeux\ntwo'));
    const controls = ['Colonne du mot', 'Colonne de la traduction', ...controlsOf(panel)];
    expect([read(panel), offers(panel, 'Appliquer')]).toEqual([expect.stringContaining('aucun mot'), false]);
    await alice.press(panel, 'Sur 2 lignes');
    expect([read(panel), controlsOf(panel)]).toEqual([expect.stringContaining('un : one\ndeux : two'), controls]);
    await alice.select(panel, SWAP);
    expect([read(panel), controlsOf(panel)]).toEqual([expect.stringContaining('one : un\ntwo : deux'), controls]);
    expect(await entriesOf(alice)).toEqual({});
  });

  test('applies what it showed, whatever another panel tried, and twice as once', async () => {
    const { alice, paste, open } = await withPanel();
    const report = await paste('a;b;c\nd;e;f');
    const [first, second] = [await open(report), await open(report)];
    expect(offers(first, 'Appliquer')).toBe(false);
    await alice.select(first, SWAP);
    await alice.select(second, 'Mot : colonne 3');
    const apply = idOf(first, 'Appliquer');
    for (let press = 0; press < 2; press++) await alice.click(first, apply);
    expect(await entriesOf(alice)).toEqual({ b: 'a', e: 'd' });
  });

  test('says what is replaced, unless nothing was imported', async () => {
    const { paste, open } = await withPanel();
    expect(read(await open(await paste('mer;sea')))).toContain('remplace cet import, sauf ce que tu as modifié');
    expect(read(await open(await paste('un\none')))).toContain('« Appliquer » importe ton fichier');
  });

  test('is not offered for a file that no setting can read', async () => {
    const { send } = await withPanel();
    expect(offers((await send('cours.pdf', '%PDF-1.7\n')).message, 'Mal lu')).toBe(false);
  });
});

describe('applying it', () => {
  test('spares what was edited, deleted or added since, at each new reading', async () => {
    const { alice, send, correct } = await withPanel();
    await put(alice, 'ancre', 'à moi');
    const file = 'ancre;anchor;Anker\nvoile;sail;Segel\npont;deck;Deck\ncale;hold;Raum';
    const report = await send('mer.csv', file, { remplacer: true });
    await put(alice, 'voile', 'corrigé');
    await alice.run('dico supprimer', { cle: 'pont' });
    await put(alice, 'hold', 'ajouté');

    const german = await correct(report, 'Traduction : colonne 3');
    expect(german.text).toContain('2 mots modifiés ou supprimés depuis');
    expect(german.text).toContain('ancre : Anker\ncale : Raum');
    const mine = { voile: 'corrigé', hold: 'ajouté' };
    expect(await entriesOf(alice)).toEqual({ ...mine, ancre: 'Anker', cale: 'Raum' });
    const english = await correct(german, SWAP);
    expect(await entriesOf(alice)).toEqual({ ...mine, ancre: 'à moi', anchor: 'Anker', sail: 'Segel', deck: 'Deck' });
    await alice.press(english.message, 'Annuler');
    expect(await entriesOf(alice)).toEqual({ ...mine, ancre: 'à moi' });
  });

  test('does not bring back, with remplacer, a word of the new reading that was added or deleted since', async () => {
    const { alice, send, correct } = await withPanel();
    await put(alice, 'sail', 'ancien');
    const report = await send('mer.csv', 'voile;sail\npont;deck\ncale;hold', { remplacer: true });
    await alice.run('dico supprimer', { cle: 'sail' });
    await put(alice, 'deck', 'à moi');
    expect((await correct(report, SWAP)).text).toContain('2 mots modifiés ou supprimés depuis');
    expect(await entriesOf(alice)).toEqual({ deck: 'à moi', hold: 'cale' });
  });

  test('leaves one change in the history, however many readings there were', async () => {
    const { world, paste, correct } = await withPanel();
    await correct(await correct(await paste('mer;sea;Meer'), SWAP), 'Mot : colonne 3');
    const changes = await world.store.db.selectFrom('undo_changes').selectAll().where('at', '>', 0).execute();
    expect(changes).toMatchObject([{ removes: 1, sample: 'meer' }]);
  });

  test("leads from the first report's « Annuler » to the recent changes", async () => {
    const { alice, paste, correct } = await withPanel();
    const report = await paste('mer;sea');
    await correct(report, SWAP);
    expect((await alice.press(report.message, 'Annuler')).text).toMatch(/a remplacé cet import.*dico etat/);
  });

  test('keeps what was learnt of a key that both readings have', async () => {
    const { alice, paste, correct } = await withPanel();
    const report = await paste('mer;sea;Meer');
    const session = (await alice.run('dico reviser')).message;
    for (const label of ['Voir la réponse', 'Facile']) await alice.press(session, label);
    await correct(report, 'Traduction : colonne 3');
    expect((await alice.run('dico etat')).text).toContain('0 nouvelle');
  });

  test('leaves the first reading whole if the second does not fit', async () => {
    const { alice, paste, correct } = await withPanel();
    await alice.run('dico capacite', { puissance: 1 });
    const { text } = await correct(await paste('a;1\na;2\nb;3'), SWAP);
    expect(text).toContain('puissance:2');
    expect(await entriesOf(alice)).toEqual({ a: '1 ; 2', b: '3' });
  });

  test('imports afresh once the first reading is undone, into the dictionary that it was for', async () => {
    const { alice, paste, open } = await withPanel();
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

  test('once the first reading is undone, brings in a word that the member has deleted since', async () => {
    const { alice, paste, open } = await withPanel();
    await alice.run('dico ajouter', { cle: 'sea', valeur: 'océan' });
    const report = await paste('mer;sea\nciel;sky');
    const panel = await open(report);
    await alice.press(report.message, 'Annuler');
    await alice.run('dico supprimer', { cle: 'sea' });
    await alice.select(panel, SWAP);
    await alice.press(panel, 'Appliquer');
    expect(await entriesOf(alice)).toEqual({ sea: 'mer', sky: 'ciel' });
  });
});

describe('the kept file', () => {
  const GONE = "Je n'ai plus ce fichier";

  test('is for its sender only, and goes after 15 minutes', async () => {
    const { world, alice, bob, send, correct } = await withPanel();
    const report = await send('mer.csv', 'mer;sea');
    await world.pass(14 * MINUTE_MS);
    expect((await bob.press(report.message, 'Mal lu')).text).toContain(GONE);
    const again = await correct(report, SWAP);
    expect(await entriesOf(alice)).toEqual({ sea: 'mer' });
    await world.pass(MINUTE_MS);
    expect((await alice.press(again.message, 'Mal lu')).text).toContain(GONE);
  });

  test('must be sent again after a restart, and its import can still be undone', async () => {
    const { world, alice, send, open } = await withPanel();
    const report = await send('mer.csv', 'mer;sea');
    const panel = await open(report);
    await alice.select(panel, SWAP);
    await world.restart();
    expect((await alice.press(panel, 'Appliquer')).text).toMatch(/plus ce fichier.*Renvoie-le avec .dico importer/);
    expect(await entriesOf(alice)).toEqual({ mer: 'sea' });
    await alice.press(report.message, 'Annuler');
    expect(await entriesOf(alice)).toEqual({});
  });

  test("gives way to the member's next one, which an earlier panel cannot apply", async () => {
    const { alice, paste, open } = await withPanel();
    const panel = await open(await paste('mer;sea'));
    await alice.select(panel, SWAP);
    await alice.select(await open(await paste('île;isle')), SWAP);
    expect((await alice.press(panel, 'Appliquer')).text).toContain(GONE);
    expect(await entriesOf(alice)).toEqual({ mer: 'sea', île: 'isle' });
  });

  test('is in no table, is named in an export, and goes with an erasure', async () => {
    const { world, alice, send, paste } = await withPanel();
    const exported = async () => (await dataOf(alice)).recentImports;
    await send('journal.txt', 'confidence');
    expect(await exported()).toMatchObject([{ filename: 'journal.txt', bytes: 10 }]);
    const report = await paste('aveu');
    expect(await exported()).toMatchObject([{ pasted: 'aveu' }]);
    for (const { name } of await world.store.db.introspection.getTables()) {
      const table = await sql`select * from ${sql.table(name)}`.execute(world.store.db);
      expect(JSON.stringify(table.rows)).not.toMatch(/confidence|journal|aveu/);
    }
    await erase(alice);
    expect((await alice.press(report.message, 'Mal lu')).text).toContain(GONE);
  });

  const fileOf = (bytes: number) =>
    newUpload(
      { dictionaryId: 'first', replace: false, bytes: Buffer.alloc(bytes) },
      { kind: 'refused', cause: 'empty' },
      0,
    );

  test('goes when memory is short, the largest first', () => {
    const uploads = new Uploads();
    const sizes = { small: 100, large: 20 * 2 ** 20, medium: 5 * 2 ** 20, latest: 25 * 2 ** 20 };
    for (const [member, bytes] of Object.entries(sizes)) uploads.keep(member, fileOf(bytes));
    expect(Object.keys(sizes).filter((member) => uploads.find(member, 0))).toEqual(['small', 'medium', 'latest']);
    for (const member of Object.keys(sizes)) uploads.drop(member);
  });

  test('leaves memory after its own 15 minutes, with nobody asking', () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const uploads = new Uploads();
    uploads.keep('alice', fileOf(1));
    vi.advanceTimersByTime(10 * MINUTE_MS);
    const latest = fileOf(1);
    uploads.keep('alice', latest);
    vi.advanceTimersByTime(14 * MINUTE_MS);
    expect(uploads.find('alice', 0)).toBe(latest);
    vi.advanceTimersByTime(MINUTE_MS);
    expect(uploads.find('alice', 0)).toBeUndefined();
  });
});

describe('notes and chapters', () => {
  const FILE =
    'N°;Mot;Sens;Exemple;Thème;Auteur\n1;foc;jib;Hisse le foc.;Mer;Léa\n2;pic;peak;Le pic est haut.;Mont;Tom';
  const shown = async (member: Member, cle: string) => (await member.run('dico voir', { cle })).text;
  const detailsOf = async (member: Member) =>
    (await dataOf(member)).dictionaries.flatMap(({ entries = [] }) =>
      entries.map(({ note, chapter }) => [note, chapter]),
    );
  const pickAll = (member: Member, panel: Message, placeholder: string, ...labels: string[]) => {
    const menu = flatten(panel.components).find((part) => part.type === 3 && part.placeholder === placeholder);
    const values = menu.options.filter(({ label }) => labels.some((each) => label.includes(each)));
    return member.choose(
      panel,
      menu.custom_id,
      values.map(({ value }) => value),
    );
  };

  test('the report names what was kept and what was not', async () => {
    const { alice, send } = await withPanel();
    const { text } = await send('mots.csv', FILE);
    expect(text).toContain('2 notes (Exemple, Auteur)\n2 chapitres : Mer, Mont\nColonnes laissées de côté : N°');
    expect(await shown(alice, 'foc')).toContain('Hisse le foc.');
  });

  test('the panel chooses their columns, or none, and joins columns as the value', async () => {
    const { alice, send, open } = await withPanel();
    const panel = await open(await send('mots.csv', FILE));
    await alice.select(panel, 'Chapitre : colonne 6');
    await pickAll(alice, panel, 'Colonnes de la note', 'Thème');
    expect(read(panel)).toMatch(/foc : jib · Léa\n.*Thème : Mer/);
    const again = await open(await alice.press(panel, 'Appliquer'));
    expect(await detailsOf(alice)).toEqual([
      ['Thème : Mer', 'Léa'],
      ['Thème : Mont', 'Tom'],
    ]);

    await alice.select(again, 'Chapitre : aucun');
    await pickAll(alice, again, 'Colonnes de la note');
    await pickAll(alice, again, 'Colonne de la traduction', 'Sens', 'Auteur');
    await alice.press(again, 'Appliquer');
    expect(await entriesOf(alice)).toEqual({ foc: 'jib ; Léa', pic: 'peak ; Tom' });
    expect(await detailsOf(alice)).toEqual([
      [undefined, undefined],
      [undefined, undefined],
    ]);
  });

  test('`chapitre` and `dico` place a file, pasted lines and a backup, through a new reading too', async () => {
    const { alice, bob, world, send, correct } = await withPanel();
    await alice.run('dico ouvrir', { nom: 'Marine' });
    await alice.run('dico ouvrir', { nom: 'Autre' });
    await correct(await send('mots.csv', 'jib;foc', { dico: 'marine', chapitre: 'Juin' }), SWAP);
    const form = await alice.run('dico importer', { dico: 'Marine', chapitre: 'JUIN' });
    await alice.submit(form, { lignes: 'ris;reef' });
    expect((await send('mots.csv', 'a;b', { dico: 'Mar' })).text).toContain("Aucun de tes dicos ne s'appelle Mar");
    expect(await entriesOf(alice)).toEqual({});
    expect(await detailsOf(alice)).toEqual([
      [undefined, 'Juin'],
      [undefined, 'Juin'],
    ]);

    const [backup] = (await alice.run('dico exporter', { format: 'sauvegarde', dico: 'Marine' })).files;
    await bob.run('dico importer', { fichier: world.discord.upload('marine.zip', backup!.bytes), chapitre: 'Mai' });
    expect(await detailsOf(bob)).toEqual([
      [undefined, 'Mai'],
      [undefined, 'Mai'],
    ]);
  });

  test('those of a known key change only with remplacer, and only if the file has them', async () => {
    const { alice, send } = await withPanel();
    await alice.run('dico ajouter', { cle: 'foc', valeur: 'jib', note: 'à moi', chapitre: 'Voiles' });
    expect((await send('mots.csv', 'Mot;Sens;Note\nfoc;jib;du fichier')).text).toContain('Pour 1 mot déjà présent');
    await send('mots.csv', 'foc;genoa', { remplacer: true });
    expect(await detailsOf(alice)).toEqual([['à moi', 'Voiles']]);
    const report = await send('mots.csv', 'Mot;Sens;Note\nfoc;genoa;du fichier', { remplacer: true });
    expect(await detailsOf(alice)).toEqual([['du fichier', 'Voiles']]);
    await alice.press(report.message, 'Annuler');
    expect(await detailsOf(alice)).toEqual([['à moi', 'Voiles']]);
  });

  test('remplacer says when an empty cell takes a note away', async () => {
    const { alice, send } = await withPanel();
    await alice.run('dico ajouter', { cle: 'foc', valeur: 'jib', note: 'à moi' });
    const { text } = await send('mots.csv', 'Mot;Sens;Note\nfoc;jib;\nris;reef;un pli', { remplacer: true });
    expect(text).toMatch(/1 mot a perdu sa note[^]*foc : jib · à moi/);
  });

  test('an import that would make a 201st chapter changes nothing', async () => {
    const { alice, send } = await withPanel();
    const lines = Array.from({ length: 200 }, (_, at) => `mot${at};word${at};;partie ${at}`);
    await send('mots.csv', ['clé;valeur;Note;Chapitre', ...lines].join('\n'));
    expect((await send('mots.csv', 'foc;jib', { chapitre: 'Mer' })).text).toContain('200 chapitres au plus');
    expect(Object.keys(await entriesOf(alice))).toHaveLength(200);
  });

  test('the question before an import into a published list shows a note, wherever it is', async () => {
    const { alice, send } = await withPanel();
    await put(alice, 'mer', 'sea');
    await publish(alice);
    const lines = Array.from({ length: 9 }, (_, at) => `mot${at};word${at};${at ? '' : 'facile'}`);
    const { text } = await send('mots.csv', ['Mot;Sens;Remarque', ...lines, 'foc;jib;Tom confond tout'].join('\n'));
    expect(text).toMatch(/notes \(Remarque\) seront lisibles.*\nfoc : jib\n.*Remarque : Tom confond tout/);
  });
});
