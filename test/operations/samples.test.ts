import { readFileSync } from 'node:fs';
import { REST } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { createCommands } from '../../commands/index.ts';
import { createSamples } from '../../commands/samples.ts';
import { channelOf } from '../../playground/discord/ids.ts';
import {
  APP_PERMISSIONS,
  flatten,
  Permission,
  type LoopbackDiscord,
  type Message,
} from '../../playground/discord/index.ts';
import { linksOf } from '../../src/discord/registration.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import { button, card, row, text } from '../../src/discord/view.ts';
import { i18nFor, type Language } from '../../src/i18n/index.ts';
import { checkChannel } from '../../src/operations/doctor/channel.ts';
import { readConfig } from '../../src/runtime/config.ts';
import { BesaceProcess, runBesace, settingsFor, startBotProcess } from '../support/process.ts';
import { scratchFile, startDiscord } from './support.ts';

const config = readConfig({ CONTACT: '*'.repeat(200), PRIVACY_POLICY_URL: 'https://example.org/privacy' });
const commands = createCommands(config);
const held = commands.map(({ definition: { name } }) => ({ name, type: 1, id: '10000000000000000000' }));
const samplesIn = (language: Language) => createSamples(i18nFor(language, linksOf(commands, held)), config);
const channelIn = (discord: LoopbackDiscord) => channelOf(discord.guilds[0]!);

async function check(discord: LoopbackDiscord, list: Sample[], channelId = channelIn(discord)) {
  const rest = new REST({ api: discord.apiUrl, retries: 1, globalRequestsPerSecond: Infinity }).setToken(discord.token);
  const lines: string[] = [];
  for await (const finding of checkChannel(rest, channelId, list))
    lines.push(`${finding.sound ? 'ok' : 'FAULT'} ${finding.text}`);
  return lines;
}

test.each(['fr', 'en'] as const)(
  'every sample in %s is posted, edited and deleted, and none can be pressed',
  async (language) => {
    const discord = await startDiscord();
    const states: Message[] = [];
    discord.chat.onChange = (message) => states.push(structuredClone(message));
    const list = samplesIn(language);
    expect(await check(discord, list)).toEqual([
      expect.stringContaining(`ok Discord let ${list.length} of ${list.length}`),
    ]);

    expect([states.length, discord.messages.size, discord.pings]).toEqual([3 * list.length, 0, []]);
    const parts = states.flatMap(({ components }) => flatten(components));
    expect(parts.filter((part) => (part.type === 2 || part.type === 3) && !part.disabled)).toEqual([]);
    const edited = states.filter(({ edited_timestamp }) => edited_timestamp).flatMap(({ attachments }) => attachments);
    expect(new Set(edited.map(({ filename }) => filename.split('.').at(-1))).size).toBeGreaterThanOrEqual(3);
  },
);

test('every slash command has a sample', () => {
  const slash = commands.filter((command) => 'run' in command).map(({ definition }) => definition.name);
  expect(new Set(samplesIn('fr').map(({ name }) => name.split(':')[0]))).toEqual(new Set(slash));
});

describe('it says what Discord refused, and leaves nothing behind', () => {
  const plain = () => card('plain', text('Bonjour'));
  const two = samples({ first: plain, second: plain });

  test('a field, by its path, before going on', async () => {
    const discord = await startDiscord();
    const list = samples({ wide: () => card('plain', row(button('x'.repeat(81), 'id'))), fine: plain });
    expect(await check(discord, list)).toEqual([
      expect.stringMatching(/^FAULT .*post "wide" \(50035.*components\[0\]\.label\[BASE_TYPE_MAX_LENGTH\]/),
      expect.stringContaining('ok Discord let 1 of 2'),
    ]);
  });

  test.each([
    ['View Channel', Permission.viewChannel],
    ['Send Messages', Permission.sendMessages],
    ['Attach Files', Permission.attachFiles],
  ])('a channel without %s, after one refusal', async (name, permission) => {
    const discord = await startDiscord();
    discord.channelPermissions.set(channelIn(discord), APP_PERMISSIONS & ~permission);
    const faults = (await check(discord, samplesIn('fr'))).filter((line) => line.startsWith('FAULT'));
    expect([faults, discord.refusals.length, discord.messages.size]).toEqual([
      [expect.stringContaining(`ive it ${name}`)],
      1,
      0,
    ]);
  });

  test('an unknown channel', async () => {
    expect(await check(await startDiscord(), two, '123456789012345678')).toEqual([
      expect.stringMatching(/^FAULT .*no channel.*Copy Channel ID/),
    ]);
  });

  test.each([
    [
      'a refused edit',
      'PATCH',
      { status: 400, body: { code: 200000, message: 'Blocked' } },
      /refused to edit "first" \(200000: Blocked/,
    ],
    ['an edit with no answer', 'PATCH', { status: 503 }, /did not answer the edit of "first"/],
  ])('%s', async (_, method, fault, said) => {
    const discord = await startDiscord();
    discord.sabotage = (each) => (each === method ? fault : undefined);
    expect([(await check(discord, two))[0], discord.messages.size]).toEqual([expect.stringMatching(said), 0]);
  });

  test('nothing, when a post is sent twice or has to wait for its turn', async () => {
    const discord = await startDiscord();
    const faults = [
      { status: 502, afterApplying: true },
      undefined,
      { status: 429, headers: { 'retry-after': '0.05' } },
    ];
    discord.sabotage = (method) => (method === 'POST' ? faults.shift() : undefined);
    expect([await check(discord, two), discord.messages.size]).toEqual([[expect.stringContaining('2 of 2')], 0]);
  });

  test('but names a message that it could not delete, and posts no other', async () => {
    const discord = await startDiscord();
    discord.sabotage = (method) => (method === 'DELETE' ? { status: 500 } : undefined);
    const lines = await check(discord, two);
    expect(lines).toEqual([expect.stringContaining(`${[...discord.messages.keys()].join()} could not be deleted`)]);
  });
});

test('doctor --channel runs beside the database without changing it, and cleans up when interrupted', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  await (await startBotProcess(discord, path)).stop();
  const [env, before] = [settingsFor(discord, path), readFileSync(path)];
  const args = ['doctor', '--channel', channelIn(discord)];
  const { code, output } = await runBesace({ args, env });
  expect([code, output]).toEqual([0, expect.stringMatching(/^ok +channel +Discord let (\d+) of \1 samples/m)]);
  expect([readFileSync(path).equals(before), discord.refusals]).toEqual([true, []]);

  discord.latencyMs = 100;
  const posted = new Promise((resolve) => (discord.chat.onChange = resolve));
  const run = new BesaceProcess({ args, env });
  await posted;
  await run.stop();
  expect([run.output, discord.messages.size]).toEqual([expect.stringMatching(/FAULT channel +Stopped/), 0]);

  const wrong = await runBesace({ args: ['doctor', '--channel', '#general'], env });
  expect([wrong.code, wrong.output]).toEqual([1, expect.stringMatching(/FAULT channel .*17 to 20 digits/)]);
});
