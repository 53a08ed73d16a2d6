import { describe, expect, test } from 'vitest';
import type { Member } from '../support/member.ts';
import { entriesOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function withWords(entries: Record<string, string>) {
  const world = await startWorld();
  const { alice } = world.trio;
  for (const [key, value] of Object.entries(entries)) await put(alice, key, value);
  return { world, alice };
}

const found = async (member: Member, texte: string) =>
  (await member.run('dico chercher', { texte })).text.match(/^.+?(?= : )/gm) ?? [];

const suggested = async (member: Member, line: string, typed: string, option = 'cle') =>
  (await member.complete(line, option, typed)).choices.map(({ value }) => value);

describe('the exact key comes first', () => {
  test('in every suggestion and in a search', async () => {
    const { alice } = await withWords({ peche: '1', pêche: '2', péché: '3' });
    for (const key of ['peche', 'pêche', 'péché']) {
      for (const line of ['ajouter', 'voir', 'supprimer', 'contient', 'hachage'])
        expect((await suggested(alice, `dico ${line}`, key.toUpperCase()))[0]).toBe(key);
      expect((await found(alice, key))[0]).toBe(key);
    }
    expect(await suggested(alice, 'dico supprimer', 'péc')).toEqual(['péché', 'peche', 'pêche']);
  });

  test('among more spellings than there are suggestions', async () => {
    const keys = ['d', 'đ'].flatMap((start) => 'oòóỏõọôồốổỗộơờ'.split('').map((vowel) => `${start}${vowel}ng`));
    const { alice } = await withWords(Object.fromEntries(keys.map((key) => [key, '…'])));
    const choices = await suggested(alice, 'dico supprimer', 'động');
    expect([choices[0], choices.length]).toEqual(['động', 25]);
  });
});

describe('/dico chercher', () => {
  test('takes several words in any order, from the key and the value', async () => {
    const { alice } = await withWords({ 'chemin de fer': 'railway line', chemin: 'path', fer: 'iron' });
    for (const texte of ['chemin fer', 'FER  chemin', 'line railway', 'fer rail'])
      expect(await found(alice, texte)).toEqual(['chemin de fer']);
  });

  test('ranks a whole word above a part of one', async () => {
    const { alice } = await withWords({
      vapeur: 'steam',
      château: 'castle',
      teacher: 'professeur',
      pause: 'a steady break, with tea.',
      'thé vert': 'tea',
      'green tea': 'thé vert',
    });
    expect(await found(alice, 'tea')).toEqual(['green tea', 'thé vert', 'pause', 'teacher', 'château', 'vapeur']);
  });
});

describe('barred letters', () => {
  test('are found without their bar, and still tell keys apart', async () => {
    const { alice } = await withWords({ Łza: 'larme', bière: 'øl', đi: 'aller', di: 'de' });
    expect(await found(alice, 'lza')).toEqual(['Łza']);
    expect(await found(alice, 'ol')).toEqual(['bière']);
    expect(await suggested(alice, 'dico voir', 'di')).toEqual(['di', 'đi']);
  });

  test('keep two dictionaries apart', async () => {
    const { alice } = await withWords({ a: '1' });
    await alice.run('dico ouvrir', { nom: 'Øl' });
    await put(alice, 'b', '2');
    expect((await alice.run('dico ouvrir', { nom: 'ol' })).text).toContain('Dico ouvert');
    const { message } = await alice.run('dico ouvrir', { nom: 'Mon dico' });
    await alice.submit(await alice.press(message, 'Renommer'), { nom: 'Ol' });
    expect(await suggested(alice, 'dico ouvrir', 'øl', 'nom')).toEqual(['Øl', 'Ol']);
    for (const [nom, entries] of [
      ['øl', { b: '2' }],
      ['ol', { a: '1' }],
    ] as const) {
      await alice.run('dico ouvrir', { nom });
      expect(await entriesOf(alice)).toEqual(entries);
    }
  });
});
