import { findTarget } from '../dictionary/dictionary-rules.ts';
import { loadDictionaries } from '../dictionary/dictionary-store.ts';
import type { Reader } from '../storage/store.ts';
import { findFollowed, followedBy, type FollowedRow } from './follow-store.ts';
import { EVERYWHERE, type List, type Visitor } from './list-rules.ts';
import { findPublished, publishedIn, type PublishedRow } from './publication-store.ts';

// Which lists a member may read. Nothing else gives a dictionary to anyone but its owner.

function publishedList({ author_name, ...dictionary }: PublishedRow): List {
  return { dictionary, authorName: author_name };
}

function followedList({ realm_id, follower_name, ...published }: FollowedRow): List {
  const list = publishedList(published);
  return follower_name === null ? { ...list, following: 'private' } : { ...list, following: 'open', paysIn: realm_id };
}

/** The latest first. */
export async function followedLists(db: Reader, memberId: string): Promise<List[]> {
  const rows = await followedBy(db, memberId);
  return rows
    .filter(({ id }, index) => rows.findIndex((other) => other.id === id) === index)
    .map(followedList)
    .toReversed();
}

/** What a member can revise: their dictionaries, the open one first, then the lists that they follow. */
export async function studiedLists(db: Reader, memberId: string): Promise<List[]> {
  const own = (await loadDictionaries(db, memberId)).map((dictionary) => ({ dictionary }));
  return [...own, ...(await followedLists(db, memberId))];
}

/** With no id, the open dictionary; or, if that is empty, the list that they followed last. */
export async function findStudied(db: Reader, memberId: string, dictionaryId?: string): Promise<List | undefined> {
  if (dictionaryId === undefined) {
    const [dictionary] = await loadDictionaries(db, memberId);
    return (dictionary.size === 0 && (await followedLists(db, memberId))[0]) || { dictionary };
  }
  const followed = await findFollowed(db, { learner_id: memberId, dictionary_id: dictionaryId });
  if (followed) return followedList(followed);
  const dictionary = findTarget(await loadDictionaries(db, memberId), { ownerId: memberId, dictionaryId });
  return dictionary && { dictionary };
}

export async function publishedLists(db: Reader, serverId: string): Promise<List[]> {
  return (await publishedIn(db, serverId)).map(publishedList);
}

/** The list if that server publishes it, or if it is a starter list that has been installed. */
export async function findOffered(
  db: Reader,
  serverId: string | undefined,
  dictionaryId: string,
): Promise<(List & { readonly realmId: string }) | undefined> {
  for (const realmId of new Set([serverId ?? EVERYWHERE, EVERYWHERE])) {
    const row = await findPublished(db, { dictionary_id: dictionaryId, realm_id: realmId });
    if (row) return { ...publishedList(row), realmId };
  }
  return undefined;
}

/** A list that the visitor studies, or is offered where they are. */
export async function findReadable(db: Reader, visitor: Visitor, dictionaryId: string): Promise<List | undefined> {
  return (await findStudied(db, visitor.memberId, dictionaryId)) ?? findOffered(db, visitor.serverId, dictionaryId);
}
