import type { Texts } from '../../src/i18n/index.ts';
import type { SettingName, Settings } from '../../src/servers/settings-rules.ts';

export function settingLine<Name extends SettingName>(t: Texts, values: Settings, name: Name): string {
  return t.settings.each[name].line(values[name]);
}
