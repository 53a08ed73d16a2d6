// The limits and tables of shared lists: a publication offers a dictionary to a server, and a follow lets one member
// study it. It also exports, erases and prunes them. service.ts tells who may publish, read and follow a list.

import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import type { DomainData } from '../core/db/personal-data.ts';
import { deleteBatch, untilDone } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import { UNDO_MS } from '../dictionary/history.ts';
import type { Dictionary, DictionaryRow } from '../dictionary/rules.ts';

export const PUBLISHED_PER_SERVER = 100;
export const FOLLOWED_PER_MEMBER = 50;
/** How long a member's progress on a list is kept after they lose access to it. */
export const LOST_LIST_DAYS = 30;

/** The owner of the starter lists. No member has such an id. */
export const STARTERS_OWNER = 'besace';
/** Starter lists are published under this id instead of a server's, so they can be read anywhere. */
export const STARTERS_ECONOMY_ID = '';

export const FOLLOWINGS = ['open', 'private'] as const;
export type Following = (typeof FOLLOWINGS)[number];

/** A dictionary that one member may read: their own, one that they follow, or one that is published where they are. */
export interface List {
  readonly dictionary: Dictionary;
  /** Absent if the member reads it as its owner, and empty for a starter list. */
  readonly authorName?: string;
  readonly following?: Following;
  /** The server in which studying it earns gold. */
  readonly paysIn?: string;
}

/** A member, and the server that they are in, if any. */
export interface Visitor {
  readonly memberId: string;
  readonly serverId?: string;
}

/** The list was withdrawn or deleted, or this member was never allowed to read it. */
export interface NoList {
  readonly kind: 'noList';
}

export function isStarter({ owner_id }: Dictionary): boolean {
  return owner_id === STARTERS_OWNER;
}

interface PublicationRow {
  dictionary_id: string;
  realm_id: string;
  author_name: string;
  /** When its card was last posted. */
  at: number;
  /** When it was withdrawn, or its dictionary was deleted for good. */
  ended_at: number | null;
}

/** A follow gives access to a list for as long as its publication lasts. */
interface FollowRow {
  learner_id: string;
  dictionary_id: string;
  realm_id: string;
  /** The name that the author sees, or null for a private follower. */
  name: string | null;
  at: number;
  stopped_at: number | null;
  /** 1 once the member knows that the list has gone: they were told, or stopped following it themselves. */
  told: number;
  /** When Discord was last asked whether they are still in that server. */
  checked_at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    publications: PublicationRow;
    follows: FollowRow;
  }
}

const PUBLICATION_KEY = ['dictionary_id', 'realm_id'] as const;
const FOLLOW_KEY = ['learner_id', ...PUBLICATION_KEY] as const;
export type PublicationKey = Pick<PublicationRow, (typeof PUBLICATION_KEY)[number]>;
export type FollowKey = Pick<FollowRow, 'learner_id' | 'dictionary_id'>;
export type PublishedRow = DictionaryRow & Pick<PublicationRow, 'author_name'> & { hidden_size: number };

// Publications and follows

type PublicationQuery = SelectQueryBuilder<Schema, 'publications' | 'dictionaries', PublishedRow>;

const HIDDEN_SIZE = sql<number>`(select coalesce(sum(chapters.size), 0) from chapters
  where chapters.dictionary_id = dictionaries.id and chapters.hidden = 1)`.as('hidden_size');

/** A deleted dictionary keeps its publications, so that undoing the deletion can bring them back. */
export function standingPublications(db: Reader): PublicationQuery {
  return db
    .selectFrom('publications')
    .innerJoin('dictionaries', 'dictionaries.id', 'publications.dictionary_id')
    .selectAll('dictionaries')
    .select(['author_name', HIDDEN_SIZE])
    .where('ended_at', 'is', null);
}

export function livePublications(db: Reader): PublicationQuery {
  return standingPublications(db).where('deleted_at', 'is', null);
}

export function findPublished(db: Reader, key: PublicationKey): Promise<PublishedRow | undefined> {
  return livePublications(db)
    .where((is) => is.and(key))
    .executeTakeFirst();
}

export async function savePublication(tx: Transaction, row: Omit<PublicationRow, 'ended_at'>): Promise<void> {
  const changing = { author_name: row.author_name, at: row.at, ended_at: null };
  await tx
    .insertInto('publications')
    .values({ ...row, ...changing })
    .onConflict((conflict) => conflict.columns(PUBLICATION_KEY).doUpdateSet(changing))
    .execute();
}

export function followRowsOf(db: Reader, learnerId: string): Promise<FollowRow[]> {
  return db.selectFrom('follows').selectAll().where('learner_id', '=', learnerId).execute();
}

/** If the member already follows the list, the original follow date (`at`) is kept. */
export async function addFollow(
  tx: Transaction,
  row: Omit<FollowRow, 'stopped_at' | 'told' | 'checked_at'>,
): Promise<void> {
  const changing = { name: row.name, stopped_at: null, told: 0 };
  const at = sql<number>`case when follows.stopped_at is null then follows."at" else excluded."at" end`;
  await tx
    .insertInto('follows')
    .values({ ...row, ...changing, checked_at: 0 })
    .onConflict((conflict) => conflict.columns(FOLLOW_KEY).doUpdateSet({ ...changing, at }))
    .execute();
}

export async function updateFollows(
  tx: Transaction,
  where: Pick<FollowRow, 'learner_id'> & Partial<FollowRow>,
  changes: Partial<FollowRow>,
): Promise<void> {
  await tx
    .updateTable('follows')
    .set(changes)
    .where((is) => is.and(where))
    .execute();
}

// Personal data

const dateOrNull = (time: number | null): string | null => (time === null ? null : isoDate(time));
const isOwnedBy = (authorId: string): RawBuilder<boolean> =>
  sql`dictionary_id in (select id from dictionaries where owner_id = ${authorId})`;

export const listData: DomainData = {
  personalTables: ['publications', 'follows'],

  async *export({ db }, memberId) {
    const published = await db.selectFrom('publications').selectAll().where(isOwnedBy(memberId)).execute();
    const publications = published.map(({ dictionary_id, realm_id, author_name, at, ended_at }) => {
      const dates = { at: isoDate(at), endedAt: dateOrNull(ended_at) };
      return { dictionaryId: dictionary_id, realmId: realm_id, authorName: author_name, ...dates };
    });
    const follows = (await followRowsOf(db, memberId)).map(
      ({ dictionary_id, realm_id, name, at, stopped_at, checked_at }) => {
        const dates = { at: isoDate(at), stoppedAt: dateOrNull(stopped_at), checkedAt: dateOrNull(checked_at || null) };
        return { dictionaryId: dictionary_id, realmId: realm_id || null, shownAs: name, ...dates };
      },
    );
    yield { section: 'publications', rows: publications };
    yield { section: 'follows', rows: follows };
  },

  scopesOf: async (_db, memberId) => [`member:${memberId}`, `learner:${memberId}`],

  async erase({ tx, now }, memberId) {
    const ended = { author_name: '', ended_at: sql<number>`coalesce(ended_at, ${now})` };
    await tx.updateTable('publications').set(ended).where(isOwnedBy(memberId)).execute();
    await tx.deleteFrom('follows').where('learner_id', '=', memberId).execute();
  },

  eraseEconomy: (tx, economyId) => deletePublications(tx, sql`realm_id = ${economyId}`),

  async prune({ write, now }) {
    const longAgo = now - LOST_LIST_DAYS * DAY_MS;
    await write([], (tx) => endDeletedBefore(tx, now - UNDO_MS));
    await untilDone(() => write([], (tx) => deletePublications(tx, sql`ended_at < ${longAgo}`)));
    await untilDone(() => write([], (tx) => deleteBatch(tx, 'follows', FOLLOW_KEY, sql`stopped_at < ${longAgo}`)));
  },
};

/** Ends the publications of the dictionaries that were deleted too long ago to be brought back. */
async function endDeletedBefore(tx: Transaction, time: number): Promise<void> {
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

/** Deletes one batch of the publications that match, their follows first. */
async function deletePublications(tx: Transaction, where: RawBuilder<boolean>): Promise<number> {
  const theirs = sql<boolean>`(dictionary_id, realm_id) in (select dictionary_id, realm_id from publications where ${where})`;
  return (
    (await deleteBatch(tx, 'follows', FOLLOW_KEY, theirs)) || deleteBatch(tx, 'publications', PUBLICATION_KEY, where)
  );
}
