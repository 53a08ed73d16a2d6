// One review of a card, for the tests that call the scheduler directly.

import type { Grade } from '../../src/study/cards.ts';
import { Calendar } from '../../src/core/time.ts';

export const reviewAt = (at: number, grade: Grade = 'good', calendar = new Calendar('UTC'), entryId = 'word') =>
  ({ card: { entryId, side: 'key' }, grade, at, calendar }) as const;
