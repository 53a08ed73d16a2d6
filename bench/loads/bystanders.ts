import { setTimeout as sleep } from 'node:timers/promises';
import type { LoopbackDiscord } from '../../playground/discord/index.ts';
import { actorOf, command } from '../asking.ts';
import { ENTRIES_EACH, OTHER_SERVER, SCHOOL, storedEntryOf, userOf } from '../population.ts';
import { inLedger, type Heard, type Witness } from './witness.ts';

const PER_SECOND = { reads: 20, gifts: 10 };
const ELSEWHERE = { guildId: OTHER_SERVER };
/** Past anyone who takes part in a load. */
const FIRST_GIVER = 1_000_000;

/** Each wait counts from when the request was due, and is infinite if it was not served. */
export type Waits = Readonly<Record<keyof typeof PER_SECOND, number[]>>;

async function onSchedule(
  perSecond: number,
  until: AbortSignal,
  ask: (turn: number) => Promise<Heard>,
): Promise<number[]> {
  const start = performance.now();
  const waits: Promise<number>[] = [];
  while (!until.aborted) {
    const dueAt = Math.min(start + (waits.length * 1000) / perSecond, performance.now());
    const wait = ask(waits.length).then(({ told }) => (told === 'served' ? performance.now() - dueAt : Infinity));
    // A failure is thrown below, once the load is over.
    wait.catch(() => {});
    const nextIn = start + (waits.push(wait) * 1000) / perSecond - performance.now();
    if (nextIn > 0) await sleep(nextIn);
  }
  return Promise.all(waits);
}

/** Members of another server, who read a word or give a coin. A gift is public, so it cannot be deferred. */
export async function standBy(discord: LoopbackDiscord, witness: Witness, until: AbortSignal): Promise<Waits> {
  const [reads, gifts] = await Promise.all([
    onSchedule(PER_SECOND.reads, until, (turn) => {
      const member = turn % SCHOOL.members;
      const { key, value } = storedEntryOf(member, turn % ENTRIES_EACH);
      return witness.ask(command(discord, actorOf(member, ELSEWHERE), 'dico voir', { cle: key }), value);
    }),
    onSchedule(PER_SECOND.gifts, until, (turn) => {
      const values = { membre: userOf(turn % SCHOOL.members), or: 1 };
      const gift = command(discord, actorOf(FIRST_GIVER + turn, ELSEWHERE), 'donner', values);
      return witness.ask(gift, '🎁', inLedger(gift, 'gift'));
    }),
  ]);
  return { reads, gifts };
}
