import { RATED_DUELS_PER_PAIR } from '../../limits/rating.ts';
import type { rating as french } from '../fr/rating.ts';

const provisional = (rating: string, isProvisional: boolean): string =>
  isProvisional ? `${rating} (provisional)` : rating;

export const rating: typeof french = {
  provisional,
  own: (value, isProvisional) => `📈 Rating: ${provisional(String(value), isProvisional)}`,
  change: (name, value, change, isProvisional) =>
    `📈 ${name} · Rating: ${value} (${change}${isProvisional ? ', provisional' : ''})`,
  pastLimit: `No rating moves: only your first ${RATED_DUELS_PER_PAIR} duels of the day together count.`,
  bothLeft: 'Walking away from a duel is a loss, even when both do.',
  unranked: (link) => `You aren't ranked yet. Play a duel against a member with ${link('bataille')}.`,
};
