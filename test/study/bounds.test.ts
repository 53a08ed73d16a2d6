// However a list is made, asking a question or counting progress does a bounded amount of work between two turns.

import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { nextTurn } from '../../src/core/db/queries.ts';
import { foldCase, foldForSearch } from '../../src/core/text.ts';
import { Calendar } from '../../src/core/time.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexEntry, type Entry } from '../../src/dictionary/rules.ts';
import { entriesAt, loadDictionaries } from '../../src/dictionary/store.ts';
import { addFollow } from '../../src/lists/store.ts';
import { judge } from '../../src/study/judge.ts';
import { readWithPictures, buttons } from '../support/member.ts';
import { publish } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

vi.mock('../../src/core/db/queries.ts', { spy: true });
vi.mock('../../src/core/text.ts', { spy: true });
// Spying on the whole module would also wrap the SQL expressions that it exports, and break them.
vi.mock(import('../../src/dictionary/store.ts'), async (importOriginal) => {
  const store = await importOriginal();
  return { ...store, entriesAt: vi.fn(store.entriesAt) };
});

async function withList(size: number, entryAt: (index: number) => Entry) {
  const world = await startWorld();
  const { alice } = world.trio;
  await alice.run('dico ouvrir', { nom: 'Gros' });
  const context = { db: world.store.reader, write: world.store.write, now: world.now, calendar: new Calendar('UTC') };
  const entries = Array.from({ length: size }, (_, index) => indexEntry(entryAt(index)));
  await importEntries(context, { ownerId: alice.id }, entries, false);
  vi.clearAllMocks();
  return { world, alice };
}

/** How many entries the quiz has drawn since this was last called. */
const takeDrawn = () =>
  vi
    .mocked(entriesAt)
    .mock.calls.splice(0)
    .flatMap(([, , slots]) => slots).length;

test('a quiz on keys that share one value reads a sample of them, to try the list and to start', async () => {
  const { alice } = await withList(3000, (index) => ({ key: `mot${index}`, value: 'le même sens' }));
  expect((await alice.run('quiz', { dico: 'Gros', sens: 'valeur' })).text).toContain('4 réponses différentes');
  expect(takeDrawn()).toBe(512);
  const { message } = await alice.run('quiz', { dico: 'Gros', sens: 'valeur', mode: 'ecrit' });
  takeDrawn();
  expect((await alice.press(message, 'Lancer')).text).toContain('Question 1 sur 1');
  expect(takeDrawn()).toBe(512);
});

test('a typed quiz finds the few answers that are short enough, and reads no other', async () => {
  const value = (index: number) => '🌞'.repeat(index % 1000 === 999 ? 100 : 101);
  const { alice } = await withList(3000, (index) => ({ key: `mot${index}`, value: value(index) }));
  const { message } = await alice.run('quiz', { dico: 'Gros', mode: 'ecrit' });
  expect((await alice.press(message, 'Lancer')).text).toContain('Question 1 sur 3');
  expect(takeDrawn()).toBe(6);
});

test('long answers that all share a meaning are compared with only a few others, and none is offered', async () => {
  const meanings = Array.from({ length: 150 }, (_, index) => `sens ${index}`).join(' ; ');
  const { alice } = await withList(300, (index) => ({ key: `mot${index}`, value: `n° ${index} ; ${meanings}` }));
  const { message } = await alice.run('dico reviser', { mode: 'choix' });
  expect(buttons(message).map(({ label }) => label)).toContain('Voir la réponse');
  expect(vi.mocked(foldCase).mock.calls.filter(([text]) => text.length > 1000).length).toBeLessThan(30);
});

test('a key whose value is the prompt is never a wrong choice, even if that value has no word', async () => {
  const { alice } = await withList(200, (index) => ({ key: `mot${index}`, value: ';' }));
  expect((await alice.run('quiz', { dico: 'Gros', sens: 'valeur' })).text).toContain('4 réponses différentes');
});

test('the judge looks for a slip among a bounded number of spellings, and still accepts the last', () => {
  const accepted = Array.from({ length: 50 }, (_, key) =>
    Array.from({ length: 6 }, (_each, meaning) => `m${key}x${meaning}(a)(b)(c)`).join(';'),
  );
  vi.clearAllMocks();
  expect(judge(accepted, 'zz(a)(b)(c);yy(a)(b)(c);xx(a)(b)(c)').verdict).toBe('wrong');
  expect(vi.mocked(foldForSearch).mock.calls.length).toBeLessThan(10_000);
  expect(judge(accepted, 'm49x5').verdict).toBe('right');
});

test('progress and the report on followers count many answers a slice at a time, and add the slices up', async () => {
  const { world, alice } = await withList(1000, (index) => ({ key: `mot${index}`, value: `sens${index}` }));
  await publish(alice);
  const { db, reader, write } = world.store;
  const [{ id }] = await loadDictionaries(reader, alice.id);
  const answer = (reviewId: string, grade: string, where = sql`true`) =>
    sql`insert into reviews (learner_id, dictionary_id, entry_id, id, side, "at", "day", mode, grade, known, overruled, undone, is_open)
      select ${alice.id}, dictionary_id, id, ${reviewId}, 'key', 1, '2026-03-02', 'cards', ${grade}, 1, 0, 0, 1
      from entries where dictionary_id = ${id} and ${where}`.execute(db);
  for (let round = 0; round < 35; round++) await answer(`good${round}`, 'good');
  for (const each of ['a', 'b']) await answer(each, 'again', sql`slot = 998`);
  expect(readWithPictures((await alice.run('dico progres')).message)).toMatch(
    /mot998 : sens998 · raté 2 fois[^]*35 002/,
  );

  for (let pupil = 0; pupil < 40; pupil++) {
    const name = `P${pupil}`;
    await write([], (tx) =>
      addFollow(tx, { learner_id: name, dictionary_id: id, realm_id: world.discord.guilds[0]!, name, at: 0 }),
    );
    await sql`insert into word_results (learner_id, dictionary_id, entry_id, settled_until, passed, open_day, open_passed, open_misses)
      select ${name}, dictionary_id, id, 1, 0, '2026-03-02', case when slot < ${sql.lit(pupil)} then 1 else 0 end, slot / 999
      from entries where dictionary_id = ${id}`.execute(db);
  }
  vi.mocked(nextTurn).mockClear();
  const { text, files } = await alice.run('dico suivi');
  expect(text).toContain('mot999 : sens999 · raté 40 fois');
  expect(String(files.at(-1)!.bytes).trim().split('\r\n').slice(1)).toEqual(
    Array.from({ length: 40 }, (_, pupil) => `P${pupil};1000;${pupil};2026-03-02;1`),
  );
  // There are 40,000 results, and a slice holds about 8,000.
  expect(vi.mocked(nextTurn).mock.calls.length).toBeGreaterThanOrEqual(5);
});
