// `besace playground`: runs the real bot against a Discord on loopback, with a database of its own.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { startPlayground, type Playground } from '../playground/index.ts';
import type { Crib } from '../playground/site/classmates.ts';
import type { Config } from '../src/core/config.ts';
import { withStore } from '../src/core/db/open.ts';
import type { Reader } from '../src/core/db/store.ts';
import { errorMessageOf, StartupError } from '../src/core/errors.ts';
import { openAsIs } from '../src/operations/inspection.ts';
import { findQuestion } from '../src/quiz/store.ts';
import { serve } from './serve.ts';

/** Gives the simulated players each quiz question's answer, read from the playground's database. */
function quizAnswersFrom(databaseUrl: string): Crib {
  return async (quizId, position) => {
    const question = await withStore(openAsIs(databaseUrl), ({ reader }) => findQuestion(reader, quizId, position));
    return question && { choice: question.right_choice, text: question.answers[0] ?? '' };
  };
}

/** The times that the bot's jobs wait for. A job whose column is missing here runs up to an hour late in a skip. */
const DEADLINES = [
  ['game_tables', 'deadline'],
  ['quizzes', 'deadline'],
  ['tournaments', 'wake_at'],
  ['reminders', 'next_at'],
  ['live_messages', 'redraw_at'],
  ['outbox', 'due_at'],
] as const;

/** The first deadline from `since` on, or Infinity. The jobs have already had their turn at any earlier one. */
async function findNextDeadline(db: Reader, since: number): Promise<number> {
  const rows = await Promise.all(
    DEADLINES.map(([table, column]) =>
      db.selectFrom(table).select(`${column} as at`).where(column, '>=', since).execute(),
    ),
  );
  return Math.min(...rows.flat().map(({ at }) => at ?? Infinity));
}

const FOLDER = join('data', 'playground');
const DATABASE = join(FOLDER, 'playground.db');
const SUGGESTIONS = [
  '/aide',
  '/listes',
  '/dico ajouter cle:chat valeur:cat',
  // « verb » is part of the list's name in both languages.
  '/quiz dico:verb questions:5',
  '/aventure',
  '/shop',
  '/bataille adversaire:@Bruno',
  '/gestion reglages',
];

async function openPlayground(port: number): Promise<Playground> {
  try {
    mkdirSync(FOLDER, { recursive: true });
    return await startPlayground({
      port,
      stateFile: join(FOLDER, 'chat.json'),
      suggestions: SUGGESTIONS,
      crib: quizAnswersFrom(DATABASE),
    });
  } catch (error) {
    const aboutPort = error instanceof Error && 'port' in error;
    const advice = aboutPort ? 'Set PORT to a free port.' : 'Run it from a folder where this user may write.';
    throw new StartupError(`The playground cannot start (${errorMessageOf(error)}). ${advice}`);
  }
}

function announce(url: string): void {
  console.log(`The playground is open at ${url} (Ctrl+C stops it).

To connect to the real Discord, create an application at https://discord.com/developers/applications,
put its bot's token in a file named .env as DISCORD_TOKEN=..., and start again.`);
}

/** The host's token, database and backups are replaced, so the playground cannot touch the real deployment. */
export async function servePlayground(settings: Config, stopping: Promise<undefined>): Promise<void> {
  const { url, apiUrl, token, clock, close } = await openPlayground(settings.PORT);
  const config: Config = {
    ...settings,
    DISCORD_TOKEN: token,
    DISCORD_API_URL: apiUrl,
    DISCORD_GUILD_ID: undefined,
    DATABASE_URL: DATABASE,
    BACKUP_FOLDER: undefined,
    BACKUPS_KEPT: 0,
    SHARD_COUNT: undefined,
    SHARD_IDS: undefined,
    HEALTH_PORT: undefined,
    LOG_LEVEL: settings.LOG_LEVEL === 'info' ? 'warn' : settings.LOG_LEVEL,
  };
  await serve({
    config,
    token,
    stopping,
    clock: () => clock.now(),
    onReady(_identity, _log, bot) {
      clock.runDue = async () => {
        const since = clock.now();
        // Skipping ahead in time does not move Discord's clock, so the job that reads that clock is left out.
        await bot.runJobs(({ name }) => name !== 'discord-clock');
        return withStore(openAsIs(DATABASE), ({ reader }) => findNextDeadline(reader, since));
      };
      announce(url);
    },
  }).finally(close);
}
