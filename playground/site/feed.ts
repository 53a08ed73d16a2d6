// What the site sends to each open page, as server-sent events: the messages that its member may see, and the
// commands that they may run, in their language.
import type { ServerResponse } from 'node:http';
import {
  CommandType,
  existsFor,
  Flag,
  isPrivate,
  OptionType,
  parseMarkdown,
  permitted,
  runnables,
  textsOf,
  type Actor,
  type Choice,
  type Command,
  type LoopbackDiscord,
  type Message,
  type Named,
  type Option,
  type Runnable,
  type TopLevel,
} from '../discord/index.ts';
import { canSee, CHANNELS, heldRoles, isAddressedTo, isDirect, MEMBERS, pickableRoles } from './guild.ts';
import type { Markdown, Offer, PageState, Parameter, Post, SlashCommand, Update } from './protocol.ts';

/** The pages that are open, each with the member who reads it. */
export class Feed {
  readonly #pages = new Map<ServerResponse, Actor>();
  readonly #discord: LoopbackDiscord;
  readonly #suggestions: readonly string[] | undefined;

  constructor(discord: LoopbackDiscord, suggestions: readonly string[] | undefined) {
    this.#discord = discord;
    this.#suggestions = suggestions;
  }

  join(page: ServerResponse, reader: Actor): void {
    this.#pages.set(page, reader);
    page.on('close', () => this.#pages.delete(page));
    page.writeHead(200, { 'content-type': 'text/event-stream' }).write('retry: 500\n\n');
    const seen = [...this.#discord.messages.values()].filter((message) => canSee(reader, message));
    this.#tellPageState(
      page,
      reader,
      seen.map((message) => postOf(message, reader)),
    );
  }

  pageStateChanged(): void {
    for (const [page, reader] of this.#pages) this.#tellPageState(page, reader);
  }

  messageChanged(message: Message): void {
    const exists = this.#discord.messages.has(message.id) && !message.dismissed;
    for (const [page, reader] of this.#pages) {
      if (!isAddressedTo(reader, message)) continue;
      sendUpdate(page, exists ? { kind: 'post', post: postOf(message, reader) } : { kind: 'removal', id: message.id });
    }
  }

  #tellPageState(page: ServerResponse, reader: Actor, history?: Post[]): void {
    sendUpdate(page, { kind: 'pageState', pageState: pageStateFor(this.#discord, reader, this.#suggestions), history });
  }
}

function sendUpdate(page: ServerResponse, update: Update): void {
  page.write(`data: ${JSON.stringify(update)}\n\n`);
}

// Messages

function postOf(message: Message, reader: Actor): Post {
  const origin = message.interaction_metadata;
  return {
    id: message.id,
    authorId: message.author.id,
    sentAt: message.timestamp,
    private: isPrivate(message),
    direct: isDirect(message),
    loading: (message.flags & Flag.loading) !== 0,
    cause: origin?.name === undefined ? undefined : { userId: origin.user.id, command: origin.name },
    components: componentsOf(message),
    markdown: markdownOf(textsOf(message)),
    files: message.attachments.map(({ id, filename, size }) => ({
      name: filename,
      size,
      url: `/files/${id}?member=${reader.user.id}`,
    })),
  };
}

/** A message without Components V2 is drawn as if it had them: its text, its files, then its rows. */
function componentsOf({ flags, content, attachments, components }: Message): TopLevel[] {
  if (flags & Flag.componentsV2) return components;
  const text: TopLevel[] = content ? [{ type: 10, content }] : [];
  const files = attachments.map(({ filename }): TopLevel => ({ type: 13, file: { url: `attachment://${filename}` } }));
  return [...text, ...files, ...components];
}

export function markdownOf(texts: string[]): Markdown {
  return Object.fromEntries(texts.map((text) => [text, parseMarkdown(text)]));
}

// Members and commands

/** The members, roles or channels that an option can take, by type of option. */
type Mentionables = Record<number, Offer[]>;

const KINDS: Record<number, Parameter['kind']> = {
  [OptionType.integer]: 'integer',
  [OptionType.number]: 'number',
  [OptionType.boolean]: 'boolean',
  [OptionType.user]: 'member',
  [OptionType.channel]: 'choice',
  [OptionType.role]: 'choice',
  [OptionType.attachment]: 'file',
};

/** Who is there and what this member can run, in their language. */
function pageStateFor(discord: LoopbackDiscord, actor: Actor, suggestions: readonly string[] | undefined): PageState {
  const bot = { id: discord.bot.id, name: discord.bot.username, manager: false };
  const commands = commandsFor(discord, actor);
  const slash = commands.filter(({ type }) => type === CommandType.slash).map((command) => runnables(command));
  const [roles, channels] = [asMentions('@', pickableRoles(discord)), asMentions('#', CHANNELS)];
  const mentionables = {
    [OptionType.user]: asMentions('@', [...MEMBERS, bot]),
    [OptionType.role]: roles,
    [OptionType.channel]: channels,
  };
  return {
    bot,
    members: MEMBERS,
    mentions: Object.fromEntries([...roles, ...channels].map(({ label, value }) => [value, label])),
    heldRoles: heldRoles(discord),
    online: discord.readyShards > 0,
    aheadMs: discord.chat.aheadMs,
    commands: slash.flat().map((runnable) => describeCommand(runnable, actor, mentionables)),
    messageCommands: commands
      .filter(({ type }) => type === CommandType.message)
      .map((command) => ({ label: labelOf(command, actor), value: command.name })),
    suggestions: suggestions ?? slash.slice(0, 6).map(([first]) => `/${first?.name}`),
  };
}

export function commandsFor(discord: LoopbackDiscord, actor: Actor): Command[] {
  return discord.commands.filter((command) => existsFor(command, actor) && permitted(command, actor));
}

function describeCommand(
  { command, branch, name, parameters }: Runnable,
  actor: Actor,
  mentionables: Mentionables,
): SlashCommand {
  return {
    name,
    label: [command, ...branch].map((part) => labelOf(part, actor)).join(' '),
    description: descriptionOf(branch.at(-1) ?? command, actor),
    parameters: parameters.map((option) => ({
      name: option.name,
      label: labelOf(option, actor),
      description: descriptionOf(option, actor),
      kind: option.choices ? 'choice' : (KINDS[option.type] ?? 'text'),
      required: option.required ?? false,
      autocomplete: option.autocomplete ?? false,
      offers: offersFor(option, actor, mentionables),
      fileTypes: option.file_types ?? [],
    })),
  };
}

function offersFor({ type, choices = [] }: Option, actor: Actor, mentionables: Mentionables): Offer[] {
  if (type !== OptionType.boolean) return mentionables[type] ?? choices.map((choice) => offerOf(choice, actor));
  const french = actor.locale === 'fr';
  return [
    { label: french ? 'Oui' : 'Yes', value: 'true' },
    { label: french ? 'Non' : 'No', value: 'false' },
  ];
}

export function offerOf(choice: Choice, actor: Actor): Offer {
  return { label: labelOf(choice, actor), value: String(choice.value) };
}

function asMentions(sign: string, all: { id: string; name: string }[]): Offer[] {
  return all.map(({ id, name }) => ({ label: sign + name, value: id }));
}

function labelOf(part: Named, actor: Actor): string {
  return translation(part.name_localizations, actor) ?? part.name;
}

function descriptionOf(part: Named, actor: Actor): string {
  return translation(part.description_localizations, actor) ?? part.description ?? '';
}

function translation(translations: Named['name_localizations'], { locale }: Actor): string | undefined {
  return translations?.[locale] ?? (locale === 'en-GB' ? translations?.['en-US'] : undefined);
}
