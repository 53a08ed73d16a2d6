// The published lists that an erasure takes from their followers, as its confirmation names them.

import type { Context } from '../../src/core/db/store.ts';
import { escape } from '../../src/core/discord/markdown.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { isPublished } from '../../src/dictionary/rules.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { listName } from '../dictionary/views.ts';
import type { Loss } from '../feature.ts';
import { listTexts } from './texts.ts';

export async function listLosses(i18n: I18n, { db }: Pick<Context, 'db'>, memberId: string): Promise<Loss[]> {
  const t = listTexts[i18n.language].losses;
  const published = (await loadDictionaries(db, memberId))
    .filter(isPublished)
    .map((each) => ({ name: listName(i18n, each), followers: each.followers }));
  // Ties go by name, so that opening another dictionary does not change the question.
  published.sort((one, other) => other.followers - one.followers || one.name.localeCompare(other.name));
  return [{ title: t.title, items: published.map(({ name, followers }) => t.list(escape(name), followers)) }];
}
