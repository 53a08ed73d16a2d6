import { fold, shorten, tidyLine } from '../../core/text.ts';
import { filledColumns, hasSeveralCells, type Row } from '../../files/grid.ts';
import { hasCloze, readField } from './anki-fields.ts';
import type { Column, Columns, ReadOptions } from './reading.ts';

/** What a column's name says of it. `aside` is what stands beside the words: a number, a theme, an example. */
interface ColumnName {
  readonly role?: 'key' | 'value' | 'aside';
  readonly language?: string;
  /** False when it could as well be something to learn: `back`, `long term`, `French fries`. */
  readonly isSure: boolean;
}

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{M}]+/gu) ?? [];

const ROLES = [
  [
    'aside',
    `id uuid guid index n no nr num numero number rang rank date tag etiquette categorie category theme topic groupe group
    liste list deck lecon lesson chapitre chapter unite unit niveau level difficulte difficulty frequence frequency type
    nature classe class pos speech genre gender article pluriel plural langue language lang source exemple example
    beispiel ejemplo sentence contexte context note remarque commentaire comment hint indice synonyme synonym antonyme
    antonym prononciation pronunciation phonetique phonetic transcription ipa reading lecture pinyin romaji furigana
    audio sound image picture url 番号 品詞 読み 例文 例句 音标 拼音 词性`,
  ],
  [
    'key',
    `clé clef key mot word headword terme term expression recto front question vocab vocabulaire vocabulary kanji hanzi
    pregunta pergunta wort begriff vokabel palabra palavra parola woord слово 単語 英単語 語句 单词 單字 汉字 漢字 단어`,
  ],
  [
    'value',
    `valeur value définition def traduction translation signification sens meaning verso back réponse answer gloss
    respuesta resposta bedeutung übersetzung significado traducción tradução definición traduzione vertaling перевод nghĩa
    意味 訳 和訳 释义 意思 翻译 翻譯 뜻 의미`,
  ],
] as const;
const ROLE_WORDS = ROLES.map(([role, words]) => ({ role, words: new Set(wordsOf(words)) }));
const EVERYDAY = /^(?:back|front|key|cle|clef|sens|question|answer|reponse|expression|value|valeur|gloss)s?$/;

const LANGUAGES = `af ar bg bn br ca co cs cy da de el en eo es et eu fa fi fr ga gl he hi hr ht hu hy id is it ja ka kk
  km ko la lb lt lv mg mn ms nl no oc pl pt ro ru sa sk sl sq sr sv sw ta te th tl tr uk ur uz vi wo zh`.split(/\s+/);
/** The codes that people put in a column's name, their own variants included. */
const CODES = new Set(
  wordsOf('ar bg cn de deu en eng es fr fra fre ger it ita ja jp jpn ko kor kr nl pl pt ru rus spa sv tr vi zh'),
);
const LENGTH_LIMIT = 40;
const WORD_LIMIT = 4;

let languageNames: Map<string, string> | undefined;

/** Each language as the main ones and itself call it. */
function namesOfLanguages(): Map<string, string> {
  const namer = (locale: string): Intl.DisplayNames => new Intl.DisplayNames(locale, { type: 'language' });
  const main = ['fr', 'en', 'de', 'es', 'it', 'ru', 'ja', 'zh'].map(namer);
  const names = new Map([
    ['英文', 'en'],
    ['hangul', 'ko'],
    ['mandarin', 'zh'],
  ]);
  for (const code of LANGUAGES) {
    for (const each of [...main, namer(code)]) names.set(wordsOf(each.of(code) ?? '').join(' '), code);
  }
  return names;
}

function languageOf(word: string): string | undefined {
  languageNames ??= namesOfLanguages();
  return languageNames.get(word) ?? languageNames.get(word.replace(/(?<=ais|and|ol)e$/, ''));
}

function roleOf(word: string): ColumnName['role'] {
  return ROLE_WORDS.find(({ words }) => words.has(word) || (word.length > 3 && words.has(word.replace(/s$/, ''))))
    ?.role;
}

/** Undefined for a text that holds no known name. */
export function columnName(cell: string): ColumnName | undefined {
  if (cell.length > LENGTH_LIMIT) return undefined;
  const words = wordsOf(cell.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
  // `mot 1` is an entry, while `exemple 1` is a column.
  if (words.length > WORD_LIMIT || (/\d/.test(cell) && !words.some((word) => roleOf(word) === 'aside')))
    return undefined;
  const whole = words.join(' ');
  const named = languageOf(whole);
  if (named) return { language: named, isSure: true };
  const roles = words.map(roleOf);
  const role = ROLES.map(([each]) => each).find((each) => roles.includes(each));
  const isCode = (word: string): boolean => CODES.has(word) && words.length === (role ? 2 : 1);
  const language = words.map(languageOf).find(Boolean) ?? words.find(isCode);
  if (!role && !language) return undefined;
  const isKnown = words.every((word, at) => roles[at] ?? languageOf(word) ?? (role && isCode(word)));
  const isEveryday = EVERYDAY.test(whole) && !/\p{Lu}/u.test(cell);
  return {
    role,
    language: role === 'aside' ? undefined : language,
    isSure: (isKnown && !isEveryday) || cell.includes('_'),
  };
}

/** How many different things these names say about keys and values: `anglais;English` says one. */
export function varietyOf(names: readonly (ColumnName | undefined)[]): number {
  const main = names.flatMap((name) => (name && name.role !== 'aside' ? [`${name.role} ${name.language}`] : []));
  return new Set(main).size;
}

/** Whether these cells name both a key and a value, each in a word or two. */
export function namesBothColumns(cells: readonly string[]): boolean {
  const names = cells.slice(0, 30).map((cell) => ({ name: columnName(cell), isShort: !/\S\s+\S/.test(cell) }));
  return varietyOf(names.map(({ name, isShort }) => (name?.isSure || isShort ? name : undefined))) >= 2;
}

/** What a column's texts look like, from the likeliest to be a key or a value to the least. */
const PROFILES = ['words', 'pronunciation', 'numbers', 'sparse', 'repeated', 'codes', 'rare', 'empty'] as const;
type Profile = (typeof PROFILES)[number];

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
function countsRows(cells: readonly string[]): boolean {
  const numbers = cells.filter((cell) => NUMBER.test(cell)).map((cell) => Number(cell.replace('#', '')));
  const follows = numbers.map((number, at) => numbers[at - 1] === number - 1 || numbers[at + 1] === number + 1);
  return areNumbers(cells, 0.9) && mostly(follows, Boolean, 0.9);
}

/** 1 when no text comes twice. */
function distinctShare(cells: readonly string[]): number {
  const texts = cells.filter((cell) => cell !== '');
  return new Set(texts).size / Math.max(1, texts.length);
}

/** `cells` are a column's, trimmed, with the empty ones. */
function profileOf(cells: readonly string[]): Profile {
  const texts = cells.filter((cell) => cell !== '');
  if (texts.length === 0) return 'empty';
  if (texts.length < cells.length / 10) return 'rare';
  if (texts.length < cells.length / 2) return 'sparse';
  if (distinctShare(texts) <= 0.5) return 'repeated';
  if (areNumbers(texts, 0.9)) return 'numbers';
  if (mostly(texts, (text) => CODE.test(text), 0.9)) return 'codes';
  return mostly(texts, (text) => PRONUNCIATION.test(text), 0.6) ? 'pronunciation' : 'words';
}

interface DescribedColumn extends Column, Omit<ColumnName, 'isSure'> {
  readonly profile: Profile;
  readonly distinct: number;
  readonly isRowNumbers: boolean;
}

/** As many as a Discord menu holds. */
const COLUMN_LIMIT = 25;
const ROWS_LOOKED_AT = 500;
const LENGTH_LOOKED_AT = 400;
const SHOWN_LENGTH = 50;
/** Second meanings seldom bring a column's share of distinct texts this low. */
const CATEGORY_SHARE = 0.8;

export function describeColumns(body: readonly Row[], names: readonly string[], isHtml: boolean): DescribedColumn[] {
  const complete = body.filter((row) => hasSeveralCells(row) && !row.cells.some(hasCloze));
  const rows = (complete.length > 0 ? complete : body).slice(0, ROWS_LOOKED_AT);
  const shown = (text: string): string => shorten(tidyLine(text.slice(0, LENGTH_LOOKED_AT)), SHOWN_LENGTH);
  const indexes = filledColumns([{ line: 0, cells: names }, ...(complete.length > 0 ? complete : body)], COLUMN_LIMIT);
  return indexes.map((index) => {
    const starts = rows.map(({ cells }) => cells[index]?.slice(0, LENGTH_LOOKED_AT) ?? '');
    const texts = starts.map((start) => (isHtml ? readField(start).text : start).trim());
    const name = shown(names[index] ?? '') || undefined;
    const { role, language } = columnName(name ?? '') ?? {};
    return {
      index,
      name,
      sample: shown(texts.find(Boolean) ?? ''),
      role,
      language,
      profile: profileOf(texts),
      distinct: distinctShare(texts),
      isRowNumbers: countsRows(texts),
    };
  });
}

/** The key's column and the value's: the member's choice first, then the names, then what the columns hold. */
export function chooseColumns(
  all: readonly DescribedColumn[],
  options: ReadOptions = {},
): Columns & { isSure: boolean } {
  const given = (index?: number): DescribedColumn | undefined => all.find((column) => column.index === index);
  const ranked = all.toSorted((left, right) => rankOf(left, all) - rankOf(right, all));
  const named = byNames(all, ranked);
  const [givenKey, givenValue] = [given(options.keyColumn), given(options.valueColumn)];
  const firstBut = (
    other: DescribedColumn | undefined,
    ...columns: (DescribedColumn | undefined)[]
  ): DescribedColumn | undefined => columns.find((column) => column && column !== other);
  const takenForValue = givenValue ?? named.value;
  const bestTwo = ranked.slice(0, 2).toSorted((left, right) => left.index - right.index);
  const key = givenKey ?? firstBut(takenForValue, named.key, named.value, ...(takenForValue ? ranked : bestTwo));
  const value = firstBut(key, givenValue, named.value, named.key, ...ranked);
  const isGood = (column?: DescribedColumn): boolean =>
    [givenKey, givenValue, named.key, named.value].includes(column) ||
    (column !== undefined && rankOf(column, all) === 0 && !column.role && !mayBeCategory(column, all));
  const index = key?.index ?? (value?.index === 0 ? 1 : 0);
  // Before two languages, a column of words with an unknown name may well be a third.
  const passesOver =
    key !== givenKey &&
    key?.language !== undefined &&
    all.some(
      (column) =>
        column.index < index && column !== value && column.profile === 'words' && !column.role && !column.language,
    );
  const isSure = all.length <= 2 || (isGood(key) && isGood(value) && !passesOver);
  return { key: index, value: value?.index ?? index + 1, isSure };
}

/** In a short list, a theme or an article comes again too seldom for its profile to show it. */
function mayBeCategory(column: DescribedColumn, all: readonly DescribedColumn[]): boolean {
  const better = all.filter((other) => other.distinct === 1 && rankOf(other, all) === 0);
  return column.distinct <= CATEGORY_SHARE && better.length >= 2;
}

/** 0 for a column of words. The first such column may well be in kana or pinyin, and still be the key. */
function rankOf(column: DescribedColumn, all: readonly DescribedColumn[]): number {
  const isFirst = column === all.find(({ profile }) => profile === 'words' || profile === 'pronunciation');
  const rank = isFirst ? 0 : PROFILES.indexOf(column.profile);
  return column.role === 'aside' ? rank + 1.5 : rank;
}

function byNames(
  all: readonly DescribedColumn[],
  ranked: readonly DescribedColumn[],
): { key?: DescribedColumn; value?: DescribedColumn } {
  const hasTwoBetter = all.filter(({ profile, role }) => profile === 'words' && role !== 'aside').length >= 2;
  const usable = all.filter(({ profile }) => !hasTwoBetter || !['numbers', 'codes', 'empty'].includes(profile));
  const withRole = (role: ColumnName['role']): DescribedColumn | undefined =>
    ranked.find((column) => column.role === role && usable.includes(column));
  const [key, value] = [withRole('key'), withRole('value')];
  if (key && value) return { key, value };
  const first = usable.find(({ language }) => language);
  const second = usable.find(({ language }) => language && language !== first?.language);
  if (first && second) return { key: first, value: second };
  const lone = usable.find((column) => column.language && column !== key && column !== value);
  if (key ?? value) return { key: key ?? lone, value: value ?? lone };
  const comesFirst = ranked.slice(0, 2).every(({ index }) => index >= (lone?.index ?? 0));
  return comesFirst ? { key: lone } : { value: lone };
}
