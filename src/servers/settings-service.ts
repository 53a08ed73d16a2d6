import type { Context } from '../storage/context.ts';
import type { Place } from './realm-rules.ts';
import { loadRealm, saveSettings } from './realm-store.ts';
import { PRESETS, settingsSchema, type Preset, type Settings } from './settings-rules.ts';

export interface BadSetting {
  readonly kind: 'badSetting';
}

/** Changes the given settings, and gives them all. */
export async function changeSettings(
  { db, write }: Context,
  place: Place,
  changes: Readonly<Record<string, unknown>>,
): Promise<Settings | BadSetting> {
  if (Object.keys(changes).length === 0) return (await loadRealm(db, place)).settings;
  return write<Settings | BadSetting>([`realm:${place.id}`], async (tx) => {
    const realm = await loadRealm(tx, place);
    const { data: settings } = settingsSchema.safeParse({ ...realm.settings, ...changes });
    if (!settings) return { kind: 'badSetting' };
    await saveSettings(tx, realm, settings);
    return settings;
  });
}

/** `isConfirmed` sees the settings as they stand under the lock, so nothing changes that the manager was not shown. */
export function applyPreset(
  { write }: Context,
  place: Place,
  preset: Preset,
  isConfirmed: (settings: Settings) => boolean,
): Promise<{ readonly isApplied: boolean; readonly before: Settings }> {
  return write([`realm:${place.id}`], async (tx) => {
    const realm = await loadRealm(tx, place);
    const isApplied = isConfirmed(realm.settings);
    if (isApplied) await saveSettings(tx, realm, { ...realm.settings, ...PRESETS[preset] });
    return { isApplied, before: realm.settings };
  });
}
