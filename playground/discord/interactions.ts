// An interaction from start to end: what the member did, the event that the bot receives, and the callback, edits
// and follow-ups with which it may answer before its token expires.
import * as z from 'zod';
import { blankMessage, type Chat, type FileRights, type RequestBody } from './chat.ts';
import { choice, fitsType, OptionType, type Choice } from './commands.ts';
import { modal, type Modal } from './components.ts';
import {
  Callback,
  channelOf,
  directChannel,
  Flag,
  InteractionType,
  isPrivate,
  memberPayload,
  Permission,
  snowflake,
  textChannel,
  type Actor,
  type Membership,
  type Message,
  type User,
} from './model.ts';
import { assertValid, parseBody, Refusal } from './refusal.ts';

const CALLBACK_WINDOW_MS = 3000;
export const TOKEN_LIFETIME_MS = 15 * 60_000;

/** Something that a member does (a command, a press, a form), ready to be sent to the bot as an interaction. */
export interface Gesture {
  actor: Actor;
  type: number;
  data: object;
  /** The command's full name, as shown above its reply. */
  name?: string;
  /** The message that holds the component used, or the component that opened the form. */
  source?: Message;
  /** The type of the option being completed. */
  focusedType?: number;
}

/** One interaction, and all that the bot has answered to it. */
export class Exchange {
  readonly id = snowflake();
  readonly token = `interaction-token-${this.id}`;
  readonly gesture: Gesture;
  readonly followUps: Message[] = [];
  /** This and `acknowledgedAt` are values of `performance.now()`. */
  sentAt = performance.now();
  acknowledgedAt: number | undefined;
  callback: number | undefined;
  /** The reply, or the message that was updated: what the API calls `@original`. */
  message: Message | undefined;
  modal: Modal | undefined;
  choices: Choice[] | undefined;
  /** The gateway event, as it was first sent. */
  event = '';
  readonly #watchers = new Set<() => void>();

  constructor(gesture: Gesture) {
    this.gesture = gesture;
  }

  get age(): number {
    return performance.now() - this.sentAt;
  }

  /** Whether the callback came within Discord's three seconds. */
  acknowledged(): Promise<boolean> {
    return this.#until(() => this.callback !== undefined, CALLBACK_WINDOW_MS - this.age);
  }

  /** Whether the callback came and, if it deferred the reply, the reply too. */
  async answered(patienceMs = 30_000): Promise<boolean> {
    return (await this.acknowledged()) && this.#until(() => !((this.message?.flags ?? 0) & Flag.loading), patienceMs);
  }

  /** Wakes whoever waits in `acknowledged` or `answered`. */
  changed(): void {
    for (const watcher of this.#watchers) watcher();
  }

  #until(holds: () => boolean, timeoutMs: number): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#watchers.delete(watcher);
        resolve(holds());
      };
      const watcher = (): void => {
        if (holds()) finish();
      };
      const timer = setTimeout(finish, timeoutMs);
      this.#watchers.add(watcher);
    });
  }
}

export function interactionPayload(
  { id, token, gesture }: Exchange,
  applicationId: string,
  membership?: Membership,
): object {
  const { actor, type, data, source } = gesture;
  const { user, guildId } = actor;
  const [context, channelType] = actor.groupChat ? [2, 3] : [1, 1];
  const place =
    guildId === null
      ? { context, user, channel: { ...directChannel(user), type: channelType } }
      : {
          context: 0,
          guild_id: guildId,
          guild_locale: 'en-US',
          member: { ...memberPayload(actor.permissions, membership), user },
          channel: { ...textChannel(guildId), ...actor.channel },
        };
  return {
    id,
    token,
    type,
    data,
    version: 1,
    application_id: applicationId,
    message: source,
    channel_id: actor.channel?.id ?? channelOf(guildId ?? user.id),
    locale: actor.locale,
    app_permissions: String(actor.appPermissions),
    attachment_size_limit: actor.attachmentSizeLimit,
    entitlements: [],
    authorizing_integration_owners: installOwners(actor),
    ...place,
  };
}

function installOwners({ user, guildId, userInstallOnly }: Actor): Record<string, string> {
  return userInstallOnly ? { 1: user.id } : { 0: guildId ?? '0' };
}

// The bot's answers

const callback = z.object({ type: z.literal(Object.values(Callback)), data: z.unknown().optional() });
const deferral = z.object({ flags: z.literal([0, Flag.ephemeral]).nullish() }).nullish();
const suggestions = z.object({ choices: z.array(choice).max(25) });

interface Application {
  readonly bot: User;
  readonly applicationId: string;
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
  acknowledge(id: string, token: string, { body, files }: RequestBody): object {
    const exchange = this.byToken.get(token);
    if (exchange?.id !== id) throw new Refusal('unknownInteraction');
    if (exchange.callback !== undefined) throw new Refusal('alreadyAcknowledged');
    if (exchange.age > CALLBACK_WINDOW_MS) throw new Refusal('unknownInteraction');
    const { type, data } = parseBody(callback, body);
    assertValid(
      canAnswer(exchange.gesture, type),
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

  followUp(token: string, received: RequestBody): Message {
    const exchange = this.#liveExchange(token);
    const { message, followUps, gesture } = exchange;
    if (message && message.flags & Flag.loading) return this.edit(token, '@original', received);
    if (gesture.actor.userInstallOnly && followUps.length >= 5) throw new Refusal('tooManyFollowUps');
    const posted = this.#chat.post(this.#blankReply(exchange), received, this.#rights(exchange));
    followUps.push(posted);
    return posted;
  }

  find(token: string, id: string): Message {
    const { message, followUps } = this.#liveExchange(token);
    const found = id === '@original' ? message : [message, ...followUps].find((sent) => sent?.id === id);
    if (!found || !this.#chat.messages.has(found.id)) throw new Refusal('unknownMessage');
    return found;
  }

  edit(token: string, id: string, received: RequestBody): Message {
    const exchange = this.#liveExchange(token);
    const message = this.#chat.edit(this.find(token, id), received, this.#rights(exchange));
    exchange.changed();
    return message;
  }

  #apply(exchange: Exchange, type: number, received: RequestBody): void {
    const { source, focusedType = OptionType.string } = exchange.gesture;
    if (type === Callback.reply) {
      exchange.message = this.#chat.post(this.#blankReply(exchange), received, this.#rights(exchange));
    } else if (type === Callback.deferredReply) {
      const flags = Flag.loading | (parseBody(deferral, received.body)?.flags ?? 0);
      exchange.message = this.#chat.add({ ...this.#blankReply(exchange), flags });
    } else if (type === Callback.choices) {
      const { choices } = parseBody(suggestions, received.body);
      assertValid(
        choices.every((one) => fitsType(one, focusedType)),
        "A choice is not of its option's type.",
      );
      exchange.choices = choices;
    } else if (type === Callback.modal) {
      exchange.modal = this.#asShown(exchange.gesture, parseBody(modal, received.body));
    } else {
      exchange.message =
        source && type === Callback.update ? this.#chat.edit(source, received, this.#rights(exchange)) : source;
    }
  }

  /** A phone shows the first form that it saw under an id, whatever the bot sends later. */
  #asShown({ actor }: Gesture, sent: Modal): Modal {
    if (!actor.phone) return sent;
    const key = `${actor.user.id} ${sent.custom_id}`;
    const shown = this.#formsOnPhones.get(key) ?? sent;
    this.#formsOnPhones.set(key, shown);
    return shown;
  }

  #rights({ gesture: { actor } }: Exchange): FileRights {
    const mayAttach = !this.#app.repliesNeedAttachFiles || (actor.appPermissions & Permission.attachFiles) !== 0n;
    return { mayAttach, attachmentSizeLimit: actor.attachmentSizeLimit };
  }

  #liveExchange(token: string): Exchange {
    const exchange = this.byToken.get(token);
    if (!exchange || exchange.age > TOKEN_LIFETIME_MS) throw new Refusal('invalidToken');
    if (exchange.callback === undefined) throw new Refusal('unknownWebhook');
    return exchange;
  }

  #blankReply({ id, gesture: { actor, type, name } }: Exchange): Message {
    return {
      ...blankMessage(this.#app.bot, actor),
      type: type === InteractionType.command ? 20 : 19,
      webhook_id: this.#app.applicationId,
      application_id: this.#app.applicationId,
      interaction_metadata: { id, type, name, user: actor.user, authorizing_integration_owners: installOwners(actor) },
    };
  }
}

/** Whether this type of callback may answer this type of interaction. */
function canAnswer({ type, source }: Gesture, answer: number): boolean {
  if (type === InteractionType.autocomplete || answer === Callback.choices) {
    return type === InteractionType.autocomplete && answer === Callback.choices;
  }
  if (answer === Callback.modal) return type !== InteractionType.modalSubmit;
  if (answer === Callback.update) return source !== undefined;
  return answer !== Callback.deferredUpdate || type !== InteractionType.command;
}
