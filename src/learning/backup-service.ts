import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import { entryPages } from '../dictionary/entry-store.ts';
import { bothSides } from '../dictionary/files/anki-schedule.ts';
import type { BackedUpEntry } from '../dictionary/files/backup/write.ts';
import type { Reader } from '../storage/store.ts';
import { cardsOfEntries, scheduleIn } from './progress-store.ts';

/** Every entry in slot order, with what this learner knows of it. */
export async function* studiedPages(
  db: Reader,
  learnerId: string,
  dictionary: Dictionary,
): AsyncGenerator<BackedUpEntry[]> {
  for await (const page of entryPages(db, dictionary)) {
    const ids = page.map(({ id }) => id);
    const rows = await cardsOfEntries(db, learnerId, ids);
    const cards = new Map(rows.map((card) => [card.side + card.entry_id, scheduleIn(card)]));
    yield page.map((entry) => ({
      ...entry,
      cards: bothSides(cards.get(`key${entry.id}`), cards.get(`value${entry.id}`)),
    }));
  }
}
