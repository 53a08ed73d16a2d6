import type { Context } from '../storage/context.ts';
import type { UndoChangeRow } from '../storage/schema.ts';
import type { Dictionary, NoDictionary } from './dictionary-rules.ts';
import { dictionaryRefusal, type DictionaryRefusal } from './dictionary-service.ts';
import { dictionariesDeletedSince, loadDictionaries } from './dictionary-store.ts';
import { takeBack, type TakingBack } from './reversal-service.ts';
import { UNDO_MS } from './undo-rules.ts';
import { findChange, type ChangeKey } from './undo-store.ts';

export type Undoing =
  TakingBack | { readonly kind: 'unconfirmed' } | { readonly kind: 'nothingToUndo' } | NoDictionary | DictionaryRefusal;

/** Whether taking this change back is bulk work. */
export async function isBulkChange({ db, now }: Context, ownerId: string, key: ChangeKey): Promise<boolean> {
  const change = await findChange(db, ownerId, key, now - UNDO_MS);
  // A renaming has two steps.
  return change !== undefined && change.restores + change.removes > 2;
}

/** Takes back one change, key by key, leaving alone every key that was touched after it. An undo is such a change. */
export function undo(
  { write, now }: Context,
  ownerId: string,
  dictionaryId: string,
  revision: number,
  isConfirmed: (change: UndoChangeRow) => boolean = () => true,
): Promise<Undoing> {
  return write([`member:${ownerId}`], async (tx): Promise<Undoing> => {
    const dictionaries = await loadDictionaries(tx, ownerId);
    const key = { dictionary_id: dictionaryId, revision };
    const isIts = ({ id }: Dictionary): boolean => id === dictionaryId;
    const dictionary =
      dictionaries.find(isIts) ?? (await dictionariesDeletedSince(tx, ownerId, now - UNDO_MS)).find(isIts);
    const isDeleted = dictionary?.deleted_at !== null;
    if (!dictionary || (isDeleted && dictionary.revision !== revision)) return { kind: 'noDictionary' };
    const change = await findChange(tx, ownerId, key, now - UNDO_MS);
    if (!change) return { kind: 'nothingToUndo' };
    if (!isConfirmed(change)) return { kind: 'unconfirmed' };
    return (
      (isDeleted ? dictionaryRefusal(dictionaries, dictionary) : undefined) ??
      takeBack({ tx, dictionaries, dictionary }, now, change)
    );
  });
}
