import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import type { Entry } from '../dictionary/entry-rules.ts';
import { entriesById } from '../dictionary/entry-store.ts';
import { HARDEST_WORDS } from '../limits/learning.ts';
import { followersOf } from '../lists/follow-store.ts';
import { findPublished } from '../lists/publication-store.ts';
import { nextTurn } from '../storage/batches.ts';
import type { Reader } from '../storage/store.ts';
import { missesOf, standingsOf, type Standing } from './report-store.ts';

export interface Follower {
  readonly name: string;
  readonly seen: number;
  readonly known: number;
  readonly lastDay?: string;
}

export interface Report {
  /** Private followers are in this, and in nothing else. */
  readonly count: number;
  /** Those who know the fewest words first. */
  readonly followers: readonly Follower[];
  readonly mostMissed: readonly (Entry & { readonly misses: number })[];
}

/** How many followers one query reads. SQLite holds up everyone else meanwhile, whereas PostgreSQL is quicker with many. */
const STANDINGS_AT_ONCE = { sqlite: 16, postgres: 256 } as const;
const MISSES_AT_ONCE = 64;

const byName = new Intl.Collator('fr').compare;

async function* inTurns(ids: readonly string[], size: number): AsyncGenerator<string[]> {
  for (let start = 0; start < ids.length; start += size) yield nextTurn().then(() => ids.slice(start, start + size));
}

async function mostMissedBy(db: Reader, dictionary: Dictionary, ids: readonly string[]): Promise<Report['mostMissed']> {
  const totals = new Map<string, number>();
  for await (const some of inTurns(ids, MISSES_AT_ONCE)) {
    for (const { entry_id, misses } of await missesOf(db, dictionary.id, some))
      totals.set(entry_id, (totals.get(entry_id) ?? 0) + misses);
  }
  const worst = [...totals].toSorted(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1)).slice(0, HARDEST_WORDS);
  const entries = await entriesById(
    db,
    dictionary,
    worst.map(([id]) => id),
  );
  return entries
    .map((entry) => ({ ...entry, misses: totals.get(entry.id) ?? 0 }))
    .toSorted((a, b) => b.misses - a.misses || a.slot - b.slot);
}

/** For the dictionary's owner. Undefined unless it is published in that server. */
export async function reportOn(db: Reader, dictionary: Dictionary, serverId: string): Promise<Report | undefined> {
  const publication = { dictionary_id: dictionary.id, realm_id: serverId };
  if (!(await findPublished(db, publication))) return undefined;
  const all = await followersOf(db, publication);
  const open = all.flatMap(({ learner_id: id, name }) => (name === null ? [] : { id, name }));
  const ids = open.map(({ id }) => id);
  const standings = new Map<string, Standing>();
  for await (const some of inTurns(ids, STANDINGS_AT_ONCE[db.key.engine])) {
    for (const standing of await standingsOf(db, dictionary.id, some)) standings.set(standing.learnerId, standing);
  }
  const followers = open
    .map(({ id, name }): Follower => ({ name, seen: 0, known: 0, ...standings.get(id) }))
    .toSorted((a, b) => a.known - b.known || byName(a.name, b.name));
  return { count: all.length, followers, mostMissed: await mostMissedBy(db, dictionary, ids) };
}
