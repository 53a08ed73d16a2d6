import { identityOf } from '../text/normalise.ts';

// A spelling is a text without what never counts: lower-case words, parted by single spaces.

/** One level may nest in another. */
export const PARENTHESES = /\((?:[^()]|\([^()]*\))*\)/g;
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
export function spellingOf(text: string): string {
  return text
    .trim()
    .replace(THOUSANDS, '')
    .replace(MINUS, '−')
    .replace(PUNCTUATION, ' ')
    .replace(/ +/g, ' ')
    .replace(/(?<=\d) (?=\d)/g, ' / ')
    .trim();
}

export function joined(spelling: string): string {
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
