// The quiz's four tables, its locks, and the queries that several files share. No rule of the game is decided here.

import { sql, type SelectQueryBuilder } from 'kysely';
import * as z from 'zod';
import { parseStoredJson, prepared } from '../core/db/queries.ts';
import type { Reader, Schema, Scope, Transaction } from '../core/db/store.ts';
import { onShards, type Shards } from '../core/economy.ts';
import type { LiveKey } from '../core/live/store.ts';
import { judgementSchema, type Judgement } from '../study/judge.ts';
import type { Quiz, QuizPlayer, QuizQuestion, QuizRow, QuizVerdict } from './rules.ts';

/** `answers` is stored as JSON. */
type QuestionRow = Omit<QuizQuestion, 'answers'> & { quiz_id: string; answers: string };

/** The primary key is the first three columns, so a player has one answer to each question. */
export interface QuizAnswerRow {
  quiz_id: string;
  position: number;
  member_id: string;
  /** Null in a typed quiz. What was typed is not stored. */
  choice: number | null;
  verdict: QuizVerdict;
  /** What differed in a typed answer, as the judge names it, parted by spaces. */
  differences: string;
}

declare module '../core/db/store.ts' {
  interface Schema {
    quizzes: QuizRow;
    quiz_questions: QuestionRow;
    quiz_players: QuizPlayer & { quiz_id: string };
    quiz_answers: QuizAnswerRow;
  }
}

export const QUIZ_KIND = 'quiz';

export function quizMessageKey({ id }: Pick<Quiz, 'id'>): LiveKey {
  return { kind: QUIZ_KIND, subjectId: id };
}

/** Locks by channel, as a channel has one quiz at a time. Answers take it shared, and state changes exclusively. */
export function quizLock({ channel_id }: Pick<Quiz, 'channel_id'>): Scope {
  return `quiz:${channel_id}`;
}

// Quizzes

export function selectQuizzes(db: Reader): SelectQueryBuilder<Schema, 'quizzes', Quiz> {
  return db
    .selectFrom('quizzes')
    .selectAll()
    .select([
      sql<number>`(select count(*) from quiz_players where quiz_id = quizzes.id)`.as('players'),
      sql<number>`(select count(*) from quiz_answers as given
        where given.quiz_id = quizzes.id and given.position = quizzes.position)`.as('answered'),
    ]);
}

const selectQuiz = prepared((db: Reader, { id }: { id: string }) => selectQuizzes(db).where('id', '=', id));

export async function findQuiz(db: Reader, id: string): Promise<Quiz | undefined> {
  return (await selectQuiz(db, { id })).rows[0];
}

/** A button carries the quiz's id, and only works in that quiz's channel. */
export type QuizKey = Pick<Quiz, 'id' | 'channel_id'>;

export async function findQuizIn(db: Reader, { id, channel_id }: QuizKey): Promise<Quiz | undefined> {
  const quiz = await findQuiz(db, id);
  return quiz?.channel_id === channel_id ? quiz : undefined;
}

export function findOpenQuiz(db: Reader, channelId: string): Promise<Quiz | undefined> {
  return selectQuizzes(db).where('channel_id', '=', channelId).where('ended_at', 'is', null).executeTakeFirst();
}

export function listOpenQuizzes(db: Reader, shards: Shards): Promise<Quiz[]> {
  return selectQuizzes(db).where('ended_at', 'is', null).where(onShards(shards)).execute();
}

export const updateQuiz = prepared((tx: Transaction, { id, ...changes }: Partial<QuizRow> & { id: string }) =>
  tx.updateTable('quizzes').set(changes).where('id', '=', id),
);

// Questions

/** Damaged JSON is read as no answers, so that the quiz can go on. */
const answersSchema = z.array(z.string()).catch([]);

function parseQuestion({ quiz_id: _quiz, answers, ...row }: QuestionRow): QuizQuestion {
  return { ...row, answers: answersSchema.parse(parseStoredJson(answers)) };
}

const selectQuestion = prepared((db: Reader, { quizId, position }: { quizId: string; position: number }) =>
  db.selectFrom('quiz_questions').selectAll().where('quiz_id', '=', quizId).where('position', '=', position),
);

export async function findQuestion(db: Reader, quizId: string, position: number): Promise<QuizQuestion | undefined> {
  return (await selectQuestion(db, { quizId, position })).rows.map(parseQuestion)[0];
}

/** The questions that were counted or skipped, in order. */
export async function closedQuestions(db: Reader, quizId: string): Promise<QuizQuestion[]> {
  const questions = db.selectFrom('quiz_questions').selectAll().where('quiz_id', '=', quizId);
  return (await questions.where('outcome', 'is not', null).orderBy('position').execute()).map(parseQuestion);
}

/** A button carries its own question's position, so a late press never counts for the next question. */
export type QuestionKey = QuizKey & Pick<Quiz, 'position'>;

export type OpenQuestion = QuizQuestion & Pick<Quiz, 'dictionary_id' | 'chapter_id' | 'side' | 'mode'>;

const selectOpenQuestion = prepared((db: Reader, { id, channel_id, position }: QuestionKey) =>
  db
    .selectFrom('quizzes')
    .innerJoin('quiz_questions as asked', 'asked.quiz_id', 'quizzes.id')
    .selectAll('asked')
    .select(['dictionary_id', 'chapter_id', 'side', 'mode'])
    .where('id', '=', id)
    .where('channel_id', '=', channel_id)
    .where('stage', '=', 'question')
    .where('quizzes.position', '=', position)
    .where('asked.position', '=', position),
);

/** Undefined unless the quiz is asking that question now. */
export async function findOpenQuestion(db: Reader, key: QuestionKey): Promise<OpenQuestion | undefined> {
  const [row] = (await selectOpenQuestion(db, key)).rows;
  return row && { ...row, ...parseQuestion(row) };
}

// Players and their answers

/** Does nothing if they already play. */
export const insertPlayer = prepared((tx: Transaction, row: Omit<Schema['quiz_players'], 'reward'>) =>
  tx
    .insertInto('quiz_players')
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

/** One player's verdicts, by question and in order. */
export async function verdictsOf(db: Reader, quizId: string, memberId: string): Promise<Map<number, Judgement>> {
  const rows = await db
    .selectFrom('quiz_answers')
    .select(['position', 'verdict', 'differences'])
    .where('quiz_id', '=', quizId)
    .where('member_id', '=', memberId)
    .orderBy('position')
    .execute();
  return new Map(
    rows.map(({ position, verdict, differences }) => [
      position,
      judgementSchema.parse({ verdict, differences: differences.match(/\S+/g) ?? [] }),
    ]),
  );
}

const selectAnswer = prepared((db: Reader, { id, position, memberId }: QuestionKey & { memberId: string }) =>
  db
    .selectFrom('quiz_answers')
    .select('position')
    .where('quiz_id', '=', id)
    .where('position', '=', position)
    .where('member_id', '=', memberId),
);

export async function hasAnswered(db: Reader, key: QuestionKey, memberId: string): Promise<boolean> {
  return (await selectAnswer(db, { ...key, memberId })).rows.length > 0;
}
