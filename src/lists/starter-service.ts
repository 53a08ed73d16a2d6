import { createHash } from 'node:crypto';
import { rewrite } from '../dictionary/change-service.ts';
import { blankDictionary, type Dictionary } from '../dictionary/dictionary-rules.ts';
import { characterCount, indexed } from '../dictionary/entry-rules.ts';
import { deleteEntries, entriesFrom } from '../dictionary/entry-store.ts';
import { STARTERS, type Starter } from '../dictionary/starters/index.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { EVERYWHERE, STARTERS_OWNER, type List } from './list-rules.ts';
import { publishedIn, savePublication } from './publication-store.ts';

// A starter list is stored as any dictionary is. An entry's id comes from its position, so a list only ever grows at
// its end, and a correction keeps everyone's progress.

function dictionaryOf({ id, name, entries }: Starter): Dictionary {
  const revision = createHash('sha256').update(JSON.stringify(entries)).digest().readUInt32BE();
  return {
    ...blankDictionary(`starter${id}`, STARTERS_OWNER),
    name: name.fr,
    size: entries.length,
    first_free: entries.length,
    characters: characterCount(entries.map(([key, value]) => ({ key, value }))),
    revision,
  };
}

const SHIPPED = STARTERS.map((starter) => ({ starter, dictionary: dictionaryOf(starter) }));

/** Enough to offer them. Their entries can be read after `installStarters`. */
export const STARTER_LISTS: readonly List[] = SHIPPED.map(({ dictionary }) => ({ dictionary, authorName: '' }));

export function starterWithId(dictionaryId: string): Starter | undefined {
  return SHIPPED.find(({ dictionary }) => dictionary.id === dictionaryId)?.starter;
}

async function outdated(db: Reader): Promise<typeof SHIPPED> {
  const stored = await publishedIn(db, EVERYWHERE);
  return SHIPPED.filter(
    ({ dictionary }) => !stored.some(({ id, revision }) => id === dictionary.id && revision === dictionary.revision),
  );
}

/** Stores them on first use, and again after a release has changed one. */
export async function installStarters({ db, write, now }: Context): Promise<void> {
  if ((await outdated(db)).length === 0) return;
  await write([`member:${STARTERS_OWNER}`], async (tx) => {
    for (const { starter, dictionary } of await outdated(tx)) {
      const { id, revision } = dictionary;
      const entries = starter.entries.map(([key, value], slot) => ({
        ...indexed({ key, value }),
        id: `${starter.id}${slot}`,
        slot,
        revision,
      }));
      await deleteEntries(tx, await entriesFrom(tx, dictionary));
      await rewrite(tx, { ...dictionary, size: 0, first_free: 0, characters: 0 }, { out: [], in: entries });
      await savePublication(tx, { dictionary_id: id, realm_id: EVERYWHERE, author_name: '', at: now });
    }
  });
}
