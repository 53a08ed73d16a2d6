import { NAMED_PLAYERS, PAID_FROM_PLAYERS } from '../limits/quiz.ts';
import type { QuizAnswerRow, QuizPlayerRow } from '../storage/quiz-rows.ts';
import { hasText, type Question } from './question-rules.ts';
import type { Quiz } from './quiz-rules.ts';

const HARDEST_SHOWN = 3;

export type Verdict = QuizAnswerRow['verdict'];
export type Score = Readonly<Omit<QuizPlayerRow, 'quiz_id'> & { points: number }>;
export type Standing = Score & { readonly rank: number };

/** How many players gave one kind of answer to one question. */
export type Tally = Readonly<Pick<QuizAnswerRow, 'position' | 'choice' | 'verdict'> & { count: number }>;

export function earnsPoint(verdict: Verdict | undefined): boolean {
  return verdict === 'right' || verdict === 'almost';
}

export function countIn(tallies: readonly Tally[], isCounted: (tally: Tally) => boolean): number {
  return tallies.reduce((sum, tally) => sum + (isCounted(tally) ? tally.count : 0), 0);
}

const names = new Intl.Collator('fr');

/** Equal scores share a rank, and stand in the order of their names: speed counts for nothing. */
export function ranked(scores: readonly Score[]): Standing[] {
  const sorted = scores.toSorted(
    (a, b) => b.points - a.points || names.compare(a.name, b.name) || names.compare(a.member_id, b.member_id),
  );
  let rank = 0;
  return sorted.map((score, index) => {
    if (score.points !== sorted[index - 1]?.points) rank = index + 1;
    return { ...score, rank };
  });
}

export interface Leaders {
  readonly named: readonly Standing[];
  /** How many more share the rank of the last one named. */
  readonly tied: number;
}

/** Nobody is named for having no point, nor in last place, which a small group's top five would reach. */
export function leadersOf(standings: readonly Standing[]): Leaders {
  const lastRank = standings.at(-1)?.rank;
  const named = standings
    .slice(0, NAMED_PLAYERS)
    .filter(({ points, rank }) => points > 0 && (rank === 1 || rank !== lastRank));
  return { named, tied: standings.slice(named.length).filter(({ rank }) => rank === named.at(-1)?.rank).length };
}

/** The host and the list's author know the answers. */
export function paidAmong(standings: readonly Standing[], { host_id, author_id }: Quiz): Standing[] {
  if (standings.length < PAID_FROM_PLAYERS) return [];
  return standings.filter(
    ({ rank, points, member_id }) => rank === 1 && points > 0 && member_id !== host_id && member_id !== author_id,
  );
}

export interface HardWord {
  readonly question: Question;
  readonly found: number;
  readonly answered: number;
}

/** By the share of right answers, so that players who came late or left make no word look hard. */
export function hardestOf(questions: readonly Question[], tallies: readonly Tally[]): HardWord[] {
  return questions
    .filter(hasText)
    .map((question): HardWord => {
      const own = tallies.filter(({ position }) => position === question.position);
      return {
        question,
        found: countIn(own, ({ verdict }) => earnsPoint(verdict)),
        answered: countIn(own, () => true),
      };
    })
    .filter(({ found, answered }) => found < answered)
    .toSorted((a, b) => a.found / a.answered - b.found / b.answered)
    .slice(0, HARDEST_SHOWN);
}
