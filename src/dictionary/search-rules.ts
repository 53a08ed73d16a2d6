// All texts here are folded: no case, no accents, no ligatures.

/** Whether at most `typos` letters added, dropped, changed or swapped turn one text into the other. */
function isWithinTypos(a: string, b: string, typos: number, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > typos) return false;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(j)) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return Math.max(a.length - i, b.length - j) <= typos;
  if (typos === 0) return false;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    isWithinTypos(a, b, typos - 1, i + 1, j + 1) ||
    isWithinTypos(a, b, typos - 1, i + 1, j) ||
    isWithinTypos(a, b, typos - 1, i, j + 1) ||
    (swapped && isWithinTypos(a, b, typos - 1, i + 2, j + 2))
  );
}

const WORD_BREAK = /[ '(,/-]/;

function hasTypos(key: string, wanted: string, typos: number): boolean {
  if (isWithinTypos(key, wanted, typos)) return true;
  return (
    key.length > wanted.length &&
    WORD_BREAK.test(key) &&
    key.split(WORD_BREAK).some((word) => isWithinTypos(word, wanted, typos))
  );
}

const LETTER = /[\p{L}\p{N}]/u;

function isBreak(text: string, position: number): boolean {
  return !LETTER.test(text.charAt(position));
}

export function hasWholeWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
    if (isBreak(text, at - 1) && isBreak(text, at + word.length)) return true;
  return false;
}

const RANKS = {
  sameKey: 0,
  wordOfKey: 1,
  sameValue: 2,
  wordOfValue: 3,
  startOfKey: 4,
  startOfWord: 5,
  partOfKey: 6,
  partOfValue: 7,
  oneTypo: 8,
  twoTypos: 9,
} as const;

export interface Search {
  readonly text: string;
  readonly words: readonly string[];
}

/** That of a sentence: the signs of `c#`, `50%` and `-ment` belong to the word. */
const PUNCTUATION_AROUND = /^[^\P{P}#%&@_-]+|[^\P{P}#%&@_-]+$/gu;

export function searchFor(text: string): Search {
  const typed = text.split(' ');
  const words = typed.filter((word) => /\P{P}/u.test(word)).map((word) => word.replace(PUNCTUATION_AROUND, ''));
  return { text, words: [...new Set(words.length > 0 ? words : typed)] };
}

function rankOfWord(key: string, value: string, word: string): number | undefined {
  const position = key.indexOf(word);
  if (position !== -1 && hasWholeWord(key, word)) return RANKS.wordOfKey;
  if (hasWholeWord(value, word)) return RANKS.wordOfValue;
  if (position === 0) return RANKS.startOfKey;
  if (position > 0) return isBreak(key, position - 1) ? RANKS.startOfWord : RANKS.partOfKey;
  return value.includes(word) ? RANKS.partOfValue : undefined;
}

function rankOfTypos(key: string, text: string): number | undefined {
  // A short word is one or two letters away from too many others.
  if (text.length >= 3 && hasTypos(key, text, 1)) return RANKS.oneTypo;
  return text.length >= 7 && hasTypos(key, text, 2) ? RANKS.twoTypos : undefined;
}

/** How well an entry answers a search, lowest first: as well as the word that it has least. Undefined if it does not. */
export function rankOf(key: string, value: string, { text, words }: Search): number | undefined {
  if (key === text) return RANKS.sameKey;
  let worst = 0;
  for (const word of words) {
    const rank = rankOfWord(key, value, word);
    if (rank === undefined) return rankOfTypos(key, text);
    worst = Math.max(worst, rank);
  }
  return value === text ? Math.min(worst, RANKS.sameValue) : worst;
}
