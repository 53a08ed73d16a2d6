// Discord's side of selling a role: which roles may be sold, which ones a buyer has, and the outbox messages that give
// a role and take it back. What is stored around each call is in src/rewards/roles.ts.

import {
  ChannelFlags,
  GuildMember,
  PermissionFlagsBits,
  PermissionsBitField,
  RESTJSONErrorCodes,
  Routes,
  type BaseInteraction,
} from 'discord.js';
import * as z from 'zod';
import { deliver, DeliveryError, refusalCodeOf, TOKEN_LIFE_MS, type DiscordApi } from '../../src/core/discord/api.ts';
import { small } from '../../src/core/discord/markdown.ts';
import { inviteUrlFor } from '../../src/core/discord/registration.ts';
import { authorOf, economyOf, type Request } from '../../src/core/discord/request.ts';
import type { Part } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import type { OutboxKind } from '../../src/core/jobs/outbox.ts';
import {
  abandonGrant,
  beginGrant,
  beginTakeBack,
  completeGrant,
  completeTakeBack,
  failGrant,
  FAILURE_NOTICE,
  GRANT,
  retryTakeBack,
  roleLocks,
  TAKE_BACK,
  type FailureNotice,
  type RoleGrant,
  type RoleTakeBack,
} from '../../src/rewards/roles.ts';
import { lossOf, type Membership, type RoleObstacle } from '../../src/rewards/rules.ts';
import { reclaimRoles, type Buyer } from '../../src/rewards/service.ts';
import { findHolding, holdingsOf } from '../../src/rewards/store.ts';
import { rewardManagerTexts, rewardTexts } from './texts.ts';
import { grantFailedView, holdingsPart, reclaimedView } from './views.ts';

// Reading roles

const roleSchema = z.object({
  id: z.string(),
  position: z.int(),
  managed: z.boolean().default(false),
  permissions: z.coerce.bigint(),
});
type Role = z.infer<typeof roleSchema>;

const memberSchema = z.object({ roles: z.array(z.string()), joined_at: z.string().nullish() });

function readMembership({ roles, joined_at }: z.infer<typeof memberSchema>): Membership {
  return { roleIds: roles, joinedAt: joined_at ? Date.parse(joined_at) : 0 };
}

/** The gateway only reports a member's roles with a privileged intent, so they are fetched. */
async function fetchMembership({ asBot }: DiscordApi, guildId: string, userId: string): Promise<Membership> {
  return readMembership(memberSchema.parse(await deliver(asBot.get(Routes.guildMember(guildId, userId)))));
}

/** The acting member. `member` is raw API data when the server is not in discord.js's cache. */
function membershipIn({ member }: BaseInteraction): Membership {
  return member instanceof GuildMember
    ? { roleIds: [...member.roles.cache.keys()], joinedAt: member.joinedTimestamp ?? 0 }
    : readMembership(member ?? { roles: [] });
}

/** A server's roles as they stand, and those of them that the bot has. */
interface Hierarchy {
  readonly guildId: string;
  readonly roles: readonly Role[];
  readonly botRoles: readonly Role[];
}

async function fetchHierarchy(api: DiscordApi, guildId: string): Promise<Hierarchy> {
  const [all, bot] = await Promise.all([
    deliver(api.asBot.get(Routes.guildRoles(guildId))),
    fetchMembership(api, guildId, api.botId()),
  ]);
  const roles = z.array(roleSchema).parse(all);
  return { guildId, roles, botRoles: roles.filter(({ id }) => id === guildId || bot.roleIds.includes(id)) };
}

/** Of two roles at one position, the older is the higher. */
function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

// Which roles may be sold

type Power = keyof (typeof rewardManagerTexts)[Language]['powers'];

/** Every permission to moderate or to manage. A role that has one is never sold. */
const POWERS = Object.keys(rewardManagerTexts.fr.powers).filter((name): name is Power => name in PermissionFlagsBits);

function powersIn(permissions = 0n): Power[] {
  return POWERS.filter((name) => permissions & PermissionFlagsBits[name]);
}

function obstacleIn({ guildId, roles, botRoles }: Hierarchy, roleId: string): RoleObstacle | undefined {
  const role = roles.find(({ id }) => id === roleId);
  if (!role) return 'roleGone';
  if (role.id === guildId) return 'everyone';
  if (role.managed) return 'managed';
  if (powersIn(role.permissions).length > 0) return 'powerful';
  const permissions = new PermissionsBitField(botRoles.map((each) => each.permissions));
  if (!permissions.has(PermissionFlagsBits.ManageRoles)) return 'noPermission';
  return botRoles.some((each) => isAbove(each, role)) ? undefined : 'aboveBot';
}

/** The id of a channel where the role may moderate or manage, if any. It reads the cache, which the gateway updates. */
function channelWhereRoleModerates({ guild }: BaseInteraction, roleId: string): string | undefined {
  return guild?.channels.cache.find(
    (each) => !each.isThread() && powersIn(each.permissionOverwrites.cache.get(roleId)?.allow.bitfield).length > 0,
  )?.id;
}

/**
 * The ids of the channels where the bot cannot tell what a role may do. Discord masks those that it cannot view, with a
 * flag and a stand-in for their overwrites. Naming one in a command's option can clear the cached flag, and only that.
 */
export function maskedChannelIds({ guild }: BaseInteraction): string[] {
  const masked = guild?.channels.cache.filter(
    (each) => !each.isThread() && (each.flags.has(ChannelFlags.ChannelObfuscated) || !each.viewable),
  );
  return [...(masked?.keys() ?? [])].toSorted();
}

/** The link that invites the bot to this server, with the Manage Roles permission added. */
export function invitationWithRoles(request: Request): string {
  const url = new URL(inviteUrlFor(request.api.applicationId));
  const permissions = BigInt(url.searchParams.get('permissions') ?? 0) | PermissionFlagsBits.ManageRoles;
  url.searchParams.set('permissions', String(permissions));
  url.searchParams.set('guild_id', economyOf(request).id);
  return url.href;
}

/** Why this manager may not sell this role, or undefined if they may. */
export async function objectionToRole(request: Request, roleId: string): Promise<string | undefined> {
  const { interaction, api, language } = request;
  const t = rewardManagerTexts[language];
  if (!interaction.memberPermissions?.has(PermissionFlagsBits.ManageRoles)) return t.needsManageRoles;
  const hierarchy = await fetchHierarchy(api, economyOf(request).id).catch((error: unknown) => {
    if (!(error instanceof DeliveryError)) throw error;
    // Discord refuses if the server installed only the commands, not the bot user. The invitation link fixes that too.
    return refusalCodeOf(error) === undefined ? t.discordAway : t.obstacles.noPermission(invitationWithRoles(request));
  });
  if (typeof hierarchy === 'string') return hierarchy;

  const role = hierarchy.roles.find(({ id }) => id === roleId);
  const obstacle = obstacleIn(hierarchy, roleId);
  if (obstacle === 'powerful') {
    const powers = powersIn(role?.permissions).map((name) => t.powers[name]);
    return `${t.obstacles.powerful()}\n${small(powers.join(', '))}`;
  }
  if (obstacle) return t.obstacles[obstacle](invitationWithRoles(request));
  // During a server's outage, the cache may hold none of its channels.
  if (!interaction.guild?.available) return t.discordAway;
  const channelId = channelWhereRoleModerates(interaction, roleId);
  if (channelId) return `${t.obstacles.powerfulInChannel()}\n${small(`<#${channelId}>`)}`;

  // Discord checks only the bot's rank, so without this a manager could hand out a role above their own.
  const own = membershipIn(interaction).roleIds;
  const outranks = role && hierarchy.roles.some((each) => own.includes(each.id) && isAbove(each, role));
  return outranks || interaction.guild.ownerId === interaction.user.id ? undefined : t.aboveManager;
}

// What the shop and the bag need

export function buyerIn({ interaction, context, language }: Request): Buyer {
  return {
    ...authorOf(interaction),
    ...membershipIn(interaction),
    reply: { token: interaction.token, language, at: context.now },
    obstacleTo: (roleId) => (channelWhereRoleModerates(interaction, roleId) ? 'powerfulInChannel' : undefined),
  };
}

/** The part of `/sac` that lists rewards. A refund or a removal is shown only to its owner, and only in private. */
export async function rewardsOfBag(request: Request, ownerId: string, isPublic: boolean): Promise<Part> {
  const { interaction, context, memberId, language } = request;
  const holdings = await holdingsOf(context.db, { economyId: economyOf(request).id, memberId: ownerId });
  const isOwner = ownerId === memberId;
  const shown = holdings.filter(({ state }) => state !== 'ending' && (state !== 'refunded' || (isOwner && !isPublic)));
  const losses = isOwner ? shown.map((each) => lossOf(each, membershipIn(interaction), context.now)) : [];
  const removed = shown.filter((_, index) => !isPublic && losses[index] === 'removed');
  return holdingsPart(language, shown, removed, losses.includes('reclaimable') ? ownerId : undefined);
}

export async function reclaimPressed(request: Request): Promise<void> {
  const reclaim = await reclaimRoles(request.context, economyOf(request), buyerIn(request));
  return request.respond.privately(reclaimedView(request.language, reclaim));
}

// The outbox

/** What each of Discord's refusals means. */
const CAUSE_BY_CODE: Partial<Record<number, FailureNotice['cause']>> = {
  [RESTJSONErrorCodes.UnknownMember]: 'memberGone',
  [RESTJSONErrorCodes.UnknownUser]: 'memberGone',
  [RESTJSONErrorCodes.UnknownRole]: 'roleGone',
  [RESTJSONErrorCodes.UnknownGuild]: 'noPermission',
  [RESTJSONErrorCodes.MissingAccess]: 'noPermission',
  [RESTJSONErrorCodes.MissingPermissions]: 'noPermission',
  [RESTJSONErrorCodes.TwoFactorAuthenticationIsRequired]: 'twoFactor',
};

export const grantRole: OutboxKind<RoleGrant> = {
  ...GRANT,
  async send(context, grant) {
    const { api, db, write, now, calendar } = context;
    const { economyId, memberId, roleId, reply } = grant;
    const holding = await findHolding(db, grant.holdingId);
    if (!holding || holding.state === 'refunded') return;
    const { roleIds, joinedAt } = await fetchMembership(api, economyId, memberId);
    const hasRole = roleIds.includes(roleId);
    // An earlier attempt gave the role. Skip the checks, since a refund now would leave the member both role and gold.
    if (hasRole && holding.state !== 'paid') return completeGrant(context, grant, holding, joinedAt);
    const obstacle = obstacleIn(await fetchHierarchy(api, economyId), roleId);
    if (obstacle) return write(roleLocks(grant), (tx) => failGrant({ tx, now, calendar }, grant, obstacle));
    if (!(await beginGrant(context, grant, hasRole))) return;
    const reason = rewardTexts[reply.language].audit.given(holding.name);
    await deliver(api.asBot.put(Routes.guildMemberRole(economyId, memberId, roleId), { reason }));
    await completeGrant(context, grant, holding, joinedAt);
  },
  onRefusal: {
    locks: roleLocks,
    run: (context, grant, code) =>
      code === undefined ? abandonGrant(context, grant) : failGrant(context, grant, CAUSE_BY_CODE[code] ?? 'refused'),
  },
};

export const takeRoleBack: OutboxKind<RoleTakeBack> = {
  ...TAKE_BACK,
  async send(context, takeBack) {
    const { economyId, memberId, roleId } = takeBack;
    if (!(await beginTakeBack(context, takeBack))) return;
    const reason = `${rewardTexts.fr.audit.ended} / ${rewardTexts.en.audit.ended}`;
    await deliver(context.api.asBot.delete(Routes.guildMemberRole(economyId, memberId, roleId), { reason }));
    await context.write(roleLocks(takeBack), (tx) => completeTakeBack(tx, takeBack));
  },
  onRefusal: {
    locks: roleLocks,
    run(context, takeBack, code) {
      const cause = CAUSE_BY_CODE[code ?? 0];
      const isGone = cause === 'roleGone' || cause === 'memberGone';
      return isGone ? completeTakeBack(context.tx, takeBack) : retryTakeBack(context, takeBack);
    },
  },
};

/** Once the interaction's token has expired, the buyer only learns of a refund in their bag. */
export const tellOfFailure: OutboxKind<FailureNotice> = {
  ...FAILURE_NOTICE,
  staleAfterMs: TOKEN_LIFE_MS,
  send: ({ api }, notice) => api.followUp(notice.reply.token, grantFailedView(notice)),
};
