import { describe, expect, test } from 'vitest';
import { flatten } from '../../playground/discord/index.ts';
import { idOf, offers } from '../support/member.ts';
import { buy, entriesOf, purseOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

describe('a buy button', () => {
  test('drawn before the bag last changed buys nothing, even if the bag looks the same again', async () => {
    const { alice } = (await startWorld()).trio;
    const { message } = await alice.run('shop');
    const cape = idOf(message, 'Acheter', 'Cape');
    await alice.click(message, cape);
    expect((await alice.click(message, cape)).text).toMatch(
      /dos : 🧥 Cape magique\n[^]*sac a changé[^]*Bourse : 17 po/,
    );
    await alice.press((await alice.run('sac')).message, 'Vendre');
    expect((await alice.click(message, cape)).text).toMatch(/sac a changé[^]*Bourse : 18 po/);
    await alice.run('quotidien');
    expect((await alice.press(message, 'Acheter', 'Cape')).text).toMatch(/Item ajouté[^]*Bourse : 20 po/);
  });
});

test('a sale asks first from 20 po, in private, and sells once', async () => {
  const { alice } = (await startWorld()).trio;
  await alice.run('gestion or', { membre: alice, montant: 59 });
  for (const [nom, prix] of Object.entries({ Opale: 39, Rubis: 40 }))
    await alice.run('gestion objet', { nom, prix, poids: '0' });
  await buy(alice, 'Opale', 'Rubis');
  await alice.press((await alice.run('sac')).message, 'Vendre', 'Opale');
  const asked = await alice.press((await alice.run('sac', { public: true })).message, 'Vendre', 'Rubis');
  expect([asked.private, await purseOf(alice)]).toEqual([true, 19]);
  expect(asked.text).toContain('Vendre Rubis pour 20 po ?');
  const confirm = idOf(asked.message, 'Confirmer');
  await Promise.all([alice.click(asked.message, confirm), alice.click(asked.message, confirm)]);
  expect(await purseOf(alice)).toBe(39);
});

test.each<Record<string, string>>([{ cle: 'chien' }, { valeur: 'cat' }, { valeur: 'tom' }])(
  '« Supprimer » shows an entry changed by %j as it is now',
  async (edit) => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'chat', 'tom\ncat');
    const old = (await alice.run('dico voir', { cle: 'chat' })).message;
    await alice.submit(await alice.press((await alice.run('dico voir', { cle: 'chat' })).message, 'Modifier'), edit);
    const { cle = 'chat', valeur = 'tom\ncat' } = edit;
    expect((await alice.press(old, 'Supprimer')).text).toContain(`${cle}\n${valeur}\n⚠️ Cette entrée a changé`);
    expect(await entriesOf(alice)).toEqual({ [cle]: valeur });
    await alice.press(old, 'Supprimer');
    expect(await entriesOf(alice)).toEqual({});
  },
);

describe('an overwrite', () => {
  test('by a copy shows both values and lets the copier choose', async () => {
    const { alice, bob } = (await startWorld()).trio;
    await put(alice, 'chat', 'cat');
    await put(bob, 'Chat', 'matou');
    const { message } = await alice.run('dico voir', { cle: 'chat', public: true });
    const asked = await bob.press(message, 'Copier');
    expect(asked).toMatchObject({
      private: true,
      text: expect.stringMatching(/Ta valeur :\nmatou\n.*partagée :\ncat/),
    });
    await bob.press(asked.message, 'Non, garder');
    expect(await entriesOf(bob)).toEqual({ Chat: 'matou' });

    const again = (await bob.press(message, 'Copier')).message;
    await put(bob, 'chat', 'minou');
    expect((await bob.press(again, 'Confirmer')).text).toMatch(/minou[^]*ont changé/);
    expect((await bob.press(again, 'Confirmer')).text).toMatch(/cat\nAvant :\nminou/);
    expect(await entriesOf(bob)).toEqual({ Chat: 'cat' });
    expect(offers((await bob.press(message, 'Copier')).message, 'Confirmer')).toBe(false);
    await bob.press(again, 'Annuler');
    expect(await entriesOf(bob)).toEqual({ Chat: 'minou' });
  });

  test('by an import shows the values that it replaced', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'chat', 'matou');
    const { text } = await alice.submit(await alice.run('dico importer', { remplacer: true }), {
      lignes: 'chat\tcat\nloup\twolf',
    });
    expect(text).toContain('Valeurs remplacées :\nchat : matou\n');
  });

  test('shows what it replaced, however long both are', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'chat', 'cat');
    const { message, text } = await put(alice, 'chat', '*'.repeat(2000));
    expect(text).toMatch(/Avant :\ncat$/);
    const edited = await alice.submit(await alice.press(message, 'Modifier'), {
      cle: 'chien',
      valeur: 'a*'.repeat(1000),
    });
    expect(edited.text).toMatch(/Avant :\nchat\n\*{100}/);
  });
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
    '2. Retirer 2 entrées importées | dont « d »',
    '3. Rétablir « b » | valeur : un',
    '4. Rétablir « b » | valeur : deux',
    '5. Rétablir « b » | valeur : un',
  ]);
});
