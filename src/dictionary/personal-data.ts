import { exportList, type DomainData, type ExportGroup } from '../core/db/personal-data.ts';
import { storedJson, untilDone } from '../core/db/queries.ts';
import type { Context } from '../core/db/store.ts';
import { isoDate } from '../core/time.ts';
import { dropHistory, latestChanges, purgeHistoryBatch, stepRows, UNDO_MS, type UndoStepRow } from './history.ts';
import type { Dictionary } from './rules.ts';
import { dictionariesOwnedBy, disownDictionaries, entryPages, purgeDictionaryBatch } from './store.ts';

/** Where one of a dictionary's lists goes in a member's export. */
export function inExportOf(
  { id, name, power, deleted_at }: Pick<Dictionary, 'id'> & Partial<Dictionary>,
  list: string,
): { section: string; group: ExportGroup } {
  const fields = { name, power, deletedAt: typeof deleted_at === 'number' ? isoDate(deleted_at) : undefined };
  return { section: 'dictionaries', group: { id, fields, list } };
}

function exportedStep({ identity, before, at }: UndoStepRow): object {
  return { at: isoDate(at), key: identity, before: storedJson(before ?? 'null') };
}

async function purge({ write }: Context, time: number): Promise<void> {
  await untilDone(() => write([], (tx) => purgeHistoryBatch(tx, time)));
  await untilDone(() => write([], (tx) => purgeDictionaryBatch(tx, time)));
}

/** Frees the space of what was erased, or dropped from a history that outgrew its budget. */
export function purgeDropped(context: Context): Promise<void> {
  return purge(context, 0);
}

export const dictionaryData: DomainData = {
  personalTables: ['dictionaries', 'entries', 'undo_changes', 'undo_steps'],

  async *export({ db }, memberId) {
    yield { section: 'dictionaries', rows: [] };
    for (const dictionary of await dictionariesOwnedBy(db, memberId)) {
      const entries = entryPages(db, dictionary);
      yield* exportList(inExportOf(dictionary, 'entries'), entries, ({ id, slot, key, value }) => ({
        id,
        slot,
        key,
        value,
      }));
      const history = inExportOf(dictionary, 'undoHistory');
      yield { ...history, rows: [] };
      for (const change of (await latestChanges(db, memberId, 0, { dictionaryId: dictionary.id })).toReversed()) {
        yield* exportList(history, stepRows(db, change), exportedStep);
      }
    }
  },

  scopesOf: async (_db, memberId) => [`member:${memberId}`],

  async erase({ tx }, memberId) {
    await disownDictionaries(tx, memberId);
    await dropHistory(tx, memberId);
  },

  finishErasures: purgeDropped,
  prune: (context) => purge(context, context.now - UNDO_MS),
};
