export const NEW_CARDS_PER_DAY = 20;
/** What « Encore 10 » adds to them. */
export const EXTRA_NEW_CARDS = 10;
export const SITTING_DAYS = 7;
export const HARDEST_WORDS = 10;
export const RIGHT_ANSWERS_PER_COIN = 10;
