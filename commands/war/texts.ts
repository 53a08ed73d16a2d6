// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const warTexts = { fr: fr.war, en: en.war };
export const duelTexts = { fr: fr.duel, en: en.duel };
export const adventureTexts = { fr: fr.adventure, en: en.adventure };
export const dungeonTexts = { fr: fr.dungeon, en: en.dungeon };
