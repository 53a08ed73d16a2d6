import { lengthOf, shorten } from '../text.ts';

/** Most names and words have none, and are spared the rest. */
const POSSIBLE_MARK = /[\\*_~|`[<:#>+.)@-]/;

/** A member's text, shown exactly as typed: no formatting, no link, no mention. At most twice as long. */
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

/** The same within `room` characters: a text dense with markdown goes in a code block, which needs far fewer marks. */
export function escapeWithin(text: string, room: number): string {
  const escaped = escape(text);
  if (lengthOf(escaped) <= room) return escaped;
  return `\`\`\`\n${text.replace(/``(?=`)/g, '``\u200b')}\n\`\`\``;
}

/** The start of a text, on one line, in at most `room` characters once escaped. */
export function escapeCut(text: string, room: number): string {
  const line = shorten(text.replace(/\s*\n\s*/g, ' '), room);
  const escaped = escape(line);
  return escaped.length <= room ? escaped : escape(shorten(line, Math.floor(room / 2)));
}

/** Lets a server's own emoji show in an escaped text. */
export function withServerEmoji(escaped: string): string {
  return escaped.replace(/\\<a?\\:(?:\w|\\_)+:\d{17,20}>/g, (emoji) => emoji.replaceAll('\\', ''));
}

/** A mention can show as an unknown user, so it never goes without the name. It notifies, or tells namesakes apart. */
export function nameAndMention({ id, name }: { readonly id: string; readonly name: string }): string {
  return `${bold(name)} <@${id}>`;
}

/** Discord shows it in the reader's own language and time zone: `R` as "in 2 minutes", `d` as a date. */
export function timestamp(time: number, style: 'R' | 'd' = 'R'): string {
  return `<t:${Math.ceil(time / 1000)}:${style}>`;
}

export function small(line: string): string {
  return `-# ${line}`;
}

/** Empty only at zero and full only at the limit. */
export function gauge(value: number, limit: number): string {
  const width = 10;
  const rounded = Math.min(width - 1, Math.max(1, Math.round((value / limit) * width)));
  const filled = value <= 0 ? 0 : value >= limit ? width : rounded;
  return '▰'.repeat(filled) + '▱'.repeat(width - filled);
}
