import type { Context, Reader, WriteContext } from '../core/db/store.ts';
import { dictionaryRefusal, type DictionaryRefusal } from '../dictionary/dictionaries.ts';
import { changeDictionary } from '../dictionary/entries.ts';
import {
  findTarget,
  type Consent,
  type Dictionary,
  type NoDictionary,
  type Target,
  type Unconfirmed,
} from '../dictionary/rules.ts';
import { loadDictionaries, saveDictionary } from '../dictionary/store.ts';
import { loadEconomy, rememberEconomy } from '../settings/settings.ts';
import {
  addFollow,
  endPublications,
  EVERYWHERE,
  findFollowed,
  findPublished,
  FOLLOWED_PER_MEMBER,
  followedBy,
  followRowsOf,
  isStarter,
  lastPostedAt,
  nameWhereHidden,
  PUBLISHED_PER_SERVER,
  publishedIn,
  savePublication,
  updateFollows,
  type FollowedRow,
  type Following,
  type List,
  type NoList,
  type PublishedRow,
  type Visitor,
} from './store.ts';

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
): Promise<(List & { readonly economyId: string }) | undefined> {
  for (const economyId of new Set([serverId ?? EVERYWHERE, EVERYWHERE])) {
    const row = await findPublished(db, { dictionary_id: dictionaryId, realm_id: economyId });
    if (row) return { ...publishedList(row), economyId };
  }
  return undefined;
}

/** A list that the visitor studies, or is offered where they are. */
export async function findReadable(db: Reader, visitor: Visitor, dictionaryId: string): Promise<List | undefined> {
  return (await findStudied(db, visitor.memberId, dictionaryId)) ?? findOffered(db, visitor.serverId, dictionaryId);
}

export type FollowRefusal = NoList | { readonly kind: 'followsTooMany' };

/** Follows a list, or changes how. Its author follows nothing, and gets it as their own. Needs the learner's lock. */
export async function follow(
  { tx, now }: WriteContext,
  { memberId, serverId, name }: Visitor & { readonly name: string },
  dictionaryId: string,
  following: Following,
): Promise<List | FollowRefusal> {
  const studied = await findStudied(tx, memberId, dictionaryId);
  if (studied && !studied.following) return studied;
  const offered = await findOffered(tx, serverId, dictionaryId);
  const list = studied ?? offered;
  if (!list) return { kind: 'noList' };
  if (!studied && (await followedLists(tx, memberId)).length >= FOLLOWED_PER_MEMBER) return { kind: 'followsTooMany' };

  const key = { learner_id: memberId, dictionary_id: dictionaryId };
  const shown = following === 'open' && !isStarter(list.dictionary) ? name : null;
  if (offered) await addFollow(tx, { ...key, realm_id: offered.economyId, name: shown, at: now });
  await (shown === null ? updateFollows(tx, key, { name: null }) : nameWhereHidden(tx, key, shown));
  return (await findStudied(tx, memberId, dictionaryId)) ?? { kind: 'noList' };
}

export function unfollow({ write, now }: Context, memberId: string, dictionaryId: string): Promise<void> {
  const key = { learner_id: memberId, dictionary_id: dictionaryId };
  return write([`learner:${memberId}`], (tx) => updateFollows(tx, key, { stopped_at: now, name: null }));
}

/** How many of the lists that the member follows have gone since they were last told. They then count as told. */
export async function newlyLostLists({ db, write }: Context, memberId: string): Promise<number> {
  const rows = (await followRowsOf(db, memberId)).filter(({ stopped_at }) => stopped_at === null);
  if (rows.length === 0) return 0;
  const live = new Set((await followedBy(db, memberId)).map(({ id }) => id));
  // One that came back may go again.
  const turned = new Set(rows.flatMap(({ dictionary_id: id, told }) => (live.has(id) === (told === 1) ? id : [])));
  if (turned.size === 0) return 0;
  await write([`learner:${memberId}`], async (tx) => {
    for (const id of turned)
      await updateFollows(tx, { learner_id: memberId, dictionary_id: id }, { told: Number(!live.has(id)) });
  });
  return [...turned].filter((id) => !live.has(id)).length;
}

/** A member in a server. */
export interface Publisher {
  readonly memberId: string;
  readonly serverId: string;
  readonly name: string;
  readonly isManager: boolean;
}

export interface PublicationRefusal {
  readonly kind: 'managersOnly' | 'emptyList' | 'serverFull' | 'notTheAuthor' | 'alreadyPosted';
}

/** Why this dictionary cannot be published here, if it cannot. */
export async function publicationRefusal(
  db: Reader,
  { serverId, isManager }: Publisher,
  dictionary: Dictionary,
): Promise<PublicationRefusal | undefined> {
  const { settings } = await loadEconomy(db, { id: serverId, isServer: true });
  if (settings.publishers === 'gestionnaires' && !isManager) return { kind: 'managersOnly' };
  if (dictionary.size === 0) return { kind: 'emptyList' };
  const others = (await publishedIn(db, serverId)).filter(({ id }) => id !== dictionary.id);
  return others.length >= PUBLISHED_PER_SERVER ? { kind: 'serverFull' } : undefined;
}

type Publishing =
  | { readonly kind: 'published'; readonly dictionary: Dictionary }
  | PublicationRefusal
  | DictionaryRefusal
  | Unconfirmed
  | NoDictionary;

interface Posting extends Pick<Target, 'dictionaryId'> {
  /** For a dictionary that has no name yet. */
  readonly fallbackName: string;
  /** The last posting that the preview knew of, so that a preview posts one card. */
  readonly postedAt?: number;
}

export function publish(
  context: Context,
  publisher: Publisher,
  { dictionaryId, fallbackName, postedAt }: Posting,
  isAsPreviewed: Consent,
): Promise<Publishing> {
  const { memberId: ownerId, serverId, name } = publisher;
  return changeDictionary<Publishing>(
    context,
    { ownerId, dictionaryId },
    async ({ tx, dictionaries, dictionary: found }) => {
      const dictionary = { ...found, name: found.name ?? fallbackName };
      const others = dictionaries.filter(({ id }) => id !== found.id);
      const refusal = (await publicationRefusal(tx, publisher, found)) ?? dictionaryRefusal(others, dictionary);
      if (refusal) return refusal;
      const key = { dictionary_id: dictionary.id, realm_id: serverId };
      const last = await lastPostedAt(tx, key);
      if (last !== undefined && last !== postedAt) return { kind: 'alreadyPosted' };
      if (!isAsPreviewed(found)) return { kind: 'unconfirmed', dictionary: found };
      await rememberEconomy(tx, await loadEconomy(tx, { id: serverId, isServer: true }));
      await saveDictionary(tx, dictionary);
      await savePublication(tx, { ...key, author_name: name, at: Math.max(context.now, (last ?? 0) + 1) });
      return { kind: 'published', dictionary };
    },
    [`economy:${serverId}`],
  );
}

type Withdrawal =
  { readonly kind: 'withdrawn'; readonly dictionary: Dictionary } | PublicationRefusal | Unconfirmed | NoList;

export function withdraw(
  { write, now }: Context,
  asker: Publisher,
  dictionaryId: string,
  isConfirmed: Consent,
): Promise<Withdrawal> {
  return write<Withdrawal>([`economy:${asker.serverId}`], async (tx) => {
    const key = { dictionary_id: dictionaryId, realm_id: asker.serverId };
    const dictionary = await findPublished(tx, key);
    if (!dictionary) return { kind: 'noList' };
    if (dictionary.owner_id !== asker.memberId && !asker.isManager) return { kind: 'notTheAuthor' };
    if (!isConfirmed(dictionary)) return { kind: 'unconfirmed', dictionary };
    await endPublications(tx, key, now);
    return { kind: 'withdrawn', dictionary };
  });
}

/** For a server that removes the bot, where nobody could withdraw a list any more. */
export function withdrawAll({ write, now }: Context, serverId: string): Promise<void> {
  return write([`economy:${serverId}`], (tx) => endPublications(tx, { realm_id: serverId }, now));
}
