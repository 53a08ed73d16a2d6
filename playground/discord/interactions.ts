import { allows, callback, deferral, suggestions } from './callbacks.ts';
import { blankMessage, type Chat, type Rights, type Submission } from './chat.ts';
import { CALLBACK_WINDOW_MS, Exchange, TOKEN_LIFETIME_MS, type Gesture } from './exchange.ts';
import { Callback, Flag, InteractionType, isPrivate, Permission, type Message, type User } from './model.ts';
import { installOwners } from './payloads.ts';
import { checked, demand, Refusal } from './refusal.ts';
import { fitsType, OptionType } from './shapes/commands.ts';
import { modal, type Modal } from './shapes/modal.ts';

interface Application {
  readonly bot: User;
  readonly repliesNeedAttachFiles: boolean;
}

/** The interactions whose tokens are alive, and what a bot may do with each. */
export class Interactions {
  readonly byToken = new Map<string, Exchange>();
  readonly #formsOnPhones = new Map<string, Modal>();
  readonly #chat: Chat;
  readonly #app: Application;

  constructor(chat: Chat, app: Application) {
    this.#chat = chat;
    this.#app = app;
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
    const posted = this.#chat.post(this.#blank(exchange), submission, this.#rights(exchange));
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
    const message = this.#chat.edit(this.find(token, id), submission, this.#rights(exchange));
    exchange.changed();
    return message;
  }

  #apply(exchange: Exchange, type: number, submission: Submission): void {
    const { source, focusedType = OptionType.string } = exchange.gesture;
    if (type === Callback.reply) {
      exchange.message = this.#chat.post(this.#blank(exchange), submission, this.#rights(exchange));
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
      exchange.modal = this.#asShown(exchange.gesture, checked(modal, submission.body));
    } else {
      exchange.message =
        source && type === Callback.update ? this.#chat.edit(source, submission, this.#rights(exchange)) : source;
    }
  }

  #asShown({ actor }: Gesture, sent: Modal): Modal {
    if (!actor.phone) return sent;
    const key = `${actor.user.id} ${sent.custom_id}`;
    const shown = this.#formsOnPhones.get(key) ?? sent;
    this.#formsOnPhones.set(key, shown);
    return shown;
  }

  #rights({ gesture: { actor } }: Exchange): Rights {
    const mayAttach = !this.#app.repliesNeedAttachFiles || (actor.appPermissions & Permission.attachFiles) !== 0n;
    return { mayAttach, attachmentSizeLimit: actor.attachmentSizeLimit };
  }

  #live(token: string): Exchange {
    const exchange = this.byToken.get(token);
    if (!exchange || exchange.age > TOKEN_LIFETIME_MS) throw new Refusal('invalidToken');
    if (exchange.callback === undefined) throw new Refusal('unknownWebhook');
    return exchange;
  }

  #blank({ id, gesture: { actor, type, name } }: Exchange): Message {
    return {
      ...blankMessage(this.#app.bot, actor),
      type: type === InteractionType.command ? 20 : 19,
      webhook_id: this.#app.bot.id,
      application_id: this.#app.bot.id,
      interaction_metadata: { id, type, name, user: actor.user, authorizing_integration_owners: installOwners(actor) },
    };
  }
}
