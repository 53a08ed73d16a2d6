import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyDictionary, resize } from '../../src/dictionary/dictionaries.ts';
import { editEntry, putEntry, removeEntry } from '../../src/dictionary/entries.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { characterCount, indexed } from '../../src/dictionary/rules.ts';
import { entriesFrom, loadDictionaries } from '../../src/dictionary/store.ts';
import { undo } from '../../src/dictionary/undo.ts';
import { openServices } from '../support/services.ts';

type Entry = { key: string; value: string };

/** The specification, as a plain array. */
class Model {
  slots: (Entry | undefined)[] = Array(8).fill(undefined);

  put(entries: Entry[], replace: boolean) {
    const next = [...this.slots];
    for (const entry of entries) {
      const known = next.findIndex((slot) => slot?.key === entry.key);
      if (known === -1 && !next.includes(undefined)) return;
      if (known === -1 || replace) next[known === -1 ? next.indexOf(undefined) : known] = entry;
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
const entry = fc.record({ key, value: fc.constantFrom('1', '2', '3') }, { noNullPrototype: true });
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

test('slots follow the specification, and any change undone at once leaves no trace', async () => {
  const { db, at } = await openServices();
  let owners = 0;
  let undone = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(step, fc.nat(3)), { minLength: 10, maxLength: 30 }), async (steps) => {
      const target = { ownerId: String(++owners) };
      const context = at(1000);
      const model = new Model();
      await resize(context, target, 3);
      for (const [action, regret] of steps) {
        const before = model.slots;
        const [{ revision }] = await loadDictionaries(db, target.ownerId);
        if ('put' in action) {
          model.put([action.put], true);
          await putEntry(context, target, action.put);
        } else if ('remove' in action) {
          model.remove((each) => each.key === action.remove);
          await removeEntry(context, target, { key: action.remove });
        } else if ('bring' in action) {
          model.put(action.bring, action.replace);
          await importEntries(context, target, action.bring.map(indexed), action.replace);
        } else if ('power' in action) {
          model.resize(2 ** action.power);
          await resize(context, target, action.power);
        } else {
          model.remove(() => true);
          await emptyDictionary(context, target, () => true);
        }
        const [changed] = await loadDictionaries(db, target.ownerId);
        if (
          regret === 0 &&
          changed.revision !== revision &&
          (await undo(context, target.ownerId, changed.id, changed.revision)).kind === 'undone'
        ) {
          model.slots = before;
          undone++;
        }

        const [dictionary] = await loadDictionaries(db, target.ownerId);
        const expected = model.slots.flatMap((held, slot) => (held ? { slot, ...held } : []));
        expect(await entriesFrom(db, dictionary)).toMatchObject(expected);
        expect(dictionary.characters).toBe(characterCount(expected));
        expect([dictionary.size, 2 ** dictionary.power]).toEqual([expected.length, model.slots.length]);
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
      const state = async () => entriesFrom(db, await open());
      let trail: { revision: number; state: unknown }[] = [];
      for (const action of changes) {
        const [{ revision }, before] = [await open(), await state()];
        const edited = 'from' in action && before.find((each) => each.key === action.from);
        if ('remove' in action) await removeEntry(context, target, { key: action.remove });
        else if ('bring' in action) await importEntries(context, target, action.bring.map(indexed), true);
        else if (edited) await editEntry(context, target, edited.id, action.to);
        if ((await open()).revision !== revision) trail.push({ revision: (await open()).revision, state: before });
      }
      for (const kind of ['undone', 'redone', 'undone']) {
        const way = trail.toReversed();
        trail = [];
        for (const { revision, state: expected } of way) {
          const before = await state();
          const result = await undo(context, target.ownerId, (await open()).id, revision);
          expect([result.kind, await state()]).toEqual([kind, expected]);
          if ('reverse' in result) trail.push({ revision: result.reverse, state: before });
        }
      }
    }),
    { numRuns: 25 },
  );
});
