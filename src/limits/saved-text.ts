export const SHARED_ENTRY_DAYS = 90;
/** Past this many for one member, the oldest go. */
export const SAVED_TEXT_LIMIT = 1000;
