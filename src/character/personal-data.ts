import { exportList, type DomainData } from '../core/db/personal-data.ts';
import { storedJson, untilDone } from '../core/db/queries.ts';
import type { Scope, Transaction } from '../core/db/store.ts';
import { isoDate } from '../core/time.ts';
import { deleteCatalogue } from './catalogue.ts';
import type { Character } from './rules.ts';
import {
  blankInLedgers,
  characterOf,
  characterRowsOf,
  deleteCharacter,
  deleteMovements,
  deleteOldErasures,
  erasedAt,
  movementsManagedBy,
  movementsOf,
  economiesWhoseLedgerNames,
  recordErasure,
  someCharactersIn,
  type CharacterRow,
  type LedgerRow,
} from './store.ts';

const CHARACTERS_PER_BATCH = 25;

function exportedMovement({ realm_id, member_id, at, amount, reason, item, other_member_id }: LedgerRow): object {
  return {
    realmId: realm_id,
    memberId: member_id,
    at: isoDate(at),
    amount,
    reason,
    item,
    otherMemberId: other_member_id,
  };
}

// A character's bag may be damaged, and neither its export nor its erasure reads it.

function summaryOf(row: CharacterRow): Character {
  return characterOf({ ...row, bag: '[]' });
}

function exportedCharacter(row: CharacterRow): object {
  const { economyId, ...summary } = summaryOf(row);
  return { realmId: economyId, ...summary, bag: storedJson(row.bag) };
}

async function eraseCharacter(tx: Transaction, row: CharacterRow): Promise<void> {
  const character = summaryOf(row);
  await untilDone(() => deleteMovements(tx, character));
  await deleteCharacter(tx, character.economyId, character.memberId);
}

export const characterData: DomainData = {
  personalTables: ['characters', 'ledger', 'erasures'],
  impersonalTables: ['catalogues', 'secrets'],

  async *export({ db, now }, memberId) {
    const erasure = await erasedAt(db, memberId, now);
    if (erasure !== undefined) yield { fields: { erasedAt: isoDate(erasure) } };
    const characters = await characterRowsOf(db, memberId);
    yield { section: 'characters', rows: characters.map(exportedCharacter) };
    for (const pages of [
      ...characters.map((each) => movementsOf(db, summaryOf(each))),
      movementsManagedBy(db, memberId),
    ]) {
      yield* exportList({ section: 'ledger' }, pages, exportedMovement);
    }
  },

  async scopesOf(db, memberId) {
    const own = (await characterRowsOf(db, memberId)).map(({ realm_id }) => realm_id);
    return [...own, ...(await economiesWhoseLedgerNames(db, memberId))].map((id): Scope => `economy:${id}`);
  },

  async erase({ tx, now }, memberId) {
    for (const character of await characterRowsOf(tx, memberId)) await eraseCharacter(tx, character);
    await blankInLedgers(tx, memberId);
    await recordErasure(tx, memberId, now);
  },

  async eraseEconomy(tx, economyId) {
    const rows = await someCharactersIn(tx, economyId, CHARACTERS_PER_BATCH);
    for (const row of rows) await eraseCharacter(tx, row);
    return rows.length || deleteCatalogue(tx, economyId);
  },

  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteOldErasures(tx, now))),
};
