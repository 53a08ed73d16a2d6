import { fold } from '../text/normalise.ts';
import { joined, splitArticle, startsAsEnglish } from './judge-spelling-rules.ts';

// How one spelling differs from another.

/** What leaves an answer almost right. */
export const SLIPS = ['missingArticle', 'accents', 'letter'] as const;
export type Slip = (typeof SLIPS)[number];

/** What makes it wrong, the most telling first. */
export const MISTAKES = [
  'empty',
  'otherEntry',
  'wrongArticle',
  'extraArticle',
  'wrongMeaning',
  'number',
  'part',
] as const;
export type Mistake = (typeof MISTAKES)[number];

const SHORTEST_FORGIVEN_WORD = 5;
/** Its letters are digits: Louis XVIII, le XVIIe siècle. */
const ROMAN_NUMBER = /^[ivx]+(?:e|[eè]me)?$/;
/** A Chinese character is a word rather than a letter. */
const LETTERS = /^(?:(?!\p{sc=Han})[\p{L}\p{M}])*$/u;

/** Folding parts a kana from its voicing mark and a Korean syllable into its letters: they are put together again. */
function wordsWithoutAccents(spelling: string): string[] {
  return fold(spelling)
    .split(' ')
    .map((word) => word.replace(/\P{M}{1,64}\p{M}?/gu, (run) => run.normalize('NFC')));
}

function sharedStart(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function isOneLetterAway(word: readonly string[], typed: readonly string[]): boolean {
  const start = sharedStart(word, typed);
  const end = sharedStart(word.slice(start).toReversed(), typed.slice(start).toReversed());
  const [lost, added] = [word.slice(start, word.length - end), typed.slice(start, typed.length - end)];
  const isSwap = lost.length === 2 && added.length === 2 && lost[0] === added[1] && lost[1] === added[0];
  return (isSwap || (lost.length <= 1 && added.length <= 1)) && LETTERS.test([...lost, ...added].join(''));
}

/** Spacing does not count, so the word at fault is found by what matches before it and after it. */
function hasOneSlip(words: readonly string[], typedWords: readonly string[]): boolean {
  const [wanted, typed] = [Array.from(words.join('')), Array.from(typedWords.join(''))];
  if (Math.abs(wanted.length - typed.length) > 1) return false;
  const [before, after] = [sharedStart(wanted, typed), sharedStart(wanted.toReversed(), typed.toReversed())];
  let end = 0;
  return words.some((word, index) => {
    const [letters, start] = [Array.from(word), end];
    end += letters.length;
    const rest = wanted.length - end;
    if (start > before || rest > after || (words.length === typedWords.length && word === typedWords[index]))
      return false;
    const isLong = letters.filter((letter) => LETTERS.test(letter)).length >= SHORTEST_FORGIVEN_WORD;
    const given = typed.slice(start, typed.length - rest);
    // Another word of the same answer is no slip: drink, drank, drank.
    return isLong && !ROMAN_NUMBER.test(word) && isOneLetterAway(letters, given) && !words.includes(given.join(''));
  });
}

function slipsInLetters(wanted: string, typed: string): Slip[] | undefined {
  if (joined(wanted) === joined(typed)) return [];
  const [words, typedWords] = [wordsWithoutAccents(wanted), wordsWithoutAccents(typed)];
  if (words.join('') === typedWords.join('')) return ['accents'];
  if (!hasOneSlip(words, typedWords)) return undefined;
  return hasOneSlip(wanted.split(' '), typed.split(' ')) ? ['letter'] : ['accents', 'letter'];
}

/** Undefined when it takes more than slips to get from one to the other. */
export function slipsBetween(wanted: string, typed: string): Slip[] | undefined {
  const [{ article, noun }, given] = [splitArticle(wanted), splitArticle(typed)];
  const whole = slipsInLetters(wanted, typed);
  if (article && given.article && article !== given.article) return whole?.includes('letter') ? undefined : whole;
  if (whole || !article) return whole;
  const slips = slipsInLetters(noun, typed);
  return slips && ['missingArticle', ...slips];
}

function articleAndNoun(spelling: string): { article: string; noun: string } {
  const space = spelling.indexOf(' ');
  return startsAsEnglish(spelling)
    ? { article: spelling.slice(0, space), noun: spelling.slice(space + 1) }
    : splitArticle(spelling);
}

/** For two spellings that are more than slips apart. Undefined when they have nothing to do with each other. */
export function mistakeBetween(wanted: string, typed: string): Mistake | undefined {
  const [{ article, noun }, given] = [articleAndNoun(wanted), articleAndNoun(typed)];
  if (given.article && slipsInLetters(noun, given.noun)) return article ? 'wrongArticle' : 'extraArticle';
  const withoutNumbers = (spelling: string): string => spelling.replace(/[\d−+.,/ ]/g, '');
  if (/\d/.test(wanted) && /\d/.test(typed) && withoutNumbers(wanted) === withoutNumbers(typed)) return 'number';
  const isPart = typed.length < wanted.length && ` ${fold(wanted)} `.includes(` ${fold(typed)} `);
  return isPart ? 'part' : undefined;
}
