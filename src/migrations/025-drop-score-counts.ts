// Ranks are now counted from the characters themselves, which is all that this table summed up.

import type { Migrate } from './define.ts';

export const dropScoreCounts: Migrate = (db) => db.schema.dropTable('score_counts').execute();
