// The one list of features. A new one is a folder beside this file, and a line here.

import { character } from './character/index.ts';
import { dictionary } from './dictionary/index.ts';
import type { Dependencies, Feature } from './feature.ts';
import { help } from './help/index.ts';
import { lists } from './lists/index.ts';
import { privacy } from './privacy/index.ts';
import { quiz } from './quiz/index.ts';
import { rewards } from './rewards/index.ts';
import { settings } from './settings/index.ts';
import { study } from './study/index.ts';
import { tournaments } from './tournaments/index.ts';
import { war } from './war/index.ts';

export function createFeatures(dependencies: Dependencies): Feature[] {
  // Data is erased from the last feature to the first, so list a feature after those whose data it needs: a stake must
  // be returned before its purse is erased. /aide shows the features' paragraphs in the order of this list.
  const features = [
    settings,
    dictionary(dependencies),
    study(dependencies),
    lists,
    character(dependencies),
    rewards,
    quiz(dependencies),
    war(dependencies),
    tournaments(dependencies),
  ];
  // These two are built from the others: one exports and erases their data, and one shows their help.
  features.push(privacy(features));
  return [...features, help(dependencies.config, features)];
}
