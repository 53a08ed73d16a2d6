import type { StoredEntry } from '../../src/dictionary/entry-rules.ts';
import { findEntry } from '../../src/dictionary/entry-store.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { SlashRequest } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { withDictionary } from './access.ts';
import { completeKeys, keyIn, keyOption } from './key-option.ts';
import { keyText, nameLine } from './lines.ts';

// Two questions about a key that do not show its value.

function probe(request: SlashRequest, answer: (key: string, entry?: StoredEntry) => string): Promise<void> {
  return withDictionary(request, async ({ db, dictionary }) => {
    const entry = await findEntry(db, dictionary, keyIn(request));
    const line = answer(keyText(entry?.key ?? keyIn(request)), entry);
    return request.respond.privately(card(entry ? 'plain' : 'quiet', text(nameLine(request, dictionary), line)));
  });
}

export const contains: Subcommand = {
  definition: subcommand(
    ['contient', 'Dit si une clé est dans ton dico'],
    ['contains', 'Tell whether a key is in your dictionary'],
  ).addStringOption(keyOption),
  complete: completeKeys,
  run: (request) => probe(request, (key, entry) => (entry ? request.t.dico.contains(key) : request.t.dico.lacks(key))),
};

export const slot: Subcommand = {
  definition: subcommand(
    ['hachage', "Donne la case d'une clé, ou -1 si elle est absente"],
    ['hash', "Give a key's slot, or -1 if it is absent"],
  ).addStringOption(keyOption),
  complete: completeKeys,
  run: (request) => probe(request, (key, entry) => `${key}\n${request.t.dico.slot(entry?.slot ?? -1)}`),
};
