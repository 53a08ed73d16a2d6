// Sharing a dictionary: its author publishes it in a server, members read and follow it, and it can be withdrawn. Only
// this file lets a member read a dictionary that they do not own. The limits and the tables are in store.ts.

import { sql, type SelectQueryBuilder } from 'kysely';
import { prepared } from '../core/db/queries.ts';
import type { Context, Reader, Schema, TimedTransaction, Transaction, WriteContext } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { dictionaryRefusal, type DictionaryRefusal } from '../dictionary/dictionaries.ts';
import { changeDictionary } from '../dictionary/entries.ts';
import {
  findTarget,
  type Consent,
  type Dictionary,
  type NoDictionary,
  type UnconfirmedChange,
} from '../dictionary/rules.ts';
import { loadDictionaries, saveDictionary } from '../dictionary/store.ts';
import { loadEconomy, rememberEconomy } from '../settings/settings.ts';
import {
  addFollow,
  findPublished,
  FOLLOWED_PER_MEMBER,
  followRowsOf,
  isStarter,
  livePublications,
  PUBLISHED_PER_SERVER,
  savePublication,
  standingPublications,
  STARTERS_ECONOMY_ID,
  updateFollows,
  type Following,
  type FollowKey,
  type List,
  type NoList,
  type PublicationKey,
  type PublishedRow,
  type Visitor,
} from './store.ts';

// Publishing and withdrawing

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
  return (
    (await serverRefusal(db, serverId, isManager, dictionary)) ??
    (dictionary.size === 0 ? { kind: 'emptyList' } : undefined)
  );
}

async function serverRefusal(
  db: Reader,
  serverId: string,
  isManager: boolean,
  dictionary: Dictionary,
): Promise<PublicationRefusal | undefined> {
  const { settings } = await loadEconomy(db, { id: serverId, isServer: true });
  if (settings.publishers === 'gestionnaires' && !isManager) return { kind: 'managersOnly' };
  const others = (await publishedLists(db, serverId)).filter((list) => list.dictionary.id !== dictionary.id);
  return others.length >= PUBLISHED_PER_SERVER ? { kind: 'serverFull' } : undefined;
}

/** When the list's card was last posted in that server, or undefined if it is not published there. */
export async function lastPostedAt(db: Reader, key: PublicationKey): Promise<number | undefined> {
  const publication = livePublications(db).where((is) => is.and(key));
  return (await publication.select('at').executeTakeFirst())?.at;
}

/** Whether its card was posted, in any server, after that time. */
export async function isPostedSince(db: Reader, dictionaryId: string, time: number): Promise<boolean> {
  const later = livePublications(db).where('dictionary_id', '=', dictionaryId).where('at', '>', time);
  return (await later.limit(1).executeTakeFirst()) !== undefined;
}

interface PublishOptions {
  readonly dictionaryId: string;
  /** For a dictionary that has no name yet. */
  readonly fallbackName: string;
  /** `lastPostedAt` at the time of the preview, or 0. It stops one preview from posting its card twice. */
  readonly postedAt: number;
  readonly isAsPreviewed: Consent;
}

type PublishResult =
  | { readonly kind: 'published'; readonly dictionary: Dictionary }
  | PublicationRefusal
  | DictionaryRefusal
  | UnconfirmedChange
  | NoDictionary;

export function publishList(context: Context, publisher: Publisher, options: PublishOptions): Promise<PublishResult> {
  const { memberId: ownerId, serverId, name } = publisher;
  const { dictionaryId, fallbackName, postedAt, isAsPreviewed } = options;
  return changeDictionary<PublishResult>(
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

/**
 * For a dictionary whose deletion is being undone. It stays published only in the servers that would let its author
 * publish it now, and this counts the others. Discord tells only if the author manages the server that they are in.
 */
export async function reviewPublications(
  { tx, now }: TimedTransaction,
  dictionary: Dictionary,
  managedServerId: string | undefined,
): Promise<number> {
  const its = standingPublications(tx).where('dictionary_id', '=', dictionary.id);
  let ended = 0;
  for (const { realm_id } of await its.select('realm_id').execute()) {
    if (!(await serverRefusal(tx, realm_id, realm_id === managedServerId, dictionary))) continue;
    await endPublications(tx, { dictionary_id: dictionary.id, realm_id }, now);
    ended++;
  }
  return ended;
}

/** Includes a list that its author has just deleted, or they could bring it back once the manager has gone. */
export function findWithdrawable(db: Reader, serverId: string, dictionaryId: string): Promise<Dictionary | undefined> {
  return standingPublications(db)
    .where((is) => is.and({ dictionary_id: dictionaryId, realm_id: serverId }))
    .executeTakeFirst();
}

type WithdrawResult =
  { readonly kind: 'withdrawn'; readonly dictionary: Dictionary } | PublicationRefusal | UnconfirmedChange | NoList;

export function withdrawList(
  { write, now }: Context,
  { memberId, serverId, isManager }: Publisher,
  dictionaryId: string,
  isConfirmed: Consent,
): Promise<WithdrawResult> {
  return write<WithdrawResult>([`economy:${serverId}`], async (tx) => {
    const dictionary = await findWithdrawable(tx, serverId, dictionaryId);
    if (!dictionary) return { kind: 'noList' };
    if (dictionary.owner_id !== memberId && !isManager) return { kind: 'notTheAuthor' };
    if (!isConfirmed(dictionary)) return { kind: 'unconfirmed', dictionary };
    await endPublications(tx, { dictionary_id: dictionaryId, realm_id: serverId }, now);
    return { kind: 'withdrawn', dictionary };
  });
}

/** For a server that removes the bot, since nobody could withdraw its lists afterwards. */
export function withdrawAllLists({ write, now }: Context, serverId: string): Promise<void> {
  return write([`economy:${serverId}`], (tx) => endPublications(tx, { realm_id: serverId }, now));
}

/** If `where` names no dictionary, ends every publication of the server. */
async function endPublications(
  tx: Transaction,
  where: PublicationKey | { realm_id: string },
  now: number,
): Promise<void> {
  await tx
    .updateTable('publications')
    .set({ ended_at: now })
    .where((is) => is.and({ ...where, ended_at: null }))
    .execute();
}

// Which lists a member may read

/** Every list that is read through its publication comes from here, and so without its hidden chapters. */
function toList({ author_name, hidden_size, ...row }: PublishedRow): List {
  return { dictionary: { ...row, size: row.size - hidden_size, withoutHidden: true }, authorName: author_name };
}

/** The most recently posted first. `withDeleted` adds those whose deletion could still be undone. */
export async function publishedLists(db: Reader, serverId: string, withDeleted = false): Promise<List[]> {
  const here = (withDeleted ? standingPublications : livePublications)(db).where('realm_id', '=', serverId);
  return (await here.orderBy('at', 'desc').orderBy('id', 'desc').execute()).map(toList);
}

/** The list, if that server publishes it or if it is a starter list that has been installed. */
export async function findOfferedList(
  db: Reader,
  serverId: string | undefined,
  dictionaryId: string,
): Promise<(List & { readonly economyId: string }) | undefined> {
  for (const economyId of new Set([serverId ?? STARTERS_ECONOMY_ID, STARTERS_ECONOMY_ID])) {
    const row = await findPublished(db, { dictionary_id: dictionaryId, realm_id: economyId });
    if (row) return { ...toList(row), economyId };
  }
  return undefined;
}

type FollowedRow = PublishedRow & { realm_id: string; follower_name: string | null };

/** A list that is followed from several servers comes once for each, the earliest first. */
function liveFollows(
  db: Reader,
  learnerId: string,
): SelectQueryBuilder<Schema, 'publications' | 'dictionaries' | 'follows', FollowedRow> {
  return livePublications(db)
    .innerJoin('follows', (join) =>
      join
        .onRef('follows.dictionary_id', '=', 'publications.dictionary_id')
        .onRef('follows.realm_id', '=', 'publications.realm_id'),
    )
    .select(['follows.realm_id', 'follows.name as follower_name'])
    .where('learner_id', '=', learnerId)
    .where('stopped_at', 'is', null)
    .orderBy('follows.at')
    .orderBy('follows.realm_id');
}

/** A private follower earns no gold, because gold gained in the server would reveal that they follow the list. */
function toFollowedList({ realm_id, follower_name, ...published }: FollowedRow): List {
  const list = toList(published);
  return follower_name === null ? { ...list, following: 'private' } : { ...list, following: 'open', paysIn: realm_id };
}

/** Each list once, the most recently followed first. */
export async function followedLists(db: Reader, memberId: string): Promise<List[]> {
  const rows = await liveFollows(db, memberId).execute();
  const unique = rows.filter(({ id }, index) => rows.findIndex((other) => other.id === id) === index);
  return unique.map(toFollowedList).toReversed();
}

/** What a member can study: their dictionaries, the open one first, then the lists that they follow. */
export async function studiedLists(db: Reader, memberId: string): Promise<List[]> {
  const own = (await loadDictionaries(db, memberId)).map((dictionary) => ({ dictionary }));
  return [...own, ...(await followedLists(db, memberId))];
}

const selectFollowed = prepared((db: Reader, key: FollowKey) =>
  liveFollows(db, key.learner_id).where('follows.dictionary_id', '=', key.dictionary_id),
);

/** With no id, gives the member's open dictionary or, if that is empty, the list that they followed last. */
export async function findStudiedList(db: Reader, memberId: string, dictionaryId?: string): Promise<List | undefined> {
  if (dictionaryId === undefined) {
    const [dictionary] = await loadDictionaries(db, memberId);
    return (dictionary.size === 0 && (await followedLists(db, memberId))[0]) || { dictionary };
  }
  const [followed] = (await selectFollowed(db, { learner_id: memberId, dictionary_id: dictionaryId })).rows;
  if (followed) return toFollowedList(followed);
  const dictionary = findTarget(await loadDictionaries(db, memberId), { ownerId: memberId, dictionaryId });
  return dictionary && { dictionary };
}

/** A list that the visitor studies, or that is offered where they are. */
export async function findReadableList(db: Reader, visitor: Visitor, dictionaryId: string): Promise<List | undefined> {
  return (
    (await findStudiedList(db, visitor.memberId, dictionaryId)) ?? findOfferedList(db, visitor.serverId, dictionaryId)
  );
}

// Following

export type FollowRefusal = NoList | { readonly kind: 'followsTooMany' };

/**
 * Follows a list, or switches between following it openly and in private. Its author just gets their own dictionary
 * back. The caller must hold the learner's lock.
 */
export async function follow(
  { tx, now }: WriteContext,
  { memberId, serverId, name }: Visitor & { readonly name: string },
  dictionaryId: string,
  following: Following,
): Promise<List | FollowRefusal> {
  const studied = await findStudiedList(tx, memberId, dictionaryId);
  if (studied && !studied.following) return studied;
  const offered = await findOfferedList(tx, serverId, dictionaryId);
  const list = studied ?? offered;
  if (!list) return { kind: 'noList' };
  if (!studied && (await followedLists(tx, memberId)).length >= FOLLOWED_PER_MEMBER) return { kind: 'followsTooMany' };

  const key = { learner_id: memberId, dictionary_id: dictionaryId };
  const shown = following === 'open' && !isStarter(list.dictionary) ? name : null;
  if (offered) await addFollow(tx, { ...key, realm_id: offered.economyId, name: shown, at: now });
  // Open or private applies in every server. A name that is already stored is kept, as nicknames differ by server.
  await updateFollows(tx, { ...key, stopped_at: null, ...(shown === null ? {} : { name: null }) }, { name: shown });
  return (await findStudiedList(tx, memberId, dictionaryId)) ?? { kind: 'noList' };
}

export function unfollow({ write, now }: Context, memberId: string, dictionaryId: string): Promise<void> {
  const key = { learner_id: memberId, dictionary_id: dictionaryId };
  return write([`learner:${memberId}`], async (tx) => {
    await updateFollows(tx, { ...key, stopped_at: null }, { stopped_at: now, name: null });
    await updateFollows(tx, key, { told: 1 });
  });
}

/** Counts the followed lists that have gone since the member was last told, and marks them as told. */
export async function takeLostLists({ db, write }: Context, memberId: string): Promise<number> {
  const rows = await followRowsOf(db, memberId);
  if (rows.length === 0) return 0;
  const live = new Set((await followedLists(db, memberId)).map(({ dictionary }) => dictionary.id));
  // Set `told` on lists that have gone, and clear it on those that are back so that a later loss is reported too.
  const changed = new Set(rows.flatMap(({ dictionary_id: id, told }) => (live.has(id) === (told === 1) ? id : [])));
  if (changed.size === 0) return 0;
  await write([`learner:${memberId}`], async (tx) => {
    for (const id of changed)
      await updateFollows(tx, { learner_id: memberId, dictionary_id: id }, { told: Number(!live.has(id)) });
  });
  return [...changed].filter((id) => !live.has(id)).length;
}

// Followers who left a server

const selectUnchecked = prepared(
  (db: Reader, { memberId, here, since }: { memberId: string; here: string; since: number }) =>
    liveFollows(db, memberId)
      .clearSelect()
      .clearOrderBy()
      .select('follows.realm_id')
      .distinct()
      .where('follows.realm_id', 'not in', [here, STARTERS_ECONOMY_ID])
      .where(sql<boolean>`not exists (select 1 from follows as same
      where same.learner_id = follows.learner_id and same.realm_id = follows.realm_id and same.checked_at > ${since})`),
);

/**
 * The servers, other than the one that the member is in, whose lists they follow and about which Discord has not been
 * asked for a day. They are marked as asked now, so that two commands at once ask only once.
 */
export async function takeServersToCheck(
  { db, write, now }: Context,
  { memberId, serverId = '' }: Visitor,
): Promise<string[]> {
  const values = { memberId, here: serverId, since: now - DAY_MS };
  if ((await selectUnchecked(db, values)).rows.length === 0) return [];
  return write([`learner:${memberId}`], async (tx) => {
    const serverIds = (await selectUnchecked(tx, values)).rows.map(({ realm_id }) => realm_id);
    for (const realm_id of serverIds) await updateFollows(tx, { learner_id: memberId, realm_id }, { checked_at: now });
    return serverIds;
  });
}

/** Their progress is kept, as after « Ne plus suivre », in case they come back. */
export function endFollowsFrom({ write, now }: Context, memberId: string, serverId: string): Promise<void> {
  const theirs = { learner_id: memberId, realm_id: serverId, stopped_at: null };
  return write([`learner:${memberId}`], (tx) => updateFollows(tx, theirs, { stopped_at: now, name: null }));
}
