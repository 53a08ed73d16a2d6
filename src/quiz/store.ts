import { sql, type SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { insertRows, prepared, storedJson } from '../core/db/queries.ts';
import type { Lock, Reader, Schema, Scope, Transaction } from '../core/db/store.ts';
import { onShards, type Economy, type Shards } from '../core/economy.ts';
import type { LiveKey } from '../core/live/store.ts';
import {
  ranked,
  type Question,
  type Quiz,
  type QuizAnswerRow,
  type QuizPlayerRow,
  type QuizQuestionRow,
  type QuizRow,
  type Standing,
  type Tally,
  type Verdict,
} from './rules.ts';

declare module '../core/db/store.ts' {
  interface Schema {
    quizzes: QuizRow;
    quiz_questions: QuizQuestionRow;
    quiz_players: QuizPlayerRow;
    quiz_answers: QuizAnswerRow;
  }
}

export const QUIZ_KIND = 'quiz';

/** A button names a quiz only in that quiz's channel. */
export type QuizKey = Pick<Quiz, 'id' | 'channel_id'>;

export function liveKeyOf({ id }: QuizKey): LiveKey {
  return { kind: QUIZ_KIND, subjectId: id };
}

/** A channel has one quiz at a time. Answers share this lock, and a step takes it whole. */
export function scopeOf({ channel_id }: Pick<Quiz, 'channel_id'>): Scope {
  return `quiz:${channel_id}`;
}

/** The players of every quiz count as one crowd, so that they leave connections to other members. */
export function playerLocks(key: QuizKey): Lock[] {
  return [{ shared: scopeOf(key) }, { shared: 'quiz:players' }];
}

export function economyOfQuiz({ realm_id }: Pick<Quiz, 'realm_id'>): Economy {
  return { id: realm_id, isServer: true };
}

export function quizzes(db: Reader): SelectQueryBuilder<Schema, 'quizzes', Quiz> {
  return db
    .selectFrom('quizzes')
    .selectAll()
    .select([
      sql<number>`(select count(*) from quiz_players where quiz_id = quizzes.id)`.as('players'),
      sql<number>`(select count(*) from quiz_answers as given
        where given.quiz_id = quizzes.id and given.position = quizzes.position)`.as('answered'),
    ]);
}

const selectQuiz = prepared((db: Reader, { id }: { id: string }) => quizzes(db).where('id', '=', id));

export async function findQuiz(db: Reader, id: string): Promise<Quiz | undefined> {
  return (await selectQuiz(db, { id })).rows[0];
}

export async function findQuizIn(db: Reader, { id, channel_id }: QuizKey): Promise<Quiz | undefined> {
  const quiz = await findQuiz(db, id);
  return quiz?.channel_id === channel_id ? quiz : undefined;
}

export function openQuizIn(db: Reader, channelId: string): Promise<Quiz | undefined> {
  return quizzes(db).where('channel_id', '=', channelId).where('ended_at', 'is', null).executeTakeFirst();
}

export function openQuizzes(db: Reader, shards: Shards): Promise<Quiz[]> {
  return quizzes(db).where('ended_at', 'is', null).where(onShards(shards)).execute();
}

/** The latest of a host's quizzes in a server that lost its message, and whose results they have not taken. */
export function quizOwedTo(db: Reader, hostId: string, economyId: string): Promise<Quiz | undefined> {
  return quizzes(db)
    .where('host_id', '=', hostId)
    .where('realm_id', '=', economyId)
    .where('results_owed', '=', 1)
    .orderBy('id', 'desc')
    .executeTakeFirst();
}

export async function insertQuiz(tx: Transaction, row: QuizRow): Promise<void> {
  await tx.insertInto('quizzes').values(row).execute();
}

const updateById = prepared((tx: Transaction, { id, ...changes }: Partial<QuizRow> & { id: string }) =>
  tx.updateTable('quizzes').set(changes).where('id', '=', id),
);

export async function updateQuiz(tx: Transaction, { id }: QuizKey, changes: Partial<QuizRow>): Promise<void> {
  await updateById(tx, { ...changes, id });
}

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

type AnswerKey = Pick<QuizAnswerRow, 'quiz_id' | 'position' | 'member_id'>;

const insertPlayer = prepared((tx: Transaction, row: QuizPlayerRow) =>
  tx
    .insertInto('quiz_players')
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

/** False if they were playing already. */
export async function addPlayer(tx: Transaction, quiz_id: string, member_id: string, name: string): Promise<boolean> {
  return Boolean((await insertPlayer(tx, { quiz_id, member_id, name, reward: null })).numAffectedRows);
}

const insertAnswer = prepared((tx: Transaction, { quiz_id, position, member_id, choice, verdict }: QuizAnswerRow) =>
  tx
    .insertInto('quiz_answers')
    .columns(['quiz_id', 'position', 'member_id', 'choice', 'verdict'])
    .expression(
      sql`select id, position, ${member_id}, cast(${choice} as integer), ${verdict} from quizzes
        where id = ${quiz_id} and position = ${position} and stage = 'question'`,
    )
    .onConflict((conflict) => conflict.doNothing())
    .returning(
      sql<number>`(select count(*) from quiz_players where quiz_id = ${quiz_id} and member_id = ${member_id})`.as(
        'joined',
      ),
    ),
);

/** Undefined if they had answered already, or if the question has closed. One statement, since whole classes send it. */
export async function addAnswer(tx: Transaction, row: QuizAnswerRow): Promise<{ joined: number } | undefined> {
  return (await insertAnswer(tx, row)).rows[0];
}

const selectAnswer = prepared((db: Reader, { quiz_id, position, member_id }: AnswerKey) =>
  db
    .selectFrom('quiz_answers')
    .select('position')
    .where('quiz_id', '=', quiz_id)
    .where('position', '=', position)
    .where('member_id', '=', member_id),
);

export async function hasAnswered(db: Reader, key: AnswerKey): Promise<boolean> {
  return (await selectAnswer(db, key)).rows.length > 0;
}

/** They give away the verdicts of an open question, so they are read only when there is none. */
export async function standingsOf(db: Reader, quizId: string): Promise<Standing[]> {
  const rows = await db
    .selectFrom('quiz_answers')
    .select(['member_id', sql<number>`count(*)`.as('points')])
    .where('quiz_id', '=', quizId)
    .where('verdict', '<>', 'wrong')
    .groupBy('member_id')
    .execute();
  const points = new Map(rows.map((row) => [row.member_id, row.points]));
  const players = await db
    .selectFrom('quiz_players')
    .select(['member_id', 'name', 'reward'])
    .where('quiz_id', '=', quizId)
    .execute();
  return ranked(players.map((player) => ({ ...player, points: points.get(player.member_id) ?? 0 })));
}

/** From that question on. */
export function talliesOf(db: Reader, quizId: string, from = 0): Promise<Tally[]> {
  return db
    .selectFrom('quiz_answers')
    .select(['position', 'choice', 'verdict', sql<number>`count(*)`.as('count')])
    .where('quiz_id', '=', quizId)
    .where('position', '>=', from)
    .groupBy(['position', 'choice', 'verdict'])
    .execute();
}

/** One player's, by question. */
export async function verdictsOf(db: Reader, quizId: string, memberId: string): Promise<Map<number, Verdict>> {
  const rows = await db
    .selectFrom('quiz_answers')
    .select(['position', 'verdict'])
    .where('quiz_id', '=', quizId)
    .where('member_id', '=', memberId)
    .execute();
  return new Map(rows.map(({ position, verdict }) => [position, verdict]));
}

/** One question's, by player. */
export async function verdictsAt(db: Reader, quizId: string, position: number): Promise<Map<string, Verdict>> {
  const rows = await db
    .selectFrom('quiz_answers')
    .select(['member_id', 'verdict'])
    .where('quiz_id', '=', quizId)
    .where('position', '=', position)
    .execute();
  return new Map(rows.map(({ member_id, verdict }) => [member_id, verdict]));
}

export async function recordReward(tx: Transaction, quizId: string, memberId: string, reward: number): Promise<void> {
  await tx
    .updateTable('quiz_players')
    .set({ reward })
    .where('quiz_id', '=', quizId)
    .where('member_id', '=', memberId)
    .execute();
}
