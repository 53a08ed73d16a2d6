// Endings and articles that stand for several words: « un(e) ami(e) », « heureux, -euse », « das Haus, ¨-er ».
// Lists write them in many ways. `markEndings` rewrites them all in one, and `inflect` spells the words out.

import { agreeing, sharedStart, slotsOf } from './slots.ts';

/** Stands before an ending. It is not punctuation, so « der Hund, -e » is never spelt like « der Hunde ». */
const ENDING = '\ue000';
/** Stands between a masculine word and its feminine. It is punctuation, and parts no meanings. */
const OR = '‖';

/** How a word's end changes in the feminine or the plural. A list may write only the end of the new one: « ·se ». */
const CHANGES = `
  eur>euse eux>euse teur>trice eur>rice if>ive f>ve eau>elle el>elle eil>eille il>ille ien>ienne en>enne on>onne
  ier>ière er>ère et>ette et>ète c>che c>que g>gue os>osse as>asse oux>ouse oux>ouce ou>olle e>esse é>ée i>ie u>ue
  al>ale ant>ante ent>ente ain>aine in>ine ais>aise ois>oise eur>eure al>aux ail>aux au>aux eu>eux ou>oux
  o>a a>o un>una os>as or>ora ol>ola és>esa ês>esa án>ana ón>ona nte>nta efe>efa tor>triz tore>trice y>ies f>ves
  er>erin or>orin eur>eurin nd>ndin nt>ntin st>stin zt>ztin er>erinnen nt>ntinnen in>innen`
  .trim()
  .split(/\s+/)
  .map((change) => {
    const [from = '', to = ''] = change.split('>');
    return { from, to, shortest: to.endsWith('a') ? 1 : to.length - sharedStart(from, to) };
  });

function changeFor(word: string, ending: string): (typeof CHANGES)[number] | undefined {
  return CHANGES.find(
    ({ from, to, shortest }) => word.endsWith(from) && to.endsWith(ending) && ending.length >= shortest,
  );
}

// Marking

/** What opens an ending, its hyphen or umlaut, its letters, and a closing parenthesis. */
const WRITTEN_ENDING =
  /( ?\(| ?[,/] ?|[·•⋅‧.*:_]| (?=[-–¨]))([-–]?[¨"]?[-–]?)(?:\(e\))?(\p{L}{0,8})(?![\p{L}\p{M}\d'"-])(\)?)/gu;
/** The last word, unless it is itself an ending, and its German article. */
const LAST_WORD = /(?<!\p{L})(?:(der|die|das) )?(?<!(?:^|\P{L})[-–])(\p{L}+)$/u;
const GERMAN_PLURAL = /^(?:e?[nrs]?|se|nen)$/;
const MASCULINE = 'le|un|el|il|ils|lo|los|der|ein|um|mon|ton|son|ce';
const FEMININE = 'la|une|una|elle|elles|las|die|das|eine|uma|ma|ta|sa|cette';
const TWO_ARTICLES = new RegExp(
  `(?<![\\p{L}'])(${MASCULINE})(?: ?[,/] ?(${FEMININE})| ?\\((${FEMININE})\\))(?= \\p{L})`,
  'gu',
);
const TWO_GENDERS = /(?<!\p{L})((\p{L}{2})\p{L}*) ?\/ ?(?=\2)/gu;

export function markEndings(written: string): string {
  // Some lists put the umlaut's dots on the hyphen.
  const text = written.replaceAll('-\u0308', '-¨');
  let last = { end: -1, word: '', isGerman: false };
  const marked = text.replace(
    WRITTEN_ENDING,
    (found, opener: string, sign: string, letters: string, closer: string, at: number) => {
      const end = at + found.length;
      const isInParentheses = opener.endsWith('(');
      if ((!sign && !letters) || (isInParentheses && (!closer || /\p{L}/u.test(text.charAt(end))))) return found;
      const [, article, before = ''] = LAST_WORD.exec(text.slice(Math.max(0, at - 50), at)) ?? [];
      const { word, isGerman } = at === last.end ? last : { word: before, isGerman: article !== undefined };
      const endsMeaning = /^(?: ?[,;(/]|$)/.test(text.slice(end, end + 2));
      if (!word || !isEnding({ word, isGerman, opener, sign, letters, endsMeaning })) return found;
      last = { end, word, isGerman };
      return `${ENDING}${/[¨"]/.test(sign) ? '¨' : ''}${letters}${isInParentheses ? '' : closer}`;
    },
  );
  const paired = marked.replace(TWO_ARTICLES, `$1${OR}$2$3`);
  return paired === marked ? marked : paired.replace(TWO_GENDERS, `$1${OR}`);
}

interface WrittenEnding {
  readonly word: string;
  readonly isGerman: boolean;
  readonly opener: string;
  readonly sign: string;
  readonly letters: string;
  readonly endsMeaning: boolean;
}

/** A hyphen shows an ending. Without one it must suit its word, for « il/elle » and « ls -l » have none. */
function isEnding({ word, isGerman, opener, sign, letters, endsMeaning }: WrittenEnding): boolean {
  const hasUmlaut = sign.includes('¨');
  if (!letters && !hasUmlaut) return isGerman && opener !== ' ' && endsMeaning;
  if (hasUmlaut || (/[-–]/.test(sign) && opener !== ' ')) return true;
  if (/,|\/ /.test(opener) && !endsMeaning) return false;
  if (isGerman && GERMAN_PLURAL.test(letters)) return true;
  if (word.length < 3 && word !== 'un' && opener !== '(') return false;
  // After a short word, « /s » means per second.
  if (/^e?s$/.test(letters)) return opener.includes('/') ? word.length > 4 : !opener.includes(',');
  return letters === 'e' || changeFor(word, letters) !== undefined;
}

// Spelling out

const INFLECTED = new RegExp(
  `(?<!\\p{L})(?:\\p{L}+(?:${OR}\\p{L}+)+|(?:(${MASCULINE}|la|une|die|das) )?(\\p{L}+)((?:${ENDING}[¨\\p{L}]*)+))`,
  'gu',
);

/** A marked text as it is written, then in each gender and number. All its words change together. */
export function inflect(text: string): string[] {
  if (!text.includes(ENDING) && !text.includes(OR)) return [text];
  return [text, ...inflectIn('gender', text).flatMap((each) => inflectIn('number', each))];
}

function inflectIn(what: 'gender' | 'number', text: string): string[] {
  return agreeing(
    slotsOf(text, INFLECTED, ([found, article = '', word = '', marks]) => {
      if (!marks) return found.split(OR);
      const isGerman = /^d(?:er|ie|as)$/.test(article) || /(?:^|\P{L})d(?:er|ie|as) /u.test(text);
      const isPlural = (ending: string): boolean => (isGerman ? ending !== 'in' : /^(?:e?s|a?u?x)$/.test(ending));
      const endings = marks.split(ENDING).slice(1);
      const later = what === 'gender' ? endings.filter(isPlural) : [];
      const plain = `${article} ${word}`.trim();
      const changed = endings
        .filter((ending) => !later.includes(ending))
        .map((ending) => {
          const noun = withEnding(word, ending);
          const form = `${articleFor(article, noun, what)} ${noun}`.trim();
          // Alone, a plural that looks like its singular would let a wrong gender pass.
          return noun === word ? `${plain} ${form}` : form;
        });
      return [plain, ...changed].map((form) => [form, ...later].join(ENDING));
    }),
  );
}

/** What gives way to an ending in Italian, Latin, Russian or Greek, or in a German loanword. */
const REPLACED = /(?:[aeo](?=-(?:[aeio]|[ao]s|ae|en|in)$)|u[ms](?=-(?:[ai]|um|en)$)|[иоы]й(?=-)|[οό]σ(?=-))?-/;
const LAST_BACK_VOWEL = /(?:a(?=u)|(?<![ae])u|[ao])(?=u?[^aou]*$)/;

function withEnding(word: string, ending: string): string {
  if (ending.startsWith('¨')) return word.replace(LAST_BACK_VOWEL, '$&\u0308').normalize('NFC') + ending.slice(1);
  const change = ending && changeFor(word, ending);
  return change ? word.slice(0, -change.from.length) + change.to : `${word}-${ending}`.replace(REPLACED, '');
}

const ARTICLES: Readonly<Record<'gender' | 'number', Readonly<Record<string, string>>>> = {
  gender: { le: 'la', un: 'une', el: 'la', il: 'la', lo: 'la', los: 'las', der: 'die', ein: 'eine', um: 'uma' },
  number: { le: 'les', la: 'les', un: 'des', une: 'des', el: 'los', der: 'die', das: 'die' },
};

function articleFor(article: string, noun: string, what: 'gender' | 'number'): string {
  if (article === 'un' && noun.endsWith('a')) return 'una';
  if (article === 'la' && noun.endsWith('as')) return 'las';
  if (article === 'il' && noun.endsWith('i')) return 'i';
  return ARTICLES[what][article] ?? article;
}
