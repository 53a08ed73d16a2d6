// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const rewardTexts = { fr: fr.rewards, en: en.rewards };
export const rewardManagerTexts = { fr: fr.rewardManaging, en: en.rewardManaging };
