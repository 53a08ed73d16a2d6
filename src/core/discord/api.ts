// The bot's calls to Discord's REST API, and how to tell a refusal from a fault that will pass.

import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DiscordAPIError,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
  type RawFile,
  type REST,
  type RESTPostAPIWebhookWithTokenJSONBody,
} from 'discord.js';
import * as z from 'zod';
import { MINUTE_MS, withTimeout } from '../time.ts';
import type { BanGuard } from './ban-guard.ts';
import { withoutPictures, type View } from './view.ts';

/** An interaction's token lasts 15 minutes, and Discord bans a bot that keeps using dead ones. */
export const TOKEN_LIFE_MS = 14 * MINUTE_MS;
/** Refused calls also count towards a ban, so a channel that refuses a picture is sent none for this long. */
const PICTURE_PAUSE_MS = 10 * MINUTE_MS;
const EDIT_RETRY_MS = [1000, 3000, 6000];
/** How long a background task's calls may take in all, waits for a rate limit included. */
export const BACKGROUND_MS = MINUTE_MS;

/** How a message is reached: with an interaction's token, or as the bot, through its channel. */
export type Transport = 'token' | 'channel';

const messageSchema = z.object({
  id: z.string(),
  flags: z.int().default(0),
  components: z.array(z.unknown()).default([]),
});
type FetchedMessage = z.infer<typeof messageSchema>;
const createdSchema = z.object({ id: z.string() });

type Rest = Pick<REST, 'get' | 'post' | 'put' | 'patch' | 'delete'>;

interface Connection {
  readonly asBot: Rest;
  /** For calls made with an interaction's token, which do not count towards the bot's 50 requests a second. */
  readonly byToken: Rest;
  readonly applicationId: string;
  /** The bot's user id, known once it is connected. For an old application, it is not the application's id. */
  readonly botId: () => string;
  readonly banGuard: BanGuard;
  /** Aborted when a stopping bot will wait no longer for its background calls. */
  readonly hangUp: AbortSignal;
}

export class DiscordApi {
  readonly asBot: Rest;
  readonly byToken: Rest;
  readonly applicationId: string;
  readonly botId: () => string;
  readonly banGuard: BanGuard;
  readonly #connection: Connection;
  readonly #refusingPictures: Set<string>;

  constructor(connection: Connection, refusingPictures = new Set<string>()) {
    this.asBot = connection.asBot;
    this.byToken = connection.byToken;
    this.applicationId = connection.applicationId;
    this.botId = connection.botId;
    this.banGuard = connection.banGuard;
    this.#connection = connection;
    // Every call in flight, and every wait, listens to it.
    setMaxListeners(0, connection.hangUp);
    this.#refusingPictures = refusingPictures;
  }

  /** For one task that no member is waiting on. Its calls fail after BACKGROUND_MS, or soon after the bot stops. */
  inBackground(): DiscordApi {
    const { asBot, byToken, hangUp } = this.#connection;
    const endsAt = performance.now() + BACKGROUND_MS;
    const limited = { asBot: endingAt(endsAt, hangUp, asBot), byToken: endingAt(endsAt, hangUp, byToken) };
    return new DiscordApi({ ...this.#connection, ...limited }, this.#refusingPictures);
  }

  takesPictures(transport: Transport, channelId: string | null): boolean {
    return !this.#refusingPictures.has(`${transport} ${channelId}`);
  }

  /** Sends a view with its pictures, and again without them if Discord refuses them. */
  async withPictures<Result>(
    transport: Transport,
    channelId: string | null,
    view: View,
    send: (view: View) => Promise<Result>,
  ): Promise<Result> {
    const key = `${transport} ${channelId}`;
    const plain = withoutPictures(view);
    if (plain === view || this.#refusingPictures.has(key)) return send(plain);
    return send(view).catch(async (error: unknown) => {
      if (!isFileRefusal(error)) throw error;
      this.#refusingPictures.add(key);
      setTimeout(() => this.#refusingPictures.delete(key), PICTURE_PAUSE_MS).unref();
      return send(plain);
    });
  }

  /** Fetches the message that answered an interaction. */
  async fetchReply(token: string): Promise<FetchedMessage> {
    const route = Routes.webhookMessage(this.applicationId, token);
    return messageSchema.parse(await deliver(this.byToken.get(route, { auth: false })));
  }

  /** Sends one more private message after an interaction's answer. */
  async followUp(token: string, view: View): Promise<void> {
    const route = Routes.webhook(this.applicationId, token);
    await deliver(this.byToken.post(route, { ...payloadOf(view, MessageFlags.Ephemeral), auth: false }));
  }

  /** Edits the message that answered an interaction, while its token lives. */
  async editByToken(token: string, view: View): Promise<void> {
    const route = Routes.webhookMessage(this.applicationId, token);
    await deliver(this.byToken.patch(route, { ...payloadOf(view), auth: false }));
  }

  /** The same for a private answer, which no job would draw later, so it waits a short fault out. */
  async editPatiently(token: string, view: View): Promise<void> {
    const { hangUp: signal } = this.#connection;
    for (const delay of EDIT_RETRY_MS) {
      try {
        return await this.editByToken(token, view);
      } catch (error) {
        if (refusalCodeOf(error) !== undefined || this.banGuard.isSpent() || signal.aborted) throw error;
        await sleep(delay, undefined, { signal }).catch(() => {});
      }
    }
    return this.editByToken(token, view);
  }

  /** Posts as the bot, and returns the message's id. For a few minutes, the same `nonce` posts nothing more. */
  async postInChannel(channelId: string, view: View, nonce: string, signal?: AbortSignal): Promise<string> {
    const { body, files } = payloadOf(view);
    const request = { body: { ...body, nonce, enforce_nonce: true }, files, signal };
    return createdSchema.parse(await deliver(this.asBot.post(Routes.channelMessages(channelId), request))).id;
  }

  /** Returns the id of a user's DM channel, which never changes. Only posting in it tells if they accept DMs. */
  async openDirectMessages(userId: string, signal?: AbortSignal): Promise<string> {
    const request = { body: { recipient_id: userId }, signal };
    return createdSchema.parse(await deliver(this.asBot.post(Routes.userChannels(), request))).id;
  }

  /** The latest messages of a channel, the newest first. */
  async fetchLatest(channelId: string): Promise<FetchedMessage[]> {
    return z.array(messageSchema).parse(await deliver(this.asBot.get(Routes.channelMessages(channelId))));
  }

  /** Edits a public message at any age, if the bot can see its channel. */
  async editInChannel(channelId: string, messageId: string, view: View): Promise<void> {
    await deliver(this.asBot.patch(Routes.channelMessage(channelId, messageId), payloadOf(view)));
  }
}

/** Aborting keeps discord.js from sending a call late. It does not end its wait for a rate limit, so the race does. */
function endingAt(endsAt: number, hangUp: AbortSignal, rest: Rest): Rest {
  function limited(method: keyof Rest): Rest['get'] {
    return async (route, options) => {
      const leftMs = endsAt - performance.now();
      if (leftMs <= 0 || hangUp.aborted) throw new Error('no time left');
      const call = new AbortController();
      // discord.js adds a listener at each retry.
      setMaxListeners(0, call.signal);
      const signal = options?.signal ? AbortSignal.any([options.signal, call.signal]) : call.signal;
      const abort = (): void => call.abort();
      const timer = setTimeout(abort, leftMs);
      hangUp.addEventListener('abort', abort);
      try {
        const aborted = once(call.signal, 'abort').then(() => Promise.reject(new Error('no answer')));
        return await Promise.race([rest[method](route, { ...options, signal }), aborted]);
      } finally {
        clearTimeout(timer);
        hangUp.removeEventListener('abort', abort);
      }
    };
  }
  return {
    get: limited('get'),
    post: limited('post'),
    put: limited('put'),
    patch: limited('patch'),
    delete: limited('delete'),
  };
}

interface Payload {
  readonly body: RESTPostAPIWebhookWithTokenJSONBody;
  readonly files: RawFile[];
}

/** Always lists the attachments, so that an edit drops the old ones, and always limits who is pinged. */
export function payloadOf({ container, files = [], notifies = [] }: View, flags = 0): Payload {
  return {
    body: {
      flags: MessageFlags.IsComponentsV2 | flags,
      components: [container],
      allowed_mentions: { parse: [], users: [...notifies] },
      attachments: files.map(({ name }, id) => ({ id, filename: name })),
    },
    files: files.map(({ name, bytes }) => ({ name, data: bytes })),
  };
}

// Failures

/** A call to Discord failed. Whatever was committed before it stands. */
export class DeliveryError extends Error {}

/** Wraps a call to Discord so that its failure is a DeliveryError, and is not taken for a bug. */
export function deliver<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((cause: unknown) => {
    throw cause instanceof DeliveryError ? cause : new DeliveryError('Discord did not take the call', { cause });
  });
}

export function deliverWithin<Result>(milliseconds: number, call: Promise<Result>): Promise<Result> {
  return deliver(withTimeout(milliseconds, call, new Error('no answer')));
}

/**
 * Codes that say nothing of the member, the role or the channel: no particular error (0), a quarantine of the bot
 * (20026), direct messages opened too fast (40003), a feature switched off for a while (40004, 40006), and a block at
 * Discord's edge (40333).
 */
const PASSING_CODES: readonly number[] = [0, 20026, 40003, 40004, 40006, 40333];

/**
 * Discord's error code if it refused the call. Undefined means a passing fault, so the call may succeed later: no
 * answer, a 5xx, a 429, one of PASSING_CODES, or a body with no code, which is how a ban of the address comes.
 */
export function refusalCodeOf(error: unknown): number | undefined {
  const cause = error instanceof DeliveryError ? error.cause : error;
  if (!(cause instanceof DiscordAPIError) || typeof cause.code !== 'number') return undefined;
  return PASSING_CODES.includes(cause.code) ? undefined : cause.code;
}

export function isFileRefusal(error: unknown): boolean {
  const code = refusalCodeOf(error);
  return code === RESTJSONErrorCodes.MissingPermissions || code === RESTJSONErrorCodes.RequestEntityTooLarge;
}
