import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Message } from '../../playground/discord/index.ts';
import { offers, read, type Member } from '../support/member.ts';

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
