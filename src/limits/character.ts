export const CHARACTER_NAME_LIMIT = 32;
export const BAG_SLOTS = 5;
export const STARTING_FORCE = 10;
export const FORCE_LIMIT = 20;
/** A sale for so much gold asks first. */
export const COSTLY_SALE = 20;

export const CATALOGUE_LIMIT = 200;
export const ITEM_NAME_LIMIT = 60;
export const CAPTION_LIMIT = 100;
export const PRICE_LIMIT = 100_000;
export const GRAMS_LIMIT = 100_000;

export const REWARDS = { win: 3, loss: 1, draw: 1 } as const;
export const DAILY_REWARD_LIMIT = 15;
export const DAILY_BOT_REWARD_LIMIT = 6;

export const ERASURE_DAYS = 30;
