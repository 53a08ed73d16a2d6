import type { Sample } from '../src/discord/sample.ts';
import type { I18n } from '../src/i18n/index.ts';
import type { Config } from '../src/runtime/config.ts';
import { aventureSamples } from './aventure/samples.ts';
import { batailleSamples } from './bataille/samples.ts';
import { dicoSamples } from './dico/samples.ts';
import { gestionSamples } from './gestion/samples.ts';
import { listesSamples } from './listes/samples.ts';
import { quizSamples } from './quiz/samples.ts';
import { reminderSamples } from './reminders/samples.ts';
import { sacSamples } from './sac/samples.ts';
import { shopSamples } from './shop/samples.ts';
import { singleFileSamples } from './single-file-samples.ts';
import { tournoiSamples } from './tournoi/samples.ts';

/** Every kind of message, each named after its command. A new command adds its own here. */
export function createSamples(i18n: I18n, config: Config): Sample[] {
  // The first has no file, so that its refusal is about writing and not about attaching.
  return [
    ...singleFileSamples(i18n, config),
    ...dicoSamples(i18n),
    ...reminderSamples(i18n),
    ...listesSamples(i18n),
    ...quizSamples(i18n),
    ...batailleSamples(i18n),
    ...tournoiSamples(i18n),
    ...aventureSamples(i18n),
    ...shopSamples(i18n),
    ...sacSamples(i18n),
    ...gestionSamples(i18n),
  ];
}
