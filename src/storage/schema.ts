import type { Kysely } from 'kysely';

// Times are milliseconds since 1970, days are YYYY-MM-DD in TIME_ZONE, and flags are 0 or 1 (SQLite has no booleans).

export interface DictionaryRow {
  id: string;
  owner_id: string;
  /** Null until its owner names it. */
  name: string | null;
  power: number;
  size: number;
  first_free: number;
  /** Rises with each change. It follows the clock, so that a number is never reused after a restore. */
  revision: number;
  /** The owner's open dictionary is the one with the highest value. */
  opened: number;
  deleted_at: number | null;
}

export interface EntryRow {
  id: string;
  dictionary_id: string;
  slot: number;
  key: string;
  value: string;
  identity: string;
  folded_key: string;
  folded_value: string;
  /** The dictionary's revision when this entry was last written. */
  revision: number;
}

/** What one change did to one key. */
export interface UndoStepRow {
  dictionary_id: string;
  revision: number;
  identity: string;
  /** The entry before the change, as JSON; null if there was none. */
  before: string | null;
  removed: number;
  /** The change is undone whole or not at all. */
  indivisible: number;
  at: number;
}

/** A text that a button needs later: an entry shown in public, the words of a paged search, a name to restore. */
export interface SnippetRow {
  id: string;
  owner_id: string;
  key: string;
  value: string;
  expires_at: number;
}

export interface FlashcardRow {
  dictionary_id: string;
  entry_id: string;
  side: 'key' | 'value';
  due: number;
  first_day: string;
  memory: string;
}

export interface SittingRow {
  id: string;
  dictionary_id: string;
  state: string;
  at: number;
}

/** A server, or one member's direct messages with the bot. */
export interface RealmRow {
  id: string;
  /** The server's id without its 22 low bits, from which Discord derives its shard. Null for direct messages. */
  shard_key: number | null;
  starting_purse: number;
  daily_gold: number;
  stakes: number;
  gifts: number;
  /** Its own items as JSON; null for the default catalogue. */
  catalogue: string | null;
  left_at: number | null;
}

export interface CharacterRow {
  realm_id: string;
  member_id: string;
  name: string;
  force: number;
  purse: number;
  bag: string;
  wins: number;
  losses: number;
  draws: number;
  daily_day: string;
  reward_day: string;
  rewarded: number;
  rewarded_by_bot: number;
}

export interface LedgerRow {
  realm_id: string;
  member_id: string;
  id: string;
  amount: number;
  reason: string;
  item: string | null;
  other_member_id: string | null;
  at: number;
}

/** How many characters of a realm have each score, so that a rank is found without counting them. */
export interface ScoreCountRow {
  realm_id: string;
  measure: 'wins' | 'purse';
  score: number;
  members: number;
}

export interface GameTableRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  guest_id: string | null;
  state: string;
  version: number;
  /** Null once the table is over. */
  deadline: number | null;
  /** The day on which this game counted as a win, if it did. */
  counted_day: string | null;
  updated_at: number;
  channel_id: string;
  message_id: string | null;
  /** The latest interaction token that can edit the message, and when it was issued. */
  token: string | null;
  token_at: number;
  /** When to draw the message again; null while it shows the latest version, or once that is given up. */
  redraw_at: number | null;
  redraw_attempts: number;
}

export interface Schema {
  handled_interactions: { id: string; at: number };
  dictionaries: DictionaryRow;
  entries: EntryRow;
  undo_steps: UndoStepRow;
  snippets: SnippetRow;
  flashcards: FlashcardRow;
  sittings: SittingRow;
  realms: RealmRow;
  characters: CharacterRow;
  ledger: LedgerRow;
  score_counts: ScoreCountRow;
  game_tables: GameTableRow;
  secrets: { name: string; value: string };
  erasures: { member_hash: string; at: number };
}

/** The database, or a transaction on it. */
export type Sql = Kysely<Schema>;

export type Engine = 'sqlite' | 'postgres';
