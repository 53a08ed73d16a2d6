import { grammarOf } from '../../text/grammar.ts';

export const { number, plural, count, list, ago, kilos, tagKilos } = grammarOf('fr');

export const gold = (amount: number): string => `${number(amount)} po`;

/** The spaces do not break, so a guillemet never starts or ends a line on a phone. */
export const quoted = (text: string): string => `«\u00a0${text}\u00a0»`;
