// Turns the parts of an Anki note into parts of an entry: an HTML field into text, and a cloze into a question and
// an answer. Both packages and text exports use it.

import { Parser } from 'htmlparser2';
import type { Entry } from '../rules.ts';

// HTML

const BLOCK = /^(?:div|p|li|tr|h[1-6]|hr|blockquote|pre)$/;
const PICTURE = /^(?:img|video|object|embed)$/;
const HIDDEN = /^(?:style|script)$/;
const SOUND = /\[sound:[^[\]]*\]/g;
/** In an export of cards, the answer repeats the question above this `<hr>` tag. */
export const ANSWER_HR_TAG = /<hr id="{0,2}answer\b[^<>]*>/i;

/** The text that Anki shows for a field, and whether a picture or a sound was left out of it. */
export function readField(html: string): { text: string; hasPicture: boolean; hasSound: boolean } {
  if (!/[<&[]/.test(html)) return { text: html, hasPicture: false, hasSound: false };
  const silent = html.replace(SOUND, '');
  const pieces: string[] = [];
  let hasSound = silent !== html;
  let hasPicture = false;
  let isHidden = false;
  function endLine(): void {
    if (!pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  }
  const parser = new Parser({
    onopentagname(name): void {
      if (name === 'br') pieces.push('\n');
      if (BLOCK.test(name)) endLine();
      hasPicture ||= PICTURE.test(name);
      hasSound ||= name === 'audio';
      isHidden = HIDDEN.test(name);
    },
    onclosetag(name): void {
      if (BLOCK.test(name)) endLine();
      if (name === 'td' || name === 'th') pieces.push(' ');
      isHidden = false;
    },
    ontext(text): void {
      if (!isHidden) pieces.push(text);
    },
  });
  // Anki's editor writes &nbsp; where a plain space was typed.
  parser.end(silent.replaceAll('&nbsp;', ' '));
  return { text: pieces.join(''), hasPicture, hasSound };
}

// Clozes: `{{c1::Paris::a city}}` is a deletion, with its card's number, the hidden text and an optional hint.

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

/** The key is the text with this card's deletions hidden and the others shown. The value is what was hidden. */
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
