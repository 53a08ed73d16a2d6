import { identityOf, lengthOf, tidy, tidyLine } from '../text/normalise.ts';

export const KEY_LIMIT = 100;
export const VALUE_LIMIT = 2000;

export interface Entry {
  readonly key: string;
  readonly value: string;
}

export type EntryFault = 'emptyKey' | 'emptyValue' | 'longKey' | 'longValue';

/** The entry as it would be stored, whether it was typed or read from a file. */
export function tidyEntry({ key, value }: Entry): Entry {
  return { key: tidyLine(key), value: tidy(value) };
}

export function faultOf({ key, value }: Entry): EntryFault | undefined {
  if (lengthOf(key) > KEY_LIMIT) return 'longKey';
  if (identityOf(key) === '') return 'emptyKey';
  if (lengthOf(value) > VALUE_LIMIT) return 'longValue';
  return value === '' ? 'emptyValue' : undefined;
}
