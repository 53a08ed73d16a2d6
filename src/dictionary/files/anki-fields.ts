// Turns the parts of an Anki note into parts of an entry: an HTML field into text, and a cloze into a question and
// an answer. Both packages and text exports use it.

import { Parser } from 'htmlparser2';
import { foldCase } from '../../core/text.ts';
import type { Entry } from '../rules.ts';

// HTML

const BLOCK =
  /^(?:div|p|[uod]l|li|d[dt]|tr|h[1-6]|hr|blockquote|pre|table|caption|figcaption|section|summary|details)$/;
const PICTURE = /^(?:img|svg|video|object|embed)$/;
/** `rp` holds the brackets of a reading, for browsers that cannot set it above its text. */
const HIDDEN = /^(?:style|script|rp|svg|audio|video)$/;
/** Text that is set above or below the line. */
const OFF_LINE = /^(?:rt|sup|sub)$/;
const SOUND = /\[(?:sound|anki:play):[^[\]]*\]/g;
const SPEECH = /\[anki:tts\b[^[\]]*\]((?:(?!\[\/?anki:tts).)*)\[\/anki:tts\]/gs;
/** Where an export of cards would ask for a typed answer. */
const TYPING_BOX = /\[\[type:[^[\]]*\]\]/g;
/** How deep clozes, or powers and indices, may be inside one another. */
const NESTING_LIMIT = 3;
/** In an export of cards, the answer repeats the question above this `<hr>` tag. */
export const ANSWER_HR_TAG = /<hr id="{0,2}answer\b[^<>]*>/i;

/** The text that Anki shows for a field, and whether a picture or a sound was left out of it. */
export function readField(html: string): { text: string; hasPicture: boolean; hasSound: boolean } {
  if (!/[<&[]/.test(html)) return { text: html, hasPicture: false, hasSound: false };
  const silent = html.replace(SOUND, '');
  const written = withoutSpeech(silent);
  const shown = readHtml(written.replace(TYPING_BOX, ''));
  return { ...shown, hasSound: shown.hasSound || written !== html };
}

/** Text that Anki reads aloud is kept, unless the field also has it in writing. */
function withoutSpeech(html: string): string {
  if (!html.includes('[anki:tts')) return html;
  const wordsOf = (part: string): string =>
    ` ${foldCase(readHtml(part).text)
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim()} `;
  let known = wordsOf(html.replace(SPEECH, ' '));
  return html.replace(SPEECH, (_, spoken: string) => {
    const words = wordsOf(spoken);
    if (known.includes(words)) return '';
    known += words;
    return spoken;
  });
}

function readHtml(html: string): ReturnType<typeof readField> {
  const pieces: string[] = [];
  /** Where each open `rt`, `sup` or `sub` began in `pieces`. */
  const starts: number[] = [];
  let [hasPicture, hasSound, hiddenDepth] = [false, false, 0];
  function endLine(): void {
    if (!pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  }
  const parser = new Parser({
    onopentagname(name): void {
      if (name === 'br') pieces.push('\n');
      if (BLOCK.test(name)) endLine();
      if (OFF_LINE.test(name)) starts.push(pieces.length);
      if (HIDDEN.test(name)) hiddenDepth++;
      hasPicture ||= PICTURE.test(name);
      hasSound ||= name === 'audio';
    },
    onclosetag(name): void {
      if (BLOCK.test(name)) endLine();
      if (name === 'td' || name === 'th') pieces.push(' ');
      if (HIDDEN.test(name)) hiddenDepth--;
      const start = OFF_LINE.test(name) ? starts.pop() : undefined;
      if (start === undefined || starts.length >= NESTING_LIMIT) return;
      const text = pieces.splice(start).join('');
      const inner = text.trim();
      if (inner === '') pieces.push(name === 'rt' ? '' : text);
      else if (name === 'rt') pieces.push(`[${inner}]`);
      else pieces.push(text.replace(inner, () => writeScript(inner, name === 'sup' ? '^' : '_', pieces.at(-1))));
    },
    ontext(text): void {
      // In HTML that a program laid out, a line break follows each tag that already ends a line.
      const shown = pieces.at(-1) === '\n' ? text.replace(/^\s*\n/, '') : text;
      if (hiddenDepth === 0 && shown !== '') pieces.push(shown);
    },
  });
  // Anki's editor writes &nbsp; where a plain space was typed.
  parser.end(html.replaceAll('&nbsp;', ' '));
  return { text: pieces.join(''), hasPicture, hasSound };
}

const byPlainSign = (signs: string): Map<string, string> =>
  new Map(Array.from(signs, (sign) => [sign.normalize('NFKC'), sign]));
const SCRIPTS = {
  '^': byPlainSign(' ⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ'),
  _: byPlainSign(' ₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ'),
};
/** A sign that is raised anyway, a footnote's number, or the end of `2ème`. */
const READS_WELL_ON_THE_LINE = /^(?:[*°®™©†'′]+|\[\d+\]|i?è[mr]es?)$/;

/** Writes a power or an index in Unicode's small signs or, when one is missing, as `x^(…)` or `x_(…)`. */
function writeScript(text: string, mark: keyof typeof SCRIPTS, before = ''): string {
  // People also use these tags for a remark in small print.
  const isRemark = before.slice(-1).trim() === '' && /\p{L}{3}/u.test(text);
  if (isRemark || READS_WELL_ON_THE_LINE.test(text)) return text;
  const signs = Array.from(text.replace(/[-–]/g, '−'), (sign) => SCRIPTS[mark].get(sign));
  if (signs.every(Boolean)) return signs.join('');
  return signs.length === 1 ? mark + text : `${mark}(${text})`;
}

// Decks and Image Occlusion

export function deckPath(name: string): string[] {
  return name
    .split('::')
    .map((part) => part.trim())
    .filter(Boolean);
}

/** Anki's own type keeps its masks as clozes, and the Enhanced add-on as pictures named after the note's identifier. */
const MASK = /\{\{c\d+::image-occlusion:|id="*image-occlusion-|-(?:ao|oa|aa)-\d+-Q\.svg|^[\da-f]{32}-(?:ao|oa|aa)-\d+$/;

/** Looks at the fields, because the name of a note type is translated and can be changed. */
export function isOcclusion(fields: readonly string[]): boolean {
  return fields.some((field) => MASK.test(field));
}

// Clozes: `{{c1::Paris::a city}}` is a deletion, with its card's number, the hidden text and an optional hint.
// `{{c1,2::Paris}}` is hidden on two cards.

const OPENING = /\{\{c(\d{1,3}(?:,\d{1,3})*)::/g;
/** A deletion with no other inside it. */
const INNERMOST = /\{\{c(\d{1,3}(?:,\d{1,3})*)::((?:(?!\{\{c\d|\}\}).)*)\}\}/gs;

const numbersIn = (list = ''): number[] => list.split(',').map(Number);

export function hasCloze(field: string): boolean {
  return field.includes('{{c') && field.search(OPENING) !== -1;
}

/** Deletions that share a number are one card. */
export function clozeNumbers(field: string): number[] {
  return [...new Set([...field.matchAll(OPENING)].flatMap(([, list]) => numbersIn(list)))];
}

/** The key is the text with this card's deletions hidden and the others shown. The value is what was hidden. */
export function clozeEntry(field: string, number: number): Entry {
  const hidden: string[] = [];
  let key = field;
  for (let depth = 0; depth < NESTING_LIMIT; depth++) {
    key = key.replace(INNERMOST, (_, own: string, content: string) => {
      const [text = '', hint] = content.split('::');
      if (!numbersIn(own).includes(number)) return text;
      hidden.push(text);
      return `[${hint || '…'}]`;
    });
  }
  return { key, value: [...new Set(hidden)].join(', ') };
}
