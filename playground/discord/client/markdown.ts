import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';
import { z } from 'zod';

const STYLES = ['em', 'strong', 'underline', 'strikethrough', 'spoiler', 'blockQuote', 'subtext'] as const;

/** A piece of parsed Discord markdown. */
export type Span =
  | { type: 'text' | 'inlineCode' | 'codeBlock'; content: string }
  | { type: (typeof STYLES)[number]; content: Span[] }
  | { type: 'heading'; level: number; content: Span[] }
  | { type: 'link' | 'url' | 'autolink'; target: string; content: Span[] }
  | { type: 'user' | 'role' | 'channel' | 'guildNavigation'; id: string }
  | { type: 'twemoji' | 'emoji'; name: string }
  | { type: 'timestamp'; timestamp: string; format?: string }
  | { type: 'slashCommand'; fullName: string; id: string }
  | { type: 'br' | 'everyone' | 'here' };

const spans: z.ZodType<Span[]> = z.lazy(() =>
  z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal(['text', 'inlineCode', 'codeBlock']), content: z.string() }),
      z.object({ type: z.literal(STYLES), content: spans }),
      z.object({ type: z.literal('heading'), level: z.int(), content: spans }),
      z.object({ type: z.literal(['link', 'url', 'autolink']), target: z.string(), content: spans }),
      z.object({ type: z.literal(['user', 'role', 'channel', 'guildNavigation']), id: z.string() }),
      z.object({ type: z.literal(['twemoji', 'emoji']), name: z.string() }),
      z.object({ type: z.literal('timestamp'), timestamp: z.string(), format: z.string().optional() }),
      z.object({ type: z.literal('slashCommand'), fullName: z.string(), id: z.string() }),
      z.object({ type: z.literal(['br', 'everyone', 'here']) }),
    ]),
  ),
);

type Rule = (typeof rulesExtended)[string];

function lineRule(pattern: RegExp, parse: Rule['parse']): Rule {
  return {
    order: 0,
    match: (source, state, before) =>
      !state.inLine && (before === '' || before.endsWith('\n')) ? pattern.exec(source) : null,
    parse,
  };
}

// The library has no lists, misses a heading or a subtext that follows a quote, and throws on a nameless command.
const parser = SimpleMarkdown.parserFor({
  ...rulesExtended,
  slashCommand: {
    order: 0,
    match: (source) => /^<\/([-_'\p{L}\p{N} ]+):(\d{17,20})>/u.exec(source),
    parse: ([, fullName, id]) => ({ fullName, id }),
  },
  bullet: lineRule(/^( *)[-*] +/, ([, indent]) => ({ type: 'text', content: `${indent}• ` })),
  subtext: lineRule(/^-# +([^\n]+)\n?/, ([, line = ''], parse, state) => ({
    content: parse(line, { ...state, inLine: true }),
  })),
  heading: lineRule(/^(#{1,3}) +([^\n]+)\n?/, ([, marks = '', line = ''], parse, state) => ({
    level: marks.length,
    content: parse(line, { ...state, inLine: true }),
  })),
});

export function parseMarkdown(source: string): Span[] {
  return spans.parse(parser(source, { inline: true }));
}

function wordsOf(span: Span): string {
  switch (span.type) {
    case 'text':
    case 'inlineCode':
    case 'codeBlock':
      return span.content;
    case 'br':
      return '\n';
    case 'heading':
    case 'subtext':
      return `${span.content.map(wordsOf).join('')}\n`;
    case 'user':
      return `<@${span.id}>`;
    case 'role':
      return `<@&${span.id}>`;
    case 'channel':
    case 'guildNavigation':
      return `<#${span.id}>`;
    case 'everyone':
    case 'here':
      return `@${span.type}`;
    case 'twemoji':
      return span.name;
    case 'emoji':
      return `:${span.name}:`;
    case 'timestamp':
      return `<t:${span.timestamp}:${span.format ?? 'f'}>`;
    case 'slashCommand':
      return `/${span.fullName}`;
    default:
      return span.content.map(wordsOf).join('');
  }
}

/** The text without its marks and escapes. Mentions and timestamps, which each reader sees differently, stay tags. */
export function withoutMarkdown(source: string): string {
  return parseMarkdown(source).map(wordsOf).join('').trimEnd();
}
