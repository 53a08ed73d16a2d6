import { PARENTHESES } from './judge-spelling-rules.ts';

// These take plain texts.

const FIRM_SEPARATOR = /;| \/ /g;
const COMMA = /, /g;
const ANY_SEPARATOR = /[;、]|(?<!\d)[,/]|[,/](?!\d)/g;
/** With a longer part, the comma belongs to a sentence. */
const WORDS_IN_A_MEANING = 3;

function splitOutsideParentheses(text: string, separator: RegExp): string[] {
  const masked = text.replace(PARENTHESES, (part) => '_'.repeat(part.length));
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: found } of masked.matchAll(separator)) {
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

function wordCount(text: string): number {
  const words = text.replace(PARENTHESES, '').split(' ');
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

export function meaningsOf(text: string): string[] {
  return splitOutsideParentheses(text, FIRM_SEPARATOR).flatMap((piece) => {
    const parts = splitOutsideParentheses(piece, COMMA);
    return parts.every((part) => wordCount(part) <= WORDS_IN_A_MEANING) ? parts : [piece];
  });
}

/** The ways to read what a member typed as a list of meanings: they need not part them as the list's author did. */
export function readingsOf(typed: string): string[][] {
  const readings = [
    [typed],
    splitOutsideParentheses(typed, FIRM_SEPARATOR),
    meaningsOf(typed),
    splitOutsideParentheses(typed, ANY_SEPARATOR),
  ];
  return readings.filter((parts, index) => index === 0 || parts.length > (readings[index - 1]?.length ?? 0));
}
