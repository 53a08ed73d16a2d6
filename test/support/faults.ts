// Makes the loopback Discord fail or wait, waits for a bot that answers late, and draws seeded random choices.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault, LoopbackDiscord, Message } from '../../playground/discord/index.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { offers, read, type Member } from './member.ts';

export const PATIENTLY = { timeout: 30_000 };

/** `expect.poll`, for code that also runs outside vitest. */
export async function eventually(check: () => unknown) {
  const giveUpAt = performance.now() + PATIENTLY.timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
      await sleep(20);
    }
  }
}

/** A click may be acknowledged first and drawn later. Gives what the member ends up reading, which may be an apology. */
export async function move(member: Member, table: Message, label: string, awaited: RegExp) {
  let { exchange } = await member.press(table, label);
  const other = () => [exchange.message, ...exchange.followUps].find((message) => message && message !== table);
  await eventually(() => other() ?? assert.match(read(table), awaited));
  const question = other();
  if (!question || !offers(question, 'Confirmer')) return read(question ?? table);
  ({ exchange } = await member.press(question, 'Confirmer'));
  const apology = () => [exchange.message, ...exchange.followUps].find((message) => message !== question);
  await eventually(() => apology() ?? assert.match(read(table), awaited));
  return read(apology() ?? table);
}

export async function seatedAt(host: Member, guest: Member, options = {}) {
  const { message } = await host.run('bataille', { adversaire: guest, ...options });
  await move(guest, message, 'Accepter', /On attend/);
  return message;
}

// Faults of Discord

export const CALLBACK = /^POST \/interactions\//;
export const CHANNEL_EDIT = /^PATCH \/channels\//;
export const ANY_EDIT = /^PATCH /;

export const SERVER_ERROR = { status: 500 };
export const RATE_LIMITED = { status: 429, headers: { 'retry-after': '0.1' }, body: { retry_after: 0.1 } };
export const UNKNOWN_INTERACTION = { status: 404, body: { code: 10062, message: 'Unknown interaction' } };
export const ALREADY_ACKNOWLEDGED = { status: 400, body: { code: 40060, message: 'Already acknowledged' } };
export const MISSING_ACCESS = { status: 403, body: { code: 50001, message: 'Missing Access' } };
export const BLOCKED = { status: 403, body: { code: 40333, message: 'Cloudflare is blocking your request' } };
export const BANNED = { status: 403, headers: { 'content-type': 'text/html' }, body: Buffer.from('<h1>Banned</h1>') };
export const ARCHIVED = { status: 400, body: { code: 50083, message: 'Thread is archived' } };

/** Spoils the next requests that match, and gives the list of those spoilt so far. */
export function sabotage(discord: LoopbackDiscord, pattern: RegExp, fault: Fault, times = Infinity) {
  const spoilt: string[] = [];
  discord.sabotage = (method, path) => {
    if (spoilt.length >= times || !pattern.test(`${method} ${path}`)) return undefined;
    spoilt.push(`${method} ${path}`);
    return fault;
  };
  return spoilt;
}

/** Keeps the requests that match on their way until `release`, which a test that kills the bot never calls. */
export function hold(discord: LoopbackDiscord, pattern: RegExp, times = Infinity) {
  let release = () => {};
  const held = sabotage(discord, pattern, { until: new Promise<void>((resolve) => (release = resolve)) }, times);
  const reached = (count = 1) => eventually(() => assert.ok(held.length >= count, `${held.length} held of ${count}`));
  return { reached, release };
}

/** Random choices that a seed replays. */
export class Luck extends Dice {
  constructor(seed: string) {
    super(seedDice(seed));
  }

  percent(odds: number) {
    return this.below(100) < odds;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }
}
