// What /dico voir and /dico chercher do when the open dictionary lacks a word: they look in the member's other lists,
// then offer to add the word or to read about it.

import { ignoreStorageFault } from '../../src/core/db/faults.ts';
import { small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import { button, linkButton, row, type Part } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { savePrivateText } from '../../src/core/saved-text.ts';
import { clip, foldForSearch, tidyLine } from '../../src/core/text.ts';
import { KEY_LIMIT } from '../../src/dictionary/limits.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { studiedLists } from '../../src/lists/service.ts';
import { checkMembership } from '../lists/membership.ts';
import { dicoTexts } from './texts.ts';

export const addWordRoute = route('dico-add-word', { dictionaryId: ID, textId: ID });

/** The member's other dictionaries, then the lists that they follow. Empty ones are left out. */
export async function otherLists(request: Request, open: Dictionary): Promise<Dictionary[]> {
  await checkMembership(request);
  const lists = await studiedLists(request.context.db, request.memberId);
  return lists.map(({ dictionary }) => dictionary).filter(({ id, size }) => id !== open.id && size > 0);
}

/** Goes above the list's name, which the member would otherwise take for the open dictionary's. */
export function elsewhereLine({ language }: I18n): string {
  return small(dicoTexts[language].foundElsewhere);
}

/** « Ajouter », and a link to the Wiktionary of the member's language. */
export async function missingWordButtons(request: Request, open: Dictionary, typed: string): Promise<Part> {
  const { context, memberId, language } = request;
  const t = dicoTexts[language];
  const word = clip(tidyLine(typed), KEY_LIMIT);
  if (foldForSearch(word) === '') return undefined;
  // Looking a word up must still work when nothing can be written.
  const textId = await savePrivateText(context, memberId, word).catch(ignoreStorageFault);
  // The search opens the word's page if there is one, and unlike /wiki/… it forgives a capital or a missing accent.
  const page = new URL(`https://${language}.wiktionary.org/w/index.php`);
  page.searchParams.set('search', word);
  return row(
    typeof textId === 'string' && button(t.add, addWordRoute.id({ dictionaryId: open.id, textId }), 'primary'),
    linkButton(t.wiktionary, page),
  );
}
