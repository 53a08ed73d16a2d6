import type { Crib } from '../playground/site/classmates.ts';
import { openAsIs } from '../src/operations/inspection.ts';
import { findQuestion } from '../src/quiz/question-store.ts';
import { withStore } from '../src/storage/open.ts';

/** Lets the playground's simulated players know their words, from the playground's own database. */
export function cribFrom(databaseUrl: string): Crib {
  return async (quizId, position) => {
    const question = await withStore(openAsIs(databaseUrl), ({ reader }) => findQuestion(reader, quizId, position));
    return question && { choice: question.right_choice, text: question.answers[0] ?? '' };
  };
}
