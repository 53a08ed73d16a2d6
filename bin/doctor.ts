// `besace doctor`: runs each check in turn and prints what it finds.
import type { REST } from 'discord.js';
import { commandsOf, createDependencies } from '../commands/feature.ts';
import { createFeatures } from '../commands/index.ts';
import type { Config } from '../src/core/config.ts';
import { errorMessageOf } from '../src/core/errors.ts';
import { createLogger } from '../src/core/log.ts';
import {
  CHANNEL_ADVICE,
  checkBackups,
  checkChannel,
  checkDatabase,
  checkDiscord,
  fault,
  passed,
  type Finding,
} from '../src/operations/doctor.ts';
import { loadSettings, whenAskedToStop } from './settings.ts';

async function* channelFindings(config: Config, channelId: string, rest: REST | undefined): AsyncGenerator<Finding> {
  if (!/^\d{17,20}$/.test(channelId)) {
    yield fault('channel', `A channel's id is a number of 17 to 20 digits. ${CHANNEL_ADVICE}`);
  } else if (rest) {
    // Ctrl+C must leave neither the tour's database nor a sample behind.
    const stopping = new AbortController();
    void whenAskedToStop().then(() => stopping.abort());
    console.error('Drawing samples and trying them in the channel, which takes about a minute.');
    const { samples, faults } = await (await import('./tour.ts')).takeTour(config, stopping.signal);
    yield* faults;
    yield* checkChannel(rest, channelId, samples, stopping.signal);
  } else {
    yield fault('channel', 'No sample was tried. Mend the fault of the token first.');
  }
}

async function* findings(channelId: string | undefined): AsyncGenerator<Finding> {
  let config: Config;
  try {
    config = loadSettings();
  } catch (error) {
    yield fault(
      'settings',
      `${errorMessageOf(error)} Correct that in .env or in the environment, then run this again.`,
    );
    return;
  }
  yield passed('settings', 'All are valid.');
  const rest = yield* checkDiscord(
    config,
    commandsOf(createFeatures(createDependencies(config, createLogger('silent')))),
  );
  yield* await checkDatabase(config.DATABASE_URL, { readOnly: channelId !== undefined });
  yield checkBackups(config, Date.now());
  if (channelId !== undefined) yield* channelFindings(config, channelId, rest);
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
