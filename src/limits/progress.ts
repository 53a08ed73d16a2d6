export const WEEKS_SHOWN = 4;
export const DAYS_FORESEEN = 7;
/** As many as a menu holds. */
export const SET_ASIDE_LISTED = 25;
