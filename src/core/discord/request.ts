// What a handler is given, and helpers that read from it who is acting, where, and with which permissions.

import {
  ApplicationIntegrationType,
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

/** How many members can have bulk work running or waiting at once. */
export const BULK_QUEUE_LIMIT = 200;
/** Discord's limit on a name, which layouts rely on. Names are cut to it, because normalising can lengthen them. */
const PERSON_NAME_LIMIT = 32;
/** How long to wait for Discord to say who a user is, and still answer within its 3 seconds. */
const LOOKUP_MS = 1000;

/** All that a handler gets. `language` and `link`, from I18n, are what its texts need. */
export interface Request<Kind extends BaseInteraction = BaseInteraction> extends I18n {
  readonly interaction: Kind;
  /** Who is acting. */
  readonly memberId: string;
  /** The database and the time, to pass to a service. Its writes obey this interaction's deadline. */
  readonly context: Context;
  /** For writes that are not the member's action: they have no deadline, and do not mark the interaction as handled. */
  readonly upkeep: Context;
  readonly respond: Responder;
  /** For calls to Discord other than the answer. */
  readonly api: DiscordApi;
  /** Queues long work, which has no deadline, then calls `report` to answer with its result. See bulk.ts. */
  readonly inBulk: <Result>(
    work: (context: BulkContext) => Promise<Result>,
    report: (result: Result) => Promise<void>,
  ) => Promise<void>;
}

export interface BulkContext extends Context {
  /** Says what the work is doing now. The member sees it if the work takes a while. */
  readonly setStep: (line: string) => void;
}

export type SlashRequest = Request<ChatInputCommandInteraction>;
export type MenuRequest = Request<MessageContextMenuCommandInteraction>;
export type CompleteRequest = Request<AutocompleteInteraction>;
export type ClickRequest = Request<MessageComponentInteraction>;
export type FormRequest = Request<ModalSubmitInteraction>;

export function economyOf({ interaction: { guildId }, memberId }: Request): Economy {
  return guildId ? { id: guildId, isServer: true } : { id: memberId, isServer: false };
}

/** False if only the member has installed the bot, and not this server or, in direct messages, one of theirs. */
export function isGuildInstall({ authorizingIntegrationOwners }: BaseInteraction): boolean {
  return authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall] !== undefined;
}

export function managesServer({ memberPermissions }: BaseInteraction): boolean {
  return memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false;
}

export function canAttachFiles({ appPermissions }: BaseInteraction): boolean {
  return appPermissions.has(PermissionFlagsBits.AttachFiles);
}

// People

interface Person {
  readonly id: string;
  /** Their nickname in this server, or else their display name. */
  readonly name: string;
  readonly isBot: boolean;
}

/** The person who sent the interaction. */
export function authorOf({ user, member }: BaseInteraction): Person {
  return personOf(user, member);
}

/** The person named by a user option, if it was filled in. */
export function personOption({ options }: ChatInputCommandInteraction, option: string): Person | undefined {
  const user = options.getUser(option);
  return user ? personOf(user, options.getMember(option)) : undefined;
}

export function requiredPersonOption({ options }: ChatInputCommandInteraction, option: string): Person {
  return personOf(options.getUser(option, true), options.getMember(option));
}

/** Asks Discord who a user is. Returns undefined if it does not answer promptly. */
export async function fetchPerson(interaction: BaseInteraction, id: string): Promise<Person | undefined> {
  if (id === interaction.user.id) return authorOf(interaction);
  const lookup = interaction.client.users.fetch(id, { cache: false });
  const user = await withTimeout(LOOKUP_MS, lookup, new Error('no answer')).catch(() => undefined);
  return user && personOf(user, null);
}

/** `membership` is raw API data when discord.js does not know the server. */
function personOf(user: User, membership: GuildMember | { nick?: string | null } | null): Person {
  const nickname = membership instanceof GuildMember ? membership.nickname : membership?.nick;
  const name = tidyLine(nickname ?? user.displayName) || user.username;
  return { id: user.id, name: clip(name, PERSON_NAME_LIMIT), isBot: user.bot };
}
