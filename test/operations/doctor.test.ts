import { existsSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { commandsOf } from '../../commands/feature.ts';
import { readConfig } from '../../src/core/config.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { backUp, BackupFolder } from '../../src/operations/backups.ts';
import { checkBackups, checkDatabase, checkDiscord, type Finding } from '../../src/operations/doctor.ts';
import { Member } from '../support/member.ts';
import { runBesace, settingsFor, startBotProcess, type Settings } from '../support/process.ts';
import { allFeatures } from '../support/world.ts';
import {
  damage,
  databaseWith,
  newerDatabase,
  olderDatabase,
  query,
  rudePort,
  scratchFile,
  startDiscord,
} from './support.ts';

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
