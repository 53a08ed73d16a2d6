export const OPEN_TABLE_LIMIT = 5;
export const COUNTED_WINS_PER_PAIR = 3;
export const FINISHED_GAME_DAYS = 30;
export const OUTAGE_GRACE_MINUTES = 10;

// The classic game
export const TRICK_LIMIT = 1000;

// The duel
export const MAX_HEALTH = 40;
export const STARTING_MANA = 2;
export const HAND_SIZE = 3;
export const LIGHTEST_BLOW = 4;
export const HEAVIEST_BLOW = 14;
/** One round in this many is played in the gloom. */
export const GLOOM_ODDS = 4;
export const GLOOM_PENALTY = 2;
export const MANA_BONUS = 3;
/** No armour brings a blow below this. */
export const LEAST_DAMAGE = 1;
export const ROUND_LIMIT = 20;
/** Missing this many rounds in a row loses the duel. */
export const ABSENCE_LIMIT = 2;
