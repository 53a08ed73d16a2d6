import type { Reader } from '../storage/store.ts';
import { standingsOf, talliesOf } from './player-store.ts';
import type { Question } from './question-rules.ts';
import { closedQuestions, findQuestion } from './question-store.ts';
import type { Quiz } from './quiz-rules.ts';
import { findQuiz } from './quiz-store.ts';
import { hardestOf, leadersOf, type HardWord, type Leaders, type Tally } from './score-rules.ts';

interface Timed {
  readonly quiz: Quiz;
  /** For a step that is about to be shown, counted from now. */
  readonly closesAt: number;
}

export type LobbyScene = Timed & { readonly stage: 'lobby' };
export type QuestionScene = Timed & { readonly stage: 'question'; readonly question: Question };

export interface RevealScene extends Timed {
  readonly stage: 'reveal';
  readonly question: Question;
  readonly tallies: readonly Tally[];
  readonly leaders: Leaders;
}

export interface EndScene extends Timed {
  readonly stage: 'over';
  /** False for a lobby that expired or was cancelled. */
  readonly wasStarted: boolean;
  readonly counted: number;
  readonly leaders: Leaders;
  readonly hardest: readonly HardWord[];
}

/** All that a quiz's message shows. */
export type Scene = LobbyScene | QuestionScene | RevealScene | EndScene;

export async function loadScene(db: Reader, id: string, now: number): Promise<Scene | undefined> {
  const quiz = await findQuiz(db, id);
  if (!quiz) return undefined;
  const { stage, position } = quiz;
  const timed = { quiz, closesAt: quiz.deadline ?? now + quiz.remaining_ms };
  if (stage === 'lobby') return { ...timed, stage };
  const question = await findQuestion(db, id, position);
  if (stage === 'over') {
    const counted = (await closedQuestions(db, id)).filter(({ outcome }) => outcome === 'counted');
    const hardest = hardestOf(counted, await talliesOf(db, id));
    return {
      ...timed,
      stage,
      wasStarted: question !== undefined,
      counted: counted.length,
      leaders: leadersOf(await standingsOf(db, id)),
      hardest,
    };
  }
  if (!question || stage === 'question') return question && { ...timed, stage: 'question', question };
  const tallies = await talliesOf(db, id, position);
  return { ...timed, stage, question, tallies, leaders: leadersOf(await standingsOf(db, id)) };
}
