// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const itemTexts = { fr: fr.items, en: en.items };
export const characterTexts = { fr: fr.character, en: en.character };
export const managerTexts = { fr: fr.managing, en: en.managing };
export const ratingTexts = { fr: fr.rating, en: en.rating };
