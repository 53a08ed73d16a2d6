// besace doctor: the faults that it finds, and the tour that it posts with --channel.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REST } from 'discord.js';
import { describe, expect, test, vi } from 'vitest';
import { takeTour } from '../../bin/tour.ts';
import { commandsOf } from '../../commands/feature.ts';
import {
  APP_PERMISSIONS,
  channelOf,
  flatten,
  Permission,
  type LoopbackDiscord,
  type Message,
} from '../../playground/discord/index.ts';
import { readConfig } from '../../src/core/config.ts';
import { button, card, row, text, withFiles, type View } from '../../src/core/discord/view.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { backUp, BackupFolder } from '../../src/operations/backups.ts';
import {
  checkBackups,
  checkChannel,
  checkDatabase,
  checkDiscord,
  type Finding,
  type Sample,
} from '../../src/operations/doctor.ts';
import { Painter } from '../../src/pictures/painter.ts';
import {
  damage,
  databaseWith,
  newerDatabase,
  olderDatabase,
  query,
  rudePort,
  scratchFile,
  scratchFolder,
  startDiscord,
} from '../support/host.ts';
import { Member, read } from '../support/member.ts';
import { BesaceProcess, runBesace, settingsFor, startBotProcess, type Settings } from '../support/process.ts';
import { RED } from '../support/steps.ts';
import { allFeatures } from '../support/world.ts';

const faultsIn = (findings: Finding[]) =>
  findings.filter(({ sound }) => !sound).map(({ subject, text }) => `${subject}: ${text}`);

test('finds nothing wrong with a running bot, then commands that someone changed', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const env = { ...settingsFor(discord, path), BACKUPS_KEPT: '7' };
  await (await startBotProcess(discord, path, { env })).printed(/backup made/);
  await new Member(discord, 'Alice').run('shop', { objet: 'épée' });

  const healthy = await runBesace({ args: ['doctor'], env });
  const subjects = ['settings', 'token', 'commands', 'database', 'ledger', 'backups'];
  expect(healthy.output.match(/(?<=^ok +)\w+/gm)).toEqual(subjects);
  expect(healthy.output).not.toContain(discord.token);
  expect(healthy.code).toBe(0);

  discord.commands.pop();
  const { code, output } = await runBesace({ args: ['doctor'], env });
  expect(output.match(/^FAULT.*/gm)).toEqual([expect.stringMatching(/commands .*not this release's.*restart/)]);
  expect([code, discord.registrations]).toEqual([1, 1]);
});

test('names every wrong setting', async () => {
  const { code, output } = await runBesace({ args: ['doctor'], env: { BOT_LANGUAGE: 'de', PORT: 'x' } });
  expect([code, output]).toEqual([1, expect.stringMatching(/^FAULT settings +BOT_LANGUAGE must.*PORT must.*\.env/)]);
});

describe('about Discord, it says how to mend', () => {
  async function faultsWith(settings: Settings) {
    const config = readConfig({ ...settingsFor(await startDiscord(), ''), ...settings });
    const findings: Finding[] = [];
    for await (const finding of checkDiscord(config, commandsOf(allFeatures(config)))) findings.push(finding);
    return faultsIn(findings);
  }

  test.for([
    ['no token', { DISCORD_TOKEN: '' }, /^token: .*not set.*Reset Token/],
    ['a refused token', { DISCORD_TOKEN: 'wrong' }, /^token: Discord refuses.*Reset Token/],
    ['no commands', {}, /^commands: None is registered.*Start the bot/],
    ['a wrong server', { DISCORD_GUILD_ID: '123456789012345678' }, /^commands: .*no access.*oauth2\/authorize/],
  ] as const)('%s', async ([, settings, advice]) => {
    expect(await faultsWith(settings)).toEqual([expect.stringMatching(advice)]);
  });

  test('no answer', async () => {
    const faults = await faultsWith({ DISCORD_API_URL: `http://127.0.0.1:${await rudePort()}/api` });
    expect(faults).toEqual([expect.stringMatching(/^token: Discord did not answer.*DISCORD_API_URL/)]);
  });
});

describe('about the database, it says how to mend', () => {
  test.for([
    ['an older one', olderDatabase, /not migrated.*Start the bot/],
    ['a newer one', newerDatabase, /newer release.*restore/],
    ['a text', async (path: string) => writeFileSync(path, 'text'.repeat(999)), /not a database.*besace restore/],
    [
      'a lost page',
      (path: string) => databaseWith(['Alice'], path).then(() => damage(path, 'entries')),
      /damaged.*besace restore/,
    ],
  ] as const)('%s', async ([, make, advice]) => {
    const path = scratchFile();
    await make(path);
    expect(faultsIn(await checkDatabase(path))).toEqual([expect.stringMatching(advice)]);
  });

  test('a missing one, which it does not create', async () => {
    const path = scratchFile();
    expect(faultsIn(await checkDatabase(path))).toEqual([expect.stringContaining('check DATABASE_URL')]);
    expect(existsSync(path)).toBe(false);
  });

  test('purses that were edited, even if their total is right', async () => {
    const path = await databaseWith(['Alice', 'Bruno', 'Chloé']);
    await query(path, "update characters set purse = iif(name = 'Alice', 25, 15) where name <> 'Chloé'");
    const [heading, ...repairs] = faultsIn(await checkDatabase(path))[0]!.split('\n');
    expect(heading).toContain('differ from their ledger: 2.');

    for (const repair of repairs) await query(path, repair);
    expect(faultsIn(await checkDatabase(path))).toEqual([]);
  });
});

test('it notices when daily backups have stopped', async () => {
  const config = readConfig({ DATABASE_URL: await databaseWith([]) });
  const made = Date.parse('2030-01-01T12:00Z');
  expect(checkBackups(config, made).sound).toBe(false);
  await backUp(config.DATABASE_URL, new BackupFolder(config).daily(made));
  expect([0, 1, 2].map((days) => checkBackups(config, made + days * DAY_MS).sound)).toEqual([true, true, false]);
});

// doctor --channel

const channelIn = (discord: LoopbackDiscord) => channelOf(discord.guilds[0]!);
const samples = (views: Record<string, View>) => Object.entries(views).map(([name, view]) => ({ name, view }));
const tour = (settings = {}, signal = new AbortController().signal) => takeTour(readConfig(settings), signal);
const namesOf = (list: Sample[]) => list.map(({ name }) => name);

async function check(discord: LoopbackDiscord, list: Sample[], channelId = channelIn(discord)) {
  const rest = new REST({ api: discord.apiUrl, retries: 1, globalRequestsPerSecond: Infinity }).setToken(discord.token);
  const lines: string[] = [];
  for await (const finding of checkChannel(rest, channelId, list))
    lines.push(`${finding.sound ? 'ok' : 'FAULT'} ${finding.text}`);
  return lines;
}

describe('the tour', () => {
  const WITH_FILES = [
    'progress',
    'export',
    'duel',
    'classic game',
    'end of a game',
    'quiz podium',
    'tournament bracket',
  ];

  test.each([
    ['', 'Bourse'],
    ['en', 'Purse'],
  ])(
    'with BOT_LANGUAGE=%s is posted, edited and deleted, and none of it can be pressed',
    async (BOT_LANGUAGE, word) => {
      const { samples: list, faults } = await tour({ BOT_LANGUAGE, CONTACT: 'Salle 12' });
      expect(faults).toEqual([]);
      expect(namesOf(list.filter(({ view }) => view.files?.length))).toEqual(WITH_FILES);
      // A step that the bot refused would be red too.
      expect(namesOf(list.filter(({ view }) => view.container.accent_color === RED))).toEqual(['confirmation']);
      expect(new Set(list.map(({ view }) => JSON.stringify(view.container))).size).toBe(list.length);

      const discord = await startDiscord();
      const states: Message[] = [];
      discord.chat.onChange = (message) => states.push(structuredClone(message));
      expect(await check(discord, list)).toEqual([expect.stringContaining(`let ${list.length} of ${list.length}`)]);
      expect([states.length, discord.messages.size, discord.pings]).toEqual([3 * list.length, 0, []]);
      expect(states.map(read).join('\n')).toMatch(new RegExp(`Salle 12[^]*${word}[^]*<@\\d+>`));
      const parts = states.flatMap(({ components }) => flatten(components));
      expect(parts.filter((part) => (part.type === 2 || part.type === 3) && !part.disabled)).toEqual([]);
      // Rows, buttons, menus, sections, texts, pictures, files, separators and containers.
      expect(new Set(parts.map(({ type }) => type))).toEqual(new Set([1, 2, 3, 9, 10, 12, 13, 14, 17]));
    },
  );

  test('names each picture that this machine cannot paint, and goes on', async () => {
    vi.spyOn(Painter.prototype, 'paint').mockRejectedValue(Object.assign(new Error(), { code: 'ERR_DLOPEN_FAILED' }));
    const { samples: list, faults } = await tour();
    expect(faults[0]!.text).toMatch(/^"progress" cannot be drawn.*Install the bot again[^]*ERR_DLOPEN_FAILED/);
    expect(namesOf(list)).toEqual(expect.arrayContaining(['export', 'settings']));
  });

  test('says so when it has nowhere to put its database', async () => {
    vi.stubEnv('TMPDIR', join(scratchFolder(), 'absent'));
    expect(await tour()).toMatchObject({
      samples: [],
      faults: [{ text: expect.stringContaining('absent is writable') }],
    });
  });

  test('removes its database when it is interrupted', async () => {
    const [folder, stopping] = [scratchFolder(), new AbortController()];
    vi.stubEnv('TMPDIR', folder);
    let meanwhile: string[] = [];
    vi.spyOn(Painter.prototype, 'paint').mockImplementation(async () => {
      meanwhile = readdirSync(folder);
      stopping.abort();
      return undefined;
    });
    const { samples: list, faults } = await tour({}, stopping.signal);
    expect([list, faults]).toMatchObject([[], [{ text: expect.stringContaining('Stopped') }]]);
    expect([meanwhile.length, readdirSync(folder)]).toEqual([1, []]);
  });
});

describe('it says what Discord refused, and leaves nothing behind', () => {
  const plain = card('plain', text('Bonjour'));
  const withFile = withFiles(plain, [{ name: 'mots.csv', bytes: Buffer.from('chat;cat') }]);
  const two = samples({ first: plain, second: plain });

  test('a field, by its path, before going on', async () => {
    const discord = await startDiscord();
    const list = samples({ wide: card('plain', row(button('x'.repeat(81), 'id'))), fine: plain });
    expect(await check(discord, list)).toEqual([
      expect.stringMatching(/^FAULT .*post "wide" \(50035.*components\[0\]\.label\[BASE_TYPE_MAX_LENGTH\]/),
      expect.stringContaining('ok Discord let 1 of 2'),
    ]);
  });

  test.each([
    ['View Channel', Permission.viewChannel, []],
    ['Send Messages', Permission.sendMessages, []],
    ['Attach Files', Permission.attachFiles, [expect.stringContaining('2 of 4')]],
  ])('a channel without %s, after one refusal', async (name, permission, rest) => {
    const discord = await startDiscord();
    discord.channelPermissions.set(channelIn(discord), APP_PERMISSIONS & ~permission);
    const lines = await check(discord, samples({ first: plain, file: withFile, another: withFile, last: plain }));
    expect(lines).toEqual([expect.stringMatching(`^FAULT .*ive it ${name}`), ...rest]);
    expect([discord.refusals.length, discord.messages.size]).toEqual([1, 0]);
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
  const [TMPDIR, cwd] = [scratchFolder(), scratchFolder()];
  const [env, before] = [{ ...settingsFor(discord, path), TMPDIR }, readFileSync(path)];
  const args = ['doctor', '--channel', channelIn(discord)];
  const { code, output } = await runBesace({ args, env, cwd });
  expect([code, output]).toEqual([0, expect.stringMatching(/^ok +channel +Discord let (\d+) of \1 samples/m)]);
  expect([readFileSync(path).equals(before), discord.refusals]).toEqual([true, []]);

  discord.latencyMs = 100;
  const posted = new Promise((resolve) => (discord.chat.onChange = resolve));
  const run = new BesaceProcess({ args, env, cwd });
  await posted;
  await run.stop('SIGINT');
  expect([run.output, discord.messages.size]).toEqual([expect.stringMatching(/FAULT channel +Stopped/), 0]);
  expect([readdirSync(TMPDIR), readdirSync(cwd), discord.registrations]).toEqual([[], [], 1]);

  const wrong = await runBesace({ args: ['doctor', '--channel', '#general'], env });
  expect([wrong.code, wrong.output]).toEqual([1, expect.stringMatching(/FAULT channel .*17 to 20 digits/)]);
});
