// Judges a typed answer as right, almost right or wrong, and says what differs. It is pure, and the quiz uses it too.
// A text is normalized, split into meanings, and each meaning is expanded into its spellings: the ways to write it
// without punctuation or optional words. Spellings are then compared, forgiving small slips.

import * as z from 'zod';
import { foldCase, foldForSearch } from '../core/text.ts';

/** An entry with a longer answer is never asked in writing. */
export const TYPED_ANSWER_LIMIT = 100;

export const ANSWER_VERDICTS = ['right', 'almost', 'wrong'] as const;

/** Small errors that make an answer almost right instead of wrong. */
const SLIPS = ['missingArticle', 'accents', 'letter'] as const;
type Slip = (typeof SLIPS)[number];

/** What makes an answer wrong. The member is told the first that applies. */
const MISTAKES = ['empty', 'otherEntry', 'wrongArticle', 'extraArticle', 'wrongMeaning', 'number', 'part'] as const;
type Mistake = (typeof MISTAKES)[number];

/** An answer that is almost right lists its slips. A wrong one lists one mistake, or none if it cannot be named. */
export const judgementSchema = z
  .object({ verdict: z.enum(ANSWER_VERDICTS), differences: z.array(z.enum([...SLIPS, ...MISTAKES])).readonly() })
  .readonly();
export type Judgement = z.infer<typeof judgementSchema>;

const RIGHT: Judgement = { verdict: 'right', differences: [] };

function wrong(mistake?: Mistake): Judgement {
  return { verdict: 'wrong', differences: mistake ? [mistake] : [] };
}

// Judging

/** `others` are the answers of the list's other entries. A typo that matches one of them is wrong, not almost right. */
export function judge(accepted: readonly string[], typed: string, others: readonly string[] = []): Judgement {
  const given = normalize(typed);
  if (accepted.some((answer) => normalize(answer) === given)) return RIGHT;
  if (spellingOf(given) === '') return wrong('empty');
  const wanted = rightSpellings(accepted);
  if (isListOfRightMeanings(wanted, given)) return RIGHT;
  const taken = takenSpellings(others);
  return readingsOf(given)
    .map((meanings) => judgeReading(wanted, meanings, taken))
    .reduce((best, each) => (rankJudgement(each) < rankJudgement(best) ? each : best));
}

/** Returns a test of whether any meaning of another answer would be right too. */
export function sharesAMeaningWith(answers: readonly string[]): (other: string) => boolean {
  const meanings = new Set([...answers.map(normalize), ...rightSpellings(answers).map(withoutSpaces)]);
  return (other) =>
    [normalize(other), ...rightSpellings([other]).map(withoutSpaces)].some((meaning) => meanings.has(meaning));
}

/** The spellings of each whole answer, and of each of its meanings. */
function rightSpellings(answers: readonly string[]): string[] {
  const texts = new Set(answers.map(normalize).flatMap((answer) => [answer, ...meaningsOf(answer)]));
  return [...new Set([...texts].flatMap(spellingsOf))];
}

/** Whether the text is one right meaning, or several with only spaces between them. */
function isListOfRightMeanings(wanted: readonly string[], given: string): boolean {
  const left = new Set(wanted.map(withoutSpaces));
  let pending = '';
  for (const word of spellingOf(given).split(' '))
    pending = pending.length < TYPED_ANSWER_LIMIT && left.delete(pending + word) ? '' : pending + word;
  return pending === '';
}

/** Lower ranks are preferred. Matching another entry's answer outranks an almost right reading, so it stays wrong. */
function rankJudgement({ verdict, differences: [first] }: Judgement): number {
  if (verdict === 'right') return 0;
  if (first === 'otherEntry') return 1;
  if (verdict === 'almost') return 2;
  return first ? 3 : 4;
}

/** Each inexact meaning is compared with the right ones, so these bound the cost. The entry's own answer comes first. */
const INEXACT_MEANINGS_LIMIT = 5;
const COMPARISONS_LIMIT = 500;

function judgeReading(wanted: readonly string[], meanings: readonly string[], taken: ReadonlySet<string>): Judgement {
  const exact = new Set(wanted.map(withoutSpaces));
  const given = [...new Set(meanings)].map(spellingsOf).filter((spellings) => spellings.length > 0);
  if (given.length === 0) return wrong('empty');
  const inexact = given.filter((spellings) => !spellings.some((spelling) => exact.has(withoutSpaces(spelling))));
  if (inexact.length === 0) return RIGHT;
  if (inexact.length > INEXACT_MEANINGS_LIMIT) return wrong();

  const judgements = inexact.map((spellings) => judgeInexact(wanted, spellings, taken));
  const wrongs = judgements.filter(({ verdict }) => verdict === 'wrong');
  const found = new Set((wrongs.length > 0 ? wrongs : judgements).flatMap(({ differences }) => differences));
  if (wrongs.length === 0) return { verdict: 'almost', differences: SLIPS.filter((slip) => found.has(slip)) };
  if (wrongs.length < given.length) found.add('wrongMeaning');
  return wrong(MISTAKES.find((mistake) => found.has(mistake)));
}

/** Judges the spellings of one meaning, none of which is exactly right. */
function judgeInexact(wanted: readonly string[], typed: readonly string[], taken: ReadonlySet<string>): Judgement {
  // A far longer text cannot be a slip, so it is skipped rather than compared with every short meaning.
  const pairs: (readonly [string, string])[] = [];
  for (const one of wanted) {
    if (pairs.length >= COMPARISONS_LIMIT) break;
    for (const other of typed) if (other.length <= 2 * one.length + 10) pairs.push([one, other]);
  }
  const hasEnglishArticle = typed.some(startsAsEnglish);
  const [slips] = pairs
    .map(([one, other]) => slipsBetween(one, other))
    .filter((each) => each !== undefined)
    .filter((each) => !(hasEnglishArticle && each.includes('missingArticle')))
    .toSorted((a, b) => a.length - b.length || Number(b[0] === 'missingArticle') - Number(a[0] === 'missingArticle'));
  if (!slips) {
    const mistakes = new Set(pairs.map(([one, other]) => mistakeBetween(one, other)));
    return wrong(MISTAKES.find((mistake) => mistakes.has(mistake)));
  }
  const isMisspelt = slips.some((slip) => slip !== 'missingArticle');
  if (isMisspelt && typed.some((spelling) => taken.has(withoutSpaces(spelling)))) return wrong('otherEntry');
  return { verdict: 'almost', differences: slips };
}

/** The spellings of other entries' answers, with and without their articles. */
function takenSpellings(answers: readonly string[]): Set<string> {
  const spellings = rightSpellings(answers).flatMap((spelling) => [spelling, splitArticle(spelling).noun]);
  return new Set(spellings.map(withoutSpaces));
}

// Normalizing a text, and splitting it into meanings

/** Full-width Latin and half-width kana, which Japanese keyboards can type. */
const OTHER_WIDTH = /[！-ﾟ]/g;
/** A part in parentheses, which may hold one more level. */
const PARENTHESES = /\((?:[^()]|\([^()]*\))*\)/g;
const FIRM_SEPARATOR = /;| \/ /g;
const COMMA = /, /g;
const ANY_SEPARATOR = /[;、]|(?<!\d)[,/]|[,/](?!\d)/g;
/** If a part has more words than this, the comma belongs to a sentence and separates nothing. */
const WORDS_IN_A_MEANING = 3;

/** Removes what depends on the keyboard, such as case and ligatures. Punctuation and parentheses stay. */
export function normalize(text: string): string {
  return foldCase(text.replace(OTHER_WIDTH, (character) => character.normalize('NFKC')))
    .replaceAll('œ', 'oe')
    .replaceAll('æ', 'ae');
}

/** Splits a normalized answer such as « grand ; gros ». */
export function meaningsOf(text: string): string[] {
  return splitOutsideParentheses(text, FIRM_SEPARATOR).flatMap((piece) => {
    const parts = splitOutsideParentheses(piece, COMMA);
    return parts.every((part) => wordCount(part) <= WORDS_IN_A_MEANING) ? parts : [piece];
  });
}

/** Each way to split what a member typed into meanings, since they may not separate them as the author did. */
export function readingsOf(typed: string): string[][] {
  const readings = [
    [typed],
    splitOutsideParentheses(typed, FIRM_SEPARATOR),
    meaningsOf(typed),
    splitOutsideParentheses(typed, ANY_SEPARATOR),
  ];
  return readings.filter((parts, index) => index === 0 || parts.length > (readings[index - 1]?.length ?? 0));
}

function splitOutsideParentheses(text: string, separator: RegExp): string[] {
  const masked = text.replace(PARENTHESES, (part) => '_'.repeat(part.length));
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: found } of masked.matchAll(separator)) {
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

function wordCount(text: string): number {
  const words = text.replace(PARENTHESES, '').split(' ');
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

// Spellings: lower-case words with single spaces between them

/** Every way to write a normalized text, the fullest first. None is empty. */
export function spellingsOf(text: string): string[] {
  return [...new Set(withOptionalParts(text).map(spellingOf).flatMap(withOptionalEnglish))].filter(Boolean);
}

/** A text with more parentheses than this is read only with all of them or with none, not in every combination. */
const PARENTHESES_COMBINED = 3;

function withOptionalParts(text: string): string[] {
  const count = text.match(PARENTHESES)?.length ?? 0;
  if (count === 0) return [text];
  if (count > PARENTHESES_COMBINED) return [text, text.replace(PARENTHESES, '')];
  return Array.from({ length: 2 ** count }, (_, dropped) => {
    let position = 0;
    return text.replace(PARENTHESES, (part) => ((dropped >> position++) & 1 ? '' : part));
  });
}

const THOUSANDS = /(?<=\d) (?=\d{3}(?!\d))/g;
const MINUS = /^[-–] ?(?=[.,]?\d)|(?<![\p{L}\d]|\d )[-–](?=[.,]?\d)/gu;
/** Unicode counts `#%&@` as punctuation, but they stay because C# is not C. So does a number's decimal mark. */
const PUNCTUATION = /(?![#%&@]|(?<![\p{L}.])[.,]\d)[\p{P}`~]/gu;

/** Drops punctuation, but puts a slash between adjacent numbers so that 1/2 does not match 12. */
function spellingOf(text: string): string {
  return text
    .trim()
    .replace(THOUSANDS, '')
    .replace(MINUS, '−')
    .replace(PUNCTUATION, ' ')
    .replace(/ +/g, ' ')
    .replace(/(?<=\d) (?=\d)/g, ' / ')
    .trim();
}

/** Spellings are compared without their spaces. */
function withoutSpaces(spelling: string): string {
  return spelling.replaceAll(' ', '');
}

/** Before another language's article, "a" and "an" are prepositions: a la derecha, an der Ecke. */
const ENGLISH_START = /^(?:(?:to|the|an?(?! (?:l[aeo]?s?|de[mnr]|die|das) (?!of ))) ){1,2}/;
const ENGLISH_INSIDE = / (?:to|the)(?= )/g;
/** Other languages have "a" and "an" too, so inside a text they are optional only if it has an ENGLISH_WORD. */
const ENGLISH_INSIDE_ENGLISH = / (?:to|the|an?)(?= )/g;
const ENGLISH_WORD =
  /(?:^| )(?:to|the|of|for|with|at|and|it|she|we|you|they|this|that|there|what|such|once|twice|half|is|are|be|have|had|take|make|get|give|go|i a?m)(?= )/;

function withOptionalEnglish(spelling: string): string[] {
  const inside = ENGLISH_WORD.test(spelling) ? ENGLISH_INSIDE_ENGLISH : ENGLISH_INSIDE;
  const bare = spelling.replace(ENGLISH_START, '');
  return [spelling, bare, bare.replace(inside, '')];
}

export function startsAsEnglish(spelling: string): boolean {
  return ENGLISH_START.test(spelling);
}

/** In French, German, Spanish, Italian, Portuguese and Dutch. */
const ARTICLE = /^(?:de la?|l[aeo]?s?|un[aeo]?s?|du|de[mnrs]|die|das|ein(?:e[mnrs]?)?|el|gli|uma?|het|een)(?= )/;
/** These also start French and English phrases, so they count as articles only before one word that could be a noun. */
const DOUBTFUL_ARTICLE = /^(?:il(?= \S+[^dt ]$)|(?:de|o)(?= (?!rien$|clock$)\S+$)|[ao]s(?= \S+s$)|i(?= \S+i$))/;

/** `article` is empty unless the spelling starts with one from a language that has genders. */
export function splitArticle(spelling: string): { article: string; noun: string } {
  const [article = ''] = ARTICLE.exec(spelling) ?? DOUBTFUL_ARTICLE.exec(spelling) ?? [];
  return { article, noun: spelling.slice(article.length).trimStart() };
}

// How one spelling differs from another

const SHORTEST_FORGIVEN_WORD = 5;
/** No slip is forgiven in a Roman number, whose letters are digits: Louis XVIII, le XVIIe siècle. */
const ROMAN_NUMBER = /^[ivx]+(?:e|[eè]me)?$/;
/** Leaves out Chinese characters, because each is a word rather than a letter. */
const LETTERS = /^(?:(?!\p{sc=Han})[\p{L}\p{M}])*$/u;

/** Undefined if the two differ by more than slips. */
function slipsBetween(wanted: string, typed: string): Slip[] | undefined {
  const [{ article, noun }, given] = [splitArticle(wanted), splitArticle(typed)];
  const whole = slipsInLetters(wanted, typed);
  if (article && given.article && article !== given.article) return whole?.includes('letter') ? undefined : whole;
  if (whole || !article) return whole;
  const slips = slipsInLetters(noun, typed);
  return slips && ['missingArticle', ...slips];
}

function slipsInLetters(wanted: string, typed: string): Slip[] | undefined {
  if (withoutSpaces(wanted) === withoutSpaces(typed)) return [];
  const [words, typedWords] = [wordsWithoutAccents(wanted), wordsWithoutAccents(typed)];
  if (words.join('') === typedWords.join('')) return ['accents'];
  if (!hasOneSlip(words, typedWords)) return undefined;
  return hasOneSlip(wanted.split(' '), typed.split(' ')) ? ['letter'] : ['accents', 'letter'];
}

/** `foldForSearch` decomposes voiced kana and Korean syllables. NFC recomposes them, so each counts as one letter. */
function wordsWithoutAccents(spelling: string): string[] {
  return foldForSearch(spelling)
    .split(' ')
    .map((word) => word.replace(/\P{M}{1,64}\p{M}?/gu, (run) => run.normalize('NFC')));
}

/**
 * Whether the only difference is one typo in a long word. The member may have placed spaces differently, so that word
 * is located by matching the letters before and after it.
 */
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
    // Typing another word of the same answer is not a slip: drink, drank, drank.
    return isLong && !ROMAN_NUMBER.test(word) && isOneLetterAway(letters, given) && !words.includes(given.join(''));
  });
}

/** One letter is missing, added or replaced, or two neighbours are swapped. */
function isOneLetterAway(word: readonly string[], typed: readonly string[]): boolean {
  const start = sharedStart(word, typed);
  const end = sharedStart(word.slice(start).toReversed(), typed.slice(start).toReversed());
  const [lost, added] = [word.slice(start, word.length - end), typed.slice(start, typed.length - end)];
  const isSwap = lost.length === 2 && added.length === 2 && lost[0] === added[1] && lost[1] === added[0];
  return (isSwap || (lost.length <= 1 && added.length <= 1)) && LETTERS.test([...lost, ...added].join(''));
}

function sharedStart(a: readonly string[], b: readonly string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Names the mistake between two spellings that differ by more than slips. Undefined if they are unrelated. */
function mistakeBetween(wanted: string, typed: string): Mistake | undefined {
  const [{ article, noun }, given] = [splitAnyArticle(wanted), splitAnyArticle(typed)];
  if (given.article && slipsInLetters(noun, given.noun)) return article ? 'wrongArticle' : 'extraArticle';
  const withoutNumbers = (spelling: string): string => spelling.replace(/[\d−+.,/ ]/g, '');
  if (/\d/.test(wanted) && /\d/.test(typed) && withoutNumbers(wanted) === withoutNumbers(typed)) return 'number';
  const isPart = typed.length < wanted.length && ` ${foldForSearch(wanted)} `.includes(` ${foldForSearch(typed)} `);
  return isPart ? 'part' : undefined;
}

/** Like `splitArticle`, but English ones count too. */
function splitAnyArticle(spelling: string): { article: string; noun: string } {
  if (!startsAsEnglish(spelling)) return splitArticle(spelling);
  const space = spelling.indexOf(' ');
  return { article: spelling.slice(0, space), noun: spelling.slice(space + 1) };
}
