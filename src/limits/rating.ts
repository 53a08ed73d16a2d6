export const STARTING_RATING = 1500;
export const RATED_DUELS_PER_PAIR = 3;
/** A rating whose deviation is above this is provisional. */
export const SURE_DEVIATION = 110;
