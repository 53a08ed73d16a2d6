import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { Chat } from '../discord/chat.ts';
import { Flag, type LoopbackDiscord, type Message } from '../discord/index.ts';
import { parseJson } from '../discord/json.ts';
import { topLevel } from '../discord/shapes/components.ts';
import { heldRoles, restoreRoles } from './server-roles.ts';

const KEPT_MESSAGES = 200;
const KEPT_BYTES = 20 * 1024 * 1024;

const text = z.string();
const user = z.object({
  id: text,
  username: text,
  global_name: text.nullable(),
  discriminator: text,
  avatar: z.null(),
  bot: z.boolean().optional(),
});

const message: z.ZodType<Message> = z.looseObject({
  id: text,
  type: z.int(),
  channel_id: text,
  author: user,
  content: text,
  embeds: z.array(z.looseObject({})),
  components: z.array(topLevel),
  attachments: z.array(z.object({ id: text, filename: text, size: z.int(), url: text, proxy_url: text })),
  flags: z.int(),
  timestamp: z.iso.datetime(),
  edited_timestamp: text.nullable(),
  interaction_metadata: z
    .object({
      id: text,
      type: z.int(),
      user,
      name: text.optional(),
      authorizing_integration_owners: z.record(text, text),
    })
    .optional(),
});

const saved = z.object({
  messages: z.array(message),
  files: z.record(text, text),
  aheadMs: z.int().default(0),
  roles: z.record(text, z.array(text)).default({}),
});

/** Puts back the chat of the last run. A file that holds none gives an empty chat: the bot's data is elsewhere. */
export function loadHistory(discord: LoopbackDiscord, file: string): void {
  const { chat } = discord;
  const { data } = saved.safeParse(existsSync(file) && parseJson(readFileSync(file, 'utf8')));
  restoreRoles(discord, data?.roles ?? {});
  chat.aheadMs = data?.aheadMs ?? 0;
  for (const kept of data?.messages ?? []) chat.messages.set(kept.id, kept);
  for (const [id, base64] of Object.entries(data?.files ?? {})) chat.files.set(id, Buffer.from(base64, 'base64'));
}

/** Deletes the oldest messages past the bounds, and never the newest. */
function trim(chat: Chat): void {
  let bytes = 0;
  for (const [rank, { id, attachments }] of [...chat.messages.values()].reverse().entries()) {
    bytes += attachments.reduce((sum, { size }) => sum + size, 0);
    if (rank >= KEPT_MESSAGES || (rank > 0 && bytes > KEPT_BYTES)) chat.delete(id);
  }
}

export function saveHistory(discord: LoopbackDiscord, file: string): void {
  const { chat } = discord;
  trim(chat);
  // Tokens do not outlive this process, so nothing could fill a pending reply after a restart.
  const messages = [...chat.messages.values()].filter(({ flags }) => !(flags & Flag.loading));
  const files = messages
    .flatMap(({ attachments }) => attachments)
    .map(({ id }) => [id, Buffer.from(chat.files.get(id) ?? []).toString('base64')] as const);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    `${file}.tmp`,
    JSON.stringify({ messages, files: Object.fromEntries(files), aheadMs: chat.aheadMs, roles: heldRoles(discord) }),
  );
  renameSync(`${file}.tmp`, file);
}
