// The core's own sentences, from fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const commonTexts = { fr: fr.common, en: en.common };
export const bulkTexts = { fr: fr.bulk, en: en.bulk };
