import { RATED_DUELS_PER_PAIR } from '../../limits/rating.ts';
import type { Link } from '../../text/grammar.ts';

const provisional = (rating: string, isProvisional: boolean): string =>
  isProvisional ? `${rating} (provisoire)` : rating;

export const rating = {
  provisional,
  own: (value: number, isProvisional: boolean) => `📈 Cote : ${provisional(String(value), isProvisional)}`,
  change: (name: string, value: number, change: string, isProvisional: boolean) =>
    `📈 ${name} · Cote : ${value} (${change}${isProvisional ? ', provisoire' : ''})`,
  pastLimit: `Les cotes ne bougent pas : seuls vos ${RATED_DUELS_PER_PAIR} premiers duels du jour comptent.`,
  bothLeft: 'Quitter un duel entamé est une défaite, même à deux.',
  unranked: (link: Link) => `Tu n'y figures pas encore. Joue un duel contre un membre avec ${link('bataille')}.`,
};
