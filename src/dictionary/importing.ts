import type { Context } from '../storage/context.ts';
import { identityOf } from '../text/normalise.ts';
import { changeDictionary } from './access.ts';
import { applyEdits, type Edit } from './change.ts';
import { entriesByIdentity } from './entry-store.ts';
import type { Entry } from './entry.ts';
import { lackOfRoom, type Dictionary, type NoDictionary, type NoRoom, type Target } from './shelf.ts';

export interface Imported {
  readonly kind: 'imported';
  readonly dictionary: Dictionary;
  readonly added: number;
  readonly replaced: number;
  /** Keys that were there already, and kept their value. */
  readonly kept: number;
  /** Those of them for which the file has another value. */
  readonly differing: number;
}

/** All or nothing. The entries come from a reader: valid, and with no key twice. */
export function importEntries(
  context: Context,
  target: Target,
  entries: readonly Entry[],
  replace: boolean,
): Promise<Imported | NoRoom | NoDictionary> {
  const incoming = new Map(entries.map((entry) => [identityOf(entry.key), entry]));
  return changeDictionary<Imported | NoRoom>(context, target, async ({ db, shelf, dictionary }) => {
    const existing = await entriesByIdentity(db, dictionary, [...incoming.keys()]);
    const added = incoming.size - existing.size;
    const lack = lackOfRoom(shelf, dictionary, added);
    if (lack) return lack;

    const differences = [...incoming].flatMap(([identity, { key, value }]): Edit[] => {
      const before = existing.get(identity);
      return before?.value === value ? [] : [{ before, after: { key: before?.key ?? key, value } }];
    });
    const edits = replace ? differences : differences.filter(({ before }) => !before);
    const changed = edits.length > 0 ? await applyEdits(db, context.now, dictionary, edits, true) : { dictionary };
    const replaced = edits.length - added;
    return {
      kind: 'imported',
      dictionary: changed.dictionary,
      added,
      replaced,
      kept: existing.size - replaced,
      differing: differences.length - edits.length,
    };
  });
}
