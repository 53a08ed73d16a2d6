import { describe, expect, test } from 'vitest';
import { MINUTE_MS } from '../../src/core/time.ts';
import { tap } from '../support/finger.ts';
import { idOf, read, type Member } from '../support/member.ts';
import { buy, entriesOf, purseOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

interface Costly {
  ask: (alice: Member) => ReturnType<Member['run']>;
  change?: (alice: Member) => Promise<unknown>;
  /** How the question reads after the change. */
  changed?: RegExp;
  done: string;
}

const COSTLY: Record<string, Costly> = {
  emptying: {
    ask: (alice) => alice.run('dico vider'),
    change: (alice) => put(alice, 'chien', 'dog'),
    changed: /2 entrées/,
    done: 'retirée',
  },
  deleting: {
    ask: async (alice) => alice.press((await alice.run('dico etat')).message, 'Supprimer'),
    change: (alice) => put(alice, 'chat', 'tomcat'),
    changed: /1 entrée/,
    done: 'supprimé',
  },
  resetting: {
    ask: (alice) => alice.run('gestion effacer', { membre: alice }),
    change: (alice) => buy(alice, 'Épée'),
    changed: /2 items/,
    done: 'repart de zéro',
  },
  selling: {
    async ask(alice) {
      await alice.run('gestion or', { membre: alice, montant: 40 });
      await alice.run('gestion objet', { nom: 'Rubis', prix: 40, poids: '0' });
      await buy(alice, 'Rubis');
      return alice.press((await alice.run('sac')).message, 'Vendre', 'Rubis');
    },
    done: 'vendu pour 20 po',
  },
  erasing: { ask: (alice) => alice.run('donnees supprimer'), done: 'effacées' },
};

async function asked({ ask }: Costly) {
  const world = await startWorld();
  const { alice } = world.trio;
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  await put(alice, 'chat', 'cat');
  await buy(alice, 'Torche');
  const answer = await ask(alice);
  expect(answer.private).toBe(true);
  const state = async () => [await entriesOf(alice), await purseOf(alice)];
  return { world, alice, message: answer.message, state };
}

describe.each(Object.entries(COSTLY))('the confirmation of %s', (_name, costly) => {
  test('lasts 15 minutes, then asks again', async () => {
    const { world, alice, message, state } = await asked(costly);
    const before = await state();
    world.now += 15 * MINUTE_MS + 1;
    expect((await alice.press(message, 'Confirmer')).text).toContain('15 minutes');
    expect(await state()).toEqual(before);
    world.now += 15 * MINUTE_MS;
    expect((await alice.press(message, 'Confirmer')).text).toContain(costly.done);
    expect(await state()).not.toEqual(before);
  });

  test('does nothing from a button that says nothing of the question', async () => {
    const { alice, message, state } = await asked(costly);
    const before = await state();
    const bare = idOf(message, 'Confirmer').split(':').slice(0, -2).join(':');
    expect((await alice.click(message, bare)).text).toContain('Je ne reconnais pas ce bouton');
    expect(await state()).toEqual(before);
  });

  test('leaves no button under the finger, when it asks again and when it is done', async () => {
    const { world, alice, message } = await asked(costly);
    world.now += 16 * MINUTE_MS;
    expect(await tap(alice, message, 'Confirmer')).toEqual([]);
    expect(await tap(alice, message, 'Confirmer')).toEqual([]);
    expect(read(message)).toContain(costly.done);
  });
});

test.each(Object.entries(COSTLY).filter(([, { change }]) => change))(
  'the confirmation of %s stands for what it showed',
  async (_name, costly) => {
    const { alice, message, state } = await asked(costly);
    await costly.change!(alice);
    const before = await state();
    const { text } = await alice.press(message, 'Confirmer');
    expect(text).toContain('ont changé');
    expect(text).toMatch(costly.changed!);
    expect(await state()).toEqual(before);
    expect((await alice.press(message, 'Confirmer')).text).toContain(costly.done);
  },
);

test('« Confirmer » never appears where the finger just was', async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  await put(alice, 'chat', 'cat');
  await put(bob, 'chat', 'tomcat');
  await alice.run('gestion or', { membre: alice, montant: 200 });
  await alice.run('gestion objet', { nom: 'Rubis', prix: 40, poids: '0' });
  await buy(alice, 'Torche', 'Torche', 'Torche', 'Torche', 'Rubis');
  await alice.press((await alice.run('dico publier')).message, 'Publier');
  const presses = [
    [await alice.run('dico etat'), 'Supprimer'],
    [await alice.run('dico publier'), 'Retirer'],
    [await alice.run('gestion reglages'), 'Classe'],
    [await alice.run('sac'), 'Vendre', 'Rubis'],
    [await bob.run('dico voir', { cle: 'chat', public: true }), 'Copier'],
  ] as const;
  const confirm = expect.objectContaining({ label: 'Confirmer' });
  for (const [{ message }, label, beside] of presses) {
    expect(await tap(alice, message, label, beside)).not.toContainEqual(confirm);
  }
});

test('the erasure says that posted messages stay', async () => {
  const { alice } = (await startWorld()).trio;
  expect((await alice.run('donnees supprimer')).text).toContain('messages déjà publiés sur Discord restent');
});
