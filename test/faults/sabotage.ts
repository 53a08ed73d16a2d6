import assert from 'node:assert/strict';
import type { Fault, LoopbackDiscord } from '../../playground/discord/index.ts';
import { eventually } from './patience.ts';

export const CALLBACK = /^POST \/interactions\//;
export const CHANNEL_EDIT = /^PATCH \/channels\//;
export const ANY_EDIT = /^PATCH /;

export const SERVER_ERROR = { status: 500 };
export const RATE_LIMITED = { status: 429, headers: { 'retry-after': '0.1' }, body: { retry_after: 0.1 } };
export const UNKNOWN_INTERACTION = { status: 404, body: { code: 10062, message: 'Unknown interaction' } };
export const ALREADY_ACKNOWLEDGED = { status: 400, body: { code: 40060, message: 'Already acknowledged' } };
export const MISSING_ACCESS = { status: 403, body: { code: 50001, message: 'Missing Access' } };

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
