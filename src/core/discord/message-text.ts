// Reads the text of someone's message as its readers see it: without markdown's marks, and with names for mentions.

import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';
import {
  ComponentType,
  PermissionFlagsBits,
  type Message,
  type MessageContextMenuCommandInteraction,
} from 'discord.js';
import type { Request } from './request.ts';

/** `unnamed` stands for a member, a role or a channel whose name the bot does not have, or may not tell. */
export function messageAsRead(request: Request<MessageContextMenuCommandInteraction>, unnamed: string): string {
  const { interaction, context, language } = request;
  const { targetMessage: message, guild } = interaction;
  const users = [message, ...message.messageSnapshots.values()].flatMap(({ mentions }) => [...mentions.users.values()]);
  users.push(message.author, interaction.user, ...(interaction.options.resolved?.users?.values() ?? []));

  function textOf({ type, content, id = '', name, timestamp }: Span): string {
    if (content !== undefined) return typeof content === 'string' ? content : content.map(textOf).join('');
    if (type === 'user') return `@${users.find((user) => user.id === id)?.displayName ?? unnamed}`;
    if (type === 'role') return `@${guild?.roles.cache.get(id)?.name ?? unnamed}`;
    if (type === 'channel') return `#${visibleChannelName(interaction, id) ?? unnamed}`;
    if (type === 'everyone' || type === 'here') return `@${type}`;
    if (type === 'emoji') return `:${name}:`;
    if (type === 'timestamp') return dateOf(Number(timestamp) * 1000, language, context.calendar.timeZone);
    return name ?? '\n';
  }

  return markdownOf(message)
    .map((markdown) => parse(markdown, { inline: true }).map(textOf).join('').trim())
    .join('\n');
}

/** A message may have no content: bots often write in components or embeds, and a forwarded message is a snapshot. */
function markdownOf({ content, components, embeds, messageSnapshots, poll }: Message): string[] {
  const elsewhere = [
    ...components.flatMap(componentTexts),
    ...embeds.flatMap(({ title, description }) => [title, description]),
    ...messageSnapshots.map((forwarded) => forwarded.content),
  ];
  const pollLines = poll ? [poll.question.text, ...poll.answers.map(({ text }) => text && `- ${text}`)] : [];
  return [...(content ? [content] : elsewhere), ...pollLines].flatMap((text) => text || []);
}

type AnyComponent = { type: ComponentType; content?: string; components?: readonly AnyComponent[] };

function componentTexts({ type, content, components = [] }: AnyComponent): string[] {
  return type === ComponentType.TextDisplay && content ? [content] : components.flatMap(componentTexts);
}

/** Anyone can type the mention of a hidden channel, and Discord does not show them its name. */
function visibleChannelName(interaction: MessageContextMenuCommandInteraction, id: string): string | undefined {
  if (!interaction.inCachedGuild()) return undefined;
  const channel = interaction.guild.channels.cache.get(id);
  const isVisible =
    !channel?.isThread() && channel?.permissionsFor(interaction.member).has(PermissionFlagsBits.ViewChannel);
  return isVisible ? channel?.name : undefined;
}

function dateOf(time: number, language: string, timeZone: string): string {
  return new Date(time).toLocaleString(language === 'en' ? 'en-GB' : language, {
    dateStyle: 'long',
    timeStyle: 'short',
    timeZone,
  });
}

interface Span {
  readonly type: string;
  readonly content?: string | readonly Span[];
  readonly id?: string;
  readonly name?: string;
  readonly timestamp?: string;
}

type Rule = (typeof rulesExtended)[string];

/** The library's own rules miss a heading that follows another, or a quote. */
const lineMark: Rule = {
  order: 0,
  match: (source, _state, before) => (/(?:^|\n)$/.test(before) ? /^(?:#{1,3}|-#) +/.exec(source) : null),
  parse: () => ({ content: '' }),
};

const parse = SimpleMarkdown.parserFor({
  ...rulesExtended,
  heading: lineMark,
  subtext: lineMark,
  // The library's rule throws on a mention that has no name.
  slashCommand: {
    order: 0,
    match: (source) => /^<(\/[^:<>\n]+):\d{17,20}>/.exec(source),
    parse: ([, content]) => ({ content }),
  },
  guildNavigation: {
    order: 0,
    match: (source) => /^<id:(\w+)>/.exec(source),
    parse: ([, id]) => ({ content: `#${id}` }),
  },
});
