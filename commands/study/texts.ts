// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const studyTexts = { fr: fr.revision, en: en.revision };
export const progressTexts = { fr: fr.progress, en: en.progress };
export const reminderTexts = { fr: fr.reminders, en: en.reminders };
