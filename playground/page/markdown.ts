// Draws a message's text from the markdown that the server parsed, with its mentions and its times.
import type { Markdown, Span } from '../site/protocol.ts';
import { button, div, element, span, type Child } from './dom.ts';
import { clearNotice, locale, me, personOf, session, texts, warn } from './session.ts';

const TAGS = {
  em: 'em',
  strong: 'strong',
  underline: 'u',
  strikethrough: 's',
  blockQuote: 'blockquote',
  subtext: 'small',
} as const;

export function drawText(content: string, markdown: Markdown): HTMLElement {
  return div('text', ...linesOf(markdown[content] ?? []).flatMap(drawLine));
}

function linesOf(parts: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const part of parts) {
    lines.at(-1)?.push(part);
    if (part.type === 'br' || part.type === 'heading' || part.type === 'subtext') lines.push([]);
  }
  return lines;
}

/** A list item wraps beside its bullet, not under it. */
function drawLine(line: Span[]): Child[] {
  const [first, ...rest] = line;
  if (first?.type !== 'text' || !/^ *• $/.test(first.content)) return line.map(drawSpan);
  return [div('item', span('bullet', first.content), span('', ...rest.map(drawSpan)))];
}

function drawSpan(part: Span): Child {
  switch (part.type) {
    case 'text':
      return part.content;
    case 'br':
      return '\n';
    case 'twemoji':
      return asOnAPhone(part.name);
    case 'emoji':
      return `:${part.name}:`;
    case 'inlineCode':
      return element('code', {}, part.content);
    case 'codeBlock':
      return element('pre', {}, part.content);
    case 'heading':
      return element('h3', { className: `level-${part.level}` }, ...part.content.map(drawSpan));
    case 'spoiler':
      return element('span', { className: 'spoiler', tabIndex: 0 }, ...part.content.map(drawSpan));
    case 'link':
    case 'url':
    case 'autolink':
      return drawLink('', part.target, ...part.content.map(drawSpan));
    case 'user':
      return span(part.id === me()?.id ? 'mention me' : 'mention', `@${personOf(part.id)?.name ?? texts().unknown}`);
    case 'role':
      return span('mention', session.pageState.mentions[part.id] ?? `@${texts().unknown}`);
    case 'channel':
    case 'guildNavigation':
      return span('mention', session.pageState.mentions[part.id] ?? `#${texts().channel}`);
    case 'everyone':
    case 'here':
      return span('mention', `@${part.type}`);
    case 'slashCommand':
      return commandMention(part.fullName, { translated: false });
    case 'timestamp':
      return drawTime(new Date(Number(part.timestamp) * 1000), part.format);
    default:
      return element(TAGS[part.type], {}, ...part.content.map(drawSpan));
  }
}

/**
 * A click on the mention starts the command in the message box. Inside a message it is not translated, as on Discord.
 */
export function commandMention(name: string, { translated = true } = {}): HTMLElement {
  const command = session.pageState.commands.find((candidate) => candidate.name === name);
  if (!command) return span('mention', `/${name}`);
  const mention = button(
    'mention',
    () => dispatchEvent(new CustomEvent('command', { detail: name })),
    `/${translated ? command.label : name}`,
  );
  return Object.assign(mention, { title: command.description });
}

const DISCORD_LINK = /^https?:\/\/(?:\w+\.)?discord(?:app)?\.com\/channels\/(?:[^/]+\/\d+\/(\d+))?/;

/** A link to a message stays in the page, because the real Discord has none of the playground's messages. */
export function drawLink(className: string, href: string, ...children: Child[]): HTMLElement {
  if (!/^https?:\/\//.test(href)) return span(className, ...children);
  const [isOnDiscord, messageId = ''] = DISCORD_LINK.exec(href) ?? [];
  if (!isOnDiscord)
    return element('a', { className, href, title: href, target: '_blank', rel: 'noreferrer' }, ...children);
  const onclick = (event: Event): void => {
    event.preventDefault();
    goToPost(document.getElementById(`post-${messageId}`));
  };
  return element('a', { className, href: `#post-${messageId}`, onclick }, ...children);
}

function goToPost(post: HTMLElement | null): void {
  document.querySelector('.linked')?.classList.remove('linked');
  if (!post) return warn(texts().noMessage);
  clearNotice();
  post.classList.add('linked');
  post.scrollIntoView();
  post.focus({ preventScroll: true });
}

/** A phone draws a suit as an emoji, unless a variation selector asks for text. */
export function asOnAPhone(text: string): string {
  return text.replace(/[♠♥♦♣](?!\uFE0E|\uFE0F)/g, '$&\uFE0F');
}

// Times, by the playground's clock

const STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};

const UNITS = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

const DAY_AND_TIME: Intl.DateTimeFormatOptions = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
};

/** Draws a date in one of Discord's timestamp styles. `R` is relative, as in « dans 2 heures ». */
function drawTime(date: Date, style = 'f'): HTMLElement {
  if (Number.isNaN(date.getTime())) return element('span', {}, '?');
  const text = style === 'R' ? fromNow(date) : date.toLocaleString(locale(), STYLES[style]);
  const title = date.toLocaleString(locale(), STYLES.F);
  return element('time', { dateTime: date.toISOString(), title, className: style === 'R' ? 'relative' : '' }, text);
}

/** When a message was sent: with its day, unless that is today. */
export function drawSentAt(date: Date): HTMLElement {
  const time = drawTime(date, 't');
  if (date.toDateString() !== now().toDateString()) time.textContent = date.toLocaleString(locale(), DAY_AND_TIME);
  return time;
}

export function drawClock(): HTMLElement {
  return element('p', { id: 'clock' }, now().toLocaleString(locale(), DAY_AND_TIME));
}

export function refreshTimes(): void {
  document.getElementById('clock')?.replaceWith(drawClock());
  for (const time of document.querySelectorAll<HTMLTimeElement>('time.relative')) {
    const text = fromNow(new Date(time.dateTime));
    if (text !== time.textContent) time.textContent = text;
  }
}

function fromNow(date: Date): string {
  const seconds = (date.getTime() - now().getTime()) / 1000;
  const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / length), unit);
}

function now(): Date {
  return new Date(Date.now() + session.pageState.aheadMs);
}
