import type { ModalBuilder } from '@discordjs/builders';
import {
  InteractionResponseType,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
  type BaseInteraction,
  type RequestData,
} from 'discord.js';
import { z } from 'zod';
import { within } from '../time/within.ts';
import { DiscordApi, payloadOf } from './api.ts';
import type { Choice } from './choice.ts';
import { deliver, refusalCodeOf } from './delivery.ts';
import type { View } from './view.ts';

/** Past this, Discord has dropped the interaction, whatever its connection does. */
const CALLBACK_MS = 5000;

const postedSchema = z.object({ resource: z.object({ message: z.object({ id: z.string() }) }) });

/** For a callback on which a stake or the bulk queue waits. */
function promptly<Result>(callback: Promise<Result>): Promise<Result> {
  return deliver(within(CALLBACK_MS, callback, new Error('no answer')));
}

/** The calls that answer one interaction, each by the route that Discord expects next. */
export class InteractionCalls {
  /** Whether it came from a message, which it can redraw. */
  readonly hasMessage: boolean;
  readonly canDefer: boolean;
  readonly #api: DiscordApi;
  readonly #interaction: BaseInteraction;
  /** A `placeholder` is on show, and the next answer replaces it. */
  #stage: 'unanswered' | 'placeholder' | 'answered' = 'unanswered';

  constructor(api: DiscordApi, interaction: BaseInteraction) {
    this.#api = api;
    this.#interaction = interaction;
    this.hasMessage = interaction.isMessageComponent() || (interaction.isModalSubmit() && interaction.isFromMessage());
    this.canDefer = !interaction.isAutocomplete();
  }

  get isAcknowledged(): boolean {
    return this.#stage !== 'unanswered';
  }

  replyPrivately(view: View): Promise<void> {
    return this.#withPictures(view, async (shown) => {
      if (this.#stage === 'placeholder') return this.#edit(shown);
      if (this.#stage === 'answered') return this.#api.followUp(this.#interaction.token, shown);
      const { body, files } = payloadOf(shown, MessageFlags.Ephemeral);
      await this.#callback(InteractionResponseType.ChannelMessageWithSource, body, { files });
    });
  }

  replyPublicly(view: View): Promise<string> {
    return this.#withPictures(view, async (shown) => {
      const { body, files } = payloadOf(shown);
      const query = new URLSearchParams({ with_response: 'true' });
      const posting = this.#callback(InteractionResponseType.ChannelMessageWithSource, body, { files, query });
      return postedSchema.parse(await promptly(posting)).resource.message.id;
    });
  }

  update(view: View): Promise<void> {
    return this.#withPictures(view, async (shown) => {
      if (this.#stage !== 'unanswered') return this.#edit(shown);
      const { body, files } = payloadOf(shown);
      await this.#callback(InteractionResponseType.UpdateMessage, body, { files });
    });
  }

  async defer(): Promise<void> {
    const deferring = this.hasMessage
      ? this.#callback(InteractionResponseType.DeferredMessageUpdate)
      : this.#callback(InteractionResponseType.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    await promptly(deferring).catch((error: unknown) => {
      // discord.js retries a call whose response was lost. Stopping here would leave the member waiting for ever.
      if (refusalCodeOf(error) !== RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) throw error;
    });
    this.#stage = this.hasMessage ? 'answered' : 'placeholder';
  }

  async showStatus(view: View): Promise<void> {
    this.#stage = 'placeholder';
    await this.#api.editByToken(this.#interaction.token, view);
  }

  async openForm(form: ModalBuilder): Promise<void> {
    await this.#callback(InteractionResponseType.Modal, form.toJSON());
  }

  async suggest(choices: readonly Choice[]): Promise<void> {
    await this.#callback(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
  }

  #withPictures<Result>(view: View, send: (view: View) => Promise<Result>): Promise<Result> {
    return view.files ? this.#api.withPictures(`token ${this.#interaction.channelId}`, view, send) : send(view);
  }

  async #edit(view: View): Promise<void> {
    await this.#api.editByToken(this.#interaction.token, view);
    this.#stage = 'answered';
  }

  async #callback(type: InteractionResponseType, data?: object, extras?: RequestData): Promise<unknown> {
    const route = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    const response = await deliver(this.#api.byToken.post(route, { body: { type, data }, auth: false, ...extras }));
    this.#stage = 'answered';
    return response;
  }
}
