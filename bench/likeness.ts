import { textsOf, type Exchange, type Gesture, type Message } from '../playground/discord/index.ts';
import { actorOf, type Asker } from './asking.ts';
import type { Driver } from './driving.ts';
import { memberAt, type Workload } from './workloads.ts';

const SAMPLED = 51;

/** One of Besace's answers with what asked for it, for the floor to give again and again. */
export interface Likeness {
  readonly gesture: Gesture;
  readonly message: Message;
  readonly bytes: number;
}

/** Drives a little further, and keeps the answer of median size. */
export async function likenessOf(asker: Asker, driver: Driver): Promise<Likeness> {
  const seen: Likeness[] = [];
  asker.onAnswer = ({ gesture, message }: Exchange) => {
    if (!message) return;
    seen.push({ gesture, message: { ...message }, bytes: Buffer.byteLength(JSON.stringify(message.components)) });
  };
  await driver.flatOut(SAMPLED, 1);
  asker.onAnswer = undefined;
  const typical = seen.toSorted((a, b) => a.bytes - b.bytes)[Math.floor(seen.length / 2)];
  if (!typical) throw new Error('No message was seen');
  return typical;
}

/** The same gesture from each member in turn. A click brings the message back with it, as it does to Besace. */
export function imitating({ gesture, message }: Likeness): Workload {
  const expected = textsOf(message).join('\n');
  return (asker, population) => {
    const source = gesture.source && asker.discord.chat.add({ ...message });
    return async (turn) => {
      await asker.ask({ ...gesture, source, actor: actorOf(memberAt(turn, population)) }, expected);
    };
  };
}
