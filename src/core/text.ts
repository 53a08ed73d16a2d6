// Members' text: cleaning it for storage, comparing it loosely, and measuring it as Discord does.

const APOSTROPHES = /[’‘ʼ´′＇‛]/g;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]|\ufe0f/g;
/** More than 30 marks on one letter, which no real text has (UAX #15). The lookbehind tries each stack only once. */
const STACKED_MARKS = /(\p{M}(?<!\p{M}\p{M})\p{M}{30,})/u;
/** Most text has none of these, and so no mark and no control character: it is in NFC, and needs no cleaning. */
const BEYOND_LATIN = /[^\n\t -~\u00a0-\u02ff\u2010-\u2027]/;
/** Text without these is Latin words between single spaces, and folding it only changes its case. */
const MORE_THAN_CASE = /[^ -~\u00c0-\u024f]|^ | $| {2}/;
const ASTRAL = /[\ud800-\udbff][\udc00-\udfff]/g;
/** Barred letters, which Unicode does not split into a letter and a mark. */
const UNBARRED: Readonly<Record<string, string>> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ŧ: 't',
  ƀ: 'b',
  ǥ: 'g',
  ɨ: 'i',
  ʉ: 'u',
  ƶ: 'z',
};
const BARRED = new RegExp(`[${Object.keys(UNBARRED).join('')}]`, 'g');

// Cleaning

/** Cleans text for storage: trimmed, in NFC, with plain line ends and no control character (PostgreSQL refuses NUL). */
export function tidy(text: string): string {
  if (!BEYOND_LATIN.test(text)) return text.trim();
  const plain = text
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
  return normalised(plain.trim(), 'NFC');
}

/** Cleans text that must fit on one line, such as a name. */
export function tidyLine(text: string): string {
  return tidy(text).replace(/\s\s+|[\n\t]/g, (spaces) => (/[\n\t]/.test(spaces) ? ' ' : spaces));
}

/** Shows a text of several lines on one, as a list must, with the lines still apart. */
export function onOneLine(text: string): string {
  return text
    .trim()
    .replace(/\s\s+|[\n\t]/g, (spaces) => (spaces.includes('\n') ? ' / ' : spaces.replaceAll('\t', ' ')));
}

/** Returns a typed name as it would be stored, or undefined if it is blank or too long. */
export function parseNameWithin(typed: string, limit: number): string | undefined {
  const name = tidyLine(typed);
  return lengthOf(name) <= limit && foldForSearch(name) !== '' ? name : undefined;
}

/** Normalises all but huge stacks of marks on one letter, because sorting those would take quadratic time. */
function normalised(text: string, form: 'NFC' | 'NFD'): string {
  if (!STACKED_MARKS.test(text)) return text.normalize(form);
  return text
    .split(STACKED_MARKS)
    .map((piece, at) => (at % 2 === 0 ? piece.normalize(form) : piece))
    .join('');
}

// Comparing

/**
 * Folds text to tell whether two names are the same: ignores case, spacing, Unicode form and kind of apostrophe. This
 * is done in code, and stored in its own column, because the two database engines fold text differently.
 */
export function foldCase(text: string): string {
  if (!MORE_THAN_CASE.test(text)) return text.toLowerCase();
  const spaced = tidy(text)
    .replace(INVISIBLE, '')
    .replace(APOSTROPHES, "'")
    .replace(/\s\s+|[^\S ]/g, ' ')
    .trim();
  return normalised(spaced.toLowerCase().replaceAll('ς', 'σ'), 'NFC');
}

/** Folds text to spot names that are too alike: also ignores accents and ligatures. */
export function foldAccents(text: string): string {
  return withoutAccents(foldCase(text));
}

function withoutAccents(text: string): string {
  return normalised(text, 'NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('œ', 'oe')
    .replaceAll('æ', 'ae')
    .replaceAll('ß', 'ss');
}

/**
 * Folds text for searching: also ignores barred letters (ł, ø, đ). Its results are stored, so a change needs a
 * migration.
 */
export function foldForSearch(text: string): string {
  const folded = foldCase(text);
  // In Latin text each letter folds by itself, and looking the few accented ones up is three times as fast.
  return BEYOND_LATIN.test(folded) ? toPlainLetters(folded) : folded.replace(/[^ -~]/g, toPlainLetter);
}

function toPlainLetters(text: string): string {
  return withoutAccents(text).replace(BARRED, (letter) => UNBARRED[letter] ?? letter);
}

const toPlainLetter = memoize(toPlainLetters);

// Measuring

/** Length as Discord counts it, in code points. */
export function lengthOf(text: string): number {
  let length = text.length;
  while (ASTRAL.test(text)) length--;
  return length;
}

/** Cuts to at most `limit` UTF-16 units, with an ellipsis, and never in the middle of an emoji. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Like `shorten`, but leaves a text whole if it is within `limit` as Discord counts. */
export function clip(text: string, limit: number): string {
  return lengthOf(text) > limit ? shorten(text, limit) : text;
}

// Caching

const MEMO_LIMIT = 2000;

/**
 * Caches a pure function that most messages call with the same few arguments. The cache is emptied when it is full.
 * Without it, a purchase costs about 14% more processor time.
 */
export function memoize<Key extends string | number, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.size >= MEMO_LIMIT) known.clear();
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
