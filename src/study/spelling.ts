// Taking a text literally. Its spelling is its words, in lower case and without punctuation. A few languages have
// several spellings for the same words: "don't" and "do not", ni3 and nǐ, ねこ and neko.

import { toRomaji } from 'wanakana';
import { foldCase } from '../core/text.ts';

/** Full-width Latin and half-width kana, which Japanese keyboards can type. */
const OTHER_WIDTH = /[！-ﾟ]/g;
/** A power is typed after a caret or, after a letter, on the line: 10^3, m2. So is an index: H2O. */
const [POWER, INDEX] = [/⁻?[⁰¹²³⁴-⁹]+/g, /[₀-₉]/g];
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** What natives do not write: Hebrew and Arabic vowels, the Arabic stretching stroke, and Russian stress. */
const READING_AIDS = /(?=\p{M})[\u0591-\u05c7\u064b-\u0652\u0670]|\u0640|(?<=\p{sc=Cyrillic})[\u0300\u0301]/gu;
const SAME_LETTERS: Readonly<Record<string, string>> = { œ: 'oe', æ: 'ae', ё: 'е', ѐ: 'е', ѝ: 'и', ٱ: 'ا' };
const SAME_LETTER = new RegExp(`[${Object.keys(SAME_LETTERS).join('')}]`, 'g');

/** Removes what depends on the keyboard, such as case and ligatures. Punctuation stays, and a line break becomes `;`. */
export function normalize(text: string): string {
  const plain = text
    .replace(OTHER_WIDTH, (character) => character.normalize('NFKC'))
    .replace(POWER, (power) => `^${power.normalize('NFKC').replace('−', '-')}`)
    .replace(/(?<=\p{L})\^(?=\d)/gu, '')
    .replace(INDEX, (index) => index.normalize('NFKC'))
    .replace(INVISIBLE, '')
    .replaceAll('İ', 'i')
    .replaceAll('\n', ';');
  return foldCase(plain)
    .replace(READING_AIDS, '')
    .replace(SAME_LETTER, (letter) => SAME_LETTERS[letter] ?? letter)
    .replace(/(?<=[ln])u:(?=e?[1-5])/g, 'ü');
}

const THOUSANDS = /(?<=\d) (?=\d{3}(?!\d))/g;
const MINUS = /^[-–] ?(?=[.,]?\d)|(?<![\p{L}\d]|\d )[-–](?=[.,]?\d)/gu;
/** Unicode counts `#%&@` as punctuation, but they stay because C# is not C. So does a number's decimal mark. */
const PUNCTUATION = /(?![#%&@]|(?<![\p{L}.])[.,]\d)[\p{P}`~]/gu;

/** Drops punctuation, but puts a slash between adjacent numbers so that 1/2 does not match 12. */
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

/** Spellings are compared without their spaces. */
export function withoutSpaces(spelling: string): string {
  return spelling.replaceAll(' ', '');
}

/** The spellings of a normalized text: as it is written first, and the barest last. None is empty. */
export function spellingsOf(text: string): string[] {
  const written = spellingOf(text);
  const spellings = new Set([written, ...withoutContractions(written)]);
  return [...new Set([...spellings].flatMap(withOptionalEnglish))].filter(Boolean);
}

// English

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

const CONTRACTION =
  /\b(?:(?:i|you|s?he|it|we|they|that|t?here|what|who|where|how|[cw]ould|should) (?:[msd]|re|ve|ll)|let s|[a-z]{1,6}n t)\b/g;
/** By whole contraction, or by what follows the apostrophe. */
const SPELT_OUT: Readonly<Record<string, string>> = {
  'can t': 'can not',
  'won t': 'will not',
  'shan t': 'shall not',
  'let s': 'let us',
  m: 'am',
  s: 'is',
  d: 'would',
  re: 'are',
  ve: 'have',
  ll: 'will',
};
/** Only before these may 's and 'd stand for "has" and "had": "she's cold" is not "she has cold". */
const AFTER_HAVE =
  /^$|^ (?:\w+ed|\w{2,}(?<!te)en|\w+(?:wn|ght)|[dg]one|got|had|left|lost|made|said|told|won|come|better|just|never|already)\b/;

function withoutContractions(spelling: string): string[] {
  if (spelling.search(CONTRACTION) < 0) return [];
  return [false, true].map((prefersHave) =>
    spelling.replace(CONTRACTION, (found, at: number) => {
      const [word = '', end = ''] = found.split(' ');
      if (end === 't' || word === 'let') return SPELT_OUT[found] ?? `${word.slice(0, -1)} not`;
      const isHave = prefersHave && /^[sd]$/.test(end) && AFTER_HAVE.test(spelling.slice(at + found.length));
      return `${word} ${isHave ? `ha${end}` : SPELT_OUT[end]}`;
    }),
  );
}

// Articles

/** In French, German, Spanish, Italian, Portuguese and Dutch. */
const ARTICLE = /^(?:de la?|l[aeo]?s?|un[aeo]?s?|du|de[mnrs]|die|das|ein(?:e[mnrs]?)?|el|gli|uma?|het|een)(?= )/;
/** These also start French and English phrases, so they count as articles only before one word that could be a noun. */
const DOUBTFUL_ARTICLE = /^(?:il(?= \S+[^dt ]$)|(?:de|o)(?= (?!rien$|clock$)\S+$)|[ao]s(?= \S+s$)|i(?= \S+i$))/;

/** `article` is empty unless the spelling starts with one from a language that has genders. */
export function splitArticle(spelling: string): { article: string; noun: string } {
  const [article = ''] = ARTICLE.exec(spelling) ?? DOUBTFUL_ARTICLE.exec(spelling) ?? [];
  return { article, noun: spelling.slice(article.length).trimStart() };
}

// Pinyin

const SYLLABLE = /([zcs]h|[b-df-hj-np-tw-z])?([aeiouüv]{1,3})((?:ng?)?r?(?![aeiouüv]))([0-5]?)(r(?![aeiou]))?/g;
export const TONE = /[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]/;
const TONE_MARKS = ['', '\u0304', '\u0301', '\u030c', '\u0300', ''];

/** Turns ni3 hao3 into nǐ hǎo. Any other text is left as it is. */
export function withToneMarks(spelling: string): string {
  if (!/[a-zü][0-5]/.test(spelling) || spelling.replace(SYLLABLE, '').trim() !== '') return spelling;
  const marked = spelling.replace(
    SYLLABLE,
    (_, initial: string | undefined, vowels: string, final: string, tone: string, r: string | undefined) => {
      const toned = vowels.replace('v', 'ü').replace(/[ae]|o(?=u)|.$/, `$&${TONE_MARKS[Number(tone)]}`);
      return [initial, toned, final, r].join('');
    },
  );
  return marked.normalize('NFC');
}

// Japanese

export function toHiragana(text: string): string {
  return text.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}

const LOAN_SOUNDS = { てぃ: 'ti', でぃ: 'di', ふぁ: 'fa', ふぃ: 'fi', ふぇ: 'fe', ふぉ: 'fo', うぃ: 'wi', うぇ: 'we' };

/** Undefined unless the spelling is all in kana. */
export function romajiOf(spelling: string): string | undefined {
  if (!/^[ぁ-ゖァ-ヶー ]+$/.test(spelling)) return undefined;
  const romaji = toRomaji(toHiragana(spelling), { customRomajiMapping: LOAN_SOUNDS });
  return foldRomaji(spellingOf(romaji.replace(/([aeiou])[-ー]/g, '$1$1')));
}

/** Hepburn's spellings and those of keyboards, each with the one that Kunrei uses. */
const KUNREI: readonly (readonly [RegExp, string])[] = [
  [/([aeiou])[\u0302\u0304]/g, '$1$1'],
  [/ou/g, 'oo'],
  [/shi/g, 'si'],
  [/sh/g, 'sy'],
  [/cch/g, 'tch'],
  [/chi/g, 'ti'],
  [/ch/g, 'ty'],
  [/tsu/g, 'tu'],
  [/fu/g, 'hu'],
  [/[jd]i/g, 'zi'],
  [/jy?/g, 'zy'],
  [/d?zu|du/g, 'zu'],
  [/m(?=[bmp])|nn(?![aeiouy])/g, 'n'],
];

function foldRomaji(spelling: string): string {
  return KUNREI.reduce((text, [other, kunrei]) => text.replace(other, kunrei), spelling.normalize('NFD'));
}

/** Reads a spelling as romaji, in any system. The particles は, へ and を may be written as they are said. */
export function asRomaji(spelling: string): string[] {
  const particles = spelling
    .replace(/\bwa\b/g, 'ha')
    .replace(/\be\b/g, 'he')
    .replace(/\bo\b/g, 'wo');
  return [spelling, particles, particles.replace(/wa\b/g, 'ha')].map(foldRomaji);
}
