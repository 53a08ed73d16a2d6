import { setTimeout as sleep } from 'node:timers/promises';
import { CALLBACK_WINDOW_MS } from '../playground/discord/exchange.ts';
import {
  Callback,
  completeOption,
  createActor,
  findRunnable,
  flatten,
  runCommand,
  textsOf,
  useComponent,
  type Actor,
  type ActorOptions,
  type Exchange,
  type Gesture,
  type LoopbackDiscord,
  type Message,
  type OptionValues,
  type Runnable,
} from '../playground/discord/index.ts';
import { SERVER, userOf } from './population.ts';

export function actorOf(member: number, options: Partial<ActorOptions> = {}): Actor {
  return createActor(userOf(member), { guildId: SERVER, ...options });
}

function runnableOf({ commands }: LoopbackDiscord, actor: Actor, name: string): Runnable {
  const runnable = findRunnable(commands, actor, name);
  if (!runnable) throw new Error(`There is no command /${name}`);
  return runnable;
}

/** A message's text, or the choices offered, one a line. */
export function textOf({ message, choices }: Pick<Exchange, 'message' | 'choices'>): string {
  return (message ? textsOf(message) : (choices ?? []).map(({ name }) => name)).join('\n');
}

export function buttonIn({ components }: Message, label: RegExp): string | undefined {
  for (const component of flatten(components))
    if (component.type === 2 && label.test(component.label ?? '')) return component.custom_id ?? undefined;
  return undefined;
}

/** Sends gestures, and throws unless the answer comes within Discord's three seconds and holds the expected text. */
export class Asker {
  readonly discord: LoopbackDiscord;

  constructor(discord: LoopbackDiscord) {
    this.discord = discord;
  }

  async run(actor: Actor, name: string, values: OptionValues, expected: string): Promise<void> {
    await this.#ask(runCommand(actor, runnableOf(this.discord, actor, name), values), expected);
  }

  /** The same, for a message whose buttons will be used. */
  async open(actor: Actor, name: string, values: OptionValues, expected: string): Promise<Message> {
    const gesture = runCommand(actor, runnableOf(this.discord, actor, name), values);
    const { message } = await this.#ask(gesture, expected, true);
    if (!message) throw new Error(`/${name} left no message`);
    return message;
  }

  async complete(actor: Actor, name: string, option: string, typed: string, expected: string): Promise<void> {
    const runnable = runnableOf(this.discord, actor, name);
    await this.#ask(completeOption(actor, runnable, option, { [option]: typed }), expected);
  }

  async press(actor: Actor, message: Message, label: RegExp, expected: string): Promise<void> {
    const id = buttonIn(message, label);
    if (!id) throw new Error(`There is no button ${label} under:\n${textsOf(message).join('\n')}`);
    await this.#ask(useComponent(actor, message, id), expected);
  }

  async #ask(gesture: Gesture, expected: string, keepMessages = false): Promise<Exchange> {
    const exchange = this.discord.send(gesture);
    const name = gesture.name ?? JSON.stringify(gesture.data);
    if (!(await exchange.answered())) throw new Error(`${name} got no answer within three seconds`);
    // A deferred click is answered by a later edit.
    if (exchange.callback === Callback.deferredUpdate) await edited(exchange, expected);
    if (!textOf(exchange).includes(expected))
      throw new Error(`${name} did not answer "${expected}" but:\n${textOf(exchange)}`);
    this.discord.forget(exchange, { keepMessages });
    return exchange;
  }
}

async function edited(exchange: Exchange, expected: string): Promise<void> {
  while (exchange.age < CALLBACK_WINDOW_MS && !textOf(exchange).includes(expected)) await sleep(1);
}
