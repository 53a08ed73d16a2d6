import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import { loadDictionaries } from '../dictionary/dictionary-store.ts';
import { findOffered, publishedLists } from '../lists/access-service.ts';
import type { List } from '../lists/list-rules.ts';
import { STARTER_LISTS } from '../lists/starter-service.ts';
import type { Reader } from '../storage/store.ts';

// A member may put their own dictionaries to a channel, and what its server offers: not a list followed elsewhere.

export async function playableLists(db: Reader, realmId: string, memberId: string): Promise<List[]> {
  const own = (await loadDictionaries(db, memberId)).map((dictionary) => ({ dictionary }));
  const published = await publishedLists(db, realmId);
  // Enter takes the first suggestion, which must not put a private dictionary on show.
  return [...published, ...STARTER_LISTS, ...own];
}

/** The list of a stored quiz, if this member may still play it. */
export async function findPlayable(
  db: Reader,
  realmId: string,
  memberId: string,
  dictionaryId: string | null,
): Promise<Dictionary | undefined> {
  if (dictionaryId === null) return undefined;
  const own = (await loadDictionaries(db, memberId)).find(({ id }) => id === dictionaryId);
  return own ?? (await findOffered(db, realmId, dictionaryId))?.dictionary;
}
