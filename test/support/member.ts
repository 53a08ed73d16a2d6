// A member of a loopback Discord, who runs commands and presses buttons, and ways to read what the bot answered.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  blankMessage,
  CommandType,
  completeOption,
  createActor,
  createUser,
  findRunnable,
  flatten,
  isPrivate,
  objectionTo,
  runCommand,
  runOnMessage,
  submitModal,
  textsOf,
  useComponent,
  withoutMarkdown,
  Callback,
  type Actor,
  type ActorOptions,
  type Button,
  type Choice,
  type Component,
  type Exchange,
  type FieldValue,
  type Gesture,
  type LoopbackDiscord,
  type Message,
  type Modal,
  type OptionValue,
  type User,
} from '../../playground/discord/index.ts';

export interface Answer {
  /** The live message, which later edits change. Reading it throws if the bot answered with a form or choices. */
  readonly message: Message;
  /** The message as it read when the answer came. */
  text: string;
  raw: string;
  private: boolean;
  /** The files of the message and of its follow-ups. */
  files: { filename: string; bytes: Buffer }[];
  followUps: Message[];
  modal: Modal | undefined;
  choices: Choice[];
  exchange: Exchange;
}

export interface MemberOptions extends Omit<ActorOptions, 'guildId'> {
  id?: string;
  /** The first server by default, and null for the DM with the bot. */
  guild?: string | null;
  /** Waits until the bot has nothing left to do. */
  settle?: () => Promise<unknown>;
}

/** A string must be part of the label. A label equal to it is preferred. */
type Label = string | RegExp;
type Values = Record<string, OptionValue | Member | undefined>;

const plain = (text: string) =>
  text
    .replace(/[\u00A0\u202F]/g, ' ')
    .replaceAll('’', "'")
    .replaceAll('−', '-')
    .replace(/\u200B|\uFE0E/g, '');

const matches = (text: string, label: Label) =>
  typeof label === 'string' ? plain(text).includes(plain(label)) : plain(text).search(label) >= 0;

function pick<Item extends { label?: string }>(items: Item[], label: Label) {
  const found = items.filter((item) => matches(item.label ?? '', label));
  return found.find((item) => typeof label === 'string' && plain(item.label ?? '') === plain(label)) ?? found[0];
}

const enabled = (components: Component[]) =>
  flatten(components).filter((component): component is Button => component.type === 2 && !component.disabled);

/** The text of a message as a reader sees it, button labels aside. */
export const read = (message: Pick<Message, 'content' | 'components'>) =>
  plain(textsOf(message).map(withoutMarkdown).join('\n'));

/** Also reads the alternative text of its pictures, as a screen reader would. */
export const readWithPictures = (message: Message) =>
  plain(
    [
      read(message),
      ...flatten(message.components).flatMap((each) =>
        ('items' in each ? each.items : []).map(({ description }) => description),
      ),
    ].join('\n'),
  );

/** Bulk work is waiting or under way, and its result is still to come. */
export const isStatus = (message?: Message) => message !== undefined && read(message).startsWith('⏳');

/** The enabled buttons, with plain labels. */
export const buttons = (message: Message) =>
  enabled(message.components).map((button) => ({ ...button, label: plain(button.label ?? button.emoji?.name ?? '') }));

export const offers = (message: Message, label: Label) => pick(buttons(message), label) !== undefined;

/** The labels of the options of its menus. */
export const menuOf = (message: Message) =>
  flatten(message.components).flatMap((menu) => (menu.type === 3 ? menu.options.map(({ label }) => plain(label)) : []));

export const accentOf = (message: Message) =>
  message.components.find((component) => component.type === 17)?.accent_color ?? undefined;

export function idOf(message: Message, label: Label, beside?: Label): string {
  const components = beside
    ? flatten(message.components).filter(
        (part) => part.type === 9 && matches(read({ content: '', components: [part] }), beside),
      )
    : message.components;
  const within = new Set(enabled(components).map((button) => button.custom_id));
  const id = pick(
    buttons(message).filter((button) => within.has(button.custom_id)),
    label,
  )?.custom_id;
  if (id) return id;
  const labels = buttons(message).map((button) => button.label);
  throw new Error(
    `No enabled button ${label}${beside ? ` beside ${beside}` : ''} among [${labels.join(', ')}] in:\n${read(message)}`,
  );
}

/** Someone who uses the bot, for a test to read as a journey. */
export class Member {
  readonly id: string;
  readonly user: User;
  readonly actor: Actor;
  readonly #discord: LoopbackDiscord;
  readonly #settle: MemberOptions['settle'];

  constructor(
    discord: LoopbackDiscord,
    name: string,
    { id, guild = discord.guilds[0], settle, ...rest }: MemberOptions = {},
  ) {
    this.user = createUser(name, id);
    this.id = this.user.id;
    this.actor = createActor(this.user, { ...rest, guildId: guild ?? null });
    this.#discord = discord;
    this.#settle = settle;
  }

  /** With `unchecked`, sends even the values that Discord would stop, to reach the bot's own guards. */
  async run(line: string, options: Values = {}, { unchecked = false } = {}) {
    const runnable = this.#find(line);
    const values = this.#values(line, options);
    for (const option of unchecked ? [] : runnable.parameters) {
      const objection = objectionTo(option, values[option.name]);
      if (objection) throw new Error(`Discord would not send /${line} ${option.name}: ${JSON.stringify(objection)}`);
    }
    return this.#send(runCommand(this.actor, runnable, values));
  }

  async complete(line: string, option: string, typed: string, others: Values = {}) {
    const runnable = this.#find(line);
    if (!runnable.parameters.find(({ name }) => name === option)?.autocomplete)
      throw new Error(`/${line} does not complete ${option}`);
    return this.#send(completeOption(this.actor, runnable, option, this.#values(line, { ...others, [option]: typed })));
  }

  async press(message: Message, label: Label, beside?: Label) {
    return this.click(message, idOf(message, label, beside));
  }

  async click(message: Message, customId: string) {
    return this.#send(useComponent(this.actor, message, customId));
  }

  async select(message: Message, label: Label) {
    const options = flatten(message.components).flatMap((menu) =>
      menu.type === 3 && !menu.disabled ? menu.options.map((option) => ({ ...option, menu })) : [],
    );
    const chosen = pick(options, label);
    if (!chosen) throw new Error(`No menu option ${label} among [${options.map((option) => option.label).join(', ')}]`);
    return this.choose(message, chosen.menu.custom_id, [chosen.value]);
  }

  async choose(message: Message, customId: string, values: string[]) {
    return this.#send(useComponent(this.actor, message, customId, values));
  }

  async submit({ exchange, modal, text }: Answer, values: Record<string, FieldValue> = {}) {
    if (!modal) throw new Error(`The bot answered with no form but:\n${text}`);
    const fields = modal.components.flatMap((part) => (part.type === 18 ? part.component.custom_id : []));
    const stray = Object.keys(values).find((name) => !fields.includes(name));
    if (stray) throw new Error(`The form has no field ${stray}, only [${fields.join(', ')}]`);
    return this.#send(submitModal(this.actor, exchange, values));
  }

  async runOnMessage(name: string, content: string | Message) {
    const target = typeof content === 'string' ? { ...blankMessage(this.user, this.actor), content } : content;
    return this.#send(runOnMessage(this.actor, this.#find(name, CommandType.message), target));
  }

  #find(line: string, type?: number) {
    const runnable = findRunnable(this.#discord.commands, this.actor, line.replace(/^\//, ''), type);
    if (!runnable) throw new Error(`Discord offers no command "${line}" here`);
    return runnable;
  }

  #values(line: string, options: Values) {
    const { parameters } = this.#find(line);
    const stray = Object.keys(options).find((given) => !parameters.some(({ name }) => name === given));
    if (stray) throw new Error(`/${line} has no option ${stray}`);
    return Object.fromEntries(
      Object.entries(options).map(([name, value]) => [name, value instanceof Member ? value.user : value]),
    );
  }

  async #send(gesture: Gesture): Promise<Answer> {
    const exchange = this.#discord.send(gesture);
    if (!(await exchange.answered())) {
      const refusals = this.#discord.refusals.slice(-3).join('\n') || 'none';
      throw new Error(
        `The bot did not answer ${gesture.name ?? JSON.stringify(gesture.data)} in time. Refusals: ${refusals}`,
      );
    }
    for (const end = performance.now() + 60_000; isStatus(exchange.message) && performance.now() < end;)
      await sleep(20);
    await this.#settle?.();
    const { followUps, modal, choices = [] } = exchange;
    // A deferred update says nothing, so a follow-up to it is the answer.
    const message = (exchange.callback === Callback.deferredUpdate && followUps.at(-1)) || exchange.message;
    const answer = {
      get message() {
        if (!message) throw new Error(`The bot answered with ${modal ? 'a form' : 'choices'}, not a message`);
        return message;
      },
      text: message ? read(message) : '',
      raw: message ? textsOf(message).join('\n') : '',
      private: message ? isPrivate(message) : false,
      files: [exchange.message, ...followUps]
        .flatMap((sent) => sent?.attachments ?? [])
        .map(({ id, filename }) => ({ filename, bytes: Buffer.from(this.#discord.chat.files.get(id) ?? []) })),
      followUps,
      modal,
      choices,
      exchange,
    };
    return Object.defineProperty(answer, 'message', { enumerable: message !== undefined });
  }
}

/** The id of the first card that a duel offers. */
export const firstCard = (message: Message) =>
  buttons(message).find(({ custom_id }) => custom_id?.startsWith('duel-card:'))!.custom_id!;
