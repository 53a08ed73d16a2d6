import { describe, expect, test } from 'vitest';
import { offers, type Member } from '../support/member.ts';
import { entriesOf, numberIn, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const slotOf = async (member: Member, cle: string) =>
  numberIn((await member.run('dico hachage', { cle })).text, /Case : (-?\d+)/);
const slotsOf = (member: Member, ...keys: string[]) => Promise.all(keys.map((key) => slotOf(member, key)));
const listed = (text: string) => /^DEBUT\n([^]*?)\n?FIN$/m.exec(text)![1]!.split('\n').filter(Boolean);

describe('slots', () => {
  test('eight slots fill in order; a full array refuses a new key and takes an update', async () => {
    const { alice } = (await startWorld()).trio;
    await alice.run('dico capacite', { puissance: 3 });
    expect((await alice.run('dico etat')).text).toMatch(/0 \/ 8 ▱{10}\nLe tableau est vide\. Ajoute un mot avec/);
    for (let key = 5; key <= 8; key++) await put(alice, key, 9 - key);
    expect((await alice.run('dico etat')).text).toMatch(/4 \/ 8 ▰{5}▱{5}\nIl reste 4 cases/);
    for (let key = 7; key <= 12; key++) await put(alice, key, 14 - key);

    const values = [4, 3, 7, 6, 5, 4, 3, 2];
    expect(listed((await alice.run('dico liste')).text)).toEqual(values.map((value, slot) => `${slot + 5} : ${value}`));
    const refused = await put(alice, 0, 'à ne pas perdre');
    expect(refused.text).toMatch(/Le tableau associatif est complet[^]*puissance:4[^]*à ne pas perdre/);
    expect((await alice.run('dico ajouter', { cle: '0' })).text).toContain('Le tableau associatif est complet');
    await put(alice, 12, 99);
    expect(await entriesOf(alice)).toMatchObject({ 12: '99' });
    expect((await alice.run('dico etat')).text).toMatch(/8 \/ 8 ▰{10}\nLe tableau est plein/);
  });

  test('a deletion moves no other key, and its slot is the next one taken', async () => {
    const { alice } = (await startWorld()).trio;
    for (const key of 'cba') await put(alice, key, key);
    await alice.run('dico supprimer', { cle: 'B' });
    expect(await slotsOf(alice, 'c', 'b', 'a')).toEqual([0, -1, 2]);
    expect((await alice.run('dico contient', { cle: 'b' })).text).toMatch(/^Non/);
    expect((await alice.run('dico contient', { cle: 'a' })).text).toMatch(/^Oui/);
    await put(alice, 'e', 'e');
    expect(listed((await alice.run('dico liste')).text)).toEqual(['c : c', 'e : e', 'a : a']);
  });

  test('shrinking moves the entries past the end, and refuses to drop any', async () => {
    const { alice } = (await startWorld()).trio;
    expect((await alice.run('dico etat')).text).toContain('0 / 4096');
    for (const key of 'abcdef') await put(alice, key, key);
    for (const cle of 'ac') await alice.run('dico supprimer', { cle });
    expect((await alice.run('dico capacite', { puissance: 1 })).text).toMatch(/trop petit[^]*puissance:2/);
    expect((await alice.run('dico capacite', { puissance: 2 })).text).toContain('2 entrées ont changé de case');
    expect(await slotsOf(alice, 'e', 'b', 'f', 'd')).toEqual([0, 1, 2, 3]);
    for (const puissance of [-1, 15]) {
      expect((await alice.run('dico capacite', { puissance }, { unchecked: true })).text).toContain('de 0 à 14');
    }
  });
});

describe('keys and values', () => {
  test('case, spacing, Unicode form and apostrophes make one key, which keeps its spelling', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, '  L’Été indien ', ' cafe\u0301 ');
    expect(await entriesOf(alice)).toEqual({ 'L’Été indien': 'café' });
    await put(alice, "l'e\u0301te\u0301   INDIEN", 'autre');
    expect(await entriesOf(alice)).toEqual({ 'L’Été indien': 'autre' });
  });

  test('accents tell keys apart, but not in autocomplete', async () => {
    const { alice } = (await startWorld()).trio;
    for (const key of ['cote', 'côte', 'côté', 'Cœur', 'accoter', '100%']) await put(alice, key, key);
    const suggested = async (typed: string) =>
      (await alice.complete('dico voir', 'cle', typed)).choices.map(({ name }) => name);
    expect(await slotsOf(alice, 'cote', 'côte', 'côté')).toEqual([0, 1, 2]);
    expect(await suggested('coe')).toEqual(['Cœur']);
    expect((await suggested('COTE')).toSorted()).toEqual(['accoter', 'cote', 'côte', 'côté']);
    expect(await suggested('%')).toEqual(['100%']);
  });

  test.each(['*', '`', '\\', '||', '_~', '😀', '# a\n', '<@1>', '[a](https://b.c) ', '```js\n', '@everyone '])(
    'the longest entry made of %j is shown whole',
    async (piece) => {
      const world = await startWorld();
      const { alice } = world.trio;
      const filled = (length: number) => Array.from(piece.repeat(length)).slice(0, length).join('').trim();
      const [key, value] = [filled(100).replaceAll('\n', ' '), filled(2000)];
      await alice.run('dico ouvrir', { nom: '*'.repeat(40) });
      await put(alice, key, value);
      for (const inPublic of [false, true]) {
        const { text } = await alice.run('dico voir', { cle: key, public: inPublic });
        expect(text).toContain(key);
        expect(text).toContain(value);
      }
      expect(world.discord.pings).toEqual([]);
    },
  );

  test.each([
    ['k'.repeat(101), 'v', 'dépasse 100 caractères'],
    ['k', 'v'.repeat(2001), 'dépasse 2000 caractères'],
    ['\u200b', 'v', 'La clé est vide'],
    ['k', ' ', 'La valeur est vide'],
  ])('a faulty entry is refused by its cause (%#)', async (cle, valeur, cause) => {
    const { alice } = (await startWorld()).trio;
    expect(await alice.run('dico ajouter', { cle, valeur }, { unchecked: true })).toMatchObject({
      private: true,
      text: expect.stringContaining(cause),
    });
    expect(await entriesOf(alice)).toEqual({});
  });

  test('without a value a form opens, prefilled if the key exists', async () => {
    const { alice } = (await startWorld()).trio;
    await alice.submit(await alice.run('dico ajouter', { cle: 'haïku' }), { valeur: 'un\ndeux' });
    const again = await alice.run('dico ajouter', { cle: 'HAÏKU' });
    expect(again.modal?.components).toMatchObject([
      { component: { value: 'haïku' } },
      { component: { value: 'un\ndeux' } },
    ]);
  });

  test('when adding, the first suggestion is never another word', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'Chaton', 'kitten');
    const suggested = async (typed: string) =>
      (await alice.complete('dico ajouter', 'cle', typed)).choices.map(({ value }) => value);
    expect([await suggested('chat'), await suggested('chaton'), await suggested('')]).toEqual([
      ['chat', 'Chaton'],
      ['Chaton'],
      ['Chaton'],
    ]);
  });

  test('an absent key gets the nearest ones, which can be opened', async () => {
    const { alice } = (await startWorld()).trio;
    for (const key of ['bibliothèque', 'chat']) await put(alice, key, `sens de ${key}`);
    const { text, message } = await alice.run('dico voir', { cle: 'biblioteque' });
    expect(text).toMatch(/n'est pas dans ton dico[^]*proches : bibliothèque$/);
    expect((await alice.select(message, 'bibliothèque')).text).toContain('sens de bibliothèque');
  });
});

describe('the list', () => {
  test('sorts as French does, on request', async () => {
    const { alice } = (await startWorld()).trio;
    for (const key of ['zèbre', 'Œuf', 'été', 'ours', 'eau', 'Fil']) await put(alice, key, '-');
    const keys = listed((await alice.run('dico liste', { tri: 'alphabetique' })).text).map(
      (line) => line.split(' ')[0],
    );
    expect(keys).toEqual(['eau', 'été', 'Fil', 'Œuf', 'ours', 'zèbre']);
  });

  test('pages, and shortens values but never keys', async () => {
    const { alice } = (await startWorld()).trio;
    const keys = Array.from({ length: 20 }, (_, index) => `${'*'.repeat(98)}${index + 10}`);
    for (const key of keys) await put(alice, key, '_'.repeat(2000));
    const first = await alice.run('dico liste');
    const second = await alice.press(first.message, '▶');
    const lines = [...listed(first.text), ...listed(second.text)];
    expect(lines.map((line) => line.replace(/ : _+…$/, ''))).toEqual(keys);
    expect(offers(second.message, '▶')).toBe(false);
  });
});

describe('whose it is', () => {
  test('it follows its owner everywhere, privately, across a restart', async () => {
    const world = await startWorld({ guilds: ['700000000000000001', '700000000000000002'], userInstall: true });
    const { alice, bob } = world.trio;
    expect((await put(alice, 'secret', 'à moi')).private).toBe(true);
    await world.restart();
    const places = [
      { guild: null },
      { guild: world.discord.guilds[1] },
      { guild: '700000000000000003', userInstallOnly: true },
    ];
    for (const place of places) {
      const answer = await world.member('Alice', { id: alice.id, ...place }).run('dico voir', { cle: 'secret' });
      expect(answer).toMatchObject({ private: true, text: 'secret\nà moi' });
    }
    expect((await bob.run('dico voir', { cle: 'secret' })).text).not.toContain('à moi');
  });

  test('anyone copies a public entry as it was shown', async () => {
    const { alice, bob } = (await startWorld()).trio;
    await put(alice, 'chat', 'cat');
    const shown = await alice.run('dico voir', { cle: 'chat', public: true });
    expect(shown.private).toBe(false);
    await put(alice, 'chat', 'une note privée');
    expect((await bob.press(shown.message, 'Copier')).private).toBe(true);
    expect(await entriesOf(bob)).toEqual({ chat: 'cat' });
  });

  test('« Modifier » changes the key and the value in place, and spares another key', async () => {
    const { alice } = (await startWorld()).trio;
    for (const key of ['chien', 'chta']) await put(alice, key, key);
    const { message } = await alice.run('dico voir', { cle: 'chta' });
    const clash = await alice.submit(await alice.press(message, 'Modifier'), {
      cle: 'Chien',
      valeur: 'mon long texte',
    });
    expect(clash.text).toMatch(/existe déjà[^]*mon long texte/);
    await alice.submit(await alice.press(message, 'Modifier'), { cle: 'chat', valeur: 'cat' });
    expect(listed((await alice.run('dico liste')).text)).toEqual(['chien : chien', 'chat : cat']);
    await alice.press(message, 'Supprimer');
    expect(await entriesOf(alice)).toEqual({ chien: 'chien' });
  });

  test('« Ajouter au dico » opens the form with the message as the value', async () => {
    const { alice } = (await startWorld()).trio;
    await alice.submit(await alice.runOnMessage('Ajouter au dico', 'Une *belle* phrase'), { cle: 'citation' });
    expect(await entriesOf(alice)).toEqual({ citation: 'Une *belle* phrase' });
    const long = await alice.runOnMessage('Ajouter au dico', 'a'.repeat(4000));
    expect(long.modal?.components[1]).toMatchObject({ description: expect.stringContaining('coupé') });
    expect((await alice.runOnMessage('Ajouter au dico', '')).text).toContain("n'a pas de texte");
  });
});

describe('searching', () => {
  test('ranks whole words first and keys before values, whatever the accents, and forgives a typo', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'organe', `${'bla '.repeat(100)}comme le CŒUR qui bat`);
    for (const key of ['écœurant', 'cœur de pierre', 'Cœur', 'foie']) await put(alice, key, '-');
    const keysFor = async (texte: string) => (await alice.run('dico chercher', { texte })).text.match(/^.+(?= : )/gm);
    expect(await keysFor('coeur')).toEqual(['Cœur', 'cœur de pierre', 'organe', 'écœurant']);
    expect(await keysFor('orgnae')).toEqual(['organe']);
    expect((await alice.run('dico chercher', { texte: 'qui bat' })).text).toContain('le CŒUR qui bat');
    expect((await alice.run('dico chercher', { texte: 'zzz' })).text).toContain('Rien ne ressemble');
  });

  test('ignores the punctuation around words, unless there is nothing else', async () => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'chemin de fer', 'railway');
    await put(alice, 'pardon ?', 'sorry');
    const keysFor = async (texte: string) => (await alice.run('dico chercher', { texte })).text.match(/^.+(?= : )/gm);
    for (const texte of ['chemin, fer', '« chemin » (fer) ?', 'railway...'])
      expect(await keysFor(texte)).toEqual(['chemin de fer']);
    expect(await keysFor('?')).toEqual(['pardon ?']);
  });

  test('its pages turn after a restart', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    for (let index = 10; index < 22; index++) await put(alice, `mot ${index}`, '-');
    const { message, text } = await alice.run('dico chercher', { texte: 'mot' });
    expect(text).toContain('12 résultats');
    await world.restart();
    expect((await alice.press(message, '▶')).text.match(/^mot \d+/gm)).toEqual(['mot 20', 'mot 21']);
  });
});
