import { exportList, type DomainData, type ExportGroup } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import { storedJson } from '../storage/json.ts';
import type { UndoStepRow } from '../storage/schema.ts';
import { isoDate } from '../time/calendar.ts';
import type { Dictionary } from './dictionary-rules.ts';
import { dictionariesOwnedBy, disownDictionaries, purgeDictionaryBatch } from './dictionary-store.ts';
import { entryPages } from './entry-store.ts';
import { UNDO_MS } from './undo-rules.ts';
import { stepRows } from './undo-step-store.ts';
import { dropHistory, latestChanges, purgeHistoryBatch } from './undo-store.ts';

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
