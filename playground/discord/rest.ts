// The REST API: a request is read, made to fail if a test asked for it, and passed to its route.
// The HTTP helpers at the end also serve the playground's page.
import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { blankMessage, type FileRights, type RequestBody } from './chat.ts';
import {
  APP_PERMISSIONS,
  ATTACHMENT_SIZE_LIMIT,
  channelOf,
  directChannel,
  isPrivate,
  MEMBER_PERMISSIONS,
  memberPayload,
  Permission,
  textChannel,
  type Message,
} from './model.ts';
import { parseJson, Refusal } from './refusal.ts';
import type { DiscordState } from './state.ts';

const REQUEST_LIMIT = 100 * 1024 * 1024;
const PRIVATE_THREAD = 12;

interface Call extends RequestBody {
  method: string;
  /** Decoded, and without `/api/v10`. */
  path: string;
  query: URLSearchParams;
  authorization: string | undefined;
}

/** Answers one HTTP request, late or wrongly if a test asked for it. */
export async function serve(discord: DiscordState, request: IncomingMessage, response: ServerResponse): Promise<void> {
  response.sendDate = discord.sendsDate;
  const { method = 'GET', url = '', headers } = request;
  const [rawPath = '', query] = url.split('?');
  const path = unescape(rawPath).replace(/^\/api\/v10/, '');
  try {
    // Browsers send an Origin header and bots do not, so this keeps web pages out.
    if (headers.origin !== undefined) throw new Refusal('missingAccess');
    const received = await readBody(request);
    const call = {
      ...received,
      method,
      path,
      query: new URLSearchParams(query),
      authorization: headers.authorization,
    };
    const fault = discord.sabotage?.(method, path) ?? {};
    if (discord.latencyMs > 0) await sleep(discord.latencyMs);

    let body = fault.afterApplying ? route(discord, call) : undefined;
    if (fault.delayMs) await sleep(fault.delayMs);
    await fault.until;
    if (fault.status)
      return send(response, fault.status, fault.body ?? { code: 0, message: 'Sabotaged' }, fault.headers);
    if (!fault.afterApplying) body = route(discord, call);
    send(response, body === undefined ? 204 : 200, body);
  } catch (error) {
    // The client hung up in the middle of its request, which is not a refusal.
    if (request.errored) return;
    discord.refusals.push(`${method} ${path}: ${error instanceof Refusal ? error.message : String(error)}`);
    if (error instanceof Refusal) send(response, error.status, error.body);
    else send(response, 500, { code: 0, message: '500: Internal Server Error' });
  }
}

/** Returns the body of Discord's answer, or undefined if it has none. Throws a Refusal for a wrong request. */
function route(discord: DiscordState, call: Call): unknown {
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

function interactionRoute({ interactions, chat, applicationId }: DiscordState, call: Call, parts: string[]): unknown {
  const [root, id = '', token = '', action, messageId] = parts;
  if (root === 'interactions') {
    if (call.method !== 'POST' || action !== 'callback') throw new Refusal('unknownRoute');
    const outcome = interactions.acknowledge(id, token, call);
    return call.query.get('with_response') === 'true' ? outcome : undefined;
  }
  if (id !== applicationId) throw new Refusal('unknownWebhook');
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
      id: discord.applicationId,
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
    if (applicationId !== discord.applicationId || (guildId && !discord.guilds.includes(guildId)))
      throw new Refusal('missingAccess');
    if (call.method === 'PUT') return registry.replace(guildId, call.body);
    return registry.list(guildId, call.query.get('with_localizations') === 'true');
  }

  return call.path.startsWith('/guilds/') ? guildRoute(discord, call) : channelRoute(discord, call);
}

const GUILD_PATH = /^\/guilds\/(\d+)\/(?:roles|members\/(\d+)(?:\/roles\/(\d+))?)$/;

/** A server's roles, one of its members, and giving or taking a role. */
function guildRoute(discord: DiscordState, { method, path }: Call): unknown {
  const [, guildId, userId, roleId] = GUILD_PATH.exec(path) ?? [];
  if (!guildId || !(roleId ? ['PUT', 'DELETE'] : ['GET']).includes(method)) throw new Refusal('unknownRoute');
  if (!discord.guilds.includes(guildId)) throw new Refusal('unknownGuild');
  const roles = discord.rolesIn(guildId);
  if (!userId) return roles.all;
  const user = userId === discord.bot.id ? discord.bot : discord.users.get(userId);
  if (!user || roles.departed.has(userId)) throw new Refusal('unknownMember');
  if (!roleId) return { ...memberPayload(MEMBER_PERMISSIONS, roles.membershipOf(userId)), user };
  return roles.assign(userId, roleId, method === 'PUT' ? 'add' : 'delete');
}

/** What the bot does in a channel with its own token, and so with its permissions there. */
function channelRoute(discord: DiscordState, call: Call): unknown {
  const { chat, bot, directMessages } = discord;
  const [, channelId, messages, messageId] = /^\/channels\/(\d+)(\/messages(?:\/(\d+))?)?$/.exec(call.path) ?? [];
  if (!channelId) throw new Refusal('unknownRoute');
  const thread = discord.threads.get(channelId);
  const permissions =
    discord.channelPermissions.get(thread ? channelOf(thread.guild_id) : channelId) ?? APP_PERMISSIONS;
  const isOutside = thread?.type === PRIVATE_THREAD && !discord.joinedThreads.has(channelId);
  if (!(permissions & Permission.viewChannel) || (isOutside && !(permissions & Permission.manageThreads)))
    throw new Refusal('missingAccess');
  const mayAttach = (permissions & Permission.attachFiles) !== 0n;
  const rights: FileRights = { mayAttach, attachmentSizeLimit: ATTACHMENT_SIZE_LIMIT };
  const recipient = directMessages.recipientOf(channelId);

  if (messageId) {
    const message = messageIn(discord, channelId, messageId);
    if (call.method === 'GET') return message;
    if (call.method === 'DELETE') return chat.delete(message.id);
    if (call.method === 'PATCH') return chat.edit(message, call, rights);
  } else if (messages && call.method === 'POST') {
    const guildId = recipient ? null : guildOf(discord, channelId);
    if (recipient) directMessages.assertReachable(recipient);
    if (!(permissions & Permission.sendMessages)) throw new Refusal('missingPermissions');
    return chat.post(blankMessage(bot, { user: recipient ?? bot, guildId }), call, rights);
  } else if (call.method === 'GET') {
    const channel = thread ?? (recipient ? directChannel(recipient) : textChannel(guildOf(discord, channelId)));
    if (!messages) return channel;
    return permissions & Permission.readHistory ? latestIn(discord, channelId, call) : [];
  }
  throw new Refusal('unknownRoute');
}

function guildOf({ guilds }: DiscordState, channelId: string): string {
  const guildId = guilds.find((id) => channelOf(id) === channelId);
  if (!guildId) throw new Refusal('unknownChannel');
  return guildId;
}

function messageIn({ messages, guilds }: DiscordState, channelId: string, id: string): Message {
  const message = messages.get(id);
  if (message?.channel_id !== channelId || isPrivate(message)) throw new Refusal('unknownMessage');
  const owners = message.interaction_metadata?.authorizing_integration_owners;
  const installed = owners ? owners[0] !== undefined : message.author.bot;
  if (!installed || (message.guild_id && !guilds.includes(message.guild_id))) throw new Refusal('missingAccess');
  return message;
}

function latestIn({ chat }: DiscordState, channelId: string, { query }: Call): Message[] {
  const readable = chat.in(channelId).filter((message) => !isPrivate(message));
  return readable.reverse().slice(0, Number(query.get('limit') ?? 50));
}

// HTTP

async function readBody(request: IncomingMessage): Promise<RequestBody> {
  const bytes = await readBytes(request, REQUEST_LIMIT);
  const type = request.headers['content-type'] ?? '';
  const received: RequestBody = { body: undefined, files: new Map() };
  if (!type.startsWith('multipart/'))
    return bytes.length > 0 ? { ...received, body: parseOrRefuse(bytes.toString()) } : received;
  for (const [name, part] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
    if (typeof part === 'string') received.body = parseOrRefuse(part);
    else
      received.files.set(name.replace(/\D/g, ''), {
        filename: part.name,
        bytes: Buffer.from(await part.arrayBuffer()),
      });
  }
  return received;
}

function parseOrRefuse(json: string): unknown {
  const body = parseJson(json);
  if (body === undefined) throw new Refusal('invalidJson');
  return body;
}

export function readBytes(request: IncomingMessage, limit: number): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) reject(new Refusal('tooLarge'));
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

/** Sends bytes as they are, anything else as JSON, and nothing for undefined. */
export function send(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): void {
  if (body === undefined || body instanceof Uint8Array) response.writeHead(status, headers).end(body);
  else response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** Listens on 127.0.0.1 alone, and returns the port. */
export async function listenOnLoopback(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

export async function closeServer(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}
