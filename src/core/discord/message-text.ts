// Reads the text of someone's message as its readers see it: without markdown's marks, and with names for mentions.

import {
  ChannelType,
  ComponentType,
  PermissionFlagsBits,
  type Message,
  type MessageContextMenuCommandInteraction,
} from 'discord.js';
import type { Request } from './request.ts';

/**
 * Each kind of mark, with what it shows in a named group. A markdown library would do, but takes many seconds over
 * some messages, such as 4,000 brackets, and would stall the bot meanwhile.
 */
const MARKED = new RegExp(
  [
    /\\(?<escaped>[^\p{L}\p{N}\s])/u,
    /```(?:[\w+#-]*\n)?(?<block>[^]+?)\n?```/u,
    /(?<ticks>``?)(?<code>[^]+?)\k<ticks>/u,
    /<(?<bracketed>https?:\/\/[^\s<>]+)>/u,
    /(?<verbatim>https?:\/\/[^\s<>]+|¯\\_\(ツ\)_\/¯)/u,
    /<(?:@!?(?<user>\d+)|@&(?<role>\d+)|#(?<channel>\d+)|t:(?<time>-?\d{1,12})(?::\w)?)>/u,
    /<a?(?<name>:\w+:|\/[^:<>\n]+(?=:)):?\d+>/u,
    /\[(?<label>[^[\]\n]+)\]\(<?https?:(?:[^\s()]|\([^\s()]*\))+\)/u,
    /(?!\*{3}[^*]+\*\*[^*])(?<mark>\*\*|__|~~|\|\|)(?<styled>(?:\\[^]|[^\\])+?)\k<mark>(?!(?<=\*)\*|(?<=_)_)/u,
    /\*(?=\S)(?<starred>(?:\*\*|\\[^]|[^*\\])+?)(?<=\S)\*(?!\*)/u,
    /(?<![\p{L}\p{N}_])_(?<underscored>(?:\\[^]|[^_\\])+)_(?![\p{L}\p{N}_])/u,
    // A quote, a heading or small print.
    /^(?<lineMark>(?:>>> |> )?(?:#{1,3}|-#)|>>>|>) /u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gmu',
);

/** `unnamed` stands for a member, a role or a channel whose name the bot does not have, or may not tell. */
export function messageAsRead(request: Request<MessageContextMenuCommandInteraction>, unnamed: string): string {
  const { interaction, context, language } = request;
  const { targetMessage: message, guild } = interaction;
  const users = [message, ...message.messageSnapshots.values()].flatMap(({ mentions }) => [...mentions.users.values()]);
  users.push(message.author, interaction.user, ...(interaction.options.resolved?.users?.values() ?? []));

  function withoutMarks(markdown: string, startsALine = true): string {
    let text = '';
    let end = 0;
    for (const { 0: whole, index, groups = {} } of markdown.matchAll(MARKED)) {
      const isText = groups.lineMark !== undefined && index === 0 && !startsALine;
      text += markdown.slice(end, index) + (isText ? whole : plainOf(groups));
      end = index + whole.length;
    }
    return text + markdown.slice(end);
  }

  function plainOf({ user, role, channel, time, ...parts }: Partial<Record<string, string>>): string {
    if (user) return `@${users.find(({ id }) => id === user)?.displayName ?? unnamed}`;
    if (role) return `@${guild?.roles.cache.get(role)?.name ?? unnamed}`;
    if (channel) return `#${visibleChannelName(interaction, channel) ?? unnamed}`;
    if (time) return dateOf(Number(time) * 1000, language, context.calendar.timeZone);
    const { escaped, block, code, bracketed, verbatim, name, label, styled, starred, underscored } = parts;
    const inner = label ?? styled ?? starred ?? underscored ?? '';
    return escaped ?? block ?? code ?? bracketed ?? verbatim ?? name ?? withoutMarks(inner, false);
  }

  // The bot writes a name before each of its mentions, and Discord may not say who a silent one is.
  const isOwn = message.author.id === interaction.client.user.id;
  return markdownOf(message)
    .map((markdown) => withoutMarks(isOwn ? markdown.replace(/ <@\d+>/g, '') : markdown))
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
    channel?.type !== ChannelType.PrivateThread &&
    channel?.permissionsFor(interaction.member).has(PermissionFlagsBits.ViewChannel);
  return isVisible ? channel?.name : undefined;
}

function dateOf(time: number, language: string, timeZone: string): string {
  return new Date(time).toLocaleString(language === 'en' ? 'en-GB' : language, {
    dateStyle: 'long',
    timeStyle: 'short',
    timeZone,
  });
}
