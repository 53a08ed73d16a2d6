import { z } from 'zod';
import { insertRows } from '../storage/batches.ts';
import { storedJson } from '../storage/json.ts';
import { prepared } from '../storage/prepared.ts';
import type { QuizQuestionRow } from '../storage/quiz-rows.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import type { Question } from './question-rules.ts';
import type { Quiz } from './quiz-rules.ts';
import type { QuizKey } from './quiz-store.ts';

/** A damaged question has no right answer, and the quiz goes on. */
const answersSchema = z.array(z.string()).catch([]);

function questionOf({ quiz_id: _quiz, answers, ...row }: QuizQuestionRow): Question {
  return { ...row, answers: answersSchema.parse(storedJson(answers)) };
}

export function insertQuestions(tx: Transaction, quizId: string, questions: readonly Question[]): Promise<void> {
  const rows = questions.map((each) => ({ ...each, quiz_id: quizId, answers: JSON.stringify(each.answers) }));
  return insertRows(tx, 'quiz_questions', rows);
}

const selectQuestion = prepared((db: Reader, { quizId, position }: { quizId: string; position: number }) =>
  db.selectFrom('quiz_questions').selectAll().where('quiz_id', '=', quizId).where('position', '=', position),
);

export async function findQuestion(db: Reader, quizId: string, position: number): Promise<Question | undefined> {
  return (await selectQuestion(db, { quizId, position })).rows.map(questionOf)[0];
}

/** Those that were counted or skipped, in order. */
export async function closedQuestions(db: Reader, quizId: string): Promise<Question[]> {
  const closed = db
    .selectFrom('quiz_questions')
    .selectAll()
    .where('quiz_id', '=', quizId)
    .where('outcome', 'is not', null);
  return (await closed.orderBy('position').execute()).map(questionOf);
}

/** The answers to a skipped question go, so that it counts for nobody. */
export async function closeQuestion(
  tx: Transaction,
  quizId: string,
  position: number,
  outcome: NonNullable<Question['outcome']>,
): Promise<void> {
  await tx
    .updateTable('quiz_questions')
    .set({ outcome })
    .where('quiz_id', '=', quizId)
    .where('position', '=', position)
    .execute();
  if (outcome === 'skipped')
    await tx.deleteFrom('quiz_answers').where('quiz_id', '=', quizId).where('position', '=', position).execute();
}

/** A button names its own question, so a late press never counts for the next. */
export interface QuestionKey extends QuizKey {
  readonly position: number;
}

export type OpenQuestion = Question & Pick<Quiz, 'dictionary_id' | 'side' | 'mode'>;

const selectOpen = prepared((db: Reader, { id, channel_id, position }: QuestionKey) =>
  db
    .selectFrom('quizzes')
    .innerJoin('quiz_questions as asked', (join) =>
      join.onRef('asked.quiz_id', '=', 'quizzes.id').onRef('asked.position', '=', 'quizzes.position'),
    )
    .selectAll('asked')
    .select(['dictionary_id', 'side', 'mode'])
    .where('id', '=', id)
    .where('channel_id', '=', channel_id)
    .where('stage', '=', 'question')
    .where('quizzes.position', '=', position),
);

/** That question, if it still takes answers. */
export async function findOpenQuestion(db: Reader, key: QuestionKey): Promise<OpenQuestion | undefined> {
  const [row] = (await selectOpen(db, key)).rows;
  return row && { ...row, ...questionOf(row) };
}
