// The two languages, and the formatting of numbers, plurals, lists and days that their texts share. Texts are plain
// functions, so the compiler checks every key and parameter in both languages. A text never escapes anything: members'
// words reach it already escaped.

import { memoize } from '../text.ts';
import { HOUR_MS, MINUTE_MS } from '../time.ts';

export const LANGUAGES = ['fr', 'en'] as const;
export type Language = (typeof LANGUAGES)[number];

/** All that a view needs to write for one reader. */
export interface I18n {
  readonly language: Language;
  readonly link: Link;
}

/** Mentions a command in a text. It takes the French name, and writes the one that the reader's Discord shows. */
export interface Link {
  /** A slash command, as `command subcommand`. It is clickable where Discord allows. */
  (path: string): string;
  /** An option, as `command subcommand option`, with a value or the French name of a choice if one is given. */
  readonly option: (path: string, value?: string | number) => string;
  /** A command in a message's context menu. */
  readonly menu: (name: string) => string;
}

/** How a command is named in a French command picker, and in an English one. */
export type Links = Readonly<Record<Language, Link>>;

/**
 * Picks the reader's language from their Discord's locale, unless the host forces one. Commands are always named as
 * that Discord names them: in English if it is in English, and otherwise in French.
 */
export function i18nFor(locale: string, links: Links, forced: Language | undefined): I18n {
  return { language: forced ?? (locale === 'fr' ? 'fr' : 'en'), link: locale.startsWith('en') ? links.en : links.fr };
}

/** Joins the lines of a text, leaving out those that are false. */
export function lines(...all: (string | false)[]): string {
  return all.filter((line) => line !== false).join('\n');
}

interface Grammar {
  readonly number: (value: number) => string;
  /** The singular or the plural, as the number requires. French keeps the singular for 0. */
  readonly plural: (value: number, one: string, many?: string) => string;
  /** The number and its noun. */
  readonly count: (value: number, one: string, many?: string) => string;
  readonly list: (values: readonly string[]) => string;
  /** "5 minutes ago", for where Discord's own timestamps do not work, such as select menus. */
  readonly ago: (milliseconds: number) => string;
  /** A day written YYYY-MM-DD, as « vendredi 12 mars », and the same with its year. */
  readonly day: (day: string) => string;
  readonly dayWithYear: (day: string) => string;
  /** In kilograms, without the unit. */
  readonly kilos: (grams: number) => string;
  /** In kilograms, with at least one decimal. */
  readonly kilosWithDecimal: (grams: number) => string;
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
  const dayAs = (year?: 'numeric'): ((day: string) => string) =>
    memoize((day: string) => {
      const said = new Date(day).toLocaleDateString(locale, {
        weekday: 'long',
        day: 'numeric',
        month: 'long',
        year,
        timeZone: 'UTC',
      });
      return locale === 'fr' ? said.replace(' 1 ', ' 1er ') : said;
    });
  return {
    day: dayAs(),
    dayWithYear: dayAs('numeric'),
    number,
    plural,
    count: (value, one, many) => `${number(value)} ${plural(value, one, many)}`,
    list: (values) => lists.format(values),
    ago: (milliseconds) =>
      milliseconds < HOUR_MS
        ? relative.format(-Math.max(1, Math.floor(milliseconds / MINUTE_MS)), 'minute')
        : relative.format(-Math.floor(milliseconds / HOUR_MS), 'hour'),
    kilos: (grams) => number(grams / 1000),
    kilosWithDecimal: memoize((grams: number) => decimal.format(grams / 1000)),
  };
}
