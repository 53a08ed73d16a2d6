export const REWARD_LIMIT = 25;
export const ROLE_DAYS_LIMIT = 365;
/** A timed role that has so long left is not extended. */
export const ROLE_DAYS_AHEAD_LIMIT = 3650;
export const STOCK_LIMIT = 100_000;
/** How many vouchers of one member may wait in a server. */
export const VOUCHER_LIMIT = 25;
/** How long `/sac` tells of a refund. */
export const REFUND_SHOWN_DAYS = 7;
/** How long the bot tries to take a role back from a member who erased their data. */
export const TAKE_BACK_DAYS = 30;
