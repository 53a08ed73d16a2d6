// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const dicoTexts = { fr: fr.dico, en: en.dico };
export const transferTexts = { fr: fr.transfer, en: en.transfer };
export const misreadTexts = { fr: fr.misread, en: en.misread };
export const fileTexts = { fr: fr.files, en: en.files };
export const chapterTexts = { fr: fr.chapters, en: en.chapters };
export const alignTexts = { fr: fr.align, en: en.align };
