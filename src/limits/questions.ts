/** A longer answer is not asked in writing. */
export const TYPED_ANSWER_LIMIT = 100;

export const CHOICE_COUNT = 4;
/** A longer choice is cut. */
export const CHOICE_LENGTH_LIMIT = 300;
