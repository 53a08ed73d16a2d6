// The host's settings, read from the environment and checked at start. .env.example describes each one.

import * as z from 'zod';
import { StartupError } from './errors.ts';

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const webAddress = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// address' });

const configSchema = z.object({
  DISCORD_TOKEN: z
    .string()
    .regex(/^(?:Bot )?[!-~]+$/, 'must be the token alone, with no space or accent')
    .transform((token) => token.replace(/^Bot /, ''))
    .optional(),
  DISCORD_GUILD_ID: z
    .string()
    .regex(/^\d{17,20}$/, "must be a server's id, 17 to 20 digits")
    .optional(),
  DISCORD_API_URL: webAddress.transform((url) => url.replace(/(?:\/v10)?\/*$/, '')).default('https://discord.com/api'),
  DATABASE_URL: z
    .string()
    .regex(/^(?:postgres(?:ql)?:\/\/|(?!\w{2,}:|:memory:))/, 'must be a file path or a postgres:// address')
    .default('data/besace.db'),
  BOT_LANGUAGE: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['fr', 'en'], 'must be fr or en'))
    .optional(),
  TIME_ZONE: z.string().refine(isTimeZone, 'must be a time zone such as Europe/Paris').default('Europe/Paris'),
  USER_ACTIONS_PER_MINUTE: wholeNumber(1, 1_000_000_000).default(120),
  DOUBLE_TAP_MS: wholeNumber(0, 5000).default(500),
  CHALLENGE_TIMEOUT_SECONDS: wholeNumber(1, 604_800).default(600),
  GAME_TIMEOUT_SECONDS: wholeNumber(1, 604_800).default(120),
  PRIVACY_POLICY_URL: webAddress.max(500, 'must hold in 500 characters').optional(),
  CONTACT: z.string().max(200, 'must hold in 200 characters').optional(),
  SHARD_COUNT: wholeNumber(1, 10_000).optional(),
  SHARD_IDS: z
    .string()
    .regex(/^\d+(?:\s*,\s*\d+)*$/, 'must be numbers separated by commas, such as 0,1')
    .transform((list) => [...new Set(list.split(',').map(Number))])
    .optional(),
  HEAP_GROWTH_PERCENT: wholeNumber(10, 1000).default(50),
  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),
  BACKUPS_KEPT: wholeNumber(0, 3650).default(7),
  BACKUP_FOLDER: z.string().optional(),
  HEALTH_PORT: wholeNumber(1, 65_535).optional(),
  HEALTH_HOST: z.union([z.ipv4(), z.ipv6()], 'must be an IP address such as 127.0.0.1').default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(3000),
  NODE_ENV: z.string().optional(),
});

export const SETTING_NAMES: readonly string[] = configSchema.keyof().options;

/** The settings, under the names that `.env.example` gives them. */
export type Config = Readonly<z.infer<typeof configSchema>>;

/** A setting left empty counts as absent, so a copy of `.env.example` works as it is. */
export function readConfig(environment: Readonly<Record<string, string | undefined>>): Config {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const { data: config, error } = configSchema.safeParse(Object.fromEntries(given));
  if (error) {
    throw new StartupError(`${error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join('; ')}.`);
  }
  if (config.SHARD_IDS?.some((id) => id >= (config.SHARD_COUNT ?? 0))) {
    throw new StartupError('SHARD_IDS needs SHARD_COUNT, and each id must be below it.');
  }
  return config;
}
