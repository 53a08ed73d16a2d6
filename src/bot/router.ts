import { randomBytes } from 'node:crypto';
import { RESTJSONErrorCodes, type Interaction } from 'discord.js';
import { ANSWER_WINDOW_MS, AnswerDeadline, DEFER_AT_MS } from '../discord/answer-deadline.ts';
import { DiscordApi } from '../discord/api.ts';
import type { Command } from '../discord/command.ts';
import { DeliveryError, refusalCodeOf } from '../discord/delivery.ts';
import { DiscordClock } from '../discord/discord-clock.ts';
import { Dispatcher } from '../discord/dispatcher.ts';
import { DoubleTapGuard } from '../discord/double-tap.ts';
import { timestamp } from '../discord/markdown.ts';
import type { Handling, Observer } from '../discord/observer.ts';
import { RateLimit } from '../discord/rate-limit.ts';
import type { Request } from '../discord/request.ts';
import { Responder } from '../discord/responder.ts';
import { i18nFor, languageOf, type Links } from '../i18n/index.ts';
import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import type { Context } from '../storage/context.ts';
import { DeadlinePassed, storageFaultOf } from '../storage/faults.ts';
import { ReplayedInteraction, writeOnce } from '../storage/once.ts';
import type { Store } from '../storage/store.ts';
import { BulkRunner } from './bulk-runner.ts';

export interface RouterParts {
  readonly commands: readonly Command[];
  readonly config: Config;
  readonly store: Store;
  readonly api: DiscordApi;
  readonly links: Links;
  readonly contextNow: () => Context;
  readonly discordClock: DiscordClock;
  readonly bulk: BulkRunner;
  readonly log: Logger;
  readonly observe?: Observer;
  /** A member met a database that did not serve them. */
  readonly onOutage: () => void;
}

/** What happens around every handler: language, deadline, double taps, rate limit, measurement, and the apology for a failure. */
export class Router {
  readonly #parts: RouterParts;
  readonly #dispatcher: Dispatcher;
  readonly #rateLimit: RateLimit;
  readonly #doubleTaps: DoubleTapGuard;

  constructor(parts: RouterParts) {
    this.#parts = parts;
    this.#dispatcher = new Dispatcher(parts.commands);
    this.#rateLimit = new RateLimit(parts.config.USER_ACTIONS_PER_MINUTE);
    this.#doubleTaps = new DoubleTapGuard(parts.config.DOUBLE_TAP_MS);
  }

  /** Never rejects. */
  async handle(interaction: Interaction): Promise<void> {
    const { config, store, api, links, contextNow, discordClock, bulk, observe, log } = this.#parts;
    const startedAt = performance.now();
    const age = discordClock.ageOf(interaction.createdTimestamp, startedAt);
    const i18n = i18nFor(config.BOT_LANGUAGE ?? languageOf(interaction.locale), links, interaction.locale);
    const respond = new Responder(api, interaction, i18n.t);
    const deadline = new AnswerDeadline(respond, startedAt - age);
    const context = contextNow();
    const request: Request<Interaction> = {
      interaction,
      memberId: interaction.user.id,
      context: { ...context, write: deadline.bind(writeOnce(store, interaction.id, context.now)) },
      respond,
      api,
      inBulk: (work, report) => bulk.run(request, deadline, work, report),
      ...i18n,
    };
    const command = this.#dispatcher.nameOf(interaction);
    const outcome = await this.#serve(request, deadline, age).catch((error: unknown) =>
      this.#recover(request, deadline, command, error),
    );
    const milliseconds = performance.now() - startedAt;
    observe?.(command, outcome, milliseconds);
    log.debug({ command, outcome, milliseconds }, 'interaction');
  }

  async #serve(request: Request<Interaction>, deadline: AnswerDeadline, age: number): Promise<Handling> {
    const { interaction, memberId, context, respond, t } = request;
    const isTyping = interaction.isAutocomplete();
    // The member has been told that it failed, and will try again: doing it now would do it twice.
    if (age > ANSWER_WINDOW_MS && !isTyping) {
      await respond.refuse(t.common.tooLate);
      this.#parts.discordClock.noteMistake(age);
      return 'limited';
    }
    const press = interaction.isMessageComponent() ? interaction : undefined;
    if (press && this.#doubleTaps.isSecondTap(press)) {
      await respond.defer();
      return 'limited';
    }
    const blockedUntil = isTyping ? undefined : this.#rateLimit.blockedUntil(memberId, context.now);
    if (blockedUntil === undefined) {
      if (press) this.#doubleTaps.accept(press);
      return this.#run(request, deadline, age);
    }
    await respond.refuse(t.common.tooFast(this.#parts.config.USER_ACTIONS_PER_MINUTE, timestamp(blockedUntil)));
    return 'limited';
  }

  async #run(request: Request<Interaction>, deadline: AnswerDeadline, age: number): Promise<Handling> {
    try {
      await deadline.watch(this.#dispatcher.run(request));
      return 'answered';
    } catch (error) {
      // Its time went on the way here, which says nothing of the database.
      const cameLate = error instanceof DeadlinePassed && age > DEFER_AT_MS && !request.respond.isAcknowledged;
      if (!cameLate || deadline.outcome !== 'nothingSaved') throw error;
      await request.respond.apologise(request.t.common.tooLate);
      return 'limited';
    }
  }

  async #recover(
    { respond, t, link }: Request,
    { outcome }: AnswerDeadline,
    command: string,
    error: unknown,
  ): Promise<Handling> {
    const { log, onOutage } = this.#parts;
    if (error instanceof ReplayedInteraction) return 'replayed';
    const undelivered = error instanceof DeliveryError;
    // An apology would be refused as well, and could deny something that was done. A malformed message is our bug.
    if (undelivered && refusalCodeOf(error) !== RESTJSONErrorCodes.InvalidFormBodyOrContentType) {
      log.warn({ command, error: error.cause }, 'answer not delivered');
      return 'undelivered';
    }
    const fault = storageFaultOf(error);
    if (fault) onOutage();
    const reference = randomBytes(4).toString('hex');
    log.error({ command, reference, fault, outcome, error: undelivered ? error.cause : error }, 'interaction failed');
    const cause = fault && (outcome === 'nothingSaved' ? t.common.storageFault[fault] : t.common.pending(link));
    await respond
      .apologise(cause ?? t.common.bug, t.common.reference(reference))
      .catch(() => log.warn({ command, reference }, 'apology not delivered'));
    return fault ? 'storage' : 'error';
  }
}
