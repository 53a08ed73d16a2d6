// Judges a typed answer as right, almost right or wrong, and says what differs. It is pure, and the quiz uses it too.
// The list's answer expands into accepted forms (notation.ts). What was typed is taken literally (spelling.ts), and
// compared with those forms, forgiving small slips.

import * as z from 'zod';
import { foldForSearch } from '../core/text.ts';
import { formsOf, readNotation, splitsOf } from './notation.ts';
import { sharedStart } from './slots.ts';
import {
  asRomaji,
  normalize,
  romajiOf,
  spellingOf,
  spellingsOf,
  splitArticle,
  startsAsEnglish,
  toHiragana,
  TONE,
  withoutSpaces,
  withToneMarks,
} from './spelling.ts';

/** An entry with a longer answer is never asked in writing. */
export const TYPED_ANSWER_LIMIT = 100;

export const ANSWER_VERDICTS = ['right', 'almost', 'wrong'] as const;

/** Small errors that make an answer almost right instead of wrong. */
const SLIPS = ['missingArticle', 'accents', 'kana', 'letter'] as const;
type Slip = (typeof SLIPS)[number];

/** What makes an answer wrong. The member is told the first that applies. */
const MISTAKES = [
  'empty',
  'otherEntry',
  'wrongArticle',
  'extraArticle',
  'wrongMeaning',
  'number',
  'vowel',
  'part',
] as const;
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

/**
 * `others` are the answers of the list's other entries: a typo that matches one of them is wrong, not almost right.
 * `prompt` is what the member was shown.
 */
export function judge(
  accepted: readonly string[],
  typed: string,
  others: readonly string[] = [],
  prompt = '',
): Judgement {
  // Only a dotless ı shows that the text is Turkish, where I is its capital.
  const texts = [typed, ...accepted].join('');
  if (texts.includes('ı') && texts.includes('I')) {
    const dotless = (text: string): string => text.replaceAll('I', 'ı');
    const turkish = judge(accepted.map(dotless), dotless(typed), others.map(dotless), prompt);
    if (turkish.verdict === 'right') return turkish;
  }
  const [given, answers] = [normalize(typed), accepted.map(normalize)];
  if (answers.includes(given)) return RIGHT;
  const spelling = spellingOf(given);
  if (spelling === '') return wrong('empty');
  if (answers.some((answer) => spellingOf(answer) === spelling)) return RIGHT;

  const forms = accepted.flatMap(formsOf);
  const romaji = romajiFor(forms, prompt);
  const wanted = [...new Set([...forms, ...romaji])];
  const notation = readNotation(typed);
  if (isListOfRightMeanings(wanted, notation)) return RIGHT;
  const hasTones = forms.some((form) => TONE.test(form));
  const spell = (meaning: string): string[] => {
    const spellings = spellingsOf(meaning);
    const [written = ''] = spellings;
    const transcribed = romaji.length > 0 ? asRomaji(written) : hasTones ? [withToneMarks(written)] : [];
    return [...new Set([...spellings, ...transcribed])].filter(Boolean);
  };
  const taken = takenSpellings(others);
  return [...splitsOf(notation), ...(notation === given ? [] : [[given]])]
    .map((meanings) => judgeMeanings(wanted, [...new Set(meanings)].map(spell), taken))
    .reduce((best, each) => (rankJudgement(each) < rankJudgement(best) ? each : best));
}

/** The romaji of the forms that are in kana. There is none if the prompt shows one, since copying it proves nothing. */
function romajiFor(forms: readonly string[], prompt: string): string[] {
  const romaji = forms.flatMap((form) => (form.length <= TYPED_ANSWER_LIMIT && romajiOf(form)) || []);
  if (romaji.length === 0) return [];
  const withShortVowels = (text: string): string => text.replace(/([aeiou])\1+/g, '$1');
  const shown = asRomaji(spellingOf(normalize(prompt))).map(withShortVowels);
  const isShown = (each: string): boolean => {
    const letters = withShortVowels(each).match(/[a-z]/g) ?? [];
    const words = new RegExp(`(?<![a-z])${letters.join(' ?')}(?![a-z\\p{M}])`, 'u');
    return shown.some((text) => words.test(text));
  };
  return romaji.slice(0, COMPARISONS_LIMIT).some(isShown) ? [] : romaji;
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

/** `meanings` holds the spellings of each meaning that was typed. */
function judgeMeanings(
  wanted: readonly string[],
  meanings: readonly string[][],
  taken: ReadonlySet<string>,
): Judgement {
  const exact = new Set(wanted.map(withoutSpaces));
  const given = meanings.filter((spellings) => spellings.length > 0);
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
  const ownWords = new Set(wanted.slice(0, COMPARISONS_LIMIT).flatMap(wordsWithoutAccents));
  const hasEnglishArticle = typed.some(startsAsEnglish);
  const [slips] = pairs
    .map(([one, other]) => slipsBetween(one, other, ownWords))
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
  const spellings = answers.flatMap(formsOf).flatMap((spelling) => [spelling, splitArticle(spelling).noun]);
  return new Set(spellings.map(withoutSpaces));
}

// How one spelling differs from another

const SHORTEST_FORGIVEN_WORD = 5;
/** No slip is forgiven in a Roman number, whose letters are digits: Louis XVIII, le XVIIe siècle. */
const ROMAN_NUMBER = /^[ivx]+(?:e|[eè]me)?$/;
/** Leaves out Chinese characters, because each is a word rather than a letter. */
const LETTERS = /^(?:(?!\p{sc=Han})[\p{L}\p{M}])*$/u;

const VOWELS = /^[aeiouyаеиоуыэюяєіїαεηιουω]{2}$/;

/** Undefined if the two differ by more than slips. `ownWords` are the words of all the accepted forms. */
function slipsBetween(wanted: string, typed: string, ownWords: ReadonlySet<string>): Slip[] | undefined {
  const [{ article, noun }, given] = [splitArticle(wanted), splitArticle(typed)];
  const whole = slipsInLetters(wanted, typed, ownWords);
  if (article && given.article && article !== given.article) return whole?.includes('letter') ? undefined : whole;
  if (whole || !article) return whole;
  const slips = slipsInLetters(noun, typed, ownWords);
  return slips && ['missingArticle', ...slips];
}

function slipsInLetters(wanted: string, typed: string, ownWords?: ReadonlySet<string>): Slip[] | undefined {
  const [letters, typedLetters] = [withoutSpaces(wanted), withoutSpaces(typed)];
  if (letters === typedLetters) return [];
  if (toHiragana(letters) === toHiragana(typedLetters)) return ['kana'];
  const [words, typedWords] = [wordsWithoutAccents(wanted), wordsWithoutAccents(typed)];
  if (words.join('') === typedWords.join('') || withoutUmlauts(letters) === withoutUmlauts(typedLetters))
    return ['accents'];
  const slip = findSlip(words, typedWords);
  // Another word of the same answer is no typo: « une étudiant », or "drink, drank, drank".
  if (slip === undefined || ownWords?.has(slip) || isOtherVowel(wanted, typed)) return undefined;
  return findSlip(wanted.split(' '), typed.split(' ')) === undefined ? ['accents', 'letter'] : ['letter'];
}

/** As Germans write without their keyboard. */
function withoutUmlauts(spelling: string): string {
  return spelling.replaceAll('ä', 'ae').replaceAll('ö', 'oe').replaceAll('ü', 'ue').replaceAll('ß', 'ss');
}

/** Only Latin, Greek and Arabic letters have accents: й is not и, nor が か. */
function wordsWithoutAccents(spelling: string): string[] {
  return spelling
    .replace(/[\u00a1-\u03ff\u1e00-\u1fff]+/g, foldForSearch)
    .replaceAll('ı', 'i')
    .replace(/[آأإ]/g, 'ا')
    .split(' ');
}

/** One vowel in place of another is usually grammar, not a typo: "begun" for "began". */
function isOtherVowel(wanted: string, typed: string): boolean {
  const [letters = '', typedLetters = ''] = [wanted, typed].map((each) => wordsWithoutAccents(each).join(''));
  const at = sharedStart(letters, typedLetters);
  return (
    VOWELS.test(letters.charAt(at) + typedLetters.charAt(at)) && letters.slice(at + 1) === typedLetters.slice(at + 1)
  );
}

/**
 * The word that was mistyped, if the only difference is one typo in a long word. The member may have placed spaces
 * differently, so that word is located by matching the letters before and after it.
 */
function findSlip(words: readonly string[], typedWords: readonly string[]): string | undefined {
  const [wanted, typed] = [Array.from(words.join('')), Array.from(typedWords.join(''))];
  if (Math.abs(wanted.length - typed.length) > 1) return undefined;
  const [before, after] = [sharedStart(wanted, typed), sharedStart(wanted.toReversed(), typed.toReversed())];
  let end = 0;
  for (const [index, word] of words.entries()) {
    const [letters, start] = [Array.from(word), end];
    end += letters.length;
    const rest = wanted.length - end;
    if (start > before || rest > after || (words.length === typedWords.length && word === typedWords[index])) continue;
    const isLong = letters.filter((letter) => LETTERS.test(letter)).length >= SHORTEST_FORGIVEN_WORD;
    const given = typed.slice(start, typed.length - rest);
    if (isLong && !ROMAN_NUMBER.test(word) && isOneLetterAway(letters, given)) return given.join('');
  }
  return undefined;
}

/** One letter is missing, added or replaced, or two neighbours are swapped. */
function isOneLetterAway(word: readonly string[], typed: readonly string[]): boolean {
  const start = sharedStart(word, typed);
  const end = sharedStart(word.slice(start).toReversed(), typed.slice(start).toReversed());
  const [lost, added] = [word.slice(start, word.length - end), typed.slice(start, typed.length - end)];
  const isSwap = lost.length === 2 && added.length === 2 && lost[0] === added[1] && lost[1] === added[0];
  return (isSwap || (lost.length <= 1 && added.length <= 1)) && LETTERS.test([...lost, ...added].join(''));
}

/** Names the mistake between two spellings that differ by more than slips. Undefined if they are unrelated. */
function mistakeBetween(wanted: string, typed: string): Mistake | undefined {
  const [{ article, noun }, given] = [splitAnyArticle(wanted), splitAnyArticle(typed)];
  if (given.article && slipsInLetters(noun, given.noun)) return article ? 'wrongArticle' : 'extraArticle';
  const withoutNumbers = (spelling: string): string => spelling.replace(/[\d−+.,/ ]/g, '');
  if (/\d/.test(wanted) && /\d/.test(typed) && withoutNumbers(wanted) === withoutNumbers(typed)) return 'number';
  if (isOtherVowel(wanted, typed) && wanted.length >= SHORTEST_FORGIVEN_WORD) return 'vowel';
  const isPart = typed.length < wanted.length && ` ${foldForSearch(wanted)} `.includes(` ${foldForSearch(typed)} `);
  return isPart ? 'part' : undefined;
}

/** Like `splitArticle`, but English ones count too. */
function splitAnyArticle(spelling: string): { article: string; noun: string } {
  if (!startsAsEnglish(spelling)) return splitArticle(spelling);
  const space = spelling.indexOf(' ');
  return { article: spelling.slice(0, space), noun: spelling.slice(space + 1) };
}
