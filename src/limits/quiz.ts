export const QUIZ_QUESTIONS = { min: 1, usual: 10, max: 50 } as const;
export const QUIZ_SECONDS = { min: 5, usual: 20, max: 120 } as const;

export const LOBBY_MINUTES = 10;
export const REVEAL_SECONDS = 5;
/** A quiz that is left paused would hold its channel for ever. */
export const PAUSE_MINUTES = 60;
/** So many questions in a row with no answer end a quiz. */
export const SILENT_QUESTIONS = 3;

export const NAMED_PLAYERS = 5;
/** With fewer, nobody is paid. */
export const PAID_FROM_PLAYERS = 3;
export const QUIZ_RESULT_DAYS = 30;
