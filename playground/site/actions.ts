import {
  blankMessage,
  CommandType,
  completeOption,
  createUser,
  findRunnable,
  isPrivate,
  objectionTo,
  OptionType,
  runCommand,
  runOnMessage,
  submitModal,
  useComponent,
  type Actor,
  type Attachment,
  type FieldValue,
  type Gesture,
  type LoopbackDiscord,
  type OptionValue,
} from '../discord/index.ts';
import type { Option } from '../discord/shapes/commands.ts';
import { lengthOf } from '../discord/shapes/text.ts';
import type { Classmates } from './classmates.ts';
import type { Clock } from './clock.ts';
import { beside, MEMBERS, sees } from './members.ts';
import { markdownOf } from './posts.ts';
import { commandsFor, offerOf } from './page-state.ts';
import type { Action, ActionResult } from './protocol.ts';
import { CHANNELS, rolesOnOffer } from './server-roles.ts';
import { readDecimal, readInteger } from './typed-number.ts';

const MESSAGE_LENGTH = 2000;
const KEPT_UPLOADS = 10;
const DONE: ActionResult = { kind: 'done' };
const GONE: ActionResult = { kind: 'gone' };

/** Turns what a member does on the page into what Discord would do. */
export class Actions {
  readonly #discord: LoopbackDiscord;
  readonly #clock: Clock;
  readonly #classmates: Classmates;
  readonly #uploads = new Map<string, Attachment>();

  constructor(discord: LoopbackDiscord, clock: Clock, classmates: Classmates) {
    this.#discord = discord;
    this.#clock = clock;
    this.#classmates = classmates;
  }

  /** Keeps a file for a coming command or form, and returns its id. */
  upload(filename: string, bytes: Uint8Array): string {
    const upload = this.#discord.upload(filename, bytes);
    this.#uploads.set(upload.id, upload);
    for (const id of [...this.#uploads.keys()].slice(0, -KEPT_UPLOADS)) {
      this.#uploads.delete(id);
      this.#discord.chat.files.delete(id);
    }
    return upload.id;
  }

  async perform(actor: Actor, action: Action): Promise<ActionResult> {
    if (action.kind === 'say') return this.#say(actor, action.content);
    if (action.kind === 'passTime') return this.#clock.moveOn(action.hours).then(() => DONE);
    if (action.kind === 'fillQuiz') return this.#classmates.call() ? DONE : { kind: 'noQuiz' };
    if (action.kind === 'submit') return this.#submit(actor, action);
    if (action.kind === 'run' || action.kind === 'complete') return this.#run(actor, action);

    const message = this.#discord.messages.get(action.message);
    if (!message || !sees(actor, message)) return GONE;
    const there = beside(message, actor);
    if (action.kind === 'use') return this.#send(useComponent(there, message, action.customId, action.values));
    if (action.kind === 'runOnMessage') {
      const runnable = findRunnable(commandsFor(this.#discord, there), there, action.command, CommandType.message);
      return runnable ? this.#send(runOnMessage(there, runnable, message)) : GONE;
    }
    if (!isPrivate(message)) return GONE;
    this.#discord.chat.dismiss(message);
    return DONE;
  }

  #say(actor: Actor, content: string): ActionResult {
    if (lengthOf(content) > MESSAGE_LENGTH)
      return { kind: 'objection', objection: { kind: 'tooLong', limit: MESSAGE_LENGTH } };
    this.#discord.chat.add({ ...blankMessage(actor.user, actor), content });
    return DONE;
  }

  async #run(actor: Actor, action: Extract<Action, { kind: 'run' | 'complete' }>): Promise<ActionResult> {
    const runnable = findRunnable(commandsFor(this.#discord, actor), actor, action.command);
    if (!runnable) return GONE;
    const values: Record<string, OptionValue | undefined> = {};
    for (const option of runnable.parameters) {
      const value = this.#read(option, action.values[option.name]?.trim() ?? '', actor);
      const objection = objectionTo(option, value);
      if (!objection) values[option.name] = value;
      else if (action.kind === 'run') return { kind: 'objection', option: option.name, objection };
    }
    if (action.kind === 'run') return this.#send(runCommand(actor, runnable, values));
    return this.#send(
      completeOption(actor, runnable, action.focus, { ...values, [action.focus]: action.values[action.focus] ?? '' }),
    );
  }

  /** Text that does not read as its option's type stays text, and is objected to. */
  #read({ type }: Option, text: string, { locale }: Actor): OptionValue | undefined {
    if (text === '') return undefined;
    if (type === OptionType.integer) return readInteger(text);
    if (type === OptionType.number) return readDecimal(text, locale);
    if (type === OptionType.boolean && /^(true|false)$/.test(text)) return text === 'true';
    if (type === OptionType.attachment) return this.#uploads.get(text) ?? text;
    if (type === OptionType.role) return rolesOnOffer(this.#discord).find(({ id }) => id === text) ?? text;
    if (type === OptionType.channel) return CHANNELS.find(({ id }) => id === text) ?? text;
    if (type !== OptionType.user) return text;
    const users = [this.#discord.bot, ...MEMBERS.map(({ name, id }) => createUser(name, id))];
    return users.find(({ id }) => id === text) ?? text;
  }

  async #submit(actor: Actor, { form, values }: Extract<Action, { kind: 'submit' }>): Promise<ActionResult> {
    const opener = [...this.#discord.interactions.byToken.values()].find(({ id }) => id === form);
    if (!opener?.modal || opener.gesture.actor.user.id !== actor.user.id) return GONE;
    const filled = Object.entries(values).map(([name, value]): [string, FieldValue] => [
      name,
      Array.isArray(value) ? value.map((item) => this.#uploads.get(item) ?? item) : value,
    ]);
    return this.#send(
      submitModal({ ...actor, guildId: opener.gesture.actor.guildId }, opener, Object.fromEntries(filled)),
    );
  }

  async #send(gesture: Gesture): Promise<ActionResult> {
    const exchange = this.#discord.send(gesture);
    if (!(await exchange.acknowledged())) return { kind: 'unanswered' };
    const { id, modal, choices } = exchange;
    if (choices) return { kind: 'offers', offers: choices.map((choice) => offerOf(choice, gesture.actor)) };
    if (!modal) return DONE;
    const markdown = markdownOf(modal.components.flatMap((part) => (part.type === 10 ? part.content : [])));
    return { kind: 'form', form: { id, modal, markdown } };
  }
}
