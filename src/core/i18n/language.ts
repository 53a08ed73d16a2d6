import { memoize } from '../text.ts';
import { HOUR_MS, MINUTE_MS } from '../time.ts';

/** Writes a command as its reader's Discord offers it. Texts give the French names, which are the registered ones. */
export interface Link {
  /** A slash command, such as `dico ajouter`, clickable where it can be. */
  (path: string): string;
  /** An option alone, such as `dico capacite puissance`, with a value or the French name of a choice. */
  readonly option: (path: string, value?: string | number) => string;
  /** An entry of the menu on a message. */
  readonly menu: (name: string) => string;
}

interface Grammar {
  readonly number: (value: number) => string;
  /** The form that goes with a number: French keeps the singular for 0. */
  readonly plural: (value: number, one: string, many?: string) => string;
  /** The number and its noun. */
  readonly count: (value: number, one: string, many?: string) => string;
  readonly list: (values: readonly string[]) => string;
  /** For where Discord's own timestamps do not work, such as menus. */
  readonly ago: (milliseconds: number) => string;
  /** In kilograms, without the unit. */
  readonly kilos: (grams: number) => string;
  /** The same with at least one decimal, as on a price tag. */
  readonly tagKilos: (grams: number) => string;
}

export function grammarOf(locale: string): Grammar {
  const plain = new Intl.NumberFormat(locale, { useGrouping: 'min2', signDisplay: 'negative' });
  const decimal = new Intl.NumberFormat(locale, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 3,
    signDisplay: 'negative',
  });
  const rules = new Intl.PluralRules(locale);
  const lists = new Intl.ListFormat(locale);
  const relative = new Intl.RelativeTimeFormat(locale);
  const number = memoize((value: number) => plain.format(value));
  const isSingular = memoize((value: number) => rules.select(value) === 'one');
  const plural = (value: number, one: string, many = `${one}s`): string => (isSingular(value) ? one : many);
  return {
    number,
    plural,
    count: (value, one, many) => `${number(value)} ${plural(value, one, many)}`,
    list: (values) => lists.format(values),
    ago: (milliseconds) =>
      milliseconds < HOUR_MS
        ? relative.format(-Math.max(1, Math.floor(milliseconds / MINUTE_MS)), 'minute')
        : relative.format(-Math.floor(milliseconds / HOUR_MS), 'hour'),
    kilos: (grams) => number(grams / 1000),
    tagKilos: memoize((grams: number) => decimal.format(grams / 1000)),
  };
}

// Texts are plain functions, so the compiler checks every key and every parameter in both languages.
// A text never escapes anything: members' words reach it already escaped.

export const LANGUAGES = ['fr', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** All that a view needs to speak to someone. */
export interface I18n {
  readonly language: Language;
  readonly link: Link;
}

/** How a command is named in a French command picker, and in an English one. */
export type Links = Readonly<Record<Language, Link>>;

export function languageOf(locale: string): Language {
  return locale === 'fr' ? 'fr' : 'en';
}

/** Commands have the names that the reader's Discord gives them, whatever the text: French, unless it is in English. */
export function i18nFor(language: Language, links: Links, locale: string = language): I18n {
  return { language, link: locale.startsWith('en') ? links.en : links.fr };
}

/** Joins the lines of a text, leaving out those that are false. */
export function lines(...all: (string | false)[]): string {
  return all.filter((line) => line !== false).join('\n');
}
