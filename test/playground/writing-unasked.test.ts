import { Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { Permission } from '../../playground/discord/index.ts';
import { Member, read } from '../support/member.ts';
import { bareBot, button, row, text, v2 } from './bare-bot.ts';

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
