// The loopback Discord outside an interaction: the gateway, the posts that a bot makes unasked, and markdown.
import { once } from 'node:events';
import { Events, GatewayIntentBits, Routes } from 'discord.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Permission, withoutMarkdown } from '../../playground/discord/index.ts';
import { Member, read } from '../support/member.ts';
import { bareBot, button, command, connect, newClient, row, startDiscord, text, v2 } from './bare-bot.ts';

describe('the connection', () => {
  test('a wrong token is refused by REST and by the gateway', async () => {
    const discord = await startDiscord();
    await expect(newClient(discord).login('wrong')).rejects.toMatchObject({ code: 'TokenInvalid' });

    const socket = new WebSocket(discord.gatewayUrl);
    await once(socket, 'message');
    socket.send(JSON.stringify({ op: 2, d: { token: 'wrong', intents: 1 } }));
    expect((await once(socket, 'close'))[0]).toBe(4004);
  });

  test('a privileged intent is refused', async () => {
    const discord = await startDiscord();
    const client = newClient(discord, { intents: GatewayIntentBits.MessageContent });
    await expect(client.login(discord.token)).rejects.toThrow('disallowed intents');
    expect(discord.refusals).toEqual([expect.stringContaining('4014')]);
  });

  test('a web page can reach neither REST nor the gateway', async () => {
    const discord = await startDiscord();
    const headers = { origin: 'http://site.invalid', authorization: `Bot ${discord.token}` };
    expect((await fetch(`${discord.apiUrl}/v10/users/@me`, { headers })).status).toBe(403);
    await expect(once(new WebSocket(discord.gatewayUrl, { headers }), 'open')).rejects.toThrow('401');
  });

  test('each shard hears its own servers, and shard 0 the DMs', async () => {
    const discord = await startDiscord({ shards: 2 });
    for (const shard of [0, 1]) {
      const client = await connect(discord, { shards: [shard], shardCount: 2 });
      client.on(
        Events.InteractionCreate,
        (interaction) => void (interaction.isRepliable() && interaction.reply(`shard ${shard}`)),
      );
      await client.rest.put(Routes.applicationCommands(discord.applicationId), { body: [command('try')] });
    }
    const answers = await Promise.all(
      [...discord.guilds, null].map((guild) => new Member(discord, 'Alice', { guild }).run('try')),
    );
    expect(answers.map(({ text }) => text)).toEqual(['shard 0', 'shard 1', 'shard 0']);
    expect([discord.readyShards, discord.refusals]).toEqual([2, []]);
  });

  test('a dropped shard resumes and receives what it missed', async () => {
    const { discord, client, slash } = await bareBot();
    const resumed = once(client, Events.ShardResume);
    discord.dropGateway();
    expect(discord.readyShards).toBe(0);
    const { interaction, answer } = await slash();
    await resumed;
    await interaction.reply('back');
    expect((await answer).text).toBe('back');
  });

  test('a fatal close reaches the client', async () => {
    const { discord, client } = await bareBot();
    discord.closeGateway(4004);
    expect((await once(client, Events.ShardDisconnect))[0]).toMatchObject({ code: 4004 });
  });

  test('an interaction delivered twice can be acknowledged once', async () => {
    const { discord, slash, receive, callback } = await bareBot();
    const first = await slash();
    await first.interaction.reply('once');
    const { interaction } = await receive(async () => discord.redeliver(await first.answer));
    expect(interaction.id).toBe(first.interaction.id);
    await expect(callback(interaction, 5)).rejects.toMatchObject({ code: 40060 });
  });

  test('an outage, a removal and a return are told apart', async () => {
    const { discord, client } = await bareBot();
    const guild = discord.guilds[0]!;
    discord.guildOutage(guild);
    expect((await once(client, Events.GuildUnavailable))[0].id).toBe(guild);
    discord.removeGuild(guild);
    expect((await once(client, Events.GuildDelete))[0].id).toBe(guild);
    discord.addGuild(guild);
    expect((await once(client, Events.GuildCreate))[0].id).toBe(guild);
  });

  test.each([
    [false, 0],
    [true, 1],
  ])('a sabotaged request, applied first: %s', async (afterApplying, messages) => {
    const { discord, slash } = await bareBot();
    const { interaction } = await slash();
    discord.sabotage = (method, path) =>
      method === 'POST' && path.endsWith('/callback') ? { status: 500, afterApplying } : undefined;
    await expect(interaction.reply('a')).rejects.toMatchObject({ status: 500 });
    expect([discord.messages.size, discord.refusals]).toEqual([messages, []]);
  });
});

describe('a post with no interaction', () => {
  async function start() {
    const bot = await bareBot();
    const { discord, client, alice } = bot;
    discord.users.set(alice.id, alice.user);
    const post = (channelId: string, body: object) => client.rest.post(Routes.channelMessages(channelId), { body });
    return { ...bot, post };
  }

  test('a direct message reaches its user, whose press comes from outside any server', async () => {
    const { discord, client, alice, receive } = await start();
    await client.users.send(alice.id, { ...v2(text('Hello'), row(button('go'))) });
    const [message] = discord.directMessagesTo(alice.id);
    expect(read(message!)).toBe('Hello');

    const atHome = new Member(discord, 'Alice', { id: alice.id, guild: null });
    const { interaction, answer } = await receive(() => atHome.press(message!, 'go'));
    if (!interaction.isButton()) throw new Error('Not a press');
    expect([interaction.guildId, interaction.channelId]).toEqual([null, message!.channel_id]);
    await interaction.update(v2(text('Done')));
    expect((await answer).text).toBe('Done');
    expect(await client.rest.get(Routes.channelMessages(message!.channel_id))).toMatchObject([{ id: message!.id }]);
  });

  test.each([
    ['closedDirectMessages', 50007],
    ['noSharedServer', 50278],
  ] as const)('with %s the channel opens, and the post is refused', async (obstacle, code) => {
    const { discord, client, alice, post } = await start();
    discord.directMessages.unreachable.set(alice.id, obstacle);
    const { id } = await client.users.createDM(alice.id);
    await expect(post(id, v2(text('Hello')))).rejects.toMatchObject({ status: 403, code });
    expect(discord.directMessagesTo(alice.id)).toEqual([]);
  });

  test('no channel opens for a stranger, or too fast', async () => {
    const { discord, client, alice } = await start();
    await expect(client.users.createDM('300000000000000099')).rejects.toMatchObject({ code: 10013 });
    discord.directMessages.openedTooFast = true;
    await expect(client.users.createDM(alice.id)).rejects.toMatchObject({ code: 40003 });
  });

  test('an enforced nonce gives back the first message, for a few minutes', async () => {
    const { discord, client, alice, post } = await start();
    const { id } = await client.users.createDM(alice.id);
    const send = () => post(id, { ...v2(text('Hello')), nonce: 'once', enforce_nonce: true });
    expect(await send()).toEqual(await send());
    expect(discord.directMessagesTo(alice.id)).toHaveLength(1);

    discord.chat.aheadMs += 10 * 60_000;
    await send();
    expect(discord.directMessagesTo(alice.id)).toHaveLength(2);
  });

  test('a post in a server is public whatever its flags, and takes Send Messages', async () => {
    const { discord, client, post } = await start();
    const { id } = client.channels.cache.first()!;
    expect(await post(id, { content: 'Hello', flags: 64 })).toMatchObject({ flags: 0, guild_id: discord.guilds[0] });
    discord.channelPermissions.set(id, Permission.viewChannel);
    await expect(post(id, { content: 'Hello' })).rejects.toMatchObject({ code: 50013 });
  });
});

describe('markdown', () => {
  const ID = '123456789012345678';

  test.each([
    ['# a\n## b\n-# c\nd', 'a\nb\nc\nd'],
    ['# # a', '# a'],
    ['> a\n-# b', 'a\nb'],
    ['a\n\n### b', 'a\n\nb'],
    ['a # b -# c - d', 'a # b -# c - d'],
    ['- a\n\\- b', '• a\n- b'],
    ['**a** __b__ ||c|| `*d*` \\*e\\* [f](https://site.invalid)', 'a b c *d* *e* f'],
    [`</dico voir:${ID}> </:${ID}> <@${ID}> <t:1:R>`, `/dico voir </:${ID}> <@${ID}> <t:1:R>`],
  ])('%j reads %j', (source, read) => {
    expect(withoutMarkdown(source)).toBe(read);
  });

  test('any mixture of marks can be read', () => {
    const marks = [
      '*',
      '**',
      '_',
      '~~',
      '||',
      '`',
      '```',
      '\n',
      '> ',
      '>>> ',
      '# ',
      '-# ',
      '- ',
      '\\',
      '[',
      '](',
      ')',
      '<',
      '>',
    ];
    const tags = [
      '</',
      `:${ID}>`,
      `<@${ID}>`,
      `<#${ID}>`,
      `<@&${ID}>`,
      `<${ID}:guide>`,
      '<:ab',
      '<t:1>',
      '@here',
      'http://a.b',
      'a',
      ' ',
      '🗡️',
    ];
    const source = fc.string({ unit: fc.constantFrom(...marks, ...tags), maxLength: 30, size: 'max' });
    fc.assert(
      fc.property(source, (text) => typeof withoutMarkdown(text) === 'string'),
      { numRuns: 2000 },
    );
  });
});
