import type { ModalBuilder } from '@discordjs/builders';
import {
  InteractionResponseType,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
  type BaseInteraction,
  type RequestData,
} from 'discord.js';
import PQueue from 'p-queue';
import { z } from 'zod';
import type { Language } from '../i18n/language.ts';
import { commonTexts } from '../i18n/texts.ts';
import { withTimeout } from '../time.ts';
import { deliver, isFileRefusal, payloadOf, refusalCodeOf, type DiscordApi } from './api.ts';
import { extended, refusal, text, withoutDownloads, type Choice, type Maybe, type View } from './view.ts';

/** Past this, Discord has dropped the interaction, whatever its connection does. */
const CALLBACK_MS = 5000;

const postedSchema = z.object({ resource: z.object({ message: z.object({ id: z.string() }) }) });

/** For a callback on which a stake or the bulk queue waits. */
function promptly<Result>(callback: Promise<Result>): Promise<Result> {
  return deliver(withTimeout(CALLBACK_MS, callback, new Error('no answer')));
}

/** The calls that answer one interaction, each by the route that Discord expects next. */
class InteractionCalls {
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

/** Posts a message for the whole channel, and gives its id. */
export type Announce = (view: View) => Promise<string>;

/** The router has told the member that the handler was stuck, and that is the last word. */
class AnswerTooLate extends Error {}

/** Answers one interaction. The router may defer it at any moment, so the calls take turns. */
export class Responder {
  readonly #calls: InteractionCalls;
  readonly #common: (typeof commonTexts)[Language];
  readonly #turns = new PQueue({ concurrency: 1 });
  #deferral: Promise<void> | undefined;
  #isPublic = false;
  #hasBegun = false;
  #isClosed = false;

  constructor(api: DiscordApi, interaction: BaseInteraction, language: Language) {
    this.#calls = new InteractionCalls(api, interaction);
    this.#common = commonTexts[language];
  }

  /** Whether the handler has begun its answer. */
  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  get isDeferring(): boolean {
    return this.#deferral !== undefined;
  }

  get isAcknowledged(): boolean {
    return this.#calls.isAcknowledged;
  }

  /** A message that only this member sees. */
  async privately(view: View): Promise<void> {
    await this.#answer(() => this.#withFiles(view, (shown) => this.#calls.replyPrivately(shown)));
  }

  refuse(...lines: Maybe<string>[]): Promise<void> {
    return this.privately(refusal(...lines));
  }

  /** A private message that is nothing without its files. If Discord refuses them, says so and gives false. */
  deliverFiles(view: View): Promise<boolean> {
    const send = (shown: View): Promise<void> => this.#calls.replyPrivately(shown);
    return this.#answer(() => this.#withFiles(view, send, refusal(this.#common.cannotAttach)));
  }

  /** Redraws the message that holds the button. A command, or a form that one opened, has none and answers privately. */
  async inPlace(view: View): Promise<void> {
    if (!this.#calls.hasMessage) return this.privately(view);
    await this.#answer(() => this.#withFiles(view, (shown) => this.#calls.update(shown)));
  }

  /** To call before any wait. A public answer is never deferred: it would turn private, and notify nobody. */
  reservePublic(): Announce {
    this.#isPublic = true;
    return (view) => this.#answer(() => this.#calls.replyPublicly(view));
  }

  /** A form cannot follow a deferral. */
  openForm(form: ModalBuilder): Promise<void> {
    if (this.#deferral) return this.refuse(this.#common.tooLate);
    return this.#answer(() => this.#calls.openForm(form));
  }

  suggest(choices: readonly Choice[]): Promise<void> {
    return this.#answer(() => this.#calls.suggest(choices));
  }

  /** Buys time. A command's answer will then be private. */
  defer(): Promise<void> {
    if (this.#isClosed) return Promise.reject(new AnswerTooLate());
    return (this.#deferral ??= this.#turns.add(() => this.#calls.defer()));
  }

  /** Never rejects: if Discord does not take it, the first deadline stands. */
  async deferIfAllowed(): Promise<void> {
    if (this.#calls.canDefer && !this.#isPublic && !this.#hasBegun) await this.defer().catch(() => {});
  }

  /** After a deferral, says how the work is going where the answer will be. Never rejects. */
  async showStatus(view: View): Promise<void> {
    if (!this.#hasBegun) await this.#turns.add(() => this.#calls.showStatus(view)).catch(() => {});
  }

  /** The router's last word after a failure. Whatever the handler says later is dropped. */
  apologise(...lines: string[]): Promise<void> {
    const apology = this.#calls.canDefer ? this.refuse(...lines) : this.suggest([]);
    this.#isClosed = true;
    return apology;
  }

  /** False if the files to download had to be left out. */
  async #withFiles(view: View, send: (view: View) => Promise<void>, instead?: View): Promise<boolean> {
    try {
      await send(view);
      return true;
    } catch (error) {
      const plain = withoutDownloads(view);
      if (plain === view || !isFileRefusal(error)) throw error;
      await send(instead ?? extended(plain, [text(this.#common.cannotAttach)]));
      return false;
    }
  }

  #answer<Result>(call: () => Promise<Result>): Promise<Result> {
    if (this.#isClosed) return Promise.reject(new AnswerTooLate());
    this.#hasBegun = true;
    return this.#turns.add(call);
  }
}
