import { fold } from '../text/normalise.ts';
import { hasWholeWord } from './search-rules.ts';

const WORDS_BEFORE = 3;

/** A value from just before the first word that matches a search, so that a short excerpt shows the match. */
export function excerptAround(value: string, searched: string): string {
  const wanted = fold(searched).split(' ').filter(Boolean);
  const words = value.split(/\s+/);
  const folded = words.map(fold);
  const whole = folded.findIndex((word) => wanted.some((each) => hasWholeWord(word, each)));
  const first = whole === -1 ? folded.findIndex((word) => wanted.some((each) => word.includes(each))) : whole;
  const start = first - WORDS_BEFORE;
  return start > WORDS_BEFORE ? `… ${words.slice(start).join(' ')}` : value;
}
