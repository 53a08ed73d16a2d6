import type { Submission } from './chat.ts';
import type { LoopbackDiscord } from './loopback.ts';
import { isPrivate, type Message } from './model.ts';
import { APP_PERMISSIONS, ATTACHMENT_SIZE_LIMIT } from './people.ts';
import { Refusal } from './refusal.ts';

export interface Call extends Submission {
  method: string;
  /** Decoded, and without `/api/v10`. */
  path: string;
  query: URLSearchParams;
  authorization: string | undefined;
}

function interactionRoute({ interactions, chat, bot }: LoopbackDiscord, call: Call, parts: string[]): unknown {
  const [root, id = '', token = '', action, messageId] = parts;
  if (root === 'interactions') {
    if (call.method !== 'POST' || action !== 'callback') throw new Refusal('unknownRoute');
    const outcome = interactions.acknowledge(id, token, call);
    return call.query.get('with_response') === 'true' ? outcome : undefined;
  }
  if (id !== bot.id) throw new Refusal('unknownWebhook');
  if (call.method === 'POST' && action === undefined) return interactions.followUp(token, call);
  if (action === 'messages' && messageId) {
    if (call.method === 'GET') return interactions.find(token, messageId);
    if (call.method === 'PATCH') return interactions.edit(token, messageId, call);
    if (call.method === 'DELETE') return chat.delete(interactions.find(token, messageId).id);
  }
  throw new Refusal('unknownRoute');
}

function channelMessage({ messages, guilds }: LoopbackDiscord, channelId: string, id: string): Message {
  const message = messages.get(id);
  if (message?.channel_id !== channelId || isPrivate(message)) throw new Refusal('unknownMessage');
  const installed = message.interaction_metadata?.authorizing_integration_owners[0] !== undefined;
  if (!installed || (message.guild_id && !guilds.includes(message.guild_id))) throw new Refusal('missingAccess');
  return message;
}

function botRoute(discord: LoopbackDiscord, call: Call): unknown {
  const { bot, registry, chat } = discord;
  const request = `${call.method} ${call.path}`;
  if (request === 'GET /users/@me') return bot;
  if (request === 'GET /gateway/bot') {
    const session_start_limit = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 };
    return { url: discord.gatewayUrl, shards: discord.shards, session_start_limit };
  }
  if (request === 'GET /applications/@me' || request === 'GET /oauth2/applications/@me') {
    const integration_types_config = Object.fromEntries(registry.integrationTypes.map((type) => [type, {}]));
    return {
      id: bot.id,
      name: bot.global_name,
      description: '',
      icon: null,
      flags: 0,
      bot,
      bot_public: true,
      integration_types_config,
    };
  }

  const [, applicationId, guildId] =
    /^(?:GET|PUT) \/applications\/(\d+)(?:\/guilds\/(\d+))?\/commands$/.exec(request) ?? [];
  if (applicationId) {
    if (applicationId !== bot.id || (guildId && !discord.guilds.includes(guildId))) throw new Refusal('missingAccess');
    if (call.method === 'PUT') return registry.replace(guildId, call.body);
    return registry.list(guildId, call.query.get('with_localizations') === 'true');
  }

  const [, channelId, messageId] = /^(?:GET|PATCH|DELETE) \/channels\/(\d+)\/messages\/(\d+)$/.exec(request) ?? [];
  if (!channelId || !messageId) throw new Refusal('unknownRoute');
  const message = channelMessage(discord, channelId, messageId);
  if (call.method === 'GET') return message;
  if (call.method === 'DELETE') return chat.delete(message.id);
  const appPermissions = discord.channelPermissions.get(channelId) ?? APP_PERMISSIONS;
  return chat.edit(message, call, { appPermissions, attachmentSizeLimit: ATTACHMENT_SIZE_LIMIT });
}

/** The body of Discord's answer to a call, undefined for none. Throws a Refusal. */
export function route(discord: LoopbackDiscord, call: Call): unknown {
  const parts = call.path.split('/').slice(1);
  const [root, , attachmentId = ''] = parts;
  if (root === 'interactions' || root === 'webhooks') return interactionRoute(discord, call, parts);
  if (root === 'attachments' || root === 'ephemeral-attachments') {
    const bytes = discord.chat.files.get(attachmentId);
    if (!bytes || call.query.get('hm') !== attachmentId) throw new Refusal('unknownRoute');
    return bytes;
  }
  if (call.authorization !== `Bot ${discord.token}`) throw new Refusal('unauthorised');
  return botRoute(discord, call);
}
