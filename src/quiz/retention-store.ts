import { sql, type Expression, type SqlBool } from 'kysely';
import { deleteLiveMessages } from '../live/live-store.ts';
import { deleteBatch } from '../storage/batches.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import type { Quiz } from './quiz-rules.ts';
import { QUIZ_KIND, quizzes } from './quiz-store.ts';

// Quizzes as a whole: to export, erase and prune them.

/** As host, author of the list or player. */
export function quizzesNaming(db: Reader, memberId: string): Promise<Quiz[]> {
  const ids = sql<string>`(select id from quizzes where host_id = ${memberId}
    union select id from quizzes where author_id = ${memberId}
    union select quiz_id from quiz_players where member_id = ${memberId})`;
  return quizzes(db)
    .where(sql<SqlBool>`id in ${ids}`)
    .orderBy('id')
    .execute();
}

export function findPlayer(
  db: Reader,
  quizId: string,
  memberId: string,
): Promise<{ name: string; reward: number | null } | undefined> {
  return db
    .selectFrom('quiz_players')
    .select(['name', 'reward'])
    .where('quiz_id', '=', quizId)
    .where('member_id', '=', memberId)
    .executeTakeFirst();
}

/** All that remains of a player is that there was one more. */
export async function forgetPlayer(tx: Transaction, memberId: string): Promise<void> {
  const played = tx.selectFrom('quiz_players').select('quiz_id').where('member_id', '=', memberId);
  await tx
    .updateTable('quizzes')
    .set({ erased_players: sql`erased_players + 1` })
    .where('id', 'in', played)
    .execute();
  await tx.deleteFrom('quiz_answers').where('quiz_id', 'in', played).where('member_id', '=', memberId).execute();
  await tx.deleteFrom('quiz_players').where('member_id', '=', memberId).execute();
}

export async function forgetHost(tx: Transaction, memberId: string): Promise<void> {
  await tx
    .updateTable('quizzes')
    .set({ host_id: null, host_name: null, results_owed: 0 })
    .where('host_id', '=', memberId)
    .execute();
}

/** The players keep their verdicts, without the words. */
export async function forgetAuthor(tx: Transaction, memberId: string): Promise<void> {
  const written = tx.selectFrom('quizzes').select('id').where('author_id', '=', memberId);
  await tx
    .updateTable('quiz_questions')
    .set({ key: '', value: '', answers: '[]' })
    .where('quiz_id', 'in', written)
    .execute();
  await tx
    .updateTable('quizzes')
    .set({ dictionary_id: null, author_id: null, list_name: null })
    .where('author_id', '=', memberId)
    .execute();
}

/** Deletes one batch of a quiz that matches, itself last, and says how many rows. */
async function deleteQuizBatch(tx: Transaction, where: Expression<SqlBool>): Promise<number> {
  const quiz = await tx.selectFrom('quizzes').select('id').where(where).limit(1).executeTakeFirst();
  if (!quiz) return 0;
  const own = sql<SqlBool>`quiz_id = ${quiz.id}`;
  const deleted =
    (await deleteBatch(tx, 'quiz_answers', ['quiz_id', 'position', 'member_id'], own)) ||
    (await deleteBatch(tx, 'quiz_players', ['quiz_id', 'member_id'], own));
  if (deleted > 0) return deleted;
  await tx.deleteFrom('quiz_questions').where(own).execute();
  await deleteLiveMessages(tx, QUIZ_KIND, [quiz.id]);
  return deleteBatch(tx, 'quizzes', ['id'], sql`id = ${quiz.id}`);
}

export function deleteQuizzesIn(tx: Transaction, realmId: string): Promise<number> {
  return deleteQuizBatch(tx, sql`realm_id = ${realmId}`);
}

export function deleteQuizzesEndedBy(tx: Transaction, time: number): Promise<number> {
  return deleteQuizBatch(tx, sql`ended_at <= ${time}`);
}
