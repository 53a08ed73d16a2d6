import { GuildMember, PermissionFlagsBits, Routes, type BaseInteraction } from 'discord.js';
import { z } from 'zod';
import type { DiscordApi } from './api.ts';
import { deliver } from './delivery.ts';
import { invitationFor } from './registration.ts';

const roleSchema = z.object({
  id: z.string(),
  position: z.int(),
  managed: z.boolean().default(false),
  permissions: z.coerce.bigint(),
});
export type Role = z.infer<typeof roleSchema>;

const memberSchema = z.object({ roles: z.array(z.string()) });

export interface MemberRole {
  readonly realmId: string;
  readonly memberId: string;
  readonly roleId: string;
}

export async function fetchRoles({ asBot }: DiscordApi, guildId: string): Promise<Role[]> {
  return z.array(roleSchema).parse(await deliver(asBot.get(Routes.guildRoles(guildId))));
}

/** The gateway says nothing of a member's roles, short of a privileged intent. */
export async function fetchRoleIdsOf({ asBot }: DiscordApi, guildId: string, userId: string): Promise<string[]> {
  return memberSchema.parse(await deliver(asBot.get(Routes.guildMember(guildId, userId)))).roles;
}

/** `reason` goes in the server's audit log. */
export async function giveRole(
  { asBot }: DiscordApi,
  { realmId, memberId, roleId }: MemberRole,
  reason: string,
): Promise<void> {
  await deliver(asBot.put(Routes.guildMemberRole(realmId, memberId, roleId), { reason }));
}

export async function takeRole(
  { asBot }: DiscordApi,
  { realmId, memberId, roleId }: MemberRole,
  reason: string,
): Promise<void> {
  await deliver(asBot.delete(Routes.guildMemberRole(realmId, memberId, roleId), { reason }));
}

/** Those of the member who is acting. The membership is raw data where discord.js does not know the server. */
export function roleIdsIn({ member }: BaseInteraction): string[] {
  return member instanceof GuildMember ? [...member.roles.cache.keys()] : (member?.roles ?? []);
}

/** Of two roles at one position, the older is the higher. */
export function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

export function roleMention(id: string): string {
  return `<@&${id}>`;
}

/** The bot's invitation to this server, with Manage Roles too. */
export function invitationWithRoles(applicationId: string, guildId: string): string {
  const url = new URL(invitationFor(applicationId));
  const permissions = BigInt(url.searchParams.get('permissions') ?? 0) | PermissionFlagsBits.ManageRoles;
  url.searchParams.set('permissions', String(permissions));
  url.searchParams.set('guild_id', guildId);
  return url.href;
}
