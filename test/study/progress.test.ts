// A learner's progress, streak and hardest words, and the report that a list's author reads.

import { State } from 'ts-fsrs';
import { describe, expect, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { Calendar, DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { editEntry, putEntry, removeEntry } from '../../src/dictionary/entries.ts';
import { LAST_DATE } from '../../src/dictionary/files/schedules.ts';
import { dictionaryData } from '../../src/dictionary/personal-data.ts';
import { findEntry, loadDictionaries } from '../../src/dictionary/store.ts';
import { addFollow } from '../../src/lists/store.ts';
import { findMemory, nextMemory, saveMemory, type CardRef, type Grade } from '../../src/study/cards.ts';
import { saveLearner } from '../../src/study/learners.ts';
import { studyData } from '../../src/study/personal-data.ts';
import { idOf, offers, read, readWithPictures, type Member } from '../support/member.ts';
import { askedIn, put, putWords } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

async function withWords(count: number) {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await putWords(alice, count);
  for (const follower of [bob, eve]) await follower.run('dico reviser', { mode: 'cartes' });
  return { world, alice, bob, eve };
}

async function grade(member: Member, message: Message, ...grades: string[]) {
  for (const each of grades) {
    await member.press(message, 'Voir la réponse');
    await member.press(message, each);
  }
}

/** Runs the whole list, which comes shuffled. The first grade is for mot0, and so on. */
async function revise(member: Member, ...grades: string[]) {
  const { message } = await member.run('dico reviser', { tout: true });
  for (let card = 0; card < grades.length; card++) await grade(member, message, grades[askedIn(message)] ?? grades[0]!);
}

async function publish(author: Member) {
  const { message, followUps } = await author.press((await author.run('dico publier')).message, 'Publier');
  return [message, ...followUps].find((each) => offers(each, 'Suivre en privé'))!;
}

const firstMemory = (card: CardRef, given: Grade) =>
  nextMemory(undefined, { card, grade: given, at: DAY_MS, calendar: new Calendar('UTC') });

const setAside = (member: Member, message: Message) => member.select(message, 'Mettre de côté');

const progressOf = async (member: Member) => readWithPictures((await member.run('dico progres')).message);

test('progress counts words, answers and what comes due, but no grade that was taken back', async () => {
  const { alice } = await withWords(5);
  expect(await progressOf(alice)).toContain('0 acquis · 0 en cours · 5 nouveaux');
  const { message: session } = await alice.run('dico reviser');
  await grade(alice, session, 'Bien', 'À revoir', 'Bien', 'À revoir');
  await alice.select(session, 'Revenir');

  const { message, files, private: isPrivate } = await alice.run('dico progres');
  const text = readWithPictures(message);
  expect(read(message)).not.toContain('Dès le');
  expect([isPrivate, files.map(({ filename }) => filename)]).toEqual([true, ['progress.jpg']]);
  for (const line of [
    '2 acquis · 1 en cours · 2 nouveaux',
    'Série : 1 jour\n',
    '67 % de',
    'Dès le 24/02 : 3, dont 1 ratée',
  ])
    expect(text).toContain(line);
  expect(text).toContain("aujourd'hui 1 · mar. 0 · mer. 2 · jeu. 0");
  expect(text.match(/mot\d.*/g)).toEqual(['mot1 : sens1 · raté 1 fois']);

  await alice.run('dico supprimer', { cle: 'mot1' });
  expect(await progressOf(alice)).toMatch(/2 acquis · 0 en cours · 2 nouveaux[^]*aujourd'hui 0[^:]*$/);
});

test("a streak stands until a whole day is missed, in the learner's time zone", async () => {
  const { world, alice } = await withWords(1);
  const learner = { id: alice.id, mode: 'cards', new_per_day: 20, time_zone: 'Asia/Tokyo' } as const;
  await world.store.write([], (tx) => saveLearner(tx, learner));
  await revise(alice, 'Bien');
  await world.pass(8 * HOUR_MS);
  await revise(alice, 'Bien');
  await world.pass(DAY_MS);
  expect(await progressOf(alice)).toContain('2 jours de suite');
  await world.pass(DAY_MS);
  expect(await progressOf(alice)).toContain('commencer une série');
});

test('until 4:00, an answer counts in the day before, for the streak, the weeks and the forecast', async () => {
  const { world, alice } = await withWords(1);
  await revise(alice, 'Facile');
  await world.pass(DAY_MS + 16 * HOUR_MS - 1);
  expect(await progressOf(alice)).toContain('Série : 1 jour\n');
  await revise(alice, 'À revoir');
  expect(await progressOf(alice)).toMatch(/2 jours de suite[^]*Dès le 25\/02 : 2,[^]*aujourd'hui 0 · mer. 1/);
  await world.pass(1);
  expect(await progressOf(alice)).toMatch(/2 jours de suite[^]*Dès le 26\/02 : 2,[^]*aujourd'hui 1 · jeu. 0/);
});

test('a streak keeps the day that 0.2.0 began at midnight, in a backup too, and goes on from it', async () => {
  const { world, alice, bob } = await withWords(1);
  await revise(alice, 'Bien');
  await world.pass(13 * HOUR_MS);
  await revise(alice, 'Bien');
  await world.store.write([], (tx) =>
    tx.updateTable('reviews').set({ day: '2026-03-03' }).where('at', '=', world.now).execute(),
  );
  expect(await progressOf(alice)).toContain('2 jours de suite');

  // Once the word is gone, only the backup's streak holds those days.
  await alice.run('dico supprimer', { cle: 'mot0' });
  await put(alice, 'mot1', 'sens1');
  const { files } = await alice.run('dico exporter', { format: 'sauvegarde' });
  await bob.run('dico importer', { fichier: world.discord.upload('dico.zip', files[0]!.bytes) });
  expect(await progressOf(bob)).toContain('2 jours de suite');

  await world.pass(2 * DAY_MS);
  await revise(alice, 'Bien');
  expect(await progressOf(alice)).toContain('3 jours de suite');
});

test('a move to the west takes no day from a streak', async () => {
  const { world, alice } = await withWords(1);
  await revise(alice, 'Bien');
  await world.pass(20 * HOUR_MS);
  await revise(alice, 'Bien');
  await alice.run('dico reglages', { fuseau: 'Montréal' });
  expect(await progressOf(alice)).toMatch(/2 jours de suite[^]*Dès le 24\/02 : 2/);
});

test('a reversed card that Anki never asked does not start its word', async () => {
  const { world, alice } = await withWords(2);
  await revise(alice, 'Bien');
  for (const { id, dictionary_id } of await world.store.db.selectFrom('entries').selectAll().execute()) {
    const card = { dictionaryId: dictionary_id, entryId: id, side: 'value' } as const;
    const memory = { ...firstMemory(card, 'good'), state: State.New, due: LAST_DATE };
    await world.store.write([], (tx) => saveMemory(tx, alice.id, card, memory, ''));
  }
  expect(await progressOf(alice)).toContain('1 acquis · 0 en cours · 1 nouveau');
});

test('cards with no log, as from Anki, still count', async () => {
  const { world, alice } = await withWords(2);
  await revise(alice, 'Bien', 'Bien');
  await world.pass(DAY_MS);
  await revise(alice, 'Bien', 'À revoir');
  await world.store.write([], (tx) => tx.deleteFrom('reviews').execute());
  const text = await progressOf(alice);
  for (const line of ['1 acquis · 1 en cours', 'mot1 : sens1 · raté 1 fois']) expect(text).toContain(line);
  expect(text).not.toContain('%');
});

test('the hardest words are revised alone, the way that they were missed, and by nobody else', async () => {
  const { alice, bob } = await withWords(3);
  await grade(
    alice,
    (await alice.run('dico reviser', { sens: 'valeur' })).message,
    'Bien',
    'À revoir',
    'À revoir',
    'Bien',
    'À revoir',
  );
  const { message } = await alice.run('dico progres');
  const intrusion = await bob.click((await bob.run('dico progres')).message, idOf(message, 'Réviser'));
  expect(intrusion.text).toContain("n'est plus disponible");

  await alice.press(message, 'Réviser ces mots');
  expect(read(message)).toMatch(/1 \/ 2[^]*sens2/);
  await grade(alice, message, 'Facile');
  expect(read(message)).toContain('sens1');
  await grade(alice, message, 'Facile');
  expect(read(message)).toContain('2 cartes vues');
});

test('a follower brings back the words that they set aside, one or all', async () => {
  const { alice, bob } = await withWords(4);
  const { message: session } = await bob.press(await publish(alice), 'Suivre');
  for (let card = 0; card < 3; card++) await setAside(bob, session);
  const { message, text } = await bob.run('dico progres');
  expect(text).toMatch(/1 nouveau\n[^]*Mis de côté : 3 mots\nmot0 · mot1 · mot2/);
  expect((await bob.select(message, 'mot1')).text).toMatch(/2 nouveaux[^]*mot1 revient[^]*2 mots\nmot0 · mot2/);
  expect((await bob.press(message, 'Tout remettre en révision')).text).toContain('4 nouveaux');
  expect(read(message)).not.toContain('Mis de côté :');
  expect((await bob.run('dico reviser')).text).toContain('mot0');
});

describe('with several lists', () => {
  /** Bob follows Alice's list, and has two of his own and an empty one. He has missed a word in two of them. */
  async function withLists() {
    const { world, alice, bob } = await withWords(2);
    await grade(bob, (await bob.press(await publish(alice), 'Suivre en privé')).message, 'Bien', 'À revoir');
    await bob.run('dico ouvrir', { nom: '*Latin*' });
    await put(bob, 'rosa', 'rose');
    for (const sens of ['cle', 'valeur'])
      await grade(bob, (await bob.run('dico reviser', { dico: '*Latin*', sens })).message, 'À revoir');
    await grade(bob, (await bob.run('dico reviser', { dico: '*Latin*', sens: 'valeur' })).message, 'À revoir');
    await bob.run('dico ouvrir', { nom: 'Grec' });
    await put(bob, 'logos', 'parole');
    await bob.run('dico ouvrir', { nom: 'Vide' });
    return { world, alice, bob };
  }

  test('progress adds them up and gives each a line, the most due first, unless one is named', async () => {
    const { world, bob } = await withLists();
    const text = await progressOf(bob);
    expect(text).toMatch(/1 acquis · 2 en cours · 1 nouveau[^]*Dès le 24\/02 : 5, dont 4 ratées[^]*aujourd'hui 3/);
    expect(text.match(/.* · \d\/.*/g)).toEqual([
      '*Latin* · 0/1 acquis · 2 à revoir',
      "Liste d'Alice · 1/2 acquis · 1 à revoir",
      'Grec · 0/1 acquis',
    ]);
    const inEnglish = world.member('Bob', { id: bob.id, locale: 'en-US' });
    expect(await progressOf(inEnglish)).toContain('Your lists\n*Latin* · 0/1 learnt · 2 due');

    const named = (await bob.run('dico progres', { dico: '*Latin*' })).text;
    expect(named).toMatch(/Latin[^]*0 acquis · 1 en cours · 0 nouveau/);
    expect(named).not.toMatch(/Tes listes|mot1/);
    expect((await bob.run('dico progres', { dico: 'Vide' })).text).toContain('/listes');
  });

  test('two of one name are told apart by their author', async () => {
    const { alice, bob } = await withWords(0);
    for (const member of [alice, bob]) {
      await member.run('dico ouvrir', { nom: 'Latin' });
      await putWords(member, 1);
    }
    await bob.press(await publish(alice), 'Suivre en privé');
    expect((await progressOf(bob)).match(/^Latin.*(?= · 0\/)/gm)).toEqual(['Latin', 'Latin (Alice)']);
  });

  test('those past the tenth share a line, which counts their due cards', async () => {
    const { alice } = await withWords(0);
    for (let list = 0; list < 12; list++) {
      await alice.run('dico ouvrir', { nom: `Liste ${list}` });
      await putWords(alice, 1);
      if (list < 11)
        await grade(alice, (await alice.run('dico reviser', { dico: `Liste ${list}` })).message, 'À revoir');
    }
    const text = await progressOf(alice);
    expect(text.match(/^Liste .* 1 à revoir$/gm)).toHaveLength(10);
    expect(text).toContain('Et 2 autres listes, avec 1 carte à revoir.');
  });

  test('the hardest words come from all, each once, and are asked the way that they were missed most', async () => {
    const { bob } = await withLists();
    const { message, text } = await bob.run('dico progres');
    expect(text.match(/.* · raté .*/g)).toEqual(['rosa : rose · raté 2 fois', 'mot1 : sens1 · raté 1 fois']);
    await bob.press(message, 'Réviser ces mots');
    expect(read(message)).toMatch(/1 \/ 2[^]*rose/);
    await grade(bob, message, 'Facile');
    expect(read(message)).toContain('mot1');
    await grade(bob, message, 'Facile');
    expect(read(message)).toContain('2 cartes vues');
  });

  test('words that were set aside come back from all, or from the one that is shown', async () => {
    const { bob } = await withLists();
    for (const dico of ['*Latin*', 'Grec', 'Alice'])
      await setAside(bob, (await bob.run('dico reviser', { dico })).message);
    const { message, text } = await bob.run('dico progres');
    expect(text).toContain('Mis de côté : 3 mots');
    await bob.press((await bob.run('dico progres', { dico: 'Grec' })).message, 'Tout remettre en révision');
    expect((await bob.select(message, 'mot1')).text).toMatch(/Tes listes[^]*mot1 revient[^]*1 mot\nrosa/);

    await setAside(bob, (await bob.run('dico reviser', { dico: 'Alice' })).message);
    expect((await bob.press(message, 'Tout remettre en révision')).text).toMatch(
      /1 acquis · 2 en cours · 1 nouveau[^]*Tes listes/,
    );
  });
});

test('the report names open followers, and holds nothing that was answered in private', async () => {
  const { world, alice, bob, eve } = await withWords(3);
  expect((await alice.run('dico suivi')).text).toContain("n'est pas publié dans ce serveur");
  const card = await publish(alice);
  expect((await alice.run('dico suivi')).text).toMatch(/Personne ne suit.*listes.*dico publier/);
  await grade(bob, (await bob.press(card, 'Suivre')).message, 'Bien', 'À revoir');
  await world.member('=1+1').press(card, 'Suivre');
  await revise(alice, 'À revoir');
  const { message: evesSession } = await eve.press(card, 'Suivre en privé');

  const before = await alice.run('dico suivi');
  expect([before.private, ...before.files.map(({ filename }) => filename)]).toEqual([true, 'class.jpg', 'suivi.csv']);
  for (const line of ['3 membres suivent', 'Bob · 2 vus, 0 réussi · le 02/03', '=1+1 · pas encore'])
    expect(before.text).toContain(line);
  expect(before.text.match(/mot\d.*|Eve/g)).toEqual(['mot1 : sens1 · raté 1 fois']);
  expect(before.files[1]!.bytes.toString()).toBe(
    "\ufeffNom;Mots vus;Mots réussis;Dernier jour;Erreurs\r\n'=1+1;0;0;;0\r\nBob;2;0;2026-03-02;1\r\n",
  );

  await grade(eve, evesSession, 'À revoir', 'À revoir', 'Bien');
  const after = await alice.run('dico suivi');
  expect([after.text, after.files]).toEqual([before.text, before.files]);

  await eve.press(card, 'Suivre');
  await bob.press(card, 'Suivre en privé');
  const swapped = (await alice.run('dico suivi')).text;
  expect(swapped.match(/mot\d.*|(?:Eve|Bob).*/g)).toEqual(['Eve · pas encore de réponse']);
});

test('the report is paged, follows the last answer, and is for its author in a server', async () => {
  const { world, alice, bob } = await withWords(2);
  const card = await publish(alice);
  for (let pupil = 10; pupil < 27; pupil++) await world.member(`P${pupil}`).press(card, 'Suivre');
  await bob.press(card, 'Suivre');
  const { message: session } = await bob.run('dico reviser', { mode: 'choix' });
  for (const label of ['sens0', 'sens1']) await bob.press(session, label);
  await world.pass(9 * DAY_MS);
  await bob.select((await bob.run('dico reviser')).message, 'Je ne sais pas');
  const { message, text, files } = await alice.run('dico suivi');
  expect([text.match(/^P\d+/gm)!.length, files[1]!.bytes.toString().trim().split('\n').length]).toEqual([10, 19]);
  expect((await bob.click((await bob.run('dico cases')).message, idOf(message, '▶'))).text).not.toContain('P2');
  expect((await alice.press(message, '▶')).text).toMatch(/P26.*\nBob · 2 vus, 1 réussi · le 11\/03/);

  await alice.run('dico supprimer', { cle: /mot\d/.exec(text)![0] });
  const inEnglish = world.member('Alice', { id: alice.id, locale: 'en-US' });
  const english = await inEnglish.press((await inEnglish.run('dico suivi')).message, '▶');
  expect(english.text.match(/mot\d|Bob.*/g)).toEqual(['Bob · 1 seen, 1 passed · 11 Mar']);
  const inPrivate = world.member('Alice', { id: alice.id, guild: null });
  expect((await inPrivate.run('dico suivi')).text).toContain('dans un serveur');
});

test('a member with no word yet is told where to find some, and shown no chart', async () => {
  const { text, files } = await (await startWorld()).trio.alice.run('dico progres');
  expect([text, files]).toEqual([expect.stringContaining('/listes'), []]);
});

// Progress is kept for each learner

test('two learners of one entry each have their progress, which outlives its key and then goes with it', async () => {
  const { store, db, at } = await openServices();
  const [context, target] = [at(DAY_MS), { ownerId: 'teacher' }];
  await putEntry(context, target, { key: 'chta', value: 'cat' });
  const [dictionary] = await loadDictionaries(db, 'teacher');
  const { id } = (await findEntry(db, dictionary, 'chta'))!;
  const card = { dictionaryId: dictionary.id, entryId: id, side: 'key' } as const;
  const memories = { ana: firstMemory(card, 'easy'), ben: firstMemory(card, 'again') };
  for (const [learnerId, memory] of Object.entries(memories)) {
    const follow = { learner_id: learnerId, dictionary_id: dictionary.id, realm_id: 'class', name: null, at: 0 };
    await store.write([], (tx) => addFollow(tx, follow));
    await store.write([], (tx) => saveMemory(tx, learnerId, card, memory, '1970-01-02'));
  }
  const known = () => Promise.all(['ana', 'ben', 'teacher'].map((learnerId) => findMemory(db, learnerId, card)));
  const rows = async () => (await db.selectFrom('flashcards').select('learner_id').execute()).length;
  async function pruneAt(now: number) {
    for (const domain of [dictionaryData, studyData]) await domain.prune?.(at(now));
  }

  await editEntry(context, target, id, { key: 'chat', value: 'cat' });
  expect(await known()).toEqual([memories.ana, memories.ben, undefined]);
  await store.write([], async (tx) => studyData.erase?.({ ...context, tx }, 'ben'));
  expect(await known()).toEqual([memories.ana, undefined, undefined]);

  await removeEntry(context, target, { key: 'chat' });
  await pruneAt(31 * DAY_MS - HOUR_MS);
  expect([await known(), await rows()]).toEqual([[memories.ana, undefined, undefined], 1]);
  await pruneAt(31 * DAY_MS);
  expect(await rows()).toBe(0);
});

test('a word that was missed, then got right, is « acquis » only once it has lasted a day', async () => {
  const { world, alice } = await withWords(1);
  await grade(alice, (await alice.run('dico reviser')).message, 'À revoir', 'Bien');
  expect(await progressOf(alice)).toContain('0 acquis · 1 en cours');
  await world.pass(DAY_MS);
  await grade(alice, (await alice.run('dico reviser')).message, 'Bien');
  expect(await progressOf(alice)).toContain('1 acquis · 0 en cours');
});
