// The playground's one server: its members, channels and roles, who sees which message, its clock, and the file that
// keeps all this from one run to the next.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import PQueue from 'p-queue';
import * as z from 'zod';
import {
  BOT_POSITION,
  channelOf,
  createActor,
  createUser,
  Flag,
  isPrivate,
  parseJson,
  topLevel,
  type Actor,
  type Channel,
  type Chat,
  type LoopbackDiscord,
  type Message,
  type Role,
} from '../discord/index.ts';
import type { Language, Person } from './protocol.ts';

// The ids never change, so that the bot finds each member's data again at the next start.
export const SERVER_ID = '209715200000000000';
export const MEMBERS: Person[] = [
  { id: '300000000000000001', name: 'Alice', manager: true },
  { id: '300000000000000002', name: 'Bruno', manager: false },
  { id: '300000000000000003', name: 'Chloé', manager: false },
];

/** Everyone writes in the first. The second is there to be chosen in an option. */
export const CHANNELS: Channel[] = [
  { id: channelOf(SERVER_ID), name: 'général', type: 0 },
  { id: '500000000000000001', name: 'jeux', type: 0 },
];

export function actorFor({ id, name, manager }: Person, language: Language): Actor {
  return createActor(createUser(name, id), { guildId: SERVER_ID, manager, locale: language === 'fr' ? 'fr' : 'en-GB' });
}

// Who sees a message

export function canSee(reader: Actor, message: Message): boolean {
  return isAddressedTo(reader, message) && !message.dismissed;
}

export function isAddressedTo({ user }: Actor, message: Message): boolean {
  if (isDirect(message)) return message.channel_id === channelOf(user.id);
  return !isPrivate(message) || message.interaction_metadata?.user.id === user.id;
}

export function isDirect({ channel_id }: Message): boolean {
  return channel_id !== channelOf(SERVER_ID);
}

/** The member as they act on this message: from outside the server if it is a direct message. */
export function actorAt(message: Message, actor: Actor): Actor {
  return isDirect(message) ? { ...actor, guildId: null } : actor;
}

// Roles

const MANAGE_MESSAGES = 1n << 13n;

/**
 * Creates two roles that the bot may give, one that moderates, and one above the bot's for the managers. Their ids
 * never change.
 */
export function createRoles(discord: LoopbackDiscord): void {
  const roles = discord.rolesIn(SERVER_ID);
  roles.letBotManage();
  roles.create('Champion', { id: '400000000000000001' });
  roles.create('VIP', { id: '400000000000000002', position: 2 });
  roles.create('Modération', { id: '400000000000000003', position: 3, permissions: String(MANAGE_MESSAGES) });
  const managers = roles.create('Direction', { id: '400000000000000004', position: BOT_POSITION + 1 });
  for (const { id, manager } of MEMBERS) if (manager) roles.heldBy(id).add(managers.id);
}

export function pickableRoles(discord: LoopbackDiscord): Role[] {
  return discord.rolesIn(SERVER_ID).all.filter(({ id }) => id !== SERVER_ID);
}

/** The ids of the roles that each member holds. */
export function heldRoles(discord: LoopbackDiscord): Record<string, string[]> {
  return Object.fromEntries(MEMBERS.map(({ id }) => [id, [...discord.rolesIn(SERVER_ID).heldBy(id)]]));
}

function restoreRoles(discord: LoopbackDiscord, held: Record<string, string[]>): void {
  for (const [userId, roleIds] of Object.entries(held)) discord.rolesIn(SERVER_ID).held.set(userId, new Set(roleIds));
}

// Time

const HOUR_MS = 3_600_000;
/** A running bot looks at its deadlines about this often. */
const SHORTEST_STEP_MS = 1000;

/** The playground's time, which the page can move on. Interactions keep the real time, so they do not look late. */
export class Clock {
  /** Has the bot do what is due now, and returns the time of its next deadline, or Infinity. */
  runDue: () => Promise<number> = async () => Infinity;
  readonly #chat: Chat;
  readonly #moves = new PQueue({ concurrency: 1 });

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  now(): number {
    return this.#chat.now();
  }

  /** Stops at each deadline, because passing one may set the next, and at least every hour for the hourly jobs. */
  moveOn(hours: number): Promise<void> {
    return this.#moves.add(async () => {
      const target = this.#chat.aheadMs + hours * HOUR_MS;
      let deadline = await this.runDue();
      while (this.#chat.aheadMs < target) {
        const step = Math.min(Math.max(deadline - this.now(), SHORTEST_STEP_MS), HOUR_MS);
        this.#chat.aheadMs = Math.min(this.#chat.aheadMs + step, target);
        deadline = await this.runDue();
      }
    });
  }
}

// Saving

const KEPT_MESSAGES = 200;
const KEPT_BYTES = 20 * 1024 * 1024;

const text = z.string();
const savedUser = z.object({
  id: text,
  username: text,
  global_name: text.nullable(),
  discriminator: text,
  avatar: z.null(),
  bot: z.boolean().optional(),
});

const savedMessage: z.ZodType<Message> = z.looseObject({
  id: text,
  type: z.int(),
  channel_id: text,
  author: savedUser,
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
      user: savedUser,
      name: text.optional(),
      authorizing_integration_owners: z.record(text, text),
    })
    .optional(),
});

const savedState = z.object({
  messages: z.array(savedMessage),
  files: z.record(text, text),
  aheadMs: z.int().default(0),
  roles: z.record(text, z.array(text)).default({}),
});

/** Restores the chat of the last run. A missing or damaged file gives an empty chat: the bot's data is elsewhere. */
export function loadHistory(discord: LoopbackDiscord, file: string): void {
  const { chat } = discord;
  const { data } = savedState.safeParse(existsSync(file) && parseJson(readFileSync(file, 'utf8')));
  restoreRoles(discord, data?.roles ?? {});
  chat.aheadMs = data?.aheadMs ?? 0;
  for (const kept of data?.messages ?? []) chat.messages.set(kept.id, kept);
  for (const [id, base64] of Object.entries(data?.files ?? {})) chat.files.set(id, Buffer.from(base64, 'base64'));
}

export function saveHistory(discord: LoopbackDiscord, file: string): void {
  const { chat } = discord;
  dropOldMessages(chat);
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

/** Deletes the oldest messages until the rest fit the limits. The newest is always kept. */
function dropOldMessages(chat: Chat): void {
  let bytes = 0;
  for (const [rank, { id, attachments }] of [...chat.messages.values()].reverse().entries()) {
    bytes += attachments.reduce((sum, { size }) => sum + size, 0);
    if (rank >= KEPT_MESSAGES || (rank > 0 && bytes > KEPT_BYTES)) chat.delete(id);
  }
}
