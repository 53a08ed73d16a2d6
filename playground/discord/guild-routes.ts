import type { Call } from './http.ts';
import { membership } from './payloads.ts';
import { MEMBER_PERMISSIONS } from './people.ts';
import { Refusal } from './refusal.ts';
import type { DiscordState } from './state.ts';

const GUILD_PATH = /^\/guilds\/(\d+)\/(?:roles|members\/(\d+)(?:\/roles\/(\d+))?)$/;

/** A server's roles, one of its members, and giving or taking a role. */
export function guildRoute(discord: DiscordState, { method, path }: Call): unknown {
  const [, guildId, userId, roleId] = GUILD_PATH.exec(path) ?? [];
  if (!guildId || !(roleId ? ['PUT', 'DELETE'] : ['GET']).includes(method)) throw new Refusal('unknownRoute');
  if (!discord.guilds.includes(guildId)) throw new Refusal('unknownGuild');
  const roles = discord.rolesIn(guildId);
  if (!userId) return roles.all;
  const user = userId === discord.bot.id ? discord.bot : discord.users.get(userId);
  if (!user || roles.departed.has(userId)) throw new Refusal('unknownMember');
  if (!roleId) return { ...membership(MEMBER_PERMISSIONS, roles.heldBy(userId)), user };
  return roles.assign(userId, roleId, method === 'PUT' ? 'add' : 'delete');
}
