// The two SQL tables of tournaments, and their shared queries. A tournament is one row, with its bracket as JSON.
// Its fee and its entrants are also stored outside that JSON, so that they can be refunded if it is damaged.

import type { SelectQueryBuilder } from 'kysely';
import { parseStoredJson } from '../core/db/queries.ts';
import type { Reader, Schema, Transaction } from '../core/db/store.ts';
import { onShards, shardKeyOfEconomy, type Shards } from '../core/economy.ts';
import type { LiveKey, LiveMessageRow } from '../core/live/store.ts';
import { economyOfRow } from '../war/store.ts';
import {
  isReadableTournament,
  TOURNAMENT_KIND,
  tournamentStateSchema,
  type Tournament,
  type TournamentRecord,
} from './rules.ts';

interface TournamentRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  fee: number;
  state: string;
  wake_at: number | null;
  updated_at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    tournaments: TournamentRow;
    tournament_entrants: { tournament_id: string; member_id: string };
  }
}

export function tournamentMessageKey({ id }: TournamentRecord): LiveKey {
  return { kind: TOURNAMENT_KIND, subjectId: id };
}

// Reading

type RowWithMessage = TournamentRow & Pick<LiveMessageRow, 'version' | 'channel_id' | 'message_id'>;

function selectTournaments(db: Reader): SelectQueryBuilder<Schema, 'tournaments' | 'live_messages', RowWithMessage> {
  return db
    .selectFrom('tournaments')
    .innerJoin('live_messages', (join) => join.on('kind', '=', TOURNAMENT_KIND).onRef('subject_id', '=', 'id'))
    .selectAll('tournaments')
    .select(['version', 'channel_id', 'message_id']);
}

/** Gives a whole `Tournament`, unless its state is damaged: `isReadableTournament` tells which. */
function parseTournament(row: RowWithMessage): TournamentRecord {
  const { id, fee, version, wake_at: wakeAt, channel_id: channelId, message_id: messageId } = row;
  const state = tournamentStateSchema.safeParse(parseStoredJson(row.state)).data;
  return { id, economy: economyOfRow(row), fee, wakeAt, version, channelId, messageId, ...state };
}

export async function findTournamentRecord(db: Reader, id: string): Promise<TournamentRecord | undefined> {
  const row = await selectTournaments(db).where('id', '=', id).executeTakeFirst();
  return row && parseTournament(row);
}

/** Undefined if it is gone or damaged. */
export async function findTournament(db: Reader, id: string): Promise<Tournament | undefined> {
  const record = await findTournamentRecord(db, id);
  return record && isReadableTournament(record) ? record : undefined;
}

/** The tournaments that the member entered or hosts, in every server, including finished ones. */
export async function tournamentsOfMember(db: Reader, memberId: string): Promise<TournamentRecord[]> {
  const entered = db.selectFrom('tournament_entrants').select('tournament_id as id').where('member_id', '=', memberId);
  const hosted = db.selectFrom('tournaments').select('id').where('host_id', '=', memberId);
  const rows = await selectTournaments(db).where('id', 'in', entered.union(hosted)).orderBy('id').execute();
  return rows.map(parseTournament);
}

export async function openTournamentIds(db: Reader, shards: Shards): Promise<string[]> {
  const open = db.selectFrom('tournaments').select('id').where('wake_at', 'is not', null).where(onShards(shards));
  return (await open.execute()).map(({ id }) => id);
}

export async function dueTournamentIds(db: Reader, now: number, shards: Shards, limit: number): Promise<string[]> {
  const due = db.selectFrom('tournaments').select('id').where('wake_at', '<=', now).where(onShards(shards));
  return (await due.orderBy('wake_at').limit(limit).execute()).map(({ id }) => id);
}

// Writing

function changingColumns(tournament: Tournament): Pick<TournamentRow, 'state' | 'host_id' | 'wake_at'> {
  const state = JSON.stringify(tournamentStateSchema.parse(tournament));
  return { state, host_id: tournament.host.id, wake_at: tournament.wakeAt };
}

export async function insertTournament(tx: Transaction, tournament: Tournament, now: number): Promise<void> {
  const { id, economy, fee } = tournament;
  const row = { id, realm_id: economy.id, shard_key: shardKeyOfEconomy(economy), fee, ...changingColumns(tournament) };
  await tx
    .insertInto('tournaments')
    .values({ ...row, updated_at: now })
    .execute();
}

/** Without `now`, `updated_at` is kept, so that the change does not delay the tournament's pruning. */
export async function updateTournament(tx: Transaction, tournament: Tournament, now?: number): Promise<void> {
  const changes = { ...changingColumns(tournament), updated_at: now };
  await tx.updateTable('tournaments').set(changes).where('id', '=', tournament.id).execute();
}

/** Ends a damaged tournament and empties its state, which may hold names that could not be erased one by one. */
export async function closeDamaged(tx: Transaction, id: string, now: number): Promise<void> {
  const changes = { state: '', host_id: null, wake_at: null, updated_at: now };
  await tx.updateTable('tournaments').set(changes).where('id', '=', id).execute();
}

export async function deleteEntrant(tx: Transaction, id: string, memberId: string): Promise<void> {
  await tx
    .deleteFrom('tournament_entrants')
    .where('tournament_id', '=', id)
    .where('member_id', '=', memberId)
    .execute();
}
