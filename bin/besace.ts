#!/usr/bin/env node
// The command line. Each action imports its code only when it runs, because loading discord.js takes half the start-up.

import { createRequire } from 'node:module';
import { Command } from 'commander';
import * as z from 'zod';
import { StartupError } from '../src/core/errors.ts';
import { loadSettings, whenAskedToStop } from './settings.ts';

const manifest = z.object({ version: z.string(), description: z.string() });
const { version, description } = manifest.parse(createRequire(import.meta.url)('besace/package.json'));

const program = new Command('besace')
  .description(
    `${description}\n\nWith no command, runs the bot, or the playground if DISCORD_TOKEN is not set. Settings come from the environment and from the file .env.`,
  )
  .version(version)
  .helpCommand(true)
  .showHelpAfterError('Run "besace --help" for the commands.');

program
  .command('start')
  .description('run the bot, or the playground if there is no token (default)')
  .action(async () => {
    const stopping = whenAskedToStop();
    const config = loadSettings();
    if (config.DISCORD_TOKEN) return (await import('./serve.ts')).serveDiscord(config, config.DISCORD_TOKEN, stopping);
    if (config.NODE_ENV === 'production') {
      throw new StartupError("DISCORD_TOKEN is not set, and NODE_ENV is production. Set it to the bot's token.");
    }
    return (await import('./playground.ts')).servePlayground(config, stopping);
  });

program
  .command('playground')
  .description('try the bot in a browser, with no token and a database of its own')
  .action(async () => {
    const stopping = whenAskedToStop();
    const config = loadSettings();
    await (await import('./playground.ts')).servePlayground(config, stopping);
  });

program
  .command('doctor')
  .description('check the settings, token, commands, database, purses and backups')
  .option('--channel <id>', "also post, edit and delete there samples of the bot's messages")
  .action(async ({ channel }: { channel?: string }) => {
    const healthy = await (await import('./doctor.ts')).diagnose(channel);
    process.exitCode = healthy ? 0 : 1;
  });

program
  .command('unregister')
  .description('remove the commands left in a scope that the bot no longer uses')
  .argument('<scope>', '"global", or the id of a server')
  .action(async (scope: string) => {
    const config = loadSettings();
    console.log(await (await import('./unregister.ts')).unregisterScope(config, scope));
  });

program
  .command('backup')
  .description('copy the SQLite database, even while the bot runs')
  .argument('<file>', 'the copy to create')
  .action(async (file: string) => {
    const { DATABASE_URL } = loadSettings();
    await (await import('../src/operations/backups.ts')).backUp(DATABASE_URL, file);
    console.log(`Copied ${DATABASE_URL} to ${file}, and verified the copy.`);
  });

program
  .command('restore')
  .description('replace the SQLite database with a backup, and erase again whoever erased their data since')
  .argument('<file>', 'the backup to restore')
  .action(async (file: string) => {
    const config = loadSettings();
    console.log(await (await import('./restore.ts')).restore(config, file));
  });

program
  .command('erase-again')
  .description('after restoring a PostgreSQL dump, erase again whoever erased their data since')
  .argument('<former>', 'the database that was replaced: a postgres:// address or a SQLite file')
  .action(async (former: string) => {
    const config = loadSettings();
    console.log(await (await import('./restore.ts')).eraseAgainFrom(config, former));
  });

program
  .command('copy')
  .description('copy a SQLite database into an empty PostgreSQL one')
  .argument('<source>', 'the SQLite file')
  .argument('<target>', 'a postgres:// address')
  .action(async (source: string, target: string) => (await import('../src/operations/copy.ts')).copy(source, target));

try {
  // With Commander's own default command, a mistyped command would be read as an argument and get no suggestion.
  const words = process.argv.slice(2);
  await program.parseAsync(words.length > 0 ? words : ['start'], { from: 'user' });
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  console.error(`besace: ${error.message}`);
  process.exitCode = 1;
}
// discord.js can leave a timer or a socket behind.
process.exit();
