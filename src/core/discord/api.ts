import {
  DiscordAPIError,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
  type RawFile,
  type REST,
  type RESTPostAPIWebhookWithTokenJSONBody,
} from 'discord.js';
import { z } from 'zod';
import { MINUTE_MS } from '../time.ts';
import { withoutPictures, type View } from './view.ts';

/** Discord did not take a call. What was committed before it stands. */
export class DeliveryError extends Error {}

export function deliver<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((cause: unknown) => {
    throw cause instanceof DeliveryError ? cause : new DeliveryError('Discord did not take the call', { cause });
  });
}

/** Discord's code, if it refused the call. With none it is an outage, and the call may succeed later. */
export function refusalCodeOf(error: unknown): number | undefined {
  const cause = error instanceof DeliveryError ? error.cause : error;
  if (!(cause instanceof DiscordAPIError)) return undefined;
  return cause.code === RESTJSONErrorCodes.OpeningDirectMessagesTooFast ? undefined : Number(cause.code);
}

interface Payload {
  readonly body: RESTPostAPIWebhookWithTokenJSONBody;
  readonly files: RawFile[];
}

/** Listing the attachments makes an edit drop the old ones, and the mentions must be limited each time. */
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

/** A token lasts 15 minutes, and Discord bans a bot that keeps using dead ones. */
export const TOKEN_LIFE_MS = 14 * MINUTE_MS;
/** Each refusal counts towards that ban too, so a way that refused a picture gets none for this long. */
const PICTURE_PAUSE_MS = 10 * MINUTE_MS;

const { MissingPermissions, RequestEntityTooLarge } = RESTJSONErrorCodes;
const FILE_REFUSALS: readonly (number | undefined)[] = [MissingPermissions, RequestEntityTooLarge];

export function isFileRefusal(error: unknown): boolean {
  return FILE_REFUSALS.includes(refusalCodeOf(error));
}

const replySchema = z.object({
  id: z.string(),
  flags: z.int().default(0),
  components: z.array(z.unknown()).default([]),
});
type FetchedMessage = z.infer<typeof replySchema>;

const created = z.object({ id: z.string() });

/** The two ways to reach Discord. Calls made with an interaction's token are exempt from the bot's 50 a second. */
export class DiscordApi {
  readonly asBot: REST;
  readonly byToken: REST;
  readonly applicationId: string;
  readonly #refusingPictures = new Set<string>();

  constructor(asBot: REST, byToken: REST, applicationId: string) {
    this.asBot = asBot;
    this.byToken = byToken;
    this.applicationId = applicationId;
  }

  takesPictures(way: string): boolean {
    return !this.#refusingPictures.has(way);
  }

  /** Sends a view with its pictures, and again without if they are refused. `way` names a route and a channel. */
  async withPictures<Result>(way: string, view: View, send: (view: View) => Promise<Result>): Promise<Result> {
    const plain = withoutPictures(view);
    if (plain === view || this.#refusingPictures.has(way)) return send(plain);
    return send(view).catch(async (error: unknown) => {
      if (!isFileRefusal(error)) throw error;
      this.#refusingPictures.add(way);
      setTimeout(() => this.#refusingPictures.delete(way), PICTURE_PAUSE_MS).unref();
      return send(plain);
    });
  }

  /** The message that an interaction answered, as it stands. */
  async fetchReply(token: string): Promise<FetchedMessage> {
    return replySchema.parse(
      await deliver(this.byToken.get(Routes.webhookMessage(this.applicationId, token), { auth: false })),
    );
  }

  /** One more message after an interaction's answer, for its member alone. */
  async followUp(token: string, view: View): Promise<void> {
    const route = Routes.webhook(this.applicationId, token);
    await deliver(this.byToken.post(route, { ...payloadOf(view, MessageFlags.Ephemeral), auth: false }));
  }

  /** Edits the message that an interaction answered, for 15 minutes. */
  async editByToken(token: string, view: View): Promise<void> {
    const route = Routes.webhookMessage(this.applicationId, token);
    await deliver(this.byToken.patch(route, { ...payloadOf(view), auth: false }));
  }

  /** Posts with no interaction, and gives the message's id. For a few minutes, the same `nonce` posts nothing more. */
  async postInChannel(channelId: string, view: View, nonce: string, signal?: AbortSignal): Promise<string> {
    const { body, files } = payloadOf(view);
    const request = { body: { ...body, nonce, enforce_nonce: true }, files, signal };
    return created.parse(await deliver(this.asBot.post(Routes.channelMessages(channelId), request))).id;
  }

  /** Gives the id of a user's direct messages with the bot, which never changes. Only a post tells if they are open. */
  async openDirectMessages(userId: string, signal?: AbortSignal): Promise<string> {
    const request = { body: { recipient_id: userId }, signal };
    return created.parse(await deliver(this.asBot.post(Routes.userChannels(), request))).id;
  }

  /** The latest messages of a channel, the newest first. */
  async fetchLatest(channelId: string): Promise<FetchedMessage[]> {
    return z.array(replySchema).parse(await deliver(this.asBot.get(Routes.channelMessages(channelId))));
  }

  /** Edits a public message at any age, if the bot can see its channel. */
  async editInChannel(channelId: string, messageId: string, view: View): Promise<void> {
    await deliver(this.asBot.patch(Routes.channelMessage(channelId, messageId), payloadOf(view)));
  }
}
