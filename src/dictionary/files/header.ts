// Recognises column names in many languages, and decides whether a file starts with titles and a header.
// The hard case is a first row such as `front;back`, which may be a header or a word to learn.

import { foldForSearch } from '../../core/text.ts';
import { hasSeveralCells, HEADING_ROWS, isFilled, mostly, type GridRow } from '../../files/grid.ts';
import type { Doubt, Source, SourceRow } from './reading.ts';

// Column names

/**
 * What a column's name says about it. A `form` is one of a verb's, other than its base. A `theme` may be a chapter,
 * or a part of speech. A `note` needs no label, and an `aside` is anything else to keep there, such as an example.
 */
export interface ColumnName {
  readonly role?: 'key' | 'value' | 'form' | 'chapter' | 'theme' | 'note' | 'id' | 'aside';
  readonly language?: string;
  /** False when it could as well be something to learn: `back`, `long term`, `French fries`. */
  readonly isSure: boolean;
}

const wordsOf = (text: string): string[] => foldForSearch(text).match(/[\p{L}\p{M}]+/gu) ?? [];

const ROLES = [
  [
    'aside',
    `date tag etiquette groupe group niveau level difficulte difficulty type nature classe class pos speech genre gender article
    pluriel plural langue language lang source exemple example beispiel ejemplo sentence satz frase contexte context note remarque
    commentaire comment hint indice synonyme synonym antonyme antonym prononciation pronunciation phonetique phonetic
    transcription ipa reading lecture pinyin romaji furigana 品詞 読み 例文 例句 音标 拼音 词性`,
  ],
  ['chapter', 'chapitre chapter kapitel capitulo capitolo lecon lesson lektion leccion lezione 課 课'],
  [
    'theme',
    'unite unit unidad sequence semaine week theme topic thema tema categorie category categoria kategorie liste list deck section module',
  ],
  [
    'id',
    'id uuid guid index n no nr num numero number rang rank frequence frequency audio sound image picture url 番号',
  ],
  [
    'key',
    `clé clef key mot word headword terme term expression recto front question vocab vocabulaire vocabulary kanji hanzi
    pregunta pergunta wort begriff vokabel palabra palavra parola woord слово 単語 英単語 語句 单词 單字 汉字 漢字 단어`,
  ],
  [
    'value',
    `valeur value définition def traduction translation signification sens meaning mean solution verso back réponse answer gloss
    respuesta resposta bedeutung übersetzung significado traducción tradução definición traduzione vertaling перевод nghĩa
    意味 訳 和訳 释义 意思 翻译 翻譯 뜻 의미`,
  ],
] as const;

const ROLE_WORDS = ROLES.map(([role, words]) => ({ role, words: new Set(wordsOf(words)) }));
/** Column names that are also common words to learn. */
const EVERYDAY_WORD = /^(?:back|front|key|cle|clef|sens|question|answer|reponse|expression|value|valeur|gloss)s?$/;
/** The tenses that a table of irregular verbs has. */
const VERB_FORM =
  /\b(?:pr(?:e|a|ae)terit\w*|past|participe|participle|participio|partizip|perfe[ck]+t|parfait|imperfe[ck]t\w*|imparfait|passe (?:compose|simple)|prasens|^present$|^pp$)\b/;

const isAside = (role: ColumnName['role']): boolean => role !== undefined && role !== 'key' && role !== 'value';

const KNOWN_LANGUAGES =
  `af ar bg bn br ca co cs cy da de el en eo es et eu fa fi fr ga gl he hi hr ht hu hy id is it ja ka kk
  km ko la lb lt lv mg mn ms nl no oc pl pt ro ru sa sk sl sq sr sv sw ta te th tl tr uk ur uz vi wo zh`.split(/\s+/);
/** The language codes that people put in a column's name, including unofficial ones. */
const LANGUAGE_CODES = new Set(
  wordsOf('ar bg cn de deu en eng es fr fra fre ger it ita ja jp jpn ko kor kr nl pl pt ru rus spa sv tr vi zh'),
);
const HEADER_CELL_LENGTH_LIMIT = 40;
const NAME_WORD_LIMIT = 4;
const CELLS_LOOKED_AT = 30;

/** What a cell would mean as a column's name. Undefined if it holds no known name. */
export function columnName(cell: string): ColumnName | undefined {
  if (cell.length > HEADER_CELL_LENGTH_LIMIT) return undefined;
  const words = wordsOf(cell.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
  const whole = words.join(' ');
  const roles = words.map(roleOf);
  if (/^notes?$/.test(whole)) return { role: 'note', isSure: true };
  const isForm = VERB_FORM.test(whole) || /^\s*v[23]\s*$/i.test(cell);
  if (isForm && !roles.some(isAside) && words.length <= NAME_WORD_LIMIT) return { role: 'form', isSure: true };
  // `mot 1` is an entry, while `exemple 1` is a column.
  if (words.length > NAME_WORD_LIMIT || (/\d/.test(cell) && !roles.some(isAside))) return undefined;
  // The names of languages are slow to load, and the usual headers have none.
  const languageOf = roles.every(Boolean) ? () => undefined : languageNamed;
  const named = languageOf(whole);
  if (named) return { language: named, isSure: true };
  const role = ROLES.map(([each]) => each).find((each) => roles.includes(each));
  const isCode = (word: string): boolean =>
    LANGUAGE_CODES.has(word) && words.length === (role || cell.includes('_') ? 2 : 1);
  const language = words.map(languageOf).find(Boolean) ?? words.find(isCode);
  if (!role && !language) return undefined;
  const isKnown = words.every((word, at) => roles[at] ?? languageNamed(word) ?? (role && isCode(word)));
  const isEveryday = EVERYDAY_WORD.test(whole) && !/\p{Lu}/u.test(cell);
  return {
    role,
    language: isAside(role) ? undefined : language,
    isSure: (isKnown && !isEveryday) || cell.includes('_'),
  };
}

function roleOf(word: string): ColumnName['role'] {
  return ROLE_WORDS.find(({ words }) => words.has(word) || (word.length > 3 && words.has(word.replace(/s$/, ''))))
    ?.role;
}

/** Built on first use, because it is slow to build. */
let languageNames: Map<string, string> | undefined;

function languageNamed(word: string): string | undefined {
  languageNames ??= namesOfLanguages();
  return languageNames.get(word) ?? languageNames.get(word.replace(/(?<=ais|and|ol)e$/, ''));
}

/** Maps the names of each language, in the major languages and in itself, to its code. */
function namesOfLanguages(): Map<string, string> {
  const namer = (locale: string): Intl.DisplayNames => new Intl.DisplayNames(locale, { type: 'language' });
  const main = ['fr', 'en', 'de', 'es', 'it', 'ru', 'ja', 'zh'].map(namer);
  const names = new Map([
    ['英文', 'en'],
    ['hangul', 'ko'],
    ['mandarin', 'zh'],
  ]);
  for (const code of KNOWN_LANGUAGES) {
    for (const each of [...main, namer(code)]) names.set(wordsOf(each.of(code) ?? '').join(' '), code);
  }
  return names;
}

/** Whether these cells name both a key and a value, each in a word or two. */
export function namesBothColumns(cells: readonly string[]): boolean {
  const names = cells
    .slice(0, CELLS_LOOKED_AT)
    .map((cell) => ({ name: columnName(cell), isShort: !/\s/.test(cell.trim()) }));
  return countRolesAndLanguages(names.map(({ name, isShort }) => (name?.isSure || isShort ? name : undefined))) >= 2;
}

/** Whether this is the header that Besace writes in a CSV file or a workbook. */
export function isOwnHeader(cells: readonly string[]): boolean {
  return /^(?:clé;valeur|key;value)(?:;Note)?(?:;Chapitre|;Chapter)?$/.test(cells.join(';'));
}

/** Counts the different roles and languages among these names, asides excepted. `anglais;English` counts as one. */
function countRolesAndLanguages(names: readonly (ColumnName | undefined)[]): number {
  const main = names.flatMap((name) => (name && !isAside(name.role) ? [`${name.role} ${name.language}`] : []));
  return new Set(main).size;
}

// Titles and header

export interface Sections {
  readonly titles: readonly GridRow[];
  readonly header?: GridRow;
  readonly body: readonly SourceRow[];
  readonly doubt?: Doubt;
}

/** A `maybeEntry` row is read as a header, and a `maybeHeader` row as an entry. In both cases the member is warned. */
type HeaderVerdict = 'header' | 'maybeEntry' | 'maybeHeader' | 'entry';

const ROWS_LOOKED_AT = 200;
/** With fewer rows than this, a first row may look unlike the others by chance. */
const ENOUGH_ROWS = 6;
export const NUMBER_CELL = /^#?\d+(?:[.,]\d+)*\.?$/;

/** Sorts rows into titles, a header and a body. `isHeader` is the member's choice, if they made one. */
export function splitSections({ rows, headerLine }: Source, isHeader?: boolean): Sections {
  const start = findTableStart(rows.slice(0, HEADING_ROWS));
  const first = rows[start];
  if (!first) return { titles: [], body: rows };
  const below = rows.slice(start + 1);
  const said = isHeader ?? (first.line === headerLine ? true : undefined);
  const verdict = said === undefined ? judgeFirstRow(first, below) : said ? 'header' : 'entry';
  const doubt = verdict === 'header' || verdict === 'entry' ? undefined : { cause: verdict, line: first.line };
  if (verdict === 'header' || verdict === 'maybeEntry') {
    return {
      titles: rows.slice(0, start),
      header: first,
      body: below.filter((row) => !repeatsHeader(row, first)),
      doubt,
    };
  }
  // Without a header, only the first row and comments are titles. Another lone cell is probably a key with no value.
  const end = rows.findIndex((row, index) => index === start || (index > 0 && !isComment(row)));
  return { titles: rows.slice(0, end), body: rows.slice(end), doubt };
}

/**
 * The index of the row that may be the header: one that names both columns and is wider than all the rows above it,
 * or else the first row of several cells. If a row above it is just as wide, `front;back` is a word to learn.
 */
function findTableStart(top: readonly GridRow[]): number {
  const widths = top.map((row) => (isComment(row) ? 0 : row.cells.filter(isFilled).length));
  const named = top.findIndex(
    ({ cells }, at) => (widths[at] ?? 0) > Math.max(1, ...widths.slice(0, at)) && namesBothColumns(cells),
  );
  return named === -1 ? widths.findIndex((width) => width > 1) : named;
}

function isComment(row: GridRow): boolean {
  const [start = ''] = row.cells;
  return start.startsWith('# ') && (start.includes(':') || !hasSeveralCells(row));
}

/** Files that were joined end to end repeat their header, byte order mark included. */
function repeatsHeader({ cells }: GridRow, header: GridRow): boolean {
  return (
    cells.length === header.cells.length && cells.every((cell, at) => cell.replace(/^\ufeff/, '') === header.cells[at])
  );
}

/** Judges the first row by its names and by its looks. The verdict that leans most towards a header wins. */
function judgeFirstRow(first: GridRow, below: readonly GridRow[]): HeaderVerdict {
  const cells = first.cells.slice(0, CELLS_LOOKED_AT);
  const others = below.slice(0, ROWS_LOOKED_AT).filter((row) => hasSeveralCells(row) && !repeatsHeader(row, first));
  const named = cells.filter((cell) => columnName(cell));
  const comesAgain = (row: GridRow): boolean =>
    named.every((cell) => row.cells.includes(cell)) &&
    row.cells.some((cell) => isFilled(cell) && !cells.includes(cell));
  const isSentence = (cell: string): boolean => cell.length > 20 && /[.!]\s*$/.test(cell);
  const verdicts = [
    others.some(comesAgain) || (named.length === 1 && cells.some(isSentence))
      ? 'entry'
      : judgeByNames(named, cells, others),
    judgeByLooks(cells, others),
  ];
  return (['header', 'maybeEntry', 'maybeHeader'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'entry';
}

/** `cells` are those of the `row` that hold a known column name. */
function judgeByNames(cells: readonly string[], row: readonly string[], others: readonly GridRow[]): HeaderVerdict {
  const names = cells.flatMap((cell) => columnName(cell) ?? []);
  const main = names.filter(({ role }) => !isAside(role));
  const asides = names.filter(({ role, isSure }) => isAside(role) && isSure).length;
  const hasForms = row.filter(isFilled).length > 2 && names.filter(({ role }) => role === 'form').length > 1;
  if (countRolesAndLanguages(main) > 1 || (main.length > 0 && asides > 0) || asides > 2 || hasForms) return 'header';
  const [name] = main;
  if (!name) return asides > 1 && row.length > 2 ? 'maybeEntry' : 'entry';
  // `mot;word` and `anglais;English` are words to learn, while `Word;Mot` may name two columns.
  if (main.length > 1 && main.every(({ isSure, language }) => isSure || language))
    return cells.every(isCapitalised) ? 'maybeEntry' : 'entry';
  if (!name.isSure && !name.role) return 'entry';
  // One known word may be a word to learn, as in `Back;Dos`. Nobody learns `Mot anglais` or `word_en`.
  const isOnlyName = name.isSure && name.role && cells.some((cell) => wordsOf(cell).length > 1);
  const isEveryday = row.length === 2 && cells.every((cell) => EVERYDAY_WORD.test(foldForSearch(cell)));
  // As a header, `Back;Dos` would put the answers before the questions.
  if (isEveryday && name.role === 'value' && cells[0] === row[0]) return 'entry';
  if (isOnlyName || standsOut(row, others)) return name.isSure && !isEveryday ? 'header' : 'maybeEntry';
  return isEveryday ? 'entry' : 'maybeHeader';
}

export const wordCount = (text: string): number => text.trim().split(/\s+/).length;
const isCapitalised = (cell: string): boolean => /^\s*\p{Lu}/u.test(cell);

/** Whether the rows below bear out a header: capitals above a column that has none, or a word above sentences. */
function standsOut(row: readonly string[], others: readonly GridRow[]): boolean {
  const isAllCapitalised = row.filter(isFilled).every(isCapitalised);
  return row.some((top, at) => {
    const below = others.map(({ cells }) => cells[at]?.slice(0, 100) ?? '').filter(isFilled);
    if (!isFilled(top) || wordCount(top) > 2) return false;
    return mostly(below, (text) => (isAllCapitalised && /^\s*[\p{Ll}\p{Lo}]/u.test(text)) || wordCount(text) > 3, 0.8);
  });
}

/** A header looks unlike its column: a word above numbers, Latin above another script, capitals above lower case. */
function judgeByLooks(cells: readonly string[], others: readonly GridRow[]): HeaderVerdict {
  const columns = cells
    .map((top, at) => ({
      top: top.trim(),
      texts: others.map((row) => row.cells[at]?.slice(0, 100).trim() ?? '').filter(isFilled),
    }))
    .filter(({ texts }) => texts.length > 1);
  const isAboveNumbers = ({ top, texts }: (typeof columns)[number], at: number): boolean => {
    if (/\d/.test(top)) return false;
    if (at === 0 && columns.length > 2) return areNumbers(texts, 1);
    return (at === 0 || (top !== '' && columns.length > 2)) && texts.every((text) => NUMBER_CELL.test(text));
  };
  if (columns.some(isAboveNumbers)) return 'header';
  // A theme's column repeats its texts, but not its name.
  const isAboveThemes = ({ top, texts }: (typeof columns)[number]): boolean =>
    texts.length > 3 && !texts.includes(top) && new Set(texts).size <= texts.length / 2;
  const areNames = cells.filter(isFilled).every((cell) => isCapitalised(cell) && wordCount(cell) <= 2);
  if (areNames && columns.length > 2 && columns.some(isAboveThemes)) return 'maybeEntry';
  if (others.length < ENOUGH_ROWS || cells.some((cell) => cell.length > 30)) return 'entry';
  const isLatin = (text: string): boolean => /\p{Script=Latin}/u.test(text);
  const underLatin = columns.filter(({ top }) => /^[\p{Script=Latin} _]+$/u.test(top));
  if (underLatin.some(({ texts }) => !texts.some(isLatin))) return 'header';
  if (underLatin.some(({ texts }) => !mostly(texts, isLatin, 0.2))) return 'maybeHeader';
  const stands = columns.filter(
    ({ top, texts }) => /^\p{Lu}/u.test(top) && mostly(texts, (text) => /^\p{Ll}/u.test(text), 0.9),
  );
  return stands.length > 1 ? 'maybeHeader' : 'entry';
}

/** Whether at least `share` of the texts are numbers. The last may be left out, as it may be a total's label. */
export function areNumbers(texts: readonly string[], share: number): boolean {
  const isNumber = (text: string): boolean => NUMBER_CELL.test(text);
  return mostly(texts, isNumber, share) || (texts.length > 2 && mostly(texts.slice(0, -1), isNumber, share));
}
