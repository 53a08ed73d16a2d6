import { z } from 'zod';
import { KEY_LIMIT, VALUE_LIMIT } from '../limits/dictionary.ts';
import { fold, identityOf, lengthOf, tidy, tidyLine } from '../text/normalise.ts';

export interface Entry {
  readonly key: string;
  readonly value: string;
}

/** An entry with the forms by which it is looked up and searched. */
export interface IndexedEntry extends Entry {
  readonly identity: string;
  readonly foldedKey: string;
  readonly foldedValue: string;
}

export const storedEntrySchema = z
  .object({
    id: z.string(),
    slot: z.int(),
    key: z.string(),
    value: z.string(),
    identity: z.string(),
    revision: z.int(),
  })
  .readonly();

export type StoredEntry = z.infer<typeof storedEntrySchema>;

export type EntryFault = 'emptyKey' | 'emptyValue' | 'longKey' | 'longValue';

/** The entry as it would be stored, whether it was typed or read from a file. */
export function tidyEntry({ key, value }: Entry): Entry {
  return { key: tidyLine(key), value: tidy(value) };
}

/** For a tidied entry. */
export function indexed({ key, value }: Entry): IndexedEntry {
  return { key, value, identity: identityOf(key), foldedKey: fold(key), foldedValue: fold(value) };
}

export function faultOf({ key, value }: Entry): EntryFault | undefined {
  if (lengthOf(key) > KEY_LIMIT) return 'longKey';
  if (identityOf(key) === '') return 'emptyKey';
  if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
  return value === '' ? 'emptyValue' : undefined;
}

/** What entries count for in a member's budgets. */
export function characterCount(entries: readonly Entry[]): number {
  return entries.reduce((total, { key, value }) => total + lengthOf(key) + lengthOf(value), 0);
}
