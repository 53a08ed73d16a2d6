// Adding, reading, editing, listing and searching the entries of a dictionary, and the slots that hold them.

import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { blankMessage, type Message } from '../../playground/discord/index.ts';
import { idOf, offers, type Member } from '../support/member.ts';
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
    expect((await alice.run('dico etat')).text).toMatch(/0 \/ 8 ▱{10}\nCe dico est vide\. Ajoute un mot avec/);
    for (let key = 5; key <= 8; key++) await put(alice, key, 9 - key);
    expect((await alice.run('dico etat')).text).toMatch(/4 \/ 8 ▰{5}▱{5}\n/);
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
    expect((await alice.run('dico capacite', { puissance: 2 })).text).toContain('2 mots ont changé de case');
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
    ['\u200b', 'v', 'Le mot est vide'],
    ['k', ' ', 'La traduction est vide'],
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
      { label: 'Note' },
      { label: 'Chapitre' },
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
    expect(await entriesOf(alice)).toEqual({ citation: 'Une belle phrase' });
    const long = await alice.runOnMessage('Ajouter au dico', 'a'.repeat(4000));
    expect(long.modal?.components[1]).toMatchObject({ description: expect.stringContaining('coupé') });
    expect((await alice.runOnMessage('Ajouter au dico', '')).text).toContain("n'a pas de texte");
  });
});

describe('« Ajouter au dico » takes a message as it reads', () => {
  async function stored(member: Member, message: string | Message) {
    await member.submit(await member.runOnMessage('Ajouter au dico', message), { cle: 'citation' });
    return (await entriesOf(member)).citation;
  }

  test.each([
    ['**gras**, __souligné__, ~~barré~~, ||caché|| et `a*b*c`', 'gras, souligné, barré, caché et a*b*c'],
    [
      '# Titre\n## Sous-titre\n-# petit\n> cité\n# Encore\n- un\n- deux',
      'Titre\nSous-titre\npetit\ncité\nEncore\n- un\n- deux',
    ],
    ['```py\n# note\nx = 2**3\n```', '# note\nx = 2**3'],
    ['2 * 3 * 4, snake_case_nom, C# et \\*étoile\\*', '2 * 3 * 4, snake_case_nom, C# et *étoile*'],
    ['[le site](<https://example.org>) ou https://example.org/a_b_c', 'le site ou https://example.org/a_b_c'],
    ['🎉 <:bravo:100000000000000009> </dico voir:100000000000000009> @here', '🎉 :bravo: /dico voir @here'],
    [
      '<t:1772366400:R> </:100000000000000009> <t:99999999999999999>',
      expect.stringMatching(/^1 mars 2026 à 13:00 <\/:1/),
    ],
    ['***très** bien* et **a *b*** puis _ça_ et __*tout*__', 'très bien et a b puis ça et tout'],
    ['si x **> 5**, voir ||# 12||', 'si x > 5, voir # 12'],
    [
      '<a href="https://example.org">lien</a> <https://example.org>',
      '<a href="https://example.org">lien</a> https://example.org',
    ],
    ['un\n\ndeux ¯\\_(ツ)_/¯', 'un\n\ndeux ¯\\_(ツ)_/¯'],
  ])('%j', async (typed, shown) => {
    expect(await stored((await startWorld()).trio.alice, typed)).toEqual(shown);
  });

  test('with the names of members, roles and the channels that the member can see', async () => {
    const world = await startWorld();
    const { alice, bob, eve } = world.trio;
    const guildId = alice.actor.guildId!;
    const role = world.discord.rolesIn(guildId).create('Délégués');
    const channel = (id: string, name: string, rights: object) => {
      const permission_overwrites = [{ id: guildId, type: 0, allow: '0', deny: '0', ...rights }];
      world.discord.dispatch(guildId, 'CHANNEL_CREATE', {
        id,
        type: 0,
        name,
        guild_id: guildId,
        permission_overwrites,
      });
      return `<#${id}>`;
    };
    const view = String(PermissionFlagsBits.ViewChannel);
    const channels = [
      channel('500000000000000001', 'devoirs', { allow: view }),
      channel('500000000000000002', 'profs', { deny: view }),
    ];
    const content = `<@${eve.id}> <@!${bob.id}> <@100000000000000009> <@&${role.id}> ${channels.join(' ')}`;
    expect(await stored(bob, { ...blankMessage(alice.user, alice.actor), content, mentions: [eve.user] })).toBe(
      '@Eve @Bob @inconnu @Délégués #devoirs #inconnu',
    );
  });

  test("and one of the bot's own names each member once", async () => {
    const { alice, bob } = (await startWorld()).trio;
    const { message } = await alice.run('donner', { membre: bob, or: 1 });
    expect(await stored(alice, message)).toBe("🎁 Alice donne 1 pièce d'or à Bob.");
  });

  test.each(['*', '_', '||', '~~a', '[', '> ', '**_', '`', '<', '[](', '[a](http:(', '*a '])(
    'a message full of %s is answered',
    async (mark) => {
      const { alice } = (await startWorld()).trio;
      expect(
        (
          await alice.runOnMessage(
            'Ajouter au dico',
            `${mark.repeat(1990 / mark.length)}x${mark.repeat(1990 / mark.length)}`,
          )
        ).modal,
      ).toBeDefined();
    },
  );
});

test("a value's lines stay apart in a list, and only the array's own commands speak of slots", async () => {
  const { alice } = (await startWorld()).trio;
  const opened = await alice.run('dico ouvrir', { nom: 'Anglais' });
  const added = await put(alice, 'avocat', 'a\tlawyer \n\n avocado');
  const listed = await alice.run('dico liste');
  expect(listed.text).toContain('avocat : a lawyer / avocado');
  const removed = await alice.run('dico supprimer', { cle: 'avocat' });
  const undone = await alice.press(removed.message, 'Annuler');
  expect([opened, added, listed, removed, undone].filter(({ text }) => /case|4096/i.test(text))).toEqual([]);
  expect((await alice.run('dico etat')).text).toContain('1 / 4096');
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

// Searching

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

// The view of the slots

const slotLines = ({ text }: { text: string }) => text.split('\n').filter((line) => /^\d+ (?!\/)/.test(line));

test('at capacity 2^3, a pupil sees a slot freed and then taken again', async () => {
  const { alice } = (await startWorld()).trio;
  await alice.run('dico capacite', { puissance: 3 });
  for (const cle of ['un', '*deux*', 'trois']) await alice.run('dico ajouter', { cle, valeur: `${cle}\n# !` });
  await alice.run('dico supprimer', { cle: 'un' });
  const freed = await alice.run('dico cases');
  expect([freed.private, freed.files.map(({ filename }) => filename)]).toEqual([true, ['slots.jpg']]);
  expect(slotLines(freed)).toEqual([
    '0 libre',
    '1 *deux* : *deux* / # !',
    '2 trois : trois / # !',
    ...[3, 4, 5, 6, 7].map((slot) => `${slot} libre`),
  ]);
  expect([freed.text.includes('première case libre : 0'), offers(freed.message, '▶')]).toEqual([true, false]);

  await alice.run('dico ajouter', { cle: 'quatre', valeur: 'four' });
  const taken = await alice.run('dico cases');
  expect([slotLines(taken)[0], taken.text.includes('première case libre : 3')]).toEqual(['0 quatre : four', true]);
  expect(taken.files[0]!.bytes.equals(freed.files[0]!.bytes)).toBe(false);
});

test('the pages reach every slot, for the owner alone, even once the array has shrunk', async () => {
  const world = await startWorld();
  const alice = world.member('Alice', { locale: 'en-GB' });
  await alice.run('dico ajouter', { cle: 'secret', valeur: 'x' });
  const { message, text } = await alice.run('dico cases', { case: 21 });
  expect(slotLines({ text })[0]).toBe('16 free');
  expect(slotLines(await alice.press(message, '▶▶')).at(-1)).toBe('4095 free');

  const other = await world.member('Bob').run('dico cases');
  expect((await world.member('Bob').click(other.message, idOf(message, '◀◀'))).text).not.toContain('secret');
  await alice.run('dico capacite', { puissance: 0 });
  const shrunk = await alice.press(message, '◀');
  expect([slotLines(shrunk), shrunk.text.includes('first free slot')]).toEqual([['0 secret : x'], false]);
});

// A button acts on the entry that it showed

test.each<Record<string, string>>([{ cle: 'chien' }, { valeur: 'cat' }, { valeur: 'tom' }])(
  '« Supprimer » shows an entry changed by %j as it is now',
  async (edit) => {
    const { alice } = (await startWorld()).trio;
    await put(alice, 'chat', 'tom\ncat');
    const old = (await alice.run('dico voir', { cle: 'chat' })).message;
    await alice.submit(await alice.press((await alice.run('dico voir', { cle: 'chat' })).message, 'Modifier'), edit);
    const { cle = 'chat', valeur = 'tom\ncat' } = edit;
    expect((await alice.press(old, 'Supprimer')).text).toContain(`${cle}\n${valeur}\n⚠️ Ce mot a changé`);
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
      text: expect.stringMatching(/Ta traduction :\nmatou\n.*partagée :\ncat/),
    });
    await bob.press(asked.message, 'Non, ne rien faire');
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
    expect(text).toContain('Traductions remplacées :\nchat : matou\n');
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
