// Lets a key that left its dictionary find its study progress again, however it comes back. Progress is stored by
// entry id, so the id of a removed entry is kept for a while under a hash of its key, and the key itself is not.

import { hash } from 'node:crypto';
import { sql } from 'kysely';
import * as z from 'zod';
import { inBatches, insertRows, parseStoredJson, prepared } from '../core/db/queries.ts';
import type { Reader, TimedTransaction } from '../core/db/store.ts';
import { DAY_MS } from '../core/time.ts';
import { ABSENT_DAYS, MEMBER_ENTRY_LIMIT } from './limits.ts';
import type { Dictionary, StoredEntry } from './rules.ts';

export interface AbsentEntryRow {
  entry_id: string;
  dictionary_id: string;
  fingerprint: string;
  expires_at: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    absent_entries: AbsentEntryRow;
  }
}

/** These are stored, so a change needs a migration. */
function fingerprintOf({ id }: Dictionary, identity: string): string {
  return hash('sha256', `${id} ${identity}`, 'base64url').slice(0, 20);
}

/** Those of these entries on which some learner has a card. */
export async function findStudied(db: Reader, entries: readonly StoredEntry[]): Promise<StoredEntry[]> {
  const studied = new Set<string>();
  const cards = db.selectFrom('flashcards').select('entry_id').distinct();
  await inBatches(entries, async (batch) => {
    const ids = batch.map(({ id }) => id);
    for (const { entry_id } of await cards.where('entry_id', 'in', ids).execute()) studied.add(entry_id);
  });
  return entries.filter(({ id }) => studied.has(id));
}

/** An entry that nobody has studied leaves no trace. */
export async function markAbsent(
  { tx, now }: TimedTransaction,
  dictionary: Dictionary,
  entries: readonly StoredEntry[],
): Promise<void> {
  const studied = await findStudied(tx, entries);
  if (studied.length === 0) return;
  const shared = { dictionary_id: dictionary.id, expires_at: now + ABSENT_DAYS * DAY_MS };
  const rows = studied.map(({ id, identity }) => ({
    entry_id: id,
    fingerprint: fingerprintOf(dictionary, identity),
    ...shared,
  }));
  await insertRows(tx, 'absent_entries', rows);

  // Absent entries count in no budget, so a member keeps only the latest, and no more than they could have present.
  const owned = tx.selectFrom('dictionaries').select('id').where('owner_id', '=', dictionary.owner_id);
  const theirs = tx.selectFrom('absent_entries').select('entry_id').where('dictionary_id', 'in', owned);
  const oldest = theirs.orderBy('expires_at', 'desc').limit(rows.length).offset(MEMBER_ENTRY_LIMIT);
  await tx.deleteFrom('absent_entries').where('entry_id', 'in', oldest).execute();
}

export function markPresent({ tx }: TimedTransaction, entryIds: readonly string[]): Promise<void> {
  return inBatches(entryIds, (batch) => tx.deleteFrom('absent_entries').where('entry_id', 'in', batch).execute());
}

const selectAny = prepared((db: Reader, { id }: { id: string }) =>
  db.selectFrom('absent_entries').select('entry_id').where('dictionary_id', '=', id).limit(sql.lit(1)),
);

/** The ids that these keys last had in the dictionary, by identity, for those whose progress is still kept. */
export async function findFormerIds(
  { tx, now }: TimedTransaction,
  dictionary: Dictionary,
  identities: readonly string[],
): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  // Most dictionaries have no absent entry, and then no key needs hashing.
  if (identities.length === 0 || (await selectAny(tx, { id: dictionary.id })).rows.length === 0) return ids;
  const kept = tx
    .selectFrom('absent_entries')
    .selectAll()
    .where('dictionary_id', '=', dictionary.id)
    .where('expires_at', '>', now);
  await inBatches(identities, async (batch) => {
    const byFingerprint = new Map(batch.map((identity) => [fingerprintOf(dictionary, identity), identity]));
    const rows = await kept.where('fingerprint', 'in', [...byFingerprint.keys()]).execute();
    for (const { fingerprint, entry_id } of rows.toSorted((a, b) => a.expires_at - b.expires_at))
      ids.set(byFingerprint.get(fingerprint) ?? '', entry_id);
  });
  return ids;
}

/**
 * The id for an entry that is renamed. If its new key is an absent one, as when a word was typed again with a slip,
 * both keys have progress. The entry takes the id with more answers, and the other id stays absent under its old key.
 */
export async function chooseIdOfRenamed(
  writing: TimedTransaction,
  dictionary: Dictionary,
  { id }: StoredEntry,
  identity: string,
): Promise<string> {
  const formerId = (await findFormerIds(writing, dictionary, [identity])).get(identity);
  if (formerId === undefined) return id;
  return (await countAnswers(writing.tx, formerId)) > (await countAnswers(writing.tx, id)) ? formerId : id;
}

const answeredSchema = z.object({ reps: z.number() });

/** How often all learners together have answered an entry's cards. */
async function countAnswers(db: Reader, entryId: string): Promise<number> {
  const cards = await db.selectFrom('flashcards').select('memory').where('entry_id', '=', entryId).execute();
  return cards.reduce(
    (sum, { memory }) => sum + (answeredSchema.safeParse(parseStoredJson(memory)).data?.reps ?? 0),
    0,
  );
}
