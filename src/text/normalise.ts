const APOSTROPHES = /[’‘ʼ´′＇‛]/g;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]|\ufe0f/g;

/** Text as it is stored: trimmed, in NFC, with plain line ends and no control character (PostgreSQL refuses NUL). */
export function tidy(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim()
    .normalize('NFC');
}

/** The same, for a name or a key, which holds on one line. */
export function tidyLine(text: string): string {
  return tidy(text).replace(/\s*[\n\t]\s*/g, ' ');
}

/** What makes two names the same: letter case, spacing, Unicode form and the kind of apostrophe do not count. */
export function identityOf(text: string): string {
  const spaced = tidy(text).replace(INVISIBLE, '').replace(APOSTROPHES, "'").replace(/\s+/g, ' ').trim();
  return spaced.toLowerCase().replaceAll('ς', 'σ').normalize('NFC');
}

/** What a search compares: accents and ligatures do not count either. */
export function fold(text: string): string {
  return identityOf(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('œ', 'oe')
    .replaceAll('æ', 'ae')
    .replaceAll('ß', 'ss');
}

/** Length as Discord counts it, in code points. */
export function lengthOf(text: string): number {
  return Array.from(text).length;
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
