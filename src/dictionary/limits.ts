// The limits on dictionaries. They have a file of their own so that test/dictionary/budgets.test.ts can mock small ones.

export const KEY_LIMIT = 100;
export const VALUE_LIMIT = 2000;
export const NOTE_LIMIT = 1000;
export const DICTIONARY_NAME_LIMIT = 40;
export const CHAPTER_NAME_LIMIT = 40;
/** The chapters in one dictionary. */
export const CHAPTER_LIMIT = 200;

/** A dictionary has 2 ** power slots. */
export const DEFAULT_POWER = 12;
export const POWER_LIMIT = 14;

// For all of one member's dictionaries together. Characters are those of keys, values, notes and chapters.
export const DICTIONARY_LIMIT = 25;
export const MEMBER_ENTRY_LIMIT = 50_000;
export const MEMBER_CHARACTER_LIMIT = 25_000_000;
/** Past this, the oldest changes are dropped from a member's undo history. */
export const HISTORY_CHARACTER_LIMIT = 25_000_000;

/** How long a key that left its dictionary can come back with its study progress. */
export const ABSENT_DAYS = 30;

/** The answers in one part of a backup, and in one of its entries, which keeps its latest. */
export const BACKUP_ANSWER_LIMIT = 100_000;
export const ENTRY_ANSWER_LIMIT = 1000;
/** A backup's answers are not restored if the member would then have more than this. */
export const MEMBER_ANSWER_LIMIT = 500_000;

/** The characters of all the entries in one imported file. */
export const IMPORT_CHARACTER_LIMIT = 10_000_000;
/** A text file up to this size is imported as pasted lines are: with no child process, and no wait in the queue. */
export const SHORT_TEXT_BYTES = 16 * 1024;
/** The size of a backup or of an Anki package, whose media are never unpacked. */
export const PACKAGE_BYTES_LIMIT = 25 * 1024 * 1024;
/** The size of an Anki collection once unpacked, and the characters in all the fields of its notes. */
export const COLLECTION_BYTES_LIMIT = 128 * 1024 * 1024;
export const COLLECTION_CHARACTER_LIMIT = 15_000_000;

/** How long a member's last imported file stays in memory for « Mal lu ? ». */
export const UPLOAD_MINUTES = 15;
/** The memory for those files, shared by all members. It fits the largest package and some ordinary files. */
export const UPLOADS_BYTES_LIMIT = 32 * 1024 * 1024;
