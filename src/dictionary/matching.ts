// All texts here are folded: no case, no accents, no ligatures.

/** Whether at most `typos` letters added, dropped, changed or swapped turn one text into the other. */
export function isWithinTypos(a: string, b: string, typos: number, i = 0, j = 0): boolean {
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

const RANKS = { same: 0, start: 1, wordStart: 2, inside: 3, value: 4, oneTypo: 5, twoTypos: 6 } as const;

/** How well an entry answers a search, lowest first; undefined when it does not. */
export function rankOf(key: string, wanted: string, valueMatches: boolean): number | undefined {
  const position = key.indexOf(wanted);
  if (position === 0) return key === wanted ? RANKS.same : RANKS.start;
  if (position > 0) return WORD_BREAK.test(key.charAt(position - 1)) ? RANKS.wordStart : RANKS.inside;
  if (valueMatches) return RANKS.value;
  // A short word is one or two letters away from too many others.
  if (wanted.length >= 3 && hasTypos(key, wanted, 1)) return RANKS.oneTypo;
  return wanted.length >= 7 && hasTypos(key, wanted, 2) ? RANKS.twoTypos : undefined;
}
