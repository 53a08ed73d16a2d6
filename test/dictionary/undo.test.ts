// Undoing each kind of change to a dictionary, through Discord and then against a model with random changes.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatten } from '../../playground/discord/index.ts';
import type { Reader } from '../../src/core/db/store.ts';
import { DAY_MS, MINUTE_MS } from '../../src/core/time.ts';
import { chaptersOf } from '../../src/dictionary/chapters.ts';
import { emptyDictionary, resizeDictionary } from '../../src/dictionary/dictionaries.ts';
import { editEntry, putEntry, removeEntry } from '../../src/dictionary/entries.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { characterCount, indexEntry, type Dictionary, type Entry } from '../../src/dictionary/rules.ts';
import { entriesFrom, loadDictionaries } from '../../src/dictionary/store.ts';
import { undoChange } from '../../src/dictionary/undo.ts';
import { idOf, type Member } from '../support/member.ts';
import { entriesOf, put } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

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
  await undoFromState(alice, 'Retirer 2 mots importés');
  expect(await entriesOf(alice)).toEqual({ a: '1', b: '2', c: '3' });
});

test('a change that can no longer be undone hides no older one', async () => {
  const { alice } = await withThreeWords();
  await CHANGES['an emptying'](alice);
  await put(alice, 'x', '1');
  await alice.run('dico supprimer', { cle: 'x' });
  await put(alice, 'x', '2');
  expect((await undoFromState(alice, 'Rétablir « x »')).text).toContain("je n'y touche pas");
  await undoFromState(alice, 'Rétablir 3 mots');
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
  await alice.press((await alice.run('dico vider')).message, 'Non, ne rien faire');
  const { message } = await alice.run('dico vider');
  expect(Object.keys(await entriesOf(alice))).toHaveLength(3);
  const confirm = idOf(message, 'Confirmer');
  await Promise.all([alice.click(message, confirm), alice.click(message, confirm)]);
  await alice.press(message, 'Annuler');
  expect(Object.keys(await entriesOf(alice))).toHaveLength(3);
});

test('the rows of the undo menu can be told apart', async () => {
  const { alice } = (await startWorld()).trio;
  for (const value of ['un', 'deux', 'un', 'deux']) await put(alice, 'b', value);
  await alice.submit(await alice.run('dico importer'), { lignes: 'd\t4\ne\t5' });
  await alice.press((await alice.run('dico supprimer', { cle: 'd' })).message, 'Annuler');
  const { message } = await alice.run('dico etat');
  const rows = flatten(message.components).flatMap((menu) => (menu.type === 3 ? menu.options : []));
  expect(
    rows.map(({ label, description }) =>
      [label, ...description!.split(' · ').slice(1)].join(' | ').replace(/\s/g, ' '),
    ),
  ).toEqual([
    '1. Retirer de nouveau « d »',
    '2. Retirer 2 mots importés | dont « d »',
    '3. Rétablir « b » | traduction : un',
    '4. Rétablir « b » | traduction : deux',
    '5. Rétablir « b » | traduction : un',
  ]);
});

// Random changes, compared with a simple model

/** The specification, as a plain array. */
class Model {
  slots: (Entry | undefined)[] = Array(8).fill(undefined);

  put(entries: Entry[], replace: boolean) {
    const next = [...this.slots];
    for (const entry of entries) {
      const known = next.findIndex((slot) => slot?.key === entry.key);
      if (known === -1 && !next.includes(undefined)) return;
      if (known === -1 || replace)
        next[known === -1 ? next.indexOf(undefined) : known] = { note: '', chapter: '', ...next[known], ...entry };
    }
    this.slots = next;
  }

  remove(doomed: (entry: Entry) => boolean) {
    this.slots = this.slots.map((slot) => (slot && doomed(slot) ? undefined : slot));
  }

  resize(capacity: number) {
    if (this.slots.filter(Boolean).length > capacity) return;
    const beyond = this.slots.slice(capacity).flatMap((slot) => slot ?? []);
    this.slots = Array.from({ length: capacity }, (_, slot) => this.slots[slot]);
    this.put(beyond, true);
  }
}

const key = fc.constantFrom(...'abcdefghij'.split(''));
const entry = fc.record(
  {
    key,
    value: fc.constantFrom('1', '2', '3'),
    note: fc.constantFrom('', 'n', '😀😀'),
    chapter: fc.constantFrom('', 'un', 'UN', 'deux', 'Deux', 'trois'),
  },
  { requiredKeys: ['key', 'value'], noNullPrototype: true },
);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ put: entry }) },
  { weight: 3, arbitrary: fc.record({ remove: key }) },
  {
    weight: 2,
    arbitrary: fc.record({
      bring: fc.uniqueArray(entry, { selector: (each) => each.key, maxLength: 5 }),
      replace: fc.boolean(),
    }),
  },
  { weight: 2, arbitrary: fc.record({ power: fc.nat(4) }) },
  { weight: 1, arbitrary: fc.record({ empty: fc.constant(true) }) },
);

/** The model does not know which spelling of a chapter came first. */
const inLowerCase = (entries: Entry[]) => entries.map((each) => ({ ...each, chapter: each.chapter?.toLowerCase() }));

/** Reads the entries and the chapters, and checks the stored totals against a recount. */
async function recounted(db: Reader, dictionary: Dictionary) {
  const [entries, chapters] = [await entriesFrom(db, dictionary), await chaptersOf(db, dictionary)];
  const ids = entries.flatMap(({ chapterId }) => chapterId || []);
  const sizes = [...new Set(ids)].toSorted().map((id) => ({ id, size: ids.filter((each) => each === id).length }));
  expect(chapters).toMatchObject(sizes);
  expect(new Set(chapters.map(({ name }) => name.toLowerCase())).size).toBe(chapters.length);
  expect([dictionary.size, dictionary.characters]).toEqual([entries.length, characterCount(entries)]);
  return { entries, chapters };
}

test('slots follow the specification, and any change undone at once leaves no trace', async () => {
  const { db, at } = await openServices();
  let owners = 0;
  let undone = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(step, fc.nat(3)), { minLength: 10, maxLength: 30 }), async (steps) => {
      const target = { ownerId: String(++owners) };
      const context = at(1000);
      const model = new Model();
      await resizeDictionary(context, target, 3);
      for (const [action, regret] of steps) {
        const before = model.slots;
        const [start] = await loadDictionaries(db, target.ownerId);
        const chapters = await chaptersOf(db, start);
        if ('put' in action) {
          model.put([action.put], true);
          await putEntry(context, target, action.put);
        } else if ('remove' in action) {
          model.remove((each) => each.key === action.remove);
          await removeEntry(context, target, { key: action.remove });
        } else if ('bring' in action) {
          model.put(action.bring, action.replace);
          await importEntries(context, target, action.bring.map(indexEntry), action.replace);
        } else if ('power' in action) {
          model.resize(2 ** action.power);
          await resizeDictionary(context, target, action.power);
        } else {
          model.remove(() => true);
          await emptyDictionary(context, target, () => true);
        }
        const [changed] = await loadDictionaries(db, target.ownerId);
        if (
          regret === 0 &&
          changed.revision !== start.revision &&
          (await undoChange(context, target.ownerId, changed.id, changed.revision)).kind === 'undone'
        ) {
          model.slots = before;
          undone++;
        }

        const [dictionary] = await loadDictionaries(db, target.ownerId);
        const isAsBefore = model.slots === before;
        const expected = model.slots.flatMap((held, slot) => (held ? { slot, ...held } : []));
        const stored = await recounted(db, dictionary);
        expect(inLowerCase(stored.entries)).toMatchObject(inLowerCase(expected));
        expect(stored).toMatchObject(isAsBefore ? { chapters } : {});
        expect(2 ** dictionary.power).toBe(model.slots.length);
      }
    }),
    { numRuns: 40 },
  );
  expect(undone).toBeGreaterThan(20);
});

test('changes undone one after the other, then redone, pass through the same states', async () => {
  const { db, at } = await openServices();
  let owners = 0;
  const change = fc.oneof(
    fc.record({ remove: key }),
    fc.record({ bring: fc.uniqueArray(entry, { selector: (each) => each.key, maxLength: 5 }) }),
    fc.record({ from: key, to: entry }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 5, maxLength: 12 }), async (changes) => {
      const [target, context] = [{ ownerId: String(++owners) }, at(1000)];
      const open = async () => (await loadDictionaries(db, target.ownerId))[0];
      const state = async () => recounted(db, await open());
      let trail: { revision: number; state: unknown }[] = [];
      for (const action of changes) {
        const [{ revision }, before] = [await open(), await state()];
        const edited = 'from' in action && before.entries.find((each) => each.key === action.from);
        if ('remove' in action) await removeEntry(context, target, { key: action.remove });
        else if ('bring' in action) await importEntries(context, target, action.bring.map(indexEntry), true);
        else if (edited) await editEntry(context, target, edited.id, action.to);
        if ((await open()).revision !== revision) trail.push({ revision: (await open()).revision, state: before });
      }
      for (const kind of ['undone', 'redone', 'undone']) {
        const way = trail.toReversed();
        trail = [];
        for (const { revision, state: expected } of way) {
          const before = await state();
          const result = await undoChange(context, target.ownerId, (await open()).id, revision);
          expect([result.kind, await state()]).toEqual([kind, expected]);
          if ('reverse' in result) trail.push({ revision: result.reverse, state: before });
        }
      }
    }),
    { numRuns: 25 },
  );
});
