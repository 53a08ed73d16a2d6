// How characters and their ledgers are exported, erased and pruned.

import { sql, type SqlBool } from 'kysely';
import { exportList, type DomainData } from '../core/db/personal-data.ts';
import { BATCH_SIZE, deleteBatch, inPages, parseStoredJson, untilDone } from '../core/db/queries.ts';
import type { Reader, Scope, Transaction } from '../core/db/store.ts';
import { DAY_MS, isoDate } from '../core/time.ts';
import { ERASURE_DAYS } from './rules.ts';
import { characterOf, erasedAt, hashMemberId, type CharacterRow, type LedgerRow } from './store.ts';

/** Erasing a character also deletes its whole ledger, so batches are kept small. */
const CHARACTERS_PER_BATCH = 25;

function characterRowsOf(db: Reader, memberId: string): Promise<CharacterRow[]> {
  return db.selectFrom('characters').selectAll().where('member_id', '=', memberId).execute();
}

/** The bag is exported as it is stored, so that a damaged one does not stop the export. */
function exportedCharacter(row: CharacterRow): object {
  const { economyId, ...character } = characterOf({ ...row, bag: '[]' });
  return { realmId: economyId, ...character, bag: parseStoredJson(row.bag) };
}

function exportedMovement(row: LedgerRow): object {
  const { realm_id: realmId, member_id: memberId, amount, reason, item, other_member_id: otherMemberId } = row;
  return { realmId, memberId, at: isoDate(row.at), amount, reason, item, otherMemberId };
}

async function eraseCharacter(tx: Transaction, { realm_id, member_id }: CharacterRow): Promise<void> {
  const isOwn = sql<SqlBool>`realm_id = ${realm_id} and member_id = ${member_id}`;
  await untilDone(() => deleteBatch(tx, 'ledger', ['realm_id', 'member_id', 'id'], isOwn));
  await tx.deleteFrom('characters').where(isOwn).execute();
}

export const characterData: DomainData = {
  personalTables: ['characters', 'ledger', 'erasures'],
  impersonalTables: ['catalogues', 'secrets'],

  async *export({ db, now }, memberId) {
    const erasure = await erasedAt(db, memberId, now);
    if (erasure !== undefined) yield { fields: { erasedAt: isoDate(erasure) } };
    const characters = await characterRowsOf(db, memberId);
    yield { section: 'characters', rows: characters.map(exportedCharacter) };

    // The member's own ledgers, then what they did to other purses as a manager.
    const ledger = db.selectFrom('ledger').selectAll().orderBy('id').limit(BATCH_SIZE);
    const own = characters.map((row) => ledger.where('realm_id', '=', row.realm_id).where('member_id', '=', memberId));
    const others = ledger.where('other_member_id', '=', memberId).where('member_id', '<>', memberId);
    for (const rows of [...own, others.where('reason', 'in', ['manager', 'reset', 'returned', 'voucherUsed'])]) {
      const pages = inPages<LedgerRow>((last) => rows.where('id', '>', last?.id ?? '').execute());
      yield* exportList({ section: 'ledger' }, pages, exportedMovement);
    }
  },

  async scopesOf(db, memberId) {
    const mentions = db.selectFrom('ledger').select('realm_id').distinct().where('other_member_id', '=', memberId);
    const rows = [...(await characterRowsOf(db, memberId)), ...(await mentions.execute())];
    return rows.map(({ realm_id }): Scope => `economy:${realm_id}`);
  },

  async erase({ tx, now }, memberId) {
    for (const row of await characterRowsOf(tx, memberId)) await eraseCharacter(tx, row);
    // Other members keep their ledger rows, which no longer name this member.
    await tx.updateTable('ledger').set({ other_member_id: null }).where('other_member_id', '=', memberId).execute();
    await tx
      .insertInto('erasures')
      .values({ member_hash: await hashMemberId(tx, memberId), at: now })
      .onConflict((conflict) => conflict.column('member_hash').doUpdateSet({ at: now }))
      .execute();
  },

  async eraseEconomy(tx, economyId) {
    const characters = tx.selectFrom('characters').selectAll().where('realm_id', '=', economyId);
    const rows = await characters.limit(CHARACTERS_PER_BATCH).execute();
    for (const row of rows) await eraseCharacter(tx, row);
    return rows.length || deleteBatch(tx, 'catalogues', ['realm_id'], sql`realm_id = ${economyId}`);
  },

  prune({ write, now }) {
    const isOld = sql<SqlBool>`at <= ${now - ERASURE_DAYS * DAY_MS}`;
    return untilDone(() => write([], (tx) => deleteBatch(tx, 'erasures', ['member_hash'], isOld)));
  },
};
