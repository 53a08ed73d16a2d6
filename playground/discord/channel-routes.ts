import { blankMessage, type Rights } from './chat.ts';
import type { Call } from './http.ts';
import { channelOf } from './ids.ts';
import { isPrivate, Permission, type Message } from './model.ts';
import { directChannel, textChannel } from './payloads.ts';
import { APP_PERMISSIONS, ATTACHMENT_SIZE_LIMIT } from './people.ts';
import { Refusal } from './refusal.ts';
import type { DiscordState } from './state.ts';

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

/** What the bot does in a channel with its own token, and so with its permissions there. */
export function channelRoute(discord: DiscordState, call: Call): unknown {
  const { chat, bot, directMessages } = discord;
  const [, channelId, messages, messageId] = /^\/channels\/(\d+)(\/messages(?:\/(\d+))?)?$/.exec(call.path) ?? [];
  if (!channelId) throw new Refusal('unknownRoute');
  const permissions = discord.channelPermissions.get(channelId) ?? APP_PERMISSIONS;
  if (!(permissions & Permission.viewChannel)) throw new Refusal('missingAccess');
  const mayAttach = (permissions & Permission.attachFiles) !== 0n;
  const rights: Rights = { mayAttach, attachmentSizeLimit: ATTACHMENT_SIZE_LIMIT };
  const recipient = directMessages.recipientOf(channelId);

  if (messageId) {
    const message = messageIn(discord, channelId, messageId);
    if (call.method === 'GET') return message;
    if (call.method === 'DELETE') return chat.delete(message.id);
    if (call.method === 'PATCH') return chat.edit(message, call, rights);
  } else if (messages && call.method === 'POST') {
    const guildId = recipient ? null : guildOf(discord, channelId);
    if (recipient) directMessages.demandReachable(recipient);
    if (!(permissions & Permission.sendMessages)) throw new Refusal('missingPermissions');
    return chat.post(blankMessage(bot, { user: recipient ?? bot, guildId }), call, rights);
  } else if (call.method === 'GET') {
    const channel = recipient ? directChannel(recipient) : textChannel(guildOf(discord, channelId));
    if (!messages) return channel;
    return permissions & Permission.readHistory ? latestIn(discord, channelId, call) : [];
  }
  throw new Refusal('unknownRoute');
}
