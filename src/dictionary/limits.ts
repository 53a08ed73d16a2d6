export const KEY_LIMIT = 100;
export const VALUE_LIMIT = 2000;
export const NAME_LIMIT = 40;

export const DEFAULT_POWER = 12;
export const POWER_LIMIT = 14;
export const DICTIONARY_LIMIT = 25;
export const MEMBER_ENTRY_LIMIT = 50_000;

/** In characters of keys and values, as the file has them. */
export const IMPORT_CHARACTER_LIMIT = 10_000_000;
/** A backup, or an Anki package, whose media are never unpacked. */
export const PACKAGE_BYTES_LIMIT = 25 * 1024 * 1024;
/** Its collection once unpacked, and all the fields of its notes. */
export const COLLECTION_BYTES_LIMIT = 128 * 1024 * 1024;
export const COLLECTION_CHARACTER_LIMIT = 15_000_000;

export const MEMBER_CHARACTER_LIMIT = 25_000_000;
/** Past this, the oldest changes in a member's undo history go first. */
export const HISTORY_CHARACTER_LIMIT = 25_000_000;

/** How long a member's last imported file stays in memory for « Mal lu ? ». */
export const UPLOAD_MINUTES = 15;
/** For all members together: room for the largest package and some ordinary files. */
export const UPLOADS_BYTES_LIMIT = 32 * 1024 * 1024;

export const UNDO_HOURS = 24;
