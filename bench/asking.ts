import {
  completeOption,
  createActor,
  findRunnable,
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
import { answerTo, buttonIn } from './answers.ts';
import { SERVER, userOf } from './population.ts';

export function actorOf(member: number, options: Partial<ActorOptions> = {}): Actor {
  return createActor(userOf(member), { guildId: SERVER, ...options });
}

function runnableOf({ commands }: LoopbackDiscord, actor: Actor, name: string): Runnable {
  const runnable = findRunnable(commands, actor, name);
  if (!runnable) throw new Error(`There is no command /${name}`);
  return runnable;
}

export function command(discord: LoopbackDiscord, actor: Actor, name: string, values: OptionValues = {}): Gesture {
  return runCommand(actor, runnableOf(discord, actor, name), values);
}

export function click(actor: Actor, message: Message, label: RegExp): Gesture {
  const id = buttonIn(message, label);
  if (!id) throw new Error(`There is no button ${label} under:\n${textsOf(message).join('\n')}`);
  return useComponent(actor, message, id);
}

/** Sends gestures, and throws unless each is acknowledged within Discord's three seconds and gets the expected text. */
export class Asker {
  readonly discord: LoopbackDiscord;
  onAnswer: ((exchange: Exchange) => void) | undefined;

  constructor(discord: LoopbackDiscord) {
    this.discord = discord;
  }

  async run(actor: Actor, name: string, values: OptionValues, expected: string): Promise<void> {
    await this.ask(command(this.discord, actor, name, values), expected);
  }

  /** The same, for a message whose buttons will be used. */
  async open(actor: Actor, name: string, values: OptionValues, expected: string): Promise<Message> {
    const { message } = await this.ask(command(this.discord, actor, name, values), expected, true);
    if (!message) throw new Error(`/${name} left no message`);
    return message;
  }

  async complete(actor: Actor, name: string, option: string, typed: string, expected: string): Promise<void> {
    const runnable = runnableOf(this.discord, actor, name);
    await this.ask(completeOption(actor, runnable, option, { [option]: typed }), expected);
  }

  async press(actor: Actor, message: Message, label: RegExp, expected: string): Promise<void> {
    await this.ask(click(actor, message, label), expected);
  }

  async ask(gesture: Gesture, expected: string, keepMessages = false): Promise<Exchange> {
    const { exchange, text } = await answerTo(this.discord, gesture);
    if (!text?.includes(expected)) {
      const name = gesture.name ?? JSON.stringify(gesture.data);
      throw new Error(`${name} did not answer "${expected}" but:\n${text ?? 'nothing within three seconds'}`);
    }
    this.onAnswer?.(exchange);
    this.discord.forget(exchange, { keepMessages });
    return exchange;
  }
}
