import { fold } from '../text/normalise.ts';

const WORDS_BEFORE = 3;

/** A value from just before the first word that matches a search, so that a short excerpt shows the match. */
export function excerptAround(value: string, searched: string): string {
  const [wanted = ''] = fold(searched).split(' ');
  const words = value.split(/\s+/);
  const start = words.findIndex((word) => fold(word).includes(wanted)) - WORDS_BEFORE;
  return start > WORDS_BEFORE ? `… ${words.slice(start).join(' ')}` : value;
}
