// Discord's markdown. Any text that a member wrote goes through one of the `escape` functions before it is shown.

import { lengthOf, onOneLine, shorten } from '../text.ts';

/** Most texts have none of these characters, and skip the replacements. */
const POSSIBLE_MARK = /[\\*_~|`[<:#>+.)@-]/;

/** Makes a text show exactly as typed, with no formatting, link or mention. At most doubles its length. */
export function escape(text: string): string {
  if (!POSSIBLE_MARK.test(text)) return text;
  return text
    .replace(/[\\*_~|`[<]|:(?=\/\/|\w+:)/g, '\\$&')
    .replace(/^([^\S\n]*)([#>+-])/gm, '$1\\$2')
    .replace(/^([^\S\n]*\d+)([.)])(?=\s|$)/gm, '$1\\$2')
    .replace(/@(?=everyone|here)/g, '@\u200b');
}

export function bold(text: string): string {
  return `**${escape(text)}**`;
}

/** Escapes a text. If that exceeds `room`, puts it in a code block instead, which adds far fewer characters. */
export function escapeWithin(text: string, room: number): string {
  const escaped = escape(text);
  if (lengthOf(escaped) <= room) return escaped;
  return `\`\`\`\n${text.replace(/``(?=`)/g, '``\u200b')}\n\`\`\``;
}

/** Escapes the start of a text, on one line, in at most `room` characters. */
export function escapeCut(text: string, room: number): string {
  const line = shorten(onOneLine(text), room);
  const escaped = escape(line);
  return escaped.length <= room ? escaped : escape(shorten(line, Math.floor(room / 2)));
}

/** Lets a server's own emoji show in an escaped text. */
export function withServerEmoji(escaped: string): string {
  return escaped.replace(/\\<a?\\:(?:\w|\\_)+:\d{17,20}>/g, (emoji) => emoji.replaceAll('\\', ''));
}

/** Shows both: a mention pings and distinguishes members with the same name, but can appear as an unknown user. */
export function nameAndMention({ id, name }: { readonly id: string; readonly name: string }): string {
  return `${bold(name)} <@${id}>`;
}

/** Discord shows it in the reader's own language and time zone: `R` as "in 2 minutes", `d` as a date. */
export function timestamp(time: number, style: 'R' | 'd' = 'R'): string {
  return `<t:${Math.ceil(time / 1000)}:${style}>`;
}

/** Takes one escaped line. Discord would drop a last `#`, as in C#, unless something follows it. */
export function heading(line: string, level: 2 | 3): string {
  return `${'#'.repeat(level)} ${line.replace(/#$/, '#\u200b')}`;
}

export function small(line: string): string {
  return `-# ${line}`;
}

/** A progress bar, which looks empty only at zero and full only at the limit. */
export function gauge(value: number, limit: number): string {
  const width = 10;
  const rounded = Math.min(width - 1, Math.max(1, Math.round((value / limit) * width)));
  const filled = value <= 0 ? 0 : value >= limit ? width : rounded;
  return '▰'.repeat(filled) + '▱'.repeat(width - filled);
}
