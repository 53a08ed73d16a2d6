import type { Sample } from '../src/discord/sample.ts';
import type { I18n } from '../src/i18n/index.ts';
import type { Config } from '../src/runtime/config.ts';
import { helpView, TOPICS } from './aide.ts';

export function createSamples(i18n: I18n, config: Config): Sample[] {
  return TOPICS.map((topic) => ({ name: `aide: ${topic}`, draw: () => helpView(i18n, config, topic) }));
}
