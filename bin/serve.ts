// Runs the bot: opens the database, gathers the features, serves until asked to stop, then finishes what is in flight.

import { combine, createDependencies } from '../commands/feature.ts';
import { createFeatures } from '../commands/index.ts';
import { Bot } from '../src/core/bot.ts';
import type { Config } from '../src/core/config.ts';
import { StartupError } from '../src/core/errors.ts';
import type { Job } from '../src/core/jobs/job.ts';
import { createLogger, type Logger } from '../src/core/log.ts';
import { withTimeout } from '../src/core/time.ts';
import { backUpInChild, backupJob, hasDailyBackups } from '../src/operations/backups.ts';
import { openDatabase } from '../src/operations/database.ts';
import { serveHealth } from '../src/operations/health.ts';
import { countOpenTables } from '../src/war/store.ts';

const STOP_SECONDS = 25;

interface Identity {
  readonly name: string;
  readonly invitation: string;
}

interface ServeOptions {
  readonly config: Config;
  readonly token: string;
  readonly stopping: Promise<undefined>;
  readonly clock?: () => number;
  readonly onReady: (identity: Identity, log: Logger, bot: Bot) => void;
}

function createProcessLog(level: string): Logger {
  // Write errors are ignored, so that a full disk or a closed pipe does not stop the bot.
  const log = createLogger(
    level,
    process.stdout.on('error', () => {}),
  );
  // Node's own report would print the error whole, with any token or member's text in it.
  process.on('uncaughtException', (error) => {
    log.fatal({ error }, 'crashed');
    process.exit(1);
  });
  return log;
}

function backupJobs(config: Config, log: Logger): Job[] {
  if (!hasDailyBackups(config)) return [];
  return [backupJob(config, (file, signal) => backUpInChild(config.DATABASE_URL, file, signal), log)];
}

/** Runs the bot until it is asked to stop, or throws what ended it. */
export async function serve({ config, token, stopping, clock, onReady }: ServeOptions): Promise<void> {
  const log = createProcessLog(config.LOG_LEVEL);
  const monitoring = config.HEALTH_PORT && {
    port: config.HEALTH_PORT,
    metrics: new (await import('../src/operations/metrics.ts')).Metrics(),
  };
  const store = await openDatabase(config, log);
  const dependencies = createDependencies(config, log);
  const features = [...createFeatures(dependencies), { jobs: backupJobs(config, log) }];
  const bot = new Bot(
    { config, token, store, log, clock, observe: monitoring ? monitoring.metrics.observe : undefined },
    combine(features, dependencies),
  );
  try {
    if (monitoring) {
      const { port, metrics } = monitoring;
      await serveHealth(config.HEALTH_HOST, port, {
        store,
        metrics,
        isConnected: () => bot.isConnected(),
        isStalled: () => bot.isStalled(),
        countOpenGames: () => countOpenTables(store.reader),
      });
    }
    const identity = await Promise.race([stopping, bot.start()]);
    if (!identity) return;
    onReady(identity, log, bot);
    const cause = await Promise.race([stopping, bot.fatal]);
    if (cause) throw cause;
    log.info('stopping');
  } finally {
    const late = new StartupError(`Work was still in flight after ${STOP_SECONDS} s, and was cut short.`);
    await withTimeout(
      STOP_SECONDS * 1000,
      bot.stop().finally(() => store.close()),
      late,
    );
  }
}

export function serveDiscord(config: Config, token: string, stopping: Promise<undefined>): Promise<void> {
  return serve({
    config,
    token,
    stopping,
    onReady({ name, invitation }, log) {
      log.info({ milliseconds: Math.round(performance.now()) }, 'ready');
      // Only the log goes to the standard output, so that a collector can read it as JSON.
      console.error(`${name} is ready. Invite it to a server: ${invitation}`);
    },
  });
}
