import { execFile } from 'node:child_process';

/** Runs `besace backup` in a process of its own: copying and verifying a large database would freeze the bot. */
export function backUpInChild(database: string, file: string, signal: AbortSignal): Promise<void> {
  const command = [...process.execArgv, ...process.argv.slice(1, 2), 'backup', '--', file];
  // It needs neither the token nor the shards.
  const env = { ...process.env, DATABASE_URL: database, DISCORD_TOKEN: '', SHARD_COUNT: '', SHARD_IDS: '' };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { env, signal }, (error, _output, complaint) => {
      if (error) reject(signal.aborted ? error : new Error(complaint || `it ended with ${error.signal ?? error.code}`));
      else resolve();
    });
  });
}
