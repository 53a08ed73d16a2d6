import type { SelectQueryBuilder } from 'kysely';
import type { LiveKey } from '../../live/live-store.ts';
import { shardKeyOfPlace } from '../../servers/realm-rules.ts';
import { storedJson } from '../../storage/json.ts';
import type { LiveMessageRow, Schema, TournamentRow } from '../../storage/schema.ts';
import { onShards, type Shards } from '../../storage/shards.ts';
import type { Reader, Transaction } from '../../storage/store.ts';
import { placeOfRow } from '../tables/table-store.ts';
import {
  TOURNAMENT_KIND,
  tournamentStateSchema,
  type StoredTournament,
  type Tournament,
  type TournamentRecord,
} from './tournament-rules.ts';

type Row = TournamentRow & Pick<LiveMessageRow, 'version' | 'channel_id' | 'message_id'>;

export function liveKeyOf({ id }: Pick<TournamentRecord, 'id'>): LiveKey {
  return { kind: TOURNAMENT_KIND, subjectId: id };
}

function tournamentOf(row: Row): StoredTournament {
  const { id, fee, version, wake_at: wakeAt, channel_id: channelId, message_id: messageId } = row;
  const state = tournamentStateSchema.safeParse(storedJson(row.state)).data;
  return { id, place: placeOfRow(row), fee, wakeAt, version, channelId, messageId, ...state };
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

/** Those that the member entered or hosts, in every realm, finished ones included. */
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
  const { id, place, fee } = tournament;
  const fixed = { id, realm_id: place.id, shard_key: shardKeyOfPlace(place), fee };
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
