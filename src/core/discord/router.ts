import { randomBytes } from 'node:crypto';
import { RESTJSONErrorCodes, type Interaction, type MessageComponentInteraction } from 'discord.js';
import type { Config } from '../config.ts';
import { DeadlinePassed, storageFaultOf } from '../db/faults.ts';
import { ReplayedInteraction, writeOnce } from '../db/once.ts';
import type { Context, Store } from '../db/store.ts';
import { i18nFor, languageOf, type I18n, type Links } from '../i18n/language.ts';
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

type Handling = 'answered' | 'limited' | 'replayed' | 'undelivered' | 'storage' | 'error';
export type Observer = (command: string, outcome: Handling, milliseconds: number) => void;

interface Window {
  readonly endsAt: number;
  actions: number;
}

/** Counts each member's actions over a minute that starts with their first. */
class RateLimit {
  readonly #perMinute: number;
  readonly #windows = new Map<string, Window>();
  #nextCleanUp = 0;

  constructor(perMinute: number) {
    this.#perMinute = perMinute;
  }

  /** Counts one action. If it is one too many, gives the time at which the member may act again. */
  blockedUntil(memberId: string, now: number): number | undefined {
    if (now >= this.#nextCleanUp) this.#cleanUp(now);
    const known = this.#windows.get(memberId);
    const window = known && known.endsAt > now ? known : { endsAt: now + MINUTE_MS, actions: 0 };
    this.#windows.set(memberId, window);
    return ++window.actions > this.#perMinute ? window.endsAt : undefined;
  }

  #cleanUp(now: number): void {
    for (const [memberId, { endsAt }] of this.#windows) if (endsAt <= now) this.#windows.delete(memberId);
    this.#nextCleanUp = now + MINUTE_MS;
  }
}

/**
 * Spots the second tap of a double tap, which would otherwise land on whatever the first one drew.
 * It compares the interactions' own times, so a busy bot or a slow network changes nothing.
 */
class DoubleTapGuard {
  readonly #windowMs: number;
  /** Each member's last accepted press on each message, the oldest first. */
  readonly #accepted = new Map<string, { readonly id: string; readonly at: number }>();

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  isSecondTap(press: MessageComponentInteraction): boolean {
    const last = this.#accepted.get(pressKey(press));
    // The same id is Discord delivering one press twice, and acknowledging it would take the place of the real answer.
    return last !== undefined && last.id !== press.id && Math.abs(press.createdTimestamp - last.at) < this.#windowMs;
  }

  accept(press: MessageComponentInteraction): void {
    const at = press.createdTimestamp;
    // A second tap may still be on its way for as long as Discord waits for an answer.
    for (const [key, old] of this.#accepted) {
      if (at - old.at <= this.#windowMs + ANSWER_WINDOW_MS) break;
      this.#accepted.delete(key);
    }
    this.#accepted.delete(pressKey(press));
    this.#accepted.set(pressKey(press), { id: press.id, at });
  }
}

function pressKey({ user, message }: MessageComponentInteraction): string {
  return `${user.id}:${message.id}`;
}

/** Finds the handler of an interaction. */
class Dispatcher {
  readonly #slash = new Map<string, SlashCommand>();
  readonly #menus = new Map<string, MenuCommand>();
  readonly #actions = new Map<string, Action>([[keepAction.name, keepAction]]);

  constructor(commands: readonly Command[]) {
    for (const command of commands) {
      if ('runOnMessage' in command) {
        this.#menus.set(command.definition.name, command);
        continue;
      }
      this.#slash.set(command.definition.name, command);
      for (const action of command.actions ?? []) {
        if (this.#actions.has(action.name)) throw new Error(`Two actions are named ${action.name}`);
        this.#actions.set(action.name, action);
      }
    }
  }

  /** A name for logs and metrics, which is one of ours whatever the interaction holds. */
  nameOf(interaction: Interaction): string {
    if ('customId' in interaction) return this.#actions.get(splitId(interaction.customId).name)?.name ?? 'unknown';
    const { commandName } = interaction;
    if (!this.#slash.has(commandName) && !this.#menus.has(commandName)) return 'unknown';
    if (interaction.isAutocomplete()) return `${commandName} (autocomplete)`;
    const subcommand = interaction.isChatInputCommand() ? interaction.options.getSubcommand(false) : null;
    return subcommand ? `${commandName} ${subcommand}` : commandName;
  }

  async run(request: Request<Interaction>): Promise<void> {
    const { interaction, respond, language } = request;
    if (interaction.isAutocomplete()) {
      const choices = await this.#slash.get(interaction.commandName)?.complete?.({ ...request, interaction });
      return respond.suggest(choices ?? []);
    }
    if (interaction.isChatInputCommand()) {
      const running = this.#slash.get(interaction.commandName)?.run({ ...request, interaction });
      return running ?? respond.refuse(commonTexts[language].unknownCommand);
    }
    if (interaction.isMessageContextMenuCommand()) {
      const running = this.#menus.get(interaction.commandName)?.runOnMessage({ ...request, interaction });
      return running ?? respond.refuse(commonTexts[language].unknownCommand);
    }
    if (!('customId' in interaction)) return respond.refuse(commonTexts[language].unknownCommand);
    const { name, parts } = splitId(interaction.customId);
    const action = this.#actions.get(name);
    const running = interaction.isModalSubmit()
      ? action?.submit?.({ ...request, interaction }, parts)
      : action?.click?.({ ...request, interaction }, parts);
    return running ?? respond.refuse(commonTexts[language].unknownButton);
  }
}

interface RouterParts {
  readonly commands: readonly Command[];
  readonly whereToCheck: (i18n: I18n) => string;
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
    const respond = new Responder(api, interaction, i18n.language);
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
    const { interaction, memberId, context, respond, language } = request;
    const isTyping = interaction.isAutocomplete();
    // The member has been told that it failed, and will try again: doing it now would do it twice.
    if (age > ANSWER_WINDOW_MS && !isTyping) {
      await respond.refuse(commonTexts[language].tooLate);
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
    await respond.refuse(
      commonTexts[language].tooFast(this.#parts.config.USER_ACTIONS_PER_MINUTE, timestamp(blockedUntil)),
    );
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
      await request.respond.apologise(commonTexts[request.language].tooLate);
      return 'limited';
    }
  }

  async #recover(request: Request, { outcome }: AnswerDeadline, command: string, error: unknown): Promise<Handling> {
    const { log, onOutage, whereToCheck } = this.#parts;
    const { respond, language } = request;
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
    const cause =
      fault &&
      (outcome === 'nothingSaved'
        ? commonTexts[language].storageFault[fault]
        : `${commonTexts[language].pending} ${whereToCheck(request)}`);
    await respond
      .apologise(cause ?? commonTexts[language].bug, commonTexts[language].reference(reference))
      .catch(() => log.warn({ command, reference }, 'apology not delivered'));
    return fault ? 'storage' : 'error';
  }
}
