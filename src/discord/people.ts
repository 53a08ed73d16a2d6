import {
  GuildMember,
  PermissionFlagsBits,
  type BaseInteraction,
  type ChatInputCommandInteraction,
  type User,
} from 'discord.js';
import { clip, tidyLine } from '../text/normalise.ts';
import { within } from '../time/within.ts';

/** Discord's own limit, which forms and messages count on. NFC can lengthen a name past it. */
const NAME_LIMIT = 32;
/** Leaves time to answer within Discord's three seconds. */
const LOOKUP_MS = 1000;

export interface Person {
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
  const user = await within(LOOKUP_MS, lookup, new Error('no answer')).catch(() => undefined);
  return user && personOf(user, null);
}

export function managesServer({ memberPermissions }: BaseInteraction): boolean {
  return memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false;
}

export function canAttachFiles({ appPermissions }: BaseInteraction): boolean {
  return appPermissions.has(PermissionFlagsBits.AttachFiles);
}
