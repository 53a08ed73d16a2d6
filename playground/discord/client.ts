// What a member's Discord app does: it finds the commands on offer, checks the values typed, builds the
// interactions to send, and reads markdown.
import { rulesExtended, SimpleMarkdown } from 'discord-markdown-parser';
import * as z from 'zod';
import { CommandType, OptionType, type Command, type Named, type Option } from './commands.ts';
import type { Field, Modal } from './components.ts';
import type { Gesture } from './interactions.ts';
import {
  InteractionType,
  MEMBER_PERMISSIONS,
  memberPayload,
  type Actor,
  type Attachment,
  type Channel,
  type Message,
  type Role,
  type User,
} from './model.ts';
import { lengthOf } from './refusal.ts';

// Finding a command

/** Something that can be run: a command without subcommands, or one subcommand. */
export interface Runnable {
  command: Command;
  /** The group and the subcommand, if any. */
  branch: Option[];
  /** The full name, such as `dico ajouter`. */
  name: string;
  parameters: Option[];
}

export function findRunnable(
  commands: Command[],
  actor: Actor,
  name: string,
  type: number = CommandType.slash,
): Runnable | undefined {
  return commands
    .filter((command) => command.type === type && name.startsWith(command.name) && existsFor(command, actor))
    .flatMap((command) => runnables(command))
    .find((runnable) => runnable.name === name);
}

export function runnables(command: Command, branch: Option[] = []): Runnable[] {
  const { options = [] } = branch.at(-1) ?? command;
  if (options.some(({ type }) => type <= OptionType.group))
    return options.flatMap((option) => runnables(command, [...branch, option]));
  const name = [command, ...branch].map((part: Named) => part.name).join(' ');
  return [{ command, branch, name, parameters: options }];
}

/** Whether Discord offers a command in this place. See `permitted` for permissions, which a server can override. */
export function existsFor(command: Command, { guildId, userInstallOnly, groupChat }: Actor): boolean {
  if (command.guild_id) return command.guild_id === guildId && !userInstallOnly;
  const installed = command.integration_types?.includes(userInstallOnly ? 1 : 0) ?? true;
  const privateContext = groupChat ? 2 : 1;
  return installed && (command.contexts?.includes(guildId === null ? privateContext : 0) ?? true);
}

export function permitted({ default_member_permissions: needed }: Command, { permissions }: Actor): boolean {
  return needed === null || (needed !== '0' && (permissions & BigInt(needed)) === BigInt(needed));
}

// Checking a value

export type Objection =
  | { kind: 'missing' | 'wrongType' | 'notAChoice' }
  | { kind: 'tooSmall' | 'tooBig' | 'tooShort' | 'tooLong'; limit: number };

/** Why Discord would refuse to send this value to the bot, or undefined if it would send it. */
export function objectionTo(option: Option, value: unknown): Objection | undefined {
  if (value === undefined) return option.required ? { kind: 'missing' } : undefined;
  if (option.choices && !option.choices.some((choice) => choice.value === value)) return { kind: 'notAChoice' };
  if (!hasType(value, option.type)) return { kind: 'wrongType' };
  const { min_value = -Infinity, max_value = Infinity, min_length = 0, max_length = 6000 } = option;
  if (typeof value === 'number' && value < min_value) return { kind: 'tooSmall', limit: min_value };
  if (typeof value === 'number' && value > max_value) return { kind: 'tooBig', limit: max_value };
  if (typeof value === 'string' && lengthOf(value) < min_length) return { kind: 'tooShort', limit: min_length };
  if (typeof value === 'string' && lengthOf(value) > max_length) return { kind: 'tooLong', limit: max_length };
  return undefined;
}

/** For each type of option whose value is an object, a field that only that kind of object has. */
const IDENTIFYING_FIELDS: Record<number, string> = {
  [OptionType.attachment]: 'filename',
  [OptionType.channel]: 'type',
  [OptionType.role]: 'managed',
};

function hasType(value: unknown, type: number): boolean {
  if (type === OptionType.string) return typeof value === 'string';
  if (type === OptionType.integer) return Number.isSafeInteger(value);
  if (type === OptionType.number) return Number.isFinite(value);
  if (type === OptionType.boolean) return typeof value === 'boolean';
  return typeof value === 'object' && value !== null && (IDENTIFYING_FIELDS[type] ?? 'username') in value;
}

// Building an interaction

export type OptionValue = string | number | boolean | User | Attachment | Role | Channel;
export type OptionValues = Record<string, OptionValue | undefined>;
export type FieldValue = string | boolean | Attachment | (string | Attachment)[];

export function runCommand(actor: Actor, runnable: Runnable, values: OptionValues = {}): Gesture {
  return {
    actor,
    type: InteractionType.command,
    name: `/${runnable.name}`,
    data: commandData(actor, runnable, values),
  };
}

/** `values` holds, under the name `focus`, the text typed so far. */
export function completeOption(actor: Actor, runnable: Runnable, focus: string, values: OptionValues): Gesture {
  const focusedType = runnable.parameters.find(({ name }) => name === focus)?.type;
  return { actor, type: InteractionType.autocomplete, focusedType, data: commandData(actor, runnable, values, focus) };
}

export function runOnMessage(actor: Actor, { command: { id, name, type } }: Runnable, target: Message): Gesture {
  const data = { id, name, type, target_id: target.id, resolved: { messages: { [target.id]: target } } };
  return { actor, type: InteractionType.command, name, data };
}

/** A click on a button or, with values, a choice in a menu. */
export function useComponent(actor: Actor, source: Message, customId: string, values?: string[]): Gesture {
  const data = { custom_id: customId, component_type: values ? 3 : 2, values };
  return { actor, type: InteractionType.component, source, data };
}

/** Submits the form that answered `opener`. A field with no value given keeps what it was prefilled with. */
export function submitModal(
  actor: Actor,
  opener: { modal: Modal | undefined; gesture: Pick<Gesture, 'name' | 'source'> },
  values: Record<string, FieldValue>,
): Gesture {
  const { modal, gesture } = opener;
  if (!modal) throw new Error('The bot did not answer with a form.');
  const components = modal.components.map((part, index) => {
    const id = 2 * index + 1;
    if (part.type === 10) return { type: part.type, id };
    const { type, custom_id } = part.component;
    return {
      type: part.type,
      id,
      component: { type, id: id + 1, custom_id, ...filledIn(part.component, values[custom_id]) },
    };
  });
  const data = { custom_id: modal.custom_id, components, resolved: resolved(actor, Object.values(values).flat()) };
  return { actor, type: InteractionType.modalSubmit, name: gesture.name, source: gesture.source, data };
}

function commandData(
  actor: Actor,
  { command, branch, parameters }: Runnable,
  values: OptionValues,
  focus?: string,
): object {
  const given = parameters.flatMap(({ name, type }) => {
    const value = values[name];
    if (value === undefined) return [];
    return { name, type, value: typeof value === 'object' ? value.id : value, focused: name === focus || undefined };
  });
  const options = branch.reduceRight<object[]>((inner, { name, type }) => [{ name, type, options: inner }], given);
  const { id, name, type, guild_id } = command;
  return { id, name, type, guild_id, options, resolved: resolved(actor, Object.values(values)) };
}

function filledIn(field: Field, given: FieldValue | undefined): object {
  if (field.type === 4) return { value: given ?? field.value ?? '' };
  if (field.type === 23) return { value: given ?? field.default ?? false };
  const preset = field.type === 19 ? [] : field.options.filter((option) => option.default).map(({ value }) => value);
  const values = [given ?? preset].flat().map((value) => (typeof value === 'object' ? value.id : value));
  return field.type === 21 ? { value: values[0] ?? null } : { values };
}

/** The users, files, roles and channels that values refer to by id. */
function resolved(actor: Actor, values: (OptionValue | undefined)[]): object | undefined {
  const objects = values.filter((value) => typeof value === 'object');
  if (objects.length === 0) return undefined;
  const users = objects.filter((value) => 'username' in value);
  return {
    users: byId(users),
    members: actor.guildId === null ? undefined : byId(users, () => memberPayload(MEMBER_PERMISSIONS)),
    roles: byId(objects.filter((value) => 'managed' in value)),
    channels: byId(objects.filter((value) => 'type' in value)),
    attachments: byId(objects.filter((value) => 'filename' in value)),
  };
}

function byId<Item extends { id: string }>(
  items: Item[],
  shown: (item: Item) => object = (item) => item,
): object | undefined {
  return items.length > 0 ? Object.fromEntries(items.map((item) => [item.id, shown(item)])) : undefined;
}

// Reading markdown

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

export function parseMarkdown(source: string): Span[] {
  return spans.parse(parser(source, { inline: true }));
}

/** The text without its marks and escapes. Mentions and timestamps, which each reader sees differently, stay tags. */
export function withoutMarkdown(source: string): string {
  return parseMarkdown(source).map(plainTextOf).join('').trimEnd();
}

function plainTextOf(span: Span): string {
  switch (span.type) {
    case 'text':
    case 'inlineCode':
    case 'codeBlock':
      return span.content;
    case 'br':
      return '\n';
    case 'heading':
    case 'subtext':
      return `${span.content.map(plainTextOf).join('')}\n`;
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
      return span.content.map(plainTextOf).join('');
  }
}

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

// These rules mend the library, which has no lists, misses a heading or a subtext after a quote, and throws on a
// command mention with no name.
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
