// /dico voir and chercher, when the open dictionary lacks the word.

import { describe, expect, test } from 'vitest';
import { flatten } from '../../playground/discord/index.ts';
import { findPrivateText, findPublicText, savePrivateText, savePublicText } from '../../src/core/saved-text.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { save, wordsIn } from '../lists/seed.ts';
import { buttons, idOf, type Answer } from '../support/member.ts';
import { dataOf, entriesOf, publish, put } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

const LOOKUPS = [
  ['dico voir', 'cle'],
  ['dico chercher', 'texte'],
] as const;
const ELSEWHERE = 'Trouvé dans une autre de tes listes :\n📖';

const labelsOf = ({ message }: Answer) => buttons(message).map(({ label }) => label);
const linkOf = ({ message }: Answer) => buttons(message).find(({ url }) => url)?.url;

/** Bob has « Perso » open, owns « Voyage » too, and follows Eve's « Cours ». */
async function withThreeLists() {
  const world = await startWorld();
  const { bob, eve } = world.trio;
  await eve.run('dico ouvrir', { nom: 'Cours' });
  await put(eve, 'poisson', 'fish');
  await put(eve, 'le chemin de fer', 'railway');
  const card = await publish(eve);
  const { message: session } = await bob.press(card, 'Suivre');
  await bob.run('dico ouvrir', { nom: 'Voyage' });
  await put(bob, 'gare', 'station');
  await bob.run('dico ouvrir', { nom: 'Perso' });
  await put(bob, 'poison', 'venom');
  return { world, bob, eve, card, session };
}

describe('the other lists', () => {
  test('an entry of another dictionary is named, and is edited where it is', async () => {
    const { bob } = await withThreeLists();
    const found = await bob.run('dico voir', { cle: 'GARE' });
    expect(found).toMatchObject({ private: true, text: `${ELSEWHERE} Voyage\ngare\nstation` });
    const edited = await bob.submit(await bob.press(found.message, 'Modifier'), { valeur: 'depot' });
    expect(edited.text).toMatch(/Voyage[^]*depot/);
    expect(await entriesOf(bob)).toEqual({ poison: 'venom' });
  });

  test('an entry of a followed list cannot be changed, but comes back if it was set aside', async () => {
    const { bob, session } = await withThreeLists();
    expect(labelsOf(await bob.run('dico voir', { cle: 'poisson' }))).toEqual([]);
    await bob.select(session, 'Mettre de côté');
    const picked = await bob.select((await bob.run('dico chercher', { texte: 'fish' })).message, 'poisson');
    expect(labelsOf(picked)).toEqual(['Remettre en révision']);
    const back = await bob.press((await bob.run('dico voir', { cle: 'poisson' })).message, 'Remettre en révision');
    expect([back.text, labelsOf(back)]).toEqual([expect.stringMatching(/Cours[^]*de retour/), []]);
    expect((await bob.run('dico voir', { cle: 'poisson' })).text).not.toContain('de côté');
  });

  test.each(LOOKUPS)('/%s prefers the word in another list to a typo in the open one', async (command, option) => {
    const { bob } = await withThreeLists();
    const look = async (word: string) => (await bob.run(command, { [option]: word })).text;
    expect(await look('poisson')).toMatch(new RegExp(`^${ELSEWHERE} Cours[^]*fish$`));
    // Both lists are one typo away, and the open one wins a tie.
    expect(await look('poiszon')).not.toContain('Cours');
    await put(bob, 'poisson', 'mine');
    expect(await look('poisson')).toMatch(/^📖 Perso[^]*mine/);
  });

  test('the best list answers, not the first that has something', async () => {
    const { bob, eve } = await withThreeLists();
    await put(eve, 'garé', 'parked');
    await put(eve, 'stat', 'figure');
    for (const texte of ['garé', 'stat']) expect((await bob.run('dico chercher', { texte })).text).toContain('Cours');
    expect((await bob.run('dico chercher', { texte: 'gare' })).text).toContain('Voyage');
  });

  test('the nearest words of another list are named with it, and can be opened', async () => {
    const { bob } = await withThreeLists();
    const { text, message } = await bob.run('dico voir', { cle: 'chemn de fer' });
    expect(text).toMatch(/ni dans tes autres listes.\nMots les plus proches, dans « Cours » : le chemin de fer$/);
    expect((await bob.select(message, 'chemin')).text).toContain('railway');
  });

  test('a word that is only a translation leads to its entry, but a part of one does not', async () => {
    const { bob } = await withThreeLists();
    expect((await bob.run('dico voir', { cle: 'railway' })).text).toMatch(/dans « Cours » : le chemin de fer$/);
    expect((await bob.run('dico voir', { cle: 'ilwa' })).text).not.toContain('chemin');
    await put(bob, 'exemple', 'examples');
    expect((await bob.run('dico voir', { cle: 'example' })).text).toMatch(/proches : exemple$/);
  });

  test('pages of results stay on the list that answered, for as long as it can be read', async () => {
    const { world, bob, eve } = await withThreeLists();
    await save(world, eve, wordsIn(Array(25).fill('')));
    const { message } = await bob.run('dico chercher', { texte: 'sens' });
    await put(bob, 'sens', 'meaning');
    await world.restart();
    expect((await bob.press(message, '▶')).text).toMatch(/Cours[^]*25 résultats[^]*mot10 /);
    await eve.press((await eve.press((await eve.run('dico publier')).message, 'Retirer')).message, 'Confirmer');
    expect((await bob.press(message, '▶')).text).not.toContain('mot20');
  });

  test('nothing else looks there: a public answer, the array, a deletion, or the search of one list', async () => {
    const { bob, card } = await withThreeLists();
    const searchForm = await bob.press((await bob.press(card, 'Parcourir')).message, 'Chercher');
    const answers = [
      await bob.run('dico voir', { cle: 'gare', public: true }),
      await bob.run('dico contient', { cle: 'gare' }),
      await bob.run('dico hachage', { cle: 'gare' }),
      await bob.run('dico supprimer', { cle: 'gare' }),
      await bob.submit(searchForm, { texte: 'gare' }),
    ];
    for (const answer of answers) {
      expect(answer.private).toBe(true);
      expect(answer.text).toMatch(/n'est pas dans ton dico\.|-1|dans ce dico\./);
      expect(answer.text).not.toMatch(/Voyage|station/);
    }
  });

  test.each(LOOKUPS)('/%s reads neither an unfollowed list nor that of a server one left', async (command, option) => {
    const { world, bob } = await withThreeLists();
    const atHome = world.member('Bob', { id: bob.id, guild: null });
    const word = { [option]: 'le chemin de fer' };
    expect((await world.member('Zoé').run(command, word)).text).not.toContain('railway');
    expect((await atHome.run(command, word)).text).toContain('railway');
    world.discord.rolesIn(world.discord.guilds[0]!).leave(bob.id);
    await world.pass(DAY_MS + 1);
    expect((await atHome.run(command, word)).text).not.toMatch(/railway|Cours/);
    expect(world.discord.refusals.splice(0)).toEqual([expect.stringMatching(/^GET .*members.*10007/)]);
  });
});

test('a slip in one word of a phrase is forgiven, and no more', async () => {
  const { bob, eve } = await withThreeLists();
  await put(eve, 'un arc-en-ciel (m.)', 'rainbow');
  await put(eve, 'potato', 'une pomme de terre');
  for (const member of [eve, bob]) {
    const search = async (texte: string) => (await member.run('dico chercher', { texte })).text;
    for (const texte of ['chemn de fer', 'chemin de fre', 'chemin di fer', 'fer, chemni'])
      expect(await search(texte)).toContain('railway');
    expect(await search('arc-en-cil')).toContain('rainbow');
    expect(await search('pome de terre')).toContain('potato');
    for (const texte of ['chemn de fre', 'chemin de bois', 'chemin de feeer', 'pome de tere'])
      expect(await search(texte)).toContain('Rien ne ressemble');
  }
});

describe('a word that no list has', () => {
  test.each(LOOKUPS)('/%s offers a form that is filled with it, for a day', async (command, option) => {
    const { world, bob, eve } = await withThreeLists();
    const missed = await bob.run(command, { [option]: 'hibou' });
    expect([missed.private, labelsOf(missed)]).toEqual([true, ['Ajouter', 'Wiktionnaire']]);
    expect(missed.text).toContain('ni dans tes autres listes');
    expect(JSON.stringify(await dataOf(bob))).toContain('hibou');
    expect((await eve.click(missed.message, idOf(missed.message, 'Ajouter'))).modal).toBeUndefined();
    await bob.run('dico ouvrir', { nom: 'Voyage' });
    await world.restart();
    const added = await bob.submit(await bob.press(missed.message, 'Ajouter'), { valeur: 'owl' });
    expect(added.text).toMatch(/Perso\n✅[^]*hibou\nowl/);
    await world.pass(DAY_MS);
    expect((await bob.press(missed.message, 'Ajouter')).text).toContain('Ce bouton a expiré');
  });

  test('a newcomer can add it, and an author never publishes it by accident', async () => {
    const { world, eve } = await withThreeLists();
    const zoe = world.member('Zoé');
    for (const member of [zoe, eve]) {
      const { message } = await member.run('dico voir', { cle: 'hibou' });
      const added = await member.submit(await member.press(message, 'Ajouter'), { valeur: 'owl' });
      expect(added.text).toMatch(/Mon dico[^]*hibou/);
    }
    expect(await entriesOf(zoe)).toEqual({ hibou: 'owl' });
    expect(await entriesOf(eve)).not.toHaveProperty('hibou');
  });

  test('the link carries the whole word, in the language of its reader, or is left out', async () => {
    const world = await startWorld();
    for (const [locale, host] of [
      ['fr', 'fr.wiktionary.org'],
      ['de', 'en.wiktionary.org'],
    ])
      for (const cle of ['km/h', 'quoi ?', 'C# & C++', '100 %', '..', '食べる', 'я'.repeat(70)]) {
        const url = new URL(linkOf(await world.member('Alice', { locale }).run('dico voir', { cle }))!);
        expect([url.host, url.hash, [...url.searchParams]]).toEqual([host, '', [['search', cle]]]);
      }
    const { alice } = world.trio;
    expect(labelsOf(await alice.run('dico voir', { cle: '食'.repeat(100) }))).toEqual(['Ajouter']);
    const blank = await alice.run('dico voir', { cle: '\u200b' });
    expect(flatten(blank.message.components).map(({ type }) => type)).toEqual([17, 10]);
  });
});

test('a thousand missed words push out an older one, and not an entry shown in public', async () => {
  const context = (await openServices()).at(0);
  const shared = await savePublicText(context, 'ana', { key: 'loup', value: 'wolf' });
  const oldest = await savePrivateText(context, 'ana', 'premier');
  await Promise.all(Array.from({ length: 1000 }, () => savePrivateText(context, 'ana', 'zzz')));
  expect(await findPrivateText(context, 'ana', oldest)).toBeUndefined();
  expect(await findPublicText(context, shared)).toEqual({ key: 'loup', value: 'wolf' });
});
