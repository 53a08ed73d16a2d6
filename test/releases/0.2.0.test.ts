// What 0.2.0 stored opens whole, and what was under way goes on.

import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { buttons, firstCard, offers, read } from '../support/member.ts';
import { answer, resultsOf } from '../support/quiz.ts';
import { beat, STEP_MS } from '../support/scenes.ts';
import { entriesOf, giveUp, pursesOf, put, type } from '../support/steps.ts';
import { CHAMPION, GUILD, openRelease } from './open.ts';

// This Discord never issued the tokens of that release's messages, so it refuses them, and edits go through the channel.
const upgraded = () => openRelease('0.2.0', undefined, { faulty: true });

test('a published list keeps its followers, their session and their settings', async () => {
  const { hana, ines, jo, shown } = await upgraded();
  expect((await type(ines, shown('typing'), 'puppy')).text).toMatch(/Juste[^]*Carte 3 \/ 5/);
  const report = (await hana.run('dico suivi')).text;
  expect([report, report.includes('Jo')]).toEqual([expect.stringMatching(/2 [^]*Inès/), false]);
  expect((await jo.press(shown('card'), 'Parcourir')).text).toContain('Tu la suis en privé');
  expect((await ines.run('dico reglages')).text).toMatch(/7[^]*18/);
});

test.each([
  ['the whole list', '"everything":true,"nextSlot":2'],
  [
    'chosen words',
    `"everything":false,"nextSlot":0,"only":["' || (select id from entries where dictionary_id = sittings.dictionary_id and slot = 2) || '"]`,
  ],
])('a session on %s goes on from where it was', async (scope, fields) => {
  const change = `update sittings set state = replace(state, '"everything":false', '${fields}')`;
  const { world, ines, shown } = await openRelease('0.2.0', change);
  await type(ines, shown('typing'), 'puppy');
  const { state } = await world.store.db
    .selectFrom('sittings')
    .select('state')
    .where('learner_id', '=', ines.id)
    .executeTakeFirstOrThrow();
  const left = await world.store.db
    .selectFrom('entries')
    .select('slot')
    .where(
      'id',
      'in',
      JSON.parse(state).queue.map(({ entryId }: { entryId: string }) => entryId),
    )
    .orderBy('slot')
    .execute();
  expect(left.map(({ slot }) => slot)).toEqual(scope === 'chosen words' ? [2] : [2, 3, 4]);
  expect((await ines.select(shown('typing'), 'Revenir')).text).toContain('Carte 2 / 5');
});

test('a word that was set aside one way does not come as a new card the other way', async () => {
  const { ines } = await openRelease('0.2.0', 'update flashcards set suspended = 1');
  expect((await ines.run('dico reviser', { sens: 'valeur', tout: true })).text).toContain('Carte 1 / 4');
});

test('« Revenir » brings back both cards of the word that was just set aside', async () => {
  const { ines, shown } = await openRelease('0.2.0', [
    `update sittings set state = replace(state, '"reviewId"', '"none"')`,
    'update flashcards set suspended = 1',
  ]);
  await ines.press(shown('typing'), 'Revenir');
  expect((await ines.run('dico reviser', { sens: 'valeur', tout: true })).text).toContain('Carte 1 / 5');
});

const OLD_HAMMER = `{"id":"hammer","name":"🔨 Marteau du titan","price":140,"grams":18300,"caption":"Attaque +12","effect":{"kind":"attack","amount":12}}`;

test('the heavy items are retuned in bags and in catalogues, apart from what a manager changed', async () => {
  const edited = (field: string) =>
    OLD_HAMMER.replace('"id":"hammer"', '"id":"mine","origin":"hammer"').replace(field, (was) => was.replace('1', ''));
  const bag = [OLD_HAMMER, edited('"price":140'), edited('"grams":18300')].map(
    (item, slot) => `{"id":"p${slot}","slot":${slot},"item":${item}}`,
  );
  const { world, alice, bob } = await openRelease('0.2.0', [
    `update characters set force = 20, bag = '[${bag.join()}]' where member_id = '800000000000000002'`,
    `update characters set bag = '["hammer"' where member_id = '800000000000000004'`,
  ]);
  expect((await bob.run('sac')).text).toMatch(
    /16,5 kg · Attaque \+9\n[^]*16,5 kg · Attaque \+9\n[^]*\n8,3 kg · Attaque \+9\n[^]*❤️ 50/,
  );
  expect(
    buttons((await bob.run('sac')).message)
      .map(({ label }) => label)
      .slice(0, 2),
  ).toEqual(['Vendre · 70 po', 'Vendre · 20 po']);
  const catalogue = String((await alice.run('gestion catalogue')).files[0]!.bytes);
  expect(catalogue).toMatch(
    /Hache de guerre;45;9;[^]*Cotte de mailles;80;"9,2";Dégâts -3[^]*Marteau du titan;140;"16,5";Attaque \+9/,
  );
  expect(
    await world.store.db.selectFrom('characters').select('bag').where('member_id', '=', '800000000000000004').execute(),
  ).toEqual([{ bag: '["hammer"' }]);
});

test('a duel that was scaled to its gear ends with the healths that it has, under blows of 4 to 14', async () => {
  const scaled = `replace(replace(state, '"maxHealth":40,"heaviestBlow":14', '"maxHealth":141,"heaviestBlow":41'), '"health":40', '"health":120')`;
  const { hana, shown } = await openRelease(
    '0.2.0',
    `update game_tables set state = replace(${scaled}, '"gear":[]', '"gear":[${OLD_HAMMER}]')`,
  );
  const table = shown('adventure');
  expect(read(table)).toMatch(/Hana · ❤️ 120 \/ 141 · 💧 2\nInfligerait \d+ \(\d+ \+ 9\)\nPépin · ❤️ 120 \/ 141/);
  while (offers(table, 'Abandonner')) {
    const [, blow, carried = 0] = /coup de (\d+) dégâts(?:, dont (\d+))?/.exec(read(table))!;
    expect(Number(blow) - Number(carried)).toBeLessThanOrEqual(14);
    await hana.click(table, firstCard(table));
  }
  expect(read(table)).toContain('Hana gagne le duel');
  expect((await hana.press(table, 'Adversaire suivant')).text).toContain('Gaston · ❤️ 40 / 40');
});

test("a challenge to a duel takes its host's training", async () => {
  const { alice, shown } = await openRelease('0.2.0', [
    `update game_tables set state = replace(state, '"mode":"classic"', '"mode":"duel"') where state like '%"waiting"%'`,
    `update characters set force = 14 where member_id = '800000000000000002'`,
  ]);
  expect((await alice.press(shown('challenge'), 'Accepter')).text).toMatch(/Bob · ❤️ 44 \/ 44[^]*Alice · ❤️ 40 \/ 40/);
});

test('a reward that has the name of a new built-in item can still be changed and bought', async () => {
  const { alice, bob } = await openRelease('0.2.0', [
    'delete from catalogues',
    `update rewards set name = 'Casque' where name = 'Joker'`,
  ]);
  expect((await alice.run('gestion recompense', { nom: 'Casque', prix: 1 })).text).toContain('modifiée');
  expect((await bob.select((await bob.run('shop')).message, 'Casque')).text).toContain('Bon acheté');
});

test('a quiz goes on with the answer that it had', async () => {
  const { world, hana, jo, shown } = await upgraded();
  await world.pass(0);
  await answer(jo, shown('quiz'), false);
  for (let step = 0; step < 2; step++) await world.pass(STEP_MS);
  const [, ...rows] = await resultsOf(hana, shown('quiz'));
  expect(rows.map((row) => row.slice(0, 2))).toEqual([
    ['Inès', '1'],
    ['Jo', '0'],
  ]);
});

test.each([
  ['a right answer', [], '1 vu, 1 réussi'],
  ["« J'avais raison »", ['update reviews set overruled = 1'], '1 vu, 0 réussi'],
  ['a card', [`update reviews set mode = 'cards'`], '1 vu, 0 réussi'],
  ['a private answer', ['update reviews set is_open = 0'], 'pas encore de réponse'],
  ['a retry', [missBefore(`"day"`)], '1 vu, 0 réussi'],
  ['a miss on an earlier day', [missBefore(`'2026-01-01'`)], '1 vu, 1 réussi'],
])('the report counts the answers that were stored: %s', async (_case, changes, line) => {
  const { hana } = await openRelease('0.2.0', changes);
  expect((await hana.run('dico suivi')).text).toContain(`Inès · ${line}`);
});

/** Adds a miss, which was taken back, just before each answer. */
function missBefore(day: string) {
  return `insert into reviews (learner_id, dictionary_id, entry_id, id, side, "at", "day", mode, grade, known, overruled, undone, is_open)
    select learner_id, dictionary_id, entry_id, '0', side, "at" - 1, ${day}, mode, 'again', 0, 0, 1, is_open from reviews`;
}

test('a quiz that had started keeps a whole point for Presque', async () => {
  const { world, hana, shown } = await openRelease('0.2.0', `update quiz_answers set verdict = 'almost'`);
  for (let step = 0; step < 2; step++) await world.pass(STEP_MS);
  expect((await resultsOf(hana, shown('quiz')))[1]).toEqual(['Inès', '1', 'Presque']);
});

test('a tournament ends and pays its fees, and an adventure goes on', async () => {
  const { world, hana, ines, jo, shown } = await upgraded();
  expect((await hana.click(shown('adventure'), firstCard(shown('adventure')))).text).toContain('contre');
  await giveUp(jo, shown('match'));
  await world.pass(0);
  await beat(shown('bracket'), ines, hana);
  await world.pass(HOUR_MS);
  expect(read(shown('bracket'))).toContain('Inès');
  const [second, first] = await pursesOf(hana, ines);
  expect([first! + second!, first! > second!]).toEqual([16 + 16 + 12, true]);
});

test('a voucher still waits, and a timed role ends at its time', async () => {
  const { world, alice, jo } = await upgraded();
  const roles = world.discord.rolesIn(GUILD);
  roles.letBotManage();
  roles.heldBy(jo.id).add(roles.create('Champion', { id: CHAMPION }).id);
  expect((await alice.run('gestion bons')).text).toMatch(/Joker[^]*Jo|Jo[^]*Joker/);
  expect((await jo.run('sac')).text).toMatch(/Titre/);
  const holdsAfter = async (milliseconds: number) => {
    for (const step of [milliseconds, 0]) await world.pass(step);
    return roles.heldBy(jo.id).has(CHAMPION);
  };
  expect([await holdsAfter(DAY_MS), await holdsAfter(DAY_MS)]).toEqual([true, false]);
});

test('a finished game still knows that its rematch is under way', async () => {
  const { alice, shown } = await openRelease(
    '0.2.0',
    `update game_tables set state = '{"sequelId":"0hpitwj6yk08ggxv",' || substr(state, 2) where deadline is null`,
  );
  expect((await alice.press(shown('finished'), 'Revanche')).text).toContain('déjà');
});

test('a word that was deleted just before the upgrade comes back with its progress', async () => {
  const studied = `id in (select entry_id from flashcards) and dictionary_id in (select dictionary_id from publications)`;
  const known = async ({ ines }: Awaited<ReturnType<typeof upgraded>>) => (await ines.run('dico progres')).text;
  const untouched = await upgraded();
  const words = await entriesOf(untouched.hana);
  const emptied = await openRelease('0.2.0', [
    `insert into undo_steps (dictionary_id, revision, "identity", "before", removed, indivisible, "at")
      select dictionary_id, 1, "identity", '{"id":"' || id || '"}', 1, 0, revision from entries where ${studied}`,
    `update dictionaries set first_free = 0, size = size - (select count(*) from entries where dictionary_id = dictionaries.id and ${studied})`,
    `delete from entries where ${studied}`,
  ]);
  await emptied.world.housekeep();
  expect(await known(emptied)).not.toBe(await known(untouched));
  for (const [key, value] of Object.entries(words)) await put(emptied.hana, key, value);
  expect(await known(emptied)).toBe(await known(untouched));
});
