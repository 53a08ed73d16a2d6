// What the process is told from outside: its settings, and the signal to stop.

import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { readConfig, type Config } from '../src/core/config.ts';
import { errorCodeOf, errorMessageOf, StartupError } from '../src/core/errors.ts';

function readEnvFile(): Record<string, string> {
  try {
    // PowerShell saves in UTF-16, which the byte order mark reveals.
    return parse(legacyHookDecode(readFileSync('.env'), 'utf-8'));
  } catch (error) {
    if (errorCodeOf(error) === 'ENOENT') return {};
    throw new StartupError(`.env cannot be read (${errorMessageOf(error)}). Make it a file that this user may read.`);
  }
}

/**
 * Reads the environment and `.env` in the working directory, and bounds the heap's growth as they say. The environment
 * wins if both have a setting.
 */
export function loadSettings(): Config {
  const config = readConfig({ ...readEnvFile(), ...process.env });
  // discord.js reads these variables itself, prefers them to its options, and throws if one is empty.
  for (const name of ['SHARD_COUNT', 'SHARDS', 'DISCORD_TOKEN']) delete process.env[name];
  // V8 would let the heap grow to four times what is in use before it collects. Unlike a fixed ceiling, this bound can be
  // set once Node runs, however it was started, and no import is too large for it. A worker thread with a fixed ceiling
  // saves no more memory, and takes 15 MB more at rest.
  setFlagsFromString(`--heap-growing-percent=${config.HEAP_GROWTH_PERCENT}`);
  return config;
}

/** Keeps listening after the first signal: under npm, Ctrl+C arrives twice, and the second would kill the process. */
export function whenAskedToStop(): Promise<undefined> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });
}
