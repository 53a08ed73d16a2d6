export const PUBLISHED_PER_SERVER = 100;
export const FOLLOWED_PER_MEMBER = 50;
/** How long progress on a list outlives access to it. */
export const LOST_LIST_DAYS = 30;
