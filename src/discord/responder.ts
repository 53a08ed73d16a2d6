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
import type { Choice } from './command.ts';
import { refusal, type Maybe, type View } from './view.ts';
import { discordCodeOf, payloadOf, type Wire } from './wire.ts';

/** Discord did not take an answer. What was committed before it stands. */
export class DeliveryError extends Error {}

const postedSchema = z.object({ resource: z.object({ message: z.object({ id: z.string() }) }) });

/** Answers one interaction, and knows which call Discord expects next. */
export class Responder {
  readonly #wire: Wire;
  readonly #interaction: BaseInteraction;
  #stage: 'unanswered' | 'thinking' | 'answered' = 'unanswered';

  constructor(wire: Wire, interaction: BaseInteraction) {
    this.#wire = wire;
    this.#interaction = interaction;
  }

  /** A message that only this member sees. */
  async privately(view: View): Promise<void> {
    if (this.#stage === 'thinking') return this.#edit(view);
    const { body, files } = payloadOf(view, MessageFlags.Ephemeral);
    if (this.#stage === 'unanswered') {
      await this.#callback(InteractionResponseType.ChannelMessageWithSource, body, { files });
      return;
    }
    const route = Routes.webhook(this.#wire.applicationId, this.#interaction.token);
    await deliver(this.#wire.byToken.post(route, { body, files, auth: false }));
  }

  refuse(...lines: Maybe<string>[]): Promise<void> {
    return this.privately(refusal(...lines));
  }

  /** A message for the whole channel; gives its id. It must be the first answer, or nobody is notified. */
  async publicly(view: View): Promise<string> {
    const { body, files } = payloadOf(view);
    const query = new URLSearchParams({ with_response: 'true' });
    const posted = await this.#callback(InteractionResponseType.ChannelMessageWithSource, body, { files, query });
    return postedSchema.parse(posted).resource.message.id;
  }

  /** Redraws the message that holds the button. A form opened by a command has none, and answers privately. */
  async inPlace(view: View): Promise<void> {
    if (!this.#hasMessage()) return this.privately(view);
    if (this.#stage !== 'unanswered') return this.#edit(view);
    const { body, files } = payloadOf(view);
    await this.#callback(InteractionResponseType.UpdateMessage, body, { files });
  }

  /** Buys time for slow work. A command's answer will then be private. */
  async defer(): Promise<void> {
    const hasMessage = this.#hasMessage();
    const deferring = hasMessage
      ? this.#callback(InteractionResponseType.DeferredMessageUpdate)
      : this.#callback(InteractionResponseType.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    await deferring.catch((error: unknown) => {
      // discord.js retries a call whose response was lost. Stopping here would leave the member waiting for ever.
      const code = error instanceof DeliveryError && discordCodeOf(error.cause);
      if (code !== RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) throw error;
    });
    this.#stage = hasMessage ? 'answered' : 'thinking';
  }

  async openForm(form: ModalBuilder): Promise<void> {
    await this.#callback(InteractionResponseType.Modal, form.toJSON());
  }

  async suggest(choices: readonly Choice[]): Promise<void> {
    await this.#callback(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
  }

  #hasMessage(): boolean {
    const interaction = this.#interaction;
    return interaction.isMessageComponent() || (interaction.isModalSubmit() && interaction.isFromMessage());
  }

  async #edit(view: View): Promise<void> {
    await deliver(this.#wire.editByToken(this.#interaction.token, view));
    this.#stage = 'answered';
  }

  async #callback(type: InteractionResponseType, data?: object, extras?: RequestData): Promise<unknown> {
    const route = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    const response = await deliver(this.#wire.byToken.post(route, { body: { type, data }, auth: false, ...extras }));
    this.#stage = 'answered';
    return response;
  }
}

function deliver<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((cause: unknown) => {
    throw new DeliveryError('Discord did not take the answer', { cause });
  });
}
