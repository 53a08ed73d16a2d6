import { randomBytes } from 'node:crypto';
import { RESTJSONErrorCodes, type Interaction } from 'discord.js';
import { languageOf, voiceOf } from '../i18n/index.ts';
import type { Link } from '../i18n/words.ts';
import type { Config } from '../operations/config.ts';
import type { Logger } from '../operations/log.ts';
import { storageFaultOf } from '../storage/faults.ts';
import { ReplayedInteraction, writeOnce } from '../storage/once.ts';
import type { Store } from '../storage/store.ts';
import type { Calendar } from '../time/calendar.ts';
import type { Command } from './command.ts';
import { Dispatch } from './dispatch.ts';
import { Lateness } from './lateness.ts';
import { timestamp } from './markdown.ts';
import { RateLimit } from './rate-limit.ts';
import type { Request } from './request.ts';
import { DeliveryError, Responder } from './responder.ts';
import { discordCodeOf, type Wire } from './wire.ts';

export type Outcome = 'answered' | 'limited' | 'replayed' | 'undelivered' | 'storage' | 'error';
export type Observer = (command: string, outcome: Outcome, milliseconds: number) => void;

export interface RouterParts {
  readonly commands: readonly Command[];
  readonly config: Config;
  readonly store: Store;
  readonly wire: Wire;
  readonly link: Link;
  readonly calendar: Calendar;
  readonly clock: () => number;
  readonly log: Logger;
  readonly observe?: Observer;
}

/** What happens around every handler: language, rate limit, measurement, and the one place that handles a failure. */
export class Router {
  readonly #parts: RouterParts;
  readonly #dispatch: Dispatch;
  readonly #rateLimit: RateLimit;
  readonly #lateness = new Lateness();

  constructor(parts: RouterParts) {
    this.#parts = parts;
    this.#dispatch = new Dispatch(parts.commands);
    this.#rateLimit = new RateLimit(parts.config.USER_ACTIONS_PER_MINUTE);
  }

  /** Never rejects. */
  async handle(interaction: Interaction): Promise<void> {
    const startedAt = performance.now();
    const command = this.#dispatch.nameOf(interaction);
    const request = this.#requestFor(interaction);
    const outcome = await this.#serve(request).catch((error: unknown) => this.#recover(request, command, error));
    const milliseconds = performance.now() - startedAt;
    this.#parts.observe?.(command, outcome, milliseconds);
    this.#parts.log.debug({ command, outcome, milliseconds }, 'interaction');
  }

  #requestFor(interaction: Interaction): Request<Interaction> {
    const { config, store, wire, link, calendar, clock } = this.#parts;
    const now = clock();
    return {
      interaction,
      memberId: interaction.user.id,
      context: { db: store.reader, write: writeOnce(store, interaction.id, now), now, calendar },
      respond: new Responder(wire, interaction),
      ...voiceOf(config.BOT_LANGUAGE ?? languageOf(interaction.locale), link),
    };
  }

  async #serve(request: Request<Interaction>): Promise<Outcome> {
    const { interaction, memberId, context, respond, t } = request;
    // The member has been told that it failed, and will try again: doing it now would do it twice.
    if (this.#lateness.isTooLate(interaction.createdTimestamp, performance.now()) && !interaction.isAutocomplete()) {
      await respond.refuse(t.common.tooLate);
      // Discord took that answer, so it was not late after all.
      this.#lateness.forget();
      return 'limited';
    }
    const blockedUntil = interaction.isAutocomplete() ? undefined : this.#rateLimit.blockedUntil(memberId, context.now);
    if (blockedUntil === undefined) {
      await this.#dispatch.run(request);
      return 'answered';
    }
    await respond.refuse(t.common.tooFast(this.#parts.config.USER_ACTIONS_PER_MINUTE, timestamp(blockedUntil)));
    return 'limited';
  }

  async #recover({ interaction, respond, t }: Request<Interaction>, command: string, error: unknown): Promise<Outcome> {
    const { log } = this.#parts;
    if (error instanceof ReplayedInteraction) return 'replayed';
    const undelivered = error instanceof DeliveryError;
    // An apology would be refused as well, and could deny something that was done. A malformed message is our bug.
    if (undelivered && discordCodeOf(error.cause) !== RESTJSONErrorCodes.InvalidFormBodyOrContentType) {
      log.warn({ command, error: error.cause }, 'answer not delivered');
      return 'undelivered';
    }
    const fault = storageFaultOf(error);
    const reference = randomBytes(4).toString('hex');
    log.error({ command, reference, fault, error: undelivered ? error.cause : error }, 'interaction failed');
    const apology = interaction.isAutocomplete()
      ? respond.suggest([])
      : respond.refuse(fault ? t.common.storageFault[fault] : t.common.bug, t.common.reference(reference));
    await apology.catch(() => log.warn({ command, reference }, 'apology not delivered'));
    return fault ? 'storage' : 'error';
  }
}
