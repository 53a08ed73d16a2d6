import { setTimeout as sleep } from 'node:timers/promises';
import {
  Callback,
  Flag,
  flatten,
  textsOf,
  type Exchange,
  type Gesture,
  type LoopbackDiscord,
  type Message,
} from '../playground/discord/index.ts';
import { common } from '../src/i18n/fr/common.ts';

/** Longer than the last of a class waits in the queue. */
const PATIENCE_MS = 120_000;
const LOOK_EVERY_MS = 10;
const STATUS_MARK = '⏳';

export interface Answer {
  readonly exchange: Exchange;
  /** All its messages, or the choices offered. Undefined if Discord told the member that it failed. */
  readonly text: string | undefined;
}

export function messagesOf({ message, followUps }: Exchange): Message[] {
  return message ? [message, ...followUps] : followUps;
}

export function buttonIn({ components }: Message, label: RegExp): string | undefined {
  for (const component of flatten(components))
    if (component.type === 2 && !component.disabled && label.test(component.label ?? ''))
      return component.custom_id ?? undefined;
  return undefined;
}

/** `pressed` is what the message held before the press: any edit replaces it. */
function isFinal(exchange: Exchange, pressed: Message['components'] | undefined): boolean {
  if (exchange.callback !== Callback.deferredReply && exchange.callback !== Callback.deferredUpdate) return true;
  const last = messagesOf(exchange).at(-1);
  if (!last || last.flags & Flag.loading || last.components === pressed) return false;
  const text = textsOf(last).join('\n');
  return !text.startsWith(STATUS_MARK) && !text.includes(common.filesFollow);
}

/** Sends a gesture and waits for the bot's last word, past any deferral or status. */
export async function answerTo(discord: LoopbackDiscord, gesture: Gesture): Promise<Answer> {
  const pressed = gesture.source?.components;
  const exchange = discord.send(gesture);
  if (!(await exchange.acknowledged())) return { exchange, text: undefined };
  while (!isFinal(exchange, pressed)) {
    if (exchange.age > PATIENCE_MS) throw new Error(`${gesture.name ?? 'A press'} was deferred, and never answered`);
    await sleep(LOOK_EVERY_MS);
  }
  const lines = exchange.choices?.map(({ name }) => name) ?? messagesOf(exchange).flatMap(textsOf);
  return { exchange, text: lines.join('\n') };
}
