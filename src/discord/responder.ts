import type { ModalBuilder } from '@discordjs/builders';
import type { BaseInteraction } from 'discord.js';
import PQueue from 'p-queue';
import type { Texts } from '../i18n/index.ts';
import { isFileRefusal, type DiscordApi } from './api.ts';
import type { Choice } from './choice.ts';
import { InteractionCalls } from './interaction-calls.ts';
import { extended, refusal, text, withoutDownloads, type Maybe, type View } from './view.ts';

/** Posts a message for the whole channel, and gives its id. */
export type Announce = (view: View) => Promise<string>;

/** The router has told the member that the handler was stuck, and that is the last word. */
class AnswerTooLate extends Error {}

/** Answers one interaction. The router may defer it at any moment, so the calls take turns. */
export class Responder {
  readonly #calls: InteractionCalls;
  readonly #common: Texts['common'];
  readonly #turns = new PQueue({ concurrency: 1 });
  #deferral: Promise<void> | undefined;
  #isPublic = false;
  #hasBegun = false;
  #isClosed = false;

  constructor(api: DiscordApi, interaction: BaseInteraction, t: Texts) {
    this.#calls = new InteractionCalls(api, interaction);
    this.#common = t.common;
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
