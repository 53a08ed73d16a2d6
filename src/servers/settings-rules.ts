import { z } from 'zod';
import { GOLD_LIMIT } from '../limits/servers.ts';

const gold = z.int().min(0).max(GOLD_LIMIT);

/** Every setting of a server, with its default. A new one is a line here, and its texts in `i18n`. */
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

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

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
