// A key that leaves its dictionary and comes back finds its progress again, for the owner and for every follower.

import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { emptyDictionary } from '../../src/dictionary/dictionaries.ts';
import { editEntry, putEntry, removeEntry } from '../../src/dictionary/entries.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexEntry } from '../../src/dictionary/rules.ts';
import { entriesFrom, loadDictionaries } from '../../src/dictionary/store.ts';
import { undoChange } from '../../src/dictionary/undo.ts';
import { setAside } from '../../src/study/cards.ts';
import { offers, type Answer, type Member } from '../support/member.ts';
import { dataOf, entriesOf, erase, publish, put, putWords, type } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

const LINES = ['mot0;sens0', 'mot1;sens1', 'mot2;sens2'].join('\n');

/** Eve imported three words and published them. She, Bob and Alice, who follows in private, each studied them. */
async function classroom() {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  const confirmed = async (answer: Answer) =>
    offers(answer.message, 'Confirmer') ? eve.press(answer.message, 'Confirmer') : answer;
  const send = async (content: string | Uint8Array = LINES, name = 'mots.csv') =>
    confirmed(await eve.run('dico importer', { fichier: world.discord.upload(name, content) }));
  await eve.run('dico ouvrir', { nom: 'Leçon' });
  const report = (await send()).message;
  const card = await publish(eve);
  await bob.press(card, 'Suivre');
  await alice.press(card, 'Suivre en privé');
  for (const member of [eve, bob, alice]) {
    const { message } = await member.run('dico reviser', { dico: 'Leçon', mode: 'ecrit' });
    await type(member, message, 'raté');
    while (offers(message, 'Répondre')) await type(member, message);
  }
  const progressOf = async (member: Member) => (await member.run('dico progres', { dico: 'Leçon' })).text;
  const figures = async () => [
    ...(await Promise.all([eve, bob, alice].map(progressOf))),
    (await eve.run('dico suivi')).text,
  ];
  const empty = async () => confirmed(await eve.run('dico vider'));
  return { world, alice, bob, eve, report, confirmed, send, empty, progressOf, figures };
}

type Classroom = Awaited<ReturnType<typeof classroom>>;

async function swapColumns({ eve, confirmed, report }: Classroom, from = report) {
  const panel = (await eve.press(from, 'Mal lu')).message;
  await eve.select(panel, (await entriesOf(eve)).mot0 ? 'Mot : colonne 2' : 'Mot : colonne 1');
  return (await confirmed(await eve.press(panel, 'Appliquer'))).message;
}

async function rename(eve: Member, from: string, cle: string, valeur: string) {
  return eve.submit(await eve.press((await eve.run('dico voir', { cle: from })).message, 'Modifier'), { cle, valeur });
}

const WAYS: Record<string, (room: Classroom) => Promise<unknown>> = {
  async 'an import that is undone, then the corrected file'({ world, eve, report, send }) {
    await eve.press(report, 'Annuler');
    await world.housekeep();
    await send(LINES.replace('mot1', 'MOT1'));
  },
  async 'an emptying, a restart, then an import'({ world, empty, send }) {
    await empty();
    await world.restart();
    await world.housekeep();
    await send();
  },
  async "an emptying, then the dictionary's own backup"({ eve, empty, send }) {
    const { files } = await eve.run('dico exporter', { format: 'sauvegarde' });
    await empty();
    expect((await send(files[0]!.bytes, 'lecon.zip')).text).not.toMatch(/gardé ta progression|réponses? reprises?/);
  },
  async 'the columns swapped twice'(room) {
    const swapped = await swapColumns(room);
    expect(Object.keys(await entriesOf(room.eve))).toContain('sens0');
    await room.world.housekeep();
    await swapColumns(room, swapped);
  },
  async 'a deletion, then /dico ajouter'({ eve }) {
    await eve.run('dico supprimer', { cle: 'mot0' });
    await put(eve, 'mot0', 'sens0');
  },
  async 'a deletion, then a slip that is corrected'({ eve }) {
    await eve.run('dico supprimer', { cle: 'mot0' });
    await put(eve, 'mto0', 'sens0');
    await rename(eve, 'mto0', 'mot0', 'sens0');
  },
};

test.each(Object.entries(WAYS))('progress and answers are back after %s', async (_way, leaveAndReturn) => {
  const room = await classroom();
  const before = await room.figures();
  expect(before).toEqual(
    Array(4).fill(
      expect.stringMatching(/^(?=[^]*(?:2 acquis · 1 en cours|3 vus, 2 réussis))[^]*mot0 : sens0 · raté 1 fois/),
    ),
  );
  await leaveAndReturn(room);
  await room.world.housekeep();
  expect(await room.figures()).toEqual(before);
});

describe('an absent key', () => {
  test.each([
    [30 * DAY_MS - HOUR_MS, '2 acquis · 1 en cours'],
    [30 * DAY_MS, '0 acquis · 0 en cours'],
  ])('that is back after %i ms has %s', async (away, known) => {
    const { world, bob, empty, send, progressOf } = await classroom();
    await empty();
    await world.pass(away);
    await world.housekeep();
    await send();
    expect(await progressOf(bob)).toContain(known);
    expect(await world.store.db.selectFrom('absent_entries').selectAll().execute()).toEqual([]);
  });

  test('is in no table once it cannot be undone, and its trace goes with its owner', async () => {
    const { world, eve, empty } = await classroom();
    const { db } = world.store;
    await empty();
    await world.pass(DAY_MS);
    await world.housekeep();
    for (const { name } of await db.introspection.getTables())
      expect(JSON.stringify((await sql`select * from ${sql.table(name)}`.execute(db)).rows)).not.toMatch(
        /mot\d|sens\d/,
      );
    const exported = (await dataOf(eve)).dictionaries.flatMap(
      (each: { absentEntries: object[] }) => each.absentEntries,
    );
    expect(exported).toHaveLength(3);
    await erase(eve);
    expect(await db.selectFrom('absent_entries').selectAll().execute()).toEqual([]);
  });

  test("is not in its author's export if only a private follower studied it", async () => {
    const { bob, eve } = await classroom();
    await put(eve, 'mot3', 'sens3');
    await type(bob, (await bob.run('dico reviser')).message);
    await eve.run('dico supprimer', { cle: 'mot3' });
    expect(JSON.stringify(await dataOf(eve))).not.toContain('fingerprint');
  });

  test('has no progress in another dictionary', async () => {
    const { eve, empty } = await classroom();
    await empty();
    await eve.run('dico ouvrir', { nom: 'Autre' });
    await put(eve, 'mot0', 'sens0');
    expect((await eve.run('dico progres')).text).toContain('0 acquis');
  });

  test('takes nothing from a word that was answered more often and is renamed to it', async () => {
    const { bob, eve, progressOf } = await classroom();
    await eve.run('dico supprimer', { cle: 'mot1' });
    await rename(eve, 'mot0', 'mot1', 'sens0');
    expect(await progressOf(bob)).toMatch(/1 acquis · 1 en cours[^]*mot1 : sens0 · raté 1 fois/);
  });

  test('wins over a slip that everyone was asked once', async () => {
    const { alice, bob, eve, figures } = await classroom();
    const before = await figures();
    await eve.run('dico supprimer', { cle: 'mot0' });
    await put(eve, 'mto0', 'sens0');
    for (const member of [eve, bob, alice]) await type(member, (await member.run('dico reviser')).message, 'raté');
    await rename(eve, 'mto0', 'mot0', 'sens0');
    expect(await figures()).toEqual(before);
  });

  test("keeps its progress and its figures when it comes back in someone else's backup", async () => {
    const { world, eve, empty, send, progressOf } = await classroom();
    const before = await progressOf(eve);
    const zoe = world.member('Zoé');
    await world.pass(1000);
    await putWords(zoe, 3);
    const { message } = await zoe.run('dico reviser', { mode: 'ecrit' });
    for (let answers = 0; answers < 4; answers++) await type(zoe, message, 'raté');
    await empty();
    const { files } = await zoe.run('dico exporter', { format: 'sauvegarde' });
    expect((await send(files[0]!.bytes, 'zoe.zip')).text).toContain("Pour 3 cartes, j'ai gardé ta progression");
    expect(await progressOf(eve)).toBe(before);
  });
});

test('whatever is done and undone, in any order, a studied entry is either present or absent, and only once', async () => {
  const { store, db, at } = await openServices();
  const key = fc.constantFrom('a', 'b', 'c', 'd');
  const step = fc.oneof(
    fc.record({ put: key }),
    fc.record({ remove: key }),
    fc.record({ bring: fc.uniqueArray(key) }),
    fc.record({ from: key, to: key }),
    fc.record({ empty: fc.constant(true) }),
    { weight: 3, arbitrary: fc.record({ undo: fc.nat(5) }) },
  );
  let owners = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(step, fc.boolean()), { minLength: 20, maxLength: 30 }), async (steps) => {
      const [target, context] = [{ ownerId: String(++owners) }, at(1000)];
      const open = async () => (await loadDictionaries(db, target.ownerId))[0];
      const revisions: number[] = [];
      const studied = new Set<string>();
      for (const [action, studies] of steps) {
        const edited = 'from' in action && (await entriesFrom(db, await open())).find(({ key }) => key === action.from);
        if ('put' in action) await putEntry(context, target, { key: action.put, value: 'v' });
        else if ('remove' in action) await removeEntry(context, target, { key: action.remove });
        else if ('bring' in action)
          await importEntries(
            context,
            target,
            action.bring.map((key) => indexEntry({ key, value: 'w' })),
            true,
          );
        else if ('empty' in action) await emptyDictionary(context, target, () => true);
        else if ('undo' in action)
          await undoChange(context, target.ownerId, (await open()).id, revisions[action.undo] ?? 0);
        else if (edited) await editEntry(context, target, edited.id, { key: action.to, value: 'v' });

        const dictionary = await open();
        if (dictionary.revision !== revisions[0]) revisions.unshift(dictionary.revision);
        const present = (await entriesFrom(db, dictionary)).map(({ id }) => id);
        for (const id of studies ? present : [])
          await store
            .write([], (tx) => setAside(tx, target.ownerId, { dictionaryId: dictionary.id, entryId: id }))
            .then(() => studied.add(id));
        const absent = await db
          .selectFrom('absent_entries')
          .select('entry_id')
          .where('dictionary_id', '=', dictionary.id)
          .execute();
        const found = [...present.filter((id) => studied.has(id)), ...absent.map(({ entry_id }) => entry_id)];
        expect([present.length, found.toSorted()]).toEqual([dictionary.size, [...studied].toSorted()]);
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 25) },
  );
});
