import { HOUR_MS, MINUTE_MS } from '../time/calendar.ts';

/** Makes a command, such as `dico ajouter`, clickable. */
export type Link = (path: string) => string;

export interface Grammar {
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
  const plain = new Intl.NumberFormat(locale, { useGrouping: 'min2' });
  const decimal = new Intl.NumberFormat(locale, { minimumFractionDigits: 1, maximumFractionDigits: 3 });
  const rules = new Intl.PluralRules(locale);
  const lists = new Intl.ListFormat(locale);
  const relative = new Intl.RelativeTimeFormat(locale);
  const plural = (value: number, one: string, many = `${one}s`): string => (rules.select(value) === 'one' ? one : many);
  return {
    number: (value) => plain.format(value),
    plural,
    count: (value, one, many) => `${plain.format(value)} ${plural(value, one, many)}`,
    list: (values) => lists.format(values),
    ago: (milliseconds) =>
      milliseconds < HOUR_MS
        ? relative.format(-Math.max(1, Math.floor(milliseconds / MINUTE_MS)), 'minute')
        : relative.format(-Math.floor(milliseconds / HOUR_MS), 'hour'),
    kilos: (grams) => plain.format(grams / 1000),
    tagKilos: (grams) => decimal.format(grams / 1000),
  };
}
