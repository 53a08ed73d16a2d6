import {
  DiscordAPIError,
  MessageFlags,
  Routes,
  type RawFile,
  type REST,
  type RESTPostAPIWebhookWithTokenJSONBody,
} from 'discord.js';
import { z } from 'zod';
import type { View } from './view.ts';

export interface Payload {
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

export function discordCodeOf(error: unknown): number | undefined {
  return error instanceof DiscordAPIError ? Number(error.code) : undefined;
}

const messageSchema = z.object({ id: z.string() });

/** The two ways to reach Discord. Calls made with an interaction's token are exempt from the bot's 50 a second. */
export class Wire {
  readonly #asBot: REST;
  readonly byToken: REST;
  readonly applicationId: string;

  constructor(asBot: REST, byToken: REST, applicationId: string) {
    this.#asBot = asBot;
    this.byToken = byToken;
    this.applicationId = applicationId;
  }

  /** Edits the message that an interaction answered, for 15 minutes, and gives its id. */
  async editByToken(token: string, view: View): Promise<string> {
    const route = Routes.webhookMessage(this.applicationId, token);
    return messageSchema.parse(await this.byToken.patch(route, { ...payloadOf(view), auth: false })).id;
  }

  /** Edits a public message at any age, if the bot can see its channel. */
  async editInChannel(channelId: string, messageId: string, view: View): Promise<void> {
    await this.#asBot.patch(Routes.channelMessage(channelId, messageId), payloadOf(view));
  }
}
