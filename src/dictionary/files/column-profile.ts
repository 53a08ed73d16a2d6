/** What a column's texts look like, from the likeliest to be a key or a value to the least. */
export const PROFILES = ['words', 'pronunciation', 'numbers', 'sparse', 'repeated', 'codes', 'rare', 'empty'] as const;
export type Profile = (typeof PROFILES)[number];

export const NUMBER = /^#?\d+(?:[.,]\d+)*\.?$/;
/** A link, a file, a date, or an identifier such as `w_012`, `B1.02` or `4fb1d80d`. */
const CODE =
  /^(?:https?:\/\/|\[sound:|\d{4}-\d\d-\d\d)|\.(?:mp3|wav|ogg|png|jpe?g|svg|webp)$|^(?![a-z]{3,}\d+$)(?=\D*\d)[!-~]+$/i;
/** The phonetic alphabet, pinyin's tones, or nothing but hiragana or bopomofo. */
const PRONUNCIATION = /^\/.*\/$|^\[.*\]$|[ˈˌːəɪʊɔɛʃʒɑʌāēīōūǎěǐǒǔǚㄅ-ㄩ]|^[\p{Script=Hiragana}ー ]+$/u;

export function mostly<Item>(items: readonly Item[], holds: (item: Item) => boolean, share: number): boolean {
  return items.length > 0 && items.filter(holds).length >= share * items.length;
}

/** The last text may be a total's label. */
export function areNumbers(texts: readonly string[], share: number): boolean {
  const isNumber = (text: string): boolean => NUMBER.test(text);
  return mostly(texts, isNumber, share) || (texts.length > 2 && mostly(texts.slice(0, -1), isNumber, share));
}

/** Whether the cells count 1, 2, 3, rather than hold years or prices. */
export function countsRows(cells: readonly string[]): boolean {
  const numbers = cells.filter((cell) => NUMBER.test(cell)).map((cell) => Number(cell.replace('#', '')));
  const follows = numbers.map((number, at) => numbers[at - 1] === number - 1 || numbers[at + 1] === number + 1);
  return areNumbers(cells, 0.9) && mostly(follows, Boolean, 0.9);
}

/** 1 when no text comes twice. */
export function distinctShare(cells: readonly string[]): number {
  const texts = cells.filter((cell) => cell !== '');
  return new Set(texts).size / Math.max(1, texts.length);
}

/** `cells` are a column's, trimmed, with the empty ones. */
export function profileOf(cells: readonly string[]): Profile {
  const texts = cells.filter((cell) => cell !== '');
  if (texts.length === 0) return 'empty';
  if (texts.length < cells.length / 10) return 'rare';
  if (texts.length < cells.length / 2) return 'sparse';
  if (distinctShare(texts) <= 0.5) return 'repeated';
  if (areNumbers(texts, 0.9)) return 'numbers';
  if (mostly(texts, (text) => CODE.test(text), 0.9)) return 'codes';
  return mostly(texts, (text) => PRONUNCIATION.test(text), 0.6) ? 'pronunciation' : 'words';
}
