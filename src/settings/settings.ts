// A server's settings: their defaults and presets, and the row that holds them. Direct messages use the defaults.

import * as z from 'zod';
import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import { shardKeyOf, type Economy } from '../core/economy.ts';

/** The most that a manager moves at once, or sets as a starting purse or as the daily gold. */
export const GOLD_LIMIT = 1_000_000;

export const SERVER_RETENTION_DAYS = 30;

/** A server, or one member's direct messages with the bot. */
interface EconomyRow {
  id: string;
  /** The server's id without its 22 low bits, from which Discord derives its shard. Null for direct messages. */
  shard_key: number | null;
  /** As JSON. A missing setting takes its default. */
  settings: string;
  /** When the bot left the server, or was last used there since. Null while it is a member. */
  left_at: number | null;
}

declare module '../core/db/store.ts' {
  interface Schema {
    realms: EconomyRow;
  }
}

const gold = z.int().min(0).max(GOLD_LIMIT);

/** Every setting of a server, with its default. A new one is a line here, and its texts in commands/settings. */
export const settingsSchema = z.object({
  startingPurse: gold.default(20),
  dailyGold: gold.default(5),
  stakes: z.boolean().default(true),
  gifts: z.boolean().default(true),
  studyGold: gold.default(5),
  publishers: z.enum(['tous', 'gestionnaires']).default('tous'),
  games: z.boolean().default(true),
  shop: z.boolean().default(true),
  quiz: z.boolean().default(true),
  /** The one channel, with its threads, where games and quizzes may be opened. */
  channelId: z.string().nullable().default(null),
});

export type Settings = Readonly<z.infer<typeof settingsSchema>>;
export type SettingName = keyof Settings;

export type Switch = Extract<SettingName, 'games' | 'shop' | 'quiz'>;

const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

export const SERVER_SETTINGS: readonly SettingName[] = settingsSchema.keyof().options;

export const PRESET_NAMES = ['class', 'community'] as const;
export type Preset = (typeof PRESET_NAMES)[number];

export const PRESETS: Readonly<Record<Preset, Partial<Settings>>> = {
  class: { stakes: false, gifts: false, publishers: 'gestionnaires' },
  community: DEFAULT_SETTINGS,
};

export function changedBy(preset: Preset, settings: Settings): SettingName[] {
  const after = { ...settings, ...PRESETS[preset] };
  return SERVER_SETTINGS.filter((name) => after[name] !== settings[name]);
}

export interface LoadedEconomy extends Economy {
  readonly settings: Settings;
  /** Whether it has a row in `realms` yet. That row is how its data is found and deleted after the bot leaves. */
  readonly isStored: boolean;
}

const selectSettings = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('realms').select('settings').where('id', '=', id),
);

export async function loadEconomy(db: Reader, economy: Economy): Promise<LoadedEconomy> {
  const [row] = (await selectSettings(db, { id: economy.id })).rows;
  return { ...economy, settings: settingsSchema.parse(JSON.parse(row?.settings ?? '{}')), isStored: row !== undefined };
}

/** Call it before storing anything about an economy, or that data would never expire. */
export async function rememberEconomy(tx: Transaction, economy: LoadedEconomy): Promise<void> {
  if (economy.isStored) return;
  await tx
    .insertInto('realms')
    .values({
      id: economy.id,
      shard_key: economy.isServer ? shardKeyOf(economy.id) : null,
      settings: '{}',
      left_at: null,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function saveSettings(tx: Transaction, economy: LoadedEconomy, settings: Settings): Promise<void> {
  await rememberEconomy(tx, economy);
  await tx
    .updateTable('realms')
    .set({ settings: JSON.stringify(settings) })
    .where('id', '=', economy.id)
    .execute();
}

interface BadSetting {
  readonly kind: 'badSetting';
}

/** Applies the changes, if there are any, and returns all the settings. */
export async function changeSettings(
  { db, write }: Context,
  economy: Economy,
  changes: Readonly<Record<string, unknown>>,
): Promise<Settings | BadSetting> {
  if (Object.keys(changes).length === 0) return (await loadEconomy(db, economy)).settings;
  return write<Settings | BadSetting>([`economy:${economy.id}`], async (tx) => {
    const loaded = await loadEconomy(tx, economy);
    const { data: settings } = settingsSchema.safeParse({ ...loaded.settings, ...changes });
    if (!settings) return { kind: 'badSetting' };
    await saveSettings(tx, loaded, settings);
    return settings;
  });
}

/** `isConfirmed` sees the settings as they stand under the lock, so nothing changes that the manager was not shown. */
export function applyPreset(
  { write }: Context,
  economy: Economy,
  preset: Preset,
  isConfirmed: (settings: Settings) => boolean,
): Promise<{ readonly isApplied: boolean; readonly before: Settings }> {
  return write([`economy:${economy.id}`], async (tx) => {
    const loaded = await loadEconomy(tx, economy);
    const isApplied = isConfirmed(loaded.settings);
    if (isApplied) await saveSettings(tx, loaded, { ...loaded.settings, ...PRESETS[preset] });
    return { isApplied, before: loaded.settings };
  });
}
