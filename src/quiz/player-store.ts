import { sql } from 'kysely';
import { prepared } from '../storage/prepared.ts';
import type { QuizAnswerRow, QuizPlayerRow } from '../storage/quiz-rows.ts';
import type { Reader, Transaction } from '../storage/store.ts';
import { ranked, type Standing, type Tally, type Verdict } from './score-rules.ts';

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
