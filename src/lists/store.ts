import { sql, type SelectQueryBuilder } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, prepared, untilDone } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import { UNDO_MS } from '../dictionary/history.ts';
import type { Dictionary, DictionaryRow } from '../dictionary/rules.ts';

export const PUBLISHED_PER_SERVER = 100;
export const FOLLOWED_PER_MEMBER = 50;
/** How long progress on a list outlives access to it. */
export const LOST_LIST_DAYS = 30;

/** The owner of the starter lists. No member has such an id. */
export const STARTERS_OWNER = 'besace';
/** The economy of their publications, which every place can read. */
export const EVERYWHERE = '';

export const FOLLOWINGS = ['open', 'private'] as const;
export type Following = (typeof FOLLOWINGS)[number];

/** A dictionary as one member may read it: their own, one that they follow, or one that is published where they are. */
export interface List {
  readonly dictionary: Dictionary;
  /** Absent for their own, unless it is shown as published, and empty for a starter list. */
  readonly authorName?: string;
  readonly following?: Following;
  /** The server where their study of it pays. */
  readonly paysIn?: string;
}

/** Who reads, and in which server if any. */
export interface Visitor {
  readonly memberId: string;
  readonly serverId?: string;
}

/** It was withdrawn or deleted, or was never this member's to read. */
export interface NoList {
  readonly kind: 'noList';
}

export function isStarter({ owner_id }: Dictionary): boolean {
  return owner_id === STARTERS_OWNER;
}

/** A dictionary that a server can read. A starter list has one, whose economy is empty. */
interface PublicationRow {
  dictionary_id: string;
  realm_id: string;
  author_name: string;
  at: number;
  /** When it was withdrawn, or its dictionary went for good. */
  ended_at: number | null;
}

/** A member who follows a publication. It gives access for as long as that lasts. */
interface FollowRow {
  learner_id: string;
  dictionary_id: string;
  realm_id: string;
  /** What the author reads; null for a private follower. */
  name: string | null;
  at: number;
  stopped_at: number | null;
  /** They know that the list has gone. */
  told: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    publications: PublicationRow;
    follows: FollowRow;
  }
}

type PublicationKey = Pick<PublicationRow, 'dictionary_id' | 'realm_id'>;
export type PublishedRow = DictionaryRow & Pick<PublicationRow, 'author_name'>;

/** A deleted dictionary keeps its publications, so that undoing the deletion brings them back. */
function livePublications(db: Reader): SelectQueryBuilder<Schema, 'publications' | 'dictionaries', PublishedRow> {
  return db
    .selectFrom('publications')
    .innerJoin('dictionaries', 'dictionaries.id', 'publications.dictionary_id')
    .selectAll('dictionaries')
    .select('author_name')
    .where('ended_at', 'is', null)
    .where('deleted_at', 'is', null);
}

/** The latest first. */
export function publishedIn(db: Reader, economyId: string): Promise<PublishedRow[]> {
  return livePublications(db).where('realm_id', '=', economyId).orderBy('at', 'desc').orderBy('id', 'desc').execute();
}

export function findPublished(db: Reader, key: PublicationKey): Promise<PublishedRow | undefined> {
  return livePublications(db)
    .where((is) => is.and(key))
    .executeTakeFirst();
}

/** When its card was last posted, unless it is not published there. */
export async function lastPostedAt(db: Reader, key: PublicationKey): Promise<number | undefined> {
  const publication = livePublications(db).where((is) => is.and(key));
  return (await publication.select('at').executeTakeFirst())?.at;
}

export async function savePublication(tx: Transaction, row: Omit<PublicationRow, 'ended_at'>): Promise<void> {
  const changing = { author_name: row.author_name, at: row.at, ended_at: null };
  await tx
    .insertInto('publications')
    .values({ ...row, ...changing })
    .onConflict((conflict) => conflict.columns(['dictionary_id', 'realm_id']).doUpdateSet(changing))
    .execute();
}

/** With no dictionary, all those of the server. */
export async function endPublications(
  tx: Transaction,
  key: Partial<PublicationKey> & { realm_id: string },
  now: number,
): Promise<void> {
  await tx
    .updateTable('publications')
    .set({ ended_at: now })
    .where((is) => is.and({ ...key, ended_at: null }))
    .execute();
}

function ownedBy(db: Reader, authorId: string): SelectQueryBuilder<Schema, 'dictionaries', { id: string }> {
  return db.selectFrom('dictionaries').select('id').where('owner_id', '=', authorId);
}

function publicationsBy(db: Reader, authorId: string): Promise<PublicationRow[]> {
  return db.selectFrom('publications').selectAll().where('dictionary_id', 'in', ownedBy(db, authorId)).execute();
}

async function forgetAuthor(tx: Transaction, authorId: string, now: number): Promise<void> {
  await tx
    .updateTable('publications')
    .set({ author_name: '', ended_at: sql`coalesce(ended_at, ${now})` })
    .where('dictionary_id', 'in', ownedBy(tx, authorId))
    .execute();
}

/** Ends the publications of the dictionaries that were deleted by then, too long ago to be brought back. */
async function endDeletedBy(tx: Transaction, time: number): Promise<void> {
  const its = tx.selectFrom('dictionaries').where('id', '=', sql.ref<string>('publications.dictionary_id'));
  const deletedAt = its.select('deleted_at').where('deleted_at', '>', 0);
  const canReturn = its.select('id').where((is) => is('deleted_at', 'is', null).or('deleted_at', '>', time));
  await tx
    .updateTable('publications')
    .set({ author_name: '', ended_at: sql`coalesce(ended_at, ${deletedAt}, ${time})` })
    .where('author_name', '<>', '')
    .where((is) => is.not(is.exists(canReturn)))
    .execute();
}

/** One batch of the publications that match, their followers first. */
async function deleteWhere(tx: Transaction, where: ReturnType<typeof sql<boolean>>): Promise<number> {
  const theirs = sql<boolean>`(dictionary_id, realm_id) in (select dictionary_id, realm_id from publications where ${where})`;
  return (
    (await deleteBatch(tx, 'follows', ['learner_id', 'dictionary_id', 'realm_id'], theirs)) ||
    deleteBatch(tx, 'publications', ['dictionary_id', 'realm_id'], where)
  );
}

function deleteEndedBefore(tx: Transaction, time: number): Promise<number> {
  return deleteWhere(tx, sql`ended_at < ${time}`);
}

function deletePublicationsIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteWhere(tx, sql`realm_id = ${economyId}`);
}

const KEY = ['learner_id', 'dictionary_id', 'realm_id'] as const;

type FollowKey = Pick<FollowRow, 'learner_id' | 'dictionary_id'>;
export type FollowedRow = PublishedRow & { realm_id: string; follower_name: string | null };

/** A list that is followed from several servers comes once for each, the earliest first. */
function followed(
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

export function followedBy(db: Reader, learnerId: string): Promise<FollowedRow[]> {
  return followed(db, learnerId).execute();
}

const selectFollowed = prepared((db: Reader, key: FollowKey) =>
  followed(db, key.learner_id).where('follows.dictionary_id', '=', key.dictionary_id),
);

export async function findFollowed(db: Reader, key: FollowKey): Promise<FollowedRow | undefined> {
  return (await selectFollowed(db, key)).rows[0];
}

export async function addFollow(tx: Transaction, row: Omit<FollowRow, 'stopped_at' | 'told'>): Promise<void> {
  const changing = { name: row.name, stopped_at: null, told: 0 };
  const at = sql<number>`case when follows.stopped_at is null then follows."at" else excluded."at" end`;
  await tx
    .insertInto('follows')
    .values({ ...row, ...changing })
    .onConflict((conflict) => conflict.columns(KEY).doUpdateSet({ ...changing, at }))
    .execute();
}

/** In every server from which the member follows that list. */
export async function updateFollows(tx: Transaction, key: FollowKey, changes: Partial<FollowRow>): Promise<void> {
  await tx
    .updateTable('follows')
    .set(changes)
    .where((is) => is.and({ ...key, stopped_at: null }))
    .execute();
}

/** Goes open in every server. One that already shows a name keeps it: a member's name differs from place to place. */
export async function nameWhereHidden(tx: Transaction, key: FollowKey, name: string): Promise<void> {
  await tx
    .updateTable('follows')
    .set({ name })
    .where((is) => is.and({ ...key, stopped_at: null, name: null }))
    .execute();
}

export function followRowsOf(db: Reader, learnerId: string): Promise<FollowRow[]> {
  return db.selectFrom('follows').selectAll().where('learner_id', '=', learnerId).execute();
}

/** Open and private ones, in one server. */
export function followersOf(db: Reader, key: PublicationKey): Promise<Pick<FollowRow, 'learner_id' | 'name'>[]> {
  return db
    .selectFrom('follows')
    .select(['learner_id', 'name'])
    .where((is) => is.and({ ...key, stopped_at: null }))
    .execute();
}

async function deleteFollowsOf(tx: Transaction, learnerId: string): Promise<void> {
  await tx.deleteFrom('follows').where('learner_id', '=', learnerId).execute();
}

function deleteStoppedBefore(tx: Transaction, time: number): Promise<number> {
  return deleteBatch(tx, 'follows', KEY, sql`stopped_at < ${time}`);
}

const dateOrNull = (time: number | null): string | null => (time === null ? null : isoDate(time));

function exportedPublication({ dictionary_id, realm_id, author_name, at, ended_at }: PublicationRow): object {
  const dates = { at: isoDate(at), endedAt: dateOrNull(ended_at) };
  return { dictionaryId: dictionary_id, realmId: realm_id, authorName: author_name, ...dates };
}

function exportedFollow({ dictionary_id, realm_id, name, at, stopped_at }: FollowRow): object {
  const dates = { at: isoDate(at), stoppedAt: dateOrNull(stopped_at) };
  return { dictionaryId: dictionary_id, realmId: realm_id || null, shownAs: name, ...dates };
}

export const listData: DomainData = {
  personalTables: ['publications', 'follows'],

  async *export({ db }, memberId) {
    yield { section: 'publications', rows: (await publicationsBy(db, memberId)).map(exportedPublication) };
    yield { section: 'follows', rows: (await followRowsOf(db, memberId)).map(exportedFollow) };
  },

  scopesOf: async (_db, memberId) => [`member:${memberId}`, `learner:${memberId}`],

  async erase({ tx, now }, memberId) {
    await forgetAuthor(tx, memberId, now);
    await deleteFollowsOf(tx, memberId);
  },

  eraseEconomy: deletePublicationsIn,

  async prune({ write, now }) {
    const longAgo = now - LOST_LIST_DAYS * DAY_MS;
    await write([], (tx) => endDeletedBy(tx, now - UNDO_MS));
    await untilDone(() => write([], (tx) => deleteEndedBefore(tx, longAgo)));
    await untilDone(() => write([], (tx) => deleteStoppedBefore(tx, longAgo)));
  },
};
