// The besace command and its settings, and the one clear line that a mistake gets.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { MEMBERS } from '../../playground/site/guild.ts';
import { readConfig, SETTING_NAMES } from '../../src/core/config.ts';
import { namesIn, newerDatabase, rudePort, scratchFile, scratchFolder, startDiscord } from '../support/host.ts';
import { BesaceProcess, FROM_SOURCE, runBesace, settingsFor, type Launch } from '../support/process.ts';

async function expectOneLine(launch: Launch, line: RegExp) {
  const { code, stdout, stderr } = await runBesace(launch);
  expect(stderr).toMatch(line);
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^besace: .*\n$/) });
}

test('--version and --help need no valid setting', async () => {
  const env = { PORT: 'wrong' };
  expect(await runBesace({ args: ['--version'], env })).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
  const { stdout } = await runBesace({ args: ['--help'], env });
  expect(stdout).toMatch(/playground[^]*doctor[^]*backup <file>[^]*restore <file>[^]*copy <source> <target>/);
});

test('a mistyped command starts nothing', async () => {
  const { code, stderr } = await runBesace({ args: ['docteur'] });
  expect([code, stderr]).toEqual([1, expect.stringContaining('Did you mean doctor?')]);
});

// This reads the growth factor in V8's trace of a collection, whose format is known here only for Node 20.
test.runIf(process.version.startsWith('v20.')).for([
  ['by 50% between two collections', {}, '1.5'],
  ['as much as the host says', { HEAP_GROWTH_PERCENT: '80' }, '1.8'],
] as const)('the heap may grow %s', async ([, settings, factor]) => {
  const collectAtExit = ['--expose-gc', '--import', 'data:text/javascript,process.on("exit", () => gc())'];
  const command = [process.execPath, '--trace-gc-verbose', ...collectAtExit, ...FROM_SOURCE.slice(1)];
  const { stdout } = await runBesace({ command, env: { NODE_ENV: 'production', ...settings } });
  expect([...stdout.matchAll(/\[HeapController\] Limit: .*\((.*)\)/g)].at(-1)?.[1]).toBe(factor);
});

describe('one clear line ends a start with', () => {
  test('a wrong setting', () => expectOneLine({ env: { GAME_TIMEOUT_SECONDS: '2m' } }, /GAME_TIMEOUT_SECONDS must be/));

  test('no token in production', () => expectOneLine({ env: { NODE_ENV: 'production' } }, /DISCORD_TOKEN is not set/));

  test('a folder named .env', async () => {
    const cwd = scratchFolder();
    mkdirSync(join(cwd, '.env'));
    await expectOneLine({ cwd }, /\.env cannot be read/);
  });

  test('a refused token', async () => {
    const env = { ...settingsFor(await startDiscord(), scratchFile()), DISCORD_TOKEN: 'wrong.token' };
    await expectOneLine({ env }, /^(?!.*wrong\.token).*DISCORD_TOKEN/);
  });

  test('a server that the bot is not in', async () => {
    const env = { ...settingsFor(await startDiscord(), scratchFile()), DISCORD_GUILD_ID: '123456789012345678' };
    await expectOneLine({ env }, /DISCORD_GUILD_ID/);
  });

  test('a Discord that does not answer', async () => {
    const env = { DISCORD_TOKEN: 'some.token', DISCORD_API_URL: `http://127.0.0.1:${await rudePort()}/api` };
    await expectOneLine({ env }, /Discord/);
  });

  test('a database from a newer release', async () => {
    await expectOneLine({ env: settingsFor(await startDiscord(), await newerDatabase()) }, /newer release/);
  });

  test('a health port that is taken', async () => {
    const env = { ...settingsFor(await startDiscord(), scratchFile()), HEALTH_PORT: String(await rudePort()) };
    await expectOneLine({ env }, /EADDRINUSE.*HEALTH_PORT/);
  });

  test("a playground's port that is taken", async () => {
    await expectOneLine({ env: { PORT: String(await rudePort()) } }, /EADDRINUSE.*Set PORT/);
  });
});

test.for(['utf8', 'utf16le'] as const)(
  'a .env saved by Windows in %s is read, under the environment',
  async (encoding) => {
    const [cwd, discord] = [scratchFolder(), await startDiscord()];
    const lines = [`DISCORD_TOKEN="${discord.token}"`, 'DATABASE_URL=from-file.db', 'SHARD_IDS=', 'BACKUPS_KEPT=0'];
    writeFileSync(join(cwd, '.env'), `\uFEFF${lines.join('\r\n')}`, encoding);
    const env = { DISCORD_API_URL: discord.apiUrl, DATABASE_URL: 'from-environment.db', SHARD_COUNT: '', SHARDS: '' };
    const bot = await new BesaceProcess({ cwd, env }).ready();

    expect(await bot.stop()).toBe(0);
    expect(readdirSync(cwd)).toEqual(['.env', 'from-environment.db']);
  },
);

describe('the playground', () => {
  async function runAs(member: number, command: string, launch: Launch) {
    const playground = new BesaceProcess({ ...launch, env: { ...launch.env, PORT: '0' } });
    const [, url] = await playground.printed(/open at (http:\/\/127\.0\.0\.1:\d+)/);
    const body = JSON.stringify({ kind: 'run', command, values: {} });
    const headers = { origin: url!, 'content-type': 'application/json' };
    const answer = await fetch(`${url}/actions?member=${MEMBERS[member]!.id}`, { method: 'POST', headers, body });
    expect(await answer.json()).toEqual({ kind: 'done' });
    expect(await playground.stop('SIGINT')).toBe(0);
    return playground.output;
  }

  test('starts when there is no token, says how to go further, and remembers', async () => {
    const cwd = scratchFolder();
    expect(await runAs(0, 'sac', { cwd })).toMatch(/^.*\n\n.*developers\/applications.*\n.*DISCORD_TOKEN.*\n$/);
    await runAs(1, 'sac', { cwd });
    expect(await namesIn(join(cwd, 'data/playground/playground.db'))).toEqual(['Alice', 'Bruno']);
    expect(readdirSync(join(cwd, 'data'))).toEqual(['playground']);
  });

  test('when asked for, leaves the real Discord and the real database alone', async () => {
    const [real, database] = [await startDiscord(), scratchFile()];
    const deployment = { DISCORD_GUILD_ID: real.guilds[1], SHARD_COUNT: '2', SHARD_IDS: '1', NODE_ENV: 'production' };
    await runAs(0, 'sac', { args: ['playground'], env: { ...settingsFor(real, database), ...deployment } });
    expect([real.registrations, real.refusals, existsSync(database)]).toEqual([0, [], false]);
  });
});

// Settings

const inProject = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('a copy of .env.example gives the defaults', () => {
  const config = readConfig(parse(inProject('.env.example')));
  expect(config).toEqual(readConfig({}));
  expect(config).toMatchObject({ DATABASE_URL: 'data/besace.db', PORT: 3000, BACKUPS_KEPT: 7 });
});

test.for(SETTING_NAMES)('%s is in .env.example and in the manual', (name) => {
  expect(inProject('.env.example')).toMatch(new RegExp(`^(# )?${name}=`, 'm'));
  expect(inProject('docs/hosting.md')).toContain(`| \`${name}\``);
});

test.for([
  ['DISCORD_TOKEN', 'two words'],
  ['DISCORD_GUILD_ID', 'my server'],
  ['DISCORD_API_URL', 'ftp://127.0.0.1'],
  ['DATABASE_URL', 'mysql://127.0.0.1/besace'],
  ['DATABASE_URL', 'postgres:/user:secret@127.0.0.1/besace'],
  ['DATABASE_URL', 'file:besace.db'],
  ['DATABASE_URL', ':memory:'],
  ['BOT_LANGUAGE', 'german'],
  ['TIME_ZONE', 'Marseille'],
  ['USER_ACTIONS_PER_MINUTE', '-1'],
  ['GAME_TIMEOUT_SECONDS', '2m'],
  ['BACKUPS_KEPT', '1.5'],
  ['HEALTH_PORT', '70000'],
  ['HEALTH_HOST', 'everywhere'],
  ['SHARD_IDS', '0-3'],
  ['SHARD_IDS', '1'],
] as const)('%s=%s is refused by name, and the value is not repeated', ([name, value]) => {
  expect(() => readConfig({ [name]: value })).toThrow(new RegExp(`^${name} (must|needs) [^\\n]+\\.$`));
  expect(() => readConfig({ [name]: value })).not.toThrow(value);
});

test('settings are taken as people paste them', () => {
  const config = readConfig({
    DISCORD_TOKEN: ' Bot abc.def ',
    DISCORD_API_URL: 'http://127.0.0.1:8080/api/v10/',
    DATABASE_URL: String.raw`C:\besace\besace.db`,
    BOT_LANGUAGE: 'FR',
    SHARD_COUNT: '4',
    SHARD_IDS: '1, 3,1',
  });
  expect(config).toMatchObject({
    DISCORD_TOKEN: 'abc.def',
    DISCORD_API_URL: 'http://127.0.0.1:8080/api',
    BOT_LANGUAGE: 'fr',
    SHARD_IDS: [1, 3],
  });
});
