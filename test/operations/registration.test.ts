// Registering the commands with Discord, and the faults of an application's set-up that a host is told of.

import { PermissionsBitField } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { unregisterScope } from '../../bin/unregister.ts';
import { commandsOf } from '../../commands/feature.ts';
import { readConfig } from '../../src/core/config.ts';
import { areRegistered, definitionsFor, inviteUrlFor } from '../../src/core/discord/registration.ts';
import { checkDiscord } from '../../src/operations/doctor.ts';
import { scratchFile, startDiscord } from '../support/host.ts';
import { runBesace, settingsFor } from '../support/process.ts';
import { allFeatures, startWorld, type World } from '../support/world.ts';

const configOf = (world: World) => readConfig({ ...world.settings, DISCORD_TOKEN: world.discord.token });

async function faultsOf(world: World) {
  const config = configOf(world);
  const faults: string[] = [];
  for await (const { sound, text } of checkDiscord(config, commandsOf(allFeatures(config))))
    if (!sound) faults.push(text);
  return faults;
}

describe('with an Interactions Endpoint URL', () => {
  const advice = /Interactions Endpoint URL.*Clear that field under General Information/;

  test('the bot exits 1 with one line, and is never ready', async () => {
    const discord = await startDiscord();
    discord.interactionsEndpointUrl = 'https://example.org/secret';
    const { code, output } = await runBesace({ env: settingsFor(discord, scratchFile()) });
    expect([code, output.match(/^besace: .*/gm)]).toEqual([1, [expect.stringMatching(advice)]]);
    expect(output).not.toMatch(/ready|secret/);
  });

  test('the doctor says the same', async () => {
    const world = await startWorld();
    world.discord.interactionsEndpointUrl = 'https://example.org/secret';
    expect(await faultsOf(world)).toEqual([expect.stringMatching(advice)]);
  });
});

test('the Entry Point command of Activities is kept, and causes no registration', async () => {
  const world = await startWorld();
  const { discord } = world;
  discord.registry.enableActivities();
  const { id } = discord.commands.at(-1)!;
  await world.restart();
  expect([discord.registrations, await faultsOf(world)]).toEqual([1, []]);

  discord.commands.shift();
  await world.restart();
  expect(discord.registrations).toBe(2);
  expect(discord.commands.filter(({ type }) => type === 4)).toMatchObject([{ id, name: 'launch', handler: 2 }]);
});

test('a translation equal to its default matches, whether or not Discord gives it back', async () => {
  const world = await startWorld();
  const { discord } = world;
  const registry = {
    applicationId: discord.applicationId,
    guildId: undefined,
    allowsUserInstall: true,
    hasEndpoint: false,
  };
  const wanted = definitionsFor(registry, commandsOf(allFeatures(configOf(world))));
  const shop = discord.commands.find(({ name }) => name === 'shop')!;
  expect(shop.name_localizations).toMatchObject({ 'en-US': 'shop' });
  expect(areRegistered(wanted, JSON.parse(JSON.stringify(discord.commands)))).toBe(true);
  await world.restart();
  expect(discord.registrations).toBe(1);

  shop.name_localizations = { 'en-US': 'store' };
  await world.restart();
  expect(discord.registrations).toBe(2);
});

describe('commands left in both scopes', () => {
  const [guildId, other] = ['700000000000000001', '700000000000000002'];

  test.each([
    ['setting', '', guildId, 'global'],
    ['clearing', guildId, '', guildId],
  ])("after %s DISCORD_GUILD_ID, the doctor's advice mends them", async (_, before, after, scope) => {
    const world = await startWorld({ guilds: [other, guildId], settings: { DISCORD_GUILD_ID: before } });
    world.discord.registry.enableActivities();
    expect(await faultsOf(world)).toEqual([]);
    world.settings.DISCORD_GUILD_ID = after;
    await world.restart();
    expect(await faultsOf(world)).toEqual([expect.stringMatching(`twice on server ${guildId}.*unregister ${scope}`)]);

    const env = { ...settingsFor(world.discord, scratchFile()), DISCORD_GUILD_ID: after };
    expect(await runBesace({ args: ['unregister', scope], env })).toMatchObject({
      code: 0,
      output: expect.stringMatching(/^Removed \d+/),
    });
    expect(await faultsOf(world)).toEqual([]);
    expect(world.discord.commands.filter(({ name }) => name === 'sac')).toHaveLength(1);
  });

  test.each([
    ['global', /uses the commands.*DISCORD_GUILD_ID/],
    ['all', /"global", or the id/],
  ])('unregister %s is refused', async (scope, cause) => {
    const world = await startWorld();
    await expect(unregisterScope(configOf(world), scope)).rejects.toThrow(cause);
    expect(world.discord.registrations).toBe(1);
  });
});

test('the invitation asks for what it takes to post in a channel or a thread, and no more', () => {
  const asked = BigInt(new URL(inviteUrlFor('1')).searchParams.get('permissions')!);
  const needed = ['ViewChannel', 'SendMessages', 'AttachFiles', 'SendMessagesInThreads'];
  expect(new PermissionsBitField(asked).toArray()).toEqual(needed);
});
