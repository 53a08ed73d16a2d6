export const MEASURES = ['wins', 'purse', 'rating'] as const;
export type Measure = (typeof MEASURES)[number];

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
