import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { startPlayground, type Playground } from '../playground/index.ts';
import type { Config } from '../src/operations/config.ts';
import { causeOf, StartupError } from '../src/operations/startup-error.ts';
import { serve } from './serve.ts';

const FOLDER = join('data', 'playground');
const SUGGESTIONS = [
  '/aide',
  '/dico ajouter cle:chat valeur:cat',
  '/shop',
  '/bataille adversaire:@Besace mode:duel',
  '/bataille adversaire:@Bruno',
  '/dico reviser',
];

async function openPlayground(port: number): Promise<Playground> {
  try {
    mkdirSync(FOLDER, { recursive: true });
    return await startPlayground({ port, stateFile: join(FOLDER, 'chat.json'), suggestions: SUGGESTIONS });
  } catch (error) {
    const aboutPort = error instanceof Error && 'port' in error;
    const advice = aboutPort ? 'Set PORT to a free port.' : 'Run it from a folder where this user may write.';
    throw new StartupError(`The playground cannot start (${causeOf(error)}). ${advice}`);
  }
}

function announce(url: string): void {
  console.log(`The playground is open at ${url} (Ctrl+C stops it).

To connect to the real Discord, create an application at https://discord.com/developers/applications,
put its bot's token in a file named .env as DISCORD_TOKEN=..., and start again.`);
}

/** Runs the real bot against a Discord on loopback. Nothing that names the real deployment reaches it. */
export async function servePlayground(settings: Config, stopping: Promise<undefined>): Promise<void> {
  const { url, apiUrl, token, close } = await openPlayground(settings.PORT);
  const config: Config = {
    ...settings,
    DISCORD_TOKEN: token,
    DISCORD_API_URL: apiUrl,
    DISCORD_GUILD_ID: undefined,
    DATABASE_URL: join(FOLDER, 'playground.db'),
    BACKUP_FOLDER: undefined,
    SHARD_COUNT: undefined,
    SHARD_IDS: undefined,
    HEALTH_PORT: undefined,
    LOG_LEVEL: settings.LOG_LEVEL === 'info' ? 'warn' : settings.LOG_LEVEL,
  };
  await serve({ config, token, stopping, onReady: () => announce(url) }).finally(close);
}
