import { blankDictionary, type Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { StoredEntry } from '../../src/dictionary/entry-rules.ts';
import { KEY_LIMIT, NAME_LIMIT, POWER_LIMIT, VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { LARGE_NUMBER, longText, recordId, sampleMember } from '../sample-data.ts';
import { VALUE_ROOM } from './lines.ts';

export const SIZE = 2 ** POWER_LIMIT - 1;

export function sampleDictionary(index = 0): Dictionary {
  const blank = blankDictionary(recordId(index), sampleMember().id);
  return {
    ...blank,
    name: longText(NAME_LIMIT),
    power: POWER_LIMIT,
    size: SIZE,
    revision: LARGE_NUMBER,
    followers: 99_999,
  };
}

/** With any more markdown, the value would go in a code block, which is shorter. */
export function sampleEntry(index = 0): StoredEntry {
  const [key, value] = [longText(KEY_LIMIT), longText(VALUE_ROOM - VALUE_LIMIT).padEnd(VALUE_LIMIT, ' mot')];
  return { id: recordId(index), slot: SIZE, key, value, identity: key, revision: 0 };
}
