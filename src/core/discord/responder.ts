// How a handler answers: privately, in place of the pressed message, in public, or with a form. The responder picks
// the call that Discord expects next, so a handler need not know whether the router has deferred meanwhile.

import type { ModalBuilder } from '@discordjs/builders';
import {
  InteractionResponseType,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
  type BaseInteraction,
  type RequestData,
} from 'discord.js';
import * as z from 'zod';
import type { Language } from '../i18n/language.ts';
import { commonTexts } from '../i18n/texts.ts';
import { deliver, deliverWithin, isFileRefusal, payloadOf, refusalCodeOf, type DiscordApi } from './api.ts';
import { refusal, text, withoutDownloads, withParts, type Choice, type Maybe, type View } from './view.ts';

/** Timeout of a deferral or a public post, since other work waits on them. Discord has given up by then anyway. */
const CALLBACK_MS = 5000;

const postedSchema = z.object({ resource: z.object({ message: z.object({ id: z.string() }) }) });

/** Posts a message for the whole channel, and returns its id. */
export type Announce = (view: View) => Promise<string>;

/** Thrown when a handler answers after the router has already sent an apology. */
class AnswerTooLate extends Error {}

export class Responder {
  readonly #api: DiscordApi;
  readonly #interaction: BaseInteraction;
  readonly #texts: (typeof commonTexts)[Language];
  /** Whether the interaction came from a message, which it can redraw. */
  readonly #hasMessage: boolean;
  #lastCall: Promise<unknown> = Promise.resolve();
  /** A `placeholder`, such as "thinking…", is replaced by the next answer. */
  #stage: 'unanswered' | 'placeholder' | 'answered' = 'unanswered';
  #deferral: Promise<void> | undefined;
  #isPublic = false;
  #hasBegun = false;
  #isClosed = false;

  constructor(api: DiscordApi, interaction: BaseInteraction, language: Language) {
    this.#api = api;
    this.#interaction = interaction;
    this.#texts = commonTexts[language];
    this.#hasMessage = interaction.isMessageComponent() || (interaction.isModalSubmit() && interaction.isFromMessage());
  }

  // For handlers

  /** Answers with a message that only this member sees. */
  async privately(view: View): Promise<void> {
    await this.#answerWith(view, (shown) => this.#sendPrivately(shown));
  }

  refuse(...lines: Maybe<string>[]): Promise<void> {
    return this.privately(refusal(...lines));
  }

  /** Sends a private message that is useless without its files. If Discord refuses them, says so and returns false. */
  deliverFiles(view: View): Promise<boolean> {
    return this.#answerWith(view, (shown) => this.#sendPrivately(shown), refusal(this.#texts.cannotAttach));
  }

  /** Redraws the message that holds the button. With no such message, as for a command, it answers privately. */
  async inPlace(view: View): Promise<void> {
    if (!this.#hasMessage) return this.privately(view);
    await this.#answerWith(view, async (shown) => {
      if (this.isAcknowledged) return this.#edit(shown);
      const { body, files } = payloadOf(shown);
      await this.#callback(InteractionResponseType.UpdateMessage, body, { files });
    });
  }

  /** Call this before any `await`. It keeps the router from deferring, which would make the answer private. */
  reservePublic(): Announce {
    this.#isPublic = true;
    return (view) => this.#answer(() => this.#withPictures(view, (shown) => this.#sendPublicly(shown)));
  }

  /** Discord allows no form after a deferral, so the member is then asked to try again. */
  async openForm(form: ModalBuilder): Promise<void> {
    if (this.#deferral) return this.refuse(this.#texts.tooLate);
    await this.#answer(() => this.#callback(InteractionResponseType.Modal, form.toJSON()));
  }

  /** Acknowledges the interaction, to answer it later. A command's answer will then be private. */
  defer(): Promise<void> {
    if (this.#isClosed) return Promise.reject(new AnswerTooLate());
    return (this.#deferral ??= this.#inTurn(() => this.#sendDeferral()));
  }

  // For the router, the deadline and the bulk queue

  /** Whether the handler has begun its answer. */
  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  get isDeferring(): boolean {
    return this.#deferral !== undefined;
  }

  /** Whether Discord has taken a deferral or an answer. */
  get isAcknowledged(): boolean {
    return this.#stage !== 'unanswered';
  }

  async suggest(choices: readonly Choice[]): Promise<void> {
    await this.#answer(() => this.#callback(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices }));
  }

  /** Never rejects: if Discord does not take the deferral, the shorter deadline still applies. */
  async deferIfAllowed(): Promise<void> {
    if (!this.#interaction.isAutocomplete() && !this.#isPublic && !this.#hasBegun) await this.defer().catch(() => {});
  }

  /** After a deferral, shows progress where the answer will be. Never rejects. */
  async showStatus(view: View): Promise<void> {
    if (this.#hasBegun) return;
    const showing = this.#inTurn(() => {
      this.#stage = 'placeholder';
      return this.#api.editByToken(this.#interaction.token, view);
    });
    await showing.catch(() => {});
  }

  /** Reports a failure. Whatever the handler says afterwards is dropped. */
  apologise(...lines: string[]): Promise<void> {
    const apology = this.#interaction.isAutocomplete() ? this.suggest([]) : this.refuse(...lines);
    this.#isClosed = true;
    return apology;
  }

  // The calls to Discord

  /** The router may defer at any moment, so calls go one at a time. A PQueue for each interaction is too slow to make. */
  #inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    return (this.#lastCall = this.#lastCall.then(call, call));
  }

  #answer<Result>(call: () => Promise<Result>): Promise<Result> {
    if (this.#isClosed) return Promise.reject(new AnswerTooLate());
    this.#hasBegun = true;
    return this.#inTurn(call);
  }

  /** If Discord refuses the view's downloads, sends it without them, or sends `fallback`, and returns false. */
  #answerWith(view: View, send: (view: View) => Promise<void>, fallback?: View): Promise<boolean> {
    return this.#answer(async () => {
      try {
        await this.#withPictures(view, send);
        return true;
      } catch (error) {
        const plain = withoutDownloads(view);
        if (plain === view || !isFileRefusal(error)) throw error;
        await this.#withPictures(fallback ?? withParts(plain, [text(this.#texts.cannotAttach)]), send);
        return false;
      }
    });
  }

  #withPictures<Result>(view: View, send: (view: View) => Promise<Result>): Promise<Result> {
    return this.#api.withPictures('token', this.#interaction.channelId, view, send);
  }

  async #sendPrivately(view: View): Promise<void> {
    if (this.#stage === 'placeholder') return this.#edit(view);
    if (this.#stage === 'answered') return this.#api.followUp(this.#interaction.token, view);
    const { body, files } = payloadOf(view, MessageFlags.Ephemeral);
    await this.#callback(InteractionResponseType.ChannelMessageWithSource, body, { files });
  }

  async #sendPublicly(view: View): Promise<string> {
    const { body, files } = payloadOf(view);
    const query = new URLSearchParams({ with_response: 'true' });
    const posting = this.#callback(InteractionResponseType.ChannelMessageWithSource, body, { files, query });
    return postedSchema.parse(await deliverWithin(CALLBACK_MS, posting)).resource.message.id;
  }

  async #sendDeferral(): Promise<void> {
    const deferring = this.#hasMessage
      ? this.#callback(InteractionResponseType.DeferredMessageUpdate)
      : this.#callback(InteractionResponseType.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    await deliverWithin(CALLBACK_MS, deferring).catch((error: unknown) => {
      // "Already acknowledged" means that discord.js retried a deferral that had worked. The answer must still follow.
      if (refusalCodeOf(error) !== RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) throw error;
    });
    this.#stage = this.#hasMessage ? 'answered' : 'placeholder';
  }

  async #edit(view: View): Promise<void> {
    const interaction = this.#interaction;
    // A public message is left to the redraw job, which draws its latest state.
    const pressed = interaction.isMessageComponent() || interaction.isModalSubmit() ? interaction.message : null;
    const isPublic = pressed?.flags.has(MessageFlags.Ephemeral) === false;
    await this.#api[isPublic ? 'editByToken' : 'editPatiently'](interaction.token, view);
    this.#stage = 'answered';
  }

  async #callback(type: InteractionResponseType, data?: object, extras?: RequestData): Promise<unknown> {
    const route = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    const response = await deliver(this.#api.byToken.post(route, { body: { type, data }, auth: false, ...extras }));
    this.#stage = 'answered';
    return response;
  }
}
