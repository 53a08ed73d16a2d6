import { characterOf } from '../character/character-store.ts';
import { erasedAt } from '../character/erasures.ts';
import type { Context } from '../storage/context.ts';
import type { DictionaryRow, Sql } from '../storage/schema.ts';
import { otherSeat } from '../war/cards.ts';
import { tablesNaming } from '../war/tables/store.ts';
import { isOver, seatOf, type Table } from '../war/tables/table.ts';

export interface MemberData {
  readonly format: 1;
  readonly memberId: string;
  readonly exportedAt: string;
  readonly erasedAt?: string;
  readonly dictionaries: readonly object[];
  readonly sharedEntriesAndSearches: readonly object[];
  readonly characters: readonly object[];
  readonly ledger: readonly object[];
  readonly games: readonly object[];
}

const iso = (time: number): string => new Date(time).toISOString();
const parsed = (json: string | null): unknown => JSON.parse(json ?? 'null');

/** Everything held about a member. */
export async function exportMember({ db, now }: Context, memberId: string): Promise<MemberData> {
  const dictionaries: object[] = [];
  for (const row of await db.selectFrom('dictionaries').selectAll().where('owner_id', '=', memberId).execute()) {
    dictionaries.push(await exportDictionary(db, row));
  }
  const snippets = await db.selectFrom('snippets').selectAll().where('owner_id', '=', memberId).execute();
  const characters = await db.selectFrom('characters').selectAll().where('member_id', '=', memberId).execute();
  const ownRealms = db.selectFrom('characters').select('realm_id').where('member_id', '=', memberId);
  const own = await db
    .selectFrom('ledger')
    .selectAll()
    .where('realm_id', 'in', ownRealms)
    .where('member_id', '=', memberId)
    .orderBy('id')
    .execute();
  const managed = await db
    .selectFrom('ledger')
    .selectAll()
    .where('other_member_id', '=', memberId)
    .where('reason', 'in', ['manager', 'reset'])
    .execute();
  const erasure = await erasedAt(db, memberId, now);
  return {
    format: 1,
    memberId,
    exportedAt: iso(now),
    erasedAt: erasure === undefined ? undefined : iso(erasure),
    dictionaries,
    sharedEntriesAndSearches: snippets.map(({ key, value, expires_at }) => ({
      key,
      value,
      expiresAt: iso(expires_at),
    })),
    characters: characters.map(characterOf),
    ledger: [...own, ...managed.filter(({ member_id }) => member_id !== memberId)].map((row) => ({
      realmId: row.realm_id,
      memberId: row.member_id,
      at: iso(row.at),
      amount: row.amount,
      reason: row.reason,
      item: row.item,
      otherMemberId: row.other_member_id,
    })),
    games: (await tablesNaming(db, memberId)).map((table) => exportTable(table, memberId)),
  };
}

async function exportDictionary(db: Sql, { id, name, power, deleted_at }: DictionaryRow): Promise<object> {
  const entries = await db
    .selectFrom('entries')
    .select(['id', 'slot', 'key', 'value'])
    .where('dictionary_id', '=', id)
    .orderBy('slot')
    .execute();
  const flashcards = await db.selectFrom('flashcards').selectAll().where('dictionary_id', '=', id).execute();
  const sittings = await db.selectFrom('sittings').selectAll().where('dictionary_id', '=', id).execute();
  const steps = await db.selectFrom('undo_steps').selectAll().where('dictionary_id', '=', id).execute();
  return {
    name,
    power,
    deletedAt: deleted_at === null ? undefined : iso(deleted_at),
    entries,
    flashcards: flashcards.map(({ entry_id, side, first_day, memory }) => ({
      entryId: entry_id,
      side,
      firstDay: first_day,
      memory: parsed(memory),
    })),
    sittings: sittings.map(({ state, at }) => ({ at: iso(at), state: parsed(state) })),
    undoHistory: steps.map(({ identity, before, at }) => ({ at: iso(at), key: identity, before: parsed(before) })),
  };
}

/** The cards of a running game are left out: they hold the piles to come and the opponent's secret choice. */
function exportTable(table: Table, memberId: string): object {
  const { id, place, channelId, messageId, language, terms, players, stage, outcome } = table;
  const seat = seatOf(table, memberId) ?? 0;
  const you = { seat, ...players[seat] };
  const shown = isOver(table) || stage.kind === 'waiting' ? stage : { kind: stage.kind };
  return {
    id,
    realmId: place.id,
    channelId,
    messageId,
    language,
    terms,
    you,
    opponent: players[otherSeat(seat)],
    stage: shown,
    outcome,
  };
}
