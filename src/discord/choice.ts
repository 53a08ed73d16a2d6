import type { LocalizationMap } from 'discord.js';

/** Discord sometimes sends a suggestion's label in place of its value, so an option must be long enough for it. */
export const LABEL_LIMIT = 100;

export interface Choice<Value = string> {
  readonly name: string;
  readonly value: Value;
  readonly name_localizations?: LocalizationMap;
}
