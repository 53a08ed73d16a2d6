import { createCommands } from '../commands/index.ts';
import { createSamples } from '../commands/samples.ts';
import { i18nFor } from '../src/i18n/index.ts';
import { checkBackups } from '../src/operations/doctor/backups.ts';
import { CHANNEL_ADVICE, checkChannel } from '../src/operations/doctor/channel.ts';
import { checkDatabase } from '../src/operations/doctor/database.ts';
import { checkDiscord, type Connection } from '../src/operations/doctor/discord.ts';
import { fault, sound, type Finding } from '../src/operations/doctor/finding.ts';
import type { Config } from '../src/runtime/config.ts';
import { causeOf } from '../src/runtime/startup-error.ts';
import { loadSettings } from './settings.ts';
import { whenAskedToStop } from './signals.ts';

async function* sampleFindings(config: Config, channelId: string, connection?: Connection): AsyncGenerator<Finding> {
  if (!/^\d{17,20}$/.test(channelId)) {
    yield fault('channel', `A channel's id is a number of 17 to 20 digits. ${CHANNEL_ADVICE}`);
  } else if (connection) {
    const samples = createSamples(i18nFor(config.BOT_LANGUAGE ?? 'fr', connection.links), config);
    console.error(`Trying ${samples.length} samples in the channel, which takes about a minute.`);
    // Ctrl+C must not leave a sample behind.
    const stopping = new AbortController();
    void whenAskedToStop().then(() => stopping.abort());
    yield* checkChannel(connection.rest, channelId, samples, stopping.signal);
  } else {
    yield fault('channel', 'No sample was tried. Mend the fault of the token first.');
  }
}

async function* findings(channelId: string | undefined): AsyncGenerator<Finding> {
  let config: Config;
  try {
    config = loadSettings();
  } catch (error) {
    yield fault('settings', `${causeOf(error)} Correct that in .env or in the environment, then run this again.`);
    return;
  }
  yield sound('settings', 'All are valid.');
  const connection = yield* checkDiscord(config, createCommands(config));
  yield* await checkDatabase(config.DATABASE_URL, { readOnly: channelId !== undefined });
  yield checkBackups(config, Date.now());
  if (channelId !== undefined) yield* sampleFindings(config, channelId, connection);
}

/** Prints each finding as it comes, and says whether all were sound. */
export async function diagnose(channelId?: string): Promise<boolean> {
  let healthy = true;
  for await (const finding of findings(channelId)) {
    const heading = `${finding.sound ? 'ok   ' : 'FAULT'} ${finding.subject.padEnd(9)} `;
    console.log(heading + finding.text.replaceAll('\n', `\n${' '.repeat(heading.length)}`));
    healthy &&= finding.sound;
  }
  return healthy;
}
