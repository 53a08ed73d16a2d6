// Turns what a member does on the page into what Discord would do: it reads the values typed, sends the interaction
// to the bot, and tells the page how it went.
import {
  blankMessage,
  CommandType,
  completeOption,
  createUser,
  findRunnable,
  isPrivate,
  lengthOf,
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
  type Option,
  type OptionValue,
} from '../discord/index.ts';
import type { Classmates } from './classmates.ts';
import { commandsFor, markdownOf, offerOf } from './feed.ts';
import { actorAt, canSee, CHANNELS, MEMBERS, pickableRoles, type Clock } from './guild.ts';
import type { Action, ActionResult } from './protocol.ts';

const MESSAGE_LENGTH = 2000;
const KEPT_UPLOADS = 10;
const DONE: ActionResult = { kind: 'done' };
const GONE: ActionResult = { kind: 'gone' };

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
    if (!message || !canSee(actor, message)) return GONE;
    const there = actorAt(message, actor);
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

  /** Converts typed text to the option's type. If it cannot, `objectionTo` will refuse what comes back. */
  #read({ type }: Option, text: string, { locale }: Actor): OptionValue | undefined {
    if (text === '') return undefined;
    if (type === OptionType.integer) return readInteger(text);
    if (type === OptionType.number) return readDecimal(text, locale);
    if (type === OptionType.boolean && /^(true|false)$/.test(text)) return text === 'true';
    if (type === OptionType.attachment) return this.#uploads.get(text) ?? text;
    if (type === OptionType.role) return pickableRoles(this.#discord).find(({ id }) => id === text) ?? text;
    if (type === OptionType.channel) return CHANNELS.find(({ id }) => id === text) ?? text;
    if (type !== OptionType.user) return text;
    const users = [this.#discord.bot, ...MEMBERS.map(({ name, id }) => createUser(name, id))];
    return users.find(({ id }) => id === text) ?? text;
  }

  async #submit(actor: Actor, { form, values }: Extract<Action, { kind: 'submit' }>): Promise<ActionResult> {
    const source = form.message === undefined ? undefined : this.#discord.messages.get(form.message);
    if (form.message !== undefined && !(source && canSee(actor, source))) return GONE;
    const opener = { modal: form.modal, gesture: { name: form.command, source } };
    const filled = Object.entries(values).map(([name, value]): [string, FieldValue] => [
      name,
      Array.isArray(value) ? value.map((item) => this.#uploads.get(item) ?? item) : value,
    ]);
    return this.#send(
      submitModal(form.direct ? { ...actor, guildId: null } : actor, opener, Object.fromEntries(filled)),
    );
  }

  async #send(gesture: Gesture): Promise<ActionResult> {
    const exchange = this.#discord.send(gesture);
    if (!(await exchange.acknowledged())) return { kind: 'unanswered' };
    const { modal, choices } = exchange;
    if (choices) return { kind: 'offers', offers: choices.map((choice) => offerOf(choice, gesture.actor)) };
    if (!modal) return DONE;
    const markdown = markdownOf(modal.components.flatMap((part) => (part.type === 10 ? part.content : [])));
    const form = { modal, command: gesture.name, message: gesture.source?.id, direct: gesture.actor.guildId === null };
    return { kind: 'form', form, markdown };
  }
}

// Numbers, as people type them

const GROUPED = /^[1-9]\d{0,2}([\s,.'’])\d{3}(?:\1\d{3})*$/;

/** `1000`, `1 000`, `1,000` or `1.000`. Anything else is NaN. */
export function readInteger(text: string): number {
  return withSign(text, (unsigned) => Number(readDigits(unsigned)));
}

/**
 * Takes a comma or a point before the decimals. Where it could also group thousands, as in `1,000`, the language
 * decides.
 */
export function readDecimal(text: string, locale: string): number {
  return withSign(text, (unsigned) => {
    const [, whole = '', mark, decimals] = /^(.*)([,.])(\d+)$/.exec(unsigned) ?? [];
    const isOwnMark = mark === (locale === 'fr' ? ',' : '.');
    if (!mark || (!isOwnMark && GROUPED.test(unsigned))) return Number(readDigits(unsigned));
    return whole.includes(mark) ? NaN : Number(`${readDigits(whole || '0')}.${decimals}`);
  });
}

function withSign(text: string, read: (unsigned: string) => number): number {
  return (/^[-−]/.test(text) ? -1 : 1) * read(text.replace(/^[-−+]/, ''));
}

function readDigits(text: string): string | undefined {
  if (/^\d+$/.test(text)) return text;
  return GROUPED.test(text) ? text.replace(/\D/g, '') : undefined;
}
