import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import { storedJson } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { onShards, shardKeyOfEconomy, type Shards } from '../core/economy.ts';
import { deleteLiveMessages, type LiveKey, type LiveMessageRow } from '../core/live/store.ts';
import { economyOfRow } from '../war/store.ts';
import {
  TOURNAMENT_KIND,
  tournamentStateSchema,
  type StoredTournament,
  type Tournament,
  type TournamentRecord,
} from './rules.ts';

interface TournamentRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  /** What each entrant paid. It is outside `state`, so as to be returned if that cannot be read. */
  fee: number;
  state: string;
  /** When the bot next looks at it; null once it is over. */
  wake_at: number | null;
  updated_at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    tournaments: TournamentRow;
    tournament_entrants: { tournament_id: string; member_id: string };
  }
}

type Row = TournamentRow & Pick<LiveMessageRow, 'version' | 'channel_id' | 'message_id'>;

export function liveKeyOf({ id }: Pick<TournamentRecord, 'id'>): LiveKey {
  return { kind: TOURNAMENT_KIND, subjectId: id };
}

function tournamentOf(row: Row): StoredTournament {
  const { id, fee, version, wake_at: wakeAt, channel_id: channelId, message_id: messageId } = row;
  const state = tournamentStateSchema.safeParse(storedJson(row.state)).data;
  return { id, economy: economyOfRow(row), fee, wakeAt, version, channelId, messageId, ...state };
}

function rows(db: Reader): SelectQueryBuilder<Schema, 'tournaments' | 'live_messages', Row> {
  return db
    .selectFrom('tournaments')
    .innerJoin('live_messages', (join) => join.on('kind', '=', TOURNAMENT_KIND).onRef('subject_id', '=', 'id'))
    .selectAll('tournaments')
    .select(['version', 'channel_id', 'message_id']);
}

export async function findTournament(db: Reader, id: string): Promise<StoredTournament | undefined> {
  const row = await rows(db).where('id', '=', id).executeTakeFirst();
  return row && tournamentOf(row);
}

/** Those that the member entered or hosts, in every economy, finished ones included. */
export async function tournamentsNaming(db: Reader, memberId: string): Promise<StoredTournament[]> {
  const entered = db.selectFrom('tournament_entrants').select('tournament_id as id').where('member_id', '=', memberId);
  const hosted = db.selectFrom('tournaments').select('id').where('host_id', '=', memberId);
  return (await rows(db).where('id', 'in', entered.union(hosted)).orderBy('id').execute()).map(tournamentOf);
}

export async function openTournamentIds(db: Reader, shards: Shards): Promise<string[]> {
  const open = db.selectFrom('tournaments').select('id').where('wake_at', 'is not', null).where(onShards(shards));
  return (await open.execute()).map(({ id }) => id);
}

export async function dueTournamentIds(db: Reader, now: number, shards: Shards, limit: number): Promise<string[]> {
  const due = db.selectFrom('tournaments').select('id').where('wake_at', '<=', now).where(onShards(shards));
  return (await due.orderBy('wake_at').limit(limit).execute()).map(({ id }) => id);
}

function columnsOf(tournament: Tournament): Pick<TournamentRow, 'state' | 'host_id' | 'wake_at'> {
  const state = JSON.stringify(tournamentStateSchema.parse(tournament));
  return { state, host_id: tournament.host.id, wake_at: tournament.wakeAt };
}

export async function insertTournament(tx: Transaction, now: number, tournament: Tournament): Promise<void> {
  const { id, economy, fee } = tournament;
  const fixed = { id, realm_id: economy.id, shard_key: shardKeyOfEconomy(economy), fee };
  await tx
    .insertInto('tournaments')
    .values({ ...fixed, ...columnsOf(tournament), updated_at: now })
    .execute();
}

/** Without `now`, for a change that does not make it kept any longer. */
export async function updateTournament(tx: Transaction, tournament: Tournament, now?: number): Promise<void> {
  await tx
    .updateTable('tournaments')
    .set({ ...columnsOf(tournament), updated_at: now })
    .where('id', '=', tournament.id)
    .execute();
}

/** Ends one that cannot be read. Its state goes, since it may hold names that no erasure could find. */
export async function endUnreadable(tx: Transaction, now: number, { id }: TournamentRecord): Promise<void> {
  await tx
    .updateTable('tournaments')
    .set({ state: '', host_id: null, wake_at: null, updated_at: now })
    .where('id', '=', id)
    .execute();
}

// Who paid a tournament's fee. It is outside the state, so that the fees can be returned if that cannot be read.

export async function insertEntrant(tx: Transaction, tournamentId: string, memberId: string): Promise<void> {
  await tx.insertInto('tournament_entrants').values({ tournament_id: tournamentId, member_id: memberId }).execute();
}

export async function deleteEntrant(tx: Transaction, tournamentId: string, memberId: string): Promise<void> {
  await tx
    .deleteFrom('tournament_entrants')
    .where('tournament_id', '=', tournamentId)
    .where('member_id', '=', memberId)
    .execute();
}

export async function entrantIds(db: Reader, tournamentId: string): Promise<string[]> {
  const entrants = db.selectFrom('tournament_entrants').select('member_id').where('tournament_id', '=', tournamentId);
  return (await entrants.execute()).map(({ member_id }) => member_id);
}

/** By member. One who has played no rated duel is left out. */
export async function entrantRatings(
  db: Reader,
  economyId: string,
  tournamentId: string,
): Promise<Map<string | null, number>> {
  const rows = await db
    .selectFrom('tournament_entrants')
    .innerJoin('characters', 'characters.member_id', 'tournament_entrants.member_id')
    .select(['characters.member_id', 'rating'])
    .where('tournament_id', '=', tournamentId)
    .where('realm_id', '=', economyId)
    .execute();
  return new Map(rows.flatMap(({ member_id, rating }) => (rating === null ? [] : [[member_id, rating]])));
}

const TOURNAMENTS_PER_BATCH = 16;

async function deleteTournaments(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const rows = await tx.selectFrom('tournaments').select('id').where(where).limit(TOURNAMENTS_PER_BATCH).execute();
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return 0;
  await tx.deleteFrom('tournament_entrants').where('tournament_id', 'in', ids).execute();
  await tx.deleteFrom('tournaments').where('id', 'in', ids).execute();
  await deleteLiveMessages(tx, TOURNAMENT_KIND, ids);
  return ids.length;
}

// Each of these deletes one batch, and says how many.

export function deleteTournamentsIn(tx: Transaction, economyId: string): Promise<number> {
  return deleteTournaments(tx, sql`realm_id = ${economyId}`);
}

export function deleteTournamentsOverBefore(tx: Transaction, time: number): Promise<number> {
  return deleteTournaments(tx, sql`wake_at is null and updated_at < ${time}`);
}
