// A published list changes only when its author means it to, and a name picks the list that the member means.

import { describe, expect, test } from 'vitest';
import { MINUTE_MS } from '../../src/core/time.ts';
import { DICTIONARY_LIMIT } from '../../src/dictionary/limits.ts';
import { offers, read, type Answer, type Member } from '../support/member.ts';
import { entriesOf, publish, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

/** Eve's only dictionary is published, and Bob follows it. */
async function classroom() {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await put(eve, 'chat', 'cat');
  const card = await publish(eve);
  await bob.press(card, 'Suivre');
  const seenByBob = async () => (await bob.press(card, 'Parcourir')).text;
  const send = (content: string | Uint8Array, name = 'corrige.csv') =>
    eve.run('dico importer', { fichier: world.discord.upload(name, content) });
  return { world, alice, bob, eve, card, seenByBob, send };
}

type Classroom = Awaited<ReturnType<typeof classroom>>;

describe('an import into a published dictionary', () => {
  const IMPORTS: Record<string, (room: Classroom) => Promise<Answer>> = {
    'a file': ({ send }) => send('question;secret'),
    'pasted lines': async ({ eve }) => eve.submit(await eve.run('dico importer'), { lignes: 'question;secret' }),
    async 'a backup'({ alice, send }) {
      await put(alice, 'question', 'secret');
      return send((await alice.run('dico exporter', { format: 'sauvegarde' })).files[0]!.bytes, 'dico.zip');
    },
    async 'a file that only « Mal lu ? » could read'({ eve, send }) {
      const panel = (await eve.press((await send('question\nsecret')).message, 'Mal lu')).message;
      await eve.press(panel, 'Sur 2 lignes');
      return eve.press(panel, 'Appliquer');
    },
  };

  test.each(Object.entries(IMPORTS))('asks first for %s', async (_kind, start) => {
    const room = await classroom();
    const question = await start(room);
    expect([question.private, question.text]).toEqual([
      true,
      expect.stringMatching(/Liste d'Eve est publié, avec 1 abonné[^]*question : secret/),
    ]);
    expect(await room.seenByBob()).not.toContain('secret');
    expect((await room.eve.press(question.message, 'Confirmer')).text).toContain('1 mot ajouté');
    expect(await room.seenByBob()).toContain('secret');
    await room.eve.press(question.message, 'Annuler');
    expect(await room.seenByBob()).not.toContain('secret');
  });

  test('asks if it was published while the form was open, and again if its followers change', async () => {
    const world = await startWorld();
    const { bob, eve } = world.trio;
    await put(eve, 'chat', 'cat');
    const form = await eve.run('dico importer');
    const card = await publish(eve);
    const { message, files } = await eve.submit(form, { lignes: 'question;secret\nsans valeur;' });
    expect(String(files[0]!.bytes)).toBe('question;secret\nsans valeur;');
    await bob.press(card, 'Suivre');
    expect((await eve.press(message, 'Confirmer')).text).toMatch(/1 abonné[^]*ont changé/);
    expect(await entriesOf(eve)).toEqual({ chat: 'cat' });
    // The line that could not be read comes back, as it does without the question.
    expect(String((await eve.press(message, 'Confirmer')).files[0]!.bytes)).toContain('sans valeur');
  });

  test('imports nothing once declined, expired or forgotten in a restart', async () => {
    const { world, eve, send } = await classroom();
    const ask = async () => (await send('question;secret')).message;
    await eve.press(await ask(), 'Non');
    for (const forget of [() => world.pass(16 * MINUTE_MS), () => world.restart()]) {
      const question = await ask();
      await forget();
      expect((await eve.press(question, 'Confirmer')).text).toContain('Renvoie-le');
    }
    expect(await entriesOf(eve)).toEqual({ chat: 'cat' });
  });
});

test('a redo from before the publication asks, and one from after it does not', async () => {
  const world = await startWorld();
  const { eve } = world.trio;
  const { message } = await eve.submit(await eve.run('dico importer'), { lignes: 'question;secret' });
  await eve.press(message, 'Annuler');
  await put(eve, 'chat', 'cat');
  await world.pass(1000);
  await publish(eve);
  const question = await eve.press(message, "Annuler l'annulation");
  expect([question.text, await entriesOf(eve)]).toEqual([expect.stringContaining('publié depuis'), { chat: 'cat' }]);
  for (const label of ['Confirmer', 'Annuler', "Annuler l'annulation"]) await eve.press(question.message, label);
  expect(await entriesOf(eve)).toEqual({ chat: 'cat', question: 'secret' });
});

describe('what is added « à mon dico »', () => {
  const WAYS: Record<string, (room: Classroom) => Promise<Answer>> = {
    'the message command': async ({ eve }) =>
      eve.submit(await eve.runOnMessage('Ajouter au dico', 'secret'), { cle: 'note', valeur: 'secret' }),
    async 'a shared entry'({ alice, eve }) {
      await put(alice, 'note', 'secret');
      return eve.press((await alice.run('dico voir', { cle: 'note', public: true })).message, 'Copier');
    },
  };

  test.each(Object.entries(WAYS))('by %s goes to a new dictionary, which is not opened', async (_way, add) => {
    const room = await classroom();
    const { eve } = room;
    const reply = await add(room);
    expect([reply.private, reply.text]).toEqual([true, expect.stringMatching(/Dans Mon dico.*Liste d'Eve.*publié/)]);
    expect(await entriesOf(eve)).toEqual({ chat: 'cat' });
    await eve.run('dico ouvrir', { nom: 'Mon dico' });
    expect(await entriesOf(eve)).toEqual({ note: 'secret' });
    await eve.press(reply.message, 'Annuler');
    expect(await entriesOf(eve)).toEqual({});
    expect(await add(room)).toMatchObject({ text: expect.stringMatching(/^📖 Mon dico\n/) });
  });

  test('goes to the oldest unpublished dictionary, even if the open one was published under the form', async () => {
    const { eve } = (await startWorld()).trio;
    for (const nom of ['Brouillon', 'Leçon']) await eve.run('dico ouvrir', { nom });
    await put(eve, 'chat', 'cat');
    const form = await eve.runOnMessage('Ajouter au dico', 'secret');
    await publish(eve);
    expect((await eve.submit(form, { cle: 'chat', valeur: 'secret' })).text).toContain('Dans Mon dico');
    expect(await entriesOf(eve)).toEqual({ chat: 'cat' });
    expect((await eve.complete('dico reviser', 'dico', '')).choices).toHaveLength(3);
  });

  test('is given back when every dictionary is published and no other can be made', async () => {
    const room = await classroom();
    for (let index = 1; index < DICTIONARY_LIMIT; index++) {
      await room.eve.run('dico ouvrir', { nom: `Unité ${index}` });
      await put(room.eve, 'chat', 'cat');
      await publish(room.eve);
    }
    const { text, message } = await WAYS['the message command']!(room);
    expect([text, offers(message, 'Annuler')]).toEqual([expect.stringMatching(/tous publiés[^]*secret/), false]);
  });
});

test("a name means one's own list first, then the only one that it is a part of, and otherwise offers them", async () => {
  const { alice, bob, eve } = (await startWorld()).trio;
  async function write(author: Member, nom: string) {
    await author.run('dico ouvrir', { nom });
    await put(author, `${nom} de ${author.user.username}`, 'sens');
  }
  for (const author of [alice, eve]) {
    await write(author, 'Unité 3');
    await bob.press(await publish(author), 'Suivre');
  }
  const asked = async (dico: string) => read((await bob.run('dico reviser', { dico })).message);
  expect(await asked('Unité 3')).toMatch(/Plusieurs noms.*\n.*Unité 3 · Eve\n.*Unité 3 · Alice\nRelance/);
  expect(await asked('unite alice')).toContain('Unité 3 de alice');
  await write(bob, 'unite 3');
  expect(await asked('Unité 3')).toContain('unite 3 de bob');
  expect(await asked('Unité 3 · Eve')).toContain('Unité 3 de eve');
  expect(await asked('Unité 4')).toContain('Je ne trouve pas');
});
