import { grammarOf } from '../../text/grammar.ts';

export const { number, plural, count, list, ago, kilos, tagKilos } = grammarOf('en-GB');

export const gold = (amount: number): string => `${number(amount)} gp`;

export const quoted = (text: string): string => `“${text}”`;
