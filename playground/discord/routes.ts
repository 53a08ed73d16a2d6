import { channelRoute } from './channel-routes.ts';
import { guildRoute } from './guild-routes.ts';
import type { Call } from './http.ts';
import { directChannel } from './payloads.ts';
import { Refusal } from './refusal.ts';
import type { DiscordState } from './state.ts';

function interactionRoute({ interactions, chat, bot }: DiscordState, call: Call, parts: string[]): unknown {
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

function botRoute(discord: DiscordState, call: Call): unknown {
  const { bot, registry } = discord;
  const request = `${call.method} ${call.path}`;
  if (request === 'GET /users/@me') return bot;
  if (request === 'GET /users/@me/guilds') return discord.guilds.slice(0, 200).map((id) => ({ id }));
  if (request === 'POST /users/@me/channels') return directChannel(discord.directMessages.open(call.body));
  if (/^GET \/users\/\d+$/.test(request)) {
    const user = discord.users.get(request.replace(/\D/g, ''));
    if (!user) throw new Refusal('unknownUser');
    return user;
  }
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
      interactions_endpoint_url: discord.interactionsEndpointUrl,
    };
  }

  const [, applicationId, guildId] =
    /^(?:GET|PUT) \/applications\/(\d+)(?:\/guilds\/(\d+))?\/commands$/.exec(request) ?? [];
  if (applicationId) {
    if (applicationId !== bot.id || (guildId && !discord.guilds.includes(guildId))) throw new Refusal('missingAccess');
    if (call.method === 'PUT') return registry.replace(guildId, call.body);
    return registry.list(guildId, call.query.get('with_localizations') === 'true');
  }

  return call.path.startsWith('/guilds/') ? guildRoute(discord, call) : channelRoute(discord, call);
}

/** The body of Discord's answer to a call, undefined for none. Throws a Refusal. */
export function route(discord: DiscordState, call: Call): unknown {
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
