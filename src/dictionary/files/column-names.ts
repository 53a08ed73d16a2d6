import { fold } from '../../text/normalise.ts';

/** What a column's name says of it. `aside` is what stands beside the words: a number, a theme, an example. */
export interface ColumnName {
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
