import {
  GuildMember,
  PermissionFlagsBits,
  PermissionsBitField,
  RESTJSONErrorCodes,
  Routes,
  type BaseInteraction,
} from 'discord.js';
import { z } from 'zod';
import { ITEM_NAME_LIMIT } from '../../src/character/items.ts';
import { deliver, TOKEN_LIFE_MS, type DiscordApi } from '../../src/core/discord/api.ts';
import { escape, escapeCut, small, timestamp, withServerEmoji } from '../../src/core/discord/markdown.ts';
import { invitationFor } from '../../src/core/discord/registration.ts';
import { authorOf, economyOf, type Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import { button, card, refusal, section, text, type Part, type View } from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import type { OutboxKind } from '../../src/core/jobs/outbox.ts';
import { isOnItsWay, missingRoles, type Holding, type Obstacle, type Reward } from '../../src/rewards/rules.ts';
import {
  beginGrant,
  beginTakeBack,
  completeGrant,
  completeTakeBack,
  failGrant,
  locksOf,
  reclaimRoles,
  retryTakeBack,
  type Buyer,
  type Reclaimed,
} from '../../src/rewards/service.ts';
import {
  FAILURE_NOTICE,
  findHolding,
  GRANT,
  holdingsOf,
  TAKE_BACK,
  type FailureNotice,
  type Grant,
  type TakeBack,
} from '../../src/rewards/store.ts';
import { characterTexts } from '../character/texts.ts';
import { rewardManagerTexts, rewardTexts } from './texts.ts';

const roleSchema = z.object({
  id: z.string(),
  position: z.int(),
  managed: z.boolean().default(false),
  permissions: z.coerce.bigint(),
});
type Role = z.infer<typeof roleSchema>;

const memberSchema = z.object({ roles: z.array(z.string()) });

interface MemberRole {
  readonly economyId: string;
  readonly memberId: string;
  readonly roleId: string;
}

async function fetchRoles({ asBot }: DiscordApi, guildId: string): Promise<Role[]> {
  return z.array(roleSchema).parse(await deliver(asBot.get(Routes.guildRoles(guildId))));
}

/** The gateway says nothing of a member's roles, short of a privileged intent. */
async function fetchRoleIdsOf({ asBot }: DiscordApi, guildId: string, userId: string): Promise<string[]> {
  return memberSchema.parse(await deliver(asBot.get(Routes.guildMember(guildId, userId)))).roles;
}

/** `reason` goes in the server's audit log. */
async function giveRole(
  { asBot }: DiscordApi,
  { economyId, memberId, roleId }: MemberRole,
  reason: string,
): Promise<void> {
  await deliver(asBot.put(Routes.guildMemberRole(economyId, memberId, roleId), { reason }));
}

async function takeRole(
  { asBot }: DiscordApi,
  { economyId, memberId, roleId }: MemberRole,
  reason: string,
): Promise<void> {
  await deliver(asBot.delete(Routes.guildMemberRole(economyId, memberId, roleId), { reason }));
}

/** Those of the member who is acting. The membership is raw data where discord.js does not know the server. */
function roleIdsIn({ member }: BaseInteraction): string[] {
  return member instanceof GuildMember ? [...member.roles.cache.keys()] : (member?.roles ?? []);
}

/** Of two roles at one position, the older is the higher. */
function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

function roleMention(id: string): string {
  return `<@&${id}>`;
}

/** The bot's invitation to this server, with Manage Roles too. */
function invitationWithRoles(applicationId: string, guildId: string): string {
  const url = new URL(invitationFor(applicationId));
  const permissions = BigInt(url.searchParams.get('permissions') ?? 0) | PermissionFlagsBits.ManageRoles;
  url.searchParams.set('permissions', String(permissions));
  url.searchParams.set('guild_id', guildId);
  return url.href;
}

/** A name dense with markdown is cut, so that a list of them fits in a message. */
export function rewardName({ name }: { readonly name: string }): string {
  return /<a?:\w+:\d+>/.test(name) ? withServerEmoji(escape(name)) : escapeCut(name, ITEM_NAME_LIMIT + 10);
}

/** Its price, what it gives, and what is left of it. */
export function rewardTag(language: Language, { price, roleId, days, stock }: Reward): string {
  const gives = roleId ? rewardTexts[language].role(roleMention(roleId), days) : rewardTexts[language].voucher;
  return [characterTexts[language].gold(price), gives, stock !== null && rewardTexts[language].stock(stock)]
    .filter(Boolean)
    .join(' · ');
}

export function invitationIn(request: Request): string {
  return invitationWithRoles(request.api.applicationId, economyOf(request).id);
}

type Power = keyof (typeof rewardManagerTexts)[Language]['powers'];

/** Every permission to moderate or to manage. */
const POWERS = Object.keys(rewardManagerTexts.fr.powers).filter((name): name is Power => name in PermissionFlagsBits);

export function powersIn(permissions: bigint): Power[] {
  return POWERS.filter((name) => permissions & PermissionFlagsBits[name]);
}

/** A server's roles as they stand, and those of them that the bot has. */
interface Hierarchy {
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

function obstacleWithCode(code: number | undefined): Obstacle {
  return BY_CODE[code ?? 0] ?? 'refused';
}

export function buyerIn({ interaction, context, language }: Request): Buyer {
  return {
    ...authorOf(interaction),
    roleIds: roleIdsIn(interaction),
    reply: { token: interaction.token, language, at: context.now },
    obstacleTo: (roleId) => (channelEmpowering(interaction, roleId) ? 'powerfulInChannel' : undefined),
  };
}

// A member's rewards, as their bag shows them.

const LINES_SHOWN = 12;

export const reclaimRoute = route('sac-reclaim', { ownerId: ID });

function lineOf(language: Language, holding: Holding): string {
  const { held } = rewardTexts[language];
  const name = rewardName(holding);
  if (holding.state === 'refunded') return held.refunded(name, holding.price);
  if (holding.state === 'waiting') return held.voucher(name);
  if (isOnItsWay(holding)) return held.onItsWay(name);
  return holding.endsAt === null ? held.kept(name) : held.timed(name, timestamp(holding.endsAt));
}

/** Like lines are counted. */
function linesOf(language: Language, holdings: readonly Holding[]): string[] {
  const counts = new Map<string, number>();
  for (const line of holdings.map((each) => lineOf(language, each))) counts.set(line, (counts.get(line) ?? 0) + 1);
  const lines = [...counts].map(([line, count]) => (count > 1 ? `${line} ×${count}` : line));
  const others = lines.length - LINES_SHOWN;
  return others > 0 ? [...lines.slice(0, LINES_SHOWN), small(rewardTexts[language].held.others(others))] : lines;
}

/** `reclaimerId` is the owner, if they lack one of their roles. */
function heldPart({ language }: I18n, holdings: readonly Holding[], reclaimerId?: string): Part {
  if (holdings.length === 0) return undefined;
  const { held } = rewardTexts[language];
  const howToUse = holdings.some(({ state }) => state === 'waiting') && small(held.howToUse);
  const content = text(held.title, ...linesOf(language, holdings), howToUse, reclaimerId && small(held.missing));
  return reclaimerId ? section(content, button(held.reclaim, reclaimRoute.id({ ownerId: reclaimerId }))) : content;
}

/** A refund is for its owner's eyes alone. */
export async function rewardsOfBag(request: Request, ownerId: string, isPublic: boolean): Promise<Part> {
  const { interaction, context, memberId } = request;
  const holdings = await holdingsOf(context.db, { economyId: economyOf(request).id, memberId: ownerId });
  const isOwner = ownerId === memberId;
  const shown = holdings.filter(({ state }) => state !== 'ending' && (state !== 'refunded' || (isOwner && !isPublic)));
  const lacksOne = isOwner && missingRoles(holdings, roleIdsIn(interaction), context.now).length > 0;
  return heldPart(request, shown, lacksOne ? ownerId : undefined);
}

function reclaimedView({ language }: I18n, { ordered, unavailable }: Reclaimed): View {
  const { held } = rewardTexts[language];
  const names = (holdings: readonly Holding[]): string =>
    commonTexts[language].list(holdings.slice(0, LINES_SHOWN).map(rewardName));
  return card(
    unavailable.length > 0 ? 'bad' : 'good',
    text(
      ordered.length > 0 && held.reclaimed(names(ordered)),
      unavailable.length > 0 && held.unavailable(names(unavailable)),
      ordered.length + unavailable.length === 0 && held.nothingMissing,
    ),
  );
}

export async function reclaim(request: Request): Promise<void> {
  const reclaimed = await reclaimRoles(request.context, economyOf(request), buyerIn(request));
  return request.respond.privately(reclaimedView(request, reclaimed));
}

const { UnknownMember, UnknownRole, UnknownUser } = RESTJSONErrorCodes;
const MEMBER_GONE: readonly (number | undefined)[] = [UnknownMember, UnknownUser];

const grant: OutboxKind<Grant> = {
  ...GRANT,
  async send(context, order) {
    const { api, db, write, now, calendar } = context;
    const { economyId, memberId, roleId, reply } = order;
    const holding = await findHolding(db, order.holdingId);
    if (!holding || holding.state === 'refunded') return;
    const hasRole = (await fetchRoleIdsOf(api, economyId, memberId)).includes(roleId);
    // An earlier try went through. Whatever has become of the role since, a refund would leave it with the gold.
    if (hasRole && holding.state !== 'paid') return completeGrant(context, order);
    const obstacle = obstacleIn(await fetchHierarchy(api, economyId, api.applicationId), roleId);
    if (obstacle) return write(locksOf(order), (tx) => failGrant({ tx, now, calendar }, order, obstacle));
    if (!(await beginGrant(context, order, hasRole))) return;
    await giveRole(api, order, rewardTexts[reply.language].audit.given(holding.name));
    await completeGrant(context, order);
  },
  onRefusal: {
    locks: locksOf,
    run: (context, order, code) =>
      failGrant(context, order, MEMBER_GONE.includes(code) ? 'memberGone' : obstacleWithCode(code)),
  },
};

const takeBack: OutboxKind<TakeBack> = {
  ...TAKE_BACK,
  async send(context, order) {
    if (!(await beginTakeBack(context, order))) return;
    await takeRole(context.api, order, `${rewardTexts.fr.audit.ended} / ${rewardTexts.en.audit.ended}`);
    await context.write(locksOf(order), (tx) => completeTakeBack({ tx }, order));
  },
  onRefusal: {
    locks: locksOf,
    run: (context, order, code) =>
      (code === UnknownRole || MEMBER_GONE.includes(code) ? completeTakeBack : retryTakeBack)(context, order),
  },
};

function failureView(language: Language, { name, cause, refund }: Omit<FailureNotice, 'reply'>): View {
  const { failure } = rewardTexts[language];
  return refusal(
    failure.title(rewardName({ name })),
    failure.causes[cause === 'hasRole' || cause === 'memberGone' || cause === 'roleGone' ? cause : 'other'],
    refund === undefined ? failure.stillYours : failure.refunded(refund),
  );
}

/** Once the token is dead, the buyer learns of a refund in their bag. */
const failureNotice: OutboxKind<FailureNotice> = {
  ...FAILURE_NOTICE,
  staleAfterMs: TOKEN_LIFE_MS,
  send: ({ api }, notice) => api.followUp(notice.reply.token, failureView(notice.reply.language, notice)),
};

export const rewardOrders: readonly OutboxKind[] = [grant, takeBack, failureNotice];
