import type { ScoreCountRow } from '../storage/schema.ts';
import type { Character } from './character-rules.ts';

export const MEASURES = ['wins', 'purse', 'rating'] as const;
export type Measure = (typeof MEASURES)[number];

const COUNTED = [...MEASURES, 'all'] as const;

export const STANDINGS_PER_PAGE = 10;

export interface Standing {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly memberId: string;
  readonly name: string;
  readonly score: number;
  /** In the ranking by rating alone. */
  readonly deviation?: number;
}

/** Undefined for the rating of one who has played no rated duel, and is not ranked by it. */
function scoreOf(character: Character, measure: ScoreCountRow['measure']): number | undefined {
  if (measure === 'all') return 0;
  return measure === 'rating' ? character.rating?.value : character[measure];
}

/** How the counts of members by score move when a character changes, appears or goes. */
export function scoreChangesOf(before: Character | undefined, after: Character | undefined): ScoreCountRow[] {
  const counted = (character: Character | undefined, members: number): ScoreCountRow[] =>
    COUNTED.flatMap((measure) => {
      const score = character && scoreOf(character, measure);
      return character && score !== undefined ? { realm_id: character.realmId, measure, score, members } : [];
    });
  return [...counted(before, -1), ...counted(after, 1)];
}

/** One realm's changes, with each count once and always in the same order. */
export function netScoreChanges(changes: readonly ScoreCountRow[]): ScoreCountRow[] {
  const net: ScoreCountRow[] = [];
  for (const change of changes.toSorted(
    (a, b) => COUNTED.indexOf(a.measure) - COUNTED.indexOf(b.measure) || a.score - b.score,
  )) {
    const last = net.at(-1);
    if (last?.measure === change.measure && last.score === change.score) last.members += change.members;
    else net.push({ ...change });
  }
  return net.filter(({ members }) => members !== 0);
}
