import {
  GuildMember,
  PermissionFlagsBits,
  type AutocompleteInteraction,
  type BaseInteraction,
  type ChatInputCommandInteraction,
  type MessageComponentInteraction,
  type MessageContextMenuCommandInteraction,
  type ModalSubmitInteraction,
  type User,
} from 'discord.js';
import type { Context } from '../db/store.ts';
import type { Economy } from '../economy.ts';
import type { I18n } from '../i18n/language.ts';
import { clip, tidyLine } from '../text.ts';
import { withTimeout } from '../time.ts';
import type { DiscordApi } from './api.ts';
import type { Responder } from './responder.ts';

/** All that a handler gets: the interaction, the member's language, the services' context and a way to answer. */
export interface Request<Kind extends BaseInteraction = BaseInteraction> extends I18n {
  readonly interaction: Kind;
  /** Who is acting. */
  readonly memberId: string;
  readonly context: Context;
  readonly respond: Responder;
  /** For a message other than the answer. */
  readonly api: DiscordApi;
  /** Does long work when its turn comes in the one queue for it, then has `report` answer with its result. */
  readonly inBulk: <Result>(
    work: (context: BulkContext) => Promise<Result>,
    report: (result: Result) => Promise<void>,
  ) => Promise<void>;
}

export interface BulkContext extends Context {
  /** Says what the work is doing, which the member sees if it lasts. */
  readonly setStep: (line: string) => void;
}

export type SlashRequest = Request<ChatInputCommandInteraction>;
export type MenuRequest = Request<MessageContextMenuCommandInteraction>;
export type CompleteRequest = Request<AutocompleteInteraction>;
export type ClickRequest = Request<MessageComponentInteraction>;
export type FormRequest = Request<ModalSubmitInteraction>;

/** Discord's own limit, which forms and messages count on. NFC can lengthen a name past it. */
const NAME_LIMIT = 32;
/** Leaves time to answer within Discord's three seconds. */
const LOOKUP_MS = 1000;

interface Person {
  readonly id: string;
  /** As the server shows it. */
  readonly name: string;
  readonly isBot: boolean;
}

/** The membership is raw data where discord.js does not know the server. */
function personOf(user: User, membership: GuildMember | { nick?: string | null } | null): Person {
  const nickname = membership instanceof GuildMember ? membership.nickname : membership?.nick;
  const name = tidyLine(nickname ?? user.displayName) || user.username;
  return { id: user.id, name: clip(name, NAME_LIMIT), isBot: user.bot };
}

export function authorOf({ user, member }: BaseInteraction): Person {
  return personOf(user, member);
}

export function personIn({ options }: ChatInputCommandInteraction, option: string): Person | undefined {
  const user = options.getUser(option);
  return user ? personOf(user, options.getMember(option)) : undefined;
}

export function requiredPersonIn({ options }: ChatInputCommandInteraction, option: string): Person {
  return personOf(options.getUser(option, true), options.getMember(option));
}

/** Someone whom the interaction may not bring. Undefined if Discord does not say promptly who it is. */
export async function personWithId(interaction: BaseInteraction, id: string): Promise<Person | undefined> {
  if (id === interaction.user.id) return authorOf(interaction);
  const lookup = interaction.client.users.fetch(id, { cache: false });
  const user = await withTimeout(LOOKUP_MS, lookup, new Error('no answer')).catch(() => undefined);
  return user && personOf(user, null);
}

export function managesServer({ memberPermissions }: BaseInteraction): boolean {
  return memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false;
}

export function canAttachFiles({ appPermissions }: BaseInteraction): boolean {
  return appPermissions.has(PermissionFlagsBits.AttachFiles);
}

export function economyOf({ interaction: { guildId }, memberId }: Request): Economy {
  return guildId ? { id: guildId, isServer: true } : { id: memberId, isServer: false };
}

/** Members who are served or waiting, each with one piece of bulk work. */
export const BULK_QUEUE_LIMIT = 200;
