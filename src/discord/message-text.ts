import { ComponentType, type Message } from 'discord.js';

interface Block {
  readonly type: ComponentType;
  readonly content?: string;
  readonly components?: readonly Block[];
}

function textsIn({ type, content, components = [] }: Block): string[] {
  return type === ComponentType.TextDisplay && content ? [content] : components.flatMap(textsIn);
}

function pollLines({ question, answers }: NonNullable<Message['poll']>): (string | null)[] {
  return [question.text, ...answers.map(({ text }) => text && `- ${text}`)];
}

/** What a message says. Bots often write in components or embeds, and a forwarded message is a snapshot. */
export function textOf({ content, components, embeds, messageSnapshots, poll }: Message): string {
  const said = content
    ? [content]
    : [
        ...components.flatMap(textsIn),
        ...embeds.flatMap(({ title, description }) => [title, description]),
        ...messageSnapshots.map((forwarded) => forwarded.content),
      ];
  return [...said, ...(poll ? pollLines(poll) : [])].filter(Boolean).join('\n');
}
