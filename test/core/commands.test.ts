// What every command has in common: language, rate limit, registration, members' names and autocomplete.

import { describe, expect, test } from 'vitest';
import { isPrivate, runnables } from '../../playground/discord/index.ts';
import { ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/character/items.ts';
import { CHAPTER_NAME_LIMIT, DICTIONARY_NAME_LIMIT, KEY_LIMIT } from '../../src/dictionary/limits.ts';
import { accentOf, buttons, idOf, read, type Member } from '../support/member.ts';
import { buy, purseOf } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

describe('language', () => {
  test.each([
    ['fr', undefined, 'Bonjour'],
    ['en-US', undefined, 'Hello'],
    ['de', undefined, 'Hello'],
    ['fr', 'en', 'Hello'],
    ['en-GB', 'fr', 'Bonjour'],
  ])('a member in %s, with BOT_LANGUAGE=%s, reads %s', async (locale, forced, greeting) => {
    const world = await startWorld({ settings: { BOT_LANGUAGE: forced ?? '' } });
    expect((await world.member('Alice', { locale }).run('shop')).text).toContain(greeting);
  });

  test('a game keeps the language of whoever opened it, while a private word follows its reader', async () => {
    const world = await startWorld();
    const sam = world.member('Sam', { locale: 'en-US' });
    const { bob, eve } = world.trio;
    const { message } = await sam.run('bataille', { adversaire: bob });
    await bob.press(message, 'Accept');
    expect((await eve.press(message, 'Play')).text).toContain('Tu ne joues pas');
    await world.pass(120_000);
    expect(read(message)).toContain('Nobody played');
  });

  test('every command, option and choice has an English name', async () => {
    const { discord } = await startWorld();
    const named: string[] = [];
    JSON.stringify(discord.commands, (_, node) => {
      if (node?.name)
        named.push(`${node.name_localizations?.['en-US'] && node.name_localizations?.['en-GB'] ? 'ok' : node.name}`);
      if (node?.description) named.push(node.description_localizations?.['en-US'] ? 'ok' : node.description);
      return node;
    });
    expect(new Set(named)).toEqual(new Set(['ok']));
  });
});

test('past the rate limit, a private refusal; autocomplete and other members go on', async () => {
  const world = await startWorld({ settings: { USER_ACTIONS_PER_MINUTE: '2' } });
  const { alice, bob } = world.trio;
  expect(await buy(alice, 'Torche', 'Torche', 'Torche')).toMatchObject({
    private: true,
    text: expect.stringContaining('2 actions par minute'),
  });
  expect((await alice.complete('shop', 'objet', 'torche')).choices).toHaveLength(1);
  expect(await purseOf(bob)).toBe(20);
  await world.pass(60_000);
  expect(await purseOf(alice)).toBe(18);
});

describe('registration', () => {
  test('commands are registered again only when they differ', async () => {
    const world = await startWorld();
    await world.restart();
    expect(world.discord.registrations).toBe(1);
    world.discord.commands.find(({ name }) => name === 'shop')!.description = 'An older wording';
    await world.restart();
    expect(world.discord.registrations).toBe(2);
  });

  test('DISCORD_GUILD_ID registers on that server only', async () => {
    const guilds = ['700000000000000001', '700000000000000002'];
    const world = await startWorld({ guilds, settings: { DISCORD_GUILD_ID: guilds[1]! } });
    expect(await purseOf(world.member('Alice', { guild: guilds[1] }))).toBe(20);
    await expect(world.member('Alice', { guild: guilds[0] }).run('sac')).rejects.toThrow('offers no command');
    await world.restart();
    expect(world.discord.registrations).toBe(1);
  });

  test.each([true, false])(
    '/dico is offered to user installs only where the application allows them (%s)',
    async (userInstall) => {
      const { discord } = await startWorld({ userInstall });
      const installs = (command: string) => discord.commands.find(({ name }) => name === command)?.integration_types;
      expect([installs('dico'), installs('shop')]).toEqual([userInstall ? [0, 1] : [0], [0]]);
    },
  );
});

// Names, and what is shown in public

/** As on a client that has none of these members in its cache. */
const unresolved = (text: string) => text.replace(/ ?<@\d+>/g, '');

test('a gift names both members, and notifies its receiver alone', async () => {
  const world = await startWorld();
  const bob = world.member('Bob');
  const { text } = await world.member('@everyone_').run('donner', { membre: bob, or: 2 });
  expect(unresolved(text)).toBe("🎁 @everyone_ donne 2 pièces d'or à Bob.");
  expect(world.discord.pings).toEqual([bob.id]);
});

test('every reply about a member prints their name', async () => {
  const { alice, bob, eve } = (await startWorld()).trio;
  await buy(bob, ...Array(5).fill('Torche'));
  await buy(alice, 'Torche');
  await bob.submit(await bob.press((await bob.run('sac')).message, 'Renommer'), { nom: 'Gandalf' });
  const asked = await alice.run('gestion effacer', { membre: bob });
  const replies = [
    await alice.run('donner', { membre: bob, objet: 'Torche' }),
    await alice.run('bataille', { adversaire: bob }),
    await alice.run('sac', { membre: bob }),
    await alice.run('gestion or', { membre: bob, montant: 1 }),
    await alice.run('gestion or', { membre: bob, montant: -99 }),
    asked,
    await alice.press((await alice.run('gestion effacer', { membre: bob })).message, 'Confirmer'),
    await alice.run('gestion journal', { membre: bob }),
    await alice.run('classement', { par: 'or' }),
  ];
  for (const { text } of replies) expect(unresolved(text)).toContain('Bob');
  for (const line of ['gestion journal', 'gestion effacer'])
    expect((await alice.run(line, { membre: eve })).text).toMatch(/^Eve n'a pas encore/);
});

test('every page of a ledger names the other members, even a manager who has no character', async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await world.member('Max', { manager: true }).run('gestion or', { membre: bob, montant: 5 });
  for (let gift = 0; gift < 12; gift++) await eve.run('donner', { membre: bob, or: 1 });
  const { message, text } = await alice.run('gestion journal', { membre: bob });
  expect(unresolved(text).match(/don · Eve$/gm)).toHaveLength(12);
  expect(unresolved((await alice.press(message, '▶')).text)).toMatch(/Journal\nBob\n[^]*gestion · Max\n/);

  world.discord.sabotage = (_, path) => (path.startsWith('/users/') ? { status: 404 } : undefined);
  await alice.press(message, '◀');
  expect(unresolved((await alice.press(message, '▶')).text)).toContain('gestion · Un membre');
});

test("a public entry does not show its dictionary's name, even once copied", async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('dico ouvrir', { nom: 'Journal intime' });
  await alice.run('dico ajouter', { cle: 'chat', valeur: 'cat' });
  const { message } = await alice.run('dico voir', { cle: 'chat', public: true });
  await bob.run('dico ouvrir', { nom: 'Secrets' });
  expect((await bob.press(message, /./)).private).toBe(true);
  expect(read(message)).toBe('chat\ncat');
  expect((await alice.run('dico voir', { cle: 'absent', public: true })).private).toBe(true);
});

test('a public bag stays a bag: what its owner is told after a press is private', async () => {
  const { alice } = (await startWorld()).trio;
  await buy(alice, 'Épée');
  const { message } = await alice.run('sac', { public: true });
  const before = structuredClone(message);
  const sold = await alice.press(message, 'Vendre');
  const again = await alice.click(message, idOf(before, 'Vendre'));
  expect([sold, again].map(({ followUps }) => followUps.map((each) => [isPrivate(each), read(each)]))).toEqual([
    [[true, expect.stringContaining('Item vendu')]],
    [[true, expect.stringContaining("n'est plus dans ton sac")]],
  ]);
  expect([sold.text, again.text]).toEqual(Array(2).fill((await alice.run('sac')).text));
});

test('a suit always asks to be drawn as text, and is never on a grey button', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  const { message } = await alice.run('bataille', { adversaire: world.discord.bot, mode: 'duel' });
  const cards = buttons(message).filter(({ label }) => /[♠♥♦♣]/.test(label));
  expect(cards.map(({ style }) => style)).toEqual([1, 1, 1, 3, 3, 3]);
  await alice.click(message, cards[0]!.custom_id!);
  const deal = await alice.press((await alice.run('bataille', { mode: 'simulation' })).message, 'Voir la donne');

  const suits = JSON.stringify([message, deal.message]).match(/[♠♥♦♣]./gu)!;
  expect(suits.length).toBeGreaterThan(52 + 6);
  expect(suits.filter((suit) => !suit.endsWith('\uFE0E'))).toEqual([]);
});

// Autocomplete

interface Setup {
  /** Gives the option something to suggest, at its longest. */
  prepare: (member: Member) => Promise<unknown>;
  typed: string[];
  /** The command's other options. */
  others?: (friend: Member, world: World) => Parameters<Member['run']>[1];
  /** Shows what the command changed. */
  check: string;
}

const REFUSAL = 0xed4245;
const LONG_ITEM = `Lame ${'é'.repeat(ITEM_NAME_LIMIT - 5)}`;

const keys: Setup = {
  async prepare(member) {
    for (const cle of ['cœur *d’or*', 'c'.repeat(KEY_LIMIT)]) await member.run('dico ajouter', { cle, valeur: 'v' });
  },
  typed: ['c'.repeat(9), 'cœur'],
  check: 'dico liste',
};

async function stock(member: Member) {
  await member.run('gestion objet', { nom: LONG_ITEM, prix: PRICE_LIMIT, poids: '1,125' });
  await member.run('gestion or', { membre: member, montant: 3 * PRICE_LIMIT });
}
const items: Setup = { prepare: stock, typed: ['lame', 'torch'], check: 'shop' };

const lists: Setup = {
  async prepare(member) {
    for (const nom of ['Anglais', 'n'.repeat(DICTIONARY_NAME_LIMIT)]) {
      await member.run('dico ouvrir', { nom });
      await member.run('dico ajouter', { cle: nom, valeur: 'v' });
    }
    await member.press((await member.run('listes')).message, /^(Suivre|Follow)$/);
  },
  typed: [''],
  check: 'dico etat',
};

const chapters: Setup = {
  prepare: (member) => member.run('dico ajouter', { cle: 'a', valeur: 'b', chapitre: 'c'.repeat(CHAPTER_NAME_LIMIT) }),
  typed: ['cc'],
  check: 'dico liste',
};

const aFile: Setup['others'] = (_friend, world) => ({
  fichier: world.discord.upload('mots.csv', Buffer.from('foc;jib')),
});

const SETUPS: Record<string, Setup> = {
  'dico reviser dico': lists,
  'dico progres dico': lists,
  'dico ajouter cle': { ...keys, others: () => ({ valeur: 'w' }) },
  'dico ajouter chapitre': { ...chapters, others: () => ({ cle: 'k', valeur: 'w' }) },
  'dico ajouter dico': { ...lists, others: () => ({ cle: 'k', valeur: 'w' }) },
  'dico liste chapitre': chapters,
  'dico reviser chapitre': chapters,
  'dico chapitre nom': { ...chapters, typed: ['cc'], others: () => ({ visible: false }) },
  'dico chapitre dico': { ...lists, typed: ['ang', 'nnn'] },
  'dico chapitre pour': {
    prepare: (member) => member.run('dico ajouter', { cle: 'a', valeur: 'b', chapitre: 'Un' }),
    typed: ['', '1/4'],
    others: () => ({ nom: 'Un' }),
    check: 'dico chapitre',
  },
  'dico suivi chapitre': {
    async prepare(member) {
      await chapters.prepare(member);
      await member.press((await member.run('dico publier')).message, /^(Publier|Publish)/);
    },
    typed: ['cc'],
    check: 'dico etat',
  },
  'dico importer chapitre': { ...chapters, others: aFile },
  'dico importer dico': { ...lists, others: aFile },
  'dico exporter dico': { ...lists, typed: ['ang', 'nnn'] },
  'dico publier dico': { ...lists, typed: ['ang', 'nnn'] },
  'dico suivi dico': {
    async prepare(member) {
      await lists.prepare(member);
      await member.press((await member.run('dico publier')).message, /^(Publier|Publish)/);
    },
    typed: ['nnn'],
    check: 'dico etat',
  },
  'quiz chapitre': {
    async prepare(member) {
      await member.run('dico ouvrir', { nom: 'Anglais' });
      await member.run('dico ajouter', { cle: 'a', valeur: 'b', chapitre: 'c'.repeat(CHAPTER_NAME_LIMIT) });
    },
    typed: ['cc'],
    others: () => ({ dico: 'Anglais', mode: 'ecrit' }),
    check: 'dico etat',
  },
  'dico voir cle': keys,
  'dico supprimer cle': keys,
  'dico contient cle': keys,
  'dico hachage cle': keys,
  'dico ouvrir nom': {
    prepare: (member) => member.run('dico ouvrir', { nom: 'Anglais' }),
    typed: ['ang', 'n'.repeat(DICTIONARY_NAME_LIMIT), '➕ Create: Latin'],
    check: 'dico etat',
  },
  'quiz dico': {
    async prepare(member) {
      await member.run('dico ouvrir', { nom: 'n'.repeat(DICTIONARY_NAME_LIMIT) });
      await keys.prepare(member);
    },
    typed: ['nnn'],
    others: () => ({ mode: 'ecrit' }),
    check: 'dico etat',
  },
  'dico reglages fuseau': { prepare: async () => {}, typed: ['montré', 'Etc/GMT+11'], check: 'dico reglages' },
  'shop objet': items,
  'gestion objet nom': { ...items, others: () => ({ prix: 3, poids: '1' }) },
  'gestion retirer objet': items,
  'gestion recompense nom': {
    prepare: (member) => member.run('gestion recompense', { nom: LONG_ITEM, prix: PRICE_LIMIT }),
    typed: ['lame'],
    others: () => ({ prix: 3 }),
    check: 'shop',
  },
  'donner objet': {
    // Two versions of one item, which differ in nothing that a label shows.
    async prepare(member) {
      await stock(member);
      for (const effet of ['Attaque +1', 'Attaque +2']) {
        await member.run('gestion objet', { nom: LONG_ITEM, effet });
        await member.run('shop', { objet: LONG_ITEM });
      }
    },
    typed: [''],
    others: (friend) => ({ membre: friend }),
    check: 'sac',
  },
};

test.each(['fr', 'en-GB'])(
  "every option with autocomplete takes a suggestion's label as its value, in %s",
  async (locale) => {
    const world = await startWorld();
    const options = world.discord.commands
      .flatMap((command) => runnables(command))
      .flatMap(({ name: line, parameters }) =>
        parameters.filter((each) => each.autocomplete).map(({ name }) => ({ line, name })),
      );
    expect(options.map(({ line, name }) => `${line} ${name}`).toSorted()).toEqual(Object.keys(SETUPS).toSorted());

    let guilds = 700000000000000000n;
    for (const { line, name } of options) {
      const { prepare, typed, others, check } = SETUPS[`${line} ${name}`]!;

      /** Sends one field of one suggestion, as a new member of a new server. */
      async function effectOf(start: string, index: number, field: 'name' | 'value') {
        const guild = String(++guilds);
        world.discord.addGuild(guild);
        const member = world.member('Alice', { guild, locale, manager: true });
        await prepare(member);
        const given = others?.(world.member('Bob', { guild }), world);
        const { choices } = await member.complete(line, name, start, given?.dico ? { dico: given.dico } : {});
        const sent = { ...given, [name]: choices[index]![field] };
        const { text, message } = await member.run(line, sent);
        expect(accentOf(message), `/${line} refused its ${field}: ${text}`).not.toBe(REFUSAL);
        return { count: choices.length, seen: `${text}\n${(await member.run(check)).text}`.replace(/<@\d+>/g, '') };
      }

      for (const start of typed) {
        for (let index = 0, count = 1; index < count; index++) {
          const byValue = await effectOf(start, index, 'value');
          expect(await effectOf(start, index, 'name'), `/${line} ${name}:${start}`).toEqual(byValue);
          ({ count } = byValue);
        }
      }
    }
  },
);
