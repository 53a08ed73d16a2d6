// A list's answer is a small notation. This file expands it into the forms that are accepted:
//
//   un(e) ami(e) ; copain/pote (fam.)   →   un ami · une amie · copain · pote · pote fam · …
//
// A list does not say its languages, so each rule goes by spelling alone.

import { inflect, markEndings } from './endings.ts';
import { combinations, slotsOf } from './slots.ts';
import { normalize, spellingOf, spellingsOf, withToneMarks } from './spelling.ts';

/** These only look like pinyin with a digit for its tone: A4, CO2. */
const CODE = /^(?:[aeo]|[^bfmpw]o)\d$/;

/** The spellings that an answer accepts. */
export function formsOf(answer: string): string[] {
  const pieces = splitPieces(readNotation(answer));
  const phrases = expand(pieces, [withReadings, inflect, withDashedForms, withSwaps]);
  const meanings = [...phrases.flatMap(splitMeanings), ...phrases];
  const spellings = expand(meanings, [withOptionalParts, withPlaceholders]).flatMap(spellingsOf);
  return [...new Set([...spellings, ...spellings.filter((each) => !CODE.test(each)).map(withToneMarks)])];
}

/** An answer's meanings, with their endings and parentheses. */
export function meaningsOf(answer: string): string[] {
  return splitPieces(readNotation(answer)).flatMap(splitMeanings);
}

/** A longer text is an explanation, which nobody types. */
const EXPANDED_LENGTH_LIMIT = 300;
/** Once a rule has written this many characters for one answer, it leaves the remaining texts as they are. */
const RULE_OUTPUT_LIMIT = 4000;

function expand(texts: readonly string[], rules: readonly ((text: string) => string[])[]): readonly string[] {
  return rules.reduce((before, rule) => {
    const after = new Set<string>();
    let room = RULE_OUTPUT_LIMIT;
    for (const text of before) {
      const results = room > 0 && text.length <= EXPANDED_LENGTH_LIMIT ? rule(text) : [text];
      for (const result of results) after.add(result);
      if (results.length > 1) room -= results.join('').length;
    }
    return [...after];
  }, texts);
}

// Words with a role

const wordsIn = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const ARTICLES = wordsIn('le la les l un une des der die das ein eine el los las una il lo gli the a an um uma het');
const PREPOSITIONS = wordsIn(`à au aux de d du en par pour sur sous dans avec sans chez vers contre
  to of in on at by for with from into onto upon about over up down out off against
  an am auf aus bei mit nach von vor zu zum zur für über um im gegen neben zwischen a al del con por para sobre di da su`);
const AUXILIARIES = wordsIn('hat ist è ha être avoir');
const PRONOUNS = wordsIn('he she him his her its their');
/** A phrase that starts with one of these is itself a preposition, so another preposition is its synonym. */
const PREPOSITION_STARTS = wordsIn('next close near because due according thanks along instead près grâce lors');

/** Each placeholder's usual abbreviation, then the ways to spell it out. */
const PLACEHOLDERS = [
  { names: ['sb', 'somebody', 'someone'], abbreviations: 'sb|sby|smb|s\\.o|s\\.b' },
  { names: ['sth', 'something'], abbreviations: 'sth|sthg|smth|s\\.th' },
  { names: ['qqn', "quelqu'un"], abbreviations: "qqn|qn|qqun|qq'un" },
  { names: ['qqch', 'quelque chose'], abbreviations: 'qqch|qqc|qch|qc|qqchose' },
  { names: ['etw', 'etwas'], abbreviations: 'etw' },
  { names: ['jdn', 'jemanden'], abbreviations: 'jdn|jmdn|jn' },
  { names: ['jdm', 'jemandem'], abbreviations: 'jdm|jmdm|jm' },
  { names: ['jds', 'jemandes'], abbreviations: 'jds|jmds' },
];
const ABBREVIATION = new RegExp(
  `(?<![\\p{L}.])(?:${PLACEHOLDERS.map(({ abbreviations }) => `(${abbreviations})`).join('|')})(?!\\p{L})\\.?`,
  'gu',
);
const PLACEHOLDER = new RegExp(
  `(?<!\\p{L})(${PLACEHOLDERS.flatMap(({ names }) => names).join('|')})('s)?(?!\\p{L})`,
  'gu',
);

const isAbbreviation = (word: string): boolean => PLACEHOLDERS.some(({ names }) => names[0] === word);

function isSmallWord(word = ''): boolean {
  return (
    [ARTICLES, PREPOSITIONS, AUXILIARIES, PRONOUNS].some((words) => words.has(word)) || word.search(PLACEHOLDER) === 0
  );
}

// One way to write each thing

/** Stands for a slash that is part of a word. It is punctuation, and parts no meanings. */
const KEPT_SLASH = '‿';
const ACRONYMS = /(?<!\p{L})(?:[A-Z]{1,4}\/[A-Z]{1,2}|[A-Z]{1,2}\/[A-Z]{3})(?!\p{L})/gu;
const WORD_WITH_SLASH = new RegExp(
  [
    /\d ?\/ ?(?=\d)/u,
    // Units.
    /(?<!\p{L})(?:\p{L}{0,3}|.bit)\/(?:h|s|min|[cdm]?l|[kmµ]?g|[ck]?m[23]?|mol|[чс])(?![\p{L}'])/u,
    // Set phrases, and abbreviations such as c/o.
    /(?<![\p{L}'])(?:w\/|(?:[b-df-hj-np-tv-z]\/[a-z]|et\/ou|and\/or|und\/oder|[ye]\/o)(?!\p{L}))/u,
    // Addresses, paths and pronunciations.
    /(?<!\S)(?:[a-z]+:)?\/[^\s/]*\/\S*/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const SEPARABLE_PREFIXES = wordsIn(`ab an auf aus bei dar durch ein fern fest fort her heraus herein herunter hin hinaus
  hinein hinzu kennen los mit nach raus rein statt teil über um unter vor voran vorbei weg weiter wieder zu zurück zusammen`);
const BEFORE_GERMAN_VERB = /(?<!\p{L})(\p{L}+) ?[/|] ?(?=(\p{L}{2,}[elr]n|ge\p{L}+t|tun|sein)(?!\p{L}))/gu;

/** What a list says of a word's grammar, at the end of a meaning: « maison n.f. », « warten auf + Akk. ». */
const GRAMMAR_LABEL =
  /(?<=\p{L} )(?:\+ ?(?:akk|acc|dat|g[eé]n|abl|inf|ind|subj|g[eé]r|-?ing)\p{L}*\.?|n\.? ?[fm]\.|(?:adj|adv)\.)(?= ?(?:[,;/]|$))/gu;

/** Normalizes a text, and writes each ending, abbreviation and slash in one way. Nothing becomes optional yet. */
export function readNotation(text: string): string {
  const keepSlashes = (word: string): string => word.replaceAll('/', KEPT_SLASH);
  const abbreviated = normalize(text.replace(ACRONYMS, keepSlashes)).replace(
    ABBREVIATION,
    (found, ...groups: unknown[]) => PLACEHOLDERS[groups.findIndex(Boolean)]?.names[0] ?? found,
  );
  const joined = abbreviated.replace(BEFORE_GERMAN_VERB, (found, prefix: string, verb: string) =>
    SEPARABLE_PREFIXES.has(prefix) && !PREPOSITIONS.has(verb) ? prefix : found,
  );
  return markEndings(joined.replace(GRAMMAR_LABEL, '($&)')).replace(WORD_WITH_SLASH, keepSlashes);
}

// Meanings

/** A part in parentheses, which may hold one more level, or in square brackets after a space. */
const PARENTHESES = /\((?:[^()]|\([^()]*\))*\)|(?<!\S)\[[^[\]]*\]/g;
const SEMICOLON = /[;؛]/g;
const SPACED_SLASH = / \/ /g;
const SLASH = /\//g;
const COMMA = /[、،﹐﹑՝፣]|(?<!\d),|,(?!\d)/g;
/** The dot of "a.m." or « etc. » ends no sentence. */
const SENTENCE_END = /(?:(?<!\.[a-z]|etc)\.|[!?…。؟])[\s"'»”」]*$/;
/** If more words than this come before the first comma, the text is a sentence. */
const WORDS_IN_A_MEANING = 3;

/** Each way to split what a member typed into meanings, since they may not part them as the author did. */
export function splitsOf(typed: string): string[][] {
  const splits = [[typed]];
  for (const separator of [SEMICOLON, SPACED_SLASH, COMMA, SLASH]) {
    const last = splits.at(-1) ?? [];
    const parts = last.flatMap((part) => split(part, separator));
    if (parts.length > last.length) splits.push(parts);
  }
  return splits;
}

function splitPieces(text: string): string[] {
  return withoutLoneWords(split(text, SEMICOLON));
}

function splitMeanings(text: string): string[] {
  return withoutLoneWords(split(text, SPACED_SLASH)).flatMap(splitAtCommas).flatMap(splitAtSlashes);
}

function splitAtCommas(text: string): string[] {
  const parts = split(text, COMMA);
  if (parts.length < 2 || isSentence(text) || !isShort(parts[0] ?? '')) return [text];
  return withoutLoneWords(parts);
}

/** A slash only swaps its neighbours in a sentence, or between two small words of a phrase: « aller à/en ville ». */
function splitAtSlashes(text: string): string[] {
  const parts = split(text, SLASH);
  if (parts.length < 2 || (isSentence(text) && !isSentence(parts[0] ?? '') && !isShort(text))) return [text];
  const isPhrase = parts.some((part) => wordsOf(part).length > 1);
  const meanings: string[][] = [];
  for (const [index, part] of parts.entries()) {
    const [left, right] = [wordsOf(parts[index - 1] ?? ''), wordsOf(part)];
    const isPreposition = isPrepositional(left) && PREPOSITIONS.has(left.at(-1) ?? '');
    const standsAlone = left.length > 1 && (left[0] === right[0] || isPreposition);
    if (isPhrase && !standsAlone && isSmallWord(left.at(-1)) && isSmallWord(right[0])) meanings.at(-1)?.push(part);
    else meanings.push([part]);
  }
  return withoutLoneWords(meanings.map((joined) => joined.join(KEPT_SLASH)));
}

/** Drops the parts that mean nothing alone, and gives an article or a preposition to the part that it completes. */
function withoutLoneWords(parts: string[]): string[] {
  if (parts.length < 2) return parts;
  const words = parts.map(wordsOf);
  if (words.every((each) => each.length === 1 && isSmallWord(each[0]))) return parts;
  return parts.flatMap((part, index) => {
    const [before = [], [word = '', ...more] = [], after = []] = [words[index - 1], words[index], words[index + 1]];
    const isEnding = index > 0 && /^[-–¨]+(?:\p{L}+$|$)/u.test(part) && !/^[-–]/.test(parts[0] ?? '');
    if (isEnding || withoutParentheses(part) === '') return [];
    // These only look like small words: "to perish, die", « année, an ».
    const isLookalike = word === 'an' ? index > 0 : before[0] === 'to' && /^(?:die|pour|con)$/.test(word);
    if (more.length > 0 || isLookalike) return part;
    if (word === 'etc' || isAbbreviation(word)) return [];
    if (PREPOSITIONS.has(word) && before.length > 1 && !isPrepositional(before)) {
      if (PREPOSITIONS.has(before.at(-1) ?? '')) return [...before.slice(0, -1), part].join(' ');
      if (/^(?:to|se|s|sich) /.test(parts[index - 1] ?? '')) return [...before, part].join(' ');
    }
    if (ARTICLES.has(word) && index > 0)
      return before.length === 1 && !isSmallWord(before[0]) ? `${part} ${before[0]}` : [];
    return [ARTICLES, AUXILIARIES].some((kind) => kind.has(word) && kind.has(after[0] ?? '')) ? [] : part;
  });
}

function isPrepositional([first = '']: readonly string[]): boolean {
  return first !== 'to' && (PREPOSITIONS.has(first) || PREPOSITION_STARTS.has(first));
}

function isSentence(text: string): boolean {
  return SENTENCE_END.test(withoutParentheses(text).slice(-10));
}

/** Chinese puts no spaces between words, which have about two characters. Each side of a slash counts by itself. */
function isShort(text: string, limit = WORDS_IN_A_MEANING): boolean {
  return withoutParentheses(text)
    .split('/')
    .every((side) => {
      const words = side.split(' ').filter((word) => /[\p{L}\p{N}]/u.test(word));
      return Math.max(words.length, (side.match(/\p{sc=Han}/gu)?.length ?? 0) / 2) <= limit;
    });
}

function wordsOf(text: string): string[] {
  return spellingOf(withoutParentheses(text)).match(/\S+/g) ?? [];
}

function withoutParentheses(text: string): string {
  return text.replace(PARENTHESES, '').trim();
}

/** Nothing is split inside parentheses. */
function split(text: string, separator: RegExp): string[] {
  if (text.search(separator) < 0) return [text];
  const masked = text.replace(PARENTHESES, (part) => '_'.repeat(part.length));
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: found } of masked.matchAll(separator)) {
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

// The rules that give a text several forms

const FURIGANA = /([\p{sc=Han}ヶ]{1,12}[ぁ-ゖ]{0,6})(?: (?=.[ぁ-ヶ]))?[[【]([^[\]【】]{1,40})[\]】]/gu;

/** 食[た]べる is 食べる or たべる. */
function withReadings(text: string): string[] {
  return combinations(slotsOf(text, FURIGANA, ([, kanji = '', reading = '']) => [kanji, reading]));
}

const DASH = / [-–—] |(?<=\p{L})[–—](?=\p{L})/gu;
/** A dash beside more words than this is punctuation. */
const WORDS_IN_A_FORM = 4;

/** « be - was/were - been » needs all three forms, each in any of its variants. */
function withDashedForms(text: string): string[] {
  const forms = split(text, DASH);
  if (forms.length < 2 || isSentence(text)) return [text];
  const series = split(text, SPACED_SLASH).flatMap((part) => split(part, COMMA));
  if (series.length > 1 && series.every((each) => split(each, DASH).length > 2)) return series.flatMap(withDashedForms);
  if (!forms.every((form) => split(form, COMMA).every((variant) => isShort(variant, WORDS_IN_A_FORM)))) return [text];
  const slots = forms.map((form) => {
    const variants = [...new Set(withSwaps(form).flatMap(splitMeanings))];
    const together = variants.length > 1 ? [variants.toReversed().join(' '), spellingOf(form)] : [];
    return [...new Set([...variants, ...together])].map((variant) => `${variant} `);
  });
  return combinations(slots);
}

/** Parentheses are matched too, so that their slashes are passed over. */
const NEIGHBOURS = new RegExp(`${PARENTHESES.source}|(?<![^\\s,、،)])([^\\s,、،/()]+(?: ?/ ?[^\\s,、،/()]+)+)`, 'g');

/** « a lazy/idle person » is a lazy person or an idle person. A small word swaps only with another. */
function withSwaps(text: string): string[] {
  if (!text.includes('/')) return [text];
  const slots = slotsOf(text, NEIGHBOURS, ([found, neighbours = '']) => {
    const words = neighbours.split(/ ?\/ ?/);
    const areAlike = new Set(words.map((word) => isSmallWord(spellingOf(word)))).size === 1;
    // The last word takes the sentence's full stop with it, and the others need it too.
    const [stop = ''] = SENTENCE_END.exec(found) ?? [];
    return neighbours && areAlike ? words.map((word) => word + stop) : [found];
  });
  return [text, ...combinations(slots)];
}

/** What is in parentheses may be left out. A slash there gives a choice: « (è/ha) corso ». */
function withOptionalParts(text: string): string[] {
  return combinations(slotsOf(text, PARENTHESES, ([part]) => [...new Set([part, ...part.split('/').slice(0, 4), ''])]));
}

/** A placeholder may be abbreviated or spelt out. One that the list abbreviates may also be left out. */
function withPlaceholders(text: string): string[] {
  return combinations(
    slotsOf(text, PLACEHOLDER, ([found, name = '', possessive = '']) => {
      const { names = [] } = PLACEHOLDERS.find((each) => each.names.includes(name)) ?? {};
      const spellings = names.map((each) => each + possessive);
      if (found === text) return [found, ...spellings.slice(1)];
      return [...spellings, ...(possessive ? ["one's"] : []), ...(isAbbreviation(name) ? [''] : [])];
    }),
  );
}
