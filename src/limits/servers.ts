/** The most that a manager moves at once, or sets as a starting purse or as the daily gold. */
export const GOLD_LIMIT = 1_000_000;

export const SERVER_RETENTION_DAYS = 30;
