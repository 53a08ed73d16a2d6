import type { Member } from '../character/character-rules.ts';
import { judgeInList } from '../learning/question-service.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { addAnswer, addPlayer, hasAnswered } from './player-store.ts';
import { findOpenQuestion, type OpenQuestion, type QuestionKey } from './question-store.ts';
import { playerLocks } from './quiz-store.ts';
import type { Verdict } from './score-rules.ts';

export type Given = { readonly choice: number } | { readonly typed: string };

export type AnswerRefusal = { readonly kind: 'closed' | 'alreadyAnswered' };

/** It holds no verdict. */
export type Recorded = { readonly kind: 'recorded'; readonly answer: string };

/** The question, if this member can still answer it. */
export async function questionFor(
  db: Reader,
  key: QuestionKey,
  memberId: string,
): Promise<{ readonly kind: 'open'; readonly question: OpenQuestion } | AnswerRefusal> {
  const question = await findOpenQuestion(db, key);
  if (!question) return { kind: 'closed' };
  const isDone = await hasAnswered(db, { quiz_id: key.id, position: key.position, member_id: memberId });
  return isDone ? { kind: 'alreadyAnswered' } : { kind: 'open', question };
}

async function verdictOn(db: Reader, question: OpenQuestion, given: Given): Promise<Verdict> {
  if ('choice' in given) return given.choice === question.right_choice ? 'right' : 'wrong';
  const list = { dictionaryId: question.dictionary_id ?? '', side: question.side };
  return (await judgeInList(db, list, question.answers, given.typed)).verdict;
}

/** Judged before its transaction, which shares the quiz's lock with the other answers. Answering is also joining. */
export async function answerQuestion(
  { db, write }: Context,
  key: QuestionKey,
  member: Member,
  given: Given,
): Promise<Recorded | AnswerRefusal> {
  const question = await findOpenQuestion(db, key);
  const choice = 'choice' in given ? given.choice : null;
  const answer = 'choice' in given ? question?.answers[given.choice] : given.typed;
  // In writing, `answers` holds the right ones, which a receipt must never echo.
  if (!question || answer === undefined || (question.mode === 'typed') !== (choice === null)) return { kind: 'closed' };
  const verdict = await verdictOn(db, question, given);
  const row = { quiz_id: key.id, position: key.position, member_id: member.id, choice, verdict };
  return write(playerLocks(key), async (tx): Promise<Recorded | AnswerRefusal> => {
    const added = await addAnswer(tx, row);
    if (!added) return { kind: (await hasAnswered(tx, row)) ? 'alreadyAnswered' : 'closed' };
    if (!added.joined) await addPlayer(tx, key.id, member.id, member.name);
    return { kind: 'recorded', answer };
  });
}
