import { PermissionFlagsBits, PermissionsBitField, RESTJSONErrorCodes, type BaseInteraction } from 'discord.js';
import type { DiscordApi } from '../../src/discord/api.ts';
import { fetchRoleIdsOf, fetchRoles, isAbove, roleIdsIn, type Role } from '../../src/discord/roles.ts';
import { TEXTS, type Texts } from '../../src/i18n/index.ts';
import type { Obstacle } from '../../src/rewards/reward-rules.ts';

type Power = keyof Texts['rewardManaging']['powers'];

/** Every permission to moderate or to manage. */
const POWERS = Object.keys(TEXTS.fr.rewardManaging.powers).filter((name): name is Power => name in PermissionFlagsBits);

export function powersIn(permissions: bigint): Power[] {
  return POWERS.filter((name) => permissions & PermissionFlagsBits[name]);
}

/** A server's roles as they stand, and those of them that the bot has. */
export interface Hierarchy {
  readonly guildId: string;
  readonly roles: readonly Role[];
  readonly botRoles: readonly Role[];
}

export async function fetchHierarchy(api: DiscordApi, guildId: string, botId: string): Promise<Hierarchy> {
  const [roles, held] = await Promise.all([fetchRoles(api, guildId), fetchRoleIdsOf(api, guildId, botId)]);
  return { guildId, roles, botRoles: roles.filter(({ id }) => id === guildId || held.includes(id)) };
}

export function obstacleIn({ guildId, roles, botRoles }: Hierarchy, roleId: string): Obstacle | undefined {
  const role = roles.find(({ id }) => id === roleId);
  if (!role) return 'roleGone';
  if (role.id === guildId) return 'everyone';
  if (role.managed) return 'managed';
  if (powersIn(role.permissions).length > 0) return 'powerful';
  const permissions = new PermissionsBitField(botRoles.map((each) => each.permissions));
  if (!permissions.has(PermissionFlagsBits.ManageRoles)) return 'noPermission';
  return botRoles.some((each) => isAbove(each, role)) ? undefined : 'aboveBot';
}

/** A channel that lets the role moderate or manage. The gateway keeps these up to date. */
export function channelEmpowering({ guild }: BaseInteraction, roleId: string): string | undefined {
  return guild?.channels.cache.find((channel) => {
    const allowed = channel.isThread() ? undefined : channel.permissionOverwrites.cache.get(roleId)?.allow;
    return allowed !== undefined && powersIn(allowed.bitfield).length > 0;
  })?.id;
}

/** Discord weighs only the bot's rank, so without this a manager could hand out a role that is not theirs to give. */
export function outranks(interaction: BaseInteraction, { roles }: Hierarchy, roleId: string): boolean {
  if (interaction.guild?.ownerId === interaction.user.id) return true;
  const role = roles.find(({ id }) => id === roleId);
  const own = roleIdsIn(interaction);
  return role !== undefined && roles.some((each) => own.includes(each.id) && isAbove(each, role));
}

const BY_CODE: Partial<Record<number, Obstacle>> = {
  [RESTJSONErrorCodes.UnknownRole]: 'roleGone',
  [RESTJSONErrorCodes.UnknownGuild]: 'noPermission',
  [RESTJSONErrorCodes.MissingAccess]: 'noPermission',
  [RESTJSONErrorCodes.MissingPermissions]: 'noPermission',
  [RESTJSONErrorCodes.TwoFactorAuthenticationIsRequired]: 'twoFactor',
};

export function obstacleWithCode(code: number | undefined): Obstacle {
  return BY_CODE[code ?? 0] ?? 'refused';
}
