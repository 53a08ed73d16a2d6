import { z } from 'zod';
import { fold, identityOf } from '../core/text.ts';

/** A longer answer is not asked in writing. */
export const TYPED_ANSWER_LIMIT = 100;

// A spelling is a text without what never counts: lower-case words, parted by single spaces.

/** One level may nest in another. */
const PARENTHESES = /\((?:[^()]|\([^()]*\))*\)/g;
/** Past so many, a text is read with all of them or with none. */
const PARENTHESES_COMBINED = 3;

/** Full-width Latin and half-width kana, as Japanese keyboards can type them. */
const OTHER_WIDTH = /[！-ﾟ]/g;
const THOUSANDS = /(?<=\d) (?=\d{3}(?!\d))/g;
const MINUS = /^[-–] ?(?=[.,]?\d)|(?<![\p{L}\d]|\d )[-–](?=[.,]?\d)/gu;
/** Unicode files `#%&@` under punctuation, but C# is not C. A decimal mark is part of its number. */
const PUNCTUATION = /(?![#%&@]|(?<![\p{L}.])[.,]\d)[\p{P}`~]/gu;

/** Before another language's article, "a" and "an" are prepositions: a la derecha, an der Ecke. */
const ENGLISH_START = /^(?:(?:to|the|an?(?! (?:l[aeo]?s?|de[mnr]|die|das) (?!of ))) ){1,2}/;
const ENGLISH_INSIDE = / (?:to|the)(?= )/g;
/** Other languages have these words too, so they go only from a text that shows itself to be English. */
const ENGLISH_INSIDE_ENGLISH = / (?:to|the|an?)(?= )/g;
const ENGLISH_WORD =
  /(?:^| )(?:to|the|of|for|with|at|and|it|she|we|you|they|this|that|there|what|such|once|twice|half|is|are|be|have|had|take|make|get|give|go|i a?m)(?= )/;

/** In French, German, Spanish, Italian, Portuguese and Dutch. */
const ARTICLE = /^(?:de la?|l[aeo]?s?|un[aeo]?s?|du|de[mnrs]|die|das|ein(?:e[mnrs]?)?|el|gli|uma?|het|een)(?= )/;
/** These also start French and English phrases, so they are articles only before what can be a lone noun. */
const DOUBTFUL_ARTICLE = /^(?:il(?= \S+[^dt ]$)|(?:de|o)(?= (?!rien$|clock$)\S+$)|[ao]s(?= \S+s$)|i(?= \S+i$))/;

/** What is the same however it was typed, punctuation and parentheses still in place. */
export function plain(text: string): string {
  return identityOf(text.replace(OTHER_WIDTH, (character) => character.normalize('NFKC')))
    .replaceAll('œ', 'oe')
    .replaceAll('æ', 'ae');
}

/** Of a plain text. Two numbers side by side are kept apart, so that 1/2 is not 12. */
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

function joined(spelling: string): string {
  return spelling.replaceAll(' ', '');
}

function withOptionalParts(text: string): string[] {
  const count = text.match(PARENTHESES)?.length ?? 0;
  if (count === 0) return [text];
  if (count > PARENTHESES_COMBINED) return [text, text.replace(PARENTHESES, '')];
  return Array.from({ length: 2 ** count }, (_, dropped) => {
    let position = 0;
    return text.replace(PARENTHESES, (part) => ((dropped >> position++) & 1 ? '' : part));
  });
}

function withOptionalEnglish(spelling: string): string[] {
  const inside = ENGLISH_WORD.test(spelling) ? ENGLISH_INSIDE_ENGLISH : ENGLISH_INSIDE;
  const bare = spelling.replace(ENGLISH_START, '');
  return [spelling, bare, bare.replace(inside, '')];
}

/** Every way to write a plain text, the fullest first. None is empty. */
export function spellingsOf(text: string): string[] {
  return [...new Set(withOptionalParts(text).map(spellingOf).flatMap(withOptionalEnglish))].filter(Boolean);
}

/** `article` is empty unless the spelling starts with one from a language that has genders. */
export function splitArticle(spelling: string): { article: string; noun: string } {
  const [article = ''] = ARTICLE.exec(spelling) ?? DOUBTFUL_ARTICLE.exec(spelling) ?? [];
  return { article, noun: spelling.slice(article.length).trimStart() };
}

export function startsAsEnglish(spelling: string): boolean {
  return ENGLISH_START.test(spelling);
}

// These take plain texts.

const FIRM_SEPARATOR = /;| \/ /g;
const COMMA = /, /g;
const ANY_SEPARATOR = /[;、]|(?<!\d)[,/]|[,/](?!\d)/g;
/** With a longer part, the comma belongs to a sentence. */
const WORDS_IN_A_MEANING = 3;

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

export function meaningsOf(text: string): string[] {
  return splitOutsideParentheses(text, FIRM_SEPARATOR).flatMap((piece) => {
    const parts = splitOutsideParentheses(piece, COMMA);
    return parts.every((part) => wordCount(part) <= WORDS_IN_A_MEANING) ? parts : [piece];
  });
}

/** The ways to read what a member typed as a list of meanings: they need not part them as the list's author did. */
export function readingsOf(typed: string): string[][] {
  const readings = [
    [typed],
    splitOutsideParentheses(typed, FIRM_SEPARATOR),
    meaningsOf(typed),
    splitOutsideParentheses(typed, ANY_SEPARATOR),
  ];
  return readings.filter((parts, index) => index === 0 || parts.length > (readings[index - 1]?.length ?? 0));
}

// How one spelling differs from another.

/** What leaves an answer almost right. */
const SLIPS = ['missingArticle', 'accents', 'letter'] as const;
type Slip = (typeof SLIPS)[number];

/** What makes it wrong, the most telling first. */
const MISTAKES = ['empty', 'otherEntry', 'wrongArticle', 'extraArticle', 'wrongMeaning', 'number', 'part'] as const;
type Mistake = (typeof MISTAKES)[number];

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
function slipsBetween(wanted: string, typed: string): Slip[] | undefined {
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
function mistakeBetween(wanted: string, typed: string): Mistake | undefined {
  const [{ article, noun }, given] = [articleAndNoun(wanted), articleAndNoun(typed)];
  if (given.article && slipsInLetters(noun, given.noun)) return article ? 'wrongArticle' : 'extraArticle';
  const withoutNumbers = (spelling: string): string => spelling.replace(/[\d−+.,/ ]/g, '');
  if (/\d/.test(wanted) && /\d/.test(typed) && withoutNumbers(wanted) === withoutNumbers(typed)) return 'number';
  const isPart = typed.length < wanted.length && ` ${fold(wanted)} `.includes(` ${fold(typed)} `);
  return isPart ? 'part' : undefined;
}

const VERDICTS = ['right', 'almost', 'wrong'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** An answer that is almost right has its slips, and a wrong one has one mistake, or none that can be named. */
export const judgementSchema = z
  .object({ verdict: z.enum(VERDICTS), differences: z.array(z.enum([...SLIPS, ...MISTAKES])).readonly() })
  .readonly();
export type Judgement = z.infer<typeof judgementSchema>;

const RIGHT: Judgement = { verdict: 'right', differences: [] };
/** Each is compared with every meaning, so their number bounds the cost. */
const INEXACT_MEANINGS_LIMIT = 5;

/** The spellings of each answer, whole and meaning by meaning. */
function rightSpellings(answers: readonly string[]): string[] {
  const texts = new Set(answers.map(plain).flatMap((answer) => [answer, ...meaningsOf(answer)]));
  return [...new Set([...texts].flatMap(spellingsOf))];
}

function wrong(mistake?: Mistake): Judgement {
  return { verdict: 'wrong', differences: mistake ? [mistake] : [] };
}

function spellsOneOf(answers: readonly string[], typed: readonly string[]): boolean {
  const spellings = rightSpellings(answers).flatMap((spelling) => [spelling, splitArticle(spelling).noun]);
  const taken = new Set(spellings.map(joined));
  return typed.some((spelling) => taken.has(joined(spelling)));
}

/** Far longer is something else. Leaving it out keeps a long text from being read again for each short meaning. */
function mayResemble(wanted: string, typed: string): boolean {
  return typed.length <= 2 * wanted.length + 10;
}

/** For one meaning that is not right as it stands. */
function judgeInexact(wanted: readonly string[], typed: readonly string[], others: readonly string[]): Judgement {
  const pairs = wanted.flatMap((one) =>
    typed.filter((other) => mayResemble(one, other)).map((other) => [one, other] as const),
  );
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
  return isMisspelt && spellsOneOf(others, typed) ? wrong('otherEntry') : { verdict: 'almost', differences: slips };
}

function judgeReading(wanted: readonly string[], meanings: readonly string[], others: readonly string[]): Judgement {
  const exact = new Set(wanted.map(joined));
  const given = [...new Set(meanings)].map(spellingsOf).filter((spellings) => spellings.length > 0);
  if (given.length === 0) return wrong('empty');
  const inexact = given.filter((spellings) => !spellings.some((spelling) => exact.has(joined(spelling))));
  if (inexact.length === 0) return RIGHT;
  if (inexact.length > INEXACT_MEANINGS_LIMIT) return wrong();

  const judgements = inexact.map((spellings) => judgeInexact(wanted, spellings, others));
  const wrongs = judgements.filter(({ verdict }) => verdict === 'wrong');
  const found = new Set((wrongs.length > 0 ? wrongs : judgements).flatMap(({ differences }) => differences));
  if (wrongs.length === 0) return { verdict: 'almost', differences: SLIPS.filter((slip) => found.has(slip)) };
  if (wrongs.length < given.length) found.add('wrongMeaning');
  return wrong(MISTAKES.find((mistake) => found.has(mistake)));
}

/** One meaning, or several with nothing but spaces between them. */
function listsMeanings(wanted: readonly string[], given: string): boolean {
  const left = new Set(wanted.map(joined));
  const rest = spellingOf(given)
    .split(' ')
    .reduce(
      (pending, word) => (pending.length < TYPED_ANSWER_LIMIT && left.delete(pending + word) ? '' : pending + word),
      '',
    );
  return rest === '';
}

/** Lower is better. A slip that spells another entry's answer is wrong however else the text could be read. */
function rankOf({ verdict, differences: [first] }: Judgement): number {
  if (verdict === 'right') return 0;
  if (first === 'otherEntry') return 1;
  if (verdict === 'almost') return 2;
  return first ? 3 : 4;
}

/**
 * Judges what a member typed against the answers that are right.
 * `others` are answers of other entries of the list: a slip that spells one of them is no slip.
 */
export function judge(accepted: readonly string[], typed: string, others: readonly string[] = []): Judgement {
  const given = plain(typed);
  if (accepted.some((answer) => plain(answer) === given)) return RIGHT;
  if (spellingOf(given) === '') return wrong('empty');
  const wanted = rightSpellings(accepted);
  if (listsMeanings(wanted, given)) return RIGHT;
  return readingsOf(given)
    .map((meanings) => judgeReading(wanted, meanings, others))
    .reduce((best, each) => (rankOf(each) < rankOf(best) ? each : best));
}

/** Whether any meaning of one is a right answer to the other. */
export function shareAMeaning(answers: readonly string[], other: string): boolean {
  const meanings = new Set([...answers.map(plain), ...rightSpellings(answers).map(joined)]);
  return [plain(other), ...rightSpellings([other]).map(joined)].some((meaning) => meanings.has(meaning));
}
