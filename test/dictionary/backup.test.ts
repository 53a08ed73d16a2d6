// Files that carry a member's progress with their words: Anki packages and Besace's own backups.

import { randomBytes } from 'node:crypto';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { ankiPackage, collection, CREATED_AT, zip } from '../files/support.ts';
import { offers, type Answer, type Member } from '../support/member.ts';
import { dataOf, entriesOf, erase, gradeAll, put, putWords, type } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const send = (world: World, member: Member, name: string, content: string | Uint8Array, options = {}) =>
  member.run('dico importer', { fichier: world.discord.upload(name, content), ...options });

/** The cards that a session asks, each answered « Facile ». */
async function asked(member: Member, options = {}) {
  return gradeAll(member, (await member.run('dico reviser', options)).message, () => 'Facile');
}

const backupOf = async (member: Member) => (await member.run('dico exporter', { format: 'sauvegarde' })).files;
const linesIn = (files: { bytes: Buffer }[]) =>
  files.flatMap(({ bytes }) =>
    Buffer.from(unzipSync(bytes)['entries.jsonl']!)
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );

function deck(world: World, more: Parameters<typeof collection>[1] = []) {
  const today = Math.floor((world.now - CREATED_AT) / DAY_MS);
  const due = (days: number) => ({ type: 2, queue: 2, due: today + days, ivl: 40, factor: 2500, reps: 6 });
  const notes = [
    { fields: ['futur', 'later'], cards: [due(30)] },
    { fields: ['retard', 'late'], cards: [due(-3), { ...due(-1), ord: 1, queue: -1 }] },
    { fields: ['sangsue', 'leech'], cards: [{ ...due(-9), queue: -1 }] },
    { fields: ['jamais', 'never'], cards: [{ queue: -1 }] },
    { fields: ['neuf', 'new'] },
    ...more,
  ];
  return ankiPackage('collection.anki21', collection('collection.anki21', notes));
}

describe("Anki's progress", () => {
  test('comes with its due dates, and no session asks a suspended card', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const { text } = await send(world, alice, 'mots.apkg', deck(world));
    expect(text).toContain('Progression reprise : 2 cartes avec leur date de révision, 3 mises de côté');
    expect((await alice.run('dico etat')).text).toContain('1 carte à revoir, 1 nouvelle');
    expect(await asked(alice)).toEqual(['retard', 'neuf']);
    expect((await asked(alice, { tout: true })).toSorted()).toEqual(['futur', 'neuf', 'retard']);
    expect((await asked(alice, { tout: true, sens: 'valeur' })).toSorted()).toEqual(['later', 'new']);
  });

  describe('of a reversed card', () => {
    async function withReversed() {
      const world = await startWorld();
      const today = Math.floor((world.now - CREATED_AT) / DAY_MS);
      const due = (days: number) => ({ type: 2, queue: 2, due: today + days, ivl: 40, factor: 2500, reps: 6 });
      const notes = [
        { fields: ['loup', 'wolf'], cards: [due(30), { ...due(-1), ord: 1 }] },
        { fields: ['chat', 'cat'], cards: [{}, { ord: 1 }] },
        { fields: ['chien', 'dog'], cards: [{}] },
      ];
      const file = ankiPackage('collection.anki21', collection('collection.anki21', notes));
      const { alice, bob } = world.trio;
      const { text } = await send(world, alice, 'mots.apkg', file);
      expect(text).toContain('Progression reprise : 2 cartes');
      return { world, file, alice, bob };
    }

    test('has it asked when it is due, among the new cards if it was never answered, and before an exam', async () => {
      const { alice } = await withReversed();
      expect((await alice.run('dico etat')).text).toContain('1 carte à revoir, 3 nouvelles');
      expect((await asked(alice, { tout: true })).toSorted()).toEqual(['cat', 'chat', 'chien', 'loup', 'wolf']);
      expect(await asked((await withReversed()).alice)).toEqual(['wolf', 'chat', 'chien', 'cat']);
    });

    test('counts an unanswered one against the daily limit only while its answer stands', async () => {
      const { alice } = await withReversed();
      await alice.run('dico reglages', { nouvelles: 2 });
      const { message } = await alice.run('dico reviser', { sens: 'valeur' });
      for (const label of ['Voir', 'Bien', 'Voir', 'Bien']) await alice.press(message, label);
      expect((await alice.run('dico etat')).text).toMatch(/0 carte à revoir, 1 nouvelle/);
      await alice.select(message, 'Revenir');
      expect((await alice.run('dico etat')).text).toMatch(/0 carte à revoir, 2 nouvelles/);
    });

    async function importChat(world: World, member: Member, cards: object[]) {
      const notes = [{ fields: ['chat', 'cat'], cards }];
      const file = ankiPackage('collection.anki21', collection('collection.anki21', notes));
      return (await send(world, member, 'mots.apkg', file)).text;
    }

    test('replaces an unanswered one once it has been studied in Anki', async () => {
      const { world, alice } = await withReversed();
      const later = { type: 2, queue: 2, due: 30 + (world.now - CREATED_AT) / DAY_MS, ivl: 40, factor: 2500, reps: 6 };
      expect(await importChat(world, alice, [later, { ...later, ord: 1 }])).not.toContain("j'ai gardé");
      expect(await asked(alice)).toEqual(['wolf', 'chien']);
    });

    test('says that « Annuler » leaves one on a word that the member had', async () => {
      const world = await startWorld();
      const { alice } = world.trio;
      await put(alice, 'chat', 'cat');
      expect(await importChat(world, alice, [{}, { ord: 1 }])).toContain('ne retire pas la progression');
    });

    test('has it asked if only the other card is suspended, and /dico voir says so', async () => {
      const world = await startWorld();
      const { alice } = world.trio;
      await importChat(world, alice, [{ queue: -1 }, { ord: 1 }]);
      expect((await alice.run('dico voir', { cle: 'chat' })).text).toContain('dans un sens seulement');
      expect(await asked(alice)).toEqual(['cat']);
    });

    test('keeps an unanswered one through a backup, and never puts it in place of progress', async () => {
      const { world, file, alice, bob } = await withReversed();
      await send(world, bob, 'dico.zip', (await backupOf(alice))[0]!.bytes);
      expect(await asked(bob)).toContain('cat');
      await send(world, bob, 'mots.apkg', file, { remplacer: true });
      expect(await asked(bob)).toEqual(['wolf']);
    });
  });

  test("takes none of the day's new cards", async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const fresh = Array.from({ length: 25 }, (_, at) => ({ fields: [`mot${at}`, `word${at}`] }));
    await send(world, alice, 'mots.apkg', deck(world, fresh));
    expect((await alice.run('dico etat')).text).toContain('20 nouvelles');
  });

  test("leaves the member's own unless remplacer is set", async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    await put(alice, 'retard', 'late');
    await asked(alice);
    await put(alice, 'futur', 'to come');
    expect((await send(world, alice, 'mots.apkg', deck(world))).text).toContain(
      "Pour 2 cartes, j'ai gardé ta progression",
    );
    expect(await asked(alice)).toEqual(['neuf']);
    await send(world, alice, 'mots.apkg', deck(world), { remplacer: true });
    expect(await asked(alice)).toEqual(['retard']);
  });

  test('sets no card aside on an entry that the member had, unless remplacer is set', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    await put(alice, 'sangsue', 'leech');
    const report = await send(world, alice, 'mots.apkg', deck(world));
    expect(report.text).not.toContain('ne retire pas la progression');
    await alice.press(report.message, 'Annuler');
    expect(await asked(alice)).toEqual(['sangsue']);
    expect((await send(world, alice, 'mots.apkg', deck(world), { remplacer: true })).text).toContain(
      'ne retire pas la progression',
    );
    expect(await asked(alice, { tout: true })).not.toContain('sangsue');
  });

  test('sets aside cards that /dico voir brings back, studied or not', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    await send(world, alice, 'mots.apkg', deck(world));
    for (const cle of ['sangsue', 'jamais']) {
      const { message, text } = await alice.run('dico voir', { cle });
      expect(text).toContain('mis de côté : aucune séance');
      expect((await bob.press(message, 'Remettre en révision')).text).toContain("n'est pas à toi");
      await alice.press(message, 'Remettre en révision');
      expect([offers(message, 'Remettre en révision'), offers(message, 'Supprimer')]).toEqual([false, true]);
      expect((await alice.run('dico voir', { cle })).text).not.toContain('mise de côté');
    }
    expect(await asked(alice)).toEqual(['sangsue', 'retard', 'jamais', 'neuf']);
  });

  test('follows a new reading, which spares the answers given since', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    async function reread(report: Answer, step: string) {
      const panel = (await alice.press(report.message, 'Mal lu')).message;
      await (step.includes(':') ? alice.select(panel, step) : alice.press(panel, step));
      return alice.press(panel, 'Appliquer');
    }
    const turned = await reread(
      await send(world, alice, 'mots.apkg', deck(world), { remplacer: true }),
      'Mot : colonne 2',
    );
    expect(await asked(alice, { sens: 'valeur' })).toEqual(['retard', 'neuf']);
    await reread(turned, 'HTML');
    expect(await asked(alice, { sens: 'valeur' })).toEqual([]);
  });
});

describe('a backup', () => {
  test('restores entries, slots and progress for another member on another host', async () => {
    const [here, there] = [await startWorld(), await startWorld()];
    const [{ alice }, { bob }] = [here.trio, there.trio];
    await send(here, alice, 'mots.apkg', deck(here));
    await put(alice, '=1+1', '<b>deux</b>\n"lignes" 🐈');
    await asked(alice);
    await alice.run('dico supprimer', { cle: 'futur' });
    const files = await backupOf(alice);
    expect(files.map(({ filename }) => filename)).toEqual(['dico.zip']);
    expect(linesIn(files)[0]).toMatchObject({ slot: 1, key: 'retard', cards: { key: { memory: { reps: 7 } } } });

    expect((await send(there, bob, 'dico.zip', files[0]!.bytes)).text).toMatch(/5 mots ajoutés[^]*sauvegarde/);
    expect(linesIn(await backupOf(bob))).toEqual(linesIn(files));
    expect(await asked(bob)).toEqual([]);
  });

  /** Alice studies her words on the first and third of three days, and a ready-made list on the second. */
  async function threeDaysOfStudy() {
    const world = await startWorld();
    const { alice } = world.trio;
    await putWords(alice, 4);
    for (const dico of ['Mon dico', 'Verbes', 'Mon dico']) {
      await world.pass(DAY_MS);
      if (dico === 'Verbes') await alice.press((await alice.run('listes')).message, /^Suivre$/);
      const { message } = await alice.run('dico reviser', { dico, mode: 'ecrit' });
      for (const reponse of ['raté', 'sens1', 'raté', 'sens2']) {
        await world.pass(1000);
        await type(alice, message, reponse);
      }
      await alice.select(message, 'Revenir');
    }
    await alice.run('dico supprimer', { cle: 'mot1' });
    const { bytes } = (await backupOf(alice))[0]!;
    const progress = async () => (await alice.run('dico progres', { dico: 'Mon dico' })).text;
    const answerCount = async () => (await dataOf(alice)).reviews.length;
    return { world, alice, bytes, progress, answerCount, restore: () => send(world, alice, 'dico.zip', bytes) };
  }

  test('gives the same /dico progres after an erasure, streak included, and adds no answer twice', async () => {
    const { alice, progress, answerCount, restore } = await threeDaysOfStudy();
    const before = await progress();
    expect(before).toMatch(/3 jours[^]*mot0/);
    await erase(alice);
    expect((await restore()).text).toContain('4 réponses reprises');
    const count = await answerCount();
    expect(await progress()).toBe(before);
    expect((await restore()).text).not.toContain('reprises');
    expect([await progress(), await answerCount()]).toEqual([before, count]);
  });

  test('gives back their words to answers that had lost them', async () => {
    const { world, alice, answerCount, progress, restore } = await threeDaysOfStudy();
    const count = await answerCount();
    await alice.press((await alice.run('dico vider')).message, 'Confirmer');
    await world.pass(31 * DAY_MS);
    await world.housekeep();
    await restore();
    expect([await progress(), await answerCount()]).toEqual([expect.stringContaining('mot0'), count]);
  });

  test('that is cut, or one file of it, is told to come whole', async () => {
    const { world, bytes } = await threeDaysOfStudy();
    const { bob } = world.trio;
    const unzipped = unzipSync(bytes);
    const pieces = {
      'coupe.zip': bytes.subarray(0, bytes.length / 2),
      'presque.zip': bytes.subarray(0, -10),
      'moitie.zip': zip({ 'entries.jsonl': unzipped['entries.jsonl']! }),
      'renomme.txt': unzipped['entries.jsonl']!,
      ...unzipped,
    };
    for (const [name, piece] of Object.entries(pieces))
      expect((await send(world, bob, name, piece)).text).toContain('zip entier');
    const fichier = world.discord.upload('entries.jsonl', '', 6 * 2 ** 20);
    expect((await bob.run('dico importer', { fichier })).text).toContain('zip entier');
    expect(await entriesOf(bob)).toEqual({});
  });

  test('comes in parts that import in any order', async () => {
    const world = await startWorld();
    const alice = world.member('Alice', { attachmentSizeLimit: 20_000 });
    const { bob } = world.trio;
    const lines = Array.from({ length: 90 }, (_, at) => `mot${at};${randomBytes(900).toString('hex')}`);
    await send(world, alice, 'mots.csv', lines.join('\n'));
    const files = await backupOf(alice);
    expect([files.length > 4, files.every(({ bytes }) => bytes.length <= 20_000)]).toEqual([true, true]);
    for (const { filename, bytes } of files.toReversed()) await send(world, bob, filename, bytes);
    expect(linesIn(await backupOf(bob))).toEqual(linesIn(files));
  });

  const MANIFEST = { 'besace.json': '{"format":"besace-dictionary","version":1}' };
  const backup = (...lines: object[]) =>
    zip({ ...MANIFEST, 'entries.jsonl': lines.map((line) => JSON.stringify(line)).join('\n') });
  const long = (count: number) =>
    Array.from({ length: count }, (_, slot) => ({ slot, key: `m${slot}`, value: 'x'.repeat(2000) }));

  test("is bound by the member's budget, not by an import's", async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    expect((await send(world, alice, 'a.zip', backup(...long(5100)))).text).toContain('5100 mots ajoutés');
    expect((await send(world, alice, 'a.zip', backup(...long(12_600)))).text).toContain('25 000 000 caractères');
  }, 60_000);

  test('written by hand brings no impossible date, and no more answers than an entry holds', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const answer = (at: number, day = '2026-03-01') => ({
      at,
      day,
      side: 'key',
      mode: 'cards',
      grade: 'good',
      known: true,
      overruled: false,
    });
    const withAnswers = (answers: object[], streak: string[] = []) =>
      zip({
        'besace.json': JSON.stringify({ format: 'besace-dictionary', version: 2, streak }),
        'entries.jsonl': JSON.stringify({
          slot: 0,
          key: 'a',
          value: 'b',
          cards: { key: { suspended: true } },
          answers,
        }),
      });
    const impossible = [answer(world.now + 2 * DAY_MS), answer(1, '2099-01-01'), answer(2, '1999-01-01')];
    await send(world, alice, 'a.zip', withAnswers(impossible, ['2099-01-01', '0001-01-01']));
    expect((await dataOf(alice)).reviews).toEqual([]);
    for (const start of [0, 700, 1400])
      await send(world, alice, 'a.zip', withAnswers(Array.from({ length: 700 }, (_, at) => answer(start + at))));
    expect((await dataOf(alice)).reviews).toHaveLength(1000);
  });

  test('carries thousands of answers whole', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const answers = Array.from({ length: 900 }, (_, at) => ({
      at,
      day: '2026-03-01',
      side: 'key',
      mode: 'typed',
      grade: 'hard',
      known: false,
      overruled: true,
    }));
    const lines = [0, 1, 2, 3, 4].map((slot) => ({
      slot,
      key: `m${slot}`,
      value: 'v',
      cards: { key: { suspended: true } },
      answers,
    }));
    await send(world, alice, 'a.zip', backup(...lines));
    const files = await backupOf(alice);
    expect(linesIn(files)).toEqual(lines);
    expect((await send(world, bob, 'a.zip', files[0]!.bytes)).text).toContain('4500 réponses reprises');
  });

  test('of several slices is one change, and is not stored at all if it does not fit', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const file = backup(...Array.from({ length: 600 }, (_, slot) => ({ slot, key: `m${slot}`, value: 'theirs' })));
    await put(alice, 'm300', 'mine');
    await alice.run('dico capacite', { puissance: 9 });
    expect((await send(world, alice, 'a.zip', file, { remplacer: true })).text).toMatch(/600[^]*puissance:10/);
    expect(await entriesOf(alice)).toEqual({ m300: 'mine' });
    await alice.run('dico capacite', { puissance: 10 });
    const { text, message } = await send(world, alice, 'a.zip', file, { remplacer: true });
    expect(text).toMatch(/599 mots ajoutés, 1 remplacé[^]*m300 : mine/);
    const changes = await world.store.db.selectFrom('undo_changes').selectAll().execute();
    expect(changes).toMatchObject([{ restores: 1, removes: 599, sample: 'm300' }]);
    await alice.press(message, 'Annuler');
    expect(await entriesOf(alice)).toEqual({ m300: 'mine' });
  });

  test('gives a taken slot up, and makes room for a high one', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    await put(alice, 'a', 'mine');
    await send(world, alice, 'a.zip', backup({ slot: 0, key: 'b', value: '2' }, { slot: 5000, key: 'c', value: '3' }));
    expect(linesIn(await backupOf(alice)).map(({ slot, key }) => `${slot}${key}`)).toEqual(['0a', '1b', '5000c']);
  });

  test('that is damaged, later or too heavy changes nothing, and says why', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const entry = { slot: 0, key: 'a', value: 'b' };
    const cases: [Buffer, string][] = [
      [zip(MANIFEST), 'abîmée'],
      [zip({ 'besace.json': '{"format":"besace-dictionary","version":3}' }), 'plus récente'],
      [backup(entry, { ...entry, key: 'A' }), 'ligne 2'],
      [backup({ ...entry, cards: { key: { suspended: false } } }), 'ligne 1'],
      [zip({ 'photo.jpg': randomBytes(6 * 2 ** 20) }), '5 Mio'],
    ];
    for (const [bytes, cause] of cases) expect((await send(world, alice, 'a.zip', bytes)).text).toContain(cause);
    const fichier = world.discord.upload('a.zip', backup(entry), 25 * 2 ** 20 + 1);
    expect((await alice.run('dico importer', { fichier })).text).toContain('25 Mio');
    expect(await entriesOf(alice)).toEqual({});
  });
});
