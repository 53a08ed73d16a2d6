import { characterFor } from '../character/character-service.ts';
import { payReward } from '../character/earning-service.ts';
import { withRealm } from '../character/realm-service.ts';
import { DRAWING_GRACE_MS, markChanged } from '../live/live-store.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import type { Scope, Transaction } from '../storage/store.ts';
import { recordReward, standingsOf } from './player-store.ts';
import { closeQuestion } from './question-store.ts';
import { isOver, type Quiz, type Transition } from './quiz-rules.ts';
import { findQuizIn, liveKeyOf, placeOfQuiz, scopeOf, updateQuiz, type QuizKey } from './quiz-store.ts';
import { paidAmong } from './score-rules.ts';

/** Undefined if the quiz, as it stands under the lock, calls for no change. */
export type Rule = (quiz: Quiz) => Transition | undefined;

export interface StepOptions {
  /** The caller draws the new step, so the redraw job leaves it a moment. */
  readonly drawsItself?: boolean;
  /** What else the step writes. */
  readonly alsoWrite?: (tx: Transaction) => Promise<void>;
}

/** Paying a class takes many statements, so quizzes that end together take turns, and leave connections to others. */
const PAYING: Scope = 'quiz:';

/** The caller holds the quiz's lock. */
export async function saveStep(tx: Transaction, { quiz, closes }: Transition, drawBy: number): Promise<void> {
  const { total, stage, position, paused, deadline, remaining_ms, silent, ending, ended_at } = quiz;
  if (closes) await closeQuestion(tx, quiz.id, position, closes);
  const step = quiz.step + 1;
  await updateQuiz(tx, quiz, {
    total,
    stage,
    position,
    step,
    paused,
    deadline,
    remaining_ms,
    silent,
    ending,
    ended_at,
  });
  await markChanged(tx, liveKeyOf(quiz), drawBy);
}

async function payWinners(context: WriteContext, quiz: Quiz): Promise<void> {
  const winners = paidAmong(await standingsOf(context.tx, quiz.id), quiz);
  await withRealm(context, placeOfQuiz(quiz), async (realm) => {
    for (const { member_id: id, name } of winners) {
      const amount = await payReward(realm, await characterFor(realm, { id, name }), 'win', false);
      await recordReward(context.tx, quiz.id, id, amount);
    }
  });
}

/** Applies a rule in one transaction, and says whether it changed anything. Only the last step locks any gold. */
export function takeStep(context: Context, key: QuizKey, rule: Rule, options: StepOptions = {}): Promise<boolean> {
  const { write, now, calendar } = context;

  async function attempt(realm?: Scope): Promise<boolean> {
    const result = await write(
      realm ? [PAYING, scopeOf(key), realm] : [scopeOf(key)],
      async (tx): Promise<boolean | Scope> => {
        const before = await findQuizIn(tx, key);
        const transition = before && rule(before);
        if (!transition) return false;
        const { quiz } = transition;
        const mayPay = isOver(quiz) && before.stage !== 'lobby';
        if (mayPay && !realm) return `realm:${quiz.realm_id}`;
        await options.alsoWrite?.(tx);
        await saveStep(tx, transition, options.drawsItself ? now + DRAWING_GRACE_MS : now);
        if (mayPay) await payWinners({ tx, now, calendar }, quiz);
        return true;
      },
    );
    return typeof result === 'boolean' ? result : attempt(result);
  }

  return attempt();
}
