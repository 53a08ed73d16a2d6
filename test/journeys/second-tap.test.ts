import { describe, expect, test } from 'vitest';
import { TEXTS } from '../../src/i18n/index.ts';
import { MINUTE_MS } from '../../src/time/calendar.ts';
import { tap, underFinger } from '../support/finger.ts';
import { idOf, offers, read } from '../support/member.ts';
import { buy, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

describe.each([
  ['fr', 'fr'],
  ['en', 'en-GB'],
] as const)('what a second tap would hit, in %s', (language, locale) => {
  const { common, dico, revision, character, items } = TEXTS[language];
  const sell = character.bag.sell(1).split(' ')[0]!;
  const purchase = character.shop.buy(1).split(' ')[0]!;

  async function start() {
    const world = await startWorld();
    const alice = world.member('Alice', { locale, manager: true });
    await put(alice, 'chat', 'cat');
    await put(alice, 'chien', 'dog');
    return { world, alice };
  }

  test.each(Object.values(revision.grades))('nothing, after the answer of a card or the grade %s', async (grade) => {
    const { alice } = await start();
    const { message } = await alice.run('dico reviser');
    for (let card = 0; card < 3 && offers(message, revision.reveal); card++) {
      expect(await tap(alice, message, revision.reveal)).toEqual([]);
      expect(await tap(alice, message, grade)).toEqual([]);
    }
    expect(await tap(alice, (await alice.run('dico reviser', { tout: true })).message, revision.stop)).toEqual([]);
  });

  test('nothing, after a confirmation, however often it is asked again, then undone and redone', async () => {
    const { world, alice } = await start();
    await alice.run('dico ouvrir', { nom: 'Anglais' });
    const state = (await alice.run('dico ouvrir', { nom: dico.firstName })).message;
    expect(await tap(alice, state, dico.remove)).toEqual([]);
    for (const message of [state, undefined]) {
      const asked = message ?? (await alice.run('dico vider')).message;
      for (let times = 0; times < 3; times++) {
        world.now += 16 * MINUTE_MS;
        expect(await tap(alice, asked, common.confirm)).toEqual([]);
      }
      for (const label of [common.confirm, dico.undo, dico.redo, dico.undo])
        expect(await tap(alice, asked, label)).toEqual([]);
    }
  });

  test('« Modifier » after an edit, and nothing after an undo or a deletion', async () => {
    const { alice } = await start();
    const { message } = await alice.run('dico voir', { cle: 'chat' });
    const edit = async (valeur: string) => [
      (await alice.submit(await alice.press(message, dico.edit), { valeur })).message,
    ];
    expect(await underFinger(message, idOf(message, dico.edit), () => edit('tomcat'))).toMatchObject([
      { label: dico.edit },
    ]);
    for (const label of [dico.undo, dico.redo]) expect(await tap(alice, message, label)).toEqual([]);

    for (const changes of [0, 1, 2]) {
      const card = (await put(alice, 'chat', 'cat')).message;
      for (let change = 0; change < changes; change++) {
        await put(alice, 'chat', `cat ${change}`);
        expect(await tap(alice, card, dico.remove)).toEqual([]);
      }
      for (const label of [dico.remove, dico.undo]) expect(await tap(alice, card, label)).toEqual([]);
    }
  });

  test('nothing costly, after a copy', async () => {
    const { world, alice } = await start();
    const bob = world.member('Bob', { locale });
    const { message } = await alice.run('dico voir', { cle: 'chat', public: true });
    expect(await tap(bob, message, dico.copy)).toEqual([]);
    await put(bob, 'chat', 'tomcat');
    expect(await tap(bob, message, dico.copy)).toMatchObject([{ label: common.keep }]);
  });

  test('the same item, after a purchase or any refusal', async () => {
    const { alice } = await start();
    const { message } = await alice.run('shop');
    const names = { shield: 'Bouclier en bois', sword: 'Épée', ring: 'Anneau', bow: 'Arc court', torch: 'Torche' };
    const seen = new Set<string>();
    for (const id of ['shield', 'sword', 'ring', 'bow', 'bow', 'torch', 'ring', 'torch', 'torch'] as const) {
      const met = await tap(alice, message, purchase, items.builtIn[id]?.name ?? names[id]);
      expect(met).toMatchObject([{ custom_id: expect.stringContaining(`:${id}:`) }]);
      seen.add(/^[✅❌].*/mu.exec(read(message))![0]);
    }
    expect(seen.size).toBe(4);

    const candidates = (await buy(alice, 'o')).message;
    expect(await tap(alice, candidates, purchase, 'Torch')).toMatchObject([
      { custom_id: expect.stringContaining(':torch:') },
    ]);
  });

  test.each([
    [1, 2, 3, 4, 5],
    [5, 3, 1, 4, 2],
  ])('nothing, after selling slot %i and the others', async (...slots) => {
    const { alice } = await start();
    await alice.run('gestion objet', {
      nom: 'Très long nom '.repeat(4),
      prix: 2,
      poids: '0',
      effet: 'Brille '.repeat(12),
    });
    await buy(alice, 'Torche', 'Potion de vie', '13', 'Carquois', '13');
    const { message } = await alice.run('sac');
    for (const slot of slots) expect(await tap(alice, message, sell, `${slot} · `)).toEqual([]);
    expect(offers(message, sell)).toBe(false);
  });

  test('nothing, after selling from a bag that is public or out of date, or asking to sell dear', async () => {
    const { alice } = await start();
    await alice.run('gestion or', { membre: alice, montant: 200 });
    await alice.run('gestion objet', { nom: 'Rubis', prix: 40, poids: '0' });
    await buy(alice, 'Torche');
    const old = (await alice.run('sac')).message;
    await buy(alice, 'Torche', 'Torche', 'Torche', 'Torche');
    expect(await tap(alice, old, sell)).toEqual([]);
    await buy(alice, 'Rubis');
    for (const isPublic of [false, true]) {
      const { message } = await alice.run('sac', { public: isPublic });
      expect(await tap(alice, message, sell, 'Rubis')).toEqual([]);
      expect(await tap(alice, message, sell, 'Torch')).toEqual([]);
    }
  });
});
