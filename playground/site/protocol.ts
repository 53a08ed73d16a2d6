// What the page and its server say to each other. The page imports only types from here.
import * as z from 'zod';
// Not from discord/index.ts, which needs Node's types: the page is compiled without them.
import type { Objection, Span } from '../discord/client.ts';
import { modal, type TopLevel } from '../discord/components.ts';

export type { Button, Component, Field, Picture, Select } from '../discord/components.ts';
export type { Span };

export const language = z.enum(['fr', 'en']);
export type Language = z.infer<typeof language>;

export interface Person {
  id: string;
  name: string;
  manager: boolean;
}

/** A value that the member can pick from a list. */
export interface Offer {
  label: string;
  value: string;
}

/** An option of a command. Here and below, `name` is what the bot knows and `label` what the member reads. */
export interface Parameter {
  name: string;
  label: string;
  description: string;
  kind: 'text' | 'integer' | 'number' | 'boolean' | 'member' | 'file' | 'choice';
  required: boolean;
  autocomplete: boolean;
  /** The possible values of a yes-or-no, member or choice option. */
  offers: Offer[];
  fileTypes: string[];
}

export interface SlashCommand {
  name: string;
  label: string;
  description: string;
  parameters: Parameter[];
}

/** All that the page draws besides the messages. */
export interface PageState {
  bot: Person;
  members: Person[];
  /** The `@name` or `#name` of each role and channel, by id. */
  mentions: Record<string, string>;
  /** By member, the ids of their roles. */
  heldRoles: Record<string, string[]>;
  online: boolean;
  /** How far the playground's clock is ahead of the host's. */
  aheadMs: number;
  commands: SlashCommand[];
  messageCommands: Offer[];
  suggestions: readonly string[];
}

/** The parsed markdown of each text in a message or a form, keyed by that text. */
export type Markdown = Record<string, Span[]>;

/** A message, as the page draws it. */
export interface Post {
  id: string;
  authorId: string;
  sentAt: string;
  private: boolean;
  /** In the member's direct messages with the bot, and not in the server's channel. */
  direct: boolean;
  loading: boolean;
  /** Who ran which command, shown above its reply. */
  cause: { userId: string; command: string } | undefined;
  components: TopLevel[];
  markdown: Markdown;
  files: { name: string; size: number; url: string }[];
}

/** What the server sends to an open page. */
export type Update =
  | { kind: 'pageState'; pageState: PageState; history?: Post[] }
  | { kind: 'post'; post: Post }
  | { kind: 'removal'; id: string };

const typed = z.record(z.string(), z.string());

/**
 * A form and where it was opened. The page holds it and sends it back with the values, as the server may have restarted
 * or forgotten the interaction by then.
 */
const openedForm = z.object({
  modal,
  /** The command that opened it, or the id of the message whose component did. */
  command: z.string().optional(),
  message: z.string().optional(),
  direct: z.boolean(),
});

/** What the page asks the server to do as its member. */
export const action = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('run'), command: z.string(), values: typed }),
  z.object({ kind: z.literal('complete'), command: z.string(), values: typed, focus: z.string() }),
  z.object({ kind: z.literal('runOnMessage'), command: z.string(), message: z.string() }),
  z.object({
    kind: z.literal('use'),
    message: z.string(),
    customId: z.string(),
    values: z.array(z.string()).optional(),
  }),
  z.object({
    kind: z.literal('submit'),
    form: openedForm,
    values: z.record(z.string(), z.union([z.string(), z.boolean(), z.array(z.string())])),
  }),
  z.object({ kind: z.literal('say'), content: z.string() }),
  z.object({ kind: z.literal('dismiss'), message: z.string() }),
  z.object({ kind: z.literal('fillQuiz') }),
  z.object({ kind: z.literal('passTime'), hours: z.int().min(1).max(24) }),
]);

export type Action = z.infer<typeof action>;

export type Form = z.infer<typeof openedForm>;

export type ActionResult =
  | { kind: 'done' | 'unanswered' | 'gone' | 'noQuiz' }
  | { kind: 'form'; form: Form; markdown: Markdown }
  | { kind: 'offers'; offers: Offer[] }
  | { kind: 'objection'; option?: string; objection: Objection };
