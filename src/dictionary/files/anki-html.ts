import { Parser } from 'htmlparser2';

const BLOCK = /^(?:div|p|li|tr|h[1-6]|hr|blockquote|pre)$/;
const MEDIA = /^(?:img|audio|video|object|embed)$/;
const HIDDEN = /^(?:style|script)$/;
const SOUND = /\[sound:[^[\]]*\]/g;
/** In an export of cards, the question comes again above it. */
export const ANSWER_RULE = /<hr id="{0,2}answer\b[^<>]*>/i;

/** The text that Anki shows for a field, and whether a picture or a sound was left out of it. */
export function readField(html: string): { text: string; hasMedia: boolean } {
  if (!/[<&[]/.test(html)) return { text: html, hasMedia: false };
  const silent = html.replace(SOUND, '');
  const pieces: string[] = [];
  let hasMedia = silent !== html;
  let isHidden = false;
  function endLine(): void {
    if (!pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  }
  const parser = new Parser({
    onopentagname(name): void {
      if (name === 'br') pieces.push('\n');
      if (BLOCK.test(name)) endLine();
      hasMedia ||= MEDIA.test(name);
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
  return { text: pieces.join(''), hasMedia };
}

/** HTML that Anki shows as this very text, with no character left that would need quotes in its file. */
export function writeField(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;')
    .replace(/\t|^#|\[(?=sound:)|\{(?=\{c\d)/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replaceAll('\n', '<br>');
}
