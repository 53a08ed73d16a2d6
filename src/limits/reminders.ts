export const IGNORED_REMINDER_LIMIT = 7;
export const REMINDER_LATENESS_HOURS = 2;
/** A fifth of the 50 requests a second that Discord gives a bot. */
export const REMINDERS_PER_SECOND = 10;
export const NEW_CARDS_LIMIT = 500;
