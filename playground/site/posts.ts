import { Flag, isPrivate, parseMarkdown, textsOf, type Actor, type Message } from '../discord/index.ts';
import type { TopLevel } from '../discord/shapes/components.ts';
import { isDirect } from './members.ts';
import type { Markdown, Post } from './protocol.ts';

export function markdownOf(texts: string[]): Markdown {
  return Object.fromEntries(texts.map((text) => [text, parseMarkdown(text)]));
}

/** A message without Components V2 is drawn as if it had them: its text, its files, then its rows. */
function layout({ flags, content, attachments, components }: Message): TopLevel[] {
  if (flags & Flag.componentsV2) return components;
  const text: TopLevel[] = content ? [{ type: 10, content }] : [];
  const files = attachments.map(({ filename }): TopLevel => ({ type: 13, file: { url: `attachment://${filename}` } }));
  return [...text, ...files, ...components];
}

export function postOf(message: Message, reader: Actor): Post {
  const origin = message.interaction_metadata;
  return {
    id: message.id,
    authorId: message.author.id,
    sentAt: message.timestamp,
    private: isPrivate(message),
    direct: isDirect(message),
    loading: (message.flags & Flag.loading) !== 0,
    cause: origin?.name === undefined ? undefined : { userId: origin.user.id, command: origin.name },
    components: layout(message),
    markdown: markdownOf(textsOf(message)),
    files: message.attachments.map(({ id, filename, size }) => ({
      name: filename,
      size,
      url: `/files/${id}?member=${reader.user.id}`,
    })),
  };
}
