const APOSTROPHES = /[’‘ʼ´′＇‛]/g;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]|\ufe0f/g;
/** Unicode's own bound (UAX #15) on the marks that one letter of a real text carries is 30. Looking behind tries each stack once. */
const STACKED_MARKS = /(\p{M}(?<!\p{M}\p{M})\p{M}{30,})/u;
const ASTRAL = /[\ud800-\udbff][\udc00-\udfff]/g;
/** Unicode does not split these into a letter and a mark. */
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

/** Normalising sorts a letter's marks in quadratic time, so a stack that no language has is left as it is. */
function normalised(text: string, form: 'NFC' | 'NFD'): string {
  if (!STACKED_MARKS.test(text)) return text.normalize(form);
  return text
    .split(STACKED_MARKS)
    .map((piece, at) => (at % 2 === 0 ? piece.normalize(form) : piece))
    .join('');
}

/** Text as it is stored: trimmed, in NFC, with plain line ends and no control character (PostgreSQL refuses NUL). */
export function tidy(text: string): string {
  const plain = text
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
  return normalised(plain.trim(), 'NFC');
}

/** The same, for a name or a key, which holds on one line. */
export function tidyLine(text: string): string {
  return tidy(text).replace(/\s+/g, (spaces) => (/[\n\t]/.test(spaces) ? ' ' : spaces));
}

/** What makes two names the same: letter case, spacing, Unicode form and the kind of apostrophe do not count. */
export function identityOf(text: string): string {
  const spaced = tidy(text).replace(INVISIBLE, '').replace(APOSTROPHES, "'").replace(/\s+/g, ' ').trim();
  return normalised(spaced.toLowerCase().replaceAll('ς', 'σ'), 'NFC');
}

/** What keeps two names from standing side by side: accents and ligatures do not count either. */
export function unaccented(text: string): string {
  return normalised(identityOf(text), 'NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('œ', 'oe')
    .replaceAll('æ', 'ae')
    .replaceAll('ß', 'ss');
}

/** What a search compares: nor does the bar through a letter. Entries are stored folded, so a change needs a migration. */
export function fold(text: string): string {
  return unaccented(text).replace(BARRED, (letter) => UNBARRED[letter] ?? letter);
}

/** Those that bear the name, by the strictest spelling that fits any. `forms` go from the strictest to the loosest. */
export function findByName<Named>(
  name: string,
  all: readonly Named[],
  namesOf: (named: Named) => readonly string[],
  forms: readonly ((text: string) => string)[] = [identityOf, unaccented, fold],
): Named[] {
  for (const form of forms) {
    const wanted = form(name);
    const bearers = all.filter((named) => namesOf(named).some((each) => form(each) === wanted));
    if (bearers.length > 0) return bearers;
  }
  return [];
}

/** Length as Discord counts it, in code points. */
export function lengthOf(text: string): number {
  let length = text.length;
  while (ASTRAL.test(text)) length--;
  return length;
}

/** At most `limit` UTF-16 units, ending in an ellipsis when cut, and never in half an emoji. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Whole if it is within `limit` as Discord counts, and shortened otherwise. */
export function clip(text: string, limit: number): string {
  return lengthOf(text) > limit ? shorten(text, limit) : text;
}

/** A name as it would be stored, unless it is blank or too long. */
export function nameWithin(typed: string, limit: number): string | undefined {
  const name = tidyLine(typed);
  return lengthOf(name) <= limit && fold(name) !== '' ? name : undefined;
}

const KEPT = 2000;

/**
 * Caches a pure function that is asked the same few things in every message, and starts again when it holds too many.
 * Without it, a purchase costs about 14% more processor time.
 */
export function memoize<Key extends string | number, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.size >= KEPT) known.clear();
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
