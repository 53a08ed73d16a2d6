// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const listTexts = { fr: fr.lists, en: en.lists };
