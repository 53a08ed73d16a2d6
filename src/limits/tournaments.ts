export const FEWEST_ENTRANTS = 3;
export const MOST_ENTRANTS = 64;
/** For each host, in each server. */
export const OPEN_TOURNAMENT_LIMIT = 3;

export const DEFAULT_ROUND_MINUTES = 10;
export const LONGEST_ROUND_MINUTES = 7 * 24 * 60;
/** A lobby stays open for as long as a round, and at least this long. */
export const LOBBY_MINUTES = 60;
/** A match starts when its players press within this time of each other. */
export const MEETING_MINUTES = 2;

/** The winner takes the rest. */
export const FINALIST_PERCENT = 30;
