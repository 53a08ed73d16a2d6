import { once } from 'node:events';
import { Events, GatewayIntentBits, Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { Member } from '../support/member.ts';
import { bareBot, command, connect, newClient, startDiscord } from './bare-bot.ts';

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
    await client.rest.put(Routes.applicationCommands(discord.bot.id), { body: [command('try')] });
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
