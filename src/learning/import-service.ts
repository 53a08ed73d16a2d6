import type { Schedule } from '../dictionary/files/anki-schedule.ts';
import type { CardCounts, ProgressImport, StudiedEntries } from '../dictionary/import-service.ts';
import type { FlashcardRow } from '../storage/schema.ts';
import type { Transaction } from '../storage/store.ts';
import { cardsOfEntries, replaceCards, scheduleIn, SIDES } from './progress-store.ts';
import { memorySchema } from './schedule-rules.ts';
import { deleteSittings } from './sitting-store.ts';

/** It was not started here, so it takes none of a day's new cards. */
function columnsOf({ memory, suspended }: Schedule): Pick<FlashcardRow, 'due' | 'first_day' | 'memory' | 'suspended'> {
  const json = JSON.stringify(memory ? memorySchema.parse(memory) : null);
  return { due: memory?.due ?? 0, first_day: '', memory: json, suspended: Number(suspended) };
}

async function store(
  tx: Transaction,
  learnerId: string,
  { dictionaryId, entries, replace, sparesSince = Infinity }: StudiedEntries,
): Promise<CardCounts> {
  const known = entries.flatMap(({ id, isNew }) => (isNew ? [] : id));
  const existing = new Map(
    (await cardsOfEntries(tx, learnerId, known)).map((card) => [card.side + card.entry_id, card]),
  );
  const rows: FlashcardRow[] = [];
  const counts = { scheduled: 0, suspended: 0, kept: 0, lasting: 0 };
  let suspendsKnown = false;
  for (const { id, isNew, wasTheirs, schedules } of entries) {
    for (const side of SIDES) {
      const schedule = schedules[side];
      if (!schedule) continue;
      const [columns, before] = [columnsOf(schedule), existing.get(side + id)];
      const isSame = before?.memory === columns.memory && before.suspended === columns.suspended;
      const isSpared = before
        ? !replace || (scheduleIn(before).memory?.last_review ?? 0) >= sparesSince
        : !replace && wasTheirs && schedule.suspended;
      if (isSpared && !isSame) {
        counts.kept++;
        continue;
      }
      if (!isSame) rows.push({ learner_id: learnerId, entry_id: id, side, dictionary_id: dictionaryId, ...columns });
      if (wasTheirs && !isSame) counts.lasting++;
      suspendsKnown ||= schedule.suspended && !isNew && !isSame;
      // An entry that is set aside both ways counts once.
      if (!schedule.suspended) counts.scheduled++;
      else if (side === 'key' || !schedules.key?.suspended) counts.suspended++;
    }
  }
  await replaceCards(tx, rows);
  // A sitting under way may be about to ask that card.
  if (suspendsKnown) await deleteSittings(tx, learnerId, dictionaryId);
  return counts;
}

/** Stores the progress that comes with an import, in the import's own transaction. */
export function progressImport(learnerId: string): ProgressImport {
  return { scope: `learner:${learnerId}`, store: (tx, studied) => store(tx, learnerId, studied) };
}
