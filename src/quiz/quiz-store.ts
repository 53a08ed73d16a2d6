import { sql, type SelectQueryBuilder } from 'kysely';
import type { LiveKey } from '../live/live-store.ts';
import type { Place } from '../servers/realm-rules.ts';
import { prepared } from '../storage/prepared.ts';
import type { QuizRow } from '../storage/quiz-rows.ts';
import type { Schema } from '../storage/schema.ts';
import { onShards, type Shards } from '../storage/shards.ts';
import type { Lock, Reader, Scope, Transaction } from '../storage/store.ts';
import type { Quiz } from './quiz-rules.ts';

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

export function placeOfQuiz({ realm_id }: Pick<Quiz, 'realm_id'>): Place {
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
export function quizOwedTo(db: Reader, hostId: string, realmId: string): Promise<Quiz | undefined> {
  return quizzes(db)
    .where('host_id', '=', hostId)
    .where('realm_id', '=', realmId)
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
