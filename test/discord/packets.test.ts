import { once } from 'node:events';
import { Events } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { blankMessage } from '../../playground/discord/index.ts';
import { readConfig } from '../../src/core/config.ts';
import { createClient } from '../../src/core/discord/client.ts';
import { recordedLog, startDiscord } from '../operations/support.ts';
import { startWorld } from '../support/world.ts';

const poll = {
  question: { text: 'Pain au chocolat ?' },
  answers: [
    { answer_id: 1, poll_media: { text: 'Oui' } },
    { answer_id: 2, poll_media: { text: 'Chocolatine', emoji: { name: '🥐' } } },
  ],
};

test.each([
  ['a server', {}],
  ['a group chat', { guild: null, groupChat: true }],
  ['a server that does not have the bot', { guild: '700000000000000009', userInstallOnly: true }],
])('a poll in %s is added to the dictionary, with its answers', async (_, options) => {
  const alice = (await startWorld()).member('Alice', options);
  const form = await alice.runOnMessage('Ajouter au dico', { ...blankMessage(alice.user, alice.actor), poll });
  expect((await alice.submit(form, { cle: 'débat' })).text).toContain('Pain au chocolat ?\n- Oui\n- Chocolatine');
});

test.each([
  ['INTERACTION_CREATE', null],
  ['INTERACTION_CREATE', { type: 2, data: { type: 3 }, token: 'secret' }],
  ['INTERACTION_CREATE', { type: 3, token: 'secret' }],
  ['GUILD_UPDATE', null],
  ['CHANNEL_CREATE', null],
])('a %s of %j is logged, and the bot goes on', async (event, data) => {
  const world = await startWorld({ faulty: true });
  world.discord.dispatch(null, event, data);
  expect((await world.member('Alice').run('sac')).text).toContain('Alice');
  expect(world.logs).toContainEqual(expect.objectContaining({ level: 'error', msg: 'packet not handled' }));
  expect(JSON.stringify(world.logs)).not.toContain('secret');
});

test('so is one that discord.js queued while it was starting', async () => {
  const discord = await startDiscord();
  const { lines, log } = recordedLog();
  const client = createClient(readConfig({ DISCORD_API_URL: discord.apiUrl }), log);
  onTestFinished(() => client.destroy());
  // The client waits for a server that is out, and queues what comes meanwhile.
  const [late] = discord.guilds;
  discord.unavailableGuilds.add(late!);
  const ready = once(client, Events.ClientReady);
  await client.login(discord.token);
  discord.dispatch(null, 'CHANNEL_CREATE', null);
  discord.addGuild(late!);
  await ready;
  await expect.poll(() => lines.map(({ msg }) => msg)).toEqual(['packet not handled']);
});
