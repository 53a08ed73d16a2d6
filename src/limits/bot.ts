/** Members who are served or waiting, each with one piece of bulk work. */
export const BULK_QUEUE_LIMIT = 200;

export const CONFIRMATION_MINUTES = 15;
