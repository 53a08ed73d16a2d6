import { POWER_LIMIT } from '../limits/dictionary.ts';
import type { Context } from '../storage/context.ts';
import { changeDictionary, type LockedDictionary } from './access-service.ts';
import { applyEdits, reindexed, rewrite } from './change-service.ts';
import {
  capacityOf,
  powerFor,
  type Consent,
  type Dictionary,
  type NoDictionary,
  type Target,
  type Unconfirmed,
} from './dictionary-rules.ts';
import { entriesFrom } from './entry-store.ts';

// What changes a dictionary's whole array at once.

export type Emptying =
  NoDictionary | Unconfirmed | { readonly kind: 'emptied'; readonly dictionary: Dictionary; readonly count: number };

export type Resizing =
  | NoDictionary
  | { readonly kind: 'resized'; readonly dictionary: Dictionary; readonly moved: number }
  | { readonly kind: 'tooSmall'; readonly dictionary: Dictionary; readonly power: number }
  | { readonly kind: 'badPower' };

export async function removeAll({ tx, dictionary }: LockedDictionary, now: number): Promise<Dictionary> {
  const edits = (await entriesFrom(tx, dictionary)).map((before) => ({ before }));
  return (await applyEdits(tx, now, dictionary, edits, true)).dictionary;
}

export function emptyDictionary(context: Context, target: Target, isConfirmed: Consent): Promise<Emptying> {
  return changeDictionary<Emptying>(context, target, async (locked) => {
    const count = locked.dictionary.size;
    if (count > 0 && !isConfirmed(locked.dictionary)) return { kind: 'unconfirmed', dictionary: locked.dictionary };
    return { kind: 'emptied', count, dictionary: count > 0 ? await removeAll(locked, context.now) : locked.dictionary };
  });
}

export async function resize(context: Context, target: Target, power: number): Promise<Resizing> {
  if (!Number.isInteger(power) || power < 0 || power > POWER_LIMIT) return { kind: 'badPower' };
  return changeDictionary<Resizing>(context, target, async ({ tx, dictionary }) => {
    const resized = { ...dictionary, power, power_chosen: 1 };
    if (dictionary.size > capacityOf(resized))
      return { kind: 'tooSmall', dictionary, power: powerFor(dictionary.size) };
    const beyond = await entriesFrom(tx, dictionary, capacityOf(resized));
    const changed = await rewrite(tx, resized, { out: beyond, in: await reindexed(beyond) });
    return { kind: 'resized', dictionary: changed.dictionary, moved: beyond.length };
  });
}
