// An entry's note and chapter: writing, showing, searching and listing them, and what becomes of them afterwards.

import { describe, expect, test } from 'vitest';
import { flatten, parseMarkdown } from '../../playground/discord/index.ts';
import { CHAPTER_LIMIT } from '../../src/dictionary/limits.ts';
import { zip } from '../files/support.ts';
import { offers, type Answer, type Member } from '../support/member.ts';
import { dataOf, entriesOf, erase, publish, put } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const CAT = { cle: 'chat', valeur: 'cat', note: 'The cat sleeps.', chapitre: 'Animaux' };
const CAT_SHOWN = 'chat\ncat\nThe cat sleeps.\n📑 Animaux';

const add = (member: Member, options: Partial<Record<string, string>>) => member.run('dico ajouter', options);
const shown = async (member: Member, cle = 'chat') => (await member.run('dico voir', { cle })).text;
const chaptersOf = async (member: Member) =>
  (await member.complete('dico liste', 'chapitre', '')).choices.map(({ name }) => name);
const keysIn = ({ text }: Answer) => text.match(/^.+(?= : )/gm);
const fieldsOf = ({ modal }: Answer) =>
  modal!.components.map((part) => (part.type === 18 && part.component.type === 4 ? (part.component.value ?? '') : ''));
const edit = async (member: Member, cle: string, values: Record<string, string>) =>
  member.submit(await member.press((await member.run('dico voir', { cle })).message, 'Modifier'), values);

function restore({ discord }: World, member: Member, lines: object[], manifest: object = { chapters: [] }) {
  const backup = zip({
    'besace.json': JSON.stringify({ format: 'besace-dictionary', version: 2, ...manifest }),
    'entries.jsonl': lines.map((line, slot) => JSON.stringify({ slot, ...line })).join('\n'),
  });
  return member.run('dico importer', { fichier: discord.upload('dico.zip', backup), remplacer: true });
}

async function withCat() {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  await add(alice, CAT);
  return { world, alice, bob };
}

describe('writing', () => {
  test('both outlast a restart, and leaving the options out changes neither', async () => {
    const { world, alice } = await withCat();
    await world.restart();
    expect(await shown(alice)).toBe(CAT_SHOWN);
    expect((await put(alice, 'chat', 'cat')).text).toContain('déjà là');
    expect((await put(alice, 'chat', 'tomcat')).text).toMatch(/tomcat\nThe cat sleeps.\n📑 Animaux\nAvant :\ncat$/);
  });

  test('the reply shows only what changed, and « Annuler » brings it back', async () => {
    const { alice } = await withCat();
    const moved = await add(alice, { ...CAT, note: 'Miaou', chapitre: 'Félins' });
    expect(moved.text).toMatch(/Miaou\n📑 Félins\nAvant :\nThe cat sleeps.\n📑 Animaux$/);
    await alice.press(moved.message, 'Annuler');
    expect([await shown(alice), await chaptersOf(alice)]).toEqual([CAT_SHOWN, ['Animaux']]);
    expect((await put(alice, 'eau', 'water')).raw).toMatch(/Mot ajouté\.\n\*\*eau\*\*\nwater$/);
    const filled = await add(alice, { cle: 'eau', valeur: 'water', note: 'f.', chapitre: 'Nature' });
    expect(filled.text).toMatch(/Avant :\nSans note\nSans chapitre$/);
  });

  test('the form holds what is stored or was typed, and emptying a stored field clears it', async () => {
    const { alice } = await withCat();
    const fresh = await add(alice, { cle: 'eau', note: 'f.', chapitre: 'Nature' });
    expect(fieldsOf(fresh)).toEqual(['eau', '', 'f.', 'Nature']);
    expect(fresh.modal?.components.slice(2)).toMatchObject(Array(2).fill({ component: { required: false } }));
    await alice.submit(fresh, { valeur: 'water' });
    expect(await shown(alice, 'eau')).toBe('eau\nwater\nf.\n📑 Nature');

    const known = await add(alice, { cle: 'CHAT', chapitre: 'Félins' });
    expect(fieldsOf(known)).toEqual(['chat', 'cat', 'The cat sleeps.', 'Félins']);
    await alice.submit(known, { note: '', chapitre: '' });
    expect(await shown(alice)).toBe('chat\ncat\n📑 Animaux');
    await alice.submit(await add(alice, { cle: 'chat' }), { chapitre: '' });
    expect([await shown(alice), await chaptersOf(alice)]).toEqual(['chat\ncat', ['Nature']]);
  });

  test.each<[string, (member: Member) => Promise<Answer>]>([
    ['for a new key', (member) => add(member, { cle: 'loup' })],
    ['for another entry', (member) => add(member, { cle: 'chien' })],
    ['on a message', (member) => member.runOnMessage('Ajouter au dico', 'cat')],
  ])('a form opened %s does not clear what it never showed', async (_, open) => {
    const { alice } = await withCat();
    await add(alice, { ...CAT, cle: 'chien' });
    await alice.submit(await open(alice), { cle: 'chat', valeur: 'cat', note: ' ', chapitre: '' });
    expect(await shown(alice)).toBe(CAT_SHOWN);
    await alice.submit(await open(alice), { cle: 'chat', valeur: 'cat', note: 'Miaou', chapitre: 'Félins' });
    expect(await shown(alice)).toBe('chat\ncat\nMiaou\n📑 Félins');
  });

  test('« Modifier » keeps both through a renaming, and clears them', async () => {
    const { alice } = await withCat();
    await edit(alice, 'chat', { cle: 'matou' });
    expect(await shown(alice, 'matou')).toBe(CAT_SHOWN.replace('chat', 'matou'));
    await edit(alice, 'matou', { note: '', chapitre: '' });
    expect([await shown(alice, 'matou'), await chaptersOf(alice)]).toEqual(['matou\ncat', []]);
  });

  test.each([{ note: 'Miaou' }, { chapitre: 'Félins' }])(
    '« Supprimer » spares an entry given %o since',
    async (more) => {
      const { alice } = await withCat();
      const { message } = await alice.run('dico voir', { cle: 'chat' });
      await add(alice, { ...CAT, ...more });
      expect((await alice.press(message, 'Supprimer')).text).toContain('a changé');
      expect((await alice.press(message, 'Supprimer')).text).toContain("n'est plus");
    },
  );

  test('a refusal gives the typed note back, and comes before any form', async () => {
    const { alice } = await withCat();
    const refused = async (options: object) =>
      (await alice.run('dico ajouter', { cle: 'eau', note: 'À garder', ...options }, { unchecked: true })).text;
    for (const valeur of ['water', undefined]) {
      expect(await refused({ valeur, note: 'n'.repeat(1001) })).toMatch(/La note dépasse 1000[^]*n{999}…/);
      expect(await refused({ valeur, chapitre: 'c'.repeat(41) })).toMatch(/chapitre dépasse 40[^]*À garder/);
    }
    await alice.run('dico capacite', { puissance: 0 });
    expect(await refused({ valeur: 'water', chapitre: 'Nature' })).toMatch(/complet[^]*water\nÀ garder\n📑 Nature$/);
    expect(await refused({})).toMatch(/complet[^]*À garder$/);
  });

  test('`dico` picks the dictionary for the entry, the form and the suggestions, without opening it', async () => {
    const { alice } = await withCat();
    await alice.run('dico ouvrir', { nom: 'Latin' });
    const suggested = async (option: string, typed: string, others = {}) =>
      (await alice.complete('dico ajouter', option, typed, others)).choices.map(({ name }) => name);
    const dico = String((await alice.complete('dico ajouter', 'dico', 'mon')).choices[0]!.value);
    expect([await suggested('cle', 'ch'), await suggested('chapitre', 'an')]).toEqual([['ch'], ['an']]);
    expect(await suggested('cle', 'ch', { dico })).toEqual(['ch', 'chat']);
    expect(await suggested('chapitre', 'an', { dico: 'mon dico' })).toEqual(['an', 'Animaux']);
    expect((await add(alice, { cle: 'eau', valeur: 'water', dico })).text).toContain('Mon dico');
    await alice.submit(await add(alice, { cle: 'chat', dico }), { valeur: 'tomcat' });
    expect((await add(alice, { ...CAT, dico: 'Grec' })).text).toMatch(/ne s'appelle Grec[^]*The cat sleeps/);
    expect(await entriesOf(alice)).toEqual({});
    await alice.run('dico ouvrir', { nom: 'Mon dico' });
    expect(await entriesOf(alice)).toEqual({ chat: 'tomcat', eau: 'water' });
  });
});

describe('showing', () => {
  test('the channel sees neither, and a copy neither brings nor clears them', async () => {
    const { alice, bob } = await withCat();
    const { text, message } = await alice.run('dico voir', { cle: 'chat', public: true });
    expect(text).toBe('chat\ncat');
    await bob.press(message, 'Copier');
    expect(await shown(bob)).toBe('chat\ncat');
    await add(bob, { cle: 'chat', valeur: 'kitty', note: 'La mienne' });
    await bob.press((await bob.press(message, 'Copier')).message, 'Confirmer');
    expect(await shown(bob)).toBe('chat\ncat\nLa mienne');
  });

  test("a published list's reader sees both", async () => {
    const { alice, bob } = await withCat();
    const { message } = await bob.press(await publish(alice), 'Parcourir');
    await bob.select(message, 'Animaux');
    expect((await bob.select(message, 'chat')).text).toContain(CAT_SHOWN);
  });

  test("a note's lines stay text", async () => {
    const { world, alice, bob } = await withCat();
    const lines = [
      '# titre',
      '-# petit',
      '- a',
      ' * b',
      '1. c',
      '>>> d',
      '> e',
      `<@${bob.id}> @everyone`,
      '```js',
      '||f||',
    ];
    const { text, raw } = await edit(alice, 'chat', { note: lines.join('\n'), chapitre: '# *a* <@1>' });
    expect(text).toContain(`cat\n${lines.join('\n')}\n📑 # *a* <@1>`);
    const kinds = JSON.stringify(parseMarkdown(raw)).match(/(?<="type":")\w+/g);
    expect(new Set(kinds)).toEqual(new Set(['text', 'br', 'twemoji', 'strong', 'blockQuote', 'subtext']));
    expect(world.discord.pings).toEqual([]);
  });

  test('the longest ordinary value and note are shown whole, the note as a quote', async () => {
    const { alice } = (await startWorld()).trio;
    const valeur = '- Un sens (fig.) : *rare*, vieilli, et sorti de tout usage.\n'.repeat(40).slice(0, 2000);
    const note = '1. Un exemple de plus.\n'.repeat(50).slice(0, 1000);
    await alice.submit(await add(alice, { cle: 'mot' }), { valeur, note });
    const { text, raw } = await alice.run('dico voir', { cle: 'mot' });
    expect([text, raw.includes('```')]).toEqual([`mot\n${valeur}\n${note}`, false]);
  });
});

describe('searching', () => {
  test('finds notes after keys and values, and quotes one that is the reason', async () => {
    const { alice } = (await startWorld()).trio;
    await add(alice, { cle: 'a', valeur: '1', note: 'Un écœurement' });
    await add(alice, { cle: 'b', valeur: 'deux', note: `${'bla '.repeat(100)}\nde tout CŒUR` });
    await add(alice, { cle: 'c', valeur: 'écœurant', note: 'Le cœur y est aussi' });
    await add(alice, { cle: 'rancœur', valeur: '4' });
    const found = async (texte: string) => (await alice.run('dico chercher', { texte })).text.split('\n').slice(1);
    const quoted = ['b : deux', '… bla de tout CŒUR'];
    expect(await found('coeur')).toEqual(['rancœur : 4', 'c : écœurant', ...quoted, 'a : 1', 'Un écœurement']);
    expect(await found('coeur, deux')).toEqual(quoted);
    await add(alice, { cle: 'b', valeur: 'deux', note: 'autre chose' });
    expect([await found('tout'), await found('chose')]).toEqual([[], ['b : deux', 'autre chose']]);
  });
});

describe('chapters', () => {
  test('letter case does not tell two apart, and the first spelling stays', async () => {
    const { alice } = await withCat();
    expect((await add(alice, { cle: 'chien', valeur: 'dog', chapitre: ' ANIMAUX ' })).text).toContain('📑 Animaux');
    expect((await add(alice, { ...CAT, chapitre: 'animaux' })).text).toContain('déjà là');
    expect(await chaptersOf(alice)).toEqual(['Animaux']);
    expect(keysIn(await alice.run('dico liste', { chapitre: 'animaux' }))).toEqual(['chat', 'chien']);
  });

  test.each(['cases', 'alphabetique'])('one is listed by %s, in pages that outlast a restart', async (tri) => {
    const world = await startWorld();
    const { alice } = world.trio;
    const all = Array.from({ length: 40 }, (_, at) => ({ key: `m${99 - at}`, value: 'v', chapter: `Leçon ${at % 2}` }));
    await restore(world, alice, all);
    const first = await alice.run('dico liste', { tri, chapitre: 'lecon 1' });
    expect(first.text).toMatch(/^📑 Leçon 1\nDEBUT\n[^]*\nFIN\n20 mots$/);
    await world.restart();
    const second = await alice.press(first.message, '▶');
    const keys = all.filter((_, at) => at % 2).map(({ key }) => key);
    expect([first, second].flatMap(keysIn)).toEqual(tri === 'cases' ? keys : keys.toReversed());
    expect(offers(second.message, '▶')).toBe(false);
    expect((await alice.run('dico liste')).text).toMatch(/^DEBUT\nm99 : v\nm98 : v\n/);
    expect((await alice.run('dico liste', { chapitre: 'Leçon 3' })).text).toContain('pas de chapitre Leçon 3');

    await alice.press((await alice.run('dico vider')).message, 'Confirmer');
    expect((await alice.press(second.message, '◀')).text).toContain("Ce chapitre n'existe plus");
    expect((await alice.run('dico liste', { chapitre: 'Leçon 1' })).text).toContain('aucun chapitre');
  });

  test('their order outlasts an emptying and its undo, and a backup that someone else restores', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    // The order of the chapters is neither that of the slots, nor of the keys, nor of their names.
    for (const key of 'abc') await put(alice, key, '-');
    for (const [cle, chapitre] of ['bM', 'cZ', 'aA']) await add(alice, { cle: cle!, valeur: '-', chapitre: chapitre! });
    const { message } = await alice.run('dico vider');
    await alice.press(message, 'Confirmer');
    expect(await chaptersOf(alice)).toEqual([]);
    await alice.press(message, 'Annuler');
    const [backup] = (await alice.run('dico exporter', { format: 'sauvegarde' })).files;
    await bob.run('dico importer', { fichier: world.discord.upload('dico.zip', backup!.bytes) });
    for (const member of [alice, bob]) expect(await chaptersOf(member)).toEqual(['M', 'Z', 'A']);
  });

  test('an addition, an edit and an undo all stop at the limit', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const full = Array.from({ length: CHAPTER_LIMIT }, (_, at) => ({ key: `m${at}`, value: 'v', chapter: `C${at}` }));
    await restore(world, alice, full);
    const TOO_MANY = '200 chapitres au plus';
    expect((await add(alice, CAT)).text).toContain(TOO_MANY);
    expect((await add(alice, { cle: 'chat', chapitre: 'Animaux' })).text).toContain(TOO_MANY);
    expect((await add(alice, { ...CAT, chapitre: 'c0' })).text).toContain('ajouté');
    expect((await edit(alice, 'chat', { chapitre: 'Animaux' })).text).toContain(TOO_MANY);
    // The last entry to leave a chapter frees its place.
    expect((await edit(alice, 'm1', { chapitre: 'Un' })).text).toContain('modifié');

    const { message } = await alice.run('dico supprimer', { cle: 'm2' });
    await add(alice, CAT);
    expect((await alice.press(message, 'Annuler')).text).toContain(TOO_MANY);
    await alice.run('dico supprimer', { cle: 'chat' });
    await alice.press(message, 'Annuler');
    expect(await shown(alice, 'm2')).toBe('m2\nv\n📑 C2');
  });
});

describe('afterwards', () => {
  test('the undo menu names the note or the chapter when the value did not change', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'b', '1');
    for (const change of [{ note: 'un' }, { chapitre: 'A' }, { note: 'deux' }, { chapitre: 'B' }, { valeur: '2' }])
      await add(alice, { cle: 'b', valeur: '1', ...change });
    await alice.press((await add(alice, { cle: 'b', valeur: '2', note: 'trois' })).message, 'Annuler');
    const { message } = await alice.run('dico etat');
    const rows = flatten(message.components).flatMap((menu) => (menu.type === 3 ? menu.options : []));
    expect(rows.map(({ description }) => description!.replace(/\s/g, ' ').split(' · ')[1])).toEqual([
      'note : trois',
      'traduction : 1',
      'chapitre : A',
      'note : un',
      'sans chapitre',
      'sans note',
    ]);
    expect((await alice.select(message, '3. ')).text).toMatch(/Rétablir « b »[^]*chapitre : A/);
  });

  test("a backup of 0.2.0 replaces values and leaves both alone, where today's clears them", async () => {
    const { world, alice } = await withCat();
    await restore(world, alice, [{ key: 'chat', value: 'tomcat' }], {});
    expect(await shown(alice)).toBe(CAT_SHOWN.replace('cat', 'tomcat'));
    await restore(world, alice, [{ key: 'chat', value: 'tomcat' }]);
    expect(await shown(alice)).toBe('chat\ntomcat');
  });

  test('the data export has both, in the undo history too, and only where there are any', async () => {
    const { alice } = await withCat();
    await put(alice, 'eau', 'water');
    for (const cle of ['chat', 'eau']) await put(alice, cle, 'autre');
    const [{ entries, undoHistory }] = (await dataOf(alice)).dictionaries;
    for (const [cat, water] of [entries, undoHistory.map(({ before }: { before: object }) => before)]) {
      expect(cat).toMatchObject({ note: CAT.note, chapter: CAT.chapitre });
      expect(JSON.stringify([Object.keys(cat), water]).match(/note|chapter\w*/g)).toEqual(['note', 'chapter']);
    }
  });

  test("an erasure leaves no chapter but other members'", async () => {
    const { world, alice, bob } = await withCat();
    await add(bob, { ...CAT, chapitre: 'Félins' });
    await erase(alice);
    expect(await world.store.db.selectFrom('chapters').select('name').execute()).toEqual([{ name: 'Félins' }]);
  });
});
