import { createCommands } from '../commands/index.ts';
import type { Config } from '../src/operations/config.ts';
import { checkBackups } from '../src/operations/doctor/backups.ts';
import { checkDatabase } from '../src/operations/doctor/database.ts';
import { checkDiscord } from '../src/operations/doctor/discord.ts';
import { fault, sound, type Finding } from '../src/operations/doctor/finding.ts';
import { causeOf } from '../src/operations/startup-error.ts';
import { loadSettings } from './settings.ts';

async function* findings(): AsyncGenerator<Finding> {
  let config: Config;
  try {
    config = loadSettings();
  } catch (error) {
    yield fault('settings', `${causeOf(error)} Correct that in .env or in the environment, then run this again.`);
    return;
  }
  yield sound('settings', 'All are valid.');
  yield* checkDiscord(config, createCommands(config));
  yield* await checkDatabase(config.DATABASE_URL);
  yield checkBackups(config, Date.now());
}

/** Prints each finding as it comes, and says whether all were sound. */
export async function diagnose(): Promise<boolean> {
  let healthy = true;
  for await (const finding of findings()) {
    const heading = `${finding.sound ? 'ok   ' : 'FAULT'} ${finding.subject.padEnd(9)} `;
    console.log(heading + finding.text.replaceAll('\n', `\n${' '.repeat(heading.length)}`));
    healthy &&= finding.sound;
  }
  return healthy;
}
