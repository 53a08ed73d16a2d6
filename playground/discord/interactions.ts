import { z } from 'zod';
import { blankMessage, type Chat, type Submission } from './chat.ts';
import { CALLBACK_WINDOW_MS, Exchange, TOKEN_LIFETIME_MS, type Gesture } from './exchange.ts';
import { Callback, Flag, InteractionType, isPrivate, type Message, type User } from './model.ts';
import { installOwners } from './payloads.ts';
import { checked, demand, Refusal } from './refusal.ts';
import { choice, fitsType, OptionType } from './shapes/commands.ts';
import { modal } from './shapes/modal.ts';

const callback = z.object({ type: z.literal(Object.values(Callback)), data: z.unknown().optional() });
const deferral = z.object({ flags: z.literal([0, Flag.ephemeral]).nullish() }).nullish();
const suggestions = z.object({ choices: z.array(choice).max(25) });

function allows({ type, source }: Gesture, answer: number): boolean {
  if (type === InteractionType.autocomplete || answer === Callback.choices) {
    return type === InteractionType.autocomplete && answer === Callback.choices;
  }
  if (answer === Callback.modal) return type !== InteractionType.modalSubmit;
  if (answer === Callback.update) return source !== undefined;
  return answer !== Callback.deferredUpdate || type !== InteractionType.command;
}

/** The interactions whose tokens are alive, and what a bot may do with each. */
export class Interactions {
  readonly byToken = new Map<string, Exchange>();
  readonly #chat: Chat;
  readonly #bot: User;

  constructor(chat: Chat, bot: User) {
    this.#chat = chat;
    this.#bot = bot;
  }

  open(gesture: Gesture): Exchange {
    for (const [token, oldest] of this.byToken) {
      if (oldest.age < TOKEN_LIFETIME_MS) break;
      this.byToken.delete(token);
    }
    const exchange = new Exchange(gesture);
    this.byToken.set(exchange.token, exchange);
    return exchange;
  }

  /** Applies the one callback of an interaction, and returns what `with_response` asks for. */
  acknowledge(id: string, token: string, { body, files }: Submission): object {
    const exchange = this.byToken.get(token);
    if (exchange?.id !== id) throw new Refusal('unknownInteraction');
    if (exchange.callback !== undefined) throw new Refusal('alreadyAcknowledged');
    if (exchange.age > CALLBACK_WINDOW_MS) throw new Refusal('unknownInteraction');
    const { type, data } = checked(callback, body);
    demand(
      allows(exchange.gesture, type),
      `Callback ${type} cannot answer an interaction of type ${exchange.gesture.type}.`,
    );
    this.#apply(exchange, type, { body: data, files });
    exchange.callback = type;
    exchange.acknowledgedAt = performance.now();
    exchange.changed();

    const { message } = exchange;
    return {
      interaction: {
        id,
        type: exchange.gesture.type,
        response_message_id: message?.id,
        response_message_loading: type === Callback.deferredReply,
        response_message_ephemeral: message && isPrivate(message),
      },
      resource: { type, message: type === Callback.reply || type === Callback.update ? message : undefined },
    };
  }

  followUp(token: string, submission: Submission): Message {
    const exchange = this.#live(token);
    const { message, followUps, gesture } = exchange;
    if (message && message.flags & Flag.loading) return this.edit(token, '@original', submission);
    if (gesture.actor.userInstallOnly && followUps.length >= 5) throw new Refusal('tooManyFollowUps');
    const posted = this.#chat.post(this.#blank(exchange), submission, gesture.actor);
    followUps.push(posted);
    return posted;
  }

  find(token: string, id: string): Message {
    const { message, followUps } = this.#live(token);
    const found = id === '@original' ? message : [message, ...followUps].find((sent) => sent?.id === id);
    if (!found || !this.#chat.messages.has(found.id)) throw new Refusal('unknownMessage');
    return found;
  }

  edit(token: string, id: string, submission: Submission): Message {
    const exchange = this.#live(token);
    const message = this.#chat.edit(this.find(token, id), submission, exchange.gesture.actor);
    exchange.changed();
    return message;
  }

  #apply(exchange: Exchange, type: number, submission: Submission): void {
    const { actor, source, focusedType = OptionType.string } = exchange.gesture;
    if (type === Callback.reply) {
      exchange.message = this.#chat.post(this.#blank(exchange), submission, actor);
    } else if (type === Callback.deferredReply) {
      const flags = Flag.loading | (checked(deferral, submission.body)?.flags ?? 0);
      exchange.message = this.#chat.add({ ...this.#blank(exchange), flags });
    } else if (type === Callback.choices) {
      const { choices } = checked(suggestions, submission.body);
      demand(
        choices.every((one) => fitsType(one, focusedType)),
        "A choice is not of its option's type.",
      );
      exchange.choices = choices;
    } else if (type === Callback.modal) {
      exchange.modal = checked(modal, submission.body);
    } else {
      exchange.message = source && type === Callback.update ? this.#chat.edit(source, submission, actor) : source;
    }
  }

  #live(token: string): Exchange {
    const exchange = this.byToken.get(token);
    if (!exchange || exchange.age > TOKEN_LIFETIME_MS) throw new Refusal('invalidToken');
    if (exchange.callback === undefined) throw new Refusal('unknownWebhook');
    return exchange;
  }

  #blank({ id, gesture: { actor, type, name } }: Exchange): Message {
    return {
      ...blankMessage(this.#bot, actor),
      type: type === InteractionType.command ? 20 : 19,
      webhook_id: this.#bot.id,
      application_id: this.#bot.id,
      interaction_metadata: { id, type, name, user: actor.user, authorizing_integration_owners: installOwners(actor) },
    };
  }
}
