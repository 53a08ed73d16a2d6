import { describe, expect, test } from 'vitest';
import { read } from '../support/member.ts';
import { buy, purseOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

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
