import type { Exchange } from './exchange.ts';
import { channelOf } from './ids.ts';
import type { Actor, User } from './model.ts';
import { APP_PERMISSIONS } from './people.ts';
import type { ServerRoles } from './roles.ts';

const JOINED_AT = '2024-01-01T00:00:00.000Z';

export function membership(permissions: bigint, roleIds: Iterable<string> = []): object {
  return { roles: [...roleIds], nick: null, joined_at: JOINED_AT, flags: 0, permissions: String(permissions) };
}

export function installOwners({ user, guildId, userInstallOnly }: Actor): Record<string, string> {
  return userInstallOnly ? { 1: user.id } : { 0: guildId ?? '0' };
}

export function textChannel(guildId: string): object {
  return { id: channelOf(guildId), type: 0, guild_id: guildId, name: 'general', permission_overwrites: [] };
}

export function directChannel(user: User): object {
  return { id: channelOf(user.id), type: 1, recipients: [user] };
}

export function guildPayload(id: string, bot: User, roles: ServerRoles): object {
  return {
    id,
    name: 'Playground',
    unavailable: false,
    joined_at: JOINED_AT,
    preferred_locale: 'en-US',
    member_count: 1,
    channels: [textChannel(id)],
    roles: roles.all,
    members: [{ ...membership(APP_PERMISSIONS, roles.heldBy(bot.id)), user: bot }],
  };
}

export function interactionPayload(
  { id, token, gesture }: Exchange,
  applicationId: string,
  roleIds?: Iterable<string>,
): object {
  const { actor, type, data, source } = gesture;
  const { user, guildId } = actor;
  const [context, channelType] = actor.groupChat ? [2, 3] : [1, 1];
  const place =
    guildId === null
      ? { context, user, channel: { ...directChannel(user), type: channelType } }
      : {
          context: 0,
          guild_id: guildId,
          guild_locale: 'en-US',
          member: { ...membership(actor.permissions, roleIds), user },
          channel: { ...textChannel(guildId), ...actor.channel },
        };
  return {
    id,
    token,
    type,
    data,
    version: 1,
    application_id: applicationId,
    message: source,
    channel_id: actor.channel?.id ?? channelOf(guildId ?? user.id),
    locale: actor.locale,
    app_permissions: String(actor.appPermissions),
    attachment_size_limit: actor.attachmentSizeLimit,
    entitlements: [],
    authorizing_integration_owners: installOwners(actor),
    ...place,
  };
}
