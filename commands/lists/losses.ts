// The published lists that an erasure takes from their followers, as its confirmation names them.

import type { Context } from '../../src/core/db/store.ts';
import { escape } from '../../src/core/discord/markdown.ts';
import { count as countInEnglish } from '../../src/core/i18n/en.ts';
import { count } from '../../src/core/i18n/fr.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { listName } from '../dictionary/views.ts';
import type { Loss } from '../feature.ts';

const fr = {
  title: 'Tes abonnés perdent ces listes',
  list: (name: string, followers: number) => `${name} · ${count(followers, 'abonné')}`,
};
const en: typeof fr = {
  title: 'Your followers lose these lists',
  list: (name, followers) => `${name} · ${countInEnglish(followers, 'follower')}`,
};
const texts = { fr, en };

export async function listLosses(i18n: I18n, { db }: Pick<Context, 'db'>, memberId: string): Promise<Loss[]> {
  const t = texts[i18n.language];
  const published = (await loadDictionaries(db, memberId)).flatMap((each) =>
    typeof each.followers === 'number' ? { name: listName(i18n, each), followers: each.followers } : [],
  );
  // Ties go by name, so that opening another dictionary does not change the question.
  published.sort((one, other) => other.followers - one.followers || one.name.localeCompare(other.name));
  return [{ title: t.title, items: published.map(({ name, followers }) => t.list(escape(name), followers)) }];
}
