import type { Entry } from '../entry-rules.ts';

const OPENING = /\{\{c(\d{1,3})::/g;
/** A deletion with no other inside it. */
const INNERMOST = /\{\{c(\d{1,3})::((?:(?!\{\{c\d|\}\}).)*)\}\}/gs;
const NESTING_LIMIT = 3;

export function hasCloze(field: string): boolean {
  return field.includes('{{c') && field.search(OPENING) !== -1;
}

/** Deletions that share a number are one card. */
export function clozeNumbers(field: string): number[] {
  return [...new Set(Array.from(field.matchAll(OPENING), ([, number]) => Number(number)))];
}

/** The card of this number: its deletions hidden, and the others shown. */
export function clozeEntry(field: string, number: number): Entry {
  const hidden: string[] = [];
  let key = field;
  for (let depth = 0; depth < NESTING_LIMIT; depth++) {
    key = key.replace(INNERMOST, (_, own: string, content: string) => {
      const [text = '', hint] = content.split('::');
      if (Number(own) !== number) return text;
      hidden.push(text);
      return `[${hint || '…'}]`;
    });
  }
  return { key, value: [...new Set(hidden)].join(', ') };
}
