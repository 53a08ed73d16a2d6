export interface DictionaryRow {
  id: string;
  /** Empty once its owner is erased. */
  owner_id: string;
  /** Null until its owner names it. */
  name: string | null;
  power: number;
  /** Its owner set the power, so no import changes it. */
  power_chosen: number;
  size: number;
  /** Of all its keys and values. */
  characters: number;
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

/** A change that can be undone. Its steps are in `undo_steps`. */
export interface UndoChangeRow {
  dictionary_id: string;
  revision: number;
  owner_id: string;
  /** 0 once it is dropped, until its steps are deleted. */
  at: number;
  /** Of the keys and values that its steps hold. */
  characters: number;
  /** How many entries undoing it would bring back, and how many it would remove. */
  restores: number;
  removes: number;
  /** One of its keys: of an entry that would come back, if any would. */
  sample: string | null;
  /** If it is an undo, the revision that it took back. */
  undoes: number | null;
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
  /** In an undo alone: the revision of the entry that it put back, or 0 if it put none. */
  written: number | null;
  at: number;
}

/** A text that a button needs later: an entry shown in public, the words of a paged search, a name to restore. */
export interface SavedTextRow {
  id: string;
  owner_id: string;
  key: string;
  value: string;
  expires_at: number;
}

export interface DictionaryTables {
  dictionaries: DictionaryRow;
  entries: EntryRow;
  undo_changes: UndoChangeRow;
  undo_steps: UndoStepRow;
  snippets: SavedTextRow;
}
