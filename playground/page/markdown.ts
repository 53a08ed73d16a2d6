import type { Markdown, Span } from '../site/protocol.ts';
import { button, div, element, externalLink, span, type Child } from './dom.ts';
import { me, personOf, session } from './session.ts';
import { texts } from './texts.ts';
import { drawTime } from './time.ts';

const TAGS = {
  em: 'em',
  strong: 'strong',
  underline: 'u',
  strikethrough: 's',
  blockQuote: 'blockquote',
  subtext: 'small',
} as const;

/** A click starts the command in the message box. In a message, a mention keeps its own words for every reader. */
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

/** A phone draws a suit as an emoji, unless a variation selector asks for text. */
export function asOnAPhone(text: string): string {
  return text.replace(/[♠♥♦♣](?!\uFE0E|\uFE0F)/g, '$&\uFE0F');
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
      return externalLink('', part.target, ...part.content.map(drawSpan));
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

export function drawText(content: string, markdown: Markdown): HTMLElement {
  return div('text', ...linesOf(markdown[content] ?? []).flatMap(drawLine));
}
