import { expect, test } from 'vitest';
import { flatten } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, idOf, offers, read } from '../support/member.ts';
import { entriesOf, put } from '../support/steps.ts';
import { askedIn, choose, publish, putWords, type } from '../support/study.ts';
import { startWorld } from '../support/world.ts';

async function session(count: number, mode: string) {
  const world = await startWorld();
  const { alice } = world.trio;
  await putWords(alice, count);
  const { message } = await alice.run('dico reviser', { mode });
  const cards = () => world.store.db.selectFrom('flashcards').selectAll().orderBy('entry_id').execute();
  const log = async () =>
    (await world.store.db.selectFrom('reviews').selectAll().orderBy('id').execute()).map(
      ({ mode: how, grade, undone, overruled }) =>
        `${how} ${grade}${undone ? ' undone' : ''}${overruled ? ' overruled' : ''}`,
    );
  return { world, alice, message, cards, log };
}

test('a choice shows its verdict above the next question, once however often it is pressed', async () => {
  const { world, alice, message, log } = await session(5, 'choix');
  const answers = () => buttons(message).flatMap(({ label }) => (label.startsWith('sens') ? label : []));
  expect([new Set(answers()).size, read(message)]).toEqual([4, expect.stringContaining('Carte 1 / 5')]);
  const right = idOf(message, 'sens0');
  await alice.click(message, right);
  const next = answers();
  await world.restart();
  expect((await alice.click(message, right)).text).toMatch(/Juste.*sens0[^]*Carte 2 \/ 5[^]*mot1$/);
  expect(answers()).toEqual(next);
  const wrong = next.find((answer) => answer !== 'sens1')!;
  expect((await alice.press(message, wrong)).text).toMatch(/Faux.*sens1[^]*mot2$/);
  expect((await alice.press(message, 'Je ne sais pas')).text).toMatch(/sens2[^]*mot3$/);
  expect(await log()).toEqual(['choice good', 'choice again', 'choice again']);
  expect(offers((await alice.run('dico reviser')).message, 'Je ne sais pas')).toBe(true);
});

test('a lone entry, and an answer too long to type, are shown as cards', async () => {
  const { alice, message } = await session(1, 'choix');
  expect(offers(message, 'Voir la réponse')).toBe(true);
  await put(alice, 'long', 'a'.repeat(101));
  const typed = (await alice.run('dico reviser', { mode: 'ecrit' })).message;
  await type(alice, typed, 'non');
  expect([offers(typed, 'Voir la réponse'), offers(typed, "J'avais raison")]).toEqual([true, true]);
});

test('a typed answer is graded by its verdict, which the member can overrule', async () => {
  const { alice, message, log } = await session(3, 'ecrit');
  expect(JSON.stringify((await alice.press(message, 'Répondre')).modal)).toContain('mot0');
  expect((await type(alice, message, ' SENS0 !')).text).toMatch(/Juste[^]*mot1$/);
  expect(offers(message, "J'avais raison")).toBe(false);
  expect((await type(alice, message, 'sèns1')).text).toMatch(/Presque.*sens1[^]*sèns1[^]*accents/);
  expect((await type(alice, message, '@everyone')).text).toMatch(/Faux.*sens2/);
  expect((await alice.press(message, "J'avais raison")).text).toMatch(/Juste[^]*mot1$/);
  expect((await type(alice, message)).text).toMatch(/Juste[^]*3 cartes vues, 3 sues/);
  expect(await log()).toEqual(['typed good', 'typed hard', 'typed good overruled', 'typed good']);
});

test('an answer to a word that was corrected meanwhile is not graded', async () => {
  const { alice, message, log } = await session(4, 'choix');
  await put(alice, 'mot0', 'autre');
  await choose(alice, message);
  expect([askedIn(message), offers(message, 'autre'), await log()]).toEqual([0, true, []]);
});

test('« Revenir » takes back exactly the last grade, of a new card or a known one, even from the summary', async () => {
  const { world, alice, message, cards, log } = await session(2, 'ecrit');
  const [start, back] = [read(message), () => alice.press(message, 'Revenir')];
  expect(offers(message, 'Revenir')).toBe(false);
  await type(alice, message, 'non');
  await back();
  expect([read(message), await cards(), offers(message, 'Revenir')]).toEqual([start, [], false]);
  expect((await alice.run('dico etat')).text).toContain('0 carte à revoir, 2 nouvelles');
  await type(alice, message);
  await type(alice, message);
  await back();
  expect([askedIn(message), (await cards()).length]).toEqual([1, 1]);

  await world.pass(5 * DAY_MS);
  const [before, later] = [await cards(), (await alice.run('dico reviser')).message];
  await alice.press(later, 'Je ne sais pas');
  await alice.press(later, 'Revenir');
  expect(await cards()).toEqual(before);
  expect(await log()).toEqual(['typed again undone', 'typed good', 'typed good undone', 'typed again undone']);
});

test('a card is corrected or set aside without leaving the sitting', async () => {
  const { alice, message, cards } = await session(3, 'ecrit');
  await alice.submit(await alice.press(message, 'Modifier'), { cle: 'mot7', valeur: 'sens7' });
  expect([askedIn(message), await entriesOf(alice)]).toEqual([7, { mot7: 'sens7', mot1: 'sens1', mot2: 'sens2' }]);
  expect((await alice.press(message, 'Mettre de côté')).text).toMatch(/mise de côté[^]*Carte 1 \/ 2[^]*mot1$/);
  await alice.press(message, 'Revenir');
  expect([askedIn(message), await cards()]).toEqual([7, []]);
  await alice.press(message, 'Mettre de côté');
  expect((await alice.run('dico reviser', { tout: true })).text).toMatch(/Carte 1 \/ 2[^]*mot1$/);
});

test("once the day's new cards are used up, « Encore 10 » gives ten more", async () => {
  const { alice, message } = await session(32, 'choix');
  const run = async () => {
    while (offers(message, 'Terminer')) await choose(alice, message);
    return read(message);
  };
  expect(await run()).toContain('20 cartes vues');
  await alice.press(message, 'Encore 10');
  expect(await run()).toContain('10 cartes vues');
  await alice.press(message, 'Encore 10');
  expect([await run(), offers(message, 'Encore 10')]).toEqual([expect.stringContaining('2 cartes vues'), false]);
});

test("`dico` picks one of the member's lists without opening it, and nobody else's", async () => {
  const { world, alice } = await session(1, 'cartes');
  await alice.run('dico ouvrir', { nom: 'Latin' });
  await put(alice, 'rosa', 'rose');
  expect((await alice.run('dico reviser', { dico: 'mon dico' })).text).toContain('mot0');
  expect(await entriesOf(alice)).toEqual({ rosa: 'rose' });
  const [{ value }] = (await alice.complete('dico reviser', 'dico', 'lat')).choices;
  expect((await world.trio.bob.run('dico reviser', { dico: value })).text).toContain('Je ne trouve pas');
});

test('a flashcard has only the buttons that apply', async () => {
  const { alice, message } = await session(3, 'cartes');
  const labels = () =>
    flatten(message.components).flatMap((part) => (part.type === 2 ? part.label!.split(' · ')[0] : []));
  expect(labels()).toEqual(['Voir la réponse', 'Mettre de côté', 'Modifier', 'Terminer']);
  await alice.press(message, 'Voir la réponse');
  expect(labels()).toEqual(['À revoir', 'Difficile', 'Bien', 'Facile', 'Mettre de côté', 'Modifier', 'Terminer']);
  await alice.press(message, 'Bien');
  expect(labels()).toEqual(['Voir la réponse', 'Mettre de côté', 'Modifier', 'Revenir', 'Terminer']);
});

test('a member with nothing left in one direction is told of the cards due in the other', async () => {
  const { world, alice } = await session(1, 'ecrit');
  await type(alice, (await alice.run('dico reviser', { sens: 'valeur' })).message, 'non');
  const forward = (await alice.run('dico reviser')).message;
  expect((await type(alice, forward)).text).toContain("Dans l'autre sens : 1 carte à revoir");
  await world.pass(DAY_MS);
  expect((await alice.run('dico reviser')).text).toMatch(/Rien à réviser dans ce sens[^]*1 carte à revoir[^]*sens/);
});

test('a correction that changes nothing leaves the verdict, and the way to overrule it', async () => {
  const { alice, message } = await session(2, 'ecrit');
  await type(alice, message, 'non');
  expect((await alice.submit(await alice.press(message, 'Modifier'))).text).toMatch(/Faux[^]*mot1$/);
  expect(offers(message, "J'avais raison")).toBe(true);
});

test('an answer given after « Revenir » counts for no coin, even on a card that was only set aside', async () => {
  const { world, alice } = await session(3, 'cartes');
  const { bob } = world.trio;
  await bob.press(await publish(alice), 'Suivre');
  const { message } = await bob.run('dico reviser', { mode: 'choix' });
  for (const label of ['Mettre de côté', 'Revenir', 'sens0', 'sens1']) await bob.press(message, label);
  expect(await world.store.db.selectFrom('study_tallies').select('answers').execute()).toEqual([{ answers: 1 }]);
});
