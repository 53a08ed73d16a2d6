import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { readConfig, SETTING_NAMES } from '../../src/core/config.ts';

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
