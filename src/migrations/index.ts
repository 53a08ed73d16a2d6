// The list of migrations, and how they are applied. Both engines run the same ones.

import { DEFAULT_MIGRATION_TABLE, Migrator, sql, type Migration } from 'kysely';
import { retryWhileLocked } from '../core/db/faults.ts';
import type { Store } from '../core/db/store.ts';
import { interactions } from './001-interactions.ts';
import { dictionaries } from './002-dictionaries.ts';
import { characters } from './003-characters.ts';
import { games } from './004-games.ts';
import { serverSettings } from './005-server-settings.ts';
import { learners } from './006-learners.ts';
import { budgets } from './007-budgets.ts';
import { tableStakes } from './008-table-stakes.ts';
import { liveMessages } from './009-live-messages.ts';
import { outbox } from './010-outbox.ts';
import { lettersRedoBags } from './011-letters-redo-bags.ts';
import { imports } from './012-imports.ts';
import { reviews } from './013-reviews.ts';
import { reminders } from './014-reminders.ts';
import { publications } from './015-publications.ts';
import { quizzes } from './016-quizzes.ts';
import { adventure } from './017-adventure.ts';
import { ratings } from './018-ratings.ts';
import { tournaments } from './019-tournaments.ts';
import { rewards } from './020-rewards.ts';
import { characterTotals } from './021-character-totals.ts';
import { dictionaryUpgrade } from './022-dictionary-upgrade.ts';
import { firstReleaseData } from './023-first-release-data.ts';
import { redrawLiveMessages } from './024-redraw-live-messages.ts';
import { dropScoreCounts } from './025-drop-score-counts.ts';
import { plainNames } from './026-plain-names.ts';
import { absences } from './027-absences.ts';
import { quizPauses } from './028-quiz-pauses.ts';
import { roleDates } from './029-role-dates.ts';
import { retries } from './030-retries.ts';
import { notesAndChapters } from './031-notes-chapters.ts';
import { quizNotes } from './032-quiz-notes.ts';
import { allLists } from './033-all-lists.ts';
import { courses } from './034-courses.ts';
import { dungeon } from './035-dungeon.ts';
import type { Migrate } from './define.ts';

/** A released migration is never edited: add one at the end. */
export const MIGRATIONS: Readonly<Record<string, Migrate>> = {
  '001-interactions': interactions,
  '002-dictionaries': dictionaries,
  '003-characters': characters,
  '004-games': games,
  '005-server-settings': serverSettings,
  '006-learners': learners,
  '007-budgets': budgets,
  '008-table-stakes': tableStakes,
  '009-live-messages': liveMessages,
  '010-outbox': outbox,
  '011-letters-redo-bags': lettersRedoBags,
  '012-imports': imports,
  '013-reviews': reviews,
  '014-reminders': reminders,
  '015-publications': publications,
  '016-quizzes': quizzes,
  '017-adventure': adventure,
  '018-ratings': ratings,
  '019-tournaments': tournaments,
  '020-rewards': rewards,
  '021-character-totals': characterTotals,
  '022-dictionary-upgrade': dictionaryUpgrade,
  '023-first-release-data': firstReleaseData,
  '024-redraw-live-messages': redrawLiveMessages,
  '025-drop-score-counts': dropScoreCounts,
  '026-plain-names': plainNames,
  '027-absences': absences,
  '028-quiz-pauses': quizPauses,
  '029-role-dates': roleDates,
  '030-retries': retries,
  '031-notes-chapters': notesAndChapters,
  '032-quiz-notes': quizNotes,
  '033-all-lists': allLists,
  '034-courses': courses,
  '035-dungeon': dungeon,
};

/** Another process may be in the middle of a long migration. */
const MIGRATION_WAIT_MS = 60_000;

/** `foreign` holds tables, none of them made by Besace. `newer` was migrated by a later release. */
export type SchemaState = 'empty' | 'foreign' | 'older' | 'current' | 'newer';

export async function schemaStateOf({ db }: Store): Promise<SchemaState> {
  const tables = (await db.introspection.getTables({ withInternalKyselyTables: true })).map(({ name }) => name);
  const { rows: applied } = tables.includes(DEFAULT_MIGRATION_TABLE)
    ? await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db)
    : { rows: [] };
  if (applied.length === 0)
    return tables.every((name) => name.startsWith(DEFAULT_MIGRATION_TABLE)) ? 'empty' : 'foreign';
  if (applied.some(({ name }) => !(name in MIGRATIONS))) return 'newer';
  return applied.length < Object.keys(MIGRATIONS).length ? 'older' : 'current';
}

/**
 * Applies what is pending, all in one transaction, and returns its names.
 * `beforeUpgrade` runs under the lock, so in one process only, and not for a new database, which needs no `timeZone` either.
 */
export function migrate(
  { db, engine }: Store,
  beforeUpgrade?: () => Promise<void>,
  timeZone = 'UTC',
): Promise<string[]> {
  return retryWhileLocked(MIGRATION_WAIT_MS, async () => {
    const applied: string[] = [];
    const migrations = Object.entries(MIGRATIONS).map(([name, apply], index): [string, Migration] => [
      name,
      {
        async up(transaction) {
          if (index > 0 && applied.length === 0) await beforeUpgrade?.();
          await apply(transaction, engine, timeZone);
          applied.push(name);
        },
      },
    ]);
    const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };
    const { error } = await new Migrator({ db, provider }).migrateToLatest();
    if (error) throw error;
    return applied;
  });
}
