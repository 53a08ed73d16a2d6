// Every interaction starts here. The router builds its Request, turns away what is late, doubled or over the rate
// limit, calls the handler, and apologises privately if the handler fails.
// route.ts explains button ids, responder.ts sends the answer, and deadline.ts keeps it within Discord's 3 seconds.

import { randomBytes } from 'node:crypto';
import {
  RESTJSONErrorCodes,
  type Interaction,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import type { Config } from '../config.ts';
import { DeadlinePassed, storageFaultOf } from '../db/faults.ts';
import { ReplayedInteraction, writeOnce } from '../db/once.ts';
import type { Context } from '../db/store.ts';
import { i18nFor, type I18n, type Links } from '../i18n/language.ts';
import { commonTexts } from '../i18n/texts.ts';
import type { Logger } from '../log.ts';
import { MINUTE_MS } from '../time.ts';
import { DeliveryError, refusalCodeOf, type DiscordApi } from './api.ts';
import type { BulkRunner } from './bulk.ts';
import type { Command, MenuCommand, SlashCommand } from './command.ts';
import { keepAction } from './confirm.ts';
import { ANSWER_WINDOW_MS, AnswerDeadline, DEFER_AT_MS, type DiscordClock } from './deadline.ts';
import { timestamp } from './markdown.ts';
import type { Request } from './request.ts';
import { Responder } from './responder.ts';
import { splitId, type Action } from './route.ts';

type InteractionOutcome = 'answered' | 'limited' | 'replayed' | 'undelivered' | 'storage' | 'error';

/** Is told how each interaction ended, for the metrics. */
export type Observer = (command: string, outcome: InteractionOutcome, milliseconds: number) => void;

interface RouterOptions {
  readonly commands: readonly Command[];
  readonly whereToCheck: (i18n: I18n) => string;
  readonly config: Config;
  readonly api: DiscordApi;
  readonly links: Links;
  readonly contextNow: () => Context;
  readonly discordClock: DiscordClock;
  readonly bulk: BulkRunner;
  readonly log: Logger;
  readonly observe?: Observer;
  /** Called when an interaction fails because of the database, so that jobs can give members back the lost time. */
  readonly onOutage: () => void;
}

export class Router {
  readonly #options: RouterOptions;
  readonly #slash = new Map<string, SlashCommand>();
  readonly #menus = new Map<string, MenuCommand>();
  readonly #actions = new Map<string, Action>([[keepAction.name, keepAction]]);
  readonly #rateLimit: RateLimit;
  readonly #doubleTaps: DoubleTapGuard;

  constructor(options: RouterOptions) {
    this.#options = options;
    this.#rateLimit = new RateLimit(options.config.USER_ACTIONS_PER_MINUTE);
    this.#doubleTaps = new DoubleTapGuard(options.config.DOUBLE_TAP_MS);
    for (const command of options.commands) {
      if ('runOnMessage' in command) this.#menus.set(command.definition.name, command);
      else this.#slash.set(command.definition.name, command);
    }
    for (const action of [...this.#slash.values()].flatMap(({ actions = [] }) => actions)) {
      if (this.#actions.has(action.name)) throw new Error(`Two actions are named ${action.name}`);
      this.#actions.set(action.name, action);
    }
  }

  /** Handles one interaction from start to finish. Never rejects. */
  async handle(interaction: Interaction): Promise<void> {
    const { config, api, links, contextNow, discordClock, bulk, observe, log } = this.#options;
    const startedAt = performance.now();
    const age = discordClock.ageOf(interaction.createdTimestamp, startedAt);
    const { language, link } = i18nFor(interaction.locale, links, config.BOT_LANGUAGE);
    const respond = new Responder(api, interaction, language);
    const deadline = new AnswerDeadline(respond, startedAt - age);
    const context = contextNow();
    const request: Request<Interaction> = {
      language,
      link,
      interaction,
      memberId: interaction.user.id,
      context: { ...context, write: deadline.bind(writeOnce(context, interaction.id)) },
      upkeep: context,
      respond,
      api,
      inBulk: (work, report) => bulk.run(request, deadline, work, report),
    };
    const command = this.#nameOf(interaction);
    const outcome = await this.#serve(request, deadline, age).catch((error: unknown) =>
      this.#recover(request, deadline, command, error),
    );
    const milliseconds = performance.now() - startedAt;
    observe?.(command, outcome, milliseconds);
    log.debug({ command, outcome, milliseconds }, 'interaction');
  }

  /** Runs the handler, unless the interaction is late, a double tap, or one too many. */
  async #serve(request: Request<Interaction>, deadline: AnswerDeadline, age: number): Promise<InteractionOutcome> {
    const { config, discordClock } = this.#options;
    const { interaction, memberId, context, respond, language } = request;
    const t = commonTexts[language];
    const isTyping = interaction.isAutocomplete();

    // Discord has already told the member that it failed. They will try again, so running it now would do it twice.
    if (age > ANSWER_WINDOW_MS && !isTyping) {
      await respond.refuse(t.tooLate);
      discordClock.noteMistake(age);
      return 'limited';
    }
    if (interaction.isMessageComponent() && this.#doubleTaps.isSecondTap(interaction)) {
      await respond.defer();
      return 'limited';
    }
    const blockedUntil = isTyping ? undefined : this.#rateLimit.count(memberId, context.now);
    if (blockedUntil !== undefined) {
      await respond.refuse(t.tooFast(config.USER_ACTIONS_PER_MINUTE, timestamp(blockedUntil)));
      return 'limited';
    }
    if ('customId' in interaction) this.#doubleTaps.accept(interaction);

    try {
      await deadline.watch(this.#dispatch(request));
      return 'answered';
    } catch (error) {
      // If the interaction was already late on arrival, the missed deadline is not reported as a database fault.
      const cameLate = error instanceof DeadlinePassed && age > DEFER_AT_MS && !respond.isAcknowledged;
      if (!cameLate || deadline.outcome !== 'nothingSaved') throw error;
      await respond.apologise(t.tooLate);
      return 'limited';
    }
  }

  /** Finds the handler and calls it. */
  async #dispatch(request: Request<Interaction>): Promise<void> {
    const { interaction, respond, language } = request;
    const t = commonTexts[language];
    if (interaction.isAutocomplete()) {
      const choices = await this.#slash.get(interaction.commandName)?.complete?.({ ...request, interaction });
      return respond.suggest(choices ?? []);
    }
    if (interaction.isChatInputCommand()) {
      const command = this.#slash.get(interaction.commandName);
      return command?.run({ ...request, interaction }) ?? respond.refuse(t.unknownCommand);
    }
    if (interaction.isMessageContextMenuCommand()) {
      const command = this.#menus.get(interaction.commandName);
      return command?.runOnMessage({ ...request, interaction }) ?? respond.refuse(t.unknownCommand);
    }
    if (!('customId' in interaction)) return respond.refuse(t.unknownCommand);
    const { name, parts } = splitId(interaction.customId);
    const action = this.#actions.get(name);
    const running = interaction.isModalSubmit()
      ? action?.submit?.({ ...request, interaction }, parts)
      : action?.click?.({ ...request, interaction }, parts);
    return running ?? respond.refuse(t.unknownButton);
  }

  /** An exception is a bug, or a fault of the database or of Discord. Logs it, and gives the member a reference. */
  async #recover(
    request: Request,
    deadline: AnswerDeadline,
    command: string,
    error: unknown,
  ): Promise<InteractionOutcome> {
    const { log, onOutage, whereToCheck } = this.#options;
    const { outcome } = deadline;
    const t = commonTexts[request.language];
    if (error instanceof ReplayedInteraction) return 'replayed';

    // If Discord did not take the answer, an apology would fail too, or deny something that was done.
    // A message that Discord calls malformed is different: that is our bug.
    const undelivered = error instanceof DeliveryError;
    if (undelivered && refusalCodeOf(error) !== RESTJSONErrorCodes.InvalidFormBodyOrContentType) {
      log.warn({ command, error: error.cause }, 'answer not delivered');
      return 'undelivered';
    }

    const fault = storageFaultOf(error);
    // An outage extends everybody's timers, so no member may cause one by keeping the bot busy.
    const outage = deadline.isOutage(error);
    if (outage) onOutage();
    const reference = randomBytes(4).toString('hex');
    log.error(
      { command, reference, fault, outage, outcome, error: undelivered ? error.cause : error },
      'interaction failed',
    );
    const cause =
      fault && (outcome === 'nothingSaved' ? t.storageFault[fault] : `${t.pending} ${whereToCheck(request)}`);
    await request.respond
      .apologise(cause ?? t.bug, t.reference(reference))
      .catch(() => log.warn({ command, reference }, 'apology not delivered'));
    return fault ? 'storage' : 'error';
  }

  /** Names the interaction in logs and metrics. Anything that the bot did not define is `unknown`. */
  #nameOf(interaction: Interaction): string {
    if ('customId' in interaction) return this.#actions.get(splitId(interaction.customId).name)?.name ?? 'unknown';
    const { commandName } = interaction;
    if (!this.#slash.has(commandName) && !this.#menus.has(commandName)) return 'unknown';
    if (interaction.isAutocomplete()) return `${commandName} (autocomplete)`;
    const subcommand = interaction.isChatInputCommand() ? interaction.options.getSubcommand(false) : null;
    return subcommand ? `${commandName} ${subcommand}` : commandName;
  }
}

/** Counts each member's actions over a minute that starts with their first. */
class RateLimit {
  readonly #perMinute: number;
  readonly #windows = new Map<string, { readonly endsAt: number; actions: number }>();
  #nextCleanUp = 0;

  constructor(perMinute: number) {
    this.#perMinute = perMinute;
  }

  /** Counts one action. If it is one too many, returns the time at which the member may act again. */
  count(memberId: string, now: number): number | undefined {
    if (now >= this.#nextCleanUp) {
      for (const [id, { endsAt }] of this.#windows) if (endsAt <= now) this.#windows.delete(id);
      this.#nextCleanUp = now + MINUTE_MS;
    }
    const known = this.#windows.get(memberId);
    const window = known && known.endsAt > now ? known : { endsAt: now + MINUTE_MS, actions: 0 };
    this.#windows.set(memberId, window);
    return ++window.actions > this.#perMinute ? window.endsAt : undefined;
  }
}

/**
 * Spots the second tap of a double tap, which would otherwise land on whatever the first one drew: the same message,
 * or the new one that it posted. It compares the interactions' own times, so a busy bot changes nothing.
 */
class DoubleTapGuard {
  readonly #windowMs: number;
  /** Accepted taps, the oldest first. Each is stored under its member and message, and under its member and own id. */
  readonly #accepted = new Map<string, { readonly id: string; readonly at: number }>();

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  isSecondTap({ id, user, message, createdTimestamp }: MessageComponentInteraction): boolean {
    return [message.id, message.interactionMetadata?.id].some((source) => {
      const last = this.#accepted.get(`${user.id}:${source}`);
      // The same id means that Discord delivered one press twice. Acknowledging the copy would block the real answer.
      return last !== undefined && last.id !== id && Math.abs(createdTimestamp - last.at) < this.#windowMs;
    });
  }

  /** Sending a form counts as a first tap too: the form closes, and the second tap lands on the message behind it. */
  accept({ id, user, message, createdTimestamp: at }: MessageComponentInteraction | ModalSubmitInteraction): void {
    // Forgets old taps, but only once a second tap would be too late to be served anyway.
    for (const [key, old] of this.#accepted) {
      if (at - old.at <= this.#windowMs + ANSWER_WINDOW_MS) break;
      this.#accepted.delete(key);
    }
    for (const source of message ? [message.id, id] : [id]) {
      this.#accepted.delete(`${user.id}:${source}`);
      this.#accepted.set(`${user.id}:${source}`, { id, at });
    }
  }
}
